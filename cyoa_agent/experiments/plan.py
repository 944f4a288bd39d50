"""A plan: runs to play under one budget. A batch file gives one, and an eval is one with scenarios.

All that would keep one of its runs from starting is found before any starts.
"""

import hashlib
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import ClassVar, Self

from pydantic import BaseModel, Field

from cyoa_agent.games.scenarios.own import WHOLE_GAME, OwnScenario, load_scenario
from cyoa_agent.games.scenarios.suite import Scenario, spelled_out
from cyoa_agent.llm.messages import Json
from cyoa_agent.players.own_code import INIT
from cyoa_agent.players.registry import is_interactive
from cyoa_agent.runs.checkpoints import find_cartridge
from cyoa_agent.runs.conditions import Conditions, setup_now
from cyoa_agent.runs.create import cartridge_for, describe_cartridge
from cyoa_agent.runs.spec import RunSpec
from cyoa_agent.store.folder import MAX_NAME_CHARACTERS, RunFolder, check_name
from cyoa_agent.store.migrations import is_released, released_batch_name
from cyoa_agent.store.reader import RunReader, RunReport
from cyoa_agent.store.schema import DEFAULT_MAX_COST, GOAL, CartridgeInfo, RunSettings, is_own_player
from cyoa_agent.store.stop import Stop, StopReason
from cyoa_agent.store.vfs.templates import Templates
from cyoa_agent.support.environment import tiers_path
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import hyphenated
from cyoa_agent.support.userfiles import CommaList, Dollars, UserSettings
from cyoa_agent.support.version import code_digest

NOT_STARTED = Stop(reason=StopReason.NOT_STARTED)


class Batch(UserSettings):
    """Who plays what. A batch file's other keys are options of `RunSpec`, which every run gets."""

    name: str | None = None
    roms: CommaList[str] = Field(default_factory=list)
    models: CommaList[str] = Field(default_factory=list)
    players: CommaList[str] = Field(default_factory=list)
    scenarios: CommaList[str] = Field(default_factory=list)
    seeds: CommaList[int] = Field([1], min_length=1)
    budget: Dollars = DEFAULT_MAX_COST
    """For all its runs together, with what they have spent before."""
    jobs: int | None = Field(None, ge=1, le=64)


@dataclass(frozen=True, slots=True)
class Frozen:
    """The user's files as the command found them. Every run plays from these, on whichever machine.

    A player's code and the battle script are not here, since each is read once anyway, to load or test it.
    """

    harness: str
    tiers: bytes
    templates: Templates

    @classmethod
    def now(cls, spec: RunSpec, has_model: bool) -> Self:
        path = tiers_path().expanduser()
        tiers = path.read_bytes() if path.is_file() else b""
        return cls(code_digest(), tiers, spec.read_templates(strict=has_model))

    def write(self, folder: Path, script: str | None) -> tuple[RunSpec, dict[str, str]]:
        """The options of a new run, and the variables, that lead to copies of these and `script`."""
        if code_digest() != self.harness:  # A run's process would import the new code.
            raise UserError("the code of cyoa-agent has changed since this command started; change it back")
        given = self.templates.folder
        tiers, script_file = folder / "tiers.yaml", folder / "script.py"
        templates = folder / "templates" / (given.name if given else "")
        texts = {templates / name: text for name, text in (self.templates.texts or {}).items()}
        for path, text in {**texts, script_file: script or ""}.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
        tiers.write_bytes(self.tiers)
        spec = RunSpec.parse(templates=given and templates, script=None if script is None else script_file)
        return spec, {"CYOA_TIERS": str(tiers), "CYOA_TEMPLATES": str(templates)}


@dataclass(frozen=True, slots=True)
class PlannedStart:
    """Where some of a plan's runs begin. The user's files are read once, as `Frozen`'s are."""

    cartridge: CartridgeInfo
    scenario: Scenario | None
    save: bytes | None
    """That of `--save`."""

    @classmethod
    def of(cls, spec: RunSpec, scenario: Scenario | None = None) -> Self:
        cartridge = cartridge_for(spec, scenario)
        save = cartridge.read_save(spec.save) if spec.save and not scenario else None
        return cls(describe_cartridge(cartridge), scenario, save)

    @property
    def name(self) -> str:
        return self.scenario.name if self.scenario else WHOLE_GAME

    @property
    def option(self) -> str | None:
        """Its `--scenario`."""
        if isinstance(self.scenario, OwnScenario):
            return self.scenario.file
        return self.name if self.scenario else None

    def prepare(self) -> None:
        """Make and cache a scenario's start, so that its runs do not each make it."""
        if self.scenario:
            self.scenario.save(find_cartridge(self.cartridge))

    def write(self, folder: Path) -> RunSpec:
        """The options of a new run that lead to copies of its files."""
        save, file = folder / "start.sav", folder / "scenario" / f"{self.name}.yaml"
        if self.save:
            save.write_bytes(self.save)
        if isinstance(self.scenario, OwnScenario):
            file.parent.mkdir()
            file.write_bytes(self.scenario.source.encode())
        return RunSpec.parse(save=self.save and save, scenario=file if file.exists() else None)


def load_scenarios(words: Sequence[str]) -> list[Scenario]:
    """Each once. Runs are named after them, so two that differ cannot share a name."""
    scenarios: dict[str, Scenario] = {}
    for each in map(load_scenario, spelled_out(words)):
        if scenarios.setdefault(each.name, each) != each:
            raise UserError(f"two scenarios are called {each.name}; give one of them another `name:`")
    return list(scenarios.values())


class Unstarted(BaseModel):
    """What a plan reports, in place of a `RunReport`, of a run that has no folder yet."""

    run: str
    status: str = "paused"
    reason: str = NOT_STARTED.sentence
    turns: int = 0
    queued: int = 0
    scripted: int = 0
    badges: int = 0
    blackouts: int = 0
    wiped_out: bool = False
    cost_usd: float = 0.0
    milestones: dict[str, object] = {}
    is_cost_known: ClassVar[bool] = True

    def to_json(self) -> Json:
        return self.model_dump()


@dataclass(frozen=True, slots=True, eq=False)
class PlannedRun:
    folder: RunFolder
    spec: RunSpec
    """Its job adds the name, the cartridge, `max_cost`, and what is `frozen`."""
    start: PlannedStart
    settings: RunSettings
    """What `spec` comes to. They say whether the run may cost money."""
    frozen: Frozen
    script: str | None
    """The battle script that it starts with."""

    @property
    def cartridge(self) -> CartridgeInfo:
        return self.start.cartridge

    @property
    def resume_spec(self) -> RunSpec:
        """It also has the limits that were not given, so removing a line from a batch file takes effect."""
        limits = self.settings.model_dump(include={"base_url", "until", "max_turns", "patience", "escalate"})
        return self.spec.only("player") | RunSpec.model_construct(**limits)

    def with_seed(self, seed: int, name: str) -> Self:
        return replace(
            self,
            folder=RunFolder(self.folder.path.with_name(name)),
            spec=self.spec.model_copy(update={"seed": seed}),
            settings=self.settings.model_copy(update={"seed": seed}),
        )

    def refuse_changes(self, ignored: Collection[str]) -> None:
        """Raise `UserError` if the stored run has other conditions. A resume sets its goal anew."""
        if not self.folder.path.exists():
            return
        before = next(reversed(self.folder.manifest().setups), None)
        setup = setup_now(self.settings, self.frozen.templates, before=before)
        wanted = Conditions.of_new(self.cartridge, self.settings, setup, self.script or "", self.start.save)
        stored = Conditions.of_run(RunReader(self.folder), to_come=True)
        changed = stored.differences(wanted, {"until", *ignored})
        if self.folder.manifest().settings.seed != self.settings.seed:
            changed.append("seed")
        how = f"started with another {' and '.join(changed)} than it would have now; change that back, or"
        if changed == ["helped"]:
            how = "played with a person's help;"
        if changed:
            raise UserError(f"{self.folder.name} was {how} give a --label or another name to keep them apart")

    def report(self) -> RunReport | Unstarted:
        if self.folder.path.exists():
            return RunReader(self.folder).run_report()
        return Unstarted(run=self.folder.name)

    def stop(self) -> Stop | None:
        """None while the run plays."""
        return RunReader(self.folder).manifest().stop if self.folder.path.exists() else NOT_STARTED


@dataclass(frozen=True)
class BatchPlan:
    name: str
    """Only one process at a time plays the plan of this name."""
    batch: Batch
    runs: list[PlannedRun]
    """In one folder. They start in this order."""
    starts: list[PlannedStart]
    in_order: ClassVar[bool] = False
    """A budget that is too small finishes the first runs. Otherwise every run gets an equal share of it."""

    @property
    def runs_dir(self) -> Path:
        return self.runs[0].folder.path.parent

    def is_over(self, run: PlannedRun) -> bool:
        """Whether a resume with these settings would stop at once."""
        report, settings = run.report(), run.settings
        played_out = settings.max_turns is not None and report.turns >= max(settings.max_turns, 1)
        is_stuck = report.status == "stuck" and run.folder.manifest().settings.patience == settings.patience
        is_lost = report.wiped_out or (settings.until == GOAL and report.blackouts > 0)
        return settings.until in report.milestones or is_stuck or played_out or is_lost

    def verdict(self, run: PlannedRun) -> str:
        """What to say of a run that has stopped."""
        report = run.report()
        return f"{report.status}, {report.reason}"


def plan_runs(
    batch: Batch,
    spec: RunSpec,
    starts: Sequence[PlannedStart],
    name_of: Callable[[PlannedRun, int], str],
    runs_dir: Path,
    is_remote: bool,
) -> list[PlannedRun]:
    """A run for each seed, start and player.

    Players take each start in turn, so a budget that runs out leaves them the same starts.
    """
    if "escalate" in spec.model_fields_set and not batch.models:
        raise UserError(
            "no model plays, so there is none to escalate from; name one, or leave out `escalate`"
        )
    frozen = Frozen.now(spec, bool(batch.models))
    shared = spec.only(*spec.model_fields_set - {"escalate", "templates", "rom", "player_option"})
    players = [spec.only("escalate") | RunSpec.parse(model=model) for model in batch.models]
    for player in (RunSpec.parse(player=word) for word in batch.players):
        players.append(player | spec.only("player_option") if is_own_player(player.player or "") else player)
    if spec.player_option and not any(player.player_option for player in players):
        raise UserError("--player-option is for a player of your own; name one, as FILE.py:CLASS")
    unseeded: list[PlannedRun] = []
    for start, player in product(starts, players):
        own = shared | player | RunSpec.parse(scenario=start.option)
        settings = own.new_settings(start.cartridge, is_remote)
        if is_interactive(settings.player):
            raise UserError(f"the {settings.player} player needs somebody there; use it with `cyoa play`")
        if spec.script is None or not unseeded:  # Testing a script takes a while.
            script = own.script_source(settings, start.cartridge)
        unseeded.append(PlannedRun(RunFolder(runs_dir / "run"), own, start, settings, frozen, script))
    runs: dict[str, PlannedRun] = {}
    for seed, run in product(batch.seeds, unseeded):
        if (name := name_of(run, seed)) in runs:
            raise UserError(f"the run {name} is named twice; remove one")
        runs[name] = run.with_seed(seed, name)
    return list(runs.values())


def name_part(text: str, room: int) -> str:
    """Part of a run's name. One that is cut ends in a hash, so that it stays distinct."""
    word = _word(text)
    return word if len(word) <= room else f"{word[: room - 6]}{hashlib.sha256(text.encode()).hexdigest()[:6]}"


def read_batch(
    path: Path,
    runs_dir: Path,
    given: RunSpec,
    is_remote: bool = False,
    keys: Mapping[str, object] | None = None,
    first_seed: int | None = None,
) -> BatchPlan:
    """The plan of a batch file. The options and the `keys` that the command was given replace the file's."""
    batch, spec = _read_file(path)
    batch = batch.model_copy(update={**(keys or {}), **({"roms": []} if given.rom else {})})
    if first_seed is not None:
        batch.seeds = list(range(first_seed, first_seed + len(batch.seeds)))
    spec |= given
    if not batch.models and not batch.players:
        raise UserError(f"{path} names nobody to play; add a line such as `models: [haiku, sonnet]`")
    if spec.rom and batch.roms:
        raise UserError(f"{path} has both `rom` and `roms`; remove one")
    name = check_name(batch.name or _word(path.stem))
    specs = [spec | RunSpec.parse(rom=rom) for rom in batch.roms] or [spec]
    scenarios: Sequence[Scenario | None] = load_scenarios(batch.scenarios) or [None]
    starts = [PlannedStart.of(*each) for each in product(specs, scenarios)]

    def name_of(run: PlannedRun, seed: int) -> str:
        parts = [name, *([_word(spec.label)] if spec.label else [])]
        parts += [run.cartridge.name] if batch.roms else []
        parts += [run.start.name] if batch.scenarios else []
        return _run_name(runs_dir, parts, run.settings.model or run.settings.player, seed)

    plan = BatchPlan(name, batch, plan_runs(batch, spec, starts, name_of, runs_dir, is_remote), starts)
    # A person may help a run, which `compare` tells. Any version may show a batch that is over.
    ignored = ["helped", "version"] if all(map(plan.is_over, plan.runs)) else ["helped"]
    for run in plan.runs:
        run.refuse_changes(ignored)
    return plan


def _read_file(path: Path) -> tuple[Batch, RunSpec]:
    """A path in the file is relative to the file. Anything else, such as `practice`, stays as it is."""

    def beside(word: str) -> str:
        if word and (path.parent / word / INIT).is_file():  # A player that is a folder.
            return f"{path.parent / word}/"
        return str(path.parent / word) if (path.parent / word).is_file() else word

    batch, spec = RunSpec.read_batch_file(path, Batch)
    batch.roms, batch.scenarios = list(map(beside, batch.roms)), list(map(beside, batch.scenarios))
    players = (word.rpartition(":") for word in batch.players)
    batch.players = [beside(file) + colon + name for file, colon, name in players]
    return batch, spec | RunSpec.parse(
        rom=spec.rom and beside(spec.rom),
        save=spec.save and path.parent / spec.save.expanduser(),
        script=spec.script and beside(spec.script),
        templates=spec.templates and path.parent / Path(spec.templates).expanduser(),
    )


def _run_name(runs_dir: Path, parts: list[str], player: str, seed: int) -> str:
    released = RunFolder(runs_dir / released_batch_name(parts, _word(player), seed))
    if released.path.exists() and is_released(released.manifest()):
        return released.name
    last = f"{name_part(player, 40)}-{seed}"
    room = max(MAX_NAME_CHARACTERS - len(last) - 1, 8)
    prefix = "-".join(parts)
    return check_name(f"{prefix if len(prefix) <= room else name_part(prefix, room)}-{last}")


def _word(text: str) -> str:
    return hyphenated(text).lower()
