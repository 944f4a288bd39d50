"""A map's exits. They are computed from the ROM alone, so their names, and their rows' ids, never change."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.rom.geometry import Direction, Square
from cyoa_agent.games.gen1.rom.maps import LAST_MAP, Connection, Map, Warp
from cyoa_agent.games.gen1.world.pathfinding import DistanceField
from cyoa_agent.games.gen1.world.terrain import Terrain, terrain_of
from cyoa_agent.support.caching import owned_cache
from cyoa_agent.support.names import number_duplicates


class Location(NamedTuple):
    """A map's id and a square on it."""

    map: int
    square: Square


@dataclass(frozen=True, eq=False)
class Exit:
    """One way to leave a map: a stretch of its edge, a warp, a hole or an elevator's floor."""

    name: str
    """The map that it leads to, with a suffix such as `.2` if several exits lead there."""
    kind: Literal["edge", "warp", "hole", "elevator"]
    squares: tuple[Square, ...]
    landing: Location
    direction: Direction | None = None
    floor: int = 0
    lanes: tuple[Square, ...] = ()
    """For an edge, where each of `squares` leads. `landing` is the middle one."""


@owned_cache()
def exits_of(cartridge: Cartridge, place: Map) -> tuple[Exit, ...]:
    exits = [
        *(edge for connection in place.connections for edge in _edges(cartridge, place, connection)),
        *(_floors(cartridge, place) if place.floors else _warps(cartridge, place)),
        *_holes(cartridge, place),
    ]
    names = number_duplicates([cartridge.map(found.landing.map).name for found in exits])
    return tuple(replace(found, name=name) for found, name in zip(exits, names, strict=True))


def teleport_pads(place: Map) -> Mapping[Square, Square]:
    """The warps that lead to the same map, each with the square that it leads to."""
    return {warp.square: place.warps[warp.index].square for warp in place.warps if warp.map == place.id}


def bearing(way: Exit, others: Iterable[Exit]) -> str:
    """Where an exit lies among those to the same map, such as `northwestern`. Empty if it is alone."""
    twins = [other.squares[0] for other in others if other.landing.map == way.landing.map]
    xs, ys = zip(way.squares[0], *twins, strict=True)
    spread = max(max(xs) - min(xs), max(ys) - min(ys))

    def side(values: tuple[int, ...], low: str, high: str) -> str:
        off_centre = 2 * values[0] - min(values) - max(values)
        return "" if 3 * abs(off_centre) <= spread else low if off_centre < 0 else high

    words = side(ys, "north", "south") + side(xs, "west", "east")
    return f"{words}ern" if words else "middle" if spread else ""


def _distance(a: Square, b: Square) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def _warps(cartridge: Cartridge, place: Map) -> list[Exit]:
    """Adjacent warps that lead to the same map count as one exit."""
    doorways: list[Exit] = []
    for warp in place.warps:
        landing = _landing(cartridge, place, warp)
        if landing is None or landing.map == place.id:
            continue
        for index, doorway in enumerate(doorways):
            beside = any(_distance(warp.square, square) == 1 for square in doorway.squares)
            if beside and doorway.landing.map == landing.map:
                doorways[index] = replace(doorway, squares=(*doorway.squares, warp.square))
                break
        else:
            doorways.append(Exit("", "warp", (warp.square,), landing))
    return doorways


def _landing(cartridge: Cartridge, place: Map, warp: Warp) -> Location | None:
    if warp.map != LAST_MAP:
        known = warp.map in cartridge.map_ids.values() and warp.index < len(cartridge.map(warp.map).warps)
        return Location(warp.map, cartridge.map(warp.map).warps[warp.index].square) if known else None
    # LAST_MAP is not in the ROM. Pick the outdoor map whose warp with this index arrives nearest here.
    candidates = [
        (_distance(place.warps[entrance.index].square, warp.square), Location(outside.id, entrance.square))
        for outside in _outdoors(cartridge)
        for entrance in outside.warps[warp.index : warp.index + 1]
        if entrance.map == place.id
    ]
    return min(candidates)[1] if candidates else None


@owned_cache()
def _outdoors(cartridge: Cartridge) -> list[Map]:
    return [place for place in map(cartridge.map, cartridge.map_ids) if place.tileset.outdoors]


def _floors(cartridge: Cartridge, place: Map) -> Iterator[Exit]:
    door = tuple(warp.square for warp in place.warps)
    for floor, (number, index) in enumerate(place.floors):
        yield Exit(
            "", "elevator", door, Location(number, cartridge.map(number).warps[index].square), floor=floor
        )


def _holes(cartridge: Cartridge, place: Map) -> Iterator[Exit]:
    drops: dict[Location, list[Square]] = {}
    for x, y, below, landing_x, landing_y in cartridge.profile.holes.get(place.name, ()):
        drops.setdefault(Location(cartridge.map_ids[below], (landing_x, landing_y)), []).append((x, y))
    return (Exit("", "hole", tuple(squares), landing) for landing, squares in drops.items())


def _edges(cartridge: Cartridge, place: Map, connection: Connection) -> list[Exit]:
    """One exit for each pair of regions that meet at this edge, the main ones first."""
    beyond, direction = cartridge.map(connection.map), connection.direction
    near, far = terrain_of(cartridge, place, place.blocks), terrain_of(cartridge, beyond, beyond.blocks)
    near_regions, far_regions = _Regions(near), _Regions(far)
    crossings: dict[tuple[int, int], dict[Square, Square]] = {}
    for square, landing in _crossings(near, far, connection):
        regions = near_regions.around(square), far_regions.around(landing)
        if near_regions.leads_on(square, direction) and far_regions.leads_on(landing, direction, back=True):
            crossings.setdefault(regions, {})[square] = landing

    def rank(regions: tuple[int, int]) -> tuple[bool, int]:
        return bool(regions[0] & near.water), -min(region.bit_count() for region in regions)

    ways = [_open_lanes(far, crossings[regions]) for regions in sorted(crossings, key=rank)]
    middles = [Location(beyond.id, list(way.values())[len(way) // 2]) for way in ways]
    return [
        Exit("", "edge", tuple(way), middle, direction, lanes=tuple(way.values()))
        for way, middle in zip(ways, middles, strict=True)
    ]


def _open_lanes(far: Terrain, crossings: dict[Square, Square]) -> dict[Square, Square]:
    """The crossings, without those that land in a dead end behind a sprite that never moves."""
    fixed = (
        t.square for t in far.map.objects if t.kind == "sprite" and not t.walks and t.visibility_bit is None
    )
    regions = _Regions(far, far.of_squares(fixed))
    main = max(map(regions.around, crossings.values()), key=int.bit_count)
    return {square: landing for square, landing in crossings.items() if main & far.bit(landing)}


def _border(place: Map, direction: Direction) -> list[Square]:
    if direction.dx:
        return [(0 if direction.dx < 0 else place.width - 1, y) for y in range(place.height)]
    return [(x, 0 if direction.dy < 0 else place.height - 1) for x in range(place.width)]


def _crossings(near: Terrain, far: Terrain, connection: Connection) -> Iterator[tuple[Square, Square]]:
    """Each square from which the edge can be crossed, with where that lands. A ledge may be jumped."""
    direction = connection.direction
    for square in _border(near.map, direction):
        landing = connection.landing(square)
        here, there, ledge_top = near.bit(square), far.bit(landing), direction.of(square, -1)
        if (here & (near.land | near.water) and there & far.land) or (
            here & near.water and there & far.water
        ):
            yield square, landing
        elif (
            there & far.land
            and (direction, near.tile(ledge_top), near.tile(square)) in near.map.tileset.ledges
        ):
            yield ledge_top, landing
        elif (direction, near.tile(square), far.tile(landing)) in near.map.tileset.ledges:
            yield square, direction.of(landing)


class _Regions:
    """Splits a map into parts that are connected in both directions, on foot or on water."""

    def __init__(self, terrain: Terrain, shut: int = 0) -> None:
        self._terrain, self._shut = terrain, shut
        self._known: list[int] = []
        self._reach: dict[int, int] = {}

    def around(self, square: Square) -> int:
        terrain, bit = self._terrain, self._terrain.bit(square)
        if not any(region & bit for region in self._known):
            step_rules = [rule for rule in terrain.step_rules if rule.kind in ("walk", "grass")]
            shut = self._shut | (terrain.land if bit & terrain.water else 0)
            self._known.append(DistanceField(step_rules, bit, shut).reached)
        return next(region for region in self._known if region & bit)

    def leads_on(self, square: Square, direction: Direction, back: bool = False) -> bool:
        """Whether a square connects to a warp, a sprite or another edge, and so is not just scenery."""
        terrain, region = self._terrain, self.around(square)
        if region not in self._reach:
            uphill = [rule.reversed() for rule in terrain.step_rules if rule.kind == "ledge"]
            self._reach[region] = DistanceField([*terrain.step_rules, *uphill], region).reached
        place = terrain.map
        own = direction.opposite if back else direction
        edges = [s for c in place.connections if c.direction is not own for s in _border(place, c.direction)]
        destinations = [warp.square for warp in place.warps] + [
            t.square for t in place.objects if t.kind == "sprite"
        ]
        return bool(self._reach[region] & terrain.of_squares(destinations or edges))
