"""The user's files as an eval or a batch found them. Every run plays from these, on whichever machine.

A list of runs to play under one budget. A batch file is one way to make it.

A batch file: which players play which seeds, and with what.
"""

import hashlib
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Self

from pydantic import Field

from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.llm.messages import Json
from cyoa_agent.players.registry import is_interactive
from cyoa_agent.runs.conditions import Conditions, setup_now
from cyoa_agent.runs.create import describe_cartridge
from cyoa_agent.runs.spec import DEFAULT, NONE, RunSpec
from cyoa_agent.store.folder import MAX_NAME_CHARACTERS, RunFolder, check_name
from cyoa_agent.store.migrations import is_released, released_batch_name
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import DEFAULT_MAX_COST, CartridgeInfo, RunSettings
from cyoa_agent.store.stop import Stop, StopReason
from cyoa_agent.store.vfs.templates import Templates
from cyoa_agent.support.environment import tiers_path
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import hyphenated
from cyoa_agent.support.userfiles import CommaList, Dollars, UserSettings, read_text
from cyoa_agent.support.version import code_digest


@dataclass(frozen=True, slots=True)
class Frozen:
    """A player's code is not here, since it is read once anyway, when the player is loaded."""

    harness: str
    tiers: bytes
    templates: Templates
    script: str | None
    """The text of the file that `script` names, if it names one."""

    @classmethod
    def now(cls, templates: Templates, script: str | None = None) -> Self:
        tiers = tiers_path().expanduser()
        return cls(code_digest(), tiers.read_bytes() if tiers.is_file() else b"", templates, script)

    def write(self, folder: Path) -> tuple[dict[str, Path], dict[str, str]]:
        """The options of `cyoa play`, and the variables, that lead to copies in that folder."""
        if code_digest() != self.harness:  # A run's process would import the new code.
            raise UserError("the code of cyoa-agent has changed since this command started; change it back")
        given = self.templates.folder
        tiers, script = folder / "tiers.yaml", folder / "script.py"
        templates = folder / "templates" / (given.name if given else "")
        texts = {templates / name: text for name, text in (self.templates.texts or {}).items()}
        for path, text in {**texts, script: self.script or ""}.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
        tiers.write_bytes(self.tiers)
        options = ({"templates": templates} if given else {}) | (
            {} if self.script is None else {"script": script}
        )
        return options, {"CYOA_TIERS": str(tiers), "CYOA_TEMPLATES": str(templates)}


Options = Mapping[str, object]
"""A command's options, such as `{"max_turns": 5}`. None is left out."""


@dataclass(frozen=True, slots=True)
class PlannedRun:
    """The scheduler adds `--name`, `--runs-dir`, `--rom`, `--max-cost`, and what is `frozen`."""

    folder: RunFolder
    cartridge: CartridgeInfo
    settings: RunSettings
    """What the options come to. The run costs money if they name a model."""
    play_options: Options
    resume_options: Options
    frozen: Frozen
    script: str = ""
    """The battle script that it starts with."""
    is_brief: bool = False
    """It is free and over in a second or two, so starting a process for it would double its time."""

    def unlike(self, folder: RunFolder, ignored: Collection[str]) -> list[str]:
        """The conditions in which a stored run differs from this one. A resume sets its goal anew."""
        if not folder.path.exists():
            return []
        setup = setup_now(self.settings, self.frozen.templates)
        wanted = Conditions.of_new(self.cartridge, self.settings, setup, self.script)
        return Conditions.of_run(RunReader(folder), to_come=True).differences(wanted, {"until", *ignored})

    def report(self) -> Json:
        if self.folder.path.exists():
            return RunReader(self.folder).report()
        totals = {"turns": 0, "queued": 0, "scripted": 0, "badges": 0, "cost_usd": 0.0, "milestones": {}}
        stop = Stop(reason=StopReason.NOT_STARTED)
        return {"run": self.folder.name, "status": stop.status, "reason": stop.sentence, **totals}

    def stop(self) -> Stop | None:
        """None while the run plays."""
        if not self.folder.path.exists():
            return Stop(reason=StopReason.NOT_STARTED)
        return RunReader(self.folder).manifest().stop

    def stop_reason(self) -> StopReason | None:
        return stop.reason if (stop := self.stop()) else None

    def is_at_limit(self) -> bool:
        """Whether a resume with these settings would stop at once."""
        report, settings = self.report(), self.settings
        played_out = settings.max_turns is not None and report["turns"] >= max(settings.max_turns, 1)
        is_stuck = (
            report["status"] == "stuck" and self.folder.manifest().settings.patience == settings.patience
        )
        return settings.until in report["milestones"] or is_stuck or played_out


@dataclass(frozen=True, slots=True)
class BatchPlan:
    name: str
    """Only one process at a time plays the plan of this name."""
    budget: float
    """For all its runs together, with what they have spent before."""
    runs: list[PlannedRun]
    """In one folder. They start in this order."""
    jobs: int | None = None
    in_order: bool = False
    """A budget that is too small finishes the first runs. Otherwise every run gets an equal share of it."""
    is_over: Callable[[PlannedRun], bool] = PlannedRun.is_at_limit
    """Which runs need no more play."""
    verdict: Callable[[PlannedRun], str | None] = lambda _: None
    """What to say of a run that has stopped, in place of its status."""

    @property
    def runs_dir(self) -> Path:
        return self.runs[0].folder.path.parent


def name_part(text: str, room: int) -> str:
    """Part of a run's name. One that is cut ends in a hash, so that it stays distinct."""
    word = hyphenated(text).lower()
    return word if len(word) <= room else f"{word[: room - 6]}{hashlib.sha256(text.encode()).hexdigest()[:6]}"


class BatchFile(UserSettings):
    """Its other keys are options of `RunSpec`, which apply to every run."""

    name: str | None = None
    roms: CommaList[str] = Field(default_factory=list)
    models: CommaList[str] = Field(default_factory=list)
    players: CommaList[str] = Field(default_factory=list)
    seeds: CommaList[int] = Field([1], min_length=1)
    budget: Dollars = DEFAULT_MAX_COST
    jobs: int | None = Field(None, ge=1, le=64)


def read_batch(
    path: Path,
    runs_dir: Path,
    escalate: str | None = None,
    *,
    label: str | None = None,
    templates: str | None = None,
    is_remote: bool = False,
) -> BatchPlan:
    """The batch, with all that would keep one of its runs from starting found before any starts."""
    file, spec = RunSpec.read_batch_file(path, BatchFile)
    if not file.models and not file.players:
        raise UserError(f"{path} names nobody to play; add a line such as `models: [haiku, sonnet]`")
    beside = spec.templates and str(path.parent / Path(spec.templates).expanduser())
    given = RunSpec.parse(label=label or spec.label, templates=templates or beside)
    name = check_name(file.name or _word(path.stem))
    spec.script = _beside(path, spec.script)
    is_file = spec.script and Path(spec.script).is_file()
    frozen = Frozen.now(
        given.read_templates(strict=bool(file.models)), read_text(spec.script or "") if is_file else None
    )
    cartridges = _cartridges(path, file, spec)
    limits = spec.only("base_url", "until", "max_turns", "patience").as_typed()
    if (escalate or spec.escalate) and not file.models:
        raise UserError(f"{path} names no model, so there is none to escalate from")
    stronger = {"escalate": escalate or spec.escalate or DEFAULT}
    who = [{"model": model} | stronger for model in file.models] + [
        {"player": _player(path, each)} for each in file.players
    ]
    entries: dict[str, PlannedRun] = {}
    for seed, cartridge, chosen in product(file.seeds, cartridges, who):
        new: dict[str, object] = {
            **chosen,
            "seed": seed,
            "assist": spec.assist,
            "rules": spec.rules,
            "script": spec.script,
            "label": given.label,
            **limits,
        }
        overrides = RunSpec.parse(**new)
        settings = overrides.new_settings(cartridge, is_remote)
        if is_interactive(settings.player):
            raise UserError(f"{path}: the {settings.player} player needs somebody there; leave it out")
        if spec.script is None or not entries:  # Testing a script takes a while.
            script = overrides.script_source(settings) or ""
        parts = [
            name,
            *([_word(given.label)] if given.label else []),
            *([cartridge.name] if file.roms else []),
        ]
        run = _run_name(runs_dir, parts, settings.model or settings.player, seed)
        if run in entries:
            raise UserError(f"{path} names the run {run} twice; remove one")
        again = _all_limits(settings) | (stronger if settings.model else {})
        entries[run] = PlannedRun(RunFolder(runs_dir / run), cartridge, settings, new, again, frozen, script)
    _refuse_changes(path, list(entries.values()))
    return BatchPlan(name, file.budget, list(entries.values()), file.jobs)


def _cartridges(path: Path, file: BatchFile, spec: RunSpec) -> list[CartridgeInfo]:
    if spec.rom and file.roms:
        raise UserError(f"{path} has both `rom` and `roms`; remove one")
    loaded = [load_cartridge(_beside(path, rom)) for rom in file.roms] or [
        load_cartridge(_beside(path, spec.rom))
    ]
    for cartridge in loaded:
        cartridge.check_level(spec.assist or "menu")
    return [describe_cartridge(each.with_rules(spec.rules or each.rules)) for each in loaded]


def _all_limits(settings: RunSettings) -> dict[str, object]:
    """Also those that the file leaves out, so that removing a line from it takes effect."""
    limits = settings.model_dump(include={"base_url", "until", "max_turns"})
    patience = DEFAULT if settings.patience is None else settings.patience
    return {name: NONE if value is None else value for name, value in limits.items()} | {"patience": patience}


def _refuse_changes(path: Path, runs: list[PlannedRun]) -> None:
    """A person may help a run, which `compare` tells. Any version may show a batch that is over."""
    ignored = ["helped", *(["version"] if all(run.is_at_limit() for run in runs) else [])]
    for run in runs:
        changed = run.unlike(run.folder, ignored)
        if run.folder.path.exists() and run.folder.manifest().settings.seed != run.settings.seed:
            changed.append("seed")
        if changed:
            raise UserError(
                f"{run.folder.name} was started with another {' and '.join(changed)} than {path} has now; "
                "change that back, or give this batch another `name` or a --label"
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


def _beside(batch: Path, word: str | None) -> str | None:
    """A path in the file is relative to the file. Anything else, such as `practice`, stays as it is."""
    return str(batch.parent / word) if word and (batch.parent / word).is_file() else word


def _player(batch: Path, word: str) -> str:
    place, _, name = word.rpartition(":")
    return f"{_beside(batch, place)}:{name}" if place else word
