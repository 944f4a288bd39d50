"""Where keys and addresses come from: the environment, `.env` in the working folder, and the tiers file."""

import io
import os
from collections.abc import Callable, Mapping
from functools import lru_cache, wraps
from pathlib import Path
from typing import TypeVar

import platformdirs

from cyoa_agent.support.errors import UserError
from cyoa_agent.support.userfiles import read_text

T = TypeVar("T")


def tiers_path() -> Path:
    """Where the user's own tiers are, whether or not the file exists."""
    return Path(os.environ.get("CYOA_TIERS") or platformdirs.user_config_path("cyoa-agent") / "tiers.yaml")


def exported(name: str) -> str:
    return os.environ.get(name, "").strip()


def variable(name: str) -> str:
    """The exported value, or else the one in `.env`, or nothing."""
    return exported(name) or dotenv().get(name, "")


def dotenv() -> Mapping[str, str]:
    """The values in `.env`. They never enter the environment, where they could steer an SDK or a child."""
    return _read_dotenv(Path(".env")) or {}


def until_edited(read: Callable[[Path], T]) -> Callable[[Path], T | None]:
    """Keep what `read` makes of a file until the file changes. A file that is not there gives None."""

    @lru_cache(maxsize=1)
    def cached(path: Path, version: object) -> T:
        return read(path)

    @wraps(read)
    def current(path: Path) -> T | None:
        if not (path := path.expanduser()).is_file():
            return None
        status = path.stat()
        return cached(path.absolute(), (status.st_mtime_ns, status.st_size))

    return current


@until_edited
def _read_dotenv(path: Path) -> dict[str, str]:
    from dotenv.parser import parse_stream  # `dotenv_values` skips a line that it cannot parse.

    values = {}
    for name, value, (text, line), is_wrong in parse_stream(io.StringIO(read_text(path))):
        if is_wrong:
            line += text.removesuffix(text.lstrip()).count("\n")
            raise UserError(f"{path}, line {line}: write NAME=value, and close any quote")
        if name:
            values[name] = (value or "").strip()
    return {name: value for name, value in values.items() if value}
