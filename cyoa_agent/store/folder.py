"""Where a run's files are, its `run.json` and its lock, and how a run is found by what a user types."""

import json
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from filelock import BaseFileLock, FileLock, Timeout

from cyoa_agent.store.append_log import AppendLog
from cyoa_agent.store.migrations import upgrade_manifest
from cyoa_agent.store.schema import FORMAT, Manifest, is_own_player
from cyoa_agent.store.trace import Record
from cyoa_agent.support.atomic import replace_file
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import command_line
from cyoa_agent.support.names import is_letter, nearest

TRACE = "trace.jsonl"
IMPORTED = "imported.json"
LATEST = "latest"
LOCK_WAIT_SECONDS = 1.0
"""Long enough to outlast a reader, which holds the lock for an instant to see whether the run plays."""
MAX_NAME_CHARACTERS = 80
MAX_NAME_BYTES = 240
_SYNCED_LOGS = ("charges", "files", "disarmings", "templates")
"""Their entries count even if no decision follows, so each waits for the disk."""
_RESERVED = re.compile(rf"{LATEST}|(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
MANIFEST = "run.json"
BACKUP = "run.backup.json"
_OFTEN_CHANGED = {"stop", "totals", "waiting", "fresh_chapter"}
"""The backup leaves these out, so it is seldom written."""


class RunBusy(UserError):
    """Another process holds the run's lock."""


class Imported(NamedTuple):
    """How much of a run came from an archive, and so from a stranger."""

    decision: int
    file_log_size: int


@dataclass(unsafe_hash=True)
class RunFolder:
    path: Path

    def __post_init__(self) -> None:
        self.name = self.path.name
        self.files = self.path / "files"
        self.checkpoints = self.path / "checkpoints"
        self.inbox = self.path / "inbox"
        self.save = self.path / "start.sav"

    @property
    def issues(self) -> Path:
        """The folder, beside the runs folder, to which issues are copied."""
        return self.path.absolute().parent.parent / "issues"

    def read_save(self) -> bytes:
        if not self.save.is_file():
            raise UserError(f"{self.save} is missing; put the battery save that the run started from there")
        return self.save.read_bytes()

    def imported(self) -> Imported | None:
        path = self.path / IMPORTED
        try:
            return Imported(**{name: int(value) for name, value in json.loads(path.read_bytes()).items()})
        except FileNotFoundError:
            return None
        except (ValueError, TypeError, AttributeError):
            raise UserError(f"{path} is damaged; import the run again") from None

    def mark_imported(self, imported: Imported) -> None:
        replace_file(self.path / IMPORTED, json.dumps(imported._asdict()) + "\n")

    def trace(self, writable: bool = False) -> AppendLog:
        return AppendLog(self.path / TRACE, writable)

    def inputs(self, writable: bool = False) -> AppendLog:
        return AppendLog(self.path / "inputs.log", writable)

    def log(self, name: str, writable: bool = False) -> AppendLog:
        if not re.fullmatch(r"[a-z0-9-]+", name):
            raise UserError(f"{name[:40]!r} cannot name a log of {self.name}")
        return AppendLog(self.path / "logs" / f"{name}.jsonl", writable, name in _SYNCED_LOGS)

    def list_checkpoints(self) -> list[tuple[int, Path]]:
        """Each checkpoint's decision and file, latest first."""
        numbered = (path for path in self.checkpoints.glob("[0-9]*.*") if path.stem.isdecimal())
        return sorted(((int(path.stem), path) for path in numbered if path.is_file()), reverse=True)

    def manifest(self) -> Manifest:
        return read_manifest(self.path / MANIFEST) or self._backed_up_manifest()

    def _backed_up_manifest(self) -> Manifest:
        """This writes nothing, so any reader may call it."""
        manifest, last = read_manifest(self.path / BACKUP), None
        with suppress(ValueError):
            last = Record.model_validate_json(next(self.trace().backwards(), b""))
        if not (manifest and last):
            raise UserError(f"{self.path / MANIFEST} is damaged; restore the run's folder from a copy")
        manifest.stop = manifest.goal_reached(last)  # Failing that, the lock shows whether it still plays.
        return manifest

    def write_manifest(self, manifest: Manifest) -> None:
        """Only a change of settings waits for the disk. The rest can be worked out again from the trace."""
        backup = self.path / BACKUP
        lasting = manifest.as_file(without=_OFTEN_CHANGED)
        changed = not backup.is_file() or backup.read_bytes() != lasting
        replace_file(self.path / MANIFEST, manifest.as_file(), durable=changed)
        if changed:
            replace_file(backup, lasting)

    def lock(self) -> BaseFileLock:
        """Become the run's one writer. The system releases the lock when the process dies."""
        lock = FileLock(self.path / "run.lock", thread_local=False)
        try:
            lock.acquire(timeout=LOCK_WAIT_SECONDS, poll_interval=0.01)
        except Timeout:
            raise RunBusy(f"{self.name} is already playing; stop that process first, or fork it") from None
        return lock

    def is_locked(self) -> bool:
        for _ in range(2):  # The first refusal may come from another reader.
            try:
                with FileLock(self.path / "run.lock").acquire(timeout=0.01, poll_interval=0.005):
                    return False
            except Timeout:
                continue
            except OSError:
                return False
        return True

    def command(self, verb: str, *words: object, name: str | None = None) -> str:
        """A command about this run, or a neighbour, that works from the present directory."""
        names_a_player = {"--player", "--model"} & {*map(str, words)}
        if verb in ("resume", "fork") and not name and not names_a_player:
            manifest = read_manifest(self.path / MANIFEST)
            if manifest and is_own_player(manifest.settings.player):  # Such a run does not go on without it.
                words += ("--player", manifest.settings.player_option or manifest.settings.player)
        return command_in(self.path.absolute().parent, verb, name or self.name, *words)

    def modified(self) -> float:
        return next(filter(Path.exists, [self.path / MANIFEST, self.path / TRACE])).stat().st_mtime


class RunLogs:
    """The open files of a run's `logs/`. Each record stores their sizes, and a fork cuts them there.

    Entries outlive a decision that was never committed, so a player's state holds the offsets it needs.
    """

    def __init__(self, folder: RunFolder, writable: bool = False) -> None:
        self.folder = folder
        self._writable = writable
        self._logs: dict[str, AppendLog] = {}

    def open(self, name: str) -> AppendLog:
        if name not in self._logs:
            self._logs[name] = self.folder.log(name, self._writable)
        return self._logs[name]

    def sizes(self) -> dict[str, int]:
        return {name: log.size for name, log in self._logs.items() if log.size}

    def sync(self) -> None:
        for log in self._logs.values():
            log.sync()

    def close(self) -> None:
        for log in self._logs.values():
            log.close()


def command_in(runs_dir: Path, *words: object) -> str:
    """A `cyoa` command about the runs in that folder, which works from the present directory."""
    is_usual = runs_dir.absolute() == Path("runs").absolute()
    return command_line("cyoa", *words, *(() if is_usual else ("--runs-dir", runs_dir.absolute())))


def check_name(name: str) -> str:
    if name != usable_name(name):
        raise UserError(f"{name[:90]!r} cannot name a run; use up to 80 letters, digits and hyphens")
    return name


def usable_name(text: str) -> str:
    """The nearest name that a run can have on every system: `half (copy)` gives `half copy`."""
    kept = "".join(c for c in text if is_letter(c) or c in "_ .+-").lstrip(" .+-")[:MAX_NAME_CHARACTERS]
    name = kept.encode()[:MAX_NAME_BYTES].decode(errors="ignore").rstrip(" .")
    return usable_name(f"run-{name}") if _RESERVED.fullmatch(name) else name or "run"


def list_runs(runs_dir: Path) -> list[RunFolder]:
    """The runs in a folder, the one last played at the end."""
    found = runs_dir.expanduser().glob("[!.]*")
    return sorted(map(RunFolder, filter(is_run, found)), key=lambda run: (run.modified(), run.name))


def find_run(word: str, runs_dir: Path) -> RunFolder:
    """The run that a name, a unique prefix, a path or `latest` means."""
    runs_dir = runs_dir.expanduser()
    is_name = Path(word).name == word and word.lower() not in ("", "..", LATEST)
    if is_name and is_run(runs_dir / word):
        return RunFolder(runs_dir / word)
    with suppress(OSError, RuntimeError):  # Not every word can be a path.
        if word and is_run(path := Path(word).expanduser()):
            return RunFolder(path.resolve())
    runs = list_runs(runs_dir)
    if not runs:
        raise UserError(f"there is no run in {runs_dir}; start one with `cyoa play`, or give --runs-dir")
    if word.lower() == LATEST:
        return runs[-1]
    matches = [run for run in runs if word and run.name.lower().startswith(word.lower())]
    if len(matches) == 1:
        return matches[0]
    close = ", ".join(nearest(word, [run.name for run in matches or runs], 5))
    if matches:
        raise UserError(f"{word!r} begins {len(matches)} runs; name one: {close}")
    raise UserError(f"there is no run {word[:90]!r} in {runs_dir}; nearest: {close}")


def is_run(path: Path) -> bool:
    return any(os.path.isfile(path / name) for name in (MANIFEST, TRACE))  # noqa: PTH113 (never raises)


def read_manifest(path: Path) -> Manifest | None:
    """None if the file is missing or damaged."""
    try:
        data = json.loads(path.read_bytes())
        if data["format"] > FORMAT:
            raise UserError(f"{path.parent.name} was made by a newer cyoa-agent; upgrade to read it")
        return Manifest.model_validate(upgrade_manifest(data))
    except (OSError, ValueError, TypeError, KeyError, RecursionError):
        return None
