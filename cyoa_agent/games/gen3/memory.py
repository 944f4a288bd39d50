"""Typed reads of a running game."""

import struct
from collections.abc import Iterator
from typing import Any, Literal

from cyoa_agent.emulator.mgba import EWRAM, IWRAM, MgbaEmulator
from cyoa_agent.games.gen3.pokemon import BOXED_SIZE, PARTY_SIZE, read_pokemon
from cyoa_agent.games.gen3.profile import FINAL_MILESTONE
from cyoa_agent.games.gen3.rom import ROM_START, Gen3Rom
from cyoa_agent.levels.backend import ItemStore, PlayerState
from cyoa_agent.levels.pokemon import PartyPokemon, Stack
from cyoa_agent.levels.world.maps import DIRECTIONS, Direction, Square

TASKS_SIZE, _TASK_SIZE = 640, 40
OBJECT_SIZE = 36
_BOXES, _BOX_SLOTS = 14, 30
_OWNED, _SEEN, _DEX_BYTES = 0x28, 0x5C, 52
_DOUBLE, _TRAINER, _SAFARI, _UNVEILED = 0, 3, 7, 13
"""Bits of the battle's type."""
_BATTLER_SIZE = 88
BattleKind = Literal["wild", "trainer", "safari", "ghost"]


class Memory(PlayerState):
    def __init__(self, rom: Gen3Rom, emulator: MgbaEmulator) -> None:
        self.rom, self.profile, self.at = rom, rom.profile, rom.profile.addresses
        self._layout = rom.profile.save_layout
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
        tasks = struct.iter_unpack(f"<I?{_TASK_SIZE - 5}x", self.read(self.at.tasks, TASKS_SIZE))
        return (routine | 1, True) in tasks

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
        stacks, items = struct.iter_unpack("<HH", self.read(start, 4 * slots)), self.rom.tables.items
        return tuple(Stack(items[number], count ^ key) for number, count in stacks if number in items)

    def _pokemon(self, start: int, slots: int, size: int) -> tuple[PartyPokemon, ...]:
        records = (self.read(start + size * slot, size) for slot in range(slots))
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

    def fighters(self, *, foes: bool) -> list[PartyPokemon]:
        """One side's Pokémon on the field.

        They are found by personality value, since the party screen reorders the party while it is open.
        """
        party = self.foe_party() if foes else self.party()
        count = 4 if self.number(self.at.battle_type) >> _DOUBLE & 1 else 2
        found = []
        for battler in range(foes, count, 2):
            species, personality = self.unpack("H70x4s", self.at.battlers + _BATTLER_SIZE * battler)
            found += [each for each in party if species and each.identity[:4] == personality][:1]
        return found

    def stages(self, battler: int) -> tuple[int, ...]:
        """Of Attack, Defense, Speed, Sp. Atk, Sp. Def, accuracy and evasion."""
        return tuple(stage - 6 for stage in self.unpack("25x7b", self.at.battlers + _BATTLER_SIZE * battler))

    def opponent(self) -> tuple[str, bool]:
        """Who the battle is, or was, against, and whether that is a boss."""
        if (kind := self.battle_kind()) == "trainer":
            trainer = self.rom.trainer(self.number(self.at.opponent, 2))
            return trainer.title, trainer.is_boss
        species = self.rom.tables.species.get(self.number(self.at.battlers + _BATTLER_SIZE, 2))
        return (species.name if species and kind != "ghost" else "Ghost"), False
