"""The value of a row that goes somewhere: a place, perhaps someone in it, and whether to heal first."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from cyoa_agent.decision.decision import Value
from cyoa_agent.decision.values import InvalidChoice, read_option
from cyoa_agent.support.names import camel, find, fold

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

    def read(self, text: str) -> str:
        words, heals = _HEAL_WORDS.subn("", text.strip())
        place, _, target = (part.strip() for part in words.partition("/"))
        place = place.removeprefix("go:")
        if target:
            name, dot, twin = target.rpartition(":")[2].partition(".")
            name = name[0].upper() + name[1:] if name.isalnum() and name.isascii() else camel(name)
            trip = Trip(
                read_option(place, self.options), name + (dot + twin if twin.isdecimal() else camel(twin))
            )
            if not fold(trip.target):
                raise InvalidChoice(f"{target[:40]!r} is not a name; give PLACE/NAME, or the place alone")
        else:
            named = (trip for trip in map(Trip.of, self.known) if fold(trip.target) == fold(place))
            someone = None if find(place, self.options) else next(named, None)
            trip = someone or Trip(read_option(place, self.options))
        return str(trip._replace(heal_first=bool(heals)))
