"""The changes to one of the player's files."""

import difflib
from collections import deque
from dataclasses import dataclass
from itertools import pairwise

from cyoa_agent.store.files import FILE_LOG
from cyoa_agent.store.reader import RunReader

MAX_REVISIONS = 30


@dataclass(frozen=True, slots=True)
class Revision:
    turn: int
    by: str
    lines: list[str]
    """A unified diff, without its heading."""

    def count(self, sign: str) -> int:
        return sum(line.startswith(sign) for line in self.lines)


@dataclass(frozen=True, slots=True)
class FileHistory:
    paths: list[str]
    """Every file that had been written by then, including deleted ones."""
    revisions: list[Revision]
    """The latest first."""
    earlier: int
    """How many older revisions are left out."""
    next_turn: int | None
    """The turn of the next change, if there is one."""


def history(reader: RunReader, path: str, turn: int | None) -> FileHistory:
    """The file's changes before that turn was shown, or all of them."""
    write_log = reader.folder.log(FILE_LOG)
    left = write_log.size if turn is None else reader.file_log_size(turn)
    writes = deque([{"content": ""}], maxlen=MAX_REVISIONS + 1)
    paths, count, next_turn = set(), 0, None
    for line, write in zip(write_log.lines(), write_log.read(), strict=False):
        left -= len(line)
        if left >= 0:
            paths.add(write["path"])
        if write["path"] == path:
            if left < 0:
                next_turn = write["turn"]
                break
            writes.append(write)
            count += 1
    revisions = [
        Revision(int(new["turn"]), new["by"], _diff(old["content"], new["content"]))
        for old, new in pairwise(writes)
    ]
    return FileHistory(sorted(paths), revisions[::-1], count - len(revisions), next_turn)


def _diff(old: str, new: str) -> list[str]:
    lines = list(difflib.unified_diff(old.splitlines(), new.splitlines(), lineterm="", n=2))[3:]
    return ["⋯" if line.startswith("@@") else line for line in lines]
