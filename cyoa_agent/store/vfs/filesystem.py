"""Reading, listing and writing the player's files.

Long files come in pages, and can be searched: `PATH?page=2`, `PATH?find=word`.
"""

from collections.abc import Callable, Iterable, Mapping, MutableMapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePosixPath
from urllib.parse import parse_qsl

from cyoa_agent.core.outcome import Speech
from cyoa_agent.core.view import View
from cyoa_agent.store.vfs import game_files
from cyoa_agent.store.vfs.paths import (
    ISSUES,
    MAX_FILES,
    NOTES,
    SCRIPT,
    FileError,
    normalize,
    size_limit,
    writable_path,
)
from cyoa_agent.store.vfs.templates import Templates
from cyoa_agent.support.names import fold, nearest

FOLDERS = ("/guide", "/dex", "/game", "/battles", NOTES, ISSUES)
Readers = dict[str, Callable[[], str]]
PAGE_CHARACTERS = 6_000


@dataclass(frozen=True, slots=True)
class DirEntry:
    """A line of a listing. A folder's path ends with a slash; only stored files have a `size`."""

    path: str
    size: int | None = None
    writable: bool = False


@dataclass
class Filesystem:
    """All of the player's files. `files` stores the writable ones by path; the rest are made when read."""

    files: MutableMapping[str, str] = field(default_factory=dict)
    view: View = field(default_factory=View)
    dialogue: Callable[[], Iterable[tuple[int, Speech]]] = tuple
    battles: Mapping[str, str] = field(default_factory=dict)
    """Reports of scripted battles, by file name."""
    on_script: Callable[[str], str] | None = None
    """Called with each new source of the battle script. It returns the result of the write."""
    script_status: Callable[[], str] = lambda: "none"
    templates: Templates = field(default_factory=Templates)
    """The guides come from these, and so does the system prompt of whoever reads the files."""
    title: str = ""
    """The game's, which may add to the guides."""

    def read(self, address: str) -> str:
        """One page of a file or of a folder's listing. The path may end in `?page=N` or `?find=WORD`."""
        path, _, query = address.partition("?")
        options = dict(parse_qsl(query))
        page, find = options.pop("page", "1"), options.pop("find", "")
        if options or not (page.isascii() and page.isdigit() and len(page) < 7):
            raise FileError("after `?` give page=NUMBER or find=WORD, with & between them")
        return _excerpt(self.text(path), path, int(page), find) or "(empty)"

    def text(self, path: str) -> str:
        """The whole of a file, or the listing of a folder."""
        path = normalize(path)
        if path == "/" or path.lower() in FOLDERS:
            return "\n".join(entry.path for entry in self.ls(path)) or "(empty folder)"
        folder, name = _split(path)
        if folder == "/dex" or folder.startswith("/dex/"):
            return self._dex(name)
        readers = self._readers(folder)
        return readers[self._locate(path, readers)]()

    def ls(self, path: str = "/") -> list[DirEntry]:
        """What a folder holds, or the one entry of a file."""
        path = normalize(path)
        if path == "/":
            folders = [DirEntry(f"{folder}/", writable=folder in MAX_FILES) for folder in FOLDERS]
            return [*folders, *self._list("")]
        if path.lower() in FOLDERS:
            return self._list(path.lower())
        folder, _ = _split(path)
        return [self._entry(f"{folder}/{self._locate(path, self._readers(folder))}")]

    def write(self, path: str, content: str) -> str:
        """Replace a file, and return the message for the player. Writing nothing to a note deletes it."""
        path = writable_path(path)
        content = content.replace("\r\n", "\n").encode("utf-8", "replace").decode("utf-8")
        if path.startswith(NOTES) and not content.strip():
            self.files.pop(path, None)
            return f"Deleted {path}."
        self._check_limits(path, content)
        self.files[path] = content
        if path == SCRIPT and self.on_script:
            return self.on_script(content)
        return f"Filed {path}." if path.startswith(ISSUES) else f"Wrote {path}."

    def edit(self, path: str, old: str, new: str) -> str:
        """Replace the one occurrence of `old`. With no `old`, add `new` as a line at the end."""
        return self.write(path, self.edited(path, old, new))

    def edited(self, path: str, old: str, new: str) -> str:
        """What the file would hold after that edit."""
        path = writable_path(path)
        content = self.files.get(path, "")
        if not old:
            return f"{content.rstrip()}\n{new}" if content.strip() else new
        if path not in self.files:
            raise FileError(f"there is no {path} to edit; write it first")
        if (count := content.count(old)) > 1:
            raise FileError(f"`old` occurs {count} times in {path}; give more of the text around it")
        if not count:
            close = nearest(old, content.splitlines(), 1)
            hint = f"; its nearest line is {close[0][:200]!r}" if close else ""
            raise FileError(f"`old` is not in {path}{hint}")
        return content.replace(old, new)

    def stored(self, folder: str) -> dict[str, str]:
        """The writable files directly in a folder, by path, in order of name."""
        return {path: self.files[path] for path in sorted(self.files) if _split(path)[0] == folder}

    def _check_limits(self, path: str, content: str) -> None:
        if len(content) > (limit := size_limit(path)):
            raise FileError(f"{path} holds at most {limit:,} characters, and this is {len(content):,}")
        folder, _ = _split(path)
        if folder == ISSUES and not content.strip():
            raise FileError("an issue needs a title line and what went wrong")
        if folder and path not in self.files and len(self.stored(folder)) >= MAX_FILES[folder]:
            fix = "write nothing to one to delete it" if folder == NOTES else "add to one with edit_file"
            raise FileError(f"{folder}/ holds at most {MAX_FILES[folder]} files; {fix}")

    def _readers(self, folder: str) -> Readers:
        match folder:
            case "/guide":
                names = self.templates.names("guide")
                guides: Readers = {name: partial(self.templates.guide, name, self.title) for name in names}
                return {"types.md": partial(game_files.type_chart, self.view.dex), **guides}
            case "/dex":
                return game_files.dex_files(self.view.dex)
            case "/game":
                made: Readers = {n: partial(make, self.view) for n, make in game_files.FROM_VIEW.items()}
                return {**made, "dialogue.md": lambda: game_files.dialogue(self.dialogue())}
            case "/battles":
                return {name: partial(self.battles.__getitem__, name) for name in self.battles}
        return {_split(path)[1]: partial(str, text) for path, text in self.stored(folder).items()}

    def _list(self, folder: str) -> list[DirEntry]:
        return [self._entry(f"{folder}/{name}") for name in self._readers(folder)]

    def _entry(self, path: str) -> DirEntry:
        return DirEntry(path, len(self.files[path]), writable=True) if path in self.files else DirEntry(path)

    def _locate(self, path: str, readers: Readers) -> str:
        """The name in `readers` that the path means, whatever its case and extension."""
        folder, name = _split(path)
        if name in readers:
            return name
        if found := next((known for known in readers if _stem(known) == _stem(name)), None):
            return found
        close = [f"{folder}/{known}" for known in nearest(name, readers)]
        hint = f"nearest: {', '.join(close)}" if close else "read / to list what there is"
        raise FileError(f"there is no {path[:80]!r}; {hint}")

    def _dex(self, name: str) -> str:
        readers = self._readers("/dex")
        has_file = _stem(name) in map(_stem, readers)
        if not has_file and (line := game_files.dex_entry(self.view.dex, name=_stem(name))):
            return line
        return readers[self._locate(f"/dex/{name}", readers)]()


def issue_title(path: str, content: str) -> str:
    """An issue's first line, or failing that its file's name."""
    first = next((line for line in content.splitlines() if line.strip("# \t")), "")
    return first.strip("# \t")[:100] or PurePosixPath(path).stem


def _split(path: str) -> tuple[str, str]:
    folder, _, name = path.rpartition("/")
    return folder.lower(), name


def _stem(name: str) -> str:
    return fold(PurePosixPath(name).stem)


def _excerpt(text: str, path: str, page: int, find: str) -> str:
    """The part of a file's text that was asked for, and how to get the next part."""
    if find:
        lines = [line for line in text.splitlines() if find.casefold() in line.casefold()]
        text = "\n".join(lines) or f"No line holds {find!r}."
    pages = _pages(text)
    if not 1 <= page <= len(pages):
        raise FileError(f"there is no page {page}; the last is {len(pages)}")
    if len(pages) == 1:
        return text
    search = f"find={find}&" if find else ""
    more = f"; next: {path}?{search}page={page + 1}" if page < len(pages) else ""
    return f"{pages[page - 1].rstrip()}\n[page {page} of {len(pages)}{more}]"


def _pages(text: str) -> list[str]:
    pages = []
    start = 0
    while len(text) - start > PAGE_CHARACTERS:
        limit = start + PAGE_CHARACTERS
        end = text.rfind("\n", start + PAGE_CHARACTERS // 2, limit) + 1 or limit
        pages.append(text[start:end])
        start = end
    return [*pages, text[start:]]
