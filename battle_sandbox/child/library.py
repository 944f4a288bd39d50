"""The built-ins and modules that a script has. Nothing here reaches a file, a clock or an address."""

import builtins
import collections
import dataclasses
import functools
import heapq
import itertools
import math
import operator
import random
from collections.abc import Callable, Iterable
from typing import Any

from RestrictedPython import safe_builtins

from battle_sandbox.child import guards
from battle_sandbox.child.dicts import loose
from battle_sandbox.child.sets import FrozenSet, OrderedSet


def _pick(source: object, names: str) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names.split()}


def _public(source: object) -> dict[str, Any]:
    return {name: getattr(source, name) for name in dir(source) if not name.startswith("_")}


BUILTINS: dict[str, Any] = {
    **{name: value for name, value in safe_builtins.items() if name not in ("id", "hash", "delattr")},
    **_pick(builtins, "all any ascii bin dict enumerate filter format iter list map max min next object"),
    **_pick(builtins, "reversed sorted sum tuple zip super property staticmethod classmethod NotImplemented"),
    **_pick(builtins, "RecursionError"),
    "set": OrderedSet,
    "frozenset": FrozenSet,
    "type": guards.type_of,
    "getattr": guards.get_attribute,
    "hasattr": guards.has_attribute,
    "setattr": guards.set_attribute,
    "__metaclass__": guards.make_class,
    "_getattr_": guards.read,
    "_write_": guards.writable,
    "_set_": OrderedSet,
    "_getitem_": loose,
}

WITHHELD = frozenset(
    "open input eval exec compile globals locals vars dir breakpoint help id hash memoryview".split()  # noqa: SIM905
)
"""Built-ins whose mere mention refuses a script."""


def _attrgetter(*paths: str) -> Callable[[object], Any]:
    def get(obj: object) -> Any:
        values = tuple(functools.reduce(guards.get_attribute, path.split("."), obj) for path in paths)
        return values[0] if len(values) == 1 else values

    return get


def _dataclass(kind: type | None = None, /, **options: bool) -> Any:
    if kind is None:
        return functools.partial(_dataclass, **options)
    guards.writable(kind)
    return dataclasses.dataclass(**options)(kind)


def _mean(values: Iterable[float]) -> float:
    numbers = list(values)
    return sum(numbers) / len(numbers)


def _median(values: Iterable[float]) -> float:
    numbers = sorted(values)
    return _mean(numbers[(len(numbers) - 1) // 2 : len(numbers) // 2 + 1])


class _Hint:
    """Stands for any name of `typing`, in an alias such as `Moves = Optional[List[str]]`."""

    def __getitem__(self, _: object) -> "_Hint":
        return self

    __or__ = __ror__ = __getitem__


_HINTS = "Any Callable Dict FrozenSet Final Iterable Iterator List Literal Mapping NoReturn Optional"
_RANDOM = "random randint randrange choice choices sample shuffle uniform"

MODULES: dict[str, dict[str, Any]] = {
    "math": _public(math),
    "itertools": _public(itertools),
    "collections": _pick(collections, "Counter OrderedDict defaultdict deque namedtuple"),
    "functools": {
        **_pick(functools, "cache cmp_to_key lru_cache partial reduce"),
        "wraps": lambda wrapped: lambda wrapper: wrapper,
    },
    "operator": {
        **_pick(operator, "add sub mul truediv neg eq ne lt le gt ge itemgetter"),
        "attrgetter": _attrgetter,
    },
    "heapq": _pick(heapq, "heapify heappop heappush nlargest nsmallest"),
    "statistics": {"mean": _mean, "fmean": _mean, "median": _median},
    "dataclasses": {"dataclass": _dataclass, "field": dataclasses.field},
    "typing": {
        **dict.fromkeys(f"{_HINTS} Sequence Set Tuple Union".split(), _Hint()),
        "TYPE_CHECKING": False,
        "cast": lambda hint, value: value,
    },
    "random": dict.fromkeys(f"{_RANDOM} seed".split()),
}
_LOADED = {name: guards.Module(name, members) for name, members in MODULES.items()}


def importer(seed: str) -> Callable[..., guards.Module]:
    """`__import__` for one run. `random` draws from `seed`, so the same situation gives the same action."""
    rng: random.Random | None = None

    def load(name: str, *_: object) -> guards.Module:
        nonlocal rng
        if name not in _LOADED:
            raise ImportError(f"{name} is not available in a script")
        if name != "random":
            return _LOADED[name]
        rng = generator = rng or random.Random(seed)
        return guards.Module(name, {**_pick(generator, _RANDOM), "seed": lambda a=0: generator.seed(str(a))})

    return load
