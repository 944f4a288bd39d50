"""The squares on screen: what each is, and the way to it without leaving the screen."""

from collections import deque
from collections.abc import Iterator
from functools import cached_property

from cyoa_agent.levels.manual.grid import Grid, SquareKind
from cyoa_agent.levels.menu.tasks import Context
from cyoa_agent.levels.world.maps import DIRECTIONS, Direction, Location, Square
from cyoa_agent.levels.world.terrain import Terrain

SCREEN_COLUMNS, SCREEN_ROWS = range(-4, 6), range(-4, 5)
"""The columns and rows of the screen, from the player's."""


class ScreenGrid(Grid):
    player_pixel = (64, 64)

    def __init__(self, ctx: Context) -> None:
        self._atlas = ctx.atlas
        self._layout = ctx.known_world.here()
        self._terrain = self._layout.terrain
        self.player = x, y = ctx.state.square()
        self.squares = [(x + dx, y + dy) for dy in SCREEN_ROWS for dx in SCREEN_COLUMNS]
        self._occupied = {at for obj, at in ctx.state.objects().items() if obj.kind == "sprite"}

    def kind(self, square: Square) -> SquareKind:
        if square == self.player:
            return "you"
        if square in self._occupied:
            return "occupied"
        if square in self.paths:
            return "walkable"
        return "cut off" if self._is_land(square) else "blocked"

    def location(self, square: Square) -> Location:
        terrain, own = self._locate(square)
        return Location(terrain.map.id, own)

    @cached_property
    def paths(self) -> dict[Square, list[tuple[Direction, Square]]]:
        """For each square that can be reached: the presses, each with the square that it ends on."""
        paths: dict[Square, list[tuple[Direction, Square]]] = {self.player: []}
        free, waiting = set(self.squares) - self._occupied, deque([self.player])
        while waiting:
            square = waiting.popleft()
            for direction, end in self._steps(square):
                if end in free and end not in paths:
                    paths[end] = [*paths[square], (direction, end)]
                    if not self._moves_player(end):
                        waiting.append(end)
        return paths

    def _steps(self, square: Square) -> Iterator[tuple[Direction, Square]]:
        terrain, own = self._locate(square)
        bit = terrain.bit(own)
        for direction in DIRECTIONS:
            ahead = direction.of(square)
            beyond, there = self._locate(ahead)
            if beyond is not terrain:
                ground = beyond.land | (beyond.water if bit & terrain.water else 0)
                if beyond.bit(there) & ground:
                    yield direction, ahead
            elif terrain.can_step(own, direction):
                yield direction, ahead
            elif any(
                m.sources & bit and (m.kind, m.direction) == ("ledge", direction) for m in terrain.step_rules
            ):
                yield direction, direction.of(square, 2)

    def _moves_player(self, square: Square) -> bool:
        """Doors, stairs, holes, spinners and currents can be walked to, and not across."""
        terrain, own = self._locate(square)
        moving = own in terrain.map.spinners or square in self._layout.state.currents
        return moving or bool(terrain.bit(own) & terrain.portals)

    def _is_land(self, square: Square) -> bool:
        terrain, own = self._locate(square)
        return bool(terrain.bit(own) & terrain.land)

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
