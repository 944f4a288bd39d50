"""Taking keys, addresses and paths out of what is shared: an archive, a story or a clip.

Those that the run or this machine knows are found by their text. Any other is found by its shape, since a run
may have been recorded elsewhere, and a service may put anything in an error.
"""

import json
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote, urlsplit

from cyoa_agent.store.folder import RunFolder, is_run
from cyoa_agent.store.vfs.filesystem import FOLDERS
from cyoa_agent.support.environment import all_variables
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.secrets import secret_pattern, tier_settings

MIN_SECRET_IN_DATA = 12
"""A shorter value may be one of the run's own words, and hiding those would damage the run."""

_URL = r"\b(?!file:)[a-z][a-z0-9+]{1,9}(?:://|%3A%2F%2F)[^\s'\"`<>\\]*[^\s'\"`<>\\.,;:)]"
_IP = r"(?<![\w.])\d{1,3}(?:\.\d{1,3}){3}(?!\.?\w)|\[[0-9a-f]*:[0-9a-f]*:[0-9a-f:.]*\](?=:\d)|\blocalhost\b"
_DOTTED = r"(?<![\w.-])(?:[a-z0-9-]+\.)+"
_HOST_IN_PROSE = (
    rf"{_DOTTED}(?!(?:py|md|gb|hp|pp|id)\b)(?:[a-z]{{2}}|com|net|org|edu|gov|dev|app|cloud|arpa|local|lan"
    rf"|internal|corp|home|test|example|invalid)(?![\w(]|\.\w)|{_DOTTED}(?!py:)[a-z]+(?=:\d{{2,5}}\b)"
    r"|(?<![\w.-])[a-z][a-z0-9-]*(?=:\d{4,5}\b)|(?<![\w:])[0-9a-f]{1,4}(?::[0-9a-f]{0,4}){2,6}:[0-9a-f]{1,4}\b"
)
"""These shapes could be code or data, such as `battle.me`."""
_MAIL = r"(?<![\w.+-])[\w.+-]+@[a-z0-9-]+(?:\.[a-z0-9-]+)+"
_PORT_AND_PATH = r"(?::\d+)?(?:/[^\s'\"`\\]*)?"
_VIRTUAL = rf"(?:{'|'.join(FOLDERS)})(?![^/\s'\"`])"
_ROOT = rf"(?:\b[a-z]:(?:\\+|/)|\\\\(?=\w\w)|(?:~|\bfile://)/|(?!{_VIRTUAL})/(?=[^\W\d]|\.\w))"
_NAME, _SLASH = r"[^\s\\/'\"`]+", r"(?:\\+|/)"
_REST = rf"(?:{_NAME}(?: {_NAME}){{0,2}}{_SLASH})*(?:{_NAME})?"
_PATH = (
    rf"(?<=['\"`]){_ROOT}[^'\"`\n]+[\\/][^'\"`\n]*|(?<![\w/.)\]\\]){_ROOT}{_NAME}(?: {_NAME})?{_SLASH}{_REST}"
)
"""With at least one folder."""
_ADDRESS_VARIABLE = re.compile(r".*(_URL|_BASE|_ENDPOINT|_HOST|(?<!NO)_PROXY)", re.IGNORECASE)
_JSON_STRING = re.compile(rb'"[^"\\]*(?:\\.[^"\\]*)*"')


class Redactor:
    def __init__(self, run: RunFolder | None = None) -> None:
        urls = {value for name, value in all_variables() if _ADDRESS_VARIABLE.fullmatch(name)}
        urls.update(map(str, tier_settings("base_url")))
        folders = set(_folders_here())
        for each in _ancestry(run):
            manifest = each.manifest()
            urls |= {manifest.settings.base_url or "", *re.findall(_URL, manifest.reason)}
            player_file = (manifest.settings.player_option or "").rpartition(":")[0]
            folders |= {Path(manifest.cartridge.path).parent, Path(player_file).parent}
            folders |= {each.issues.parent, each.path.resolve().parent}
        hosts = {host for url in urls if (host := _host(url))}
        known = _any_of(form for folder in folders for form in _forms(folder))
        path = rf"(?<![^\Wn])(?:{known})(?!\w)(?:{_SLASH}{_REST})?|{_PATH}"  # The n is that of an escaped \n.
        # A host of one word, such as `ollama`, may also be a provider or a row.
        in_data = _any_of(host for host in hosts if not host.isalpha()), rf"(?:{_any_of(hosts)})(?=:\d{{4}})"
        self._data = _pattern(MIN_SECRET_IN_DATA, path, rf"\b(?:{'|'.join(in_data)})\b")
        self._prose = _pattern(8, path, rf"{_MAIL}|{_HOST_IN_PROSE}|\b(?:{_any_of(hosts)})\b")
        self._literal = lru_cache(20_000)(self._in_literal)

    def text(self, text: str, is_prose: bool = True) -> str:
        """The result is never longer. Prose is only ever read by people, so more can be taken out of it."""
        return (self._prose if is_prose else self._data).sub(_placeholder, text)

    def json(self, line: bytes, is_prose: bool = False) -> bytes:
        """The line keeps its size, since logs are read by offset."""
        return _JSON_STRING.sub(lambda found: self._literal(found[0], is_prose), line)

    def _in_literal(self, literal: bytes, is_prose: bool) -> bytes:
        try:
            text = json.loads(literal)
        except ValueError:
            return b'""'.ljust(len(literal))
        if (shared := self.text(text, is_prose)) == text:
            return literal
        return json.dumps(shared, ensure_ascii=False).encode("utf-8", "backslashreplace").ljust(len(literal))


def _pattern(min_secret: int, path: str, host: str) -> re.Pattern[str]:
    address = rf"{_URL}|(?:{_IP}|{host}){_PORT_AND_PATH}"
    return re.compile(rf"(?P<key>(?a:{secret_pattern(min_secret)}))|(?i:(?P<address>{address})|{path})")


def _placeholder(found: re.Match[str]) -> str:
    """A path keeps the name of a file of ours, or of code."""
    name = re.search(r"[\\/]([\w.-]+\.(?:py|jsonl?|log|md|gb[ac]?|sav))\W*$", found[0])
    text = f"[{found.lastgroup}]" if found.lastgroup else f"…/{name[0][1:]}" if name else "…"
    return text if len(text.encode()) <= len(found[0]) else "*" * len(found[0])


def _any_of(texts: Iterator[str] | set[str]) -> str:
    return "|".join(map(re.escape, sorted(texts, key=len, reverse=True))) or "(?!)"


def _forms(folder: Path) -> set[str]:
    """As it is printed, and as JSON, `repr` and a URL escape it."""
    text = str(folder)
    if not folder.is_absolute() or folder == folder.parent or re.match(_VIRTUAL, text):
        return set()
    return {text, folder.as_posix(), json.dumps(text)[1:-1], repr(text)[1:-1], quote(bytes(folder), safe="")}


def _host(url: str) -> str | None:
    with suppress(ValueError):
        host = urlsplit(url if "//" in url else f"//{url}").hostname
        return host if host and not host.isdecimal() else None
    return None


def _ancestry(run: RunFolder | None) -> Iterator[RunFolder]:
    """A fork holds what its parents logged."""
    seen = set()
    with suppress(UserError):
        while run and run not in seen and is_run(run.path):
            parent = run.manifest().parent
            seen.add(run)
            yield run
            run = RunFolder(run.path.parent / parent.run) if parent else None


def _folders_here() -> Iterator[Path]:
    yield from (Path.cwd(), Path(sys.prefix), Path(__file__).parents[2], Path(tempfile.gettempdir()))
    with suppress(RuntimeError):  # The user has no home.
        yield Path.home()
