"""Append-only files of lines.

A torn last line does not count. A crash leaves one with no line end, and a power cut one with NUL bytes.
Nor does what an editor adds: a BOM, a CR or an empty line. A last line that is a whole JSON object counts
even if an editor took its line end. Offsets are those of the log as it was written.
"""

import json
import os
import re
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from io import BytesIO, FileIO
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from pydantic import TypeAdapter, ValidationError

from cyoa_agent.support.atomic import replace_file, sync
from cyoa_agent.support.errors import UserError

Entry = TypeVar("Entry")
_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)
_BLOCK = 16_384
_SPACE_AFTER_LINE = re.compile(rb"\n\s")
_CHECKED: dict[Path, tuple[int, bytes]] = {}
"""By log: how far it is known to hold nothing of an editor's, and the bytes just before there."""


def json_line(entry: Any) -> bytes:
    return json.dumps(entry, ensure_ascii=False, separators=(",", ":")).encode("utf-8", "replace")


class AppendLog:
    """Only the holder of the run's lock may open one as `writable`. Anyone may read at any time."""

    def __init__(self, path: Path, writable: bool = False, synced: bool = False) -> None:
        """With `synced`, each entry is on the disk when `append` returns. Otherwise call `sync`."""
        self.path = path
        self._writable = writable
        self._file: FileIO | None = None
        self._end: int | None = None
        self._whole = False
        self._synced = synced
        self._dirty = False

    @property
    def size(self) -> int:
        """The offset just after the last whole line."""
        if self._end is None or not self._writable:
            self._end = 0
            if self.path.exists():
                with self._open() as file:
                    self._end = _whole_size(file)
        return self._end

    def append(self, entry: dict[str, Any]) -> int:
        return self.append_line(json_line(entry))

    def append_line(self, line: bytes) -> int:
        if not self._writable:
            raise RuntimeError(f"{self.path.name} is open only for reading")
        offset = self.size
        if not self._whole and self.path.exists():
            self._drop_editors_marks()
        if self._file is None:
            self.path.parent.mkdir(exist_ok=True)
            is_new = not self.path.exists()
            self._file = self.path.open("ab", buffering=0)
            if is_new:
                sync(self.path.parent)
                sync(self.path.parent.parent)
        if not self._whole:
            self._file.truncate(offset)
        self._whole = False
        rest = memoryview(line + b"\n")
        while rest:
            rest = rest[self._file.write(rest) :]
        self._end, self._whole = offset + len(line) + 1, True
        self._dirty = True
        if self._synced:
            self.sync()
        return offset

    def replace(self, lines: Iterable[bytes]) -> None:
        """Start again with these lines. Only for a log that is a copy."""
        self.close()
        self._end, self._whole = None, False
        replace_file(self.path, b"".join(line + b"\n" for line in lines))

    def sync(self) -> None:
        if self._file and self._dirty:
            os.fsync(self._file.fileno())
            self._dirty = False

    def lines(self, offset: int = 0) -> Iterator[bytes]:
        if not self.path.exists():
            return
        with self._open() as file:
            file.seek(offset)
            yield from (line for line in file if line.endswith(b"\n") and not _is_torn(line, file))

    def head(self, size: int) -> bytes:
        """The log up to an offset."""
        with self._open() as file:
            return file.read(size)

    def backwards(self, end: int | None = None) -> Iterator[bytes]:
        """The lines before an offset, last first."""
        end = self.size if end is None else end
        if not end:
            return
        with self._open() as file:
            while end:
                start = _line_start(file, end - 1)
                file.seek(start)
                yield file.read(end - start)
                end = start

    def read(self, offset: int = 0) -> Iterator[dict[str, Any]]:
        return map(self._parse, self.lines(offset))

    def parse(self, shape: type[Entry], line: bytes) -> Entry:
        """A line of this log as a dataclass or a pydantic model."""
        try:
            entry: Entry = _adapter(shape).validate_json(line)
        except ValidationError:
            raise self.damaged() from None
        return entry

    def entries(self, shape: type[Entry], offset: int = 0) -> Iterator[tuple[Entry, int]]:
        """Each entry from an offset on, with the offset at which it ends."""
        for line in self.lines(offset):
            offset += len(line)
            yield self.parse(shape, line), offset

    def previous(self, end: int) -> int:
        """The offset of the line that ends there."""
        return end - len(next(self.backwards(end)))

    def last(self, end: int | None = None) -> dict[str, Any] | None:
        return next(map(self._parse, self.backwards(end)), None)

    def bisect(self, reached: Callable[[bytes], bool]) -> int:
        """The offset of the first line for which `reached` holds, given that it holds for all later ones."""
        low, high = 0, self.size
        if not high:
            return 0
        with self._open() as file:
            while low < high:
                start = _line_start(file, (low + high) // 2)
                file.seek(start)
                line = file.readline()
                low, high = (low, start) if reached(line) else (start + len(line), high)
        return low

    def close(self) -> None:
        if self._file:
            self._file.close()
            self._file = None

    def damaged(self) -> UserError:
        return UserError(f"{self.path} is damaged; restore the run's folder from a copy")

    def _open(self) -> BinaryIO:
        if self.path.suffix == ".jsonl" and _has_editors_marks(self.path):
            status = self.path.stat()
            return BytesIO(_without_marks(self.path.absolute(), status.st_mtime_ns, status.st_size))
        return self.path.open("rb")

    def _drop_editors_marks(self) -> None:
        with self._open() as file:
            if isinstance(file, BytesIO):
                self.close()
                replace_file(self.path, file.getvalue())

    def _parse(self, line: bytes) -> dict[str, Any]:
        if (entry := _entry_in(line)) is None:
            raise self.damaged()
        return entry


def _is_torn(line: bytes, file: BinaryIO) -> bool:
    """Of the line that has just been read."""
    if b"\0" not in line:
        return False
    here = file.tell()
    return file.seek(0, 2) == file.seek(here)


def _has_editors_marks(path: Path) -> bool:
    """Only what has been added since the last call is searched, unless the rest has moved."""
    known, tail = _CHECKED.get(path, (0, b""))
    with path.open("rb") as file:
        if (start := file.read(3)) == BOM_UTF8 or start[:1].isspace():
            return True
        file.seek(known - len(tail))
        if file.read(len(tail)) != tail:
            known, tail = file.seek(0), b""
        while block := file.read(1 << 20):
            if b"\r" in block or _SPACE_AFTER_LINE.search(tail[-1:] + block):
                return True
            known, tail = known + len(block), (tail + block[-256:])[-256:]
        if not tail.endswith(b"\n"):
            file.seek(_line_start(file, known))
            if _entry_in(file.read()) is not None:
                return True
    _CHECKED[path] = known, tail
    return False


@lru_cache(8)
def _without_marks(path: Path, *version: int) -> bytes:
    """JSON escapes each CR and line end inside an entry, so none of these can be data."""
    data = path.read_bytes().removeprefix(BOM_UTF8).replace(b"\r", b"")
    data = re.sub(rb"\n\s+", b"\n", data).lstrip()
    return data if _entry_in(data.rpartition(b"\n")[2]) is None else data.rstrip() + b"\n"


def _entry_in(line: bytes) -> dict[str, Any] | None:
    """No beginning of an object is one itself, so a torn line gives None."""
    try:
        entry = json.loads(line.decode())
    except (ValueError, RecursionError):
        return None
    return entry if isinstance(entry, dict) else None


def _whole_size(file: BinaryIO) -> int:
    end = _line_start(file, file.seek(0, 2))
    start = file.seek(_line_start(file, max(0, end - 1)))
    return start if _is_torn(file.read(end - start), file) else end


def _line_start(file: BinaryIO, end: int) -> int:
    """The offset just after the last line end before `end`."""
    while end:
        start = max(0, end - _BLOCK)
        file.seek(start)
        if (found := file.read(end - start).rfind(b"\n")) >= 0:
            return start + found + 1
        end = start
    return 0
