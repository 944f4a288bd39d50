"""The map of where a run has been: the outdoor maps joined edge to edge, and a dot at each door taken."""

import io
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from PIL import Image

from cyoa_agent.analysis.events import EventIndex
from cyoa_agent.cartridge import Cartridge
from cyoa_agent.gen1.rom.geometry import Direction, Square
from cyoa_agent.gen1.rom.maps import LAST_MAP, Connection, Map
from cyoa_agent.gen1.world.terrain import Terrain
from cyoa_agent.support.caching import owned_cache
from cyoa_agent.web.rendering import data_url

SMALLEST = 60
"""The least width and height shown, in squares."""
GAP = 8
_COLOURS = bytes.fromhex("7f9c6c f1e7c4 b4d184 8fc0d8")  # Obstacle, ground, grass, water.


@dataclass(frozen=True, slots=True)
class Area:
    x: int
    y: int
    width: int
    height: int
    picture: str


@dataclass(frozen=True, slots=True)
class Geography:
    areas: dict[str, Area]
    doors: dict[str, Square]
    """For each indoor map: the outdoor square that is fewest doors from it."""


@dataclass(frozen=True, slots=True)
class WorldMap:
    box: tuple[float, float, float, float]
    areas: list[tuple[str, Area, int]]
    """Each with the turn that first led there."""
    doors: list[tuple[Square, list[str]]]
    here: tuple[float, float] | None
    visited: int
    longest: list[tuple[str, int]]
    """The places where most turns were spent, with how many."""


def world_map(
    cartridge: Cartridge | None, chronicle: EventIndex, turn: int, place: str, position: Square
) -> WorldMap:
    """As it was when that turn was shown, or just after it if the player has moved on to `place`."""
    world = _geography(cartridge) if cartridge else Geography({}, {})
    visited = {name: first for name, first in chronicle.arrivals.items() if first < turn or name == place}
    areas = [
        (name, world.areas[name], max(first, 1)) for name, first in visited.items() if name in world.areas
    ]
    doors: dict[Square, list[str]] = {}
    for name in filter(world.doors.__contains__, visited):
        doors.setdefault(world.doors[name], []).append(name)
    if area := world.areas.get(place):
        here: Square | None = area.x + position[0], area.y + position[1]
    else:
        here = world.doors.get(place)
    if here and not areas:  # The game starts indoors: show what is around the house.
        areas = [(name, each, 1) for name, each in world.areas.items() if _covers(each, here)]
    corners = [at for _, a, _ in areas for at in ((a.x, a.y), (a.x + a.width, a.y + a.height))]
    spent: Counter[str] = Counter()
    for (start, name), (end, _) in pairwise([*(s for s in chronicle.stays if s[0] <= turn), (turn + 1, "")]):
        spent[name] += end - start
    return WorldMap(
        box=_box([*corners, *doors]),
        areas=areas,
        doors=list(doors.items()),
        here=here and (here[0] + 0.5, here[1] + 0.5),
        visited=len(visited),
        longest=[each for each in spent.most_common(4) if each[0]][:3],
    )


def _covers(area: Area, square: Square) -> bool:
    return 0 <= square[0] - area.x < area.width and 0 <= square[1] - area.y < area.height


def _box(points: list[Square]) -> tuple[float, float, float, float]:
    xs, ys = [x for x, _ in points] or [0], [y for _, y in points] or [0]
    side = max(max(xs) - min(xs), max(ys) - min(ys), SMALLEST) * 1.12
    return (min(xs) + max(xs) - side) / 2, (min(ys) + max(ys) - side) / 2, side, side


@owned_cache(maxsize=4)
def _geography(cartridge: Cartridge) -> Geography:
    maps = {number: cartridge.map(number) for number in cartridge.map_ids.values()}
    outdoors = [each for each in maps.values() if each.connections]
    origins: dict[Map, Square] = {}
    for root in outdoors or [each for each in maps.values() if each.tileset.outdoors]:
        if root not in origins:
            joined = _joined(root, maps)
            right = max((x + each.width + GAP for each, (x, _) in origins.items()), default=0)
            shift = right - min(x for x, _ in joined.values())
            origins = {each: (x + shift, y) for each, (x, y) in joined.items()} | origins
    areas = {m.name: Area(*at, m.width, m.height, _picture(cartridge, m)) for m, at in origins.items()}
    return Geography(areas, _doors(origins, maps))


def _joined(root: Map, maps: dict[int, Map]) -> dict[Map, Square]:
    origins, queue = {root: (0, 0)}, [root]
    for place in queue:
        for connection in place.connections:
            if (other := maps.get(connection.map)) and other not in origins:
                (x, y), (dx, dy) = origins[place], _offset(place, other, connection)
                origins[other] = x + dx, y + dy
                queue.append(other)
    return origins


def _offset(place: Map, other: Map, connection: Connection) -> Square:
    along_x, along_y = (-((byte + 128) % 256 - 128) for byte in connection.align)
    return {
        Direction.UP: (along_x, -other.height),
        Direction.DOWN: (along_x, place.height),
        Direction.LEFT: (-other.width, along_y),
        Direction.RIGHT: (place.width, along_y),
    }[connection.direction]


def _doors(origins: dict[Map, Square], maps: dict[int, Map]) -> dict[str, Square]:
    doors: dict[str, Square] = {}
    queue = [(w.map, (x + w.square[0], y + w.square[1])) for m, (x, y) in origins.items() for w in m.warps]
    for number, square in queue:
        inside = maps.get(number) if number != LAST_MAP else None
        if inside and inside not in origins and inside.name not in doors:
            doors[inside.name] = square
            queue += [(warp.map, square) for warp in inside.warps]
    return doors


def _picture(cartridge: Cartridge, place: Map) -> str:
    """A pixel for each square."""
    terrain = Terrain(cartridge, place, place.blocks)
    pixels = bytearray(len(terrain.tiles))
    for colour, squares in enumerate((terrain.land, terrain.grass, terrain.water), 1):
        for index, bit in enumerate(reversed(f"{squares:b}")):
            if bit == "1":
                pixels[index] = colour
    image = Image.frombytes("P", (terrain.stride, place.height), bytes(pixels))
    image.putpalette(_COLOURS)
    file = io.BytesIO()
    image.crop((0, 0, place.width, place.height)).save(file, "PNG", bits=2)
    return data_url(file.getvalue())
