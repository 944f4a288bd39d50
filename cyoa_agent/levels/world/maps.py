"""Squares, directions, maps and their exits, as the levels of help see them in any game."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import Literal, NamedTuple

from cyoa_agent.core.verbs import RowId
from cyoa_agent.support.names import without_suffix

Square = tuple[int, int]
SwitchesOn = frozenset[str]
"""The names of the switches that are on."""


class Direction(Enum):
    """Each is next to its opposite."""

    DOWN = (0, 1)
    UP = (0, -1)
    LEFT = (-1, 0)
    RIGHT = (1, 0)

    def __init__(self, dx: int, dy: int) -> None:
        self.dx, self.dy = dx, dy

    @property
    def compass(self) -> str:
        return {"DOWN": "south", "UP": "north", "LEFT": "west", "RIGHT": "east"}[self.name]

    @property
    def opposite(self) -> "Direction":
        return DIRECTIONS[DIRECTIONS.index(self) ^ 1]

    def of(self, square: Square, distance: int = 1) -> Square:
        return square[0] + self.dx * distance, square[1] + self.dy * distance


DIRECTIONS = tuple(Direction)


def manhattan_distance(a: Square, b: Square) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


@dataclass(frozen=True)
class Connection:
    direction: Direction
    map: int
    align: Square
    """Across the edge, the coordinate of arrival. Along it, what is added to the player's."""

    def landing(self, square: Square) -> Square:
        """Where a step off the edge from `square` arrives in the other map."""
        (x, y), (align_x, align_y) = square, self.align
        return (align_x, y + align_y) if self.direction.dx else (x + align_x, align_y)


@dataclass(frozen=True)
class Warp:
    square: Square
    map: int
    index: int


@dataclass(frozen=True, eq=False)
class MapObject:
    """A person, item, sign or other object that the player can face and press A at."""

    name: str
    """Unique on its map: objects that look alike get a suffix."""
    kind: Literal["sprite", "sign", "hidden_object"]
    """A `hidden_object` is scenery, such as a PC, that the game lists in its hidden objects table."""
    square: Square
    slot: int = 0
    """Its index in the game's sprite table."""
    text: int = 0
    """Its text id on this map, or 0 for none."""
    walks: bool = False
    trainer: bool = False
    species: int = 0
    """The species of a sprite that starts a wild battle. Never shown to the player."""
    item: int = 0
    """The item in a plain item ball. Never shown to the player."""
    visibility_bit: int | None = None
    """For a sprite that scripts show and hide: the bit of `GameState.toggles` that hides it."""
    facing: Direction | None = None
    """The way that the player must face to use it, if the map says."""

    @cached_property
    def appearance(self) -> str:
        """The name without its suffix: `Boulder` for `Boulder.2`."""
        return without_suffix(self.name)

    def is_shown(self, hidden: int) -> bool:
        """`hidden` is `GameState.toggles`."""
        return self.visibility_bit is None or not hidden >> self.visibility_bit & 1


@dataclass(frozen=True, eq=False)
class Map:
    id: int
    name: str
    width: int
    """In squares, as is `height`."""
    height: int
    blocks: bytes
    """What it is built of, before any script changes that. Only the `Atlas` knows their meaning."""
    connections: tuple[Connection, ...]
    warps: tuple[Warp, ...]
    objects: tuple[MapObject, ...]
    spinners: Mapping[Square, Square]
    floors: tuple[tuple[int, int], ...]
    """For an elevator: the map and warp of each floor, in the order of its panel."""
    outdoors: bool = False
    allows_bike: bool = False
    allows_escape: bool = False
    """An Escape Rope and Dig work here."""
    is_gate: bool = False
    """A gatehouse, which a route may cross unvisited once two of its doors have been seen."""
    region: int = 0
    """Fly goes only to towns of the same one."""
    follower: MapObject | None = None
    """The player's Pokémon. It is among `GameState.objects` only while a scene has left it standing."""

    @cached_property
    def visibility_bits(self) -> int:
        """The bits of `GameState.toggles` that hide its objects."""
        return sum({1 << obj.visibility_bit for obj in self.objects if obj.visibility_bit is not None})


class Location(NamedTuple):
    """A map's id and a square on it."""

    map: int
    square: Square


@dataclass(frozen=True, eq=False)
class Exit:
    """One way to leave a map: a stretch of its edge, a warp, a hole, an elevator's floor or a ferry."""

    name: str
    """The map that it leads to, or one of `Facts.door_names`. Twins get a suffix such as `.2`."""
    kind: Literal["edge", "warp", "hole", "elevator", "ferry"]
    squares: tuple[Square, ...]
    landing: Location
    direction: Direction | None = None
    floor: int = 0
    lanes: tuple[Square, ...] = ()
    """For an edge, where each of `squares` leads. `landing` is the middle one."""

    @cached_property
    def row_id(self) -> RowId:
        return RowId("go", self.name)


def bearing(way: Exit, others: Iterable[Exit]) -> str:
    """Which of the exits to one map this is, in words that fit no other. Empty if it is alone."""
    alike = {way.squares[0], *(other.squares[0] for other in others if other.landing.map == way.landing.map)}
    xs, ys = zip(*alike, strict=True)
    width, height = max(xs) - min(xs), max(ys) - min(ys)

    def side(value: int, values: tuple[int, ...], low: str, high: str) -> str:
        off_centre = 2 * value - min(values) - max(values)
        return "" if 3 * abs(off_centre) <= max(width, height) else low if off_centre < 0 else high

    corners = {(x, y): side(y, ys, "north", "south") + side(x, xs, "west", "east") for x, y in alike}
    corner = corners[way.squares[0]]
    if len(alike) == 1:
        return ""
    if list(corners.values()).count(corner) == 1:
        return f"{corner}ern one" if corner else "middle one"
    in_line = sorted(alike, key=lambda square: square if width >= height else square[::-1])
    return f"no. {in_line.index(way.squares[0]) + 1} from the {'west' if width >= height else 'north'}"
