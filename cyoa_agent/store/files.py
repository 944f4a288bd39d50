"""The player's writable files: a log of every write, and a plain copy of each file under `files/`."""

import json
import logging
import os
import time
from collections import UserDict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import TypeAdapter

from cyoa_agent.store.append_log import AppendLog
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.schema import Author
from cyoa_agent.store.trace import Record
from cyoa_agent.store.vfs.paths import writable_path
from cyoa_agent.support.atomic import replace_file
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.userfiles import read_text

logger = logging.getLogger(__name__)

FILE_LOG = "files"


@dataclass(frozen=True, slots=True)
class Write:
    path: str
    content: str
    """Empty when the file was deleted."""
    by: Author
    outside: bool = False
    """It came from the command line or an editor, and not from the tools of whoever plays."""
    imported: bool = False
    turn: int = 0
    """The turn in which it was logged."""


_WRITE = TypeAdapter(Write)


def _offsets(log: AppendLog, end: int | None) -> dict[str, int]:
    """Each entry lists where every file's latest version is, so that no reader scans the log."""
    entry = log.last(end)
    offsets = entry.get("files") if entry else {}
    if not isinstance(offsets, dict) or any(writable_path(path) != path for path in offsets):
        raise log.damaged()
    return offsets


def files_at(log: AppendLog, end: int | None = None) -> dict[str, str]:
    """The files as they were when the log had that size."""
    return {path: next(log.read(offset))["content"] for path, offset in _offsets(log, end).items()}


def plain_path(folder: RunFolder, path: str) -> Path:
    return folder.files / writable_path(path).lstrip("/")


class RunFiles(UserDict[str, str]):
    """The files by path, such as `/notes/gyms.md`. A write is on disk when it returns.

    With no `folder`, writes are kept in memory: that is how a playing run is read, or a write is tried out.
    """

    def __init__(
        self,
        log: AppendLog,
        last: Record,
        folder: RunFolder | None = None,
        on_write: Callable[[Write], None] = lambda write: None,
    ) -> None:
        committed = last.logs.get(FILE_LOG, 0)
        if log.size < committed:
            raise log.damaged()
        self.author: Author = "player"
        self.outside = folder is None
        self.unseen: set[str] = set()
        """The files whose edit by hand has been taken in, and not yet been shown to the player."""
        self._examined: dict[str, tuple[int, int]] = {}
        """The time and size of each plain copy, when it was last compared with its file."""
        self._turn = last.turn + 1
        self._on_write = on_write
        self._log = log
        self._folder = folder
        self._offsets = _offsets(log, None)
        self.data = files_at(log)
        imported = RunFolder(log.path.parent.parent).imported()
        self.is_just_imported = bool(imported and last.decision <= imported.decision)
        """No decision has been made on this machine."""
        self._pending = [
            replace(write, imported=bool(imported and end <= imported.file_log_size))
            for write, end in log.entries(Write, committed)
        ]

    def __setitem__(self, path: str, content: str) -> None:
        self._apply(Write(path, content, self.author, self.outside), {**self._offsets, path: self._log.size})

    def __delitem__(self, path: str) -> None:
        offsets = dict(self._offsets)
        del offsets[path]
        self._apply(Write(path, "", self.author, self.outside), offsets)

    def pending(self) -> Sequence[Write]:
        """The writes since the last committed decision, including those of a process that died."""
        return tuple(self._pending)

    def written_by_people(self) -> list[str]:
        """The paths of the pending writes that count as help."""
        return [write.path for write in self._pending if write.by == "person"]

    def commit(self, turn: int) -> None:
        """A decision was committed, and this turn comes next."""
        self._turn = turn
        self._pending.clear()

    def _apply(self, write: Write, offsets: dict[str, int]) -> None:
        is_edited = bool(self._folder and self._has_edit(self._folder, write))
        if self._folder:
            entry = {"turn": self._turn, "path": write.path, "by": write.by, "content": write.content}
            flags = {"outside": write.outside and write.by == "player", "uncopied": is_edited}
            self._log.append({**entry, **{name: True for name in flags if flags[name]}, "files": offsets})
        self._offsets = offsets
        self._pending.append(write)
        if write.path in offsets:
            self.data[write.path] = write.content
        else:
            del self.data[write.path]
        if not self._folder:
            return
        if not is_edited:
            self._copy_out(self._folder, write.path)
        elif not _holds(copy := plain_path(self._folder, write.path), write.content):
            self._examined.pop(write.path, None)  # So the edit is taken in after this write.
            logger.warning("%s was edited by hand, and is left as it is; the new text is in the log", copy)
        self._on_write(write)

    def _has_edit(self, folder: RunFolder, write: Write) -> bool:
        """Whether the plain copy holds a person's edit that the writer cannot know of."""
        copy = plain_path(folder, write.path)
        is_unseen = write.by == "player" and write.path in self.unseen
        return copy.exists() and (is_unseen or not _holds(copy, self.get(write.path, "")))

    def _copy_out(self, folder: RunFolder, path: str) -> None:
        if path in self.data:
            replace_file(plain_path(folder, path), self.data[path])
        else:
            plain_path(folder, path).unlink(missing_ok=True)

    def restore_copies(self, folder: RunFolder) -> None:
        """Write the plain copies that are missing, and the one that a crash kept from being written."""
        for path in self.data:
            if not plain_path(folder, path).exists():
                self._copy_out(folder, path)
        if not self._pending or not (copy := plain_path(folder, path := self._pending[-1].path)).exists():
            return
        before = files_at(self._log, self._log.previous(self._log.size))
        is_older = copy.stat().st_mtime_ns <= self._log.path.stat().st_mtime_ns
        was_left_alone = "uncopied" in (self._log.last() or {})
        if is_older and not was_left_alone and path in before and _holds(copy, before[path]):
            self._copy_out(folder, path)

    def edits(self, folder: RunFolder) -> dict[str, str]:
        """The plain copies that a person has changed since the last call."""
        edits = {}
        for copy in sorted(folder.files.rglob("[!.]*.*[!~]")):
            path = f"/{copy.relative_to(folder.files).as_posix()}"
            try:
                status = copy.stat()
                if self._examined.get(path) == (version := (status.st_mtime_ns, status.st_size)):
                    continue
                self._examined[path] = version
                if (spelled := writable_path(path)) != path:
                    raise UserError(f"name it {spelled}")
                if not _holds(copy, self.get(path, "")):
                    edits[path] = read_text(copy)
            except FileNotFoundError:  # An editor is saving it.
                continue
            except UserError as error:
                logger.warning("%s was not taken in: %s", path, error)
        return edits


def _holds(copy: Path, text: str) -> bool:
    """Whether the file has this text, but for its line ends and encoding."""
    try:
        is_exact = copy.read_bytes() == text.encode("utf-8", "replace")
        return is_exact or read_text(copy).splitlines() == text.lstrip("\ufeff").splitlines()
    except (OSError, UserError):
        return False


def post(folder: RunFolder, write: Write) -> None:
    """Leave a write for the process that plays the run."""
    entry = {"path": write.path, "content": write.content, "by": write.by}
    replace_file(folder.inbox / f"{time.time_ns()}-{os.getpid()}.json", json.dumps(entry))


def posted(folder: RunFolder, set_aside: bool = False) -> Iterator[tuple[Path, Write]]:
    """The writes that wait. A damaged one is passed over, and the run's writer sets it aside."""
    if not folder.inbox.is_dir():
        return
    for path in sorted(folder.inbox.glob("[!.]*.json")):
        try:
            write = _WRITE.validate_python(json.loads(path.read_bytes()))
        except FileNotFoundError:  # The playing process has just taken it.
            continue
        except (OSError, ValueError, RecursionError):
            if set_aside:
                logger.warning("%s is damaged, and was not taken in; write that file again", path)
                with suppress(OSError):
                    path.replace(path.with_suffix(".damaged"))
        else:
            yield path, write
