"""Generation 1's maps: what their tiles allow, and their exits.

Exits are computed from the ROM alone, so their names, and their rows' ids, never change.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property

from cyoa_agent.games.gen1.profile.schema import Profile
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.rom.maps import LAST_MAP, Gen1Map
from cyoa_agent.levels.backend import Atlas
from cyoa_agent.levels.world.exits import border, doorways, edges, named
from cyoa_agent.levels.world.maps import (
    DIRECTIONS,
    Connection,
    Direction,
    Exit,
    Location,
    Map,
    MapObject,
    Square,
    SwitchesOn,
    Warp,
    manhattan_distance,
)
from cyoa_agent.levels.world.terrain import COSTS, StepRule, Terrain
from cyoa_agent.support.caching import owned_cache

NO_TILE = 0xFF


class Gen1Terrain(Terrain):
    map: Gen1Map

    def __init__(self, cartridge: Cartridge, place: Gen1Map, blocks: bytes) -> None:
        super().__init__(place)
        self.tiles = _collision_tiles(place, blocks)
        tileset, profile = place.tileset, cartridge.profile
        self.land = self.of_tiles(tileset.passable)
        self.water = self.of_tiles(tileset.water)
        self.grass = self.of_tiles(tileset.grass)
        self.trees = self.of_tiles(tileset.trees)
        locked = profile.locked_doors
        self.doors = self.of_tiles(locked.tiles.get(place.name, ()) if locked else ())
        self.holes = self.of_squares((x, y) for x, y, *_ in profile.holes.get(place.name, ()))
        self.portals = self.of_squares(warp.square for warp in place.warps) & self.of_tiles(tileset.warps)
        self.portals |= self.holes
        self.open_water = self.water & self.of_tiles(profile.water_tiles[:1])
        self.counters = self.of_tiles(tileset.counters)
        self.pads = self.of_tiles([profile.pad_tiles[tileset.id]] if tileset.id in profile.pad_tiles else [])
        self._profile = profile

    def takes_warp(self, square: Square, direction: Direction) -> bool:
        profile, place, ahead = self._profile, self.map, direction.of(square)
        by_carpet = place.tileset.id in profile.carpet_tilesets or place.name in profile.carpet_maps
        if not by_carpet or place.name in profile.edge_maps:
            return not self.bit(ahead)
        carpets = profile.own_carpets.get(place.name, place.tileset.carpets[direction])
        return self.tile(ahead) in carpets or not self.bit(ahead)

    def tile(self, square: Square) -> int:
        return self.tiles[square[1] * self.stride + square[0]] if self.bit(square) else NO_TILE

    def of_tiles(self, tiles: Iterable[int]) -> int:
        table = bytearray(b"0" * 256)
        for tile in tiles:
            table[tile] = ord("1")
        return int(self.tiles.translate(table)[::-1], 2)

    @cached_property
    def step_rules(self) -> tuple[StepRule, ...]:  # type: ignore[override]
        return tuple(rule for direction in DIRECTIONS for rule in self._step_rules(direction) if rule.sources)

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
    def pushable(self) -> dict[Direction, int]:  # type: ignore[override]
        """The game compares the height of the player's square with that of the square beyond the boulder."""
        room, pairs = self.land & ~self.of_tiles(self._profile.boulder_stops), self.map.tileset.land_pairs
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

    def _height_barriers(self, pairs: list[tuple[int, int]], direction: Direction, distance: int = 1) -> int:
        """The squares where the game's tile-pair collisions, which model height, forbid the step."""
        return self._between([*pairs, *((b, a) for a, b in pairs)], direction, distance)


class Gen1Atlas(Atlas):
    facts: Profile

    def __init__(self, cartridge: Cartridge) -> None:
        self._cartridge = cartridge
        self.facts = cartridge.profile
        self.map_ids = cartridge.map_ids
        self.landings = self._read_landings()

    def map(self, which: int | str) -> Gen1Map:
        return self._cartridge.map(which)

    @owned_cache(maxsize=512)
    def terrain(self, place: Map, blocks: bytes) -> Gen1Terrain:
        return Gen1Terrain(self._cartridge, self.map(place.id), blocks)

    @owned_cache()
    def exits(self, place: Map) -> tuple[Exit, ...]:
        exits = [
            *(edge for connection in place.connections for edge in self._edges(place, connection)),
            *(self._floors(place) if place.floors else doorways(self._warps(place))),
            *self._holes(place),
        ]
        return named(self, place, exits)

    def role_of(self, place: Map, obj: MapObject) -> str:
        return self._cartridge.script_of(self.map(place.id), obj)

    def with_gates(self, place: Map, blocks: bytes, switches_on: SwitchesOn | None) -> bytes:
        changed, gates = bytearray(blocks), self.facts.gates.get(place.name)
        for gate in gates.blocks if gates else ():
            index = gate.at[1] * place.width // 2 + gate.at[0]
            if switches_on is None:
                changed[index] = gate.open
            elif switch := gate.opened_by or gate.shut_by:
                shut = place.blocks[index] if gate.shut is None else gate.shut
                changed[index] = gate.open if (switch in switches_on) == bool(gate.opened_by) else shut
        return bytes(changed)

    def grows_back(self, place: Map, index: int) -> bool:
        tileset, block = self.map(place.id).tileset, place.blocks[index]
        return any(corner[block] in tileset.trees for corner in tileset.corners)

    def _read_landings(self) -> list[Location]:
        rom, table = self._cartridge, self._cartridge.offsets.fly_landings
        if table is None:
            return []
        entries = range(table, rom.follow(table + 2), 4)  # The first record follows the table.
        records = ((rom.data[entry], rom.follow(entry + 2)) for entry in entries)
        return [Location(town, (rom.data[at + 3], rom.data[at + 2])) for town, at in records]

    def _warps(self, place: Map) -> Iterator[Exit]:
        for warp in place.warps:
            if (landing := self._landing(place, warp)) and landing.map != place.id:
                yield Exit("", "warp", (warp.square,), landing)

    def _landing(self, place: Map, warp: Warp) -> Location | None:
        if warp.map != LAST_MAP:
            known = warp.map in self.map_ids.values() and warp.index < len(self.map(warp.map).warps)
            return self._at_warp(warp.map, warp.index) if known else None
        # LAST_MAP is not in the ROM. Pick the outdoor map whose warp with this index arrives nearest here.
        distances = [
            (manhattan_distance(place.warps[entrance.index].square, warp.square), outside.id)
            for outside in self._outdoors
            for entrance in outside.warps[warp.index : warp.index + 1]
            if entrance.map == place.id
        ]
        return self._at_warp(min(distances)[1], warp.index) if distances else None

    def _at_warp(self, map_id: int, index: int) -> Location:
        return Location(map_id, self.map(map_id).warps[index].square)

    @cached_property
    def _outdoors(self) -> list[Map]:
        return [place for place in map(self.map, self.map_ids) if place.outdoors]

    def _floors(self, place: Map) -> Iterator[Exit]:
        door = tuple(warp.square for warp in place.warps)
        for floor, warp in enumerate(place.floors):
            yield Exit("", "elevator", door, self._at_warp(*warp), floor=floor)

    def _holes(self, place: Map) -> Iterator[Exit]:
        drops: dict[Location, list[Square]] = {}
        for x, y, below, landing_x, landing_y in self._cartridge.profile.holes.get(place.name, ()):
            drops.setdefault(Location(self.map_ids[below], (landing_x, landing_y)), []).append((x, y))
        return (Exit("", "hole", tuple(squares), landing) for landing, squares in drops.items())

    def _edges(self, place: Map, connection: Connection) -> Iterator[Exit]:
        beyond = self.map(connection.map)
        near, far = self.terrain(place, place.blocks), self.terrain(beyond, beyond.blocks)
        return edges(near, far, connection.direction, _crossings(near, far, connection))


@owned_cache()
def atlas_of(cartridge: Cartridge) -> Gen1Atlas:
    return Gen1Atlas(cartridge)


def _collision_tiles(place: Gen1Map, blocks: bytes) -> bytes:
    """For each square, the one tile of its four that the game checks for collisions."""
    columns, corners, rows = place.width // 2, place.tileset.corners, []
    for start in range(0, len(blocks), columns):
        for left, right in (corners[:2], corners[2:]):
            row = bytearray([NO_TILE] * (place.width + 1))
            row[0:-1:2] = blocks[start : start + columns].translate(left)
            row[1:-1:2] = blocks[start : start + columns].translate(right)
            rows.append(row)
    return b"".join(rows)


def _crossings(
    near: Gen1Terrain, far: Gen1Terrain, connection: Connection
) -> Iterator[tuple[Square, Square]]:
    """Each square from which the edge can be crossed, with where that lands. A ledge may be jumped."""
    direction, ledges = connection.direction, near.map.tileset.ledges
    for square in border(near.map, direction):
        landing = connection.landing(square)
        here, there, ledge_top = near.bit(square), far.bit(landing), direction.of(square, -1)
        ground = far.land | (far.water if here & near.water else 0)
        if here & (near.land | near.water) and there & ground:
            yield square, landing
        elif there & far.land and (direction, near.tile(ledge_top), near.tile(square)) in ledges:
            yield ledge_top, landing
        elif (direction, near.tile(square), far.tile(landing)) in ledges:
            yield square, direction.of(landing)
