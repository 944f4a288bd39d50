"""What a run stores so that a game can be rebuilt."""

import json
import zlib
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Commit:
    """The input log since the last commit, and the changes to the harness's state. None deletes a key."""

    inputs: str
    changes: dict[str, Any]


@dataclass(frozen=True)
class Checkpoint:
    """A shortcut past the commits so far: the emulator's saved state, and the harness's (`memory`)."""

    state: bytes
    memory: dict[str, Any]

    def to_bytes(self, *, compress: bool = True) -> bytes:
        """A zlib stream either way. Pass `compress=False` if it goes into something that is compressed."""
        return zlib.compress(json.dumps(self.memory).encode() + b"\n" + self.state, 1 if compress else 0)

    @classmethod
    def from_bytes(cls, data: bytes) -> "Checkpoint":
        """Raises `ValueError` for damaged data."""
        try:
            memory, _, state = zlib.decompress(data).partition(b"\n")
        except zlib.error as error:
            raise ValueError(f"damaged checkpoint: {error}") from None
        return cls(state, json.loads(memory))
