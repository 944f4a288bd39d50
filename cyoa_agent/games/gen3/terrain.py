"""The map as it is now, and where a step leads on it."""

from collections.abc import Collection, Iterable
from functools import cache, cached_property, partial
from itertools import takewhile
from typing import NamedTuple

from cyoa_agent.core.values import Tile
from cyoa_agent.games.gen3.memory import OBJECT_SIZE, Memory
from cyoa_agent.levels.grid import Grid, GridStep
from cyoa_agent.levels.world.maps import Direction, Location, Square

_LEDGES = {0x38: Direction.RIGHT, 0x39: Direction.LEFT, 0x3A: Direction.UP, 0x3B: Direction.DOWN}
_DOOR = 0x69
_MARGIN = 7
"""The game keeps this much of the next maps round the present one, and counts objects' squares from there."""
_METATILE, _COLLISION = 0x3FF, 0xC00
"""Parts of a block. The last metatile marks a square that is on no map."""
_ANY_ELEVATION, _WATER_ELEVATION, _GROUND_ELEVATION, _BRIDGE = 0, 1, 3, 15
_MACH_BIKE, _SURFING = 0x02, 0x08
_OBJECT_COUNT = 16
_FIRST_VARIABLE = 0x4000


class Person(NamedTuple):
    """An object on the map: the player, somebody else, an item or a boulder."""

    square: Square
    previous: Square
    """Where it is stepping from, which it also blocks."""
    elevation: int


def read_person(memory: Memory, address: int) -> Person:
    elevation, x, y, from_x, from_y = memory.unpack("11xB4x4h", address)
    squares = (x - _MARGIN, y - _MARGIN), (from_x - _MARGIN, from_y - _MARGIN)
    return Person(*squares, elevation & 15)


def ground_at(memory: Memory, square: Square) -> tuple[int, int]:
    """The square's block and behaviour."""
    width, height, blocks = memory.unpack("iiI", memory.at.map_blocks)
    x, y = square[0] + _MARGIN, square[1] + _MARGIN
    is_kept = 0 <= x < width and 0 <= y < height
    block = memory.number(blocks + 2 * (y * width + x), 2) if is_kept else _METATILE
    tiles, metatile = memory.profile.tiles, block & _METATILE
    is_secondary, index = divmod(metatile, tiles.primary_count)
    tileset = memory.pointer(memory.pointer(memory.at.map_header) + 16 + 4 * is_secondary)
    address = memory.pointer(tileset + tiles.attributes_offset) + tiles.attribute_size * index
    return block, 0 if metatile == _METATILE else memory.number(address, 2) & tiles.behaviour_mask


def top_of_slope(memory: Memory, square: Square) -> Square | None:
    """Where Up leads if it is held from here, on the Mach Bike. A muddy slope takes a run-up."""
    muddy = memory.profile.tiles.muddy
    if not (muddy and memory.number(memory.at.avatar) & _MACH_BIKE):
        return None
    run_up, end = ground_at(memory, Direction.UP.of(square)), Direction.UP.of(square, 2)
    if run_up[0] & _COLLISION or run_up[1] in muddy or ground_at(memory, end)[1] not in muddy:
        return None
    while ground_at(memory, end)[1] in muddy:
        end = Direction.UP.of(end)
    return end


def live_triggers(memory: Memory) -> dict[Square, int]:
    """The squares of the map on which a script would start now, each with the variable that it watches."""
    count, start = memory.unpack("2xB9xI", memory.pointer(memory.at.map_header + 4))
    variables = memory.saved(memory.profile.save_layout.variables) - 2 * _FIRST_VARIABLE
    return {
        (x, y): variable
        for x, y, variable, value, script in memory.records("hh2xHH2xI", start, count)
        if script and variable >= _FIRST_VARIABLE and memory.number(variables + 2 * variable, 2) == value
    }


def _barrier(triggers: dict[Square, int], met: Collection[Square]) -> set[Square]:
    """Those that were met, and the rest of their lines: neighbours that watch the same variable."""
    line = [square for square in met if square in triggers]
    for x, y in line:
        near = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
        line += [each for each in near if each not in line and triggers.get(each) == triggers[x, y]]
    return set(line)


class Gen3Grid(Grid):
    """The screen also shows half a row above its squares, and half a row below."""

    columns, rows = range(-7, 8), range(-4, 5)
    player_pixel = (112, 72)

    def __init__(self, memory: Memory, turned_back_at: Collection[Square] = ()) -> None:
        self._barrier = _barrier(live_triggers(memory), turned_back_at) if turned_back_at else set()
        self._memory, self._tiles = memory, memory.profile.tiles
        layout, self._events, _, self._connections = memory.unpack("4I", memory.at.map_header)
        self.map_id = memory.map_id()
        self.width, self.height = memory.unpack("ii", layout)
        self.player, _, self.elevation = read_person(memory, memory.player_address())
        self._is_surfing = bool(memory.number(memory.at.avatar) & _SURFING)
        self._at = cache(partial(ground_at, memory))
        self.occupied: dict[Square, int] = self._people()

    @cached_property
    def warps(self) -> dict[Square, tuple[int, int]]:
        """The map that each leads to, and the number of the warp there."""
        count, start = self._memory.unpack("xB6xI", self._events)
        warps = self._memory.records("hhxBH", start, count)
        return {(x, y): (map_id, number) for x, y, number, map_id in warps}

    def _people(self) -> dict[Square, int]:
        """With the elevation of whoever is there. Off screen, people are where the map would put them."""
        memory = self._memory
        found: dict[Square, int] = {}
        present = set()
        for address in range(memory.at.objects, memory.at.objects + OBJECT_SIZE * _OBJECT_COUNT, OBJECT_SIZE):
            state, number, map_id = memory.unpack("B7xBH", address)
            if state & 1 and address != memory.player_address():
                person = read_person(memory, address)
                found |= {person.square: person.elevation, person.previous: person.elevation}
                present.add((map_id, number))
        flags, start = memory.events(), memory.saved(memory.profile.save_layout.objects)
        templates = memory.records("BxBxhhB11xH2x", start, memory.number(self._events))
        for number, is_copy, x, y, elevation, hidden_by in templates:
            is_absent = is_copy or (hidden_by and flags >> hidden_by & 1)
            if not is_absent and (self.map_id, number) not in present and not self.is_on_screen((x, y)):
                found[x, y] = elevation
        return found

    def is_on_map(self, square: Square) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height

    def is_solid(self, square: Square) -> bool:
        block, behaviour = self._at(square)
        return (
            bool(block & _COLLISION) or block & _METATILE == _METATILE or behaviour in self._tiles.bike_only
        )

    def is_water(self, square: Square) -> bool:
        return self._at(square)[0] >> 12 == _WATER_ELEVATION

    def is_ground(self, square: Square) -> bool:
        return not (self.is_solid(square) or self.is_water(square))

    def ledge(self, square: Square) -> Direction | None:
        return _LEDGES.get(self._at(square)[1])

    def is_warp(self, square: Square) -> bool:
        behaviour, tiles = self._at(square)[1], self._tiles
        return square in self.warps and (behaviour in tiles.warps or behaviour in tiles.pushed_warps)

    def location(self, square: Square) -> Location:
        memory, (x, y) = self._memory, square
        if not self.is_on_map(square):
            count, start = memory.unpack("iI", self._connections)
            for side, offset, group, number in memory.records("B3xiBB2x", start, count):
                header = memory.pointer(memory.pointer(memory.at.map_groups + 4 * group) + 4 * number)
                width, height = memory.unpack("ii", memory.pointer(header))
                there = {
                    1: (x - offset, y - self.height),
                    2: (x - offset, y + height),
                    3: (x + width, y - offset),
                    4: (x - self.width, y - offset),
                }.get(side)
                if there and 0 <= there[0] < width and 0 <= there[1] < height:
                    return Location(group << 8 | number, there)
        return Location(self.map_id, square)

    def step(self, square: Square, elevation: int, direction: Direction) -> GridStep | None:
        """The game's own checks, in its order."""
        tiles, ahead, here = self._tiles, direction.of(square), self._at(square)[1]
        block, there = self._at(ahead)
        if tiles.pushed_warps.get(here) == direction and square in self.warps:
            return GridStep(direction, ahead, warp=square)
        if there == _DOOR and direction is Direction.UP and ahead in self.warps:
            return GridStep(direction, ahead, warp=ahead)
        if self.ledge(ahead) == direction:
            return self._step_to(direction.of(square, 2), elevation, direction)
        if self.is_solid(ahead) or here in tiles.walls[direction] or there in tiles.walls[direction.opposite]:
            return None
        if elevation != _ANY_ELEVATION and block >> 12 not in (elevation, _ANY_ELEVATION, _BRIDGE):
            if not (self._is_surfing and (elevation, block >> 12) == (_WATER_ELEVATION, _GROUND_ELEVATION)):
                return None
            elevation = _GROUND_ELEVATION
        if ahead in self.occupied and (
            elevation == _ANY_ELEVATION or self.occupied[ahead] in (elevation, _ANY_ELEVATION)
        ):
            return None
        if there in tiles.warps and ahead in self.warps:
            return GridStep(direction, ahead, warp=ahead)
        if direction is Direction.UP and (top := top_of_slope(self._memory, square)):
            return GridStep(direction, top, elevation, stops=True)  # The bicycle rolls on.
        return self._step_to(ahead, elevation, direction)

    def _step_to(self, end: Square, elevation: int, direction: Direction) -> GridStep:
        block, behaviour = self._at(end)
        elevation = elevation if block >> 12 == _BRIDGE else block >> 12
        return GridStep(
            direction, end, elevation, stops=behaviour in self._tiles.movers or end in self._barrier
        )

    def routes(self) -> Iterable[tuple[str, list[str]]]:
        """An exit's name has the tile that its presses end on."""
        routes: dict[tuple[int, int | None], tuple[str, list[str]]] = {}
        for path in self.search(self.is_on_map):
            last = path[-1]
            if last.warp or not self.is_on_map(last.end):
                way = self.warps[last.warp] if last.warp else (self.location(last.end).map, None)
                place = self._memory.profile.map_name(way[0]) or "Exit"
                name = f"{place} ({self._tiles_to_walk_to(path)})"
                routes.setdefault(way, (name, [step.direction.name.capitalize() for step in path]))
        return routes.values()

    def _tiles_to_walk_to(self, path: list[GridStep]) -> str:
        """The path's end. A walk stays on the screen, so if the path leaves it, also its last tile there."""
        shown = list(takewhile(lambda step: self.is_on_screen(step.end), path))
        end = str(Tile(path[-1].end))
        return end if shown == path else f"first {Tile(shown[-1].end)}, later {end}"
