"""The present map in characters."""

import string

from cyoa_agent.gen1.rom.geometry import Square
from cyoa_agent.gen1.rom.maps import MapObject
from cyoa_agent.gen1.world.layout import Layout
from cyoa_agent.gen1.world.pathfinding import shifted
from cyoa_agent.support.caching import owned_cache

_KEY = (
    '@ you, . floor, " grass, ~ water, T tree, + locked door, _ ledge, * spinner, # wall; '
    "x across and y down, from 0"
)


@owned_cache(maxsize=32, via="cartridge")
def _ground(layout: Layout) -> list[list[str]]:
    terrain = layout.terrain
    ledges = 0
    for move in terrain.step_rules:
        ledges |= shifted(move.sources, move.shift // 2) if move.kind == "ledge" else 0
    cells = ["#"] * len(terrain.tiles)
    layers = zip(
        '._~"T+',
        (terrain.land, ledges, terrain.water, terrain.grass, terrain.trees, terrain.doors),
        strict=True,
    )
    for mark, squares in [*layers, ("*", terrain.of_squares(layout.map.spinners))]:
        for index, bit in enumerate(reversed(f"{squares:b}")):
            if bit == "1":
                cells[index] = mark
    return [cells[start : start + layout.map.width] for start in range(0, len(cells), terrain.stride)]


@owned_cache(maxsize=4, via="cartridge")
def draw(layout: Layout, player: Square, objects: tuple[tuple[MapObject, Square], ...]) -> str:
    """Exits are capital letters, and people and things small ones."""
    rows, legend = [list(row) for row in _ground(layout)], []
    capitals = string.ascii_uppercase.replace("T", "")
    marks = [(capitals[n % 25], f"go:{way.name}", way.squares) for n, way in enumerate(layout.exits)]
    marks += [(string.ascii_lowercase[n % 26], obj.name, (at,)) for n, (obj, at) in enumerate(objects)]
    for mark, name, squares in [*marks, ("@", "you", (player,))]:
        legend.append(f"{mark} {name} ({squares[0][0]},{squares[0][1]})")
        for x, y in filter(layout.terrain.contains, squares):
            rows[y][x] = mark
    return "\n".join([*map("".join, rows), "", _KEY, "; ".join(legend)])
