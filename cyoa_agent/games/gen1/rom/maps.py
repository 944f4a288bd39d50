"""Maps as the ROM describes them: tilesets, blocks, connections, warps, and the objects on them."""

import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from io import BytesIO

from cyoa_agent.games.gen1.rom.reader import BANK, END, Rom, chunks, offset
from cyoa_agent.levels.world.maps import DIRECTIONS, Connection, Direction, Map, MapObject, Square, Warp
from cyoa_agent.support.names import number_duplicates

TILESET_HEADER_SIZE, CONNECTION_SIZE, _BLOCK_SIZE = 12, 11, 16
LAST_MAP = 0xFF
"""As a warp's map: the outdoor map that the player came in from."""
SPRITE_MARGIN = 4
EDGES = {Direction.UP: 8, Direction.DOWN: 4, Direction.LEFT: 2, Direction.RIGHT: 1}
"""Each one's bit in a map's header, in the order of their connections."""
TEXT_ID = 0x3F
"""The part of a sprite's last byte that is not `_TRAINER` or `_ITEM`."""
_WALKS, _TRAINER, _ITEM = 0xFE, 0x40, 0x80
_PAD = dict(zip((0x80, 0x40, 0x20, 0x10), DIRECTIONS, strict=True))


class Tileset:
    """Which tiles are what."""

    def __init__(self, rom: Rom, number: int) -> None:
        profile, at = rom.profile, rom.offsets
        self.id = number
        self.header = header = rom.read(at.tilesets + TILESET_HEADER_SIZE * number, TILESET_HEADER_SIZE)
        size = 256 * _BLOCK_SIZE
        blocks = rom.read(offset(header[0], _word(header[1:3])), size).ljust(size, b"\xff")
        self.corners = tuple(blocks[tile::_BLOCK_SIZE] for tile in (4, 6, 12, 14))  # Lower-left tiles.
        """For a block's four squares in reading order, a table from block id to the collision tile."""
        self.passable = set(rom.until(_word(header[5:7])))
        has_water = number in rom.until(at.water_tilesets)
        self.water = set(profile.water_tiles if has_water else ()) - self.passable
        if (dock := profile.dock) and dock.tileset == number:
            self.water.discard(dock.land)
        self.grass = {header[10]} - {END}
        self.trees = {profile.tree_tiles.get(number, END)} - {END}
        self.counters = set(header[7:10]) - {END}
        self.warps = _door_tiles(rom, number) + _listed_tiles(rom, at.warp_tiles, number)
        """A warp on one of these tiles is taken by stepping on it."""
        self.carpets = {way: _listed_tiles(rom, at.carpet_tiles, n) for n, way in enumerate(DIRECTIONS)}
        """A warp is also taken by walking from it towards one of these tiles."""
        ledges = rom.table(at.ledges, 4) if number in profile.ledge_tilesets else []
        self.ledges = [(DIRECTIONS[row[0] >> 2 & 3], row[1], row[2]) for row in ledges]
        """The direction of the jump, the tile stood on, and the ledge's tile."""
        self.land_pairs = [(a, b) for tileset, a, b in rom.table(at.land_pairs, 3) if tileset == number]
        """Pairs of tiles that cannot be walked between. `water_pairs` is the same for surfing."""
        self.water_pairs = [(a, b) for tileset, a, b in rom.table(at.water_pairs, 3) if tileset == number]


def _word(pair: bytes) -> int:
    return int.from_bytes(pair, "little")


def _listed_tiles(rom: Rom, table: int | None, index: int) -> bytes:
    return b"" if table is None else rom.until(rom.follow(table + 2 * index))


def _door_tiles(rom: Rom, number: int) -> bytes:
    table = rom.offsets.door_tiles
    for row in rom.table(table, 3):
        if table and row[0] == number:
            return rom.until(offset(table // BANK, _word(row[1:])), 0)
    return b""


class MapRecord:
    """A map's bytes, split into the records that the game copies to RAM when it loads the map."""

    def __init__(self, rom: Rom, number: int) -> None:
        self.bank, file = rom.data[rom.offsets.map_banks + number], BytesIO(rom.data)
        file.seek(offset(self.bank, rom.word(rom.offsets.map_pointers + 2 * number)))
        self.header = file.read(10)
        self.text_pointers = _word(self.header[5:7])
        self.edges = {way: file.read(CONNECTION_SIZE) for way, bit in EDGES.items() if self.header[9] & bit}
        file.seek(offset(self.bank, _word(file.read(2))))
        self.border_block = file.read(1)
        self.warps_at = file.tell() + 1
        """A ROM offset, as is each of `contents_at`."""
        self.warps = [file.read(4) for _ in range(file.read(1)[0])]
        self.signs = [file.read(3) for _ in range(file.read(1)[0])]
        self.sprites: list[tuple[bytes, bytes]] = []
        """Each with its contents: an item, or an opponent and its team or level."""
        self.contents_at: list[int] = []
        for _ in range(file.read(1)[0]):
            sprite = file.read(6)
            self.contents_at.append(file.tell())
            size = 2 if sprite[5] & _TRAINER else 1 if sprite[5] & _ITEM else 0
            self.sprites.append((sprite, file.read(size)))


@dataclass(frozen=True, eq=False, kw_only=True)
class Gen1Map(Map):
    tileset: Tileset
    record: MapRecord


def parse_map(rom: Rom, number: int, tilesets: Sequence[Tileset], trainers: Sequence[str]) -> Gen1Map:
    profile, record, name = rom.profile, MapRecord(rom, number), rom.profile.map_name(number)
    tileset, rows, columns = record.header[:3]
    sign_names = iter(profile.sign_names.get(name, ()))
    signs = [MapObject(next(sign_names, "Sign"), "sign", (x, y), text=text) for y, x, text in record.signs]
    objects = [*_sprites(rom, number, record, trainers), *signs, *_hidden_objects(rom, number)]
    names = number_duplicates([obj.name for obj in objects])
    follower = profile.follower
    return Gen1Map(
        id=number,
        name=name,
        tileset=tilesets[tileset],
        record=record,
        width=2 * columns,
        height=2 * rows,
        blocks=rom.read(offset(record.bank, _word(record.header[3:5])), rows * columns),
        connections=tuple(_connection(way, edge) for way, edge in record.edges.items()),
        warps=tuple(Warp((x, y), to, index) for y, x, index, to in record.warps),
        objects=tuple(replace(obj, name=unique) for obj, unique in zip(objects, names, strict=True)),
        spinners=dict(_spinners(rom, profile.spinners[name])) if name in profile.spinners else {},
        floors=_floors(rom, profile.elevators[name].floors) if name in profile.elevators else (),
        follower=MapObject(follower.name, "sprite", (0, 0), follower.slot) if follower else None,
        outdoors=tileset in profile.outdoor_tilesets,
        allows_bike=tileset in rom.until(rom.offsets.bike_tilesets) or name in profile.bike_maps,
        allows_escape=tileset in rom.until(rom.offsets.rope_tilesets) and name not in profile.no_rope_maps,
        is_gate=tileset in profile.gate_tilesets,
    )


def _connection(direction: Direction, edge: bytes) -> Connection:
    """The alignment along the edge is signed."""
    y, x = struct.unpack_from("bB" if direction.dx else "Bb", edge, 7)
    return Connection(direction, edge[0], (x, y))


def _sprites(rom: Rom, number: int, record: MapRecord, trainers: Sequence[str]) -> Iterator[MapObject]:
    rows = reversed([*enumerate(rom.table(rom.offsets.toggles, 3))])  # A sprite's first row holds.
    toggles = {row[1]: bit for bit, row in rows if row[0] == number}
    for slot, ((picture, y, x, movement, _, text), contents) in enumerate(record.sprites, 1):
        trainer_class = contents[0] - rom.sizes.first_trainer if text & _TRAINER else 0
        name = trainers[trainer_class - 1] if trainer_class > 0 else rom.profile.sprite_names[picture]
        yield MapObject(
            name=name or "",
            kind="sprite",
            square=(x - SPRITE_MARGIN, y - SPRITE_MARGIN),
            slot=slot,
            text=text & TEXT_ID,
            walks=movement == _WALKS,
            trainer=trainer_class > 0,
            species=contents[0] if trainer_class < 0 else 0,
            item=contents[0] if len(contents) == 1 else 0,
            visibility_bit=toggles.get(slot),
        )


def _hidden_objects(rom: Rom, number: int) -> Iterator[MapObject]:
    listed, pointers = rom.offsets.hidden_object_maps, rom.offsets.hidden_objects
    maps = [row[0] for row in rom.table(listed, 1 if pointers else 3)]
    if listed is None or number not in maps or rom.profile.map_name(number) in rom.profile.no_hidden_objects:
        return
    names = {place: name for name, places in rom.profile.hidden_objects.items() for place in places}
    start = rom.follow(pointers + 2 * maps.index(number) if pointers else listed + 3 * maps.index(number) + 1)
    for y, x, _, bank, low, high in rom.table(start, 6):
        if name := names.get(offset(bank, high << 8 | low)):
            yield MapObject(name, "hidden_object", (x, y))


def _spinners(rom: Rom, table: int) -> Iterator[tuple[Square, Square]]:
    for y, x, low, high in rom.table(table, 4):
        end = (x, y)
        for button, count in rom.table(offset(table // BANK, high << 8 | low), 2):
            end = _PAD[button].of(end, count)
        yield (x, y), end


def _floors(rom: Rom, table: int) -> tuple[tuple[int, int], ...]:
    """A count and a list of the floors' names come first, and then each floor's warp and map."""
    count = rom.data[table]
    return tuple((number, warp) for warp, number in chunks(rom.read(table + count + 2, 2 * count), 2))
