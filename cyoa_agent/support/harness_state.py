"""Key-value state outside the emulator, which a run stores as deltas. A `keys` module lists its keys."""

import json
from collections import Counter
from collections.abc import Mapping
from typing import Any, Generic, TypeVar, overload

T = TypeVar("T")


class Key(str, Generic[T]):
    """A stored name whose value is a `T`."""

    __slots__ = ()


class KeyFamily(Generic[T]):
    """Keys that differ by a number, such as a map's: `TRIED(12)` is `tried:12`."""

    def __init__(self, prefix: str) -> None:
        self.prefix = prefix

    def __call__(self, map_id: int, row: int | None = None) -> Key[T]:
        return Key(f"{self.prefix}:{map_id}" if row is None else f"{self.prefix}:{map_id}:{row}")


class HarnessState:
    """A flat mapping from keys to JSON values that knows what changed. Never mutate a value that it gives."""

    def __init__(self) -> None:
        self._values: dict[str, Any] = {}
        self._changed: set[str] = set()
        self.revisions: Counter[str] = Counter()
        """By the part of a key before its colon: a number that changes when any such key does."""

    @overload
    def get(self, key: Key[T]) -> T | None: ...

    @overload
    def get(self, key: Key[T], default: T) -> T: ...

    def get(self, key: Key[Any], default: Any = None) -> Any:
        return self._values.get(key, default)

    def set(self, key: Key[T], value: T | None) -> None:
        """Store a value, or with None remove the key."""
        if value == self._values.get(key):
            return
        value = json.loads(json.dumps(value))  # So that it reads the same after a resume.
        if value != self._values.get(key):
            self.apply({str(key): value})
            self._changed.add(str(key))

    def add(self, key: Key[list[T]], *entries: T) -> None:
        """Append to a list the entries that it lacks."""
        known = self.get(key, [])
        if new := [entry for entry in dict.fromkeys(entries) if entry not in known]:
            self.set(key, known + new)

    def apply(self, changes: Mapping[str, Any]) -> None:
        for key, value in changes.items():
            self.revisions[key.partition(":")[0]] += 1
            if value is None:
                self._values.pop(key, None)
            else:
                self._values[key] = value

    def take_changes(self) -> dict[str, Any]:
        changed, self._changed = self._changed, set()
        return {key: self._values.get(key) for key in sorted(changed)}

    def everything(self) -> dict[str, Any]:
        return dict(self._values)
