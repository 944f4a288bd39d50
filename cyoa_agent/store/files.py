"""The player's writable files: a log of every write, and a plain copy of each file under `files/`."""

import json
import logging
import os
import time
from collections.abc import Callable, Iterator, MutableMapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from cyoa_agent.store.append_log import AppendLog
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.schema import Author, Record
from cyoa_agent.support.atomic import replace_file
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.userfiles import read_text
from cyoa_agent.vfs.paths import writable_path

logger = logging.getLogger(__name__)

FILE_LOG = "files"


@dataclass(frozen=True, slots=True)
class Write:
    path: str
    content: str
    """Empty when the file was deleted."""
    by: Author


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


class RunFiles(MutableMapping[str, str]):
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
        self._turn = last.turn + 1
        self._on_write = on_write
        self._log = log
        self._folder = folder
        self._committed = committed
        self._offsets = _offsets(log, None)
        self._contents = files_at(log)
        self._pending = [Write(e["path"], e["content"], e["by"]) for e in log.read(committed)]

    def __getitem__(self, path: str) -> str:
        return self._contents[path]

    def __iter__(self) -> Iterator[str]:
        return iter(self._contents)

    def __len__(self) -> int:
        return len(self._contents)

    def __setitem__(self, path: str, content: str) -> None:
        self._apply(Write(path, content, self.author), {**self._offsets, path: self._log.size})

    def __delitem__(self, path: str) -> None:
        offsets = dict(self._offsets)
        del offsets[path]
        self._apply(Write(path, "", self.author), offsets)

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
        if self._folder:
            entry = {"turn": self._turn, "path": write.path, "by": write.by, "content": write.content}
            self._log.append({**entry, "files": offsets})
        self._offsets = offsets
        self._pending.append(write)
        if write.path in offsets:
            self._contents[write.path] = write.content
        else:
            del self._contents[write.path]
        if self._folder:
            self._copy_out(self._folder, write.path)
            self._on_write(write)

    def _copy_out(self, folder: RunFolder, path: str) -> None:
        if path in self._contents:
            replace_file(plain_path(folder, path), self._contents[path])
        else:
            plain_path(folder, path).unlink(missing_ok=True)

    def reconcile(self, folder: RunFolder) -> dict[str, str]:
        """Restore the plain copies that a crash left behind, and return those that a person has edited."""
        known = [*files_at(self._log, self._committed).items()]
        known += [(write.path, write.content) for write in self._pending]
        on_disk = {f"/{p.relative_to(folder.files).as_posix()}": p for p in folder.files.rglob("[!.]*.*[!~]")}
        edits = {}
        for path in sorted({*self._contents, *on_disk}):
            try:
                if (spelled := writable_path(path)) != path:
                    raise UserError(f"name it {spelled}")
                content = read_text(on_disk[path]) if path in on_disk else None
            except UserError as error:
                logger.warning("%s was not taken in: %s", path, error)
                continue
            if content is not None and all(path != p or not _same(content, text) for p, text in known):
                edits[path] = content
            elif content is None or path not in self or not _same(content, self[path]):
                self._copy_out(folder, path)
        return edits


def _same(read: str, written: str) -> bool:
    return read.splitlines() == written.lstrip("\ufeff").splitlines()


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
