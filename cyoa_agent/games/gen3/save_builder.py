"""Building a battery save of FireRed from facts, so that a game can start anywhere.

The save asks to be continued by a warp, as the Hall of Fame's does. The game then loads the map from the ROM
and runs its scripts, as for a player who walks in. It holds no journal, so there is no recap.
"""

import struct
from collections.abc import Iterator
from itertools import count, permutations
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from cyoa_agent.games.gen3.memory import NATURES
from cyoa_agent.games.gen3.rom import END, ROM_START, STATS, Gen3Rom, decode
from cyoa_agent.games.gen3.saves import BLOCK_SIZES, flash_of
from cyoa_agent.games.save_facts import GameFacts, PokemonFacts, bit_array, named, spelled
from cyoa_agent.levels.facts import Section
from cyoa_agent.support.data_files import read_data
from cyoa_agent.support.errors import UserError

_DATA = Path(__file__).parent / "data" / "firered_saves.yaml"
_PLAYER, _RIVAL, _PLAYER_ID = "RED", "BLUE", 12345
_ORDERS = tuple(permutations(range(4)))
_STATUS_BITS = {None: 0, "sleep": 3, "poison": 0x08, "burn": 0x10, "freeze": 0x20, "paralysis": 0x40}
_ENGLISH, _HAS_SPECIES, _FROM_FIRERED_IN_A_POKE_BALL = 2, 2, 4 << 7 | 4 << 11
_BOXED_SIZE, _BOXES, _BOX_SLOTS, _DEX_BYTES = 80, 14, 30, 52
_SET_FLAG, _TRAINER_BATTLE = 0x29, 0x5C
"""Script commands."""
_Flag = str | Annotated[int, Field(ge=0, lt=0x900)]
_Variable = str | Annotated[int, Field(ge=0x4000, lt=0x4100)]


class Gen3Pokemon(PokemonFacts):
    item: str = ""
    nature: str = "Hardy"
    second_ability: bool = False
    """If its species has two."""
    ivs: int = Field(default=15, ge=0, le=31)
    evs: int = Field(default=0, ge=0, le=85)
    """These two are in each stat."""
    friendship: int | None = Field(None, ge=0, le=255)
    """By default that of a new catch."""


class Gen3SaveFacts(GameFacts[Gen3Pokemon]):
    """The player is on foot, or surfs if the square is water. Flags and variables go by name or by number."""

    after: str = ""
    """An event or a badge. All of the story up to it has happened, with its badges and towns."""
    towns: tuple[str, ...] = ()
    flags: tuple[_Flag, ...] = ()
    cleared: tuple[_Flag, ...] = ()
    variables: dict[_Variable, Annotated[int, Field(ge=0, le=0xFFFF)]] = Field(default_factory=dict)
    coins: int = Field(default=0, ge=0, le=9999)


class _Event(Section):
    flags: tuple[int, ...] = ()
    cleared: tuple[int, ...] = ()
    variables: dict[int, int] = Field(default_factory=dict)
    beaten: tuple[str, ...] = ()
    towns: tuple[str, ...] = ()


class _Layout(Section):
    story: dict[str, _Event]
    starters: dict[str, _Event]
    towns: dict[str, int]
    """Each one's flag, in the order of the game's table of places to wake up at."""
    pockets: dict[str, tuple[int, int]]
    """By role: where it is in the first block, and its slots."""
    cases: dict[str, int]
    """By a pocket's role, the key item that opens it."""


def build_save(rom: Gen3Rom, facts: Gen3SaveFacts) -> bytes:
    """The same facts and cartridge always give the same bytes. Raises `UserError` for an unknown name."""
    builder = _Builder(rom, facts)
    builder.put_player()
    builder.put_pokemon()
    builder.put_bag()
    builder.tell_story()
    return flash_of(b"".join((builder.personal, builder.world, builder.boxes)))


class _Builder:
    def __init__(self, rom: Gen3Rom, facts: Gen3SaveFacts) -> None:
        self.rom, self.facts, self.symbols = rom, facts, rom.profile.symbols
        self.layout = _Layout.model_validate(self.symbols.resolve(read_data(_DATA)))
        self.personal, self.world, self.boxes = map(bytearray, BLOCK_SIZES)

    def _read(self, layout: str, address: int) -> tuple[Any, ...]:
        return struct.unpack_from(f"<{layout}", self.rom.data, address - ROM_START)

    def _map(self, name: str) -> tuple[int, int, int]:
        """Its group, its number and its header's address."""
        groups = enumerate(self.rom.profile.maps)
        group, number = named(name, {m: (g, n) for g, maps in groups for n, m in enumerate(maps)}, "map")
        [headers] = self._read("I", self.symbols["gMapGroups"] + 4 * group)
        return group, number, self._read("I", headers + 4 * number)[0]

    def put_player(self) -> None:
        facts, (group, number, header) = self.facts, self._map(self.facts.place)
        layout, layout_id = self._read("I14xH", header)
        facts.check_square(*self._read("II", layout))
        here = struct.pack("<3bx2h", group, number, -1, *facts.at)
        struct.pack_into("<2h8s8s8s", self.world, 0, *facts.at, here, here, here)
        struct.pack_into("<H", self.world, 0x32, layout_id)
        struct.pack_into("<IH", self.world, self.rom.profile.save_layout.money, facts.money, facts.coins)
        struct.pack_into("8s", self.world, 0x3A4C, _encode(_RIVAL, 8))
        # To be continued by a warp. Text is fast, the style is Set, and battles have no animations.
        struct.pack_into("<8sxBI6xH", self.personal, 0, _encode(_PLAYER, 8), 1, _PLAYER_ID, 0x0602)
        self.personal[0xAC] = 1  # It tells FireRed's saves from Ruby's.

    def put_pokemon(self) -> None:
        facts = self.facts
        if len(facts.box) > _BOXES * _BOX_SLOTS:
            raise UserError(f"the PC holds {_BOXES * _BOX_SLOTS} Pokémon, not {len(facts.box)}")
        everyone = [*facts.party, *facts.box]
        records = [self._record(pokemon, number) for number, pokemon in enumerate(everyone)]
        party, boxed = (
            records[: len(facts.party)],
            [each[:_BOXED_SIZE] for each in records[len(facts.party) :]],
        )
        struct.pack_into("<I600s", self.world, 0x34, len(party), b"".join(party))
        names = b"".join(_encode(f"BOX{number + 1}", 9) for number in range(_BOXES))
        struct.pack_into(
            f"4x{_BOXES * _BOX_SLOTS * _BOXED_SIZE}s{len(names)}s", self.boxes, 0, b"".join(boxed), names
        )
        owned = bit_array((each.look_up(self.rom.tables)[0].number - 1 for each in everyone), _DEX_BYTES)
        for block, at in (
            (self.personal, 0x28),
            (self.personal, 0x5C),
            (self.world, 0x5F8),
            (self.world, 0x3A18),
        ):
            block[at : at + _DEX_BYTES] = owned  # Those owned, and three copies of those seen.
        for mail in range(16):  # None is in use.
            struct.pack_into("18s8s", self.world, 0x2CD0 + 36 * mail, b"\xff" * 18, b"\xff" * 8)

    def _record(self, facts: Gen3Pokemon, number: int) -> bytes:
        """The personality value gives the nature, and tells one Pokémon from another."""
        tables, at, level = self.rom.tables, self.rom.profile.addresses, facts.level
        species, moves = facts.look_up(tables)
        nature = named(facts.nature, {name: index for index, name in enumerate(NATURES)}, "nature")
        personality = len(NATURES) * (0x10000 + 7 * number) + nature
        item = named(facts.item, tables.items_by_name, "item").id if facts.item else 0
        experience = self.rom.experience_by_level(species)[level - 1]
        friendship, has_second = self._read("18xB4x?", at.species + 28 * species.id)
        friendship = friendship if facts.friendship is None else facts.friendship
        ivs = sum(facts.ivs << 5 * stat for stat in range(6)) | (facts.second_ability and has_second) << 31
        empty = [0] * (4 - len(moves))
        parts = (
            struct.pack("<HHIxB2x", species.id, item, experience, friendship),
            struct.pack(
                "<4H4B", *(each.move.id for each in moves), *empty, *(each.pp for each in moves), *empty
            ),
            struct.pack("12s", bytes([facts.evs] * 6)),
            struct.pack(
                "<xBHI4x", self.symbols["MAPSEC_PALLET_TOWN"], level | _FROM_FIRERED_IN_A_POKE_BALL, ivs
            ),
        )
        plain = b"".join(parts[part] for part in _ORDERS[personality % len(_ORDERS)])
        [nickname] = self._read("10s", at.species_names + 11 * species.id)
        stats = list(_stats(facts, [species.base[stat] for stat in STATS], nature))
        return b"".join([
            struct.pack("<II10s2B", personality, _PLAYER_ID, nickname, _ENGLISH, _HAS_SPECIES),
            struct.pack("7sx", _encode(_PLAYER, 7)),
            struct.pack("<H2x", sum(struct.unpack("<24H", plain)) & 0xFFFF),
            struct.pack("<12I", *(word ^ personality ^ _PLAYER_ID for word in struct.unpack("<12I", plain))),
            struct.pack("<I2B7H", _STATUS_BITS[facts.status], level, END, facts.hp_of(stats[0]), *stats),
        ])  # fmt: skip

    def put_bag(self) -> None:
        pockets: dict[str, dict[int, int]] = {role: {} for role in self.layout.pockets}
        items = self.rom.tables.items_by_name
        for name, quantity in self.facts.bag.items():
            item = named(name, items, "item")
            [number] = self._read("26xB", self.rom.profile.addresses.items + 44 * item.id)
            role = list(pockets)[number - 1]
            pockets[role][item.id] = quantity
            if role in self.layout.cases:
                pockets["key"][self.layout.cases[role]] = 1
        for role, (start, slots) in self.layout.pockets.items():
            if len(pockets[role]) > slots:
                raise UserError(f"the {role} pocket holds {slots} kinds of item, not {len(pockets[role])}")
            for slot, stack in enumerate(pockets[role].items()):
                struct.pack_into("<2H", self.world, start + 4 * slot, *stack)

    def tell_story(self) -> None:
        """Set the flags and variables, and where a blackout or an Escape Rope leads."""
        layout, saved = self.layout, self.rom.profile.save_layout
        flags, towns = set(self._new_game_flags()), list[str]()
        for event in self._events():
            flags |= {*event.flags, *(flag for name in event.beaten for flag in self._trainer_flags(name))}
            visited = [spelled(town, layout.towns, "town") for town in event.towns]
            flags |= {layout.towns[town] for town in visited}
            flags -= set(event.cleared)
            towns += visited
            for variable, value in event.variables.items():
                struct.pack_into(
                    "<H", self.world, saved.variables + 2 * (variable - self.symbols["VARS_START"]), value
                )
        self.world[saved.flags : saved.flags + saved.flag_bytes] = bit_array(flags, saved.flag_bytes)
        home = list(layout.towns).index(towns[-1]) if towns else 0
        group, number, x, y = self._read("2b2h2x", self.symbols["sHealLocations"] + 8 * home)
        struct.pack_into("<" + "3bx2h" * 2, self.world, 0x1C, *(group, number, -1, x, y) * 2)

    def _events(self) -> Iterator[_Event]:
        facts, story, gyms = self.facts, self.layout.story, {gym.badge: gym for gym in self.rom.profile.gyms}
        badges = [spelled(badge, gyms, "badge") for badge in facts.badges]
        events = [spelled(event, story, "event") for event in facts.events]
        so_far = list(story)[: named(facts.after, dict(zip(story, count(1))), "event")] if facts.after else []
        for name in dict.fromkeys((*so_far, *events, *badges)):
            yield named(name, story, "event")
            if name in gyms:
                badge_flag = self.rom.profile.save_layout.first_badge_flag + list(gyms).index(name)
                yield _Event(flags=(badge_flag, self.symbols["TRAINER_FLAGS_START"] + gyms[name].trainer))
            if name == "starter":
                yield named(facts.starter or "Squirtle", self.layout.starters, "starter")
        yield _Event(
            flags=tuple(self._number(flag, "FLAG_") for flag in facts.flags),
            cleared=tuple(self._number(flag, "FLAG_") for flag in facts.cleared),
            variables={self._number(variable, "VAR_"): value for variable, value in facts.variables.items()},
            beaten=facts.beaten,
            towns=facts.towns,
        )

    def _number(self, given: str | int, prefix: str) -> int:
        known = {name: value for name, value in self.symbols.items() if name.startswith(prefix)}
        return given if isinstance(given, int) else named(given, known, "name among the edition's symbols")

    def _new_game_flags(self) -> Iterator[int]:
        """The script that starts a game hides those who appear later."""
        for address in count(self.symbols["EventScript_ResetAllMapFlags"], 3):
            command, flag = self._read("BH", address)
            if command != _SET_FLAG:
                return
            yield flag

    def _trainer_flags(self, place: str) -> Iterator[int]:
        """An ordinary trainer's script begins with the battle."""
        [events] = self._read("4xI", self._map(place)[2])
        objects, start = self._read("B3xI", events)
        for address in range(start, start + 24 * objects, 24):
            [script] = self._read("16xI", address)
            command, trainer = self._read("BxH", script) if script >= ROM_START else (0, 0)
            if command == _TRAINER_BATTLE:
                yield self.symbols["TRAINER_FLAGS_START"] + trainer


def _stats(facts: Gen3Pokemon, bases: list[int], nature: int) -> Iterator[int]:
    raised, lowered = divmod(nature, 5)
    hp, *others = ((2 * base + facts.ivs + facts.evs // 4) * facts.level // 100 for base in bases)
    yield 1 if bases[0] == 1 else hp + facts.level + 10  # Shedinja has one HP.
    for stat, value in enumerate(others):
        yield (value + 5) * (10 + (stat == raised) - (stat == lowered)) // 10


def _encode(name: str, size: int) -> bytes:
    codes = {decode(bytes([code])): code for code in range(0xA1, 0xEF)}  # The digits and letters.
    return bytes(codes[letter] for letter in name).ljust(size, bytes([END]))
