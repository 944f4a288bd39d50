"""The prompt, guides and starting files. A user's own file of the same name overrides ours."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import platformdirs

from cyoa_agent.store.vfs.paths import FileError, size_limit, writable_path
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import nearest
from cyoa_agent.support.userfiles import read_text

_PACKAGED = Path(str(files("vfs_templates")))
_PLACEHOLDER = re.compile(r"\{\{\s*(\w+)\s*\}\}")
_OPEN_FOLDERS = ("guide", "start")
"""A user may add files to these."""

ROWS = "rows.md"
"""How to use the rows that are always there. It is apart from `system.md`, which a user may replace."""


def override_folder() -> Path:
    """Where a user's own templates are: `CYOA_TEMPLATES`, else `templates` in the configuration folder."""
    if chosen := os.environ.get("CYOA_TEMPLATES"):
        if not Path(chosen).expanduser().is_dir():
            raise UserError(f"CYOA_TEMPLATES names {chosen}, which is not a folder; create it or unset it")
        return Path(chosen).expanduser()
    return platformdirs.user_config_path("cyoa-agent") / "templates"


@dataclass(frozen=True, slots=True)
class Templates:
    """Either the `texts` that a run stores, or the files as they are now."""

    folder: Path | None = None
    """The user's own. By default, `override_folder()`."""
    texts: dict[str, str] | None = None

    def text(self, name: str) -> str:
        """The text of a template, such as `system.md` or `guide/turns.md`."""
        if self.texts is None and (own := self._own / name).is_file():
            return read_text(own)
        if self.texts and name in self.texts:
            return self.texts[name]
        return (_PACKAGED / name).read_text(encoding="utf-8")  # Also one that is newer than the run.

    def guide(self, name: str, title: str) -> str:
        """A guide, and what a folder of `games/` that has a word of the game's title adds to it."""
        words = set(re.findall(r"\w+", title.lower()))
        folders = [path.parent.name for path in sorted(_PACKAGED.glob("games/*/*.md")) if path.name == name]
        more = (f"games/{folder}/{name}" for folder in folders if words.intersection(folder.split("-")))
        return "\n".join(map(self.text, [f"guide/{name}", *more]))

    def names(self, folder: str) -> list[str]:
        """The Markdown files under a folder of templates, relative to that folder."""
        if self.texts is not None:
            return sorted(n.removeprefix(f"{folder}/") for n in self.texts if n.startswith(f"{folder}/"))
        return sorted({*_markdown_in(self._own / folder), *_markdown_in(_PACKAGED / folder)})

    def read(self, strict: bool = True) -> "Templates":
        """With all its texts as they are now. Unless `strict`, one that cannot be read is left out."""
        added = (f"{folder}/{name}" for folder in _OPEN_FOLDERS for name in self.names(folder))
        texts = {}
        for name in sorted({*_markdown_in(_PACKAGED), *added}):
            with nullcontext() if strict or name.startswith("start/") else suppress(UserError):
                texts[name] = self.text(name)
        return Templates(self.folder, texts)

    @property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps(self.texts, sort_keys=True).encode()).hexdigest()[:12]

    def starting_files(self) -> dict[str, str]:
        """The writable files that a new run begins with, by path."""
        contents = {}
        for name in self.names("start"):
            text = self.text(f"start/{name}")
            try:
                path = writable_path(name)
                if len(text) > size_limit(path):
                    raise FileError(f"it is longer than {size_limit(path):,} characters; shorten it")
            except FileError as error:
                raise UserError(f"{self._own / 'start' / name}: {error}") from None
            contents[path] = text
        return contents

    @property
    def _own(self) -> Path:
        return self.folder or override_folder()


CURRENT = Templates()


def _markdown_in(root: Path) -> list[str]:
    return [path.relative_to(root).as_posix() for path in root.rglob("[!.]*.md") if path.is_file()]


def override_mistakes(folder: Path | None = None) -> Iterator[str]:
    """A line for each of the user's templates that has no effect, or not the one that was meant."""
    own, known = folder or override_folder(), sorted(_markdown_in(_PACKAGED))
    for path in sorted(own.rglob("*")):
        name = path.relative_to(own).as_posix()
        if not path.is_file() or "/." in f"/{name}" or name.endswith("~"):
            continue
        is_addition = name.partition("/")[0] in _OPEN_FOLDERS and name.endswith(".md")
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
