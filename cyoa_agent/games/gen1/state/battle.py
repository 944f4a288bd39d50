"""A battle in memory, as far as the player can know it.

For the foe, that is its species, level, status and HP bar, and what the battle's text has announced.
Its stats, HP and moves are estimated from those and from what the player can look up.
"""

import struct
from collections.abc import Iterable
from typing import Literal, NamedTuple

from cyoa_agent.core.view import STAGES
from cyoa_agent.games.gen1.mechanics.damage import Combatant, Stats, staged, stat_value
from cyoa_agent.games.gen1.profile.schema import OptionalRamRole, RamRole
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.state.ram import PARTY_RECORD, RamReader, move_slots, status_of
from cyoa_agent.levels.foe import BAR_PIXELS, estimate_hp, likely_moves
from cyoa_agent.levels.forecast import Estimate, Target
from cyoa_agent.levels.pokemon import MoveSlot, Species
from cyoa_agent.support.caching import owned_cache

BattleKind = Literal["wild", "trainer", "safari", "ghost"]
_RECORD, _DVS = 29, 12
_MOST_PENALTIES = 10
_NEUTRAL_STAGE = 7
_TRAINER_BATTLE = 2
_HIDDEN_STATS = Stats(0, 0, 0, 0)
_WILD_DVS = (0, 5, 10, 15)
"""A wild Pokémon's DVs can be anything from 0 to 15. Chances are averaged over these."""
_ROLES: dict[str, tuple[RamRole, RamRole, OptionalRamRole]] = {
    "own": ("own_fighter", "own_stages", "own_conditions"),
    "foe": ("foe_fighter", "foe_stages", "foe_conditions"),
}


class BattlePokemon(NamedTuple):
    """An active Pokémon. The foe's record holds hidden information, so rows use `VisibleFoe` instead."""

    species: Species
    """The species that it appears as, which Transform changes."""
    hp: int
    max_hp: int
    moves: tuple[MoveSlot, ...]
    combatant: Combatant
    """The record lacks the `unmodified` stats, so those repeat `stats`."""


class VisibleFoe(NamedTuple):
    """What the player knows of the foe."""

    species: Species
    pixels: int
    """How much of its HP bar is filled."""
    has_trainer: bool
    """It is a trainer's, so its DVs are known."""
    combatant: Combatant
    """Its stats are all 0, unless it took them from the player's Pokémon with Transform."""
    halvings: int = 0
    """How often a burn has halved its Attack since that was last worked out."""
    quarterings: int = 0
    """Likewise for paralysis and Speed."""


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
    data = reader.read(record, _RECORD), reader.read(stages, len(STAGES))
    return _parse_active(reader.cartridge, *data, bits)


@owned_cache(maxsize=16)
def _parse_active(cartridge: Cartridge, record: bytes, stage_bytes: bytes, bits: int) -> BattlePokemon:
    species, names = cartridge.species[record[0]], cartridge.profile.battle_conditions
    hp, max_hp, *stats = struct.unpack_from(">xH12x5H", record)
    combatant = Combatant(
        level=record[14],
        types=tuple(dict.fromkeys(record[5:7])),
        base_speed=species.base["speed"],
        stats=Stats(*stats),
        unmodified=Stats(*stats),
        status=status_of(record[4]),
        stages=tuple(byte - _NEUTRAL_STAGE if byte else 0 for byte in stage_bytes),
        conditions=frozenset(name for bit, name in enumerate(names) if name and bits >> bit & 1),
    )
    return BattlePokemon(species, hp, max_hp, move_slots(cartridge, record[8:12], record[25:29]), combatant)


def bar_pixels(hp: int, max_hp: int) -> int:
    """The HP bar's filled pixels. The game scales a large maximum to a byte, and shows 1 until HP is 0."""
    if not hp:  # The rest of a fainted foe's record may have been written over.
        return 0
    pixels = hp * BAR_PIXELS // max_hp if max_hp < 256 else hp * BAR_PIXELS // 4 // (max_hp // 4)
    return max(1, pixels)


def visible_foe(reader: RamReader) -> VisibleFoe:
    species, hp, max_hp, _, foe = active_pokemon(reader, "foe")
    if "transformed" in foe.conditions:
        species = reader.cartridge.species[reader.byte("foe_species")]
        foe = foe._replace(base_speed=species.base["speed"])
        penalties = 0, 0
    else:
        attack_dv, speed_dv = (byte >> 4 for byte in reader.read("foe_fighter", 2, _DVS))
        penalties = (
            _penalties(species, foe, "attack", attack_dv, 2, foe.status == "burn"),
            _penalties(species, foe, "speed", speed_dv, 4, foe.status == "paralysis"),
        )
        foe = foe._replace(stats=_HIDDEN_STATS, unmodified=_HIDDEN_STATS)
    has_trainer = reader.byte("in_battle") == _TRAINER_BATTLE
    return VisibleFoe(species, bar_pixels(hp, max_hp), has_trainer, foe, *penalties)


def _penalties(species: Species, foe: Combatant, stat: str, dv: int, divisor: int, has_status: bool) -> int:
    """How often a status has divided the stat, which follows from what the player has watched.

    The game divides it again when the other side changes a stage, forgets to when that stat's own stage
    changes, and leaves it divided after a cure.
    """
    whole = staged(stat_value(stat, species.base[stat], foe.level, dv), foe.stages[STAGES.index(stat)])
    counts = (int(has_status), *range(_MOST_PENALTIES))
    return next((n for n in counts if max(1, whole // divisor**n) == getattr(foe.stats, stat)), counts[0])


def trainer_class(reader: RamReader) -> str:
    """Empty in a battle with no trainer."""
    is_trainer = battle_kind(reader) == "trainer"
    return reader.cartridge.trainer_classes[reader.byte("foe_class") - 1] if is_trainer else ""


def foes_left(reader: RamReader) -> int:
    """How many foes have not fainted, the active one included. The row of balls shows this to the player."""
    if reader.byte("in_battle") != _TRAINER_BATTLE:
        return 1
    hps = (reader.word("foe_party_data", slot * PARTY_RECORD + 1) for slot in range(reader.byte("foe_party")))
    return sum(hp > 0 for hp in hps)


@owned_cache(maxsize=256)
def estimate(
    cartridge: Cartridge, seen: VisibleFoe, used: tuple[str, ...], boss: bool
) -> Estimate[Combatant]:
    """What fits all that is visible of the foe, from the lowest DVs to the highest."""
    species, foe = seen.species, seen.combatant
    trainer_dvs: dict[str, int] = dict(cartridge.profile.trainer_dvs.items()) if seen.has_trainer else {}

    def possible_stats(stat: str) -> list[int]:
        dvs = [trainer_dvs[stat]] if trainer_dvs else _WILD_DVS
        return [stat_value(stat, species.base[stat], foe.level, dv) for dv in dvs]

    columns = zip(*map(possible_stats, Stats._fields), strict=True)
    guesses = tuple(_with_stats(seen, Stats(*column)) for column in columns)
    hps, hp, max_hp = estimate_hp(seen.pixels, possible_stats("hp"), bar_pixels)
    speeds = _speeds(
        cartridge, seen._replace(pixels=0), (trainer_dvs["speed"],) if trainer_dvs else range(16)
    )
    moves = likely_moves(cartridge.tables, species, foe.level, used, boss)
    return Estimate(Target(guesses, hps), hp, max_hp, (guesses[len(guesses) // 2],), speeds, *moves)


@owned_cache(maxsize=64)
def _speeds(cartridge: Cartridge, seen: VisibleFoe, dvs: Iterable[int]) -> tuple[int, ...]:
    unmodified = (stat_value("speed", seen.combatant.base_speed, seen.combatant.level, dv) for dv in dvs)
    return tuple(_with_stats(seen, Stats(1, 1, speed, 1)).stats.speed for speed in unmodified)


def _with_stats(seen: VisibleFoe, unmodified: Stats) -> Combatant:
    foe = seen.combatant
    if "transformed" in foe.conditions:
        return foe
    attack, defense, speed, special = map(staged, unmodified, foe.stages)
    stats = Stats(max(1, attack >> seen.halvings), defense, max(1, speed >> 2 * seen.quarterings), special)
    return foe._replace(stats=stats, unmodified=unmodified)
