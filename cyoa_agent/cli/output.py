"""Printing. What a model or the game wrote stays text: no markup is read and no escape code passes."""

import json
import sys
from collections.abc import Iterable, Sequence
from typing import Any

from cyoa_agent.support.terminal import printable


def say(text: str) -> None:
    """The command's result, on standard output."""
    print(printable(text), flush=True)


def note(text: str) -> None:
    """Progress, a warning or an error, on standard error."""
    print(printable(text), file=sys.stderr, flush=True)


def say_json(value: Any) -> None:
    print(json.dumps(value, indent=2), flush=True)


def say_table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    cells = [list(heads), *([" ".join(printable(str(cell)).split()) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        say("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
