"""The part of a battery save that describes the current map.

Continuing a game does not load the map from the ROM: the game trusts the copy in the save.
"""

from collections.abc import Iterator
from itertools import islice

from cyoa_agent.games.gen1.profile.sections import SaveLayout
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.rom.maps import Gen1Map
from cyoa_agent.games.gen1.rom.reader import END, offset
from cyoa_agent.levels.world.maps import Map, Square

Writes = Iterator[tuple[int, bytes]]
"""Addresses in RAM, each with the bytes that go there."""

_HEADER, _CONNECTION, _TILESET, _WILD_SLOTS, _SPRITE = 10, 11, 12, 20, 16
_TRAINER, _ITEM = 0x40, 0x80
_DARK = 6


def map_writes(cartridge: Cartridge, layout: SaveLayout, place: Gen1Map, at: Square) -> Writes:
    """What the game has in RAM after it has loaded `place`, with the player on `at`."""
    rom, ram, saved = cartridge.rom, cartridge.profile.ram, layout.ram
    x, y = at
    view = ram["blocks"] + (place.width // 2 + 6) * (y // 2 + 1) + x // 2 + 1
    yield ram["map"], bytes([place.id])
    yield saved["map_view"], view.to_bytes(2, "little") + bytes([y, x, y % 2, x % 2])
    yield saved["map_size"], bytes([place.height, place.width])
    yield saved["outside_map"], bytes([_outside(cartridge, place).id])
    yield saved["music"], rom.data[layout.map_music + 2 * place.id :][:2]
    yield saved["tileset_header"], tileset_header(cartridge, place)[:-1]
    yield ram["darkness"], bytes([_DARK if place.name in layout.dark_maps else 0])

    stream = iter(rom.data[_header_offset(cartridge, place) :][:64])
    header = _take(stream, _HEADER)
    absent = bytes([END]).ljust(_CONNECTION, b"\0")
    edges = [_take(stream, _CONNECTION) if header[-1] & bit else absent for bit in (8, 4, 2, 1)]
    yield ram["map_header"], header + b"".join(edges)
    objects = offset(place.bank, int.from_bytes(_take(stream, 2), "little"))
    yield from _object_writes(cartridge, layout, iter(rom.data[objects:][:512]))

    stream = iter(rom.data[rom.follow(layout.wild_pokemon + 2 * place.id) :][:64])
    for address in (ram["grass_rate"], ram["water_rate"]):
        rate = _take(stream, 1)
        yield address, rate + _take(stream, _WILD_SLOTS if rate[0] else 0)


def tileset_header(cartridge: Cartridge, place: Gen1Map) -> bytes:
    """Its last byte says which tiles are animated."""
    number = cartridge.data[_header_offset(cartridge, place)]
    return cartridge.data[cartridge.profile.rom.tilesets + _TILESET * number :][:_TILESET]


def _header_offset(cartridge: Cartridge, place: Gen1Map) -> int:
    return offset(place.bank, cartridge.rom.word(cartridge.profile.rom.map_pointers + 2 * place.id))


def _take(stream: Iterator[int], size: int) -> bytes:
    return bytes(islice(stream, size))


def _object_writes(cartridge: Cartridge, layout: SaveLayout, stream: Iterator[int]) -> Writes:
    saved = layout.ram
    border, warps = _take(stream, 2)
    yield saved["border_block"], bytes([border, warps]) + _take(stream, 4 * warps)
    signs = [_take(stream, 3) for _ in range(next(stream))]
    yield saved["signs"], bytes([len(signs)]) + b"".join(sign[:2] for sign in signs)
    yield saved["sign_texts"], bytes(sign[2] for sign in signs)
    count = next(stream)
    yield saved["sprite_count"], bytes([count])
    for slot in range(1, _SPRITE):
        yield saved["sprite_states"] + _SPRITE * slot + 2, bytes([END])  # Not yet drawn.
    for index in range(count):
        picture, y, x, movement, direction, text = _take(stream, 6)
        contents = _take(stream, 2 if text & _TRAINER else 1 if text & _ITEM else 0)
        yield saved["sprite_states"] + _SPRITE * (index + 1), bytes([picture])
        yield cartridge.profile.ram["sprite_places"] + _SPRITE * (index + 1) + 4, bytes([y, x, movement])
        yield saved["sprite_texts"] + 2 * index, bytes([direction, text & ~(_TRAINER | _ITEM)])
        yield saved["sprite_contents"] + 2 * index, contents


def _outside(cartridge: Cartridge, place: Gen1Map) -> Map:
    """The outdoor map that is fewest doors away, to which a building's exit leads."""
    maps = [cartridge.map(number) for number in cartridge.map_ids.values()]
    queue = [place]
    for inner in queue:
        if inner.tileset.outdoors:
            return inner
        queue += [m for m in maps if m not in queue and any(warp.map == inner.id for warp in m.warps)]
    return maps[0]
