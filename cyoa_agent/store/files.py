"""The player's writable files: a journal of every write, and a plain copy of each file under `files/`."""

import json
import os
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from cyoa_agent.players.base import Author, Files, Write
from cyoa_agent.store.append_log import AppendLog
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.support.atomic import replace_file
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.userfiles import read_text
from cyoa_agent.vfs.paths import writable_path

JOURNAL = "files"


def _offsets(journal: AppendLog, end: int | None) -> dict[str, int]:
    """Each entry lists where every file's latest version is, so that no reader scans the journal."""
    entry = journal.last(end)
    offsets: dict[str, int] = entry["files"] if entry else {}
    if any(writable_path(path) != path for path in offsets):
        raise journal.damaged()
    return offsets


def files_at(journal: AppendLog, end: int | None = None) -> dict[str, str]:
    """The files as they were when the journal had that size."""
    return {path: next(journal.read(offset))["content"] for path, offset in _offsets(journal, end).items()}


def plain_path(folder: RunFolder, path: str) -> Path:
    return folder.files / writable_path(path).lstrip("/")


class RunFiles(Files):
    """With no `folder`, writes are kept in memory: that is how a playing run is read, or a write tried."""

    def __init__(self, journal: AppendLog, committed: int, folder: RunFolder | None) -> None:
        self.author: Author = "player"
        self.turn = 1
        self.on_write: Callable[[Write], None] = lambda write: None
        self._harness_state = journal
        self._folder = folder
        self._committed = committed
        self._offsets = _offsets(journal, None)
        self._contents = files_at(journal)
        self._pending = [Write(e["path"], e["content"], e["by"]) for e in journal.read(committed)]

    def __getitem__(self, path: str) -> str:
        return self._contents[path]

    def __iter__(self) -> Iterator[str]:
        return iter(self._contents)

    def __len__(self) -> int:
        return len(self._contents)

    def __setitem__(self, path: str, content: str) -> None:
        self._apply(Write(path, content, self.author), {**self._offsets, path: self._harness_state.size})

    def __delitem__(self, path: str) -> None:
        offsets = dict(self._offsets)
        del offsets[path]
        self._apply(Write(path, "", self.author), offsets)

    def pending(self) -> Sequence[Write]:
        return tuple(self._pending)

    def commit(self, turn: int) -> None:
        """A decision was committed, and this turn comes next."""
        self.turn = turn
        self._pending.clear()

    def _apply(self, write: Write, offsets: dict[str, int]) -> None:
        if self._folder:
            entry = {"turn": self.turn, "path": write.path, "by": write.by, "content": write.content}
            self._harness_state.append({**entry, "files": offsets})
        self._offsets = offsets
        self._pending.append(write)
        if write.path in offsets:
            self._contents[write.path] = write.content
        else:
            del self._contents[write.path]
        if self._folder:
            self._copy_out(self._folder, write.path)
            self.on_write(write)

    def _copy_out(self, folder: RunFolder, path: str) -> None:
        if path in self._contents:
            replace_file(plain_path(folder, path), self._contents[path])
        else:
            plain_path(folder, path).unlink(missing_ok=True)

    def reconcile(self, folder: RunFolder, warn: Callable[[str], None]) -> dict[str, str]:
        """Mend the plain copies that a crash left behind, and return those that a person has edited."""
        known = [*files_at(self._harness_state, self._committed).items()]
        known += [(write.path, write.content) for write in self._pending]
        on_disk = {f"/{p.relative_to(folder.files).as_posix()}": p for p in folder.files.rglob("[!.]*.*[!~]")}
        edits = {}
        for path in sorted({*self._contents, *on_disk}):
            try:
                if (spelled := writable_path(path)) != path:
                    raise UserError(f"name it {spelled}")
                content = read_text(on_disk[path]) if path in on_disk else None
            except UserError as error:
                warn(f"{path} was not taken in: {error}")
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


def posted(folder: RunFolder) -> Iterator[tuple[Path, Write]]:
    if not folder.inbox.is_dir():
        return
    for path in sorted(folder.inbox.glob("[!.]*.json")):
        try:
            yield path, Write(**json.loads(path.read_bytes()))
        except FileNotFoundError:  # The playing process has just taken it.
            continue
