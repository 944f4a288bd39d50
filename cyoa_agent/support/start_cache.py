"""The cache on disk of starts made from the user's cartridge, for the scenarios and the gauntlet."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version

import platformdirs

from cyoa_agent.support.atomic import replace_file
from cyoa_agent.support.version import harness_of, harness_version

_DIGEST_SIZE = hashlib.sha256().digest_size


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
    """Also of the emulator's version and of the harness's code."""
    return hashlib.sha256(f"{version('pyboy')} {harness_of(harness_version())}".encode() + data).digest()
