"""A script's sets and dicts, and `battle.memory` as text, so that it outlives the process.

In a set or a dict, as in a list, an object matches its name in any spelling. Sets keep the order of
insertion: a built-in set's order depends on addresses in memory when it holds `None` or a script's own
objects, so a script that took "the first" of one would play differently after a resume.
"""

import json
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import ItemsView, Iterable, Iterator, KeysView, MutableSet, Set
from itertools import chain
from typing import Any, Self

from battle_sandbox import limits
from battle_sandbox.objects import Foe, Item, Member, Move, ScriptObject, Species, Stages


def _stored_key(keys: dict[Any, Any], key: Any) -> Any:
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
        return _stored_key(self._items, item) in self._items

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
        self._items[_stored_key(self._items, value)] = None

    def discard(self, value: Any) -> None:
        self._items.pop(_stored_key(self._items, value), None)

    def update(self, *others: Iterable[Any]) -> None:
        self._items = self.union(*others)._items

    def intersection_update(self, *others: Iterable[Any]) -> None:
        self._items = self.intersection(*others)._items

    def difference_update(self, *others: Iterable[Any]) -> None:
        self._items = self.difference(*others)._items

    def symmetric_difference_update(self, other: Iterable[Any]) -> None:
        self._items = self.symmetric_difference(other)._items


FrozenSet.__name__, OrderedSet.__name__ = "frozenset", "set"  # As error messages name them.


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

    def __iter__(self) -> Iterator[tuple[Any, Any]]:
        return iter(self._mapping.items())


_Keys.__name__, _Items.__name__ = "dict_keys", "dict_items"  # As error messages name them.


class LooseDict:
    """Stands in for a dict during one operation."""

    METHODS = frozenset({"get", "pop", "setdefault", "keys", "items"})

    def __init__(self, mapping: dict[Any, Any]) -> None:
        self._mapping = mapping

    def __contains__(self, key: object) -> bool:
        return _stored_key(self._mapping, key) in self._mapping

    def __getitem__(self, key: object) -> Any:
        return self._mapping[_stored_key(self._mapping, key)]

    def __setitem__(self, key: object, value: object) -> None:
        self._mapping[_stored_key(self._mapping, key)] = value

    def __delitem__(self, key: object) -> None:
        del self._mapping[_stored_key(self._mapping, key)]

    def get(self, key: object, default: object = None) -> Any:
        return self._mapping.get(_stored_key(self._mapping, key), default)

    def pop(self, key: object, *default: object) -> Any:
        return self._mapping.pop(_stored_key(self._mapping, key), *default)

    def setdefault(self, key: object, default: object = None) -> Any:
        return self._mapping.setdefault(_stored_key(self._mapping, key), default)

    def keys(self) -> _Keys:
        return _Keys(self._mapping)

    def items(self) -> _Items:
        return _Items(self._mapping)


_EXACT = frozenset({list, tuple, Stages})


def loose(container: object) -> object:
    """What a script indexes or searches with `in`."""
    if type(container) in _EXACT or not isinstance(container, dict):
        return container
    return LooseDict(container)


def dict_method(owner: object, name: str) -> object | None:
    """The stand-in for a method of a dict, or of a dict class as in `dict.keys(d)`. None for any other."""
    if name not in LooseDict.METHODS:
        return None
    if isinstance(owner, type) and issubclass(owner, dict):
        return lambda mapping, *args: getattr(LooseDict(mapping), name)(*args)
    method: object = getattr(LooseDict(owner), name) if isinstance(owner, dict) else None
    return method


_PLAIN = (float, int, str)
_PLAIN_TYPES = frozenset({*_PLAIN, bool})
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_SEQUENCES: dict[str, Any] = {"list": list, "tuple": tuple, "set": OrderedSet, "frozenset": FrozenSet}
_MAPPINGS: dict[str, Any] = {"dict": dict, "Counter": Counter, "OrderedDict": OrderedDict, "Stages": Stages}
_OBJECTS = {kind.__name__: kind for kind in (Move, Member, Foe, Item, Species)}
_FACTORIES: dict[str, Any] = {"int": int, "float": float, "str": str, **_SEQUENCES, **_MAPPINGS}


class NotStorable(Exception):
    """The script left something in `battle.memory` that cannot be stored."""


def dump_memory(memory: dict[Any, Any]) -> str:
    """Tuples, sets and keys keep their types."""
    try:
        text = _encode(_pack(memory)) if memory else ""
    except RecursionError:
        raise NotStorable("battle.memory contains itself") from None
    if len(text) > limits.MAX_MEMORY_CHARACTERS:
        raise NotStorable(f"battle.memory holds more than {limits.MAX_MEMORY_CHARACTERS:,} characters")
    return text


def load_memory(text: str) -> dict[Any, Any]:
    return dict(_unpack(json.loads(text))) if text else {}


def _pack(value: Any) -> Any:
    if value is None or isinstance(value, _PLAIN):
        return value
    kind = type(value).__name__
    if isinstance(value, ScriptObject):
        return [kind, value._data]
    if isinstance(value, dict):
        pairs = [[_pack(key), _pack(item)] for key, item in value.items()]
        if not isinstance(value, defaultdict):
            return [kind, pairs]
        if value.default_factory in _FACTORIES.values():
            return [kind, pairs, getattr(value.default_factory, "__name__", "")]
    elif isinstance(value, deque):
        return [kind, [_pack(item) for item in value], value.maxlen]
    elif type(value) in (set, *_SEQUENCES.values()):
        return [kind, list(value if _PLAIN_TYPES.issuperset(map(type, value)) else map(_pack, value))]
    raise NotStorable(
        f"battle.memory cannot keep this {kind}; it keeps numbers, text, lists, tuples, sets, dicts, "
        "moves, Pokémon and items"
    )


def _upgraded(kind: str, data: dict[str, Any]) -> dict[str, Any]:
    """The first release stored items with `uses`, and moves without the fields that `best_move` needs."""
    data.pop("uses", None)
    if kind == "Member":
        return data | {"moves": [_upgraded("Move", move) for move in data["moves"]]}
    if kind != "Move" or "expected_damage" in data:
        return data
    mean = (data["min_damage"] + data["max_damage"]) / 2 * data["hit_chance"]
    return data | {"expected_damage": mean, "damage_per_turn": mean, "effect": "", "two_turn": False}


def _unpack(packed: Any) -> Any:
    if not isinstance(packed, list):
        return packed
    kind, content, *extra = packed
    if kind in _OBJECTS:
        return _OBJECTS[kind](_upgraded(kind, content))
    if kind in _SEQUENCES:
        return _SEQUENCES[kind](map(_unpack, content) if list in map(type, content) else content)
    if kind == "deque":
        return deque(map(_unpack, content), *extra)
    pairs = {_unpack(key): _unpack(item) for key, item in content}
    return defaultdict(_FACTORIES[extra[0]], pairs) if extra else _MAPPINGS[kind](pairs)
