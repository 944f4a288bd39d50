"""The game's RAM, by role. It is consistent at a wait; between waits it may be half written."""

import struct
from collections.abc import Callable
from typing import Literal

from cyoa_agent.core.view import Status
from cyoa_agent.emulator.pyboy import PyBoyEmulator
from cyoa_agent.games.gen1.atlas import atlas_of
from cyoa_agent.games.gen1.mechanics.damage import STATS, experience_at, stat_value
from cyoa_agent.games.gen1.profile.schema import FlagRole, OptionalRamRole, RamRole
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.rom.maps import SPRITE_MARGIN, Gen1Map
from cyoa_agent.games.gen1.rom.reader import chunks, from_bcd
from cyoa_agent.levels.backend import GameState, ItemStore, Ride
from cyoa_agent.levels.facts import Flag
from cyoa_agent.levels.pokemon import (
    MAX_LEVEL,
    MAX_STACK,
    PARTY_LIMIT,
    ItemKind,
    MoveSlot,
    PartyPokemon,
    Species,
    Stack,
)
from cyoa_agent.levels.world.maps import DIRECTIONS, Direction, Map, MapObject, Square
from cyoa_agent.support.caching import owned_cache

PARTY_RECORD, BOX_RECORD, NAME_SIZE = 44, 33, 11
STATUS_BITS: dict[Status, int] = {"sleep": 7, "poison": 8, "burn": 16, "freeze": 32, "paralysis": 64}


def status_of(byte: int) -> Status | None:
    return next((status for status, bits in STATUS_BITS.items() if byte & bits), None)


def move_slots(cartridge: Cartridge, moves: bytes, pps: bytes) -> tuple[MoveSlot, ...]:
    """The top two bits of a PP byte count the PP Ups used.

    An id that is no move is left out: a randomiser's experience patch keeps its sums in a fainted foe's.
    """
    known = [(cartridge.moves[n], pp) for n, pp in zip(moves, pps, strict=True) if n in cartridge.moves]
    return tuple(MoveSlot(move, pp & 63, move.pp + min(7, move.pp // 5) * (pp >> 6)) for move, pp in known)


@owned_cache(maxsize=512)
def _pokemon(cartridge: Cartridge, record: bytes, name: bytes) -> PartyPokemon:
    species, in_party = cartridge.species[record[0]], len(record) == PARTY_RECORD
    level = record[33] if in_party else record[3]
    stats = struct.unpack_from(">5H", record, 34) if in_party else _boxed_stats(species, record)
    return PartyPokemon(
        species=species,
        nickname=cartridge.string(name),
        level=level,
        hp=int.from_bytes(record[1:3]),
        status=status_of(record[4]),
        moves=move_slots(cartridge, record[8:12], record[29:33]),
        stats=dict(zip(STATS, stats, strict=True)),
        trainer_id=int.from_bytes(record[12:14]),
        experience=int.from_bytes(record[14:17]),
        identity=record[12:14] + record[27:29],
        next_level_at=experience_at(species.growth_rate, level + 1) if level < MAX_LEVEL else 0,
    )


def _boxed_stats(species: Species, record: bytes) -> list[int]:
    """A box stores no stats, so calculate them. The HP DV is made of the other DVs' lowest bits."""
    dvs = [*divmod(record[27], 16), *divmod(record[28], 16)]
    dvs.insert(0, sum((dv & 1) << 3 - index for index, dv in enumerate(dvs)))
    values = zip(STATS, dvs, struct.unpack_from(">5H", record, 17), strict=True)
    return [stat_value(stat, species.base[stat], record[3], dv, stat_exp) for stat, dv, stat_exp in values]


SCREEN_WIDTH, SCREEN_HEIGHT, TEXT_BOX_ROW = 20, 18, 12
_BLOCK_BORDER = 3
SPRITE_SIZE = 16
_BOXES_IN_USE = 0x80


class RamReader(GameState):
    def __init__(
        self, cartridge: Cartridge, emulator: PyBoyEmulator, is_naming: Callable[[], bool] = lambda: False
    ) -> None:
        self.cartridge = cartridge
        self._is_naming = is_naming
        self._emulator = emulator
        self._memory = emulator.memory
        self._profile = cartridge.profile
        self._ram = cartridge.profile.ram
        self.atlas = atlas_of(cartridge)
        self.bag_size, self.box_size = cartridge.sizes.bag, cartridge.sizes.box
        self.has_hidden_items = cartridge.profile.has_hook("mark.found")

    def has(self, role: OptionalRamRole) -> bool:
        return role in self._ram

    def byte(self, role: RamRole, offset: int = 0) -> int:
        """Raises `KeyError` for an optional role that this game lacks, as `read` does."""
        value: int = self._memory[self._ram[role] + offset]
        return value

    def optional_byte(self, role: OptionalRamRole) -> int | None:
        """None if this game lacks the role."""
        return self.byte(role) if role in self._ram else None

    def read(self, role: RamRole, size: int, offset: int = 0) -> bytes:
        return self.read_at(self._ram[role] + offset, size)

    def read_at(self, address: int, size: int) -> bytes:
        return bytes(bytearray(self._memory[address : address + size])) if size else b""

    def word(self, role: RamRole, offset: int = 0) -> int:
        """A big-endian 16-bit number."""
        return int.from_bytes(self.read(role, 2, offset))

    def text_pointers(self) -> int:
        """The address of the current map's text table, which its script may have swapped. Else 0."""
        return self.bits("text_pointers", 2) if self.has("text_pointers") else 0

    def towns_visited(self) -> int:
        return self.bits("towns_visited", 2) if self.has("towns_visited") else 0

    def is_set(self, flag: Flag) -> bool:
        return bool(self._memory[flag[0]] & flag[1])

    def flag(self, role: FlagRole) -> bool:
        flag = self._profile.flags[role]
        return flag is not None and self.is_set(flag)

    def bits(self, role: RamRole, size: int) -> int:
        """A bit array of `size` bytes, as a number."""
        return int.from_bytes(self.read(role, size), "little")

    def screen_row(self, row: int, start: int = 0, end: int = SCREEN_WIDTH) -> str:
        return self.cartridge.decode(self.read("tile_map", end - start, row * SCREEN_WIDTH + start))

    def name(self, role: RamRole, offset: int = 0) -> str:
        return self.cartridge.string(self.read(role, NAME_SIZE, offset))

    def party(self) -> tuple[PartyPokemon, ...]:
        count = self.byte("party")
        if count and self._is_naming() and self.has("party_species"):
            # A newcomer is counted and listed before it is named, but its slot still holds an old record.
            last = count - 1
            count -= self.byte("party_species", last) != self.byte("party_data", last * PARTY_RECORD)
        records = self.read("party_data", count * PARTY_RECORD)
        names = self.read("party_names", count * NAME_SIZE)
        return _parse_team(self.cartridge, records, names, PARTY_RECORD)

    def box_number(self) -> int:
        return (self.optional_byte("box_number") or 0) & ~_BOXES_IN_USE

    def boxes(self) -> tuple[tuple[PartyPokemon, ...], ...]:
        """Every box. The stored ones hold junk until the player first changes box."""
        if not self.has("box"):
            return ()
        size = 2 + self.box_size * (1 + BOX_RECORD + 2 * NAME_SIZE)
        battery, in_use = self._emulator.battery, self.byte("box_number") & _BOXES_IN_USE
        boxes = [
            self._parse_box(battery(start, size)) if in_use and battery(start, 2)[0] else ()
            for start in self._profile.stored_boxes
        ]
        number = self.box_number()
        current = self._parse_box(self.read("box", size)) if self.byte("box") else ()
        return (*boxes[:number], current, *boxes[number + 1 :])

    def _parse_box(self, data: bytes) -> tuple[PartyPokemon, ...]:
        records = data[2 + self.box_size :][: data[0] * BOX_RECORD]
        return _parse_team(self.cartridge, records, data[-self.box_size * NAME_SIZE :], BOX_RECORD)

    def items(self, role: ItemStore = "bag") -> tuple[Stack, ...]:
        if role not in self._ram:
            return ()
        return _stacks(self.cartridge, self.read(role, 2 * self.byte(role), 1))

    def money(self) -> int:
        return from_bcd(self.read("money", 3))

    def coins(self) -> int:
        return from_bcd(self.read("coins", 2)) if self.has("coins") else 0

    def badges(self) -> tuple[str, ...]:
        won = self.byte("badges")
        return tuple(name for bit, name in enumerate(self._profile.badges) if won >> bit & 1)

    def pokedex(self, role: Literal["owned", "seen"]) -> int:
        return self.bits(role, (self.cartridge.sizes.dex + 7) // 8)

    def events(self) -> int:
        return self.bits("events", self.cartridge.sizes.events)

    def toggles(self) -> int:
        return self.bits("toggles", self.cartridge.sizes.toggles)

    def map_id(self) -> int:
        return self.byte("map")

    def player_id(self) -> int:
        return self.word("player_id")

    def in_battle(self) -> bool:
        return bool(self.byte("in_battle"))

    def is_dark(self) -> bool:
        return bool(self.byte("darkness"))

    def repel_steps(self) -> int:
        return self.optional_byte("repel_steps") or 0

    def has_wild(self, on_water: bool) -> bool:
        return bool(self.optional_byte("water_rate") if on_water else self.byte("grass_rate"))

    def home_map(self) -> int:
        return self.byte("home_map")

    def elevator_floor(self) -> int:
        return self.byte("warps", 3)

    def safari_left(self) -> tuple[int, int]:
        return self.word("safari_steps"), self.byte("safari_balls")

    def has_room(self) -> bool:
        return self.byte("party") < PARTY_LIMIT or (self.optional_byte("box") or 0) < self.box_size

    def room_for(self, item: ItemKind, role: ItemStore = "bag") -> int:
        """Never enough to overflow a stack: the game then reads past the end of its list."""
        stacks, sizes = self.items(role), self.cartridge.sizes
        if first := next((stack for stack in stacks if stack.item is item), None):
            return MAX_STACK - first.count
        return MAX_STACK if len(stacks) < (sizes.bag if role == "bag" else sizes.stored_items) else 0

    def role_of(self, obj: MapObject) -> str:
        return self.cartridge.script_of(self.map(), obj, self.text_pointers())

    def stock_of(self, clerk: MapObject) -> list[ItemKind]:
        """A clerk's text is the mart's code, a count and the items."""
        rom, text = self.cartridge, self.cartridge.text_of(self.map(), clerk, self.text_pointers())
        return [rom.items[item] for item in rom.read(text + 2, rom.data[text + 1])]

    def is_beaten(self, place: Map, trainer: MapObject) -> bool | None:
        flag = self.cartridge.beaten_flag(self.cartridge.map(place.id), trainer)
        return flag and self.is_set(flag)

    def map(self) -> Gen1Map:
        return self.cartridge.map(self.byte("map"))

    def square(self) -> Square:
        return self.byte("x"), self.byte("y")

    def facing(self) -> Direction:
        return DIRECTIONS[self.byte("facing") >> 2 & 3]

    def ride(self) -> Ride:
        return Ride(self.byte("ride")) if self.has("ride") else Ride.FOOT

    def blocks(self) -> bytes:
        here = self.map()
        if not self.has("blocks"):
            return here.blocks
        columns, stride = here.width // 2, here.width // 2 + 2 * _BLOCK_BORDER
        padded = self.read("blocks", stride * here.height // 2, (stride + 1) * _BLOCK_BORDER)
        return b"".join(padded[start : start + columns] for start in range(0, len(padded), stride))

    def is_follower(self, pokemon: PartyPokemon) -> bool:
        follower = self._profile.follower
        is_kind = follower is not None and self.cartridge.data[follower.species] == pokemon.species.id
        return is_kind and pokemon.trainer_id == self.player_id()

    def follower_stays(self) -> bool:
        return self._profile.follower is not None and self.is_set(self._profile.follower.stays)

    def objects(self) -> dict[MapObject, Square]:
        hidden, found = self.toggles(), {}
        memory, places = self._memory, self._ram["sprite_places"]
        here = self.map()
        standing = [here.follower] if here.follower and self.follower_stays() else []
        for obj in (*here.objects, *standing):
            if obj.kind != "sprite":
                found[obj] = obj.square
            elif obj.visibility_bit is None or not hidden >> obj.visibility_bit & 1:
                at = places + obj.slot * SPRITE_SIZE + 4
                y, x = memory[at], memory[at + 1]  # PyBoy takes several times as long over a slice.
                found[obj] = (x - SPRITE_MARGIN, y - SPRITE_MARGIN)
        return found


@owned_cache(maxsize=64)
def _parse_team(cartridge: Cartridge, records: bytes, names: bytes, size: int) -> tuple[PartyPokemon, ...]:
    """A record with no species is one that the game is still filling in, while it asks for a nickname."""
    slots = zip(chunks(records, size), chunks(names, NAME_SIZE), strict=False)
    return tuple(_pokemon(cartridge, data, name) for data, name in slots if data[0] in cartridge.species)


@owned_cache(maxsize=8)
def _stacks(cartridge: Cartridge, pairs: bytes) -> tuple[Stack, ...]:
    return tuple(Stack(cartridge.items[item], count) for item, count in chunks(pairs, 2))
