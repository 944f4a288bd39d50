"""Writing the game's names as ids, and matching them however they are typed."""

import difflib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

_SYMBOLS = str.maketrans({"♂": " M", "♀": " F", "'": "", "’": ""})


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The form in which two names are compared: no case, spaces, decoration or accents on Latin letters."""
    kept = ""
    for character in unicodedata.normalize("NFKD", text.translate(_SYMBOLS)).casefold():
        is_accent = unicodedata.category(character).startswith("M") and kept[-1:].isascii()
        if (is_letter(character) or character in ":.") and not is_accent:
            kept += character
    return kept


def is_letter(character: str) -> bool:
    """A letter or digit of any script, with the marks and joiners that Hindi, Thai or Persian need."""
    return unicodedata.category(character)[0] in "LMN" or character in "\u200c\u200d"


def hyphenated(text: str) -> str:
    """`openai:gpt-6.2` as `openai-gpt-6-2`."""
    return "-".join("".join(c if is_letter(c) or c == "_" else " " for c in text).split())


def camel(text: str) -> str:
    """`POKé BALL` as `PokeBall`. Words that hold a digit, such as `TM01`, keep their case."""
    decomposed = unicodedata.normalize("NFKD", text.translate(_SYMBOLS))
    words = re.findall(r"[A-Za-z0-9]+", "".join(c for c in decomposed if not unicodedata.combining(c)))
    return "".join(word.capitalize() if word.isalpha() else word for word in words)


def spaced(name: str) -> str:
    """`MtMoonB1F` as `Mt Moon B1F`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z0-9])(?=[A-Z][a-z])", " ", name)


def number_duplicates(names: Sequence[str]) -> list[str]:
    """Make names unique in order: the first keeps its name, and its duplicates get `.2`, `.3` and so on."""
    seen: Counter[str] = Counter()
    unique = []
    for name in names:
        seen[fold(name)] += 1
        count = seen[fold(name)]
        unique.append(name if count == 1 else f"{name}.{count}")
    return unique


def find(word: str, names: Iterable[str]) -> str | None:
    """The name that `word` spells, if any."""
    wanted = fold(word)
    return next((name for name in names if fold(name) == wanted), None)


def nearest(word: str, names: Iterable[str], count: int = 3) -> list[str]:
    """The names most like `word`, best first."""
    wanted = fold(word)[:80]

    def likeness(name: str) -> float:
        folded = fold(name)
        return difflib.SequenceMatcher(None, wanted, folded).ratio() + (wanted in folded)

    return sorted(names, key=likeness, reverse=True)[:count]


def without_floor(name: str) -> str:
    """The cave or the building that a map is a floor of: `MtMoon` for `MtMoonB1F`."""
    return re.sub(r"B?\d+F(?![a-z]).*", "", name)


def without_suffix(name: str) -> str:
    """The inverse of `number_duplicates`: `MtMoonB1F.2` gives `MtMoonB1F`."""
    return name.partition(".")[0]
