"""The squares on screen: what each is, and the way to it without leaving the screen."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Container, Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from cyoa_agent.levels.backend import GameState
from cyoa_agent.levels.world.layout import Layout
from cyoa_agent.levels.world.maps import DIRECTIONS, Direction, Location, Square
from cyoa_agent.levels.world.terrain import Terrain

SquareKind = Literal["you", "walkable", "cut off", "occupied", "blocked"]
Age = Literal["recent", "earlier"]
"""Of a visit to a square."""


class GridStep(NamedTuple):
    direction: Direction
    end: Square
    elevation: int = 0
    """The player's, at the end. A square under a bridge is reached at two."""
    stops: bool = False
    """The game moves the player on from there, as a spinner does. It can be walked to, and not across."""
    warp: Square | None = None
    """The square of the warp that it takes, for a door that the picture does not make plain."""


class Grid(ABC):
    """A backend supplies the rules of a step. It is good only until the game runs again.

    Squares are counted from the present map's corner, also where the screen shows the next map.
    """

    columns, rows = range(-4, 6), range(-4, 5)
    """Of the screen, from the player's. These are a Game Boy's."""
    player_pixel = (64, 64)
    """The top left corner of the player's square on the screen."""
    player: Square
    elevation = 0
    occupied: Container[Square]

    @abstractmethod
    def step(self, square: Square, elevation: int, direction: Direction) -> GridStep | None:
        """What a press does there. None if the player would stay."""

    @abstractmethod
    def is_ground(self, square: Square) -> bool:
        """Whether one could stand there, with no water under foot."""

    @abstractmethod
    def location(self, square: Square) -> Location:
        """The map that a square belongs to, and where it is on that map."""

    @cached_property
    def squares(self) -> list[Square]:
        x, y = self.player
        return [(x + dx, y + dy) for dy in self.rows for dx in self.columns]

    def is_on_screen(self, square: Square) -> bool:
        x, y = self.player
        return square[0] - x in self.columns and square[1] - y in self.rows

    def search(self, within: Callable[[Square], bool]) -> Iterator[list[GridStep]]:
        """The shortest path to each square and warp, nearest first. One may end a step outside `within`."""
        start = self.player, self.elevation
        seen, waiting = {start}, deque[tuple[Square, int, list[GridStep]]]([(*start, [])])
        while waiting:
            square, elevation, path = waiting.popleft()
            for direction in DIRECTIONS:
                step = self.step(square, elevation, direction)
                if step and step.warp:
                    yield [*path, step]
                elif step and (state := (step.end, step.elevation)) not in seen:
                    seen.add(state)
                    yield [*path, step]
                    if within(step.end) and not step.stops:
                        waiting.append((*state, [*path, step]))

    @cached_property
    def paths(self) -> dict[Square, list[GridStep]]:
        """To each other square that can be reached without leaving the screen."""
        paths: dict[Square, list[GridStep]] = {}
        for path in self.search(self.is_on_screen):
            if self.is_on_screen(end := path[-1].end) and end != self.player:
                paths.setdefault(end, path)
        return paths

    def kind(self, square: Square) -> SquareKind:
        if square == self.player:
            return "you"
        if square in self.paths:
            return "walkable"
        if square in self.occupied:
            return "occupied"
        return "cut off" if self.is_ground(square) else "blocked"


class TerrainGrid(Grid):
    """That of a game whose `Atlas` has the rules of a step already."""

    def __init__(self, layout: Layout, state: GameState) -> None:
        self._atlas, self._layout, self._terrain = state.atlas, layout, layout.terrain
        self.player = state.square()
        self.occupied = {at for obj, at in state.objects().items() if obj.kind == "sprite"}

    def step(self, square: Square, elevation: int, direction: Direction) -> GridStep | None:
        end = self._end_of_step(square, direction)
        if end is None or end in self.occupied:
            return None
        terrain, own = self._locate(end)
        is_moving = own in terrain.map.spinners or end in self._layout.state.currents
        return GridStep(direction, end, stops=is_moving or bool(terrain.bit(own) & terrain.portals))

    def _end_of_step(self, square: Square, direction: Direction) -> Square | None:
        terrain, own = self._locate(square)
        bit, ahead = terrain.bit(own), direction.of(square)
        beyond, there = self._locate(ahead)
        if beyond is not terrain:
            ground = beyond.land | (beyond.water if bit & terrain.water else 0)
            return ahead if beyond.bit(there) & ground else None
        if terrain.can_step(own, direction):
            return ahead
        ledges = (rule for rule in terrain.step_rules if (rule.kind, rule.direction) == ("ledge", direction))
        return direction.of(square, 2) if any(rule.sources & bit for rule in ledges) else None

    def is_ground(self, square: Square) -> bool:
        terrain, own = self._locate(square)
        return bool(terrain.bit(own) & terrain.land)

    def location(self, square: Square) -> Location:
        terrain, own = self._locate(square)
        return Location(terrain.map.id, own)

    def _locate(self, square: Square) -> tuple[Terrain, Square]:
        place, (x, y) = self._terrain.map, square
        depths = {
            Direction.UP: -y,
            Direction.LEFT: -x,
            Direction.DOWN: y - place.height + 1,
            Direction.RIGHT: x - place.width + 1,
        }
        for connection in place.connections:
            if (depth := depths[connection.direction]) > 0:
                beyond = self._atlas.map(connection.map)
                own = connection.direction.of(connection.landing(square), depth - 1)
                return self._atlas.terrain(beyond, beyond.blocks), own
        return self._terrain, square
