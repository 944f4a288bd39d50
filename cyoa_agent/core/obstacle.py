"""What blocks the way to an exit, a person or an item, and the sentence that tells the player so."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum


class RequirementKind(Enum):
    """Each value is the words for it."""

    MOVE = "needs {name}"
    MACHINE = "needs {name}, which your {source} teaches"
    """Nobody in the party knows the field move, and its HM is in the bag."""
    STORED = "needs {name}, and {source} is in the PC"
    """The key, the HM or a Pokémon that knows the move is in the PC."""
    BADGE = "{name} needs the {badge} Badge"
    KEY = "needs the {name}"
    OTHER_PLACE = "{name} cannot be used here"
    """The party has the field move, and the game forbids it here."""


class ObstacleKind(Enum):
    """Each has the words for what is in the way, and perhaps for what the player could do about it."""

    CUT_OFF = "cut off from here"
    """No field move, key or push leads there from where the player stands."""
    LEDGE = "one-way ledge"
    DETOUR = "go round by {name}"
    """Exits that the player has taken before lead there, by way of another map."""
    TREE = "a tree blocks the way"
    ROCK = "a cracked rock blocks the way"
    WATERFALL = "up a waterfall"
    WATER = "across water"
    CURRENT = "the current is too strong"
    LOCKED_DOOR = "a locked door"
    LOCKED_ELEVATOR = "the panel needs a key"
    SPRITE = "{name} is in the way"
    BOULDER = "a boulder blocks the way"
    PUSHABLE_BOULDER = "a boulder blocks the way", "see push:{name}"
    UNPUSHABLE_BOULDER = "a boulder blocks the way", "it cannot be pushed aside from here"
    STUCK_BOULDER = "the boulder is stuck", "leaving this floor puts it back"
    TURNED_BACK = "turned back"
    CLOSED = ""
    """A gate, a toll or an exit that the game refuses. Its words are particular to the cartridge."""

    def __init__(self, cause: str, hint: str = "") -> None:
        self.cause, self.hint = cause, hint


@dataclass(frozen=True, slots=True)
class Requirement:
    """What the player lacks to pass an obstacle. `name` is the field move or the key."""

    kind: RequirementKind
    name: str
    badge: str = ""
    source: str = ""
    """The item or Pokémon that the player owns and that would meet it."""

    def __str__(self) -> str:
        return self.kind.value.format(name=self.name, badge=self.badge, source=self.source)


@dataclass(frozen=True, slots=True)
class Obstacle:
    """Why something cannot be reached. `str()` gives the sentence that the player is shown."""

    kind: ObstacleKind
    name: str = ""
    """The sprite or boulder that is in the way, or the first map of a detour."""
    requirement: Requirement | None = None
    description: str = ""
    """For `CLOSED`, what is in the way."""
    hint: str = ""
    """For `CLOSED`, what the player could do about it."""
    then: "Obstacle | None" = None
    """The next obstacle on the same path."""
    way_round: str = ""
    """An exit to a place from which another, untried exit comes out beyond the obstacle."""

    def __str__(self) -> str:
        hint = self.hint or self.kind.hint.format(name=self.name)
        sentence = "; ".join(str(clause) for clause in (self._cause, self.requirement, hint) if clause)
        sentence += f"; then {self.then}" if self.then else ""
        return f"{sentence}; go:{self.way_round} may lead round" if self.way_round else sentence

    @property
    def is_elsewhere(self) -> bool:
        """Whether it only says that the player stands in another part of the map."""
        return self.kind in (ObstacleKind.CUT_OFF, ObstacleKind.LEDGE, ObstacleKind.DETOUR)

    def summary(self) -> str:
        """The shortest useful form: what the player must get to pass, or else what is in the way."""
        if self.kind is ObstacleKind.CUT_OFF:
            return "cut off"
        to_get = (need for need in self.requirements() if need.kind is not RequirementKind.OTHER_PLACE)
        return ", ".join(map(str, to_get)) or self._cause

    @property
    def _cause(self) -> str:
        return self.description or self.kind.cause.format(name=self.name)

    def requirements(self) -> Iterator[Requirement]:
        """All that the player lacks for the whole path."""
        if self.requirement:
            yield self.requirement
        if self.then:
            yield from self.then.requirements()


CUT_OFF = Obstacle(ObstacleKind.CUT_OFF)
LEDGE = Obstacle(ObstacleKind.LEDGE)
STUCK_BOULDER = Obstacle(ObstacleKind.STUCK_BOULDER)
TURNED_BACK = Obstacle(ObstacleKind.TURNED_BACK)
TURNED_BACK_EARLIER = Obstacle(ObstacleKind.TURNED_BACK, description="turned back earlier")
"""The player's badges, items or events have changed since, so the way may or may not be open now."""
