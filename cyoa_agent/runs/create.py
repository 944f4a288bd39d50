"""Starting a run from power-on or from a turn of another, and changing the settings of one."""

import shutil
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count, islice
from pathlib import Path
from typing import TYPE_CHECKING, Self

from cyoa_agent.games.cartridge import AnyCartridge
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.games.scenarios.own import load_scenario
from cyoa_agent.games.scenarios.suite import FRAMES_PER_SEED, Scenario
from cyoa_agent.levels import keys
from cyoa_agent.players.registry import is_baseline, is_external
from cyoa_agent.runs import checkpoints
from cyoa_agent.runs.conditions import change_setup, record_setup
from cyoa_agent.runs.faults import Interrupts
from cyoa_agent.runs.progress import mark_goals
from cyoa_agent.runs.recorder import RunState, idled, opening_record
from cyoa_agent.runs.runner import Runner
from cyoa_agent.runs.spec import RunSpec
from cyoa_agent.store.files import FILE_LOG, RunFiles, Write
from cyoa_agent.store.folder import Imported, RunFolder, check_name, usable_name
from cyoa_agent.store.reader import TEMPLATES, RunReader
from cyoa_agent.store.schema import GOAL, CartridgeInfo, Manifest, Parent, RunSettings
from cyoa_agent.store.trace import Record
from cyoa_agent.store.vfs.paths import SCRIPT
from cyoa_agent.store.vfs.templates import Templates
from cyoa_agent.store.writer import record_line
from cyoa_agent.support.atomic import publish, replace_file
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import hyphenated

if TYPE_CHECKING:
    from cyoa_agent.games.game import Game


def describe_cartridge(cartridge: AnyCartridge) -> CartridgeInfo:
    edition = cartridge.edition
    return CartridgeInfo(
        name=edition.name,
        title=edition.title,
        sha1=cartridge.sha1,
        path=str(cartridge.path),
        milestones=list(edition.milestones),
        walkthrough=edition.walkthrough,
        changed_from=cartridge.changed_from,
        rules=cartridge.rules,
        shuffle=cartridge.shuffle,
        idle_loop_removed=cartridge.idle_loop_removed,
    )


def cartridge_for(spec: RunSpec, scenario: Scenario | None = None) -> AnyCartridge:
    """The one that a new run is played on, shuffled and under its rules."""
    cartridge = load_cartridge(scenario.rom(spec.rom) if scenario else spec.rom)
    if scenario:
        scenario.check(cartridge.edition.name, cartridge.title)
    recording = scenario.recording if scenario else None
    cartridge.check_level(recording.assist if recording else spec.assist or "menu")
    if recording and spec.rules not in (None, recording.rules):
        raise UserError(f"the scenario was recorded under the {recording.rules} rules; leave out --rules")
    if scenario and (given := spec.only("shuffle", "shuffle_only").as_arguments()[::2]):
        world = (
            "which its seed shuffles whole"
            if scenario.first_shuffle
            else "and the `shuffled-` ones are shuffled"
        )
        raise UserError(f"a scenario has its own world, {world}; leave out {' and '.join(given)}")
    shuffle = spec.wanted_shuffle
    if shuffle and spec.save:
        raise UserError("a shuffle can be finished only from a new game; leave out --shuffle or --save")
    seed = RunSettings().seed if spec.seed is None else spec.seed
    cartridge = cartridge.with_shuffle(scenario.shuffle(seed) if scenario else shuffle)
    return cartridge.with_rules(recording.rules if recording else spec.rules or cartridge.rules)


@dataclass(frozen=True, slots=True)
class NewGame:
    """All that a new run starts with, once its options are checked. It needs no folder."""

    cartridge: AnyCartridge
    settings: RunSettings
    templates: Templates
    script: str | None
    save: bytes | None
    scenario: Scenario | None = None

    @classmethod
    def of(cls, spec: RunSpec) -> Self:
        scenario = None if spec.scenario is None else load_scenario(spec.scenario)
        cartridge = cartridge_for(spec, scenario)
        described = describe_cartridge(cartridge)
        settings = spec.new_settings(described)
        templates, script = _templates(spec, settings), spec.script_source(settings, described)
        save = cartridge.read_save(spec.save) if spec.save else None
        save = scenario.save(cartridge) if scenario else save
        return cls(cartridge, settings, templates, script, save, scenario)

    def open(self) -> tuple["Game", Record]:
        """The game at its first decision, which the caller closes, and the run's first record."""
        from cyoa_agent.games.game import MAX_SEED, Game, check_challenges
        from cyoa_agent.levels.advice import check_advice

        started, scenario = time.monotonic(), self.scenario
        seed = self.settings.seed * (FRAMES_PER_SEED if scenario else 1) % (MAX_SEED + 1)
        buttons = scenario.start.buttons if scenario else ""
        if scenario and buttons:
            advice, challenge = self.settings.advice, self.settings.challenge
            game = scenario.game(self.cartridge, {keys.ADVICE: advice, keys.CHALLENGES: challenge or None})
            check_advice(game.backend, advice)
            check_challenges(game.backend, self.settings.assist, challenge)
            game.idle(seed)  # After the buttons, to vary the luck.
        else:
            help_given = self.settings.model_dump(include={"assist", "advice", "text_advance", "challenge"})
            game = Game.open(self.cartridge, seed=seed, save=self.save, **help_given)
        opening = opening_record(game, buttons, time.monotonic() - started, seed)
        mark_goals(opening.totals, self.settings, game.decision().view)
        if (rules := self.settings.scenario) and GOAL in opening.totals.milestones:
            game.close()
            raise UserError(f"`{rules.test}` already holds at the start of {rules.name}; change its `test`")
        return game, opening


def create_run(runs_dir: Path, spec: RunSpec) -> RunFolder:
    """A new run, booted to its first decision. Nothing is left behind if it cannot start."""
    _check_free(runs_dir, spec.name)
    new = NewGame.of(spec)
    with _draft(runs_dir) as draft:
        with Interrupts() as interrupts:
            game, opening = new.open()
            with game:
                _write_opening(draft, new, game, opening)
        if interrupts.received:
            raise KeyboardInterrupt
        player = hyphenated(new.settings.model or new.settings.player)[-40:].strip("-")
        played = (new.scenario or new.cartridge.edition).name
        return _publish(draft, spec.name, f"{played}-{player}-{time.strftime('%Y%m%d-%H%M%S')}")


def create_run_at(
    runs_dir: Path, name: str, game: "Game", save: bytes | None, inputs: str, script: str
) -> RunFolder:
    """A new run whose first decision is the game's present one. `inputs` led to the game's last commit."""
    settings = RunSpec.parse(player="greedy").new_settings(describe_cartridge(game.cartridge))
    settings.save = bool(save)
    new = NewGame(game.cartridge, settings, Templates().read(strict=False), script, save)
    with _draft(runs_dir) as draft:
        _write_opening(draft, new, game, opening_record(game, inputs))
        return _publish(draft, None, name)


def _write_opening(draft: RunFolder, new: NewGame, game: "Game", opening: Record) -> None:
    checkpoints.write(draft, 0, RunState.at(opening), game)
    if new.save:
        draft.save.write_bytes(new.save)
    draft.trace().path.write_bytes(record_line(opening) + b"\n")
    draft.inputs().path.write_bytes(opening.inputs.encode() + b"\n")
    _put_files(draft, opening, new.templates.starting_files(), new.script)
    manifest = Manifest(
        created=_now(),
        cartridge=describe_cartridge(game.cartridge),
        emulator=checkpoints.emulator_settings(game.cartridge),
        settings=new.settings,
        external=is_external(new.settings.player),
    )
    record_setup(draft, manifest, 1, new.templates)
    draft.write_manifest(manifest)


def _templates(spec: RunSpec, settings: RunSettings) -> Templates:
    return spec.read_templates(strict=not is_baseline(settings.player))


def fork_run(parent: RunFolder, turn: int, runs_dir: Path, spec: RunSpec) -> RunFolder:
    """A new run that is about to be shown that turn of its parent. The parent may be playing."""
    _check_free(runs_dir, spec.name)
    reader, manifest = RunReader(parent), parent.manifest()
    last = reader.before_turn(turn)
    reader.spending(last)  # A fork must not forget what was spent.
    cartridge = checkpoints.find_cartridge(manifest.cartridge, spec.rom)
    settings = spec.after(last.turn).apply(manifest.settings, manifest.cartridge)
    templates = None if spec.templates is None else _templates(spec, settings)
    script = spec.script_source(
        settings, manifest.cartridge, SCRIPT in reader.files(turn), manifest.settings.player
    )
    with _draft(runs_dir) as draft:
        sizes = {FILE_LOG: reader.file_log_size(turn), TEMPLATES: parent.log(TEMPLATES).size}
        _copy_history(parent, draft, last, last.logs | sizes)
        if spec.seed is not None:
            _change_luck(draft, reader, last, cartridge, spec.seed)
        _put_files(draft, last, {}, script)
        shown = reader.turn(turn).shown if turn <= reader.last().turn else manifest.waiting
        forked = Manifest(
            created=_now(),
            cartridge=manifest.cartridge,
            emulator=manifest.emulator,
            settings=settings,
            external=is_external(settings.player),
            setups=[setup for setup in manifest.setups if setup.turn <= turn],
            parent=Parent(run=parent.name, turn=turn),
            fresh_chapter=turn if shown and shown.chapter == turn else 0,
            patient_from=last.turn,
        )
        change_setup(draft, forked, turn, templates)
        draft.write_manifest(forked)
        return _publish(draft, spec.name, f"{usable_name(parent.name[:60])}-from-{turn}")


def _change_luck(
    draft: RunFolder, parent: RunReader, last: Record, cartridge: AnyCartridge, seed: int
) -> None:
    """Idle at the end of the fork's last record, so that every replay of the fork does so too."""
    from cyoa_agent.games.game import MAX_SEED

    with checkpoints.game_at(parent, last, cartridge) as game:
        changed = idled(game, last, seed % (MAX_SEED + 1))
        for decision, path in draft.list_checkpoints():
            if decision == last.decision:
                path.unlink()
        checkpoints.write(draft, last.decision, checkpoints.run_state_at(parent, last), game)
    for log, line in ((draft.trace(), record_line(changed)), (draft.inputs(), changed.inputs.encode())):
        kept = list(islice(log.lines(), last.decision))
        log.path.write_bytes(b"".join([*kept, line, b"\n"]))


def reconfigure(runner: Runner, spec: RunSpec) -> None:
    """Apply the options of `cyoa resume`. They are stored when the run goes on."""
    manifest = runner.manifest
    settings = spec.after(runner.last.turn).apply(manifest.settings, manifest.cartridge)
    templates = None if spec.templates is None else _templates(spec, settings)
    script = spec.script_source(
        settings, manifest.cartridge, SCRIPT in runner.writer.files, manifest.settings.player
    )
    runner.game.decision()  # Another cartridge is refused before anything is written.
    manifest.settings = settings
    change_setup(runner.writer.folder, manifest, runner.last.turn + 1, templates)
    runner.filesystem.templates = runner.reader.templates(manifest)
    manifest.external = is_external(settings.player)
    if manifest.status == "stuck":
        manifest.patient_from = runner.last.turn
    if script is not None:
        runner.writer.write_file(Write(SCRIPT, script, "option"))


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _check_free(runs_dir: Path, name: str | None) -> None:
    if name is not None and (runs_dir.expanduser() / check_name(name)).exists():
        raise UserError(f"there is already a run {name}; go on with `cyoa resume`, or give another --name")


@contextmanager
def _draft(runs_dir: Path) -> Iterator[RunFolder]:
    """A hidden folder, so that a run appears whole or not at all."""
    runs_dir = runs_dir.expanduser()
    try:
        runs_dir.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".new-", dir=runs_dir) as hidden:
            draft = RunFolder(Path(hidden) / "run")
            draft.path.mkdir()
            yield draft
    except OSError as error:
        raise UserError(
            f"cannot make a run in {runs_dir}: {error.strerror}; give another --runs-dir"
        ) from None


def _publish(draft: RunFolder, name: str | None, default: str) -> RunFolder:
    runs_dir = draft.path.parent.parent
    for number in count(1):
        _check_free(runs_dir, name)
        path = runs_dir / (name or (default if number == 1 else f"{default}-{number}"))
        try:
            if not path.exists():
                publish(draft.path, path)
                return RunFolder(path)
        except OSError:
            if not path.exists():  # Otherwise another process has just taken the name.
                raise
    raise AssertionError


def _put_files(draft: RunFolder, last: Record, contents: Mapping[str, str], script: str | None) -> None:
    with closing(draft.log(FILE_LOG, writable=True)) as log:
        files = RunFiles(log, last, draft)
        files.author = "option"
        files.update(contents)
        if script is not None:
            files[SCRIPT] = script
        files.restore_copies(draft)


def _copy_history(parent: RunFolder, draft: RunFolder, last: Record, log_sizes: Mapping[str, int]) -> None:
    with draft.trace().path.open("wb") as trace:
        trace.write(record_line(RunReader(parent).record(0)) + b"\n")  # See `uncounted_idle_frames`.
        trace.writelines(islice(parent.trace().lines(), 1, last.decision + 1))
    draft.inputs().replace(record.inputs.encode() for record in RunReader(draft).records())
    for name, size in log_sizes.items():
        if kept_size := min(size, parent.log(name).size):
            replace_file(draft.log(name).path, parent.log(name).head(kept_size), durable=False)
    if imported := parent.imported():
        draft.mark_imported(Imported(*map(min, imported, (last.decision, draft.log(FILE_LOG).size))))
    kept = [path for n, path in parent.list_checkpoints() if n <= last.decision and path.suffix != ".last"]
    screens = [path for path in parent.path.glob("screens/*.png") if path.stem.isdecimal()]
    kept += [path for path in screens if int(path.stem) <= last.turn]
    for path in filter(Path.exists, [*kept, parent.save]):
        target = draft.path / path.relative_to(parent.path)
        target.parent.mkdir(exist_ok=True)
        shutil.copyfile(path, target)
