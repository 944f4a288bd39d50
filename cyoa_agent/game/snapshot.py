"""What a run stores so that a game can be rebuilt."""

import json
import zlib
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Commit:
    """The buttons since the last commit, and the changes to the harness's journal."""

    inputs: str
    changes: dict[str, Any]


@dataclass(frozen=True)
class Checkpoint:
    """A shortcut past the commits so far: the emulator's state and the whole journal."""

    state: bytes
    memory: dict[str, Any]

    def to_bytes(self) -> bytes:
        return zlib.compress(json.dumps(self.memory).encode() + b"\n" + self.state, 1)

    @classmethod
    def from_bytes(cls, data: bytes) -> "Checkpoint":
        """Raises `ValueError` for damaged data."""
        try:
            memory, _, state = zlib.decompress(data).partition(b"\n")
        except zlib.error as error:
            raise ValueError(f"damaged checkpoint: {error}") from None
        return cls(state, json.loads(memory))
