"""What blocks the way to an exit, a person or an item, and the sentence that tells the player so."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto


class RequirementKind(Enum):
    MOVE = auto()
    MACHINE = auto()
    """Nobody in the party knows the field move, and its HM is in the bag."""
    STORED = auto()
    """The key, the HM or a Pokémon that knows the move is in the PC."""
    BADGE = auto()
    KEY = auto()
    OTHER_PLACE = auto()
    """The party has the field move, and the game forbids it here."""


class ObstacleKind(Enum):
    CUT_OFF = auto()
    """No field move, key or push leads there from where the player stands."""
    LEDGE = auto()
    DETOUR = auto()
    """Exits that the player has taken before lead there, by way of another map."""
    TREE = auto()
    WATER = auto()
    CURRENT = auto()
    LOCKED_DOOR = auto()
    LOCKED_ELEVATOR = auto()
    SPRITE = auto()
    BOULDER = auto()
    PUSHABLE_BOULDER = auto()
    UNPUSHABLE_BOULDER = auto()
    STUCK_BOULDER = auto()
    TURNED_BACK = auto()
    CLOSED = auto()
    """A gate, a toll or an exit that the game refuses. Its words are particular to the cartridge."""


_REQUIREMENT_TEXTS = {
    RequirementKind.MOVE: "needs {name}",
    RequirementKind.MACHINE: "needs {name}, which your {source} teaches",
    RequirementKind.STORED: "needs {name}, and {source} is in the PC",
    RequirementKind.BADGE: "{name} needs the {badge} Badge",
    RequirementKind.KEY: "needs the {name}",
    RequirementKind.OTHER_PLACE: "{name} cannot be used here",
}
_CAUSES = {
    ObstacleKind.CUT_OFF: "cut off from here",
    ObstacleKind.LEDGE: "one-way ledge",
    ObstacleKind.DETOUR: "go round by {name}",
    ObstacleKind.TREE: "a tree blocks the way",
    ObstacleKind.WATER: "across water",
    ObstacleKind.CURRENT: "the current is too strong",
    ObstacleKind.LOCKED_DOOR: "a locked door",
    ObstacleKind.LOCKED_ELEVATOR: "the panel needs a key",
    ObstacleKind.SPRITE: "{name} is in the way",
    ObstacleKind.BOULDER: "a boulder blocks the way",
    ObstacleKind.PUSHABLE_BOULDER: "a boulder blocks the way",
    ObstacleKind.UNPUSHABLE_BOULDER: "a boulder blocks the way",
    ObstacleKind.STUCK_BOULDER: "the boulder is stuck",
    ObstacleKind.TURNED_BACK: "turned back",
}
_HINTS = {
    ObstacleKind.PUSHABLE_BOULDER: "see push:{name}",
    ObstacleKind.UNPUSHABLE_BOULDER: "it cannot be pushed aside from here",
    ObstacleKind.STUCK_BOULDER: "leaving this floor puts it back",
}
_THEN = "; then "


@dataclass(frozen=True, slots=True)
class Requirement:
    """What the player lacks to pass an obstacle. `name` is the field move or the key."""

    kind: RequirementKind
    name: str
    badge: str = ""
    source: str = ""
    """The item or Pokémon that the player owns and that would meet it."""

    def __str__(self) -> str:
        return _REQUIREMENT_TEXTS[self.kind].format(name=self.name, badge=self.badge, source=self.source)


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
        hint = self.hint or _HINTS.get(self.kind, "").format(name=self.name)
        sentence = "; ".join(str(clause) for clause in (self._cause, self.requirement, hint) if clause)
        sentence += f"{_THEN}{self.then}" if self.then else ""
        return f"{sentence}; go:{self.way_round} may lead round" if self.way_round else sentence

    @property
    def is_elsewhere(self) -> bool:
        """Whether it only says that the player stands in another part of the map."""
        return self.kind in (ObstacleKind.CUT_OFF, ObstacleKind.LEDGE, ObstacleKind.DETOUR)

    def summary(self) -> str:
        """The shortest useful form: what the player must get to pass, or else what is in the way."""
        if self.kind is ObstacleKind.CUT_OFF:
            return "cut off"
        to_get = (need for need in self._requirements() if need.kind is not RequirementKind.OTHER_PLACE)
        return ", ".join(map(str, to_get)) or self._cause

    @property
    def _cause(self) -> str:
        return self.description or _CAUSES[self.kind].format(name=self.name)

    def _requirements(self) -> Iterator[Requirement]:
        if self.requirement:
            yield self.requirement
        if self.then:
            yield from self.then._requirements()


CUT_OFF = Obstacle(ObstacleKind.CUT_OFF)
LEDGE = Obstacle(ObstacleKind.LEDGE)
STUCK_BOULDER = Obstacle(ObstacleKind.STUCK_BOULDER)
TURNED_BACK = Obstacle(ObstacleKind.TURNED_BACK)
TURNED_BACK_EARLIER = Obstacle(ObstacleKind.TURNED_BACK, description="turned back earlier")
"""The player's badges, items or events have changed since, so the way may or may not be open now."""
