"""What each tile of a tileset means for someone walking on it."""

from collections.abc import Mapping
from dataclasses import dataclass

from cyoa_agent.games.gen1.rom.reader import BANK, END, Rom, offset
from cyoa_agent.levels.world.maps import DIRECTIONS, Direction

TILESET_HEADER_SIZE = 12
_BLOCK_SIZE = 16


@dataclass(frozen=True, eq=False)
class Tileset:
    id: int
    corners: tuple[bytes, ...]
    """For a block's four squares in reading order, a table from block id to the square's collision tile."""
    passable: frozenset[int]
    water: frozenset[int]
    grass: frozenset[int]
    trees: frozenset[int]
    counters: frozenset[int]
    warps: frozenset[int]
    """A warp on one of these tiles is taken by stepping on it."""
    doors: frozenset[int]
    """A player who arrives on one of these tiles automatically steps down from it."""
    carpets: Mapping[Direction, frozenset[int]]
    """A warp is also taken by walking from it towards one of these tiles."""
    ledges: tuple[tuple[Direction, int, int], ...]
    """The direction of the jump, the tile stood on, and the ledge's tile."""
    land_pairs: tuple[tuple[int, int], ...]
    """Pairs of tiles that cannot be walked between. `water_pairs` is the same for surfing."""
    water_pairs: tuple[tuple[int, int], ...]
    outdoors: bool
    allows_bike: bool


def parse_tileset(rom: Rom, number: int) -> Tileset:
    profile, header = rom.profile, rom.offsets.tilesets + TILESET_HEADER_SIZE * number
    start = offset(rom.data[header], rom.word(header + 1))
    blocks = rom.data[start : start + 256 * _BLOCK_SIZE].ljust(256 * _BLOCK_SIZE, b"\xff")
    passable = frozenset(rom.until(rom.word(header + 5)))
    water = set(profile.water_tiles if bytes([number]) in rom.table(rom.offsets.water_tilesets, 1) else ())
    if (dock := profile.dock) and dock.tileset == number:
        water.discard(dock.land)
    doors = frozenset(_door_tiles(rom, number))
    ledges = rom.table(rom.offsets.ledges, 4) if number in profile.ledge_tilesets else []
    return Tileset(
        id=number,
        corners=tuple(blocks[tile::_BLOCK_SIZE] for tile in (4, 6, 12, 14)),  # Lower-left tiles.
        passable=passable,
        water=frozenset(water - passable),
        grass=frozenset({rom.data[header + 10]} - {END}),
        trees=frozenset({profile.tree_tiles.get(number, END)} - {END}),
        counters=frozenset(rom.data[header + 7 : header + 10]) - {END},
        warps=doors | _listed_tiles(rom, rom.offsets.warp_tiles, number),
        doors=doors,
        carpets={
            way: _listed_tiles(rom, rom.offsets.carpet_tiles, index) for index, way in enumerate(DIRECTIONS)
        },
        ledges=tuple((DIRECTIONS[row[0] >> 2 & 3], row[1], row[2]) for row in ledges),
        land_pairs=tuple(
            (row[1], row[2]) for row in rom.table(rom.offsets.land_pairs, 3) if row[0] == number
        ),
        water_pairs=tuple(
            (row[1], row[2]) for row in rom.table(rom.offsets.water_pairs, 3) if row[0] == number
        ),
        outdoors=number in profile.outdoor_tilesets,
        allows_bike=bytes([number]) in rom.table(rom.offsets.bike_tilesets, 1),
    )


def _listed_tiles(rom: Rom, table: int | None, index: int) -> frozenset[int]:
    return frozenset(() if table is None else rom.until(rom.follow(table + 2 * index)))


def _door_tiles(rom: Rom, number: int) -> bytes:
    table = rom.offsets.door_tiles
    if table is None:
        return b""
    for row in rom.table(table, 3):
        if row[0] == number:
            return rom.until(offset(table // BANK, int.from_bytes(row[1:], "little")), 0)
    return b""
