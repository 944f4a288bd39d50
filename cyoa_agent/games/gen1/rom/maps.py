"""Maps as the ROM describes them: blocks, connections, warps, and the objects on them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from cyoa_agent.games.gen1.rom.geometry import DIRECTIONS, Direction, Square
from cyoa_agent.games.gen1.rom.reader import BANK, Rom, offset
from cyoa_agent.games.gen1.rom.tilesets import Tileset
from cyoa_agent.support.names import number_duplicates

LAST_MAP = 0xFF
"""As a warp's map: the outdoor map that the player came in from."""
SPRITE_MARGIN = 4
_WALKS, _TRAINER, _ITEM = 0xFE, 0x40, 0x80
_EDGES = ((8, Direction.UP), (4, Direction.DOWN), (2, Direction.LEFT), (1, Direction.RIGHT))
_PAD = dict(zip((0x80, 0x40, 0x20, 0x10), DIRECTIONS, strict=True))


@dataclass(frozen=True)
class Connection:
    direction: Direction
    map: int
    align: Square

    def landing(self, square: Square) -> Square:
        """Where a step off the edge from `square` arrives in the other map."""
        (x, y), (align_x, align_y) = square, self.align
        return (align_x, (y + align_y) % 256) if self.direction.dx else ((x + align_x) % 256, align_y)


@dataclass(frozen=True)
class Warp:
    square: Square
    map: int
    index: int


@dataclass(frozen=True, eq=False)
class MapObject:
    """A person, item, sign or other object that the player can face and press A at."""

    name: str
    """Unique on its map: objects that look alike get a suffix."""
    kind: Literal["sprite", "sign", "hidden_object"]
    """A `hidden_object` is scenery, such as a PC, that the game lists in its hidden objects table."""
    square: Square
    slot: int = 0
    """Its index in the game's sprite table."""
    text: int = 0
    """Its text id on this map, or 0 for none."""
    walks: bool = False
    trainer: bool = False
    species: int = 0
    """The species of a sprite that starts a wild battle. Never shown to the player."""
    item: int = 0
    """The item in a plain item ball. Never shown to the player."""
    visibility_bit: int | None = None
    """For a sprite that scripts show and hide: the bit of `toggles` that is set while it is hidden."""

    @cached_property
    def appearance(self) -> str:
        """The name without its suffix: `Boulder` for `Boulder.2`."""
        return self.name.partition(".")[0]


@dataclass(frozen=True, eq=False)
class Map:
    id: int
    name: str
    tileset: Tileset
    width: int
    """In squares, as is `height`."""
    height: int
    blocks: bytes
    bank: int
    text_pointers: int
    connections: tuple[Connection, ...]
    warps: tuple[Warp, ...]
    objects: tuple[MapObject, ...]
    spinners: Mapping[Square, Square]
    floors: tuple[tuple[int, int], ...]
    """For an elevator: the map and warp of each floor, in the order of its panel."""

    @cached_property
    def visibility_bits(self) -> int:
        """The bits of `toggles` that hide its objects."""
        return sum(1 << obj.visibility_bit for obj in self.objects if obj.visibility_bit is not None)


def parse_map(rom: Rom, number: int, tilesets: Sequence[Tileset], trainers: Sequence[str]) -> Map:
    data, name = rom.data, rom.profile.map_name(number)
    bank = data[rom.offsets.map_banks + number]
    header = offset(bank, rom.word(rom.offsets.map_pointers + 2 * number))
    tileset, rows, columns = data[header : header + 3]
    blocks = offset(bank, rom.word(header + 3))
    place, connections = header + 10, []
    for bit, direction in _EDGES:
        if data[header + 9] & bit:
            connections.append(Connection(direction, data[place], (data[place + 8], data[place + 7])))
            place += 11
    events = iter(data[offset(bank, rom.word(place)) + 1 :][:512])
    warps = [Warp((x, y), to, index) for y, x, index, to in _counted(events, 4)]
    sign_names = iter(rom.profile.sign_names.get(name, ()))
    signs = [
        MapObject(next(sign_names, "Sign"), "sign", (x, y), text=text) for y, x, text in _counted(events, 3)
    ]
    objects = [*_sprites(rom, number, events, trainers), *signs, *_hidden_objects(rom, number)]
    names = number_duplicates([obj.name for obj in objects])
    return Map(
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
    )


def _counted(stream: Iterator[int], size: int) -> list[list[int]]:
    return [[next(stream) for _ in range(size)] for _ in range(next(stream))]


def _sprites(rom: Rom, number: int, stream: Iterator[int], trainers: Sequence[str]) -> Iterator[MapObject]:
    toggles = {row[1]: bit for bit, row in enumerate(rom.table(rom.offsets.toggles, 3)) if row[0] == number}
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
    maps = rom.table(rom.offsets.hidden_object_maps, 1)
    leftovers = rom.profile.no_hidden_objects
    table = rom.offsets.hidden_objects
    if table is None or bytes([number]) not in maps or rom.profile.map_name(number) in leftovers:
        return
    names = {place: name for name, places in rom.profile.hidden_objects.items() for place in places}
    start = rom.follow(table + 2 * maps.index(bytes([number])))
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
