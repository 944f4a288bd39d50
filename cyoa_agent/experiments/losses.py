"""Keeping the fights that a bench lost, and replaying one as a run, with another script's win beside it."""

import gzip
import hashlib
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from cyoa_agent.core.turn import Turn
from cyoa_agent.experiments.fights import Fought, known_result, open_fight, play_and_remember, start_of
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
"""Of the file that replays a loss, beside its report."""


class LostFight(Fought):
    beside: Fought | None = None
    """Another script's fight from the same start."""


def report_path(fought: Fought, losses: Path) -> Path:
    """Each version of a script has its own folder, so none replaces another's."""
    start = fought.fight.start
    return losses / _version(fought) / f"{hyphenated(start.battle)}-{start.party}-{fought.fight.seed}.md"


def _version(fought: Fought) -> str:
    fight = fought.fight
    digest = hashlib.sha256(f"{fight.cartridge.identity}{fight.source}".encode(errors="replace"))
    return f"{hyphenated(Path(fight.script).stem)[:40]}-{digest.hexdigest()[:6]}"


def replay_command(report: Path) -> str:
    return command_line("cyoa", "script", "replay", str(report))


def win_beside(loss: Fought, fought: Iterable[Fought]) -> Fought | None:
    """Another script's win from the same start, with the same seed if there is one."""
    wins = (
        each
        for each in fought
        if each.result.won and start_of(each) == start_of(loss) and each.fight.source != loss.fight.source
    )
    return min(wins, key=lambda each: each.fight.seed != loss.fight.seed, default=None)


def keep_losses(fought: Iterable[Fought], folder: Path) -> Iterator[Fought]:
    """Passes the fights on. A loss is kept at once, and again with a win once its start has been fought."""
    for _, of_one_start in groupby(fought, start_of):
        seen = []
        for each in of_one_start:
            if not each.result.won:
                _keep(each, None, folder)
            seen.append(each)
            yield each
        for each in seen:
            if not each.result.won and (win := win_beside(each, seen)):
                _keep(each, win, folder)


def _keep(lost: Fought, win: Fought | None, folder: Path) -> None:
    report, loss = report_path(lost, folder), LostFight(fight=lost.fight, result=lost.result, beside=win)
    offer = f"Watch it beside the win of {win.fight.script}" if win else "Watch it"
    try:
        data = gzip.compress(loss.model_dump_json().encode(), 1)
        replace_file(report.with_suffix(SUFFIX), data, durable=False)
        replace_file(report, f"{lost.result.report}\n{offer}: {replay_command(report)}\n", durable=False)
    except OSError as error:
        raise UserError(f"cannot keep a loss in {folder}: {error.strerror}; give another --losses") from None


def read_loss(report: Path) -> LostFight:
    try:
        data = report.expanduser().with_suffix(SUFFIX).read_bytes()
        return LostFight.model_validate_json(gzip.decompress(data))
    except (OSError, EOFError, ValueError, RuntimeError, zlib.error):
        raise UserError(
            f"{report} is not a kept loss; give a report that `cyoa script bench` named, "
            f"with its {SUFFIX} file beside it"
        ) from None


def with_script_beside(loss: LostFight, script: str, source: str, rom: str | None) -> LostFight:
    """That script fights the same start with the same seed, however it ends."""
    wanted = loss.fight.cartridge
    cartridge = wanted.model_copy(update={"path": str(find_cartridge(wanted, rom).path)})
    fight = loss.fight.model_copy(update={"script": script, "source": source, "cartridge": cartridge})
    other = Fought(fight=fight, result=known_result(fight) or play_and_remember(fight))
    return loss.model_copy(update={"beside": other})


def replay_loss(loss: LostFight, report: Path, rom: str | None = None) -> RunFolder:
    """The fight as a run, in `runs` beside its report. Raises `UserError` unless it ends as it did."""
    folder, other = _replay(loss, report, report.stem, rom), None
    if beside := loss.beside:
        name = f"{report_path(beside, Path()).stem}-by-{_version(beside)}"
        other = _credit(_replay(beside, report, name, rom), beside, folder)
    return _credit(folder, loss, other)


def _replay(fought: Fought, report: Path, name: str, rom: str | None) -> RunFolder:
    fight, start, result = fought.fight, fought.fight.start, fought.result
    cartridge = find_cartridge(fight.cartridge, rom)
    folder = RunFolder(report.expanduser().parent / "runs" / name)
    if folder.path.exists() and RunReader(folder).last().state_hash == result.state_hash:
        return folder
    with open_fight(fight, cartridge) as game:
        folder = create_run_at(folder.path.parent, name, game, start.save, start.inputs, fight.source)
    with Runner(folder, cartridge.path) as runner:
        runner.run(player=_Recording(runner, result.choices))
        if runner.last.state_hash != result.state_hash:
            raise UserError(f"{report} went differently, as it may with another version; run the bench again")
    return folder


def _credit(folder: RunFolder, fought: Fought, beside: RunFolder | None) -> RunFolder:
    credits = {"fought_by": Path(fought.fight.script).name, "beside": beside.name if beside else ""}
    with folder.lock():
        folder.write_manifest(folder.manifest().model_copy(update=credits))
    return folder


class _Recording(Player):
    """Makes the choices that the bench made for the script."""

    def __init__(self, runner: Runner, choices: Sequence[tuple[str, str | None]]) -> None:
        self._runner = runner
        self._choices = choices

    def choose(self, turn: Turn) -> Choice:
        if self._runner.last.decision >= len(self._choices):
            raise Pause.because("the fight is over")
        return Choice(*self._choices[self._runner.last.decision])
