"""The present map in characters."""

import string

from cyoa_agent.games.gen1.rom.geometry import Square
from cyoa_agent.games.gen1.rom.maps import MapObject
from cyoa_agent.games.gen1.world.layout import Layout
from cyoa_agent.games.gen1.world.pathfinding import shifted
from cyoa_agent.support.caching import owned_cache

_LEGEND = (
    '@ you, . floor, " grass, ~ water, T tree, + locked door, _ ledge, * spinner, # wall; '
    "x across and y down, from 0"
)


@owned_cache(maxsize=32, via="cartridge")
def _terrain_rows(layout: Layout) -> list[list[str]]:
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
    for symbol, squares in [*layers, ("*", terrain.of_squares(layout.map.spinners))]:
        for index, bit in enumerate(reversed(f"{squares:b}")):
            if bit == "1":
                cells[index] = symbol
    return [cells[start : start + layout.map.width] for start in range(0, len(cells), terrain.stride)]


@owned_cache(maxsize=4, via="cartridge")
def draw(layout: Layout, player: Square, objects: tuple[tuple[MapObject, Square], ...]) -> str:
    """Exits are capital letters, and people and things small ones."""
    rows, legend = [list(row) for row in _terrain_rows(layout)], []
    capitals = string.ascii_uppercase.replace("T", "")
    symbols = [(capitals[n % 25], f"go:{way.name}", way.squares) for n, way in enumerate(layout.exits)]
    symbols += [(string.ascii_lowercase[n % 26], obj.name, (at,)) for n, (obj, at) in enumerate(objects)]
    for symbol, name, squares in [*symbols, ("@", "you", (player,))]:
        legend.append(f"{symbol} {name} ({squares[0][0]},{squares[0][1]})")
        for x, y in filter(layout.terrain.contains, squares):
            rows[y][x] = symbol
    return "\n".join([*map("".join, rows), "", _LEGEND, "; ".join(legend)])
