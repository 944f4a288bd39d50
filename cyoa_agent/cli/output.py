"""What commands print, and the files that they write.

Escape codes and markup in a model's or the game's text are shown, never interpreted. `writing` is the
one way to write a file outside a run, so that no output replaces a user's file.
"""

import json
import logging
import mimetypes
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from cyoa_agent.support.atomic import publish
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import printable

SECONDS_BETWEEN_LINES = 5
"""Of progress, where there is no terminal to redraw."""
T = TypeVar("T")

CHART_SUFFIXES = (".png", ".svg", ".pdf")
SAVE_SUFFIXES = (".sav", ".srm", ".ram")
_OTHER_SUFFIXES = (".7z", ".apng", ".jsonl", ".md", ".mkv", ".rar", ".toml", ".webp", ".yaml", ".yml")
"""Formats that Python's own table may lack."""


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


@dataclass(slots=True)
class Output:
    """What a command prints when it is done: the data for `--json`, and otherwise the text."""

    data: object
    text: str
    notes: list[str] = field(default_factory=list)
    """They follow on standard error."""
    failed: bool = False

    def show(self, as_json: bool) -> int:
        """Print it, and give the exit code."""
        if as_json:
            print(json.dumps(self.data, indent=2), flush=True)
        elif self.text:
            say(self.text)
        for text in self.notes:
            note(text)
        return int(self.failed)


def table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    cells = [list(heads), *([" ".join(printable(str(cell)).split()) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float, float], None]]:
    """A bar on a terminal, and elsewhere a line now and then."""
    printed = time.monotonic()

    def print_line(done: float, total: float) -> None:
        nonlocal printed
        if time.monotonic() - printed > SECONDS_BETWEEN_LINES:
            printed = time.monotonic()
            note(f"{label}: {done / total:.0%}")

    if not sys.stderr.isatty():
        yield print_line
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def with_progress(label: str, items: Iterable[T], total: int) -> Iterator[T]:
    with progress_bar(label) as show:
        for done, item in enumerate(items, 1):
            show(done, total)
            yield item


def chart_format(path: Path) -> str:
    if path.suffix.lower() not in CHART_SUFFIXES:
        raise UserError(f"--chart cannot write {path.name!r}; end its name in .png, .svg or .pdf")
    return path.suffix.lower()[1:]


def write_chart(path: Path, picture: bytes) -> None:
    with writing(path, CHART_SUFFIXES) as draft:
        draft.write_bytes(picture)
    note(f"Drew {path}")


@contextmanager
def writing(
    path: Path, suffixes: Sequence[str], may_replace: Callable[[Path], bool] | bool = True
) -> Iterator[Path]:
    """Check `path`, give a draft of the same name for the block to fill, and move that into place.

    `suffixes` are the format's extensions. An existing file is replaced only if it has one of them and is
    no cartridge. For a name that the user did not type, give `may_replace` a test that we wrote the file.
    """
    path = path.expanduser()
    _check(path, suffixes, may_replace)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        hidden = tempfile.TemporaryDirectory(prefix=".output-", dir=path.parent)
    except OSError as error:
        raise UserError(f"cannot write in {path.parent}: {error.strerror}; give another path") from None
    with hidden:
        draft = Path(hidden.name) / path.name
        yield draft
        _check(path, suffixes, may_replace)  # Writing may have taken minutes.
        publish(draft, path)


def _check(path: Path, suffixes: Sequence[str], may_replace: Callable[[Path], bool] | bool) -> None:
    from cyoa_agent.games.identify import ROM_SUFFIXES, holds_cartridge  # Too slow for `cyoa --help`.

    suffix = path.suffix.lower()
    if path.is_dir():
        raise UserError(f"{path} is a folder; give a file name")
    if path.is_file() and holds_cartridge(path):
        raise UserError(f"{path} holds a cartridge, which is never replaced; give the output another name")
    if suffix not in suffixes and (suffix in ROM_SUFFIXES or _names_a_format(suffix)):
        raise UserError(f"this output is not a {suffix} file; end its name in {' or '.join(suffixes)}")
    if not path.exists():
        return
    if suffix not in suffixes or not path.is_file():
        raise UserError(f"{path} already exists; give a new name, or one that ends in {suffixes[0]}")
    if not (may_replace(path) if callable(may_replace) else may_replace):
        raise UserError(f"{path} already exists, and may be yours; move it, or give the output another name")


def _names_a_format(suffix: str) -> bool:
    table = mimetypes.MimeTypes()  # Without the machine's own additions.
    kind, compression = table.guess_type(f"file{suffix}", strict=False)
    is_known = kind not in (None, "application/octet-stream") or compression is not None
    return is_known or suffix in (*SAVE_SUFFIXES, *_OTHER_SUFFIXES)
