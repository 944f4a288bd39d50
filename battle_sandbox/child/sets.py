"""Sets that keep the order of insertion.

A built-in set's order depends on addresses in memory when it holds `None` or a script's own objects,
so a script that took "the first" of one would play differently after a resume.
"""

from collections.abc import Iterable, Iterator, MutableSet, Set
from itertools import chain
from typing import Any, Self

from battle_sandbox.api.objects import ScriptObject


def stored_key(keys: dict[Any, Any], key: Any) -> Any:
    """The key that stands for `key`. An object equals its name in any spelling, which no hash can match."""
    if key in keys:
        return key
    if isinstance(key, ScriptObject):
        return next((each for each in keys if isinstance(each, str) and key == each), key)
    if isinstance(key, str) and isinstance(next(iter(keys), None), ScriptObject):
        return next((each for each in keys if each == key), key)
    return key


class FrozenSet(Set[Any]):
    def __init__(self, items: Iterable[Any] = ()) -> None:
        self._items = dict.fromkeys(items)

    def __contains__(self, item: object) -> bool:
        return stored_key(self._items, item) in self._items

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(frozenset(self._items))

    def __repr__(self) -> str:
        return "{" + ", ".join(map(repr, self)) + "}" if self else "set()"

    def copy(self) -> Self:
        return type(self)(self)

    def union(self, *others: Iterable[Any]) -> Self:
        return type(self)(chain(self, *others))

    def intersection(self, *others: Iterable[Any]) -> Self:
        sets = [FrozenSet(other) for other in others]
        return type(self)(item for item in self if all(item in other for other in sets))

    def difference(self, *others: Iterable[Any]) -> Self:
        unwanted = FrozenSet(chain(*others))
        return type(self)(item for item in self if item not in unwanted)

    def symmetric_difference(self, other: Iterable[Any]) -> Self:
        return type(self)(self ^ FrozenSet(other))

    def issubset(self, other: Iterable[Any]) -> bool:
        return self <= FrozenSet(other)

    def issuperset(self, other: Iterable[Any]) -> bool:
        return self >= FrozenSet(other)


class OrderedSet(FrozenSet, MutableSet[Any]):
    __hash__ = None  # type: ignore[assignment]

    def add(self, value: Any) -> None:
        self._items[stored_key(self._items, value)] = None

    def discard(self, value: Any) -> None:
        self._items.pop(stored_key(self._items, value), None)

    def update(self, *others: Iterable[Any]) -> None:
        self._items = self.union(*others)._items

    def intersection_update(self, *others: Iterable[Any]) -> None:
        self._items = self.intersection(*others)._items

    def difference_update(self, *others: Iterable[Any]) -> None:
        self._items = self.difference(*others)._items

    def symmetric_difference_update(self, other: Iterable[Any]) -> None:
        self._items = self.symmetric_difference(other)._items


FrozenSet.__name__, OrderedSet.__name__ = "frozenset", "set"  # As error messages name them.
