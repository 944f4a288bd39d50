"""The changes to one of the player's files."""

import difflib
from collections import deque
from dataclasses import dataclass
from itertools import pairwise

from cyoa_agent.store.files import JOURNAL
from cyoa_agent.store.reader import RunReader

CHANGES_SHOWN = 30


@dataclass(frozen=True, slots=True)
class Revision:
    turn: int
    by: str
    lines: list[str]
    """A unified diff, without its heading."""

    def count(self, sign: str) -> int:
        return sum(line.startswith(sign) for line in self.lines)


@dataclass(frozen=True, slots=True)
class History:
    paths: list[str]
    """Every file that there had been by then, deleted or not."""
    revisions: list[Revision]
    """The latest first."""
    earlier: int
    next_turn: int | None
    """The turn of the next change, if there is one."""


def history(reader: RunReader, path: str, turn: int | None) -> History:
    """The changes up to the showing of that turn, or up to now."""
    journal = reader.folder.log(JOURNAL)
    left = journal.size if turn is None else reader.journal_size(turn)
    writes = deque([{"content": ""}], maxlen=CHANGES_SHOWN + 1)
    paths, count, next_turn = set(), 0, None
    for line, write in zip(journal.lines(), journal.read(), strict=False):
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
    return History(sorted(paths), revisions[::-1], count - len(revisions), next_turn)


def _diff(old: str, new: str) -> list[str]:
    lines = list(difflib.unified_diff(old.splitlines(), new.splitlines(), lineterm="", n=2))[3:]
    return ["⋯" if line.startswith("@@") else line for line in lines]
