"""The changes to one of the player's files, and whether a version of the battle script was put to use."""

import difflib
from collections import deque
from dataclasses import dataclass
from itertools import pairwise

from cyoa_agent.store.files import FILE_LOG, files_at
from cyoa_agent.store.reader import RunReader
from cyoa_agent.web.trace_index import ArmedScript, trace_index

MAX_REVISIONS = 30


@dataclass(frozen=True, slots=True)
class Revision:
    version: int
    """Counts the file's writes, from 1."""
    turn: int
    by: str
    lines: list[str]
    """A unified diff, without its heading."""

    def count(self, sign: str) -> int:
        return sum(line.startswith(sign) for line in self.lines)


@dataclass(frozen=True, slots=True)
class FileHistory:
    contents: dict[str, str]
    """Every file as it was then."""
    paths: list[str]
    """Every file that had been written by then, including deleted ones."""
    revisions: list[Revision]
    """The latest first."""
    version: int
    """0 before the file's first write."""
    next_turn: int | None
    """The turn of the next change, if there is one."""

    @property
    def earlier(self) -> int:
        """How many older revisions are left out."""
        return self.version - len(self.revisions)


def history(reader: RunReader, path: str, turn: int | None, version: int | None = None) -> FileHistory:
    """The file's changes up to that version, or else before that turn was shown, or else all of them."""
    write_log = reader.folder.log(FILE_LOG)
    limit = write_log.size if version or turn is None else reader.file_log_size(turn)
    writes = deque([{"content": ""}], maxlen=MAX_REVISIONS + 1)
    paths, size, count, next_turn = set(), 0, 0, None
    for line, write in zip(write_log.lines(), write_log.read(), strict=False):
        size += len(line)
        if size <= limit:
            paths.add(write["path"])
        if write["path"] == path:
            if size > limit:
                next_turn = write["turn"]
                break
            writes.append(write)
            count += 1
            limit = size if count == version else limit
    revisions = [
        Revision(number, int(new["turn"]), new["by"], _diff(old["content"], new["content"]))
        for number, (old, new) in enumerate(pairwise(writes), count - len(writes) + 2)
    ]
    return FileHistory(files_at(write_log, limit), sorted(paths), revisions[::-1], count, next_turn)


def armed_script(reader: RunReader, script: FileHistory, turn: int | None) -> ArmedScript:
    """The script that fought while its file was at that version. A write counts once its turn is answered."""
    last = reader.last()
    if turn is None or turn > last.turn:
        decision = last.decision
    else:
        decision = reader.turn(turn).decision - (script.next_turn == turn)
    return trace_index(reader).script_after(decision)


def _diff(old: str, new: str) -> list[str]:
    lines = list(difflib.unified_diff(old.splitlines(), new.splitlines(), lineterm="", n=2))[3:]
    return ["⋯" if line.startswith("@@") else line for line in lines]
