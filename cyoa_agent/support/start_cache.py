"""The cache on disk of what is made from the user's cartridge: starts, and the results of fights."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

import platformdirs

from cyoa_agent.support.atomic import replace_file
from cyoa_agent.support.version import harness_of, harness_version

_DIGEST_SIZE = hashlib.sha256().digest_size


def cached_start(folder: str, identity: object, make: Callable[[], bytes]) -> bytes:
    """What `make` gives, from the cache if it is there."""
    data = read_cached(folder, identity)
    if data is None:
        write_cached(folder, identity, data := make())
    return data


def read_cached(folder: str, identity: object) -> bytes | None:
    """What is kept under the `repr` of `identity`, unless it is damaged or other code made it."""
    with suppress(OSError):
        stored = _path(folder, identity).read_bytes()
        if _checksum(stored[_DIGEST_SIZE:]) == stored[:_DIGEST_SIZE]:
            return stored[_DIGEST_SIZE:]
    return None


def write_cached(folder: str, identity: object, data: bytes) -> None:
    """An unusable cache is done without."""
    with suppress(OSError):
        replace_file(_path(folder, identity), _checksum(data) + data, durable=False)


def _path(folder: str, identity: object) -> Path:
    name = hashlib.sha256(repr(identity).encode()).hexdigest()[:32]
    return platformdirs.user_cache_path("cyoa-agent", appauthor=False) / folder / name


_version = cache(version)


def _checksum(data: bytes) -> bytes:
    """Also of the emulator's version and of the harness's code."""
    return hashlib.sha256(f"{_version('pyboy')} {harness_of(harness_version())}".encode() + data).digest()
