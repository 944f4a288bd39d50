"""A Pokémon's record, which the game shuffles and encrypts by its personality value."""

import struct
from itertools import permutations

from cyoa_agent.core.view import Status
from cyoa_agent.games.gen3.rom import STATS, Gen3Rom
from cyoa_agent.games.gen3.text import decode
from cyoa_agent.levels.pokemon import MoveSlot, PartyPokemon, Species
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
_EGG = Species(0, 0, "Egg", {}, (), 0, 0, frozenset(), (), ())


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
    number, experience, pp_ups = struct.unpack_from("<H2xIB", plain, growth)
    if sum(struct.unpack("<24H", plain)) & 0xFFFF != checksum or not (
        species := rom.tables.species.get(number)
    ):
        return None
    moves = []
    for slot, move_number in enumerate(struct.unpack_from("<4H", plain, attacks)):
        if move := rom.tables.moves.get(move_number):
            max_pp = move.pp * (5 + (pp_ups >> 2 * slot & 3)) // 5
            moves.append(MoveSlot(move, plain[attacks + 8 + slot], max_pp))
    if len(record) == PARTY_SIZE:
        condition, level, hp, *stats = struct.unpack_from("<IBxH6H", record, BOXED_SIZE)
    else:
        condition, level, hp, stats = 0, rom.level_at(species, experience), 0, [0]
    if plain[origin + 7] & 0x40:  # What will hatch is hidden.
        return PartyPokemon(_EGG, _EGG.name, level, 1, None, (), {"hp": 1}, trainer_id, 0, record[:8])
    status = next((name for name, mask in _STATUSES.items() if condition & mask), None)
    named = dict(zip(STATS, stats, strict=False))
    return PartyPokemon(
        species, decode(nickname), level, hp, status, tuple(moves), named, trainer_id, experience, record[:8]
    )
