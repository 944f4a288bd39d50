"""Building a battery save from facts, so that a game can start anywhere with no write while it runs.

The save includes the current map, because continuing a game trusts that copy and does not load the map from
the ROM.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from cyoa_agent.core.view import Status
from cyoa_agent.games.gen1.profile.sections import SaveLayout
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.rom.maps import Gen1Map
from cyoa_agent.games.gen1.rom.tables import END, STATS, offset
from cyoa_agent.games.gen1.state.ram import BOX_RECORD, NAME_SIZE, PARTY_RECORD, STATUS_BITS, stat_value
from cyoa_agent.levels.backend import Ride
from cyoa_agent.levels.facts import Flag
from cyoa_agent.levels.pokemon import PARTY_LIMIT, Species
from cyoa_agent.levels.world.maps import Map, MapObject, Square
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import nearest


class _Facts(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class PokemonFacts(_Facts):
    species: str
    level: int = Field(ge=2, le=100)
    moves: tuple[str, ...] = Field(default=(), max_length=4)
    """By default, the last four that it learns by this level."""
    hp: int | None = Field(default=None, ge=0)
    """By default, full."""
    pp: int | None = Field(default=None, ge=0)
    """The most that is left of each move."""
    status: Status | None = None
    stat_exp: int = Field(default=0, ge=0, le=65535)
    """In each stat."""


class SaveFacts(_Facts):
    """A game in progress. What is not stated is as in a new game. Objects are written `MAP.NAME`."""

    place: str
    at: tuple[int, int]
    """x and y. The player faces down, and a script that watches this square starts at once."""
    ride: Literal["foot", "bike", "surf"] = "foot"
    party: tuple[PokemonFacts, ...] = Field(min_length=1, max_length=6)
    box: tuple[PokemonFacts, ...] = ()
    bag: dict[str, Annotated[int, Field(ge=1, le=99)]] = Field(default_factory=dict)
    money: int = Field(default=3000, ge=0, le=999_999)
    badges: tuple[str, ...] = ()
    starter: str = ""
    """It decides the rival's team, in a game that offers a choice. By default it is the third: Squirtle."""
    events: tuple[str, ...] = ("starter", "pokedex")
    """Names from the profile's `save.story`, in the order in which they happened."""
    towns: tuple[str, ...] = ("PalletTown",)
    """Those visited. A blackout leads to the last."""
    beaten: tuple[str, ...] = ()
    """Ordinary trainers, or maps for all of theirs."""
    hidden: tuple[str, ...] = ()
    shown: tuple[str, ...] = ()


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


T = TypeVar("T")

_PLAYER, _RIVAL, _PLAYER_ID = "RED", "BLUE", (12345).to_bytes(2)
_HIDDEN_AT_FIRST = 0x11
_RUN_CODE, _LOAD_HL, _CALL = 0x08, 0x21, 0xCD
_EXPERIENCE: dict[int, Callable[[int], int]] = {
    0: lambda n: n**3,
    3: lambda n: 6 * n**3 // 5 - 15 * n**2 + 100 * n - 140,
    4: lambda n: 4 * n**3 // 5,
    5: lambda n: 5 * n**3 // 4,
}
"""At the start of a level, by the species' growth rate."""


def build_save(cartridge: Cartridge, facts: SaveFacts) -> bytes:
    """The same facts and cartridge always give the same bytes. Raises `UserError` for an unknown name."""
    layout = cartridge.profile.save
    if layout is None:
        raise UserError(f"{cartridge.profile.title} keeps no battery save")
    place = _map(cartridge, facts.place)
    if not (0 <= facts.at[0] < place.width and 0 <= facts.at[1] < place.height):
        raise UserError(f"{facts.at} is outside {place.name}, which is {place.width} by {place.height}")
    memory = bytearray(0x10000)
    for address, values in [
        *_player_writes(cartridge, layout, facts),
        *_pokemon_writes(cartridge, facts),
        *map_writes(cartridge, layout, place, facts.at),
    ]:
        memory[address : address + len(values)] = values
    _tell_story(cartridge, layout, facts, memory)

    save = bytearray(layout.size)
    for position, start, end in layout.copies:
        save[position : position + end - start] = memory[start:end]
    save[layout.tile_animations] = tileset_header(cartridge, place)[-1]
    save[layout.checksum] = ~sum(save[layout.summed_from : layout.checksum]) & 0xFF
    return bytes(save)


def _player_writes(cartridge: Cartridge, layout: SaveLayout, facts: SaveFacts) -> Writes:
    profile, saved = cartridge.profile, layout.ram
    ram = profile.ram
    yield ram["player_name"], _encode(cartridge, _PLAYER)
    yield saved["rival_name"], _encode(cartridge, _RIVAL)
    yield ram["player_id"], _PLAYER_ID
    yield ram["money"], bytes.fromhex(f"{facts.money:06}")
    yield ram["ride"], bytes([Ride[facts.ride.upper()]])
    yield ram["options"], bytes([profile.options.result if profile.options else 0])
    yield saved["text_delay"], b"\1"

    if starters := list(cartridge.starters.values()):
        positions = {species.name: position for position, species in enumerate(starters)}
        chosen = _named(facts.starter, positions, "starter") if facts.starter else -1
        yield saved["player_starter"], bytes([starters[chosen].id])
        yield saved["rival_starter"], bytes([starters[(chosen + 1) % len(starters)].id])

    badge_bits = {name: bit for bit, name in enumerate(profile.badges)}
    yield ram["badges"], _bit_array((_named(badge, badge_bits, "badge") for badge in facts.badges), 1)
    town_ids = {profile.map_name(number): number for number in range(profile.towns)}
    towns = [_named(town, town_ids, "town") for town in facts.towns]
    yield ram["towns_visited"], _bit_array(towns, 2)
    yield ram["home_map"], bytes(towns[-1:])

    if len(facts.bag) > profile.sizes.bag:
        raise UserError(f"the bag holds {profile.sizes.bag} kinds of item, not {len(facts.bag)}")
    stacks = [bytes([_named(name, cartridge.items_by_name, "item").id, n]) for name, n in facts.bag.items()]
    yield ram["bag"], bytes([len(stacks), *b"".join(stacks), END])
    yield ram["stored_items"], bytes([0, END])


def _pokemon_writes(cartridge: Cartridge, facts: SaveFacts) -> Writes:
    ram, sizes = cartridge.profile.ram, cartridge.profile.sizes
    if len(facts.box) > sizes.box:
        raise UserError(f"a box holds {sizes.box} Pokémon, not {len(facts.box)}")
    everyone = [*facts.party, *facts.box]
    records = [_record(cartridge, pokemon, number) for number, pokemon in enumerate(everyone)]
    yield ram["party"], _team(cartridge, records[: len(facts.party)], PARTY_LIMIT, PARTY_RECORD)
    yield ram["box"], _team(cartridge, records[len(facts.party) :], sizes.box, BOX_RECORD)
    owned = _bit_array((cartridge.species[record[0]].number - 1 for record in records), (sizes.dex + 7) // 8)
    yield ram["owned"], owned
    yield ram["seen"], owned


def _team(cartridge: Cartridge, records: Sequence[bytes], limit: int, record_size: int) -> bytes:
    """A party or a box: its count and species, then the records, the trainers' names and the nicknames."""
    names = (cartridge.profile.rom.species_names + (NAME_SIZE - 1) * (record[0] - 1) for record in records)
    nicknames = [cartridge.data[name:][: NAME_SIZE - 1] + bytes([cartridge.charmap.end]) for name in names]
    return b"".join([
        bytes([len(records), *(record[0] for record in records), END]).ljust(limit + 2, b"\0"),
        b"".join(record[:record_size] for record in records).ljust(limit * record_size, b"\0"),
        (_encode(cartridge, _PLAYER) * len(records)).ljust(limit * NAME_SIZE, b"\0"),
        *nicknames,
    ])  # fmt: skip


def _record(cartridge: Cartridge, facts: PokemonFacts, number: int) -> bytes:
    """The harness tells Pokémon apart by their DVs, so these middling ones vary with `number`."""
    species, level = _species(cartridge, facts.species), facts.level
    by_name = {move.name: move for move in cartridge.moves.values()}
    learned = dict.fromkeys(cartridge.moves[move] for at, move in species.learnset if at <= level)
    moves = [_named(name, by_name, "move") for name in facts.moves] or list(learned)[-4:]
    attack, defense, speed, special = 9, 6 + 2 * (number % 3), 6 + 2 * (number // 3 % 3), 8 + number // 9 * 2
    dvs = (8, attack, defense, speed, special)  # The HP DV is made of the others' lowest bits.
    stats = [
        stat_value(stat, species.base[stat], level, dv, facts.stat_exp)
        for stat, dv in zip(STATS, dvs, strict=True)
    ]
    status = STATUS_BITS[facts.status] if facts.status else 0
    return b"".join([
        bytes([species.id]),
        (stats[0] if facts.hp is None else min(facts.hp, stats[0])).to_bytes(2),
        bytes([level, status, species.types[0], species.types[-1], species.catch_rate]),
        bytes(move.id for move in moves).ljust(4, b"\0"),
        _PLAYER_ID,
        _EXPERIENCE[species.growth_rate](level).to_bytes(3),
        facts.stat_exp.to_bytes(2) * len(STATS),
        bytes([attack << 4 | defense, speed << 4 | special]),
        bytes(move.pp if facts.pp is None else min(facts.pp, move.pp) for move in moves).ljust(4, b"\0"),
        bytes([level]),
        *(stat.to_bytes(2) for stat in stats),
    ])  # fmt: skip


def _tell_story(cartridge: Cartridge, layout: SaveLayout, facts: SaveFacts, memory: bytearray) -> None:
    """Set the flags, the maps' scripts and which objects are hidden."""
    profile = cartridge.profile
    events = [_named(name, layout.story, "event") for name in (*facts.events, *facts.badges)]
    beaten = (flag for name in facts.beaten for flag in _trainer_flags(cartridge, layout, name))
    for address, mask in [*(flag for event in events for flag in event.flags), *beaten]:
        memory[address] |= mask
    for event in events:
        for address, step in event.scripts.items():
            memory[address] = step

    at_first = cartridge.rom.table(profile.rom.toggles, 3)
    hidden = {bit for bit, (_, _, state) in enumerate(at_first) if state == _HIDDEN_AT_FIRST}
    for hides, shows in [*((event.hides, event.shows) for event in events), (facts.hidden, facts.shown)]:
        hidden |= {_visibility_bit(cartridge, name) for name in hides}
        hidden -= {_visibility_bit(cartridge, name) for name in shows}
    start, size = profile.ram["toggles"], profile.sizes.toggles
    memory[start : start + size] = _bit_array(hidden, size)


def _visibility_bit(cartridge: Cartridge, name: str) -> int:
    place, _, thing = name.partition(".")
    objects = _map(cartridge, place).objects
    bits = {each.name: each.visibility_bit for each in objects if each.visibility_bit is not None}
    return _named(thing, bits, f"object of {place} that can be hidden")


def _trainer_flags(cartridge: Cartridge, layout: SaveLayout, name: str) -> Iterator[Flag]:
    map_name, _, trainer = name.partition(".")
    place = _map(cartridge, map_name)
    found = ((each.name, _beaten_flag(cartridge, layout, place, each)) for each in place.objects)
    flags = {each: flag for each, flag in found if flag}
    yield from [_named(trainer, flags, f"ordinary trainer of {map_name}")] if trainer else flags.values()


def _beaten_flag(cartridge: Cartridge, layout: SaveLayout, place: Gen1Map, thing: MapObject) -> Flag | None:
    """An ordinary trainer's text is code that hands the game a header, which names the flag."""
    rom = cartridge.rom
    if not thing.trainer:
        return None
    text = offset(place.bank, rom.word(offset(place.bank, place.text_pointers + 2 * (thing.text - 1))))
    code = rom.data[text], rom.data[text + 1], rom.data[text + 4], rom.word(text + 5)
    if code != (_RUN_CODE, _LOAD_HL, _CALL, layout.talk_to_trainer):
        return None
    header = offset(place.bank, rom.word(text + 2))
    byte, bit = divmod(rom.data[header], 8)
    return rom.word(header + 2) + byte, 1 << bit


def _named(name: str, known: Mapping[str, T], kind: str) -> T:
    if name not in known:
        raise UserError(f"{name!r} is no {kind}; nearest: {', '.join(nearest(name, known)) or 'none'}")
    return known[name]


def _map(cartridge: Cartridge, name: str) -> Gen1Map:
    return cartridge.map(_named(name, cartridge.map_ids, "map"))


def _species(cartridge: Cartridge, name: str) -> Species:
    return _named(name, {species.name: species for species in cartridge.species.values()}, "species")


def _bit_array(bits: Iterable[int], size: int) -> bytes:
    return sum(1 << bit for bit in set(bits)).to_bytes(size, "little")


def _encode(cartridge: Cartridge, name: str) -> bytes:
    codes = {cartridge.charmap.decode([code]): code for code in range(256)}
    return bytes(codes[letter] for letter in name).ljust(NAME_SIZE, bytes([cartridge.charmap.end]))
