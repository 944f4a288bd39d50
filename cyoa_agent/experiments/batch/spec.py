"""A batch file: which players play which seeds, and with what."""

from itertools import product
from pathlib import Path

from pydantic import Field

from cyoa_agent.experiments.batch.frozen import Frozen
from cyoa_agent.experiments.batch.plan import BatchPlan, PlannedRun, name_part
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.players.registry import player_class
from cyoa_agent.runs.create import describe_cartridge
from cyoa_agent.runs.spec import DEFAULT, NONE, RunSpec
from cyoa_agent.store.folder import MAX_NAME_CHARACTERS, RunFolder, check_name
from cyoa_agent.store.migrations import is_released, released_batch_name
from cyoa_agent.store.schema import DEFAULT_MAX_COST, CartridgeInfo, RunSettings
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import hyphenated
from cyoa_agent.support.userfiles import CommaList, Dollars, UserSettings, read_text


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
        if player_class(settings.player).is_interactive:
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
