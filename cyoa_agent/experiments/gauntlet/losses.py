"""Keeping a lost fight as a report and a `.fight` file, and turning that into a run for the viewer."""

import gzip
import hashlib
import zlib
from collections.abc import Sequence
from pathlib import Path

from cyoa_agent.core.turn import Turn
from cyoa_agent.experiments.gauntlet.fight import Fight, FightResult, open_fight
from cyoa_agent.experiments.gauntlet.starts import Stored
from cyoa_agent.players.base import Choice, Pause, Player
from cyoa_agent.runs.checkpoints import find_cartridge
from cyoa_agent.runs.create import create_run_at
from cyoa_agent.runs.runner import Runner
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.reader import RunReader
from cyoa_agent.support.atomic import replace_file
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import command_line
from cyoa_agent.support.names import hyphenated

SUFFIX = ".fight"


class Loss(Stored):
    fight: Fight
    result: FightResult


def replay_command(report: Path) -> str:
    return command_line("cyoa", "script", "replay", str(report))


def keep_loss(folder: Path, fight: Fight, result: FightResult) -> Path:
    """Gives the report's path. Each version of a script has its own folder, so none replaces another's."""
    digest = hashlib.sha256(f"{fight.cartridge.identity}{fight.source}".encode(errors="replace")).hexdigest()
    script = f"{hyphenated(Path(fight.script).stem)[:40]}-{digest[:6]}"
    report = folder / script / f"{hyphenated(fight.start.battle)}-{fight.start.party}-{fight.seed}.md"
    data = gzip.compress(Loss(fight=fight, result=result).model_dump_json().encode(), 1)
    try:
        replace_file(report.with_suffix(SUFFIX), data, durable=False)
        replace_file(report, f"{result.report}\nWatch it: {replay_command(report)}\n", durable=False)
    except OSError as error:
        raise UserError(f"cannot keep a loss in {folder}: {error.strerror}; give another --losses") from None
    return report


def replay_loss(report: Path, rom: str | None = None) -> RunFolder:
    """The fight as a run, in `runs` beside its report. Raises `UserError` unless it ends as it did."""
    loss = _read(report)
    cartridge = find_cartridge(loss.fight.cartridge, rom)
    info = loss.fight.cartridge.model_copy(update={"path": str(cartridge.path)})
    fight, start = loss.fight.model_copy(update={"cartridge": info}), loss.fight.start
    folder = RunFolder(report.expanduser().parent / "runs" / report.stem)
    if folder.path.exists() and RunReader(folder).last().state_hash == loss.result.state_hash:
        return folder
    with open_fight(fight) as game:
        folder = create_run_at(folder.path.parent, report.stem, game, start.save, start.inputs, fight.source)
    with Runner(folder, cartridge.path) as runner:
        runner.run(player=_Recording(runner, loss.result.choices))
        if runner.last.state_hash != loss.result.state_hash:
            raise UserError(f"{report} went differently, as it may with another version; run the bench again")
    return folder


def _read(report: Path) -> Loss:
    try:
        return Loss.model_validate_json(gzip.decompress(report.expanduser().with_suffix(SUFFIX).read_bytes()))
    except (OSError, EOFError, ValueError, RuntimeError, zlib.error):
        raise UserError(
            f"{report} is not a kept loss; give a report that `cyoa script bench` named, "
            f"with its {SUFFIX} file beside it"
        ) from None


class _Recording(Player):
    """Makes the choices that the bench made for the script."""

    def __init__(self, runner: Runner, choices: Sequence[tuple[str, str | None]]) -> None:
        self._runner = runner
        self._choices = choices

    def choose(self, turn: Turn) -> Choice:
        if self._runner.last.decision >= len(self._choices):
            raise Pause.because("the fight is over")
        return Choice(*self._choices[self._runner.last.decision])
