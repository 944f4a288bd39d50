"""The cache on disk of starts made from the user's cartridge, for the scenarios and the gauntlet."""

import hashlib
from collections.abc import Callable
from contextlib import suppress

import platformdirs

from cyoa_agent.support.atomic import replace_file

_DIGEST_SIZE = hashlib.sha256().digest_size


def cached_start(folder: str, identity: object, make: Callable[[], bytes]) -> bytes:
    """What `make` gives, kept under the `repr` of `identity`. A damaged or unusable cache is done without."""
    name = hashlib.sha256(repr(identity).encode()).hexdigest()[:32]
    path = platformdirs.user_cache_path("cyoa-agent", appauthor=False) / folder / name
    with suppress(OSError):
        stored = path.read_bytes()
        if hashlib.sha256(stored[_DIGEST_SIZE:]).digest() == stored[:_DIGEST_SIZE]:
            return stored[_DIGEST_SIZE:]
    data = make()
    with suppress(OSError):
        replace_file(path, hashlib.sha256(data).digest() + data, durable=False)
    return data
