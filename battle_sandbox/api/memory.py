"""`battle.memory` as text, so that it outlives the process. Tuples, sets and keys keep their types."""

import json
from collections import Counter, OrderedDict, defaultdict, deque
from typing import Any

from battle_sandbox import limits
from battle_sandbox.api.objects import Foe, Item, Member, Move, ScriptObject
from battle_sandbox.child.sets import FrozenSet, OrderedSet

_SEQUENCES: dict[str, Any] = {"list": list, "tuple": tuple, "set": OrderedSet, "frozenset": FrozenSet}
_MAPPINGS: dict[str, Any] = {"dict": dict, "Counter": Counter, "OrderedDict": OrderedDict}
_OBJECTS = {kind.__name__: kind for kind in (Move, Member, Foe, Item)}
_FACTORIES: dict[str, Any] = {"int": int, "float": float, "str": str, **_SEQUENCES, **_MAPPINGS}


class NotStorable(Exception):
    """The script left something in `battle.memory` that cannot be stored."""


def dump(memory: dict[Any, Any]) -> str:
    try:
        text = json.dumps(_pack(memory), separators=(",", ":")) if memory else ""
    except RecursionError:
        raise NotStorable("battle.memory contains itself") from None
    if len(text) > limits.MAX_MEMORY_CHARACTERS:
        raise NotStorable(f"battle.memory holds more than {limits.MAX_MEMORY_CHARACTERS:,} characters")
    return text


def load(text: str) -> dict[Any, Any]:
    return dict(_unpack(json.loads(text))) if text else {}


def _pack(value: Any) -> Any:
    if value is None or isinstance(value, bool | int | float | str):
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
        return [kind, [_pack(item) for item in value]]
    raise NotStorable(
        f"battle.memory cannot keep this {kind}; it keeps numbers, text, lists, tuples, sets, dicts, "
        "moves, Pokémon and items"
    )


def _upgraded(kind: str, data: dict[str, Any]) -> dict[str, Any]:
    """The first release stored moves without the fields that `expected_damage` and `best_move` need."""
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
        return _SEQUENCES[kind](map(_unpack, content))
    if kind == "deque":
        return deque(map(_unpack, content), *extra)
    pairs = {_unpack(key): _unpack(item) for key, item in content}
    return defaultdict(_FACTORIES[extra[0]], pairs) if extra else _MAPPINGS[kind](pairs)
