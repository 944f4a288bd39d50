"""The package's own YAML files, of which one may extend another."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from cyoa_agent.support.errors import UserError

REMOVED = "REMOVED"
SYMBOL = re.compile(r"\$([\w.|]+)([+-]\d+)?")


@cache
def read_data(path: Path) -> dict[str, Any]:
    """Callers share the result, and must not change it."""
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    try:
        sections: dict[str, Any] = yaml.load(path.read_text(encoding="utf-8"), Loader=loader)
    except yaml.YAMLError as error:
        raise UserError(f"{path} is not valid YAML: {error}") from None
    return sections or {}


def override(base: Any, changes: Any) -> Any:
    """A mapping changes only the keys that it has, or a list's entries by their indexes."""
    if not isinstance(changes, dict):
        return changes
    if isinstance(base, list) and all(isinstance(key, int) for key in changes):
        return list(override(dict(enumerate(base)), changes).values())
    merged = dict(base) if isinstance(base, dict) else {}
    for key, change in changes.items():
        if change != REMOVED:
            merged[key] = override(merged.get(key), change)
        elif merged.pop(key, REMOVED) == REMOVED:
            raise UserError(f"{key} is {REMOVED}, but the file that is extended does not have it")
    return merged


def with_symbols(value: Any, replace: Callable[[str], Any]) -> Any:
    """With each symbol of a disassembly, as `$wCurMap` or `$gMain+4`, replaced."""
    if isinstance(value, list):
        return [with_symbols(entry, replace) for entry in value]
    if isinstance(value, dict):
        return {with_symbols(key, replace): with_symbols(entry, replace) for key, entry in value.items()}
    return replace(value) if isinstance(value, str) and SYMBOL.fullmatch(value) else value
