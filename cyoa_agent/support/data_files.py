"""The package's own YAML files, of which one may extend another."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml

from cyoa_agent.support.errors import UserError

REMOVED = "REMOVED"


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
