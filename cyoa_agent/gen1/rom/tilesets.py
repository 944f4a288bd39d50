"""What each tile of a tileset means for someone walking on it."""

from collections.abc import Mapping
from dataclasses import dataclass

from cyoa_agent.gen1.rom.geometry import DIRECTIONS, Direction
from cyoa_agent.gen1.rom.reader import END, Rom, offset

_HEADER_SIZE = 12
_BLOCK_SIZE = 16


@dataclass(frozen=True, eq=False)
class Tileset:
    id: int
    corners: tuple[bytes, ...]
    """For a block's four squares in reading order, a table from block to the square's deciding tile."""
    passable: frozenset[int]
    water: frozenset[int]
    grass: frozenset[int]
    trees: frozenset[int]
    counters: frozenset[int]
    warps: frozenset[int]
    """A warp on one of these tiles is taken by stepping on it."""
    doors: frozenset[int]
    """Whoever arrives on one of these steps down from it."""
    carpets: Mapping[Direction, frozenset[int]]
    ledges: tuple[tuple[Direction, int, int], ...]
    land_pairs: tuple[tuple[int, int], ...]
    water_pairs: tuple[tuple[int, int], ...]
    outdoors: bool
    allows_bike: bool


def parse_tileset(rom: Rom, number: int) -> Tileset:
    facts, header = rom.profile.facts, rom.profile.rom["tilesets"] + _HEADER_SIZE * number
    start = offset(rom.data[header], rom.word(header + 1))
    blocks = rom.data[start : start + 256 * _BLOCK_SIZE].ljust(256 * _BLOCK_SIZE, b"\xff")
    passable = frozenset(rom.until(rom.word(header + 5)))
    water = set(facts.get("water_tiles", ()) if bytes([number]) in rom.table("water_tilesets", 1) else ())
    if (dock := facts.get("dock")) and dock["tileset"] == number:
        water.discard(dock["land"])
    doors = frozenset(_door_tiles(rom, number))
    ledges = rom.table("ledges", 4) if number in facts.get("ledge_tilesets", ()) else []
    return Tileset(
        id=number,
        corners=tuple(blocks[tile::_BLOCK_SIZE] for tile in (4, 6, 12, 14)),  # Lower-left tiles.
        passable=passable,
        water=frozenset(water - passable),
        grass=frozenset({rom.data[header + 10]} - {END}),
        trees=frozenset({facts.get("tree_tiles", {}).get(number, END)} - {END}),
        counters=frozenset(rom.data[header + 7 : header + 10]) - {END},
        warps=doors | _listed_tiles(rom, "warp_tiles", number),
        doors=doors,
        carpets={way: _listed_tiles(rom, "carpet_tiles", index) for index, way in enumerate(DIRECTIONS)},
        ledges=tuple((Direction.facing(row[0]), row[1], row[2]) for row in ledges),
        land_pairs=tuple((row[1], row[2]) for row in rom.table("land_pairs", 3) if row[0] == number),
        water_pairs=tuple((row[1], row[2]) for row in rom.table("water_pairs", 3) if row[0] == number),
        outdoors=number in facts["outdoor_tilesets"],
        allows_bike=bytes([number]) in rom.table("bike_tilesets", 1),
    )


def _listed_tiles(rom: Rom, role: str, index: int) -> frozenset[int]:
    table = rom.profile.rom.get(role)
    return frozenset(() if table is None else rom.until(rom.follow(table + 2 * index)))


def _door_tiles(rom: Rom, number: int) -> bytes:
    for index, row in enumerate(rom.table("door_tiles", 3)):
        if row[0] == number:
            return rom.until(rom.follow(rom.profile.rom["door_tiles"] + 3 * index + 1), 0)
    return b""
