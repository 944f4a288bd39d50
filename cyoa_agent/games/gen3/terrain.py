"""The map as it is now, and where a step leads on it."""

import struct
from collections import deque
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from cyoa_agent.games.gen3.memory import Memory
from cyoa_agent.games.gen3.profile import Direction
from cyoa_agent.levels.manual.grid import Grid, SquareKind
from cyoa_agent.levels.world.maps import Square

DIRECTIONS: dict[Direction, Square] = {"down": (0, 1), "up": (0, -1), "left": (-1, 0), "right": (1, 0)}
"""In the order of the game's numbers for them, from 1."""
_OPPOSITE: dict[Direction, Direction] = {"down": "up", "up": "down", "left": "right", "right": "left"}
_LEDGES: dict[int, Direction] = {0x38: "right", 0x39: "left", 0x3A: "up", 0x3B: "down"}
_DOOR = 0x69
_MARGIN = 7
"""The game keeps this much of the next maps round the present one, and counts objects' squares from there."""
_METATILE, _COLLISION = 0x3FF, 0xC00
"""Parts of a block. The last metatile marks a square that is on no map."""
_ANY_LEVEL, _WATER_LEVEL, _GROUND_LEVEL, _BRIDGE = 0, 1, 3, 15
_SURFING = 0x08
OBJECT_SIZE, _OBJECT_COUNT = 36, 16
_SCREEN_COLUMNS, _SCREEN_ROWS = range(-7, 8), range(-4, 5)


class Gen3Step(NamedTuple):
    direction: Direction
    end: Square
    warp: Square | None = None
    """The square of the warp that it takes, if any."""


class Person(NamedTuple):
    """An object on the map: the player, somebody else, an item or a boulder."""

    square: Square
    previous: Square
    """Where it is stepping from, which it also blocks."""
    level: int
    facing: Direction


def player_address(memory: Memory) -> int:
    return memory.at.objects + OBJECT_SIZE * memory.number(memory.at.avatar + 5)


def read_person(memory: Memory, address: int) -> Person:
    level, x, y, from_x, from_y, facing = memory.unpack("11xB4x4hB", address)
    squares = (x - _MARGIN, y - _MARGIN), (from_x - _MARGIN, from_y - _MARGIN)
    return Person(*squares, level & 15, list(DIRECTIONS)[(facing - 1) & 3])


def block_at(memory: Memory, square: Square) -> int:
    width, height, blocks = memory.unpack("iiI", memory.at.map_blocks)
    x, y = square[0] + _MARGIN, square[1] + _MARGIN
    return memory.number(blocks + 2 * (y * width + x), 2) if 0 <= x < width and 0 <= y < height else _METATILE


def behaviour_of(memory: Memory, block: int) -> int:
    tiles, metatile = memory.profile.tiles, block & _METATILE
    is_secondary, index = divmod(metatile, tiles.primary_count)
    tileset = memory.pointer(memory.pointer(memory.at.map_header) + 16 + 4 * is_secondary)
    address = memory.pointer(tileset + tiles.attributes_offset) + tiles.attribute_size * index
    return 0 if metatile == _METATILE else memory.number(address, 2) & tiles.behaviour_mask


class Gen3Terrain:
    """Good only until the game runs again."""

    def __init__(self, memory: Memory) -> None:
        self._memory, self._tiles = memory, memory.profile.tiles
        layout, self._events, _, self._connections = memory.unpack("4I", memory.at.map_header)
        self.map_id = memory.map_id()
        self.width, self.height = memory.unpack("ii", layout)
        self.player = read_person(memory, player_address(memory))
        self._is_surfing = bool(memory.number(memory.at.avatar) & _SURFING)
        self._squares: dict[Square, tuple[int, int]] = {}

    def _at(self, square: Square) -> tuple[int, int]:
        """The square's block and behaviour."""
        if square not in self._squares:
            block = block_at(self._memory, square)
            self._squares[square] = block, behaviour_of(self._memory, block)
        return self._squares[square]

    @cached_property
    def warps(self) -> dict[Square, tuple[int, int]]:
        """The map that each leads to, and the number of the warp there."""
        count, start = self._memory.unpack("xB6xI", self._events)
        warps = struct.iter_unpack("<hhxBH", self._memory.read(start, 8 * count))
        return {(x, y): (map_id, number) for x, y, number, map_id in warps}

    @cached_property
    def occupied(self) -> dict[Square, int]:
        """With the level of whoever is there. Off screen, people are where the map would put them."""
        memory = self._memory
        found: dict[Square, int] = {}
        present = set()
        for address in range(memory.at.objects, memory.at.objects + OBJECT_SIZE * _OBJECT_COUNT, OBJECT_SIZE):
            state, number, map_id = memory.unpack("B7xBH", address)
            if state & 1 and address != player_address(memory):
                person = read_person(memory, address)
                found |= {person.square: person.level, person.previous: person.level}
                present.add((map_id, number))
        flags, start = memory.flags(), memory.saved(memory.profile.save_layout.objects)
        templates = memory.read(start, 24 * memory.number(self._events))
        for number, is_copy, x, y, level, hidden_by in struct.iter_unpack("<BxBxhhB11xH2x", templates):
            is_absent = is_copy or (hidden_by and flags >> hidden_by & 1)
            if not is_absent and (self.map_id, number) not in present and not self.is_on_screen((x, y)):
                found[x, y] = level
        return found

    def is_on_screen(self, square: Square) -> bool:
        x, y = self.player.square
        return square[0] - x in _SCREEN_COLUMNS and square[1] - y in _SCREEN_ROWS

    def is_on_map(self, square: Square) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height

    def is_solid(self, square: Square) -> bool:
        block, behaviour = self._at(square)
        return (
            bool(block & _COLLISION) or block & _METATILE == _METATILE or behaviour in self._tiles.bike_only
        )

    def is_water(self, square: Square) -> bool:
        return self._at(square)[0] >> 12 == _WATER_LEVEL

    def ledge(self, square: Square) -> Direction | None:
        return _LEDGES.get(self._at(square)[1])

    def is_warp(self, square: Square) -> bool:
        behaviour, tiles = self._at(square)[1], self._tiles
        return square in self.warps and (behaviour in tiles.warps or behaviour in tiles.pushed_warps)

    def location(self, square: Square) -> tuple[int, Square]:
        memory, (x, y) = self._memory, square
        if not self.is_on_map(square):
            count, start = memory.unpack("iI", self._connections)
            for side, offset, group, number in struct.iter_unpack(
                "<B3xiBB2x", memory.read(start, 12 * count)
            ):
                header = memory.pointer(memory.pointer(memory.at.map_groups + 4 * group) + 4 * number)
                width, height = memory.unpack("ii", memory.pointer(header))
                there = {
                    1: (x - offset, y - self.height),
                    2: (x - offset, y + height),
                    3: (x + width, y - offset),
                    4: (x - self.width, y - offset),
                }.get(side)
                if there and 0 <= there[0] < width and 0 <= there[1] < height:
                    return group << 8 | number, there
        return self.map_id, square

    def paths(self, within: Callable[[Square], bool]) -> Iterator[list[Gen3Step]]:
        """The shortest path to each square and warp, nearest first. One may end a step outside `within`."""
        start = self.player.square, self.player.level
        seen, waiting = {start}, deque[tuple[Square, int, list[Gen3Step]]]([(*start, [])])
        while waiting:
            square, level, path = waiting.popleft()
            for direction in DIRECTIONS:
                step = self._step(square, level, direction)
                if step and step.warp:
                    yield [*path, step]
                elif step:
                    block, behaviour = self._at(step.end)
                    state = step.end, level if block >> 12 == _BRIDGE else block >> 12
                    if state not in seen:
                        seen.add(state)
                        yield [*path, step]
                        if within(step.end) and behaviour not in self._tiles.movers:
                            waiting.append((*state, [*path, step]))

    def _step(self, square: Square, level: int, direction: Direction) -> Gen3Step | None:
        """The game's own checks, in its order."""
        tiles, (x, y), (dx, dy) = self._tiles, square, DIRECTIONS[direction]
        ahead, here = (x + dx, y + dy), self._at(square)[1]
        block, there = self._at(ahead)
        if tiles.pushed_warps.get(here) == direction and square in self.warps:
            return Gen3Step(direction, ahead, square)
        if there == _DOOR and direction == "up" and ahead in self.warps:
            return Gen3Step(direction, ahead, ahead)
        if self.ledge(ahead) == direction:
            return Gen3Step(direction, (x + 2 * dx, y + 2 * dy))
        if (
            self.is_solid(ahead)
            or here in tiles.walls[direction]
            or there in tiles.walls[_OPPOSITE[direction]]
        ):
            return None
        if level != _ANY_LEVEL and block >> 12 not in (level, _ANY_LEVEL, _BRIDGE):
            if not (self._is_surfing and (level, block >> 12) == (_WATER_LEVEL, _GROUND_LEVEL)):
                return None
            level = _GROUND_LEVEL
        if ahead in self.occupied and (level == _ANY_LEVEL or self.occupied[ahead] in (level, _ANY_LEVEL)):
            return None
        return Gen3Step(direction, ahead, ahead if there in tiles.warps and ahead in self.warps else None)


class Gen3ScreenGrid(Grid):
    """The screen also shows half a row above these squares, and half a row below."""

    player_pixel = (112, 72)

    def __init__(self, terrain: Gen3Terrain) -> None:
        self.terrain = terrain
        self.player = x, y = terrain.player.square
        self.squares = [(x + dx, y + dy) for dy in _SCREEN_ROWS for dx in _SCREEN_COLUMNS]
        self.paths: dict[Square, list[Gen3Step]] = {}
        for path in terrain.paths(terrain.is_on_screen):
            if terrain.is_on_screen(end := path[-1].end) and end != self.player:
                self.paths.setdefault(end, path)

    def kind(self, square: Square) -> SquareKind:
        terrain = self.terrain
        if square == self.player:
            return "you"
        if square in self.paths:
            return "walkable"
        if square in terrain.occupied:
            return "occupied"
        return "blocked" if terrain.is_solid(square) or terrain.is_water(square) else "cut off"

    def location(self, square: Square) -> tuple[int, Square]:
        return self.terrain.location(square)
