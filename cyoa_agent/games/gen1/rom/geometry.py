"""Squares and directions. A square is two tiles wide, and half a block."""

from enum import Enum

Square = tuple[int, int]


class Direction(Enum):
    """In the order of the game's facing numbers."""

    DOWN = (0, 1)
    UP = (0, -1)
    LEFT = (-1, 0)
    RIGHT = (1, 0)

    def __init__(self, dx: int, dy: int) -> None:
        self.dx, self.dy = dx, dy

    @classmethod
    def facing(cls, number: int) -> "Direction":
        return DIRECTIONS[number >> 2 & 3]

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
