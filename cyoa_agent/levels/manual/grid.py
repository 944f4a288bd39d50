"""The squares on screen, and the rows that move the player."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import ClassVar, Literal, Protocol

from cyoa_agent.core.decision import Row, Value
from cyoa_agent.core.values import Tile
from cyoa_agent.levels.world.maps import Square

SquareKind = Literal["you", "walkable", "cut off", "occupied", "blocked"]
NOWHERE_TO_WALK = "no free tile beside you"
_BUTTON_ORDER = ("A", "B", "Up", "Down", "Left", "Right", "Start", "Select", "L", "R")


class Grid(Protocol):
    """Squares are counted from the present map's corner, also where the screen shows the next map."""

    player_pixel: ClassVar[tuple[int, int]]
    """The top left corner of the player's square on the screen."""
    player: Square
    squares: list[Square]

    @abstractmethod
    def kind(self, square: Square) -> SquareKind: ...

    @abstractmethod
    def location(self, square: Square) -> tuple[int, Square]:
        """The number of the map that a square belongs to, and where it is on that map."""


def press_rows(buttons: Iterable[str]) -> list[Row]:
    """A row for each of an emulator's buttons. Its target, in lower case, is the button's name."""
    return [Row("press", name) for name in _BUTTON_ORDER if name.lower() in buttons]


def walk_row(reachable: Iterable[Square]) -> Row | None:
    tiles = tuple(str(Tile(square)) for square in reachable)
    return Row("walk", label="value: X,Y", value=Value("tile", options=tiles)) if tiles else None


def location_note(square: Square, facing: str) -> str:
    return f"Location: {Tile(square)}, facing {facing}"
