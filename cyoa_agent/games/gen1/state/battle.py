"""A battle in memory, as far as the player can know it.

For the foe, that is its species, level, status and HP bar, and what the battle's text has announced.
"""

from typing import Literal, NamedTuple

from cyoa_agent.core.view import STAGES, Status
from cyoa_agent.games.gen1.profile.roles import OptionalRamRole, RamRole
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.state.ram import PARTY_RECORD, RamReader, move_slots, status_of
from cyoa_agent.levels.pokemon import MoveSlot, Species
from cyoa_agent.support.caching import owned_cache

BattleKind = Literal["wild", "trainer", "safari", "ghost"]
BAR_PIXELS = 48
_RECORD = 29
_NEUTRAL_STAGE = 7
_TRAINER_BATTLE = 2
_ROLES: dict[str, tuple[RamRole, RamRole, OptionalRamRole]] = {
    "own": ("own_fighter", "own_stages", "own_conditions"),
    "foe": ("foe_fighter", "foe_stages", "foe_conditions"),
}


class Stats(NamedTuple):
    attack: int
    defense: int
    speed: int
    special: int


class BattlePokemon(NamedTuple):
    """An active Pokémon. The foe's record holds hidden information, so rows use `VisibleFoe` instead."""

    species: Species
    """The species that it appears as, which Transform changes."""
    hp: int
    max_hp: int
    level: int
    types: tuple[int, ...]
    stats: Stats
    status: Status | None
    conditions: frozenset[str]
    moves: tuple[MoveSlot, ...]
    stages: tuple[int, ...]


class VisibleFoe(NamedTuple):
    """What the player knows of the foe."""

    species: Species
    level: int
    types: tuple[int, ...]
    status: Status | None
    pixels: int
    """How much of its HP bar is filled."""
    stages: tuple[int, ...]
    conditions: frozenset[str]
    has_trainer: bool
    """It is a trainer's, so its DVs are known."""
    copied_stats: Stats | None
    """The stats that it took from the player's Pokémon with Transform."""


def battle_type(reader: RamReader) -> str:
    """`tutorial`, `safari`, or empty for an ordinary battle."""
    special = reader.cartridge.profile.battle_types
    return special.get(reader.byte("battle_type"), "") if special else ""


def battle_kind(reader: RamReader) -> BattleKind:
    if reader.byte("in_battle") == _TRAINER_BATTLE:
        return "trainer"
    if battle_type(reader) == "safari":
        return "safari"
    ghosts = reader.cartridge.profile.ghosts
    haunted = ghosts and reader.map().name in ghosts.maps and not reader.count(ghosts.item)
    return "ghost" if haunted else "wild"


def active_pokemon(reader: RamReader, who: Literal["own", "foe"]) -> BattlePokemon:
    record, stages, conditions = _ROLES[who]
    bits = reader.bits(conditions, 3) if reader.has(conditions) else 0
    return _parse_active(
        reader.cartridge, reader.read(record, _RECORD), reader.read(stages, len(STAGES)), bits
    )


@owned_cache(maxsize=16)
def _parse_active(cartridge: Cartridge, record: bytes, stage_bytes: bytes, bits: int) -> BattlePokemon:
    species, names = cartridge.species[record[0]], cartridge.profile.battle_conditions
    max_hp, *values = (int.from_bytes(record[place : place + 2]) for place in range(15, 25, 2))
    return BattlePokemon(
        species=species,
        hp=int.from_bytes(record[1:3]),
        max_hp=max_hp,
        level=record[14],
        types=tuple(dict.fromkeys(record[5:7])),
        stats=Stats(*values),
        status=status_of(record[4]),
        conditions=frozenset(name for bit, name in enumerate(names) if name and bits >> bit & 1),
        moves=move_slots(cartridge, record[8:12], record[25:29]),
        stages=tuple(byte - _NEUTRAL_STAGE if byte else 0 for byte in stage_bytes),
    )


def bar_pixels(hp: int, max_hp: int) -> int:
    """The HP bar's filled pixels. The game scales a large maximum to a byte, and shows 1 until HP is 0."""
    if not hp:  # The rest of a fainted foe's record may have been written over.
        return 0
    pixels = hp * BAR_PIXELS // max_hp if max_hp < 256 else hp * BAR_PIXELS // 4 // (max_hp // 4)
    return max(1, pixels)


def visible_foe(reader: RamReader) -> VisibleFoe:
    foe = active_pokemon(reader, "foe")
    transformed = "transformed" in foe.conditions
    return VisibleFoe(
        species=reader.cartridge.species[reader.byte("foe_species")] if transformed else foe.species,
        level=foe.level,
        types=foe.types,
        status=foe.status,
        pixels=bar_pixels(foe.hp, foe.max_hp),
        stages=foe.stages,
        conditions=foe.conditions,
        has_trainer=reader.byte("in_battle") == _TRAINER_BATTLE,
        copied_stats=foe.stats if transformed else None,
    )


def foes_left(reader: RamReader) -> int:
    """How many foes have not fainted, the active one included. The row of balls shows this to the player."""
    if reader.byte("in_battle") != _TRAINER_BATTLE:
        return 1
    return sum(
        bool(reader.word("foe_party_data", n * PARTY_RECORD + 1)) for n in range(reader.byte("foe_party"))
    )
