"""What a script may read from, write to and make of objects while it runs."""

import string
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from RestrictedPython.Guards import safer_getattr_raise

from battle_sandbox.api.battle import Battle
from battle_sandbox.api.objects import Foe, Item, Member, Move
from battle_sandbox.names import suggestion


class Module:
    """The names that a script may have of a module."""

    def __init__(self, name: str, members: Mapping[str, object]) -> None:
        self.__dict__.update(members, _name=name, __all__=list(members))

    def __repr__(self) -> str:
        return str(self.__dict__["_name"])


class ScriptClass(type):
    """The type of the classes that a script defines: the only objects whose attributes it may set."""


_DESCRIBED = frozenset({Battle, Member, Foe, Move, Item, Module})
_SHARED = frozenset({"mro", "register"})


def is_scripts_own(thing: object) -> bool:
    return ScriptClass in (type(thing), type(type(thing)))


def read(thing: object, name: str) -> Any:
    """`thing.name`."""
    try:
        if type(thing) in _DESCRIBED and name[:1] != "_":
            return getattr(thing, name)
        return _read_other(thing, name)
    except AttributeError as error:
        if error.name != name:
            raise
    raise AttributeError(_missing(thing, name))


def _read_other(thing: object, name: str) -> Any:
    if is_scripts_own(thing) and not name.startswith("__") and name not in _SHARED:
        return getattr(thing, name)
    if type(thing) is super and name == "__init__":
        return getattr(thing, name)
    if name == "format" and isinstance(thing, str):
        return partial(_format, thing)
    if (name in _SHARED and isinstance(thing, type)) or (name == "obj" and isinstance(thing, BaseException)):
        raise AttributeError(f"{name!r} is not available in a script")
    return safer_getattr_raise(thing, name)


def _missing(thing: object, name: str) -> str:
    if thing is None:
        return f"None has no {name!r}; check for None first"
    fields = [field for field in dir(thing) if not field.startswith("_")]
    kind = type(thing).__name__
    if type(thing) in _DESCRIBED:
        kind = repr(thing) if isinstance(thing, Module) else kind.lower()
    message = f"{kind} has no {name!r}{suggestion(name, fields)}"
    if type(thing) in _DESCRIBED and not suggestion(name, fields, 0.75) and len(fields) < 30:
        return f"{message}. It has {', '.join(fields)}"
    return message


def writable(thing: object) -> object:
    """The left of `thing.name = ...`."""
    if not is_scripts_own(thing):
        kind = type(thing).__name__.lower()
        raise AttributeError(f'fields of a {kind} cannot be set; keep notes in battle.memory["key"]')
    return thing


def make_class(name: str, bases: tuple[type, ...], body: dict[str, Any]) -> type:
    if not all(base is object or type(base) is ScriptClass or issubclass(base, Exception) for base in bases):
        raise TypeError("a class can extend only the script's own classes and exceptions")
    return ScriptClass(name, bases, body)


def get_attribute(thing: object, name: str, *default: object) -> Any:
    if type(name) is not str:
        raise TypeError("an attribute's name must be text")
    if name.startswith("_"):
        raise ValueError(f"{name[:40]!r}: attributes that start with _ are not available")
    try:
        return read(thing, name)
    except AttributeError:
        if default:
            return default[0]
        raise


def has_attribute(thing: object, name: str) -> bool:
    absent = object()
    return get_attribute(thing, name, absent) is not absent


def set_attribute(thing: object, name: str, value: object) -> None:
    has_attribute(thing, name)  # Refuses the names that may not be read.
    setattr(writable(thing), name, value)


def type_of(thing: object) -> object:
    """`type(thing)`, but never `type` itself, which would make classes unchecked."""
    return type_of if isinstance(thing, type) else type(thing)


class _Formatter(string.Formatter):
    """`str.format` without `{0.attribute}`, which would read attributes unguarded."""

    def get_field(self, field_name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        if "." in field_name or "[" in field_name:
            raise ValueError(f"format() cannot look inside {{{field_name}}}; use an f-string")
        return super().get_field(field_name, args, kwargs)


def _format(template: str, /, *args: object, **kwargs: object) -> str:
    return _Formatter().vformat(template, args, kwargs)
