"""Loose matching of the names that a script uses, and sanitising of the text that it prints."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache


@lru_cache(maxsize=1024)
def _letters(name: str) -> str:
    name = unicodedata.normalize("NFKD", name.replace("♂", "M").replace("♀", "F"))
    return re.sub(r"[^a-z0-9]", "", name.casefold())


def fold(name: str) -> str:
    """A name without case, spaces or accents."""
    return _letters(name[:80])


def suggestion(word: str, names: Iterable[str], cutoff: float = 0.0) -> str:
    """The end of an error message that gives the name most like `word`, if any is at least `cutoff` alike."""
    wanted = fold(word)

    def likeness(name: str) -> float:
        within = len(wanted) > 2 and wanted in fold(name)
        begins = within and fold(name).startswith(wanted)
        return difflib.SequenceMatcher(None, wanted, fold(name)).ratio() + within / 4 + begins / 8

    best = max(sorted(names), key=likeness, default=None)
    return f"; nearest: {best}" if best and likeness(best) >= cutoff else ""


def no_such_field(owner: str, name: str, fields: Collection[str], lists_them: bool = True) -> str:
    """If none is near and they are few, they are all listed."""
    message = f"{owner} has no {name!r}{suggestion(name, fields)}"
    if lists_them and not suggestion(name, fields, 0.75) and len(fields) < 30:
        return f"{message}. It has {', '.join(sorted(fields))}"
    return message


def printable(text: str, limit: int) -> str:
    """Cut text to `limit`, and drop control codes and the addresses that differ between processes."""
    cut = text if len(text) <= limit else text[: limit - 1] + "…"
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]| at 0x[0-9a-fA-F]+", "", cut)
