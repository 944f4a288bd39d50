"""For an `Atlas`: making a map's exits from its warps, edges and ferries."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from cyoa_agent.levels.backend import Atlas
from cyoa_agent.levels.world.maps import Direction, Exit, Location, Map, Square, manhattan_distance
from cyoa_agent.levels.world.terrain import DistanceField, Terrain
from cyoa_agent.support.names import number_duplicates


def named(atlas: Atlas, place: Map, exits: Sequence[Exit]) -> tuple[Exit, ...]:
    """Each is called after the map that it leads to, unless it is a door with a name of its own."""
    doors = atlas.facts.door_names if place.outdoors else {}
    beyond = (atlas.map(found.landing.map).name for found in exits)
    names = number_duplicates([doors.get(name, name) for name in beyond])
    return tuple(replace(found, name=name) for found, name in zip(exits, names, strict=True))


def doorways(warps: Iterable[Exit]) -> list[Exit]:
    """Adjacent warps that lead to the same map count as one exit."""
    found: list[Exit] = []
    for warp in warps:
        for index, doorway in enumerate(found):
            beside = any(manhattan_distance(warp.squares[0], square) == 1 for square in doorway.squares)
            if beside and doorway.landing.map == warp.landing.map:
                found[index] = replace(doorway, squares=(*doorway.squares, *warp.squares))
                break
        else:
            found.append(warp)
    return found


def ferries(atlas: Atlas, place: Map) -> Iterator[Exit]:
    """From a port to every other, whether or not a ferry runs there yet."""
    ports = atlas.facts.ports
    for name, port in ports.items() if place.name in ports else ():
        if name != place.name:
            landing = Location(atlas.map_ids[name], port.at)
            yield Exit("", "ferry", (ports[place.name].at,), landing, Direction.DOWN)


def edges(
    near: Terrain, far: Terrain, direction: Direction, crossings: Iterable[tuple[Square, Square]]
) -> Iterator[Exit]:
    """One exit for each pair of regions that meet at an edge, the main ones first.

    `crossings` has each square from which the edge can be crossed, with where that lands.
    """
    near_regions, far_regions = _Regions(near), _Regions(far)
    meeting: dict[tuple[int, int], dict[Square, Square]] = {}
    for square, landing in crossings:
        regions = near_regions.around(square), far_regions.around(landing)
        if near_regions.leads_on(square, direction) and far_regions.leads_on(landing, direction.opposite):
            meeting.setdefault(regions, {})[square] = landing

    def rank(regions: tuple[int, int]) -> tuple[bool, int]:
        return bool(regions[0] & near.water), -min(region.bit_count() for region in regions)

    for regions in sorted(meeting, key=rank):
        squares, lanes = zip(*_open_lanes(far, meeting[regions]), strict=True)
        middle = Location(far.map.id, lanes[len(lanes) // 2])
        yield Exit("", "edge", squares, middle, direction, lanes=lanes)


def border(place: Map, direction: Direction) -> list[Square]:
    if direction.dx:
        return [(0 if direction.dx < 0 else place.width - 1, y) for y in range(place.height)]
    return [(x, 0 if direction.dy < 0 else place.height - 1) for x in range(place.width)]


def _open_lanes(far: Terrain, crossings: dict[Square, Square]) -> list[tuple[Square, Square]]:
    """The crossings, without those that land in a dead end behind a sprite that never moves."""
    sprites = (obj for obj in far.map.objects if obj.kind == "sprite")
    fixed = far.of_squares(obj.square for obj in sprites if not obj.walks and obj.visibility_bit is None)
    main = max(map(_Regions(far, fixed).around, crossings.values()), key=int.bit_count)
    return [(square, landing) for square, landing in crossings.items() if main & far.bit(landing)]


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

    def leads_on(self, square: Square, own_edge: Direction) -> bool:
        """Whether a square connects to a warp, a sprite or another edge, and so is not just scenery."""
        terrain, region = self._terrain, self.around(square)
        if region not in self._reach:
            uphill = [rule.reversed() for rule in terrain.step_rules if rule.kind == "ledge"]
            self._reach[region] = DistanceField([*terrain.step_rules, *uphill], region).reached
        place = terrain.map
        others = [each.direction for each in place.connections if each.direction is not own_edge]
        edges = [square for edge in others for square in border(place, edge)]
        destinations = [warp.square for warp in place.warps]
        destinations += [obj.square for obj in place.objects if obj.kind == "sprite"]
        return bool(self._reach[region] & terrain.of_squares(destinations or edges))
