"""The cache on disk of starts made from the user's cartridge, for the scenarios and the gauntlet."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

import platformdirs

from cyoa_agent.support.atomic import replace_file

_DIGEST_SIZE = hashlib.sha256().digest_size
_PACKAGE = Path(__file__).parents[1]


def cached_start(folder: str, identity: object, make: Callable[[], bytes]) -> bytes:
    """What `make` gives, kept under the `repr` of `identity`.

    A start that is damaged, or that other code made, is made again. An unusable cache is done without.
    """
    name = hashlib.sha256(repr(identity).encode()).hexdigest()[:32]
    path = platformdirs.user_cache_path("cyoa-agent", appauthor=False) / folder / name
    with suppress(OSError):
        stored = path.read_bytes()
        if _checksum(stored[_DIGEST_SIZE:]) == stored[:_DIGEST_SIZE]:
            return stored[_DIGEST_SIZE:]
    data = make()
    with suppress(OSError):
        replace_file(path, _checksum(data) + data, durable=False)
    return data


def _checksum(data: bytes) -> bytes:
    return hashlib.sha256(_code_digest(_PACKAGE) + data).digest()


@cache
def _code_digest(package: Path) -> bytes:
    """Of the emulator's version and the package's code and data, which change between releases too."""
    digest = hashlib.sha256(version("pyboy").encode())
    for path in sorted(path for path in package.rglob("*") if path.suffix in (".py", ".yaml")):
        digest.update(path.read_bytes())
    return digest.digest()
