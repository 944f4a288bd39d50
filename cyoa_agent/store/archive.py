"""A run as a zip file to give to others. It holds no ROM, state, key, address or path, and is not trusted."""

import json
import lzma
import os
import re
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO

from cyoa_agent.core.goals import is_condition, read_condition, read_goal
from cyoa_agent.core.levels import ADVICE, CHALLENGES, LEVELS
from cyoa_agent.emulator.inputs import MAX_SPAN_FRAMES, parse_inputs
from cyoa_agent.games.cartridge import Edition
from cyoa_agent.games.identify import known_edition
from cyoa_agent.games.unknown import edition_titled
from cyoa_agent.levels import keys
from cyoa_agent.store.charges import CHARGES, ROUNDING_USD, are_amounts, read_spending
from cyoa_agent.store.files import FILE_LOG
from cyoa_agent.store.folder import MANIFEST, Imported, RunFolder, check_name, read_manifest, usable_name
from cyoa_agent.store.reader import RunReader, RunTotals
from cyoa_agent.store.redaction import Redactor
from cyoa_agent.store.schema import DEFAULT_MAX_COST, GOAL, Manifest
from cyoa_agent.store.stop import Stop, StopReason
from cyoa_agent.store.trace import Record
from cyoa_agent.support.atomic import publish
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import hyphenated

MAX_BYTES = 4 << 30
MAX_GROWTH = 200
"""Unpacked, an archive may be this many times its size. A run's is about fifteen times."""
MAX_LINE_BYTES = 32 << 20
MAX_MEMBERS = 100
MAX_FRAMES = 1_000 * 3600 * 60
_MEMBER = re.compile(r"run\.json|trace\.jsonl|inputs\.log|start\.sav|logs/[a-z0-9-]{1,40}\.jsonl")
_PROSE = ("logs/issues.jsonl", "logs/hangs.jsonl", "logs/escalations.jsonl")
"""The logs that quote errors."""
_UNREADABLE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)


def is_archive(word: str) -> bool:
    """Whether what a user gave as a run names a file, which a run never is."""
    return os.path.isfile(os.path.expanduser(word))  # noqa: PTH111, PTH113  Path's raise on odd words.


def export_run(folder: RunFolder, path: Path) -> None:
    """Write the run as it stood at its last decision. It may be playing."""
    reader = RunReader(folder)
    manifest = reader.manifest()
    last = reader.last()
    manifest.totals = RunTotals.of(last, reader.spending()).model_dump()
    redactor = Redactor(folder)
    if manifest.stop:
        manifest.stop = manifest.stop.model_copy(update={"detail": redactor.text(manifest.stop.detail)})
    members: dict[str, Iterable[bytes]] = {
        MANIFEST: [_portable(manifest).as_file()],
        "trace.jsonl": islice(folder.trace().lines(), last.decision + 1),
        "inputs.log": (
            f"{record.inputs}\n".encode() for record in islice(reader.records(), last.decision + 1)
        ),
    }
    for log in sorted(folder.path.glob("logs/*.jsonl")):
        if _MEMBER.fullmatch(name := f"logs/{log.name}") and not log.is_symlink():
            members[name] = folder.log(log.stem).lines()
    root = usable_name(folder.name)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, lines in members.items():
            with archive.open(f"{root}/{name}", "w", force_zip64=True) as member:
                for line in lines:
                    member.write(redactor.json(line, is_prose=name in _PROSE))
        if manifest.settings.save:
            archive.writestr(f"{root}/{folder.save.name}", folder.read_save())


def is_export_of(folder: RunFolder, path: Path) -> bool:
    """Whether a file is an archive of this very run, with nothing added to it."""
    with suppress(*_UNREADABLE, OSError, LookupError), zipfile.ZipFile(path) as archive:
        root = archive.namelist()[0].partition("/")[0]
        with archive.open(f"{root}/trace.jsonl") as trace:
            opening = json.loads(trace.readline(MAX_LINE_BYTES))
        is_plain = all(_MEMBER.fullmatch(name.removeprefix(f"{root}/")) for name in archive.namelist())
        return is_plain and bool(opening["time"] == RunReader(folder).record(0).time)
    return False


@contextmanager
def unpacked(path: Path, inside: Path | None = None) -> Iterator[RunFolder]:
    """The archive's run, in a folder that is removed afterwards."""
    if inside:
        inside.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".archive-", dir=inside) as draft:
        try:
            folder = _unpack(path, Path(draft))
            _make_safe(folder)
        except (*_UNREADABLE, OSError) as error:
            if isinstance(error, OSError) and error.errno:
                raise
            raise _refusal(path, "it is not a whole zip file") from None
        except UserError as error:
            cause = str(error).replace(f"{draft}{os.sep}", "").partition(";")[0]
            raise _refusal(path, cause) from None
        yield folder


def import_run(path: Path, runs_dir: Path, name: str | None = None) -> RunFolder:
    runs_dir = runs_dir.expanduser()
    with unpacked(path, runs_dir) as folder:
        target = runs_dir / (folder.name if name is None else check_name(name))
        if target.exists():
            raise UserError(f"there is already a run {target.name}; give another --name")
        publish(folder.path, target)
        return RunFolder(target)


def _refusal(path: Path, cause: str) -> UserError:
    return UserError(f"{path} is not a run's archive ({cause}); make one with `cyoa export`")


def _portable(manifest: Manifest) -> Manifest:
    """Without what belongs to one machine, or could send another person's key or money anywhere."""
    manifest.cartridge.path = ""
    manifest.settings.base_url = manifest.settings.base_url_for = manifest.settings.player_option = None
    manifest.settings.player_arguments = {}
    manifest.settings.templates = manifest.settings.templates and "own"  # It is a folder's name.
    manifest.settings.pace = False
    cap = manifest.settings.max_cost
    manifest.settings.max_cost = cap if cap is not None and cap <= DEFAULT_MAX_COST else DEFAULT_MAX_COST
    if manifest.status == "running":
        manifest.stop = Stop(reason=StopReason.EXPORTED)
    return manifest


def _unpack(path: Path, draft: Path) -> RunFolder:
    room = min(MAX_BYTES, max(path.stat().st_size * MAX_GROWTH, MAX_LINE_BYTES))
    with zipfile.ZipFile(path) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        if not 0 < len(members) <= MAX_MEMBERS:
            raise UserError(f"it holds {len(members):,} files")
        root = members[0].filename.partition("/")[0]
        if root in ("", ".", ".."):
            raise UserError(f"it holds {members[0].filename[:80]!r}")
        folder = RunFolder(draft / usable_name(root))
        (folder.path / "logs").mkdir(parents=True)
        for member in members:
            name = member.filename.removeprefix(f"{root}/")
            if name == member.filename or not _MEMBER.fullmatch(name) or (folder.path / name).exists():
                raise UserError(f"it holds {member.filename[:80]!r}")
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise UserError("it is packed by another method than deflate")
            with archive.open(member) as source, (folder.path / name).open("wb") as target:
                is_log = name.endswith((".jsonl", ".log"))
                room -= _copy(source, target, room if is_log else min(room, 1 << 20))
    return folder


def _copy(source: IO[bytes], target: IO[bytes], room: int) -> int:
    """Counts what comes out, since the sizes that a zip file states may lie."""
    size = line = 0
    while chunk := source.read(1 << 20):
        size += len(chunk)
        if size > room or line + len(chunk.partition(b"\n")[0]) >= MAX_LINE_BYTES:
            raise UserError("it unpacks to far more than a run would")
        line = len(chunk.rpartition(b"\n")[2]) + (0 if b"\n" in chunk else line)
        target.write(chunk)
    return size


def _edition_of(manifest: Manifest) -> Edition:
    cartridge = manifest.cartridge
    edition = known_edition(cartridge.profile_sha1)
    if edition and re.fullmatch("[0-9a-f]{40}", cartridge.sha1):
        edition = edition.changed(cartridge.sha1) if cartridge.changed_from else edition
        return edition.shuffled(cartridge.shuffle).under(cartridge.rules)
    is_unprofiled = manifest.settings.assist == "buttons" and not cartridge.milestones
    if is_unprofiled and (edition := edition_titled(cartridge.title)):
        return edition
    raise UserError("its cartridge is not one that this version knows")


def _make_safe(folder: RunFolder) -> None:
    manifest, reader = read_manifest(folder.path / MANIFEST), RunReader(folder)
    if manifest is None:
        raise UserError(f"its {MANIFEST} is missing or damaged")
    edition = _edition_of(manifest)
    about = {"name": edition.name, "title": edition.title, "walkthrough": edition.walkthrough}
    manifest.cartridge = manifest.cartridge.model_copy(update={**about, "milestones": [*edition.milestones]})
    _check_settings(manifest)
    has_save = folder.save.exists() and folder.save.stat().st_size in edition.save_sizes
    if manifest.settings.save and not has_save:
        raise UserError("it lacks the battery save that its run starts from")
    if manifest.waiting:
        manifest.waiting.screenshot = None
    previous, spent = None, 0.0
    for record in reader.records():
        _check_record(record, previous)
        in_force = record.memory.get(keys.CHALLENGES, manifest.settings.challenge if previous else None)
        if (in_force or []) != manifest.settings.challenge:
            raise UserError(f"decision {record.decision} was not played under its `challenge`")
        previous, spent = record, spent + sum(charge.cost_usd for charge in record.usage.values())
        try:
            longest = max((frames for _, frames in parse_inputs(record.inputs)), default=0)
        except ValueError as error:
            raise UserError(f"decision {record.decision}: {error}") from None
        if longest > MAX_SPAN_FRAMES or record.totals.frames > MAX_FRAMES:
            raise UserError(f"decision {record.decision} lasts longer than a run could")
    try:
        reader.run_report(), reader.files(), reader.templates(manifest)
        for entry in folder.log(CHARGES).read():
            read_spending(entry, folder.log(CHARGES))
    except (LookupError, TypeError, AttributeError, StopIteration):
        raise UserError("one of its logs is damaged") from None
    if reader.spending().total.cost_usd < spent - ROUNDING_USD:
        raise UserError("its log of charges holds less than its trace has spent")
    manifest.patient_from = min(max(manifest.patient_from, 0), reader.last().turn)
    folder.write_manifest(_portable(manifest))
    folder.mark_imported(Imported(reader.last().decision, folder.log(FILE_LOG).size))


def _check_settings(manifest: Manifest) -> None:
    """Raise `UserError` for a setting that no option could have given."""
    settings, scenario = manifest.settings, manifest.settings.scenario
    ends = (None, *manifest.cartridge.milestones, scenario and GOAL)
    condition = partial(read_condition, names=None)
    goals = [settings.goal, *(setup.goal or None for setup in manifest.setups)]
    possible = {
        "player": _is_player_name(settings.player),
        "label": (settings.label or "").isprintable(),
        "model": (settings.model or "").isprintable(),
        "assist": settings.assist in LEVELS,
        "advice": set(settings.advice) <= set(ADVICE),
        "challenge": settings.challenge == [name for name in CHALLENGES if name in settings.challenge]
        and (settings.assist == "menu" or not settings.challenge),
        "until": settings.until in ends
        or (is_condition(settings.until) and _reads(condition, settings.until)),
        "goal": all(_reads(read_goal, goal) for goal in goals),
        "scenario": scenario is None
        or (
            _reads(hyphenated, scenario.name)
            and _reads(read_goal, scenario.goal)
            and _reads(condition, scenario.test)
            and are_amounts([scenario.suite, scenario.turns])
        ),
        **{name: are_amounts(getattr(settings, name)) for name in ("max_cost", "max_turns", "patience")},
    }
    for name, is_possible in possible.items():
        if not is_possible:
            raise UserError(f"its `{name}` cannot be {str(getattr(settings, name))[:40]!r}")
    if not are_amounts(manifest.totals):
        raise UserError("its totals are impossible")


def _reads(read: Callable[[str], str], text: str | None) -> bool:
    """Whether a setting is absent, or just as `read` gives it from what a user types."""
    with suppress(UserError):
        return text is None or read(text) == text
    return False


def _is_player_name(name: str) -> bool:
    """That of a player of the user's own has no path."""
    place, _, last = name.rpartition(":")
    is_named = "." in place or (place.endswith("/") and place != "/")
    is_place = is_named and place.isprintable() and not {*place.removesuffix("/")} & {*"/\\"}
    return last.replace("-", "_").isidentifier() and (is_place or last == name)


def _check_record(record: Record, previous: Record | None) -> None:
    """Raise `UserError` unless the record's counts can follow those of the one before."""
    decision, turns = (previous.decision + 1, (previous.turn, previous.turn + 1)) if previous else (0, (0,))
    follows = record.decision == decision and record.turn == record.totals.turns and record.turn in turns
    costs = [charge.cost_usd + ROUNDING_USD for charge in record.usage.values()]
    if not follows or not are_amounts([record.totals.model_dump(), record.logs, costs]):
        raise UserError(f"decision {decision} has impossible totals")
