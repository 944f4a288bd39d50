"""What blocks the way to an exit, a person or an item, and the sentence that tells the player so."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import TypeVar


class RequirementKind(Enum):
    MOVE = auto()
    BADGE = auto()
    KEY = auto()
    OTHER_PLACE = auto()
    """The party has the field move, and the game forbids it here."""


class ObstacleKind(Enum):
    CUT_OFF = auto()
    """No field move, key or push leads there from where the player stands."""
    LEDGE = auto()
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
    RequirementKind.BADGE: "{name} needs the {badge} Badge",
    RequirementKind.KEY: "needs the {name}",
    RequirementKind.OTHER_PLACE: "{name} cannot be used here",
}
_CAUSES = {
    ObstacleKind.CUT_OFF: "no way from this part of the map",
    ObstacleKind.LEDGE: "one-way ledge",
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

    def __str__(self) -> str:
        return _REQUIREMENT_TEXTS[self.kind].format(name=self.name, badge=self.badge)


@dataclass(frozen=True, slots=True)
class Obstacle:
    """Why something cannot be reached. `str()` gives the sentence that the player is shown."""

    kind: ObstacleKind
    name: str = ""
    """The sprite or boulder that is in the way."""
    requirement: Requirement | None = None
    description: str = ""
    """For `CLOSED`, what is in the way."""
    hint: str = ""
    """For `CLOSED`, what the player could do about it."""
    then: "Obstacle | None" = None
    """The next obstacle on the same path."""

    def __str__(self) -> str:
        hint = self.hint or _HINTS.get(self.kind, "").format(name=self.name)
        sentence = "; ".join(str(clause) for clause in (self._cause, self.requirement, hint) if clause)
        return f"{sentence}{_THEN}{self.then}" if self.then else sentence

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


# Migration from run format 1, whose `leads:` keys hold an obstacle as its sentence and nothing more.
# This is the only code that reads such a sentence.

_Kind = TypeVar("_Kind")


def obstacle_from_format_1(sentence: str) -> Obstacle:
    """The inverse of `str(obstacle)`. A sentence that fits no template is a `CLOSED` in those words."""
    first, _, rest = sentence.partition(_THEN)
    if rest:
        return replace(obstacle_from_format_1(first), then=obstacle_from_format_1(rest))
    whole = {kind: f"{text}; {_HINTS[kind]}" if kind in _HINTS else text for kind, text in _CAUSES.items()}
    if found := _match(whole, sentence):
        return Obstacle(found[0], found[1].get("name", ""))
    cause, _, clause = sentence.partition("; ")
    if (found := _match(whole, cause)) and (need := _match(_REQUIREMENT_TEXTS, clause)):
        return Obstacle(found[0], requirement=Requirement(need[0], **need[1]))
    return Obstacle(ObstacleKind.CLOSED, description=cause, hint=clause)


def _match(templates: Mapping[_Kind, str], text: str) -> tuple[_Kind, dict[str, str]] | None:
    """The template that produced a text, and its fields. Each field is one word."""
    for kind, template in templates.items():
        if match := re.fullmatch(template.format(name=r"(?P<name>\S+)", badge=r"(?P<badge>\S+)"), text):
            return kind, match.groupdict()
    return None
