"""Every verb that a row's id can start with, and what is true of all rows with that verb."""

from dataclasses import dataclass
from enum import Enum, auto


class Where(Enum):
    """The kind of decision that a verb belongs to. A queued row is taken in no other."""

    OVERWORLD = auto()
    """Also the menus that are opened from it, such as a mart's."""
    BATTLE = auto()
    PROMPT = auto()


@dataclass(frozen=True, slots=True)
class Verb:
    where: Where | None = None
    """None if it has rows in several, as `use` and `press` have."""
    stands_alone: bool = False
    """It is a whole id, and so is understood even in a turn that has no such row."""
    irreversible: bool = False
    """Each of its rows loses something for good, or spends money."""
    waits: bool = False
    """It says which prompt it answers, so a queue can hold it until that prompt comes."""
    heals: bool = False
    """A queue goes on with it although the party is badly hurt."""


_KNOWN = {
    **dict.fromkeys(["go", "talk", "shop", "push", "distance", "walk"], Verb(Where.OVERWORLD)),
    **dict.fromkeys(
        ["travel", "onward", "take", "read", "search", "train", "hunt", "fish", "pc"],
        Verb(Where.OVERWORLD, stands_alone=True),
    ),
    **dict.fromkeys(["heal", "mend", "bag", "party"], Verb(Where.OVERWORLD, stands_alone=True, heals=True)),
    **dict.fromkeys(
        ["starter", "buy", "sell", "play", "toss", "teach", "release"],
        Verb(Where.OVERWORLD, irreversible=True),
    ),
    **dict.fromkeys(["fight", "throw", "switch", "bait", "rock", "stay", "copy"], Verb(Where.BATTLE)),
    "run": Verb(Where.BATTLE, stands_alone=True),
    **dict.fromkeys(["yes", "no", "name", "leave"], Verb(Where.PROMPT, stands_alone=True)),
    "give": Verb(Where.PROMPT),
    "trade": Verb(Where.PROMPT, irreversible=True),
    "forget": Verb(Where.PROMPT, stands_alone=True, irreversible=True, waits=True),
    "skip": Verb(Where.PROMPT, stands_alone=True, irreversible=True, waits=True),
    "keep": Verb(Where.PROMPT, stands_alone=True, waits=True),
    "evolve": Verb(Where.PROMPT, waits=True),
    "use": Verb(),
    "stop": Verb(),
}
KNOWN_VERBS = frozenset(_KNOWN)
SIMILAR_VERBS = ({"talk", "use", "take", "read", "shop", "search", "starter"}, {"use", "teach", "throw"})
"""Before seeing a menu, a player cannot tell which verb of a set a target will have."""


def verb_named(name: str) -> Verb:
    return _KNOWN.get(name, Verb())
