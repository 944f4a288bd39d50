"""One of the player's Pokémon, from its record in the party or a box."""

import math

from cyoa_agent.core.view import Status
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.rom.tables import STATS
from cyoa_agent.levels.pokemon import MoveSlot, PartyPokemon, Species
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


def stat_value(stat: str, base: int, level: int, dv: int, stat_exp: int = 0) -> int:
    """A stat from the species' base stat, the level, the DV (0 to 15) and the stat experience."""
    bonus = min(255, math.isqrt(stat_exp - 1) + 1) // 4 if stat_exp else 0
    return ((base + dv) * 2 + bonus) * level // 100 + (level + 10 if stat == "hp" else 5)


@owned_cache(maxsize=512)
def parse_pokemon(cartridge: Cartridge, record: bytes, name: bytes) -> PartyPokemon:
    species, in_party = cartridge.species[record[0]], len(record) == PARTY_RECORD
    level = record[33] if in_party else record[3]
    return PartyPokemon(
        species=species,
        nickname=cartridge.charmap.string(name),
        level=level,
        hp=int.from_bytes(record[1:3]),
        status=status_of(record[4]),
        moves=move_slots(cartridge, record[8:12], record[29:33]),
        stats=dict(zip(STATS, _words(record[34:]), strict=True))
        if in_party
        else _boxed_stats(species, record),
        trainer_id=int.from_bytes(record[12:14]),
        experience=int.from_bytes(record[14:17]),
        identity=record[12:14] + record[27:29],
    )


def _words(data: bytes) -> list[int]:
    return [int.from_bytes(data[place : place + 2]) for place in range(0, len(data), 2)]


def _boxed_stats(species: Species, record: bytes) -> dict[str, int]:
    """A box stores no stats, so calculate them. The HP DV is made of the other DVs' lowest bits."""
    dvs = [*divmod(record[27], 16), *divmod(record[28], 16)]
    dvs.insert(0, sum((dv & 1) << 3 - index for index, dv in enumerate(dvs)))
    return {
        stat: stat_value(stat, species.base[stat], record[3], dv, stat_exp)
        for stat, dv, stat_exp in zip(STATS, dvs, _words(record[17:27]), strict=True)
    }
