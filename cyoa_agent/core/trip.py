"""The value of a row that goes somewhere: a place, perhaps someone in it, and whether to heal first."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from cyoa_agent.core.decision import Value
from cyoa_agent.core.values import read_option
from cyoa_agent.core.vocabulary import NotUnderstood, Vocabulary, spelling

_HEAL = "heal, "
_HEAL_WORDS = re.compile(
    r"^heal(?:\s+first)?(?:[\s,;+]+(?:and|then|to)\b)*[\s,;+]+|[\s,;+]+heal(?:\s+first)?$", re.IGNORECASE
)


class Trip(NamedTuple):
    """`str()` gives the canonical spelling, such as `heal, PewterGym/Brock`."""

    place: str
    target: str = ""
    """A person or an object. It is checked on arrival, since the place may not have been seen yet."""
    heal_first: bool = False

    def __str__(self) -> str:
        return (_HEAL if self.heal_first else "") + "/".join(filter(None, [self.place, self.target]))

    @classmethod
    def of(cls, value: str) -> "Trip":
        """The inverse of `str()`."""
        place, _, target = value.removeprefix(_HEAL).partition("/")
        return cls(place, target, value.startswith(_HEAL))


@dataclass(frozen=True, slots=True)
class TripValue(Value):
    """One of `options`, which are places, or more fully `[heal,] PLACE[/NAME]`."""

    known: tuple[str, ...] = ()
    """`PLACE/NAME` for each person or object that needs no place, being the only one known by its name."""
    exits: tuple[str, ...] = ()
    """The exits seen on any map whose names have a twin's suffix. Each may stand for the place."""
    costly: tuple[str, ...] = ()
    """The places that it costs money to enter, or that have no way back. Each needs its whole name."""

    def read(self, text: str, words: Vocabulary | None = None) -> str:
        words = words or Vocabulary()
        rest, heals = _HEAL_WORDS.subn("", text.strip())
        place, _, target = (part.strip() for part in rest.removeprefix("go:").partition("/"))
        trip = None if target or words.spelled(place, self.options) else self._by_name(place)
        twins = words.spelled(place, self.exits) if "." in place else []
        trip = trip or Trip(
            read_option(place, twins or self.options, words), _read_name(target) if target else ""
        )
        if trip.place in self.costly and not self._by_name(place):
            read_option(place, [trip.place], replace(words, whole=True))
        return str(trip._replace(heal_first=bool(heals)))

    def _by_name(self, name: str) -> Trip | None:
        return next(
            (
                trip
                for trip in map(Trip.of, self.known)
                if spelling(trip.target) == spelling(name.removeprefix("the "))
            ),
            None,
        )


def _read_name(text: str) -> str:
    """A name as ids spell it. A row's id, such as `talk:Lass.2`, gives its target."""
    name = text.rpartition(":")[2]
    twin = re.search(r"\.[0-9]+$", name)
    parts = re.findall(r"[A-Za-z0-9]+", name[: twin.start()] if twin else name)
    if not parts:
        raise NotUnderstood(f"{text[:40]!r} is not a name; give PLACE/NAME, or the place alone")
    return "".join(part[0].upper() + part[1:] for part in parts)[:40] + (twin[0] if twin else "")
