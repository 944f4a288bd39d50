"""The built-ins and modules that a script has, and the guards on its attributes and classes.

Nothing here reaches a file, a clock or an address in memory.
"""

import builtins
import collections
import dataclasses
import functools
import heapq
import itertools
import math
import operator
import random
import string
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from RestrictedPython import safe_builtins
from RestrictedPython.Guards import safer_getattr_raise

from battle_sandbox.battle import Battle
from battle_sandbox.containers import FrozenSet, LooseDict, OrderedSet, dict_method, loose
from battle_sandbox.names import no_such_field
from battle_sandbox.network import layers
from battle_sandbox.objects import Foe, Item, Member, Move, Species


class Module:
    """The allowed subset of a module."""

    def __init__(self, name: str, members: Mapping[str, object]) -> None:
        self.__dict__.update(members, _name=name, __all__=list(members))

    def __repr__(self) -> str:
        return str(self.__dict__["_name"])


class ScriptClass(type):
    """The type of the classes that a script defines: the only objects whose attributes it may set."""


_API_CLASSES = frozenset({Battle, Member, Foe, Move, Item, Species, Module})
_SHARED = frozenset({"mro", "register"})
_GUARDED = frozenset({*_SHARED, *LooseDict.METHODS, "format", "format_map", "obj"})


def is_scripts_own(obj: object) -> bool:
    return ScriptClass in (type(obj), type(type(obj)))


def is_guarded(name: str) -> bool:
    """Whether reading it from any object must go through `read_attribute`. The rest are read directly."""
    return name.startswith("_") or name in _GUARDED


def read_attribute(obj: object, name: str) -> Any:
    """`obj.name`."""
    if type(obj) is dict and name in LooseDict.METHODS:
        return getattr(LooseDict(obj), name)
    try:
        if type(obj) in _API_CLASSES and name[:1] != "_":
            return getattr(obj, name)
        return _read_other(obj, name)
    except AttributeError as error:
        if error.name != name:
            raise
    raise AttributeError(missing_attribute(obj, name))


def _read_other(obj: object, name: str) -> Any:
    if is_scripts_own(obj) and not name.startswith("__") and name not in _SHARED:
        return getattr(obj, name)
    if type(obj) is super and name == "__init__":
        return getattr(obj, name)
    if method := dict_method(obj, name):
        return method
    if name == "format" and isinstance(obj, str):
        return functools.partial(_Formatter().format, obj)
    if (name in _SHARED and isinstance(obj, type)) or (name == "obj" and isinstance(obj, BaseException)):
        raise AttributeError(f"{name!r} is not available in a script")
    return safer_getattr_raise(obj, name)


def missing_attribute(obj: object, name: str) -> str:
    if obj is None:
        return f"None has no {name!r}; check for None first"
    fields = [field for field in dir(obj) if not field.startswith("_")]
    kind = type(obj).__name__
    if type(obj) in _API_CLASSES:
        kind = repr(obj) if isinstance(obj, Module) else kind.lower()
    return no_such_field(kind, name, fields, lists_them=type(obj) in _API_CLASSES)


def writable(obj: object) -> object:
    """The left of `obj.name = ...`."""
    if type(type(obj)) is not ScriptClass and not is_scripts_own(obj):
        kind = type(obj).__name__.lower()
        raise AttributeError(f'fields of a {kind} cannot be set; keep notes in battle.memory["key"]')
    return obj


def make_class(name: str, bases: tuple[type, ...], body: dict[str, Any]) -> type:
    if not all(base is object or type(base) is ScriptClass or issubclass(base, Exception) for base in bases):
        raise TypeError("a class can extend only the script's own classes and exceptions")
    return ScriptClass(name, bases, body)


def get_attribute(obj: object, name: str, *default: object) -> Any:
    if type(name) is not str:
        raise TypeError("an attribute's name must be text")
    if name.startswith("_"):
        raise ValueError(f"{name[:40]!r}: attributes that start with _ are not available")
    try:
        return read_attribute(obj, name)
    except AttributeError:
        if default:
            return default[0]
        raise


def has_attribute(obj: object, name: str) -> bool:
    absent = object()
    return get_attribute(obj, name, absent) is not absent


def set_attribute(obj: object, name: str, value: object) -> None:
    has_attribute(obj, name)  # Refuses the names that may not be read.
    setattr(writable(obj), name, value)


def type_of(obj: object) -> object:
    """`type(obj)`, but never `type` itself, which would make classes unchecked."""
    return type_of if isinstance(obj, type) else type(obj)


class _Formatter(string.Formatter):
    """`str.format` without `{0.attribute}`, which would read attributes unguarded."""

    def get_field(self, field_name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        if "." in field_name or "[" in field_name:
            raise ValueError(f"format() cannot look inside {{{field_name}}}; use an f-string")
        return super().get_field(field_name, args, kwargs)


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
    "type": type_of,
    "getattr": get_attribute,
    "hasattr": has_attribute,
    "setattr": set_attribute,
    "__metaclass__": make_class,
    "_getattr_": read_attribute,
    "_write_": writable,
    "_set_": OrderedSet,
    "_getitem_": loose,
}

WITHHELD = frozenset(
    "open input eval exec compile globals locals vars dir breakpoint help id hash memoryview".split()  # noqa: SIM905
)
"""Built-ins whose mere mention refuses a script."""


def _attrgetter(*paths: str) -> Callable[[object], Any]:
    def get(obj: object) -> Any:
        values = tuple(functools.reduce(get_attribute, path.split("."), obj) for path in paths)
        return values[0] if len(values) == 1 else values

    return get


def _dataclass(kind: type | None = None, /, **options: bool) -> Any:
    if kind is None:
        return functools.partial(_dataclass, **options)
    writable(kind)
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

NETWORK = "battle_sandbox.network"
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
    NETWORK: {"layers": layers},
    "random": dict.fromkeys(f"{_RANDOM} seed".split()),
}
_LOADED = {name: Module(name, members) for name, members in MODULES.items()}


def importer(seed: str) -> Callable[..., Module]:
    """`__import__` for one run. `random` draws from `seed`, so the same situation gives the same action."""
    rng: random.Random | None = None

    def load(name: str, *_: object) -> Module:
        nonlocal rng
        if name not in _LOADED:
            raise ImportError(f"{name} is not available in a script")
        if name != "random":
            return _LOADED[name]
        rng = generator = rng or random.Random(seed)
        return Module(name, {**_pick(generator, _RANDOM), "seed": lambda a=0: generator.seed(str(a))})

    return load
