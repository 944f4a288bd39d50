"""The prompt, guides and starting files. A user's own file of the same name overrides ours."""

import logging
import os
import re
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

import platformdirs

from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import nearest
from cyoa_agent.support.userfiles import read_text
from cyoa_agent.vfs.paths import FileError, size_limit, writable_path

logger = logging.getLogger(__name__)

_PLACEHOLDER = re.compile(r"\{\{\s*(\w+)\s*\}\}")

ROWS = "rows.md"
"""How to use the rows that are always there. It is apart from `system.md`, which a user may replace."""


def override_folder() -> Path:
    """Where a user's own templates are: `CYOA_TEMPLATES`, else `templates` in the configuration folder."""
    if chosen := os.environ.get("CYOA_TEMPLATES"):
        if not Path(chosen).expanduser().is_dir():
            raise UserError(f"CYOA_TEMPLATES names {chosen}, which is not a folder; create it or unset it")
        return Path(chosen).expanduser()
    return platformdirs.user_config_path("cyoa-agent") / "templates"


def _folders() -> tuple[Path, Path]:
    return override_folder(), Path(str(files("vfs_templates")))


def template(name: str) -> str:
    """The text of a template, such as `system.md` or `guide/turns.md`."""
    own, packaged = (folder / name for folder in _folders())
    return read_text(own) if own.is_file() else packaged.read_text(encoding="utf-8")


def template_names(folder: str) -> list[str]:
    """The Markdown files under a folder of templates, the user's included, relative to that folder."""
    roots = [root / folder for root in _folders()]
    return sorted(
        {
            path.relative_to(root).as_posix()
            for root in roots
            for path in root.rglob("[!.]*.md")
            if path.is_file()
        }
    )


def starting_files() -> dict[str, str]:
    """The writable files that a new run begins with, by path."""
    contents = {}
    for name in template_names("start"):
        text = template(f"start/{name}")
        try:
            path = writable_path(name)
            if len(text) > size_limit(path):
                raise FileError(f"it is longer than {size_limit(path):,} characters; shorten it")
        except FileError as error:
            raise UserError(f"{override_folder() / 'start' / name}: {error}") from None
        contents[path] = text
    return contents


def override_mistakes() -> Iterator[str]:
    """A line for each of the user's templates that has no effect, or not the one that was meant."""
    own, packaged = _folders()
    known = sorted(path.relative_to(packaged).as_posix() for path in packaged.rglob("*.md"))
    for path in sorted(own.rglob("*")):
        name = path.relative_to(own).as_posix()
        if not path.is_file() or "/." in f"/{name}" or name.endswith("~"):
            continue
        is_addition = name.startswith(("guide/", "start/")) and name.endswith(".md")
        if name not in known and not is_addition:
            yield f"{path} is not used, as no template has that name; did you mean {nearest(name, known)[0]}?"
            continue
        try:
            text = read_text(path)
        except UserError as error:
            yield str(error)
            continue
        if name.startswith("start/"):
            continue
        if not text.strip():
            yield f"{path} is empty, so that part of the prompt is left out; delete it to use ours"
        filled = ("game",) if name.startswith("aides/") else ("game", "goal", "script")
        for placeholder in _PLACEHOLDER.finditer(text):
            if placeholder[1] not in filled:
                line = text.count("\n", 0, placeholder.start()) + 1
                names = ", ".join(f"{{{{{each}}}}}" for each in filled)
                yield f"{path}, line {line}: {placeholder[0]} is not filled in; the placeholders are {names}"


def warn_of_mistakes() -> None:
    for mistake in override_mistakes():
        logger.warning("%s", mistake)
