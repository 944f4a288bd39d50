"""Matching a player's words to one of a set of names, and the ways in which that can fail."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product

from cyoa_agent.core.view import View
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import fold, nearest, spaced

_FEW = 10
"""An error lists this many options in full, which is any shop's whole stock."""


class InvalidChoice(UserError):
    """The answer selects no row, or gives a value that its row cannot take. Nothing was pressed."""


class NotUnderstood(InvalidChoice):
    """The words name nothing. Other words for the same thing may work."""


class Ambiguous(NotUnderstood):
    """The words fit more than one thing."""


class NotPossible(InvalidChoice):
    """The words are clear, and what they ask for cannot be done now."""


@lru_cache(maxsize=4096)
def spelling(text: str) -> str:
    """`fold`, also without leading zeros and full stops. The stop in a twin's suffix stays.

    Two numbers stay apart, so that `TM01 3` is not `TM13`.
    """
    parts = map(fold, re.split(r"(?<=[0-9])\s+(?=[0-9]+\s*$)", text))
    return re.sub(r"\.(?![0-9])|(?<![0-9])0+(?=[0-9])", "", " ".join(parts))


def _forms(text: str) -> set[str]:
    """The spelling, and each singular that it may be the plural of."""
    word = spelling(text)
    endings = (("s", ""), ("es", ""), ("ies", "y"))
    singulars = (word.removesuffix(plural) + one for plural, one in endings if word.endswith(plural))
    return {word, *singulars} - {""}


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """The names in a game, whether or not they can be chosen now."""

    names: frozenset[str] = frozenset()
    """By `spelling`. One of these is never taken for the beginning of another, as Route2 for Route22."""
    aliases: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Other words for a name: a TM's move, or a nicknamed Pokémon's species."""
    whole: bool = False
    """Part of a name picks nothing, since what it would pick cannot be undone."""

    def seen_in(self, view: View) -> "Vocabulary":
        """With the player's own Pokémon added. A nickname that two species share stands for neither."""
        members = [*view.party, *(member for box in view.boxes for member in box)]
        kinds = Counter(ref for ref, _ in {(member.ref, member.species) for member in members})
        species = {member.ref: (member.species,) for member in members if kinds[member.ref] == 1}
        return Vocabulary(self.names | set(map(spelling, kinds)), {**self.aliases, **species})

    def knows(self, text: str) -> bool:
        return not self.names.isdisjoint(_forms(text))

    def spelled(self, text: str, options: Iterable[str]) -> list[str]:
        """The options that the text spells, or failing that, those that it is a plural or an alias of."""
        options = list(options)
        wanted = spelling(text)
        forms = _forms(text)
        return (
            [option for option in options if spelling(option) == wanted][:1]
            or [option for option in options if spelling(option) in forms]
            or [option for option in options if forms & self._aliases_of(option)]
        )

    def abbreviated(self, text: str, options: Iterable[str]) -> list[str]:
        """The options that begin with the text, or failing that, those that hold it as whole words."""
        wanted = spelling(text)
        if not wanted or self.knows(text):
            return []
        options = list(options)
        begun = re.compile(re.escape(wanted) + ("(?![0-9])" if wanted[-1].isdigit() else ""))
        found = [option for option in options if begun.match(spelling(option))]
        found = found or [option for option in options if wanted in _phrases(option)]
        return [option for option in found if option.rpartition("/")[0] not in found]

    def pick(self, text: str, options: Sequence[str]) -> str:
        """The one option that the text means."""
        found = self.spelled(text, options) or self.abbreviated(text, options)
        found = found or [option for option in options if spelling(text) in _forms(option)]
        if len(found) == 1:
            if self.whole and not self.spelled(text, found):
                raise not_named_whole(text, found[0])
            return found[0]
        if found:
            raise ambiguous(text, found)
        close = ", ".join(nearest(text, options, 6))
        if all(self.knows(part) for part in text.split("/")):
            is_few = 0 < len(options) <= _FEW
            choices = f"there is only {', '.join(options)}" if is_few else f"nearest: {close}"
            raise NotPossible(f"{text[:40]!r} is not possible here; {choices}")
        raise NotUnderstood(f"{text[:40]!r} was not understood; nearest: {close}")

    def _aliases_of(self, option: str) -> set[str]:
        """Each part of `use:Name` or `Name/Move` may go by its alias."""
        parts = re.split(r"([:/])", option)
        if self.aliases.keys().isdisjoint(parts):
            return set()
        choices = ((part, *self.aliases.get(part, ())) for part in parts)
        return {spelling("".join(words)) for words in product(*choices)}


def ambiguous(text: str, found: Sequence[str]) -> Ambiguous:
    return Ambiguous(f"{text[:40]!r} could mean {' or '.join(found[:6])}")


def not_named_whole(text: str, meant: str) -> NotUnderstood:
    return NotUnderstood(
        f"{text[:40]!r} is too loose for what cannot be undone; if you mean {meant}, write that"
    )


def _phrases(name: str) -> set[str]:
    words = spaced(name.replace("/", " ")).split()
    spans = ((start, end) for end in range(len(words) + 1) for start in range(end))
    return {spelling("".join(words[start:end])) for start, end in spans}
