"""A Pokémon's record, which the game shuffles and encrypts by its personality value."""

import struct
from dataclasses import dataclass, replace
from itertools import permutations

from cyoa_agent.core.view import KnownMove, Status
from cyoa_agent.games.gen3.rom import STATS, Gen3Rom, Gen3Species
from cyoa_agent.games.gen3.text import decode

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
_EGG = Gen3Species("Egg", 0, (), {}, 0, ())


@dataclass(frozen=True, slots=True)
class Pokemon:
    personality: int
    trainer_id: int
    nickname: str
    species: Gen3Species
    level: int
    moves: tuple[KnownMove, ...]
    hp: int
    stats: dict[str, int]
    status: Status | None

    @property
    def max_hp(self) -> int:
        return self.stats.get("hp", 0)

    @property
    def is_egg(self) -> bool:
        return self.species is _EGG

    @property
    def is_shiny(self) -> bool:
        high, low = divmod(self.personality ^ self.trainer_id, 0x10000)
        return high ^ low < _SHINY_ODDS


def read_pokemon(rom: Gen3Rom, record: bytes) -> Pokemon | None:
    """None for an empty slot, or for a record that the game is in the middle of changing."""
    personality, trainer_id, nickname, checksum = struct.unpack_from("<II10s10xH", record)
    words = [word ^ personality ^ trainer_id for word in struct.unpack_from("<12I", record, 32)]
    plain, order = struct.pack("<12I", *words), _ORDERS[personality % len(_ORDERS)]
    growth, attacks, _, origin = (12 * order.index(part) for part in range(4))
    number, experience, pp_ups = struct.unpack_from("<H2xIB", plain, growth)
    if sum(struct.unpack("<24H", plain)) & 0xFFFF != checksum or not (species := rom.species.get(number)):
        return None
    moves = []
    for slot, move_number in enumerate(struct.unpack_from("<4H", plain, attacks)):
        if move := rom.moves.get(move_number):
            max_pp = move.max_pp * (5 + (pp_ups >> 2 * slot & 3)) // 5
            moves.append(replace(move, pp=plain[attacks + 8 + slot], max_pp=max_pp))
    if len(record) == PARTY_SIZE:
        condition, level, hp, *stats = struct.unpack_from("<IBxH6H", record, BOXED_SIZE)
    else:
        condition, level, hp, stats = 0, rom.level_at(species, experience), 0, []
    if plain[origin + 7] & 0x40:  # What will hatch is hidden.
        return Pokemon(personality, trainer_id, _EGG.name, _EGG, level, (), 1, {"hp": 1}, None)
    status = next((name for name, mask in _STATUSES.items() if condition & mask), None)
    named = dict(zip(STATS, stats, strict=False))
    return Pokemon(personality, trainer_id, decode(nickname), species, level, tuple(moves), hp, named, status)
