"""Where keys and addresses come from: the environment, `.env` in the working folder, and the tiers file."""

import io
import os
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import platformdirs

from cyoa_agent.support.errors import UserError
from cyoa_agent.support.userfiles import read_text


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
    path = Path(".env")
    return _parse_dotenv(read_text(path.absolute()), path.absolute()) if path.is_file() else {}


def all_variables() -> list[tuple[str, str]]:
    """Those of the environment, and of `.env` if it can be read. A name may be in both."""
    with suppress(UserError):
        return [*os.environ.items(), *dotenv().items()]
    return [*os.environ.items()]


@lru_cache(maxsize=1)
def _parse_dotenv(content: str, path: Path) -> dict[str, str]:
    from dotenv.parser import parse_stream  # `dotenv_values` skips a line that it cannot parse.

    values = {}
    for name, value, (text, line), is_wrong in parse_stream(io.StringIO(content)):
        if is_wrong:
            line += text.removesuffix(text.lstrip()).count("\n")
            raise UserError(f"{path}, line {line}: write NAME=value, and close any quote")
        if name:
            values[name] = (value or "").strip()
    return {name: value for name, value in values.items() if value}
