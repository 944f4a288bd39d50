"""The version, such as `0.1.0+g882cb9d.c5e0f31a2`: the release, the git commit and a digest of the code.

The build runs this file alone to name the wheel, so it imports only the standard library.
"""

import hashlib
import re
import subprocess
from contextlib import suppress
from functools import cache
from importlib.metadata import distributions
from pathlib import Path

RELEASE = "0.1.0"
_ROOT = Path(__file__).parents[2]
_PACKAGES = ("cyoa_agent", "battle_sandbox")
"""Not `vfs_templates`: a run records its templates apart, and an eval plays from a copy of them."""
_SUFFIXES = (".py", ".yaml", ".json", ".txt", ".gb", ".html", ".css", ".js")


@cache
def harness_version() -> str:
    """A copy that came without git's history, as from a zip, has no commit in its version."""
    return f"{RELEASE}+{'.'.join(filter(None, [_commit(), code_digest()]))}"


def harness_of(version: str) -> str:
    """What two versions share if their code is the same, however it was installed and whatever the docs."""
    return found[1] if (found := re.search(r"[+.](c[0-9a-f]{8})$", version)) else version


def code_digest() -> str:
    """Of the files as they are now, so that an edit counts before it is committed."""
    files = (path for package in _PACKAGES for path in (_ROOT / package).rglob("[!.]*"))
    digest = hashlib.sha256()
    for name in sorted(path.relative_to(_ROOT).as_posix() for path in files if path.suffix in _SUFFIXES):
        digest.update(name.encode() + b"\0" + (_ROOT / name).read_bytes().replace(b"\r\n", b"\n"))
    return f"c{digest.hexdigest()[:8]}"


def _commit() -> str:
    for installed in distributions(name="cyoa-agent", path=[str(_ROOT)]):
        return "".join(re.findall(r"\+(g[0-9a-f]+)", installed.version))
    if (_ROOT / ".git").exists():
        with suppress(OSError, subprocess.CalledProcessError):
            command = ["git", f"--git-dir={_ROOT / '.git'}", "rev-parse", "HEAD"]
            head = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=True)
            return f"g{head.stdout.decode()[:7]}"
    return ""
