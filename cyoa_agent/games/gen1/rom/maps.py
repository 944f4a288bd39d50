"""Maps as the ROM describes them: tilesets, blocks, connections, warps, and the objects on them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from cyoa_agent.games.gen1.rom.tables import BANK, END, Rom, offset
from cyoa_agent.levels.world.maps import DIRECTIONS, Connection, Direction, Map, MapObject, Square, Warp
from cyoa_agent.support.names import number_duplicates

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


LAST_MAP = 0xFF
"""As a warp's map: the outdoor map that the player came in from."""
SPRITE_MARGIN = 4
_WALKS, _TRAINER, _ITEM = 0xFE, 0x40, 0x80
_EDGES = ((8, Direction.UP), (4, Direction.DOWN), (2, Direction.LEFT), (1, Direction.RIGHT))
_PAD = dict(zip((0x80, 0x40, 0x20, 0x10), DIRECTIONS, strict=True))


@dataclass(frozen=True, eq=False, kw_only=True)
class Gen1Map(Map):
    tileset: Tileset
    bank: int
    text_pointers: int


def parse_map(rom: Rom, number: int, tilesets: Sequence[Tileset], trainers: Sequence[str]) -> Gen1Map:
    data, name = rom.data, rom.profile.map_name(number)
    bank = data[rom.offsets.map_banks + number]
    header = offset(bank, rom.word(rom.offsets.map_pointers + 2 * number))
    tileset, rows, columns = data[header : header + 3]
    blocks = offset(bank, rom.word(header + 3))
    place, connections = header + 10, []
    for bit, direction in _EDGES:
        if data[header + 9] & bit:
            x, y = data[place + 8], data[place + 7]
            align = (x, _signed(y)) if direction.dx else (_signed(x), y)
            connections.append(Connection(direction, data[place], align))
            place += 11
    events = iter(data[offset(bank, rom.word(place)) + 1 :][:512])
    warps = [Warp((x, y), to, index) for y, x, index, to in _counted(events, 4)]
    sign_names = iter(rom.profile.sign_names.get(name, ()))
    signs = [
        MapObject(next(sign_names, "Sign"), "sign", (x, y), text=text) for y, x, text in _counted(events, 3)
    ]
    objects = [*_sprites(rom, number, events, trainers), *signs, *_hidden_objects(rom, number)]
    names = number_duplicates([obj.name for obj in objects])
    follower = rom.profile.follower
    return Gen1Map(
        id=number,
        name=name,
        tileset=tilesets[tileset],
        width=2 * columns,
        height=2 * rows,
        blocks=data[blocks : blocks + rows * columns],
        bank=bank,
        text_pointers=rom.word(header + 5),
        connections=tuple(connections),
        warps=tuple(warps),
        objects=tuple(replace(obj, name=unique) for obj, unique in zip(objects, names, strict=True)),
        spinners=dict(_spinners(rom, name)),
        floors=_floors(rom, name),
        follower=MapObject(follower.name, "sprite", (0, 0), follower.slot) if follower else None,
        outdoors=tilesets[tileset].outdoors,
        allows_bike=tilesets[tileset].allows_bike or name in rom.profile.bike_maps,
        allows_escape=bytes([tileset]) in rom.table(rom.offsets.rope_tilesets, 1)
        and name not in rom.profile.no_rope_maps,
        is_gate=tileset in rom.profile.gate_tilesets,
    )


def _signed(byte: int) -> int:
    return (byte + 128) % 256 - 128


def _counted(stream: Iterator[int], size: int) -> list[list[int]]:
    return [[next(stream) for _ in range(size)] for _ in range(next(stream))]


def _sprites(rom: Rom, number: int, stream: Iterator[int], trainers: Sequence[str]) -> Iterator[MapObject]:
    rows = reversed([*enumerate(rom.table(rom.offsets.toggles, 3))])  # A sprite's first row holds.
    toggles = {row[1]: bit for bit, row in rows if row[0] == number}
    for slot in range(1, next(stream) + 1):
        picture, y, x, movement, _, text = (next(stream) for _ in range(6))
        extra = [next(stream) for _ in range(2 if text & _TRAINER else 1 if text & _ITEM else 0)]
        opponent = extra[0] if extra else 0
        trainer_class = opponent - rom.profile.sizes.first_trainer if text & _TRAINER else 0
        yield MapObject(
            name=trainers[trainer_class - 1]
            if trainer_class > 0
            else rom.profile.sprite_names[picture] or "",
            kind="sprite",
            square=(x - SPRITE_MARGIN, y - SPRITE_MARGIN),
            slot=slot,
            text=text & ~(_TRAINER | _ITEM),
            walks=movement == _WALKS,
            trainer=trainer_class > 0,
            species=opponent if trainer_class < 0 else 0,
            item=extra[0] if len(extra) == 1 else 0,
            visibility_bit=toggles.get(slot),
        )


def _hidden_objects(rom: Rom, number: int) -> Iterator[MapObject]:
    listed, pointers = rom.offsets.hidden_object_maps, rom.offsets.hidden_objects
    maps = [row[0] for row in rom.table(listed, 1 if pointers else 3)]
    if listed is None or number not in maps or rom.profile.map_name(number) in rom.profile.no_hidden_objects:
        return
    names = {place: name for name, places in rom.profile.hidden_objects.items() for place in places}
    start = rom.follow(pointers + 2 * maps.index(number) if pointers else listed + 3 * maps.index(number) + 1)
    for y, x, _, bank, low, high in rom.records(start, 6):
        if name := names.get(offset(bank, high << 8 | low)):
            yield MapObject(name, "hidden_object", (x, y))


def _spinners(rom: Rom, name: str) -> Iterator[tuple[Square, Square]]:
    table = rom.profile.spinners.get(name)
    if table is None:
        return
    for y, x, low, high in rom.records(table, 4):
        end = (x, y)
        for button, count in rom.records(offset(table // BANK, high << 8 | low), 2):
            end = _PAD[button].of(end, count)
        yield (x, y), end


def _floors(rom: Rom, name: str) -> tuple[tuple[int, int], ...]:
    elevator = rom.profile.elevators.get(name)
    if not elevator:
        return ()
    count = rom.data[elevator.floors]
    warps = elevator.floors + count + 2
    return tuple((rom.data[warps + 2 * floor + 1], rom.data[warps + 2 * floor]) for floor in range(count))
