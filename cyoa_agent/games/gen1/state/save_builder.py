"""Building a battery save from facts, so that a game can start anywhere with no write while it runs.

The save includes the current map, because continuing a game trusts that copy and does not load the map from
the ROM.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Literal

from pydantic import Field

from cyoa_agent.games.gen1.mechanics.damage import STATS, experience_at, stat_value
from cyoa_agent.games.gen1.profile.schema import RamRole
from cyoa_agent.games.gen1.profile.sections import SavedRole, SaveLayout
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.rom.maps import CONNECTION_SIZE, EDGES, TEXT_ID, Gen1Map, MapRecord
from cyoa_agent.games.gen1.rom.reader import END
from cyoa_agent.games.gen1.state.ram import BOX_RECORD, NAME_SIZE, PARTY_RECORD, SPRITE_SIZE, STATUS_BITS
from cyoa_agent.games.save_facts import ANY_CASE, GameFacts, PokemonFacts, bit_array, named
from cyoa_agent.levels.backend import Ride
from cyoa_agent.levels.facts import Flag
from cyoa_agent.levels.pokemon import PARTY_LIMIT
from cyoa_agent.levels.world.maps import Square
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import find


class Gen1Pokemon(PokemonFacts):
    stat_exp: int = Field(default=0, ge=0, le=65535)
    """In each stat."""


class Gen1SaveFacts(GameFacts[Gen1Pokemon]):
    """A script that watches the player's square starts at once.

    Objects are written `MAP.NAME`, as may be a single trainer in `beaten`.
    """

    ride: Annotated[Literal["foot", "bike", "surf"], ANY_CASE] = "foot"
    hidden: tuple[str, ...] = ()
    shown: tuple[str, ...] = ()


Writes = Iterator[tuple[RamRole | SavedRole, Sequence[int]]]
"""Places in RAM, each with the bytes that go there."""

_WILD_ROLES: tuple[RamRole, ...] = ("grass_rate", "water_rate")
_SPRITE_SLOTS = 16
_DARK = 6
_PLAYER, _RIVAL, _PLAYER_ID = "RED", "BLUE", (12345).to_bytes(2)
_HIDDEN_AT_FIRST = 0x11
_CALL = 0xCD


def build_save(cartridge: Cartridge, facts: Gen1SaveFacts) -> bytes:
    """The same facts and cartridge always give the same bytes. Raises `UserError` for an unknown name."""
    layout = cartridge.profile.save
    if layout is None:
        raise UserError(f"{cartridge.profile.title} keeps no battery save")
    place = _map(cartridge, facts.place)
    facts.check_square(place.width, place.height)
    memory, addresses = bytearray(0x10000), cartridge.profile.ram | layout.ram
    for role, values in [
        *_player_writes(cartridge, facts),
        *_pokemon_writes(cartridge, facts),
        *_map_writes(cartridge, layout, place, facts.at),
    ]:
        memory[addresses[role] : addresses[role] + len(values)] = values
    _tell_story(cartridge, layout, facts, memory)

    save = bytearray(layout.size)
    for position, start, end in layout.copies:
        save[position : position + end - start] = memory[start:end]
    save[layout.tile_animations] = place.tileset.header[-1]
    save[layout.checksum] = layout.checksum_of(save)
    return bytes(save)


def _player_writes(cartridge: Cartridge, facts: Gen1SaveFacts) -> Writes:
    profile = cartridge.profile
    yield "player_name", _encode(cartridge, _PLAYER)
    yield "rival_name", _encode(cartridge, _RIVAL)
    yield "player_id", _PLAYER_ID
    yield "money", bytes.fromhex(f"{facts.money:06}")
    yield "ride", [Ride[facts.ride.upper()]]
    yield "options", [profile.options.result if profile.options else 0]
    yield "text_delay", [1]

    if starters := list(cartridge.tables.starters.values()):
        positions = {species.name: position for position, species in enumerate(starters)}
        chosen = named(facts.starter, positions, "starter") if facts.starter else -1
        yield "player_starter", [starters[chosen].id]
        yield "rival_starter", [starters[(chosen + 1) % len(starters)].id]

    badge_bits = {name: bit for bit, name in enumerate(profile.badges)}
    yield "badges", bit_array((named(badge, badge_bits, "badge") for badge in facts.badges), 1)
    town_ids = {profile.map_name(number): number for number in range(profile.towns)}
    towns = [named(town, town_ids, "town") for town in facts.towns]
    yield "towns_visited", bit_array(towns, 2)
    yield "home_map", towns[-1:]

    if len(facts.bag) > profile.sizes.bag:
        raise UserError(f"the bag holds {profile.sizes.bag} kinds of item, not {len(facts.bag)}")
    items = cartridge.tables.items_by_name
    stacks = [bytes([named(name, items, "item").id, n]) for name, n in facts.bag.items()]
    yield "bag", [len(stacks), *b"".join(stacks), END]
    yield "stored_items", [0, END]


def _pokemon_writes(cartridge: Cartridge, facts: Gen1SaveFacts) -> Writes:
    sizes = cartridge.sizes
    if len(facts.box) > sizes.box:
        raise UserError(f"a box holds {sizes.box} Pokémon, not {len(facts.box)}")
    everyone = [*facts.party, *facts.box]
    records = [_record(cartridge, pokemon, number) for number, pokemon in enumerate(everyone)]
    yield "party", _team(cartridge, records[: len(facts.party)], PARTY_LIMIT, PARTY_RECORD)
    yield "box", _team(cartridge, records[len(facts.party) :], sizes.box, BOX_RECORD)
    owned = bit_array((cartridge.species[record[0]].number - 1 for record in records), (sizes.dex + 7) // 8)
    yield "owned", owned
    yield "seen", owned


def _team(cartridge: Cartridge, records: Sequence[bytes], limit: int, record_size: int) -> bytes:
    """A party or a box: its count and species, then the records, the trainers' names and the nicknames."""
    nicknames = [cartridge.species_name(record[0]) + cartridge.terminator for record in records]
    return b"".join([
        bytes([len(records), *(record[0] for record in records), END]).ljust(limit + 2, b"\0"),
        b"".join(record[:record_size] for record in records).ljust(limit * record_size, b"\0"),
        (_encode(cartridge, _PLAYER) * len(records)).ljust(limit * NAME_SIZE, b"\0"),
        *nicknames,
    ])  # fmt: skip


def _record(cartridge: Cartridge, facts: Gen1Pokemon, number: int) -> bytes:
    """The harness tells Pokémon apart by their DVs, so these middling ones vary with `number`."""
    (species, moves), level = facts.look_up(cartridge.tables), facts.level
    attack, defense, speed, special = 9, 6 + 2 * (number % 3), 6 + 2 * (number // 3 % 3), 8 + number // 9 * 2
    dvs = (8, attack, defense, speed, special)  # The HP DV is made of the others' lowest bits.
    stats = [
        stat_value(stat, species.base[stat], level, dv, facts.stat_exp)
        for stat, dv in zip(STATS, dvs, strict=True)
    ]
    status = STATUS_BITS[facts.status] if facts.status else 0
    return b"".join([
        bytes([species.id]),
        facts.hp_of(stats[0]).to_bytes(2),
        bytes([level, status, species.types[0], species.types[-1], species.catch_rate]),
        bytes(slot.move.id for slot in moves).ljust(4, b"\0"),
        _PLAYER_ID,
        experience_at(species.growth_rate, level).to_bytes(3),
        facts.stat_exp.to_bytes(2) * len(STATS),
        bytes([attack << 4 | defense, speed << 4 | special]),
        bytes(slot.pp for slot in moves).ljust(4, b"\0"),
        bytes([level]),
        *(stat.to_bytes(2) for stat in stats),
    ])  # fmt: skip


def _map_writes(cartridge: Cartridge, layout: SaveLayout, place: Gen1Map, at: Square) -> Writes:
    """What the game has in RAM after it has loaded `place`, with the player on `at`."""
    (x, y), record = at, place.record
    view = cartridge.profile.ram["blocks"] + (place.width // 2 + 6) * (y // 2 + 1) + x // 2 + 1
    yield "map", [place.id]
    yield "map_view", [*view.to_bytes(2, "little"), y, x, y % 2, x % 2]
    yield "map_size", [place.height, place.width]
    yield "outside_map", [_outside(cartridge, place).id]
    yield "music", cartridge.read(layout.map_music + 2 * place.id, 2)
    yield "tileset_header", place.tileset.header[:-1]
    yield "darkness", [_DARK if place.name in layout.dark_maps else 0]
    edges = (record.edges.get(way, [END]) for way in EDGES)
    yield "map_header", record.header + _array(edges, CONNECTION_SIZE)
    yield from zip(_WILD_ROLES, cartridge.wild_pokemon(place.id), strict=True)
    yield from _object_writes(record)


def _object_writes(record: MapRecord) -> Writes:
    yield "border_block", [*record.border_block, len(record.warps), *b"".join(record.warps)]
    yield "signs", [len(record.signs), *b"".join(sign[:2] for sign in record.signs)]
    yield "sign_texts", [sign[2] for sign in record.signs]
    sprites = [sprite for sprite, _ in record.sprites]
    yield "sprite_count", [len(sprites)]
    # The first slot is the player's. END marks a sprite as not yet drawn.
    pictures = bytes(sprite[0] for sprite in sprites).ljust(_SPRITE_SLOTS - 1, b"\0")
    yield "sprite_states", _array([[], *([picture, 0, END] for picture in pictures)], SPRITE_SIZE)
    yield "sprite_places", _array([[], *(bytes(4) + sprite[1:4] for sprite in sprites)], SPRITE_SIZE)
    yield "sprite_texts", _array(([direction, text & TEXT_ID] for *_, direction, text in sprites), 2)
    yield "sprite_contents", _array((contents for _, contents in record.sprites), 2)


def _outside(cartridge: Cartridge, place: Gen1Map) -> Gen1Map:
    """The outdoor map that is fewest doors away, to which a building's exit leads."""
    maps = [cartridge.map(number) for number in cartridge.map_ids.values()]
    queue = [place]
    for inner in queue:
        if inner.outdoors:
            return inner
        queue += [m for m in maps if m not in queue and any(warp.map == inner.id for warp in m.warps)]
    return maps[0]


def _tell_story(cartridge: Cartridge, layout: SaveLayout, facts: Gen1SaveFacts, memory: bytearray) -> None:
    """Set the flags, the maps' scripts and which objects are hidden."""
    profile = cartridge.profile
    events = [named(name, layout.story, "event") for name in (*facts.events, *facts.badges)]
    beaten = (flag for name in facts.beaten for flag in _trainer_flags(cartridge, layout, name))
    for address, mask in [*(flag for event in events for flag in event.flags), *beaten]:
        memory[address] |= mask
    for event in events:
        for address, step in event.scripts.items():
            memory[address] = step

    at_first = cartridge.table(profile.rom.toggles, 3)
    hidden = {bit for bit, (_, _, state) in enumerate(at_first) if state == _HIDDEN_AT_FIRST}
    for hides, shows in [*((event.hides, event.shows) for event in events), (facts.hidden, facts.shown)]:
        hidden |= {_visibility_bit(cartridge, name) for name in hides}
        hidden -= {_visibility_bit(cartridge, name) for name in shows}
    start, size = profile.ram["toggles"], profile.sizes.toggles
    memory[start : start + size] = bit_array(hidden, size)


def _visibility_bit(cartridge: Cartridge, name: str) -> int:
    place, thing = _map_and_object(cartridge, name)
    objects = _map(cartridge, place).objects
    bits = {each.name: each.visibility_bit for each in objects if each.visibility_bit is not None}
    return named(thing, bits, f"object of {place} that can be hidden")


def _trainer_flags(cartridge: Cartridge, layout: SaveLayout, name: str) -> Iterable[Flag]:
    """An ordinary trainer's text is code that loads a header and then calls `talk_to_trainer`."""
    map_name, trainer = _map_and_object(cartridge, name)
    place, flags = _map(cartridge, map_name), {}
    call = bytes([_CALL]) + layout.talk_to_trainer.to_bytes(2, "little")
    for each in place.objects:
        is_ordinary = each.trainer and cartridge.read(cartridge.text_of(place, each) + 4, 3) == call
        if is_ordinary and (flag := cartridge.beaten_flag(place, each)):
            flags[each.name] = flag
    return [named(trainer, flags, f"ordinary trainer of {map_name}")] if trainer else flags.values()


def _map_and_object(cartridge: Cartridge, name: str) -> tuple[str, str]:
    """`MAP.NAME`, or a map alone, which may have a full stop of its own, as `Mt. Moon 1F` has."""
    place, _, thing = name.partition(".")
    return (name, "") if find(name.replace(".", ""), cartridge.map_ids) else (place, thing)


def _map(cartridge: Cartridge, name: str) -> Gen1Map:
    return cartridge.map(named(name, cartridge.map_ids, "map"))


def _array(records: Iterable[Sequence[int]], size: int) -> bytes:
    return b"".join(bytes(record).ljust(size, b"\0") for record in records)


def _encode(cartridge: Cartridge, name: str) -> bytes:
    codes = {cartridge.decode([code]): code for code in range(256)}
    return bytes(codes[letter] for letter in name).ljust(NAME_SIZE, cartridge.terminator)
