"""Generation 3's blocks, and the steps that they allow.

The game has 16 bits for a square, of which most choose a picture. A map's `blocks` keep only what bears on
walking, as two planes of a byte a square: its behaviour, and then its elevation and its `Cover`. Each row
has a spare byte, so that an index into a plane is a bit of a bitboard.
"""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import cached_property

from cyoa_agent.games.gen3.profile import Tiles
from cyoa_agent.games.gen3.world.facts import Behaviours
from cyoa_agent.levels.world.maps import DIRECTIONS, Direction, Map, Square
from cyoa_agent.levels.world.terrain import COSTS, StepRule, Terrain, shifted

_ANY, _WATER, _SHORE = 0, 1, 3
"""Elevations. Stairs have the first, which joins all others. Surfing begins and ends only at the last."""
_COSTS = COSTS | {move: 2 * COSTS[move] for move in ("Surf", "Cut", "RockSmash", "Waterfall")}
"""The player runs, so a field move takes the time of more steps."""


class Cover(IntEnum):
    """What is on a square. Trees and rocks are sprites in the game."""

    NONE = 0
    WALL = 1
    TREE = 2
    ROCK = 3
    LOCK = 4


class Blocks:
    """A map's blocks, to be read and changed by square."""

    def __init__(self, blocks: bytes, width: int) -> None:
        self._bytes, self._width, self._plane = bytearray(blocks), width, len(blocks) // 2

    def __bytes__(self) -> bytes:
        return bytes(self._bytes)

    def __contains__(self, square: Square) -> bool:
        return 0 <= square[0] < self._width and 0 <= self._index(square) < self._plane

    def _index(self, square: Square) -> int:
        return square[1] * (self._width + 1) + square[0]

    def behaviour(self, square: Square) -> int:
        return self._bytes[self._index(square)] if square in self else 0

    def cover(self, square: Square) -> int:
        return self._bytes[self._plane + self._index(square)] & 15 if square in self else Cover.WALL

    def put(self, square: Square, cover: int, behaviour: int | None = None) -> None:
        if square in self:
            index = self._index(square)
            self._bytes[self._plane + index] = self._bytes[self._plane + index] & 0xF0 | cover
            self._bytes[index] = self._bytes[index] if behaviour is None else behaviour

    def squares(self, behaviour: int) -> Iterator[Square]:
        index = -1
        while (index := self._bytes.find(behaviour, index + 1, self._plane)) >= 0:
            yield index % (self._width + 1), index // (self._width + 1)


class Gen3Terrain(Terrain):
    def __init__(self, place: Map, blocks: bytes, tiles: Tiles, kinds: Behaviours) -> None:
        super().__init__(place)
        self._tiles, self._kinds = tiles, kinds
        self._behaviours, self._heights = blocks[: len(blocks) // 2], blocks[len(blocks) // 2 :]
        free, wet = self._covered(Cover.NONE), self.behaving(*kinds.water)
        self._levels = {
            level: _bitboard(self._heights, range(16 * level, 16 * level + 16))
            for level in {0, _WATER, _SHORE, *(height >> 4 for height in set(self._heights))}
        }
        self._falls = free & self.behaving(kinds.waterfall)
        self.land = free & ~self._levels[_WATER] & ~wet & ~self._falls
        self.water = free & (self._levels[_WATER] | (self._levels[_ANY] & wet)) & ~self._falls
        self.open_water = self.water & self._levels[_WATER] & wet
        self.currents = self.water & self.behaving(*kinds.currents)
        self.grass = self.behaving(*kinds.grass)
        self.trees, self.rocks = self._covered(Cover.TREE), self._covered(Cover.ROCK)
        self.doors = self._covered(Cover.LOCK)
        self.counters, self.pads = self.behaving(kinds.counter), self.behaving(kinds.pad)
        warps = self.of_squares(warp.square for warp in place.warps)
        self.holes = (warps & self.behaving(kinds.hole)) | self.behaving(kinds.cracked_ice)
        self._doorways = warps & self.behaving(kinds.door)
        self.portals = (warps & free & self.behaving(*tiles.warps)) | self._doorways | self.holes
        self._pushed = {
            way: warps & self.behaving(*(kind for kind, to in tiles.pushed_warps.items() if to is way))
            for way in DIRECTIONS
        }
        self._standing = self.land | self.trees | self.rocks | self.doors

    def behaving(self, *behaviours: int) -> int:
        return _bitboard(self._behaviours, behaviours)

    def _covered(self, cover: Cover) -> int:
        return _bitboard(self._heights, range(cover, 256, 16))

    def is_warp(self, square: Square) -> bool:
        """Many are listed on plain ground, where they do nothing."""
        return any(self.bit(square) & squares for squares in (self.portals, *self._pushed.values()))

    def takes_warp(self, square: Square, direction: Direction) -> bool:
        """A step off thin ice leaves a hole, for the next try."""
        if self.bit(square) & self.behaving(self._kinds.thin_ice):
            return self.can_step(square, direction) and not self.bit(direction.of(square)) & self.holes
        return bool(self.bit(square) & self._pushed[direction])

    def elevation(self, square: Square) -> int:
        return self._heights[self.bit(square).bit_length() - 1] >> 4 if self.bit(square) else _ANY

    def is_level(self, one: Square, other: Square) -> bool:
        return len({self.elevation(one), self.elevation(other)} - {_ANY}) < 2

    def can_cross(self, square: Square, direction: Direction, far: "Gen3Terrain", landing: Square) -> bool:
        """Whether a step off the edge, on foot or already surfing, gets onto the next map."""
        here, there, walls = self.bit(square), far.bit(landing), self._tiles.walls
        if here & self.behaving(*walls[direction]) or there & far.behaving(*walls[direction.opposite]):
            return False
        if here & self.water:
            return bool(there & (far.water | (far.land & far._levels[_SHORE])))
        is_level = len({self.elevation(square), far.elevation(landing)} - {_ANY}) < 2
        return bool(here & self._standing and there & far._standing and is_level)

    def banks(self, direction: Direction) -> int:
        """The game makes the same test for a rod as for Surf."""
        shore = self._standing & self._levels[_SHORE] & self._unwalled[direction]
        return shore & self.before(self.open_water, direction)

    def ledges(self, direction: Direction) -> int:
        return self.behaving(self._kinds.ledges[direction])

    @cached_property
    def _unwalled(self) -> dict[Direction, int]:
        """For each direction, the squares that no fence, ledge or warp keeps one from leaving that way."""
        walls = self._tiles.walls
        return {
            way: ~(self.behaving(*walls[way]) | self._pushed[way])
            & ~self.before(self.behaving(*walls[way.opposite]) | self.ledges(way), way)
            for way in DIRECTIONS
        }

    def _level(self, direction: Direction) -> int:
        """Of those, the squares whose elevation allows it too."""
        stairs = squares = self._levels[_ANY]
        for level in self._levels.values():
            squares |= level & self.before(level | stairs, direction)
        return squares & self._unwalled[direction]

    @cached_property
    def step_rules(self) -> tuple[StepRule, ...]:  # type: ignore[override]
        return tuple(rule for direction in DIRECTIONS for rule in self._step_rules(direction) if rule.sources)

    def _step_rules(self, direction: Direction) -> Iterator[StepRule]:
        def rule(sources: int, targets: int, kind: str, distance: int = 1) -> StepRule:
            able = sources & self.before(targets, direction, distance)
            return StepRule(able, distance * self.shift(direction), direction, kind, _COSTS[kind])

        shore, ice = self._levels[_SHORE], self.land & self.behaving(self._kinds.ice)
        on_foot, afloat = self._standing & self._level(direction), self.water & self._unwalled[direction]
        ashore = on_foot | (afloat & self.before(shore, direction))
        walk = rule(ashore, self.land & ~self.grass & ~ice, "walk")
        doors = rule(self._standing, self._doorways if direction is Direction.UP else 0, "walk")
        yield walk._replace(sources=walk.sources | doors.sources | rule(afloat, self.water, "walk").sources)
        yield rule(ashore, self.land & self.grass, "grass")
        yield rule(self.banks(direction), self.open_water, "Surf")
        yield rule(on_foot, self.trees, "Cut")
        yield rule(on_foot, self.rocks, "RockSmash")
        yield rule(on_foot, self.doors, "unlock")
        yield rule(self._standing & self.before(self.ledges(direction), direction), self.land, "ledge", 2)
        for distance, sliding in self._runs(on_foot, ice, direction):
            goes_on = on_foot & self.before(self.land, direction)
            yield rule(sliding, ~goes_on, "slide", distance)
            yield rule(sliding & self.before(goes_on, direction, distance), ~ice, "slide", distance + 1)
        for distance, riding in self._runs(afloat, self._falls, direction) if direction.dy else ():
            yield rule(
                riding, self.water, "slide" if direction is Direction.DOWN else "Waterfall", distance + 1
            )

    def _runs(self, sources: int, ground: int, direction: Direction) -> Iterator[tuple[int, int]]:
        """Each distance, with the sources that have that much of this ground straight ahead."""
        distance = 1
        while sources := sources & self.before(ground, direction, distance):
            yield distance, sources
            distance += 1

    @cached_property
    def pushable(self) -> dict[Direction, int]:  # type: ignore[override]
        """A boulder steps as a person does. It is pushed from a square of its own elevation."""
        return {
            way: self._level(way)
            & self.before(self.land, way)
            & shifted(self.land & self._level(way), self.shift(way))
            for way in DIRECTIONS
        }


def _bitboard(plane: bytes, wanted: Iterable[int]) -> int:
    table = bytearray(b"0" * 256)
    for byte in wanted:
        table[byte] = ord("1")
    return int(plane.translate(table)[::-1], 2)
