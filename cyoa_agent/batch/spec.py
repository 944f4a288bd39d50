"""A batch file: which players play which seeds, and with what."""

from itertools import product
from pathlib import Path

from pydantic import Field

from cyoa_agent.batch.plan import BatchPlan, PlannedRun
from cyoa_agent.cartridge import load_cartridge
from cyoa_agent.players.registry import player_class
from cyoa_agent.runner.create import describe_cartridge
from cyoa_agent.runner.settings import DEFAULT, NONE, RunOverrides, SharedOverrides
from cyoa_agent.store.folder import RunFolder, check_name
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import DEFAULT_MAX_COST, CartridgeInfo, RunSettings
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import hyphenated
from cyoa_agent.support.userfiles import CommaList, Dollars, read_yaml
from cyoa_agent.vfs import SCRIPT
from cyoa_agent.vfs.templates import Templates


class BatchFile(SharedOverrides):
    """The options that it inherits apply to every run."""

    name: str | None = None
    roms: CommaList[str] = Field(default_factory=list)
    models: CommaList[str] = Field(default_factory=list)
    escalate: str | None = None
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
    file = read_yaml(path, BatchFile)
    if not file.models and not file.players:
        raise UserError(f"{path} names nobody to play; add a line such as `models: [haiku, sonnet]`")
    beside = file.templates and str(path.parent / Path(file.templates).expanduser())
    given = RunOverrides.parse(label=label or file.label, templates=templates or beside)
    texts = given.read_templates(strict=bool(file.models)) if given.templates_folder else None
    name = check_name(file.name or _word(path.stem))
    file.script = _beside(path, file.script)
    cartridges = _cartridges(path, file)
    limits = file.given("base_url", "until", "max_turns")
    limits["patience"] = file.patience
    if (escalate or file.escalate) and not file.models:
        raise UserError(f"{path} names no model, so there is none to escalate from")
    stronger = {"escalate": escalate or file.escalate or DEFAULT}
    who = [{"model": model} | stronger for model in file.models] + [
        {"player": _player(path, each)} for each in file.players
    ]
    entries: dict[str, PlannedRun] = {}
    for seed, cartridge, chosen in product(file.seeds, cartridges, who):
        new: dict[str, object] = {
            **chosen,
            "seed": seed,
            "assist": file.assist,
            "rules": file.rules,
            "script": file.script,
            "label": given.label,
            "templates": given.templates_folder,
            **limits,
        }
        overrides = RunOverrides.parse(**new)
        settings = overrides.new_settings(cartridge, is_remote)
        if player_class(settings.player).is_interactive:
            raise UserError(f"{path}: the {settings.player} player needs somebody there; leave it out")
        if file.script is None or not entries:  # Testing a script takes a while.
            script = overrides.script_source(settings) or ""
        parts = [
            name,
            *([_word(given.label)] if given.label else []),
            *([cartridge.name] if file.roms else []),
        ]
        prefix = _prefix(parts)
        run = check_name(f"{prefix}-{_word(settings.model or settings.player)[-40:]}-{seed}")
        if run in entries:
            raise UserError(f"{path} names the run {run} twice; remove one")
        if file.script and Path(file.script).is_file():
            new["script"] = Path(file.script)
        again = _all_limits(settings) | (stronger if settings.model else {})
        entry = entries[run] = PlannedRun(RunFolder(runs_dir / run), cartridge, settings, new, again)
        if changed := _fixed_setting_changed(entry, script, texts, is_default=file.script is None):
            raise UserError(
                f"{run} was started with another `{changed}` than {path} gives; "
                "change it back, or give this batch another `name`"
            )
    return BatchPlan(name, file.budget, list(entries.values()), file.jobs)


def _cartridges(path: Path, file: BatchFile) -> list[CartridgeInfo]:
    if file.rom and file.roms:
        raise UserError(f"{path} has both `rom` and `roms`; remove one")
    loaded = [load_cartridge(_beside(path, rom)) for rom in file.roms] or [
        load_cartridge(_beside(path, file.rom))
    ]
    for cartridge in loaded:
        cartridge.check_level(file.assist or "menu")
    return [describe_cartridge(each.with_rules(file.rules or each.rules)) for each in loaded]


def _all_limits(settings: RunSettings) -> dict[str, object]:
    """Also those that the file leaves out, so that removing a line from it takes effect."""
    limits = settings.model_dump(include={"base_url", "until", "max_turns"})
    patience = DEFAULT if settings.patience is None else settings.patience
    return {name: NONE if value is None else value for name, value in limits.items()} | {"patience": patience}


def _fixed_setting_changed(
    entry: PlannedRun, script: str, templates: Templates | None, is_default: bool
) -> str:
    """The key, if any, in which the file differs from a run that exists, and which a resume cannot apply."""
    if not entry.folder.path.exists():
        return ""
    manifest = entry.folder.manifest()
    writes = RunReader(entry.folder).file_writes()
    given = [w["content"] for w in writes if (w["path"], w["by"], w["turn"]) == (SCRIPT, "option", 1)]
    compared = 1 if is_default else None  # A player's own script may be newer, but keeps its first line.
    scripts = [text.strip().splitlines()[:compared] for text in ("".join(given[-1:]), script)]
    stored = RunReader(entry.folder).templates(manifest)
    same = {
        "rom": manifest.cartridge.sha1 == entry.cartridge.sha1,
        "rules": manifest.cartridge.rules == entry.cartridge.rules,
        "assist": manifest.settings.assist == entry.settings.assist,
        "seeds": manifest.settings.seed == entry.settings.seed,
        "script": scripts[0] == scripts[1],
        "label": manifest.settings.label == entry.settings.label,
        "templates": stored.digest == templates.digest if templates else not manifest.settings.templates,
    }
    return next((key for key, is_same in same.items() if not is_same), "")


def _prefix(parts: list[str]) -> str:
    """Thirty characters at most."""
    first, *others = parts
    room = 30 // len(parts)
    return "-".join([first[:room], *(part[: room - 1] for part in others)])


def _word(text: str) -> str:
    return hyphenated(text).lower()


def _beside(batch: Path, word: str | None) -> str | None:
    """A path in the file is relative to the file. Anything else, such as `practice`, stays as it is."""
    return str(batch.parent / word) if word and (batch.parent / word).is_file() else word


def _player(batch: Path, word: str) -> str:
    place, _, name = word.rpartition(":")
    return f"{_beside(batch, place)}:{name}" if place else word
