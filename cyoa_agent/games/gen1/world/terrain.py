"""A map's squares as bitboards (land, water, grass and so on), and the steps that its tiles allow."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.rom.geometry import DIRECTIONS, Direction, Square
from cyoa_agent.games.gen1.rom.maps import Map
from cyoa_agent.games.gen1.world.pathfinding import StepRule, shifted
from cyoa_agent.support.caching import owned_cache

NO_TILE = 0xFF
COSTS = {"walk": 1, "grass": 2, "ledge": 2, "slide": 6, "Surf": 14, "Cut": 20, "unlock": 8, "take": 40}
"""The time that each kind of step takes, in ordinary steps. Grass costs more because of wild battles,
and picking up an item costs enough that a walk goes round one if it can."""


class Terrain:
    """What a map's tiles allow, ignoring sprites. Each row has one spare bit, so no step wraps round."""

    def __init__(self, cartridge: Cartridge, place: Map, blocks: bytes) -> None:
        self.map = place
        self.stride = place.width + 1
        self.tiles = _collision_tiles(place, blocks)
        tileset, profile = place.tileset, cartridge.profile
        self.land = self.of_tiles(tileset.passable)
        self.water = self.of_tiles(tileset.water)
        self.grass = self.of_tiles(tileset.grass)
        self.trees = self.of_tiles(tileset.trees)
        self.doors = self.of_tiles(
            profile.locked_doors.tiles.get(place.name, ()) if profile.locked_doors else ()
        )
        self.holes = self.of_squares((x, y) for x, y, *_ in profile.holes.get(place.name, ()))
        self.portals = self.of_squares(warp.square for warp in place.warps) & self.of_tiles(tileset.warps)
        self.portals |= self.holes
        """Warps and holes that trigger as soon as the player steps on them."""
        self._boulder_stops = profile.boulder_stops

    def contains(self, square: Square) -> bool:
        return 0 <= square[0] < self.map.width and 0 <= square[1] < self.map.height

    def bit(self, square: Square) -> int:
        """A square's bitboard, which is 0 if the square is off the map."""
        return 1 << square[1] * self.stride + square[0] if self.contains(square) else 0

    def square(self, bit: int) -> Square:
        y, x = divmod(bit.bit_length() - 1, self.stride)
        return x, y

    def tile(self, square: Square) -> int:
        return self.tiles[square[1] * self.stride + square[0]] if self.contains(square) else NO_TILE

    def of_squares(self, squares: Iterable[Square]) -> int:
        return sum(set(map(self.bit, squares)))

    def of_tiles(self, tiles: Iterable[int]) -> int:
        table = bytearray(b"0" * 256)
        for tile in tiles:
            table[tile] = ord("1")
        return int(self.tiles.translate(table)[::-1], 2)

    def shift(self, direction: Direction) -> int:
        return direction.dy * self.stride + direction.dx

    def before(self, squares: int, direction: Direction, distance: int = 1) -> int:
        """The squares from which `direction` leads to one of these."""
        return shifted(squares, -distance * self.shift(direction))

    @cached_property
    def step_rules(self) -> tuple[StepRule, ...]:
        """Every step that the tiles allow a player who has all field moves and keys."""
        return tuple(rule for direction in DIRECTIONS for rule in self._step_rules(direction) if rule.sources)

    def can_step(self, square: Square, direction: Direction) -> bool:
        """Whether an ordinary step, walking or already surfing, is possible from a square."""
        bit = self.bit(square)
        return any(
            m.sources & bit
            for m in self.step_rules
            if m.direction is direction and m.kind in ("walk", "grass")
        )

    def _step_rules(self, direction: Direction) -> Iterator[StepRule]:
        def rule(sources: int, targets: int, kind: str, distance: int = 1) -> StepRule:
            able = sources & self.before(targets, direction, distance)
            return StepRule(able, distance * self.shift(direction), direction, kind, COSTS[kind])

        tileset = self.map.tileset
        standing = self.land | self.trees | self.doors
        on_foot = standing & ~self._height_barriers(tileset.land_pairs, direction)
        by_water = ~self._height_barriers(tileset.water_pairs, direction)
        afloat = self.water & by_water
        walk = rule(on_foot | afloat, self.land & ~self.grass, "walk")
        yield walk._replace(sources=walk.sources | rule(afloat, self.water, "walk").sources)
        yield rule(on_foot | afloat, self.grass & self.land, "grass")
        yield rule(standing & by_water, self.water, "Surf")
        yield rule(standing, self.trees, "Cut")
        yield rule(standing, self.doors, "unlock")
        ledge_tops = self._between(((a, b) for way, a, b in tileset.ledges if way is direction), direction)
        yield rule(ledge_tops, self.land, "ledge", 2)

    @cached_property
    def pushable(self) -> dict[Direction, int]:
        """For each direction, the squares from which the tiles let a boulder be pushed that way.

        The game compares the height of the player's square with that of the square beyond the boulder.
        """
        room, pairs = self.land & ~self.of_tiles(self._boulder_stops), self.map.tileset.land_pairs
        return {
            way: self.before(room, way)
            & self.before(self.land & ~self._height_barriers(pairs, way, 2), way, -1)
            for way in DIRECTIONS
        }

    def _between(self, pairs: Iterable[tuple[int, int]], direction: Direction, distance: int = 1) -> int:
        """The squares that have the first tile of a pair, with the second `distance` squares ahead."""
        squares = 0
        for here, there in pairs:
            squares |= self.of_tiles([here]) & self.before(self.of_tiles([there]), direction, distance)
        return squares

    def _height_barriers(
        self, pairs: tuple[tuple[int, int], ...], direction: Direction, distance: int = 1
    ) -> int:
        """The squares where the game's tile-pair collisions, which model height, forbid the step."""
        return self._between([*pairs, *((b, a) for a, b in pairs)], direction, distance)


@owned_cache(maxsize=512)
def terrain_of(cartridge: Cartridge, place: Map, blocks: bytes) -> Terrain:
    return Terrain(cartridge, place, blocks)


def _collision_tiles(place: Map, blocks: bytes) -> bytes:
    """For each square, the one tile of its four that the game checks for collisions."""
    columns, corners, rows = place.width // 2, place.tileset.corners, []
    for start in range(0, len(blocks), columns):
        for left, right in (corners[:2], corners[2:]):
            row = bytearray([NO_TILE] * (place.width + 1))
            row[0:-1:2] = blocks[start : start + columns].translate(left)
            row[1:-1:2] = blocks[start : start + columns].translate(right)
            rows.append(row)
    return b"".join(rows)
