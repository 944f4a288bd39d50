"""Typed reads of a running game, and of the records of its Pokémon."""

import struct
from collections.abc import Iterator
from itertools import permutations
from typing import Any, Literal

from cyoa_agent.core.view import Status
from cyoa_agent.emulator.mgba import EWRAM, IWRAM, MgbaEmulator
from cyoa_agent.games.gen3.profile import FINAL_MILESTONE
from cyoa_agent.games.gen3.rom import ROM_START, STATS, Gen3Rom, decode
from cyoa_agent.levels.backend import ItemStore, PlayerState
from cyoa_agent.levels.pokemon import MoveSlot, PartyPokemon, Species, Stack
from cyoa_agent.levels.world.maps import DIRECTIONS, Direction, Square
from cyoa_agent.support.caching import owned_cache

PARTY_SIZE, BOXED_SIZE = 100, 80
"""In bytes. A record in a box lacks the level, status and stats."""
_ORDERS = tuple(permutations(range(4)))
_STATUSES: dict[Status, int] = {
    "sleep": 0x07,
    "poison": 0x88,
    "burn": 0x10,
    "freeze": 0x20,
    "paralysis": 0x40,
}
_SHINY_ODDS = 8
NATURES = (
    "Hardy", "Lonely", "Brave", "Adamant", "Naughty", "Bold", "Docile", "Relaxed", "Impish", "Lax", "Timid",
    "Hasty", "Serious", "Jolly", "Naive", "Modest", "Mild", "Quiet", "Bashful", "Rash", "Calm", "Gentle",
    "Sassy", "Careful", "Quirky",
)  # fmt: skip
_EGG = Species(0, 0, "Egg", {}, (), 0, 0, frozenset(), (), ())


def status_of(bits: int) -> Status | None:
    return next((name for name, mask in _STATUSES.items() if bits & mask), None)


def is_shiny(pokemon: PartyPokemon) -> bool:
    first, second, third, fourth = struct.unpack("<4H", pokemon.identity)
    return bool(first ^ second ^ third ^ fourth < _SHINY_ODDS)


@owned_cache(maxsize=1024)
def read_pokemon(rom: Gen3Rom, record: bytes) -> PartyPokemon | None:
    """A record is shuffled and encrypted by its `identity`: the personality value and the trainer's id.

    None for an empty slot, or for a record that the game is in the middle of changing.
    """
    personality, trainer_id, nickname, checksum = struct.unpack_from("<II10s10xH", record)
    words = [word ^ personality ^ trainer_id for word in struct.unpack_from("<12I", record, 32)]
    plain, order = struct.pack("<12I", *words), _ORDERS[personality % len(_ORDERS)]
    growth, attacks, _, origin = (12 * order.index(part) for part in range(4))
    number, item, experience, pp_ups, friendship = struct.unpack_from("<HHIBB", plain, growth)
    species = rom.tables.species.get(number)
    if not species or sum(struct.unpack("<24H", plain)) & 0xFFFF != checksum:
        return None
    moves = rom.move_slots(
        struct.unpack_from("<4H", plain, attacks), plain[attacks + 8 : attacks + 12], pp_ups
    )
    if len(record) == PARTY_SIZE:
        condition, level, hp, *stats = struct.unpack_from("<IBxH6H", record, BOXED_SIZE)
    else:
        condition, level, hp, stats = 0, rom.level_at(species, experience), 0, [0]
    if plain[origin + 7] & 0x40:  # What will hatch is hidden.
        return PartyPokemon(_EGG, _EGG.name, level, 1, None, (), {"hp": 1}, trainer_id, 0, record[:8])
    return PartyPokemon(
        species=species,
        nickname=decode(nickname),
        level=level,
        hp=hp,
        status=status_of(condition),
        moves=moves,
        stats=dict(zip(STATS, stats, strict=False)),
        trainer_id=trainer_id,
        experience=experience,
        identity=record[:8],
        item=rom.tables.items.get(item),
        ability=species.abilities[-1 if plain[origin + 7] & 0x80 else 0],
        nature=NATURES[personality % len(NATURES)],
        friendship=friendship,
        next_level_at=next(iter(rom.experience_by_level(species)[level:]), 0),
    )


_TASKS, _TASK_SIZE = 16, 40
TASKS_SIZE = _TASKS * _TASK_SIZE
OBJECT_SIZE = 36
_BOXES, _BOX_SLOTS = 14, 30
_OWNED, _SEEN, _DEX_BYTES = 0x28, 0x5C, 52
_DOUBLE, _TRAINER, _SAFARI, _UNVEILED = 0, 3, 7, 13
"""Bits of the battle's type."""
_BATTLER_SIZE = 88
_STAGES = (*STATS[1:], "accuracy", "evasion")
BattleKind = Literal["wild", "trainer", "safari", "ghost"]


class Memory(PlayerState):
    def __init__(self, rom: Gen3Rom, emulator: MgbaEmulator) -> None:
        self.rom, self.profile, self.at = rom, rom.profile, rom.profile.addresses
        self.symbols, self._layout = rom.profile.symbols, rom.profile.save_layout
        self._regions: dict[int, bytes | memoryview] = {
            EWRAM: emulator.ewram,
            IWRAM: emulator.iwram,
            ROM_START: rom.data,
        }

    def read(self, address: int, size: int) -> bytes:
        """Zeros where there is no memory, as behind a pointer that the game has not set yet."""
        offset = address & 0xFFFFFF
        return bytes(self._regions.get(address - offset, b"")[offset : offset + size]).ljust(size, b"\0")

    def unpack(self, layout: str, address: int) -> tuple[Any, ...]:
        return struct.unpack(f"<{layout}", self.read(address, struct.calcsize(f"<{layout}")))

    def records(self, layout: str, address: int, count: int) -> Iterator[tuple[Any, ...]]:
        return struct.iter_unpack(f"<{layout}", self.read(address, count * struct.calcsize(f"<{layout}")))

    def number(self, address: int, size: int = 1) -> int:
        return int.from_bytes(self.read(address, size), "little")

    def pointer(self, address: int) -> int:
        return self.number(address, 4)

    def routine(self, address: int) -> int:
        """The routine that a callback points to, without the bit that marks Thumb code."""
        return self.pointer(address) & ~1

    def screen(self) -> int:
        """The routine that runs the present screen."""
        return self.routine(self.at.main + 4)

    def has_task(self, routine: int) -> bool:
        return (routine | 1, True) in self.records(f"I?{_TASK_SIZE - 5}x", self.at.tasks, _TASKS)

    def task_data(self, routine: int) -> tuple[int, ...] | None:
        """The numbers that a running task keeps. The first is usually its state."""
        tasks = self.records("I?3x16h", self.at.tasks, _TASKS)
        return next((task[2:] for task in tasks if task[:2] == (routine | 1, True)), None)

    def saved(self, offset: int) -> int:
        """An address in the first save block, which the game moves about."""
        return self.pointer(self.at.save_block_1) + offset

    def _personal(self, offset: int, size: int) -> int:
        return self.number(self.pointer(self.at.save_block_2) + offset, size)

    def has_begun(self) -> bool:
        return bool(self.pointer(self.at.map_header))

    def map_id(self) -> int:
        return int.from_bytes(self.read(self.saved(4), 2), "big")

    def square(self) -> Square:
        x, y = self.unpack("hh", self.saved(0))
        return x, y

    def player_address(self) -> int:
        return self.at.objects + OBJECT_SIZE * self.number(self.at.avatar + 5)

    def facing(self) -> Direction:
        return DIRECTIONS[(self.number(self.player_address() + 24) - 1) & 3]

    def player_id(self) -> int:
        return self._personal(0x0A, 4)

    def money(self) -> int:
        return self.number(self.saved(self._layout.money), 4) ^ self._personal(self._layout.key, 4)

    def coins(self) -> int:
        return self.number(self.saved(self._layout.money + 4), 2) ^ self._personal(self._layout.key, 2)

    def events(self) -> int:
        return self.number(self.saved(self._layout.flags), self._layout.flag_bytes)

    def badges(self) -> tuple[str, ...]:
        won = self.events() >> self._layout.first_badge_flag
        return tuple(gym.badge for bit, gym in enumerate(self.profile.gyms) if won >> bit & 1)

    def milestones(self) -> tuple[str, ...]:
        final = (FINAL_MILESTONE,) if self.events() >> self._layout.champion_flag & 1 else ()
        return (*(badge.lower() for badge in self.badges()), *final)

    def pockets(self) -> Iterator[tuple[str, tuple[Stack, ...]]]:
        """Each pocket's role, and what it holds."""
        key = self._personal(self._layout.key, 2)
        for number, role in enumerate(self.profile.pockets):
            start, slots = self.unpack("IB", self.at.pockets + 8 * number)
            yield role, self._stacks(start, slots, key)

    def items(self, role: ItemStore = "bag") -> tuple[Stack, ...]:
        if role == "bag":
            return tuple(stack for _, stacks in self.pockets() for stack in stacks)
        return self._stacks(self.saved(self._layout.stored_items), self._layout.stored_slots, 0)

    def _stacks(self, start: int, slots: int, key: int) -> tuple[Stack, ...]:
        stacks, items = self.records("HH", start, slots), self.rom.tables.items
        return tuple(Stack(items[number], count ^ key) for number, count in stacks if number in items)

    def _pokemon(self, start: int, slots: int, size: int) -> tuple[PartyPokemon, ...]:
        block = self.read(start, size * slots)
        records = (block[at : at + size] for at in range(0, len(block.rstrip(b"\0")), size))
        return tuple(found for record in records if any(record) and (found := read_pokemon(self.rom, record)))

    def party(self) -> tuple[PartyPokemon, ...]:
        return self._pokemon(self.at.party, 6, PARTY_SIZE)

    def foe_party(self) -> tuple[PartyPokemon, ...]:
        return self._pokemon(self.at.foe_party, 6, PARTY_SIZE)

    def boxes(self) -> tuple[tuple[PartyPokemon, ...], ...]:
        first, size = self.pointer(self.at.storage) + 4, _BOX_SLOTS * BOXED_SIZE
        return tuple(self._pokemon(first + size * box, _BOX_SLOTS, BOXED_SIZE) for box in range(_BOXES))

    def box_number(self) -> int:
        return self.number(self.pointer(self.at.storage))

    def pokedex(self, role: Literal["owned", "seen"]) -> int:
        return self._personal(_OWNED if role == "owned" else _SEEN, _DEX_BYTES)

    def in_battle(self) -> bool:
        return bool(self.number(self.at.main + 0x439) & 2)

    def battle_kind(self) -> BattleKind:
        bits, ghost = self.number(self.at.battle_type, 4), self.profile.ghost_bit
        if bits >> _TRAINER & 1:
            return "trainer"
        if ghost is not None and bits >> ghost & 1 and not bits >> _UNVEILED & 1:
            return "ghost"
        return "safari" if bits >> _SAFARI & 1 else "wild"

    def is_lesson(self) -> bool:
        return any(self.number(self.at.battle_type, 4) >> bit & 1 for bit in self.profile.lesson_bits)

    def moves_in_battle(self, own: PartyPokemon) -> list[MoveSlot]:
        """Those of one of the player's fighters, which Transform and Mimic change until it leaves."""
        battlers = self.records("12x4H16x4B32x4s12x", self.at.battlers, 3)
        found = next(each for each in list(battlers)[::2] if each[8] == own.identity[:4])
        moves, most = self.rom.tables.moves, {slot.move.id: slot.max_pp for slot in own.moves}
        slots = zip(found[:4], found[4:8], strict=True)
        return [MoveSlot(moves[n], pp, most.get(n, moves[n].pp)) for n, pp in slots if n in moves]

    def fighters(self, *, foes: bool) -> list[PartyPokemon]:
        """One side's Pokémon on the field. There are none outside a battle.

        They are found by personality value, since the party screen reorders the party while it is open.
        """
        if not self.in_battle():
            return []
        party = self.foe_party() if foes else self.party()
        count = 4 if self.number(self.at.battle_type) >> _DOUBLE & 1 else 2
        found = []
        for battler in range(foes, count, 2):
            species, personality = self.unpack("H70x4s", self.at.battlers + _BATTLER_SIZE * battler)
            found += [each for each in party if species and each.identity[:4] == personality][:1]
        return found

    def stages(self, battler: int) -> dict[str, int]:
        stored = self.unpack("25x7b", self.at.battlers + _BATTLER_SIZE * battler)
        return {name: stage - 6 for name, stage in zip(_STAGES, stored, strict=True)}

    def opponent(self) -> tuple[str, bool]:
        """Who the battle is, or was, against, and whether that is a boss."""
        if (kind := self.battle_kind()) == "trainer":
            return self.rom.trainer(self.number(self.at.opponent, 2))
        species = self.rom.tables.species.get(self.number(self.at.battlers + _BATTLER_SIZE, 2))
        return (species.name if species and kind != "ghost" else "Ghost"), False
