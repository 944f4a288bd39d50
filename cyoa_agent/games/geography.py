"""The world as the viewer's map draws it, from any game's `Atlas`."""

import io
from collections.abc import Iterable

from PIL import Image

from cyoa_agent.games.cartridge import Area, Geography
from cyoa_agent.levels.backend import Atlas
from cyoa_agent.levels.world.maps import Connection, Direction, Map, Square

_GAP = 8
"""Squares between two groups of maps."""
_ROW_WIDTH = 400
_COLOURS = bytes.fromhex("7f9c6c f1e7c4 b4d184 8fc0d8")  # Obstacle, ground, grass, water.


def geography_of(atlas: Atlas, drawn_over: Iterable[tuple[str, str]] = ()) -> Geography:
    """The outdoor maps joined edge to edge. Groups that do not touch are put side by side, in rows.

    `drawn_over` has each town that is joined to nothing, with the map that its neighbours show in its place.
    """
    maps = {number: atlas.map(number) for number in atlas.map_ids.values()}
    covers = {atlas.map(town): atlas.map(shown) for town, shown in drawn_over}
    towns = {landing.map for landing in atlas.landings}
    outdoors = [each for each in maps.values() if each.connections or each.id in towns]
    origins: dict[Map, Square] = {}
    left, top = 0, None
    for root in outdoors or [each for each in maps.values() if each.outdoors]:
        if root in origins or root in covers:
            continue
        if left > _ROW_WIDTH:
            left, top = 0, max(y + each.height + _GAP for each, (_, y) in origins.items())
        joined = _joined(root, maps)
        dx = left - min(x for x, _ in joined.values())
        dy = 0 if top is None else top - min(y for _, y in joined.values())
        origins = {each: (x + dx, y + dy) for each, (x, y) in joined.items()} | origins
        left = max(x + dx + each.width + _GAP for each, (x, _) in joined.items())
    for town, shown in covers.items():
        x, y = origins.pop(shown)
        origins[town] = x - (town.width - shown.width) // 2, y - (town.height - shown.height) // 2
    areas = {m.name: Area(*at, m.width, m.height, _picture(atlas, m)) for m, at in origins.items()}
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
    along_x, along_y = -connection.align[0], -connection.align[1]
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
        inside = maps.get(number)
        if inside and inside not in origins and inside.name not in doors:
            doors[inside.name] = square
            queue += [(warp.map, square) for warp in inside.warps]
    return doors


def _picture(atlas: Atlas, place: Map) -> bytes:
    """A PNG with a pixel for each square."""
    terrain = atlas.terrain(place, place.blocks)
    pixels = bytearray(terrain.stride * place.height)
    for colour, squares in enumerate((terrain.land, terrain.grass, terrain.water), 1):
        for index, bit in enumerate(reversed(f"{squares:b}")):
            if bit == "1":
                pixels[index] = colour
    image = Image.frombytes("P", (terrain.stride, place.height), bytes(pixels))
    image.putpalette(_COLOURS)
    file = io.BytesIO()
    image.crop((0, 0, place.width, place.height)).save(file, "PNG", bits=2)
    return file.getvalue()
