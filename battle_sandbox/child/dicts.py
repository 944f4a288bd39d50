"""Makes a script's dicts agree with its lists and sets: names match loosely, and order never varies."""

from collections.abc import ItemsView, Iterable, Iterator, KeysView
from typing import Any

from battle_sandbox.child.sets import OrderedSet, stored_key


class _OrderedView:
    """The set operations of a built-in view give a built-in set, whose order can depend on addresses."""

    _mapping: dict[Any, Any]

    @classmethod
    def _from_iterable(cls, it: Iterable[Any]) -> Any:
        return OrderedSet(it)

    def __reversed__(self) -> Iterator[Any]:
        return reversed(list(self))  # type: ignore[call-overload]

    def __repr__(self) -> str:
        return f"{type(self).__name__}({list(self)})"  # type: ignore[call-overload]


class _Keys(_OrderedView, KeysView[Any]):
    def __contains__(self, key: object) -> bool:
        return key in LooseDict(self._mapping)


class _Items(_OrderedView, ItemsView[Any, Any]):
    def __contains__(self, item: Any) -> bool:
        return item in self._mapping.items()


_Keys.__name__, _Items.__name__ = "dict_keys", "dict_items"  # As error messages name them.


class LooseDict:
    """Stands in for a dict during one operation."""

    METHODS = frozenset({"get", "pop", "setdefault", "keys", "items"})

    def __init__(self, mapping: dict[Any, Any]) -> None:
        self._mapping = mapping

    def __contains__(self, key: object) -> bool:
        return stored_key(self._mapping, key) in self._mapping

    def __getitem__(self, key: object) -> Any:
        return self._mapping[stored_key(self._mapping, key)]

    def __setitem__(self, key: object, value: object) -> None:
        self._mapping[stored_key(self._mapping, key)] = value

    def __delitem__(self, key: object) -> None:
        del self._mapping[stored_key(self._mapping, key)]

    def get(self, key: object, default: object = None) -> Any:
        return self._mapping.get(stored_key(self._mapping, key), default)

    def pop(self, key: object, *default: object) -> Any:
        return self._mapping.pop(stored_key(self._mapping, key), *default)

    def setdefault(self, key: object, default: object = None) -> Any:
        return self._mapping.setdefault(stored_key(self._mapping, key), default)

    def keys(self) -> _Keys:
        return _Keys(self._mapping)

    def items(self) -> _Items:
        return _Items(self._mapping)


def loose(container: object) -> object:
    """What a script indexes or searches with `in`."""
    return LooseDict(container) if isinstance(container, dict) else container


def dict_method(owner: object, name: str) -> object | None:
    """The stand-in for a method of a dict, or of a dict class as in `dict.keys(d)`. None for any other."""
    if name not in LooseDict.METHODS:
        return None
    if isinstance(owner, type) and issubclass(owner, dict):
        return lambda mapping, *args: getattr(LooseDict(mapping), name)(*args)
    method: object = getattr(LooseDict(owner), name) if isinstance(owner, dict) else None
    return method
