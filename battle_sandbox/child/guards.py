"""Run-time guards on a script's attribute reads, attribute writes and class definitions."""

import string
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from RestrictedPython.Guards import safer_getattr_raise

from battle_sandbox.api.battle import Battle
from battle_sandbox.api.objects import Foe, Item, Member, Move
from battle_sandbox.child.dicts import dict_method
from battle_sandbox.names import suggestion


class Module:
    """The allowed subset of a module."""

    def __init__(self, name: str, members: Mapping[str, object]) -> None:
        self.__dict__.update(members, _name=name, __all__=list(members))

    def __repr__(self) -> str:
        return str(self.__dict__["_name"])


class ScriptClass(type):
    """The type of the classes that a script defines: the only objects whose attributes it may set."""


_API_CLASSES = frozenset({Battle, Member, Foe, Move, Item, Module})
_SHARED = frozenset({"mro", "register"})


def is_scripts_own(obj: object) -> bool:
    return ScriptClass in (type(obj), type(type(obj)))


def read(obj: object, name: str) -> Any:
    """`obj.name`."""
    try:
        if type(obj) in _API_CLASSES and name[:1] != "_":
            return getattr(obj, name)
        return _read_other(obj, name)
    except AttributeError as error:
        if error.name != name:
            raise
    raise AttributeError(_missing(obj, name))


def _read_other(obj: object, name: str) -> Any:
    if is_scripts_own(obj) and not name.startswith("__") and name not in _SHARED:
        return getattr(obj, name)
    if type(obj) is super and name == "__init__":
        return getattr(obj, name)
    if method := dict_method(obj, name):
        return method
    if name == "format" and isinstance(obj, str):
        return partial(_format, obj)
    if (name in _SHARED and isinstance(obj, type)) or (name == "obj" and isinstance(obj, BaseException)):
        raise AttributeError(f"{name!r} is not available in a script")
    return safer_getattr_raise(obj, name)


def _missing(obj: object, name: str) -> str:
    if obj is None:
        return f"None has no {name!r}; check for None first"
    fields = [field for field in dir(obj) if not field.startswith("_")]
    kind = type(obj).__name__
    if type(obj) in _API_CLASSES:
        kind = repr(obj) if isinstance(obj, Module) else kind.lower()
    message = f"{kind} has no {name!r}{suggestion(name, fields)}"
    if type(obj) in _API_CLASSES and not suggestion(name, fields, 0.75) and len(fields) < 30:
        return f"{message}. It has {', '.join(fields)}"
    return message


def writable(obj: object) -> object:
    """The left of `obj.name = ...`."""
    if not is_scripts_own(obj):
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
        return read(obj, name)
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


def _format(template: str, /, *args: object, **kwargs: object) -> str:
    return _Formatter().vformat(template, args, kwargs)
