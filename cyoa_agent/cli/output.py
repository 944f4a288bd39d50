"""Printing. Escape codes and markup in a model's or the game's text are shown, never interpreted."""

import json
import logging
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from cyoa_agent.support.formatting import printable


def say(text: str) -> None:
    """The command's result, on standard output."""
    print(printable(text), flush=True)


def note(text: str) -> None:
    """Progress, a warning or an error, on standard error."""
    print(printable(text), file=sys.stderr, flush=True)


class _NoteHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        prefix = "Warning: " if record.levelno >= logging.WARNING else ""
        note(prefix + record.getMessage())


@contextmanager
def printing_logs() -> Iterator[None]:
    """Print the package's progress and warnings on standard error."""
    logger, handler = logging.getLogger("cyoa_agent"), _NoteHandler()
    level = logger.level
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)


def say_json(value: Any) -> None:
    print(json.dumps(value, indent=2), flush=True)


def say_table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    cells = [list(heads), *([" ".join(printable(str(cell)).split()) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        say("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
