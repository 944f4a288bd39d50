"""The prompt, guides and starting files. A user's own file of the same name overrides ours."""

import os
from importlib.resources import files
from pathlib import Path

import platformdirs

from cyoa_agent.support.errors import UserError
from cyoa_agent.support.userfiles import read_text

ROWS = "rows.md"
"""How to use the rows that are always there. It is apart from `system.md`, which a user may replace."""


def override_folder() -> Path:
    """Where a user's own templates are: `CYOA_TEMPLATES`, else `templates` in the configuration folder."""
    if chosen := os.environ.get("CYOA_TEMPLATES"):
        if not Path(chosen).is_dir():
            raise UserError(f"CYOA_TEMPLATES names {chosen}, which is not a folder; create it or unset it")
        return Path(chosen)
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
    return sorted({path.relative_to(root).as_posix() for root in roots for path in root.rglob("*.md")})


def starting_files() -> dict[str, str]:
    """The writable files that a new run begins with, by path."""
    return {f"/{name}": template(f"start/{name}") for name in template_names("start")}
