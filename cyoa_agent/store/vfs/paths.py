"""Which paths exist, which can be written, and how much they hold."""

import re

from battle_sandbox.limits import MAX_SOURCE_CHARACTERS
from cyoa_agent.support.errors import UserError

PLAN = "/plan.md"
SCRIPT = "/battle-script.py"
NOTES = "/notes"
ISSUES = "/issues"

MAX_CHARACTERS = 8_000
MAX_FILES = {NOTES: 50, ISSUES: 100}

_FILE_NAME = re.compile(r"[a-z0-9][a-z0-9_.-]{0,59}")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com[0-9]|lpt[0-9])(\..*)?")


class FileError(UserError):
    """A file call that cannot be carried out. Nothing was changed."""


def normalize(path: str) -> str:
    """The canonical form of a path: absolute, with no `.` and no trailing slash."""
    parts = [part for part in path.strip().replace("\\", "/").split("/") if part not in ("", ".")]
    if ".." in parts:
        raise FileError("a path cannot hold `..`; give it from the root, such as /notes/route.md")
    return "/" + "/".join(parts)


def writable_path(path: str) -> str:
    """Where a write to `path` goes. Names are lower case, so that they are the same on every system."""
    path = normalize(path).lower()
    if path in (PLAN, SCRIPT):
        return path
    folder, _, name = path.rpartition("/")
    if folder not in MAX_FILES:
        raise FileError(
            f"{path[:80]!r} cannot be written; write {PLAN}, {SCRIPT}, {NOTES}/NAME.md or {ISSUES}/NAME.md"
        )
    name = name.replace(" ", "-")
    if not _FILE_NAME.fullmatch(name) or _WINDOWS_DEVICE.fullmatch(name) or name.endswith("."):
        raise FileError(
            f"{name[:80]!r} cannot name a file; use up to 60 letters, digits and hyphens, as in mt-moon.md"
        )
    return f"{folder}/{name}" if "." in name else f"{folder}/{name}.md"


def size_limit(path: str) -> int:
    return MAX_SOURCE_CHARACTERS if path == SCRIPT else MAX_CHARACTERS
