"""A battle in memory, as far as the player can know it.

Of the foe that is its species, level, status and HP bar, and what the battle's text has announced.
"""

from functools import cache, lru_cache
from typing import Literal, NamedTuple

from cyoa_agent.cartridge import Cartridge
from cyoa_agent.cartridge.tables import Species
from cyoa_agent.mechanics.fighter import Fighter, Rules, Stats, hampered, staged, with_badges
from cyoa_agent.mechanics.forecast import Target
from cyoa_agent.state.monsters import (
    PARTY_RECORD,
    Monster,
    MoveSlot,
    Status,
    move_slots,
    stat_value,
    status_of,
)
from cyoa_agent.state.reader import Reader

BattleKind = Literal["wild", "trainer", "safari", "ghost"]
STAGES = (*Stats._fields, "accuracy", "evasion")
BAR_PIXELS = 48
_RECORD = 29
_NEUTRAL_STAGE = 7
_WILD_VALUES = (0, 5, 10, 15)
_HP_GUESSES = 5


class Side(NamedTuple):
    """The record of a Pokémon that is out. The foe's holds secrets, so rows use `Sighting` instead."""

    fighter: Fighter
    species: Species
    """What it looks like, which Transform changes."""
    hp: int
    max_hp: int
    moves: tuple[MoveSlot, ...]
    stages: tuple[int, ...]


class Sighting(NamedTuple):
    """What the player knows of the foe."""

    species: Species
    level: int
    types: tuple[int, ...]
    status: Status | None
    pixels: int
    stages: tuple[int, ...]
    conditions: frozenset[str]
    trained: bool
    copied: Stats | None
    """The stats that it took from the player's Pokémon with Transform."""


@cache
def rules_of(cartridge: Cartridge) -> Rules:
    first_special, facts = cartridge.profile.sizes["first_special_type"], cartridge.profile.facts
    return Rules(cartridge.type_chart, first_special, cartridge.type_names, facts.get("move_rules", {}))


def battle_type(reader: Reader) -> str:
    """`tutorial`, `safari`, or nothing for an ordinary battle."""
    return str(reader.cartridge.profile.facts.get("battle_types", {}).get(reader.byte("battle_type"), ""))


def battle_kind(reader: Reader) -> BattleKind:
    if reader.byte("in_battle") == 2:
        return "trainer"
    if battle_type(reader) == "safari":
        return "safari"
    ghosts = reader.cartridge.profile.facts.get("ghosts")
    haunted = ghosts and reader.map().name in ghosts["maps"] and not reader.count(ghosts["item"])
    return "ghost" if haunted else "wild"


def side(reader: Reader, who: Literal["own", "foe"]) -> Side:
    record, stages = reader.read(f"{who}_fighter", _RECORD), reader.read(f"{who}_stages", len(STAGES))
    return _parse_side(reader.cartridge, record, stages, reader.bits(f"{who}_conditions", 3))


@lru_cache(maxsize=16)
def _parse_side(cartridge: Cartridge, record: bytes, stage_bytes: bytes, bits: int) -> Side:
    species, names = cartridge.species[record[0]], cartridge.profile.facts.get("battle_conditions", ())
    max_hp, *values = (int.from_bytes(record[place : place + 2]) for place in range(15, 25, 2))
    stages = tuple(byte - _NEUTRAL_STAGE if byte else 0 for byte in stage_bytes)
    fighter = Fighter(
        level=record[14],
        types=tuple(dict.fromkeys(record[5:7])),
        base_speed=species.base["speed"],
        stats=Stats(*values),
        plain=Stats(*values),
        status=status_of(record[4]),
        accuracy=stages[4],
        evasion=stages[5],
        conditions=frozenset(name for bit, name in enumerate(names) if name and bits >> bit & 1),
    )
    moves = move_slots(cartridge, record[8:12], record[25:29])
    return Side(fighter, species, int.from_bytes(record[1:3]), max_hp, moves, stages)


def plain_stats(monster: Monster) -> Stats:
    return Stats(*(monster.stats[name] for name in Stats._fields))


@lru_cache(maxsize=64)
def sent_out(cartridge: Cartridge, monster: Monster, badges: tuple[str, ...]) -> Fighter:
    """A party member as it would stand on coming in."""
    boosts, plain = cartridge.profile.facts.get("badge_boosts", {}), plain_stats(monster)
    boosted = frozenset(stat for badge, stat in boosts.items() if badge in badges)
    stats, species = with_badges(hampered(plain, monster.status), boosted), monster.species
    return Fighter(monster.level, species.types, species.base["speed"], stats, plain, monster.status)


def bar_pixels(hp: int, max_hp: int) -> int:
    """How much of the HP bar is filled. The game divides by a byte, and never empties a living foe's."""
    pixels = hp * BAR_PIXELS // max_hp if max_hp < 256 else hp * BAR_PIXELS // 4 // (max_hp // 4)
    return max(1, pixels) if hp else 0


def sight_foe(reader: Reader) -> Sighting:
    foe = side(reader, "foe")
    fighter, transformed = foe.fighter, "transformed" in foe.fighter.conditions
    return Sighting(
        species=reader.cartridge.species[reader.byte("foe_species")] if transformed else foe.species,
        level=fighter.level,
        types=fighter.types,
        status=fighter.status,
        pixels=bar_pixels(foe.hp, foe.max_hp),
        stages=foe.stages,
        conditions=fighter.conditions,
        trained=reader.byte("in_battle") == 2,
        copied=fighter.stats if transformed else None,
    )


def foes_left(reader: Reader) -> int:
    """How many can still fight, the present one included: the row of balls shows that."""
    if reader.byte("in_battle") != 2:
        return 1
    return sum(
        bool(reader.word("foe_party_data", n * PARTY_RECORD + 1)) for n in range(reader.byte("foe_party"))
    )


class Estimate(NamedTuple):
    target: Target
    hp: int
    max_hp: int


@lru_cache(maxsize=256)
def estimate(cartridge: Cartridge, seen: Sighting) -> Estimate:
    """The foes that would look like this, from the weakest to the sturdiest."""
    known = cartridge.profile.facts.get("trainer_values", {}) if seen.trained else {}

    def spread(stat: str) -> list[int]:
        values = [known[stat]] if known else _WILD_VALUES
        return [stat_value(stat, seen.species.base[stat], seen.level, value) for value in values]

    columns = zip(*map(spread, Stats._fields), strict=True)
    guesses = tuple(_guess(seen, Stats(*column)) for column in columns)
    max_hps = spread("hp")
    hps = sorted(hp for max_hp in max_hps for hp in _behind_bar(seen.pixels, max_hp)) or [0]
    picks = tuple(hps[(len(hps) - 1) * n // (_HP_GUESSES - 1)] for n in range(_HP_GUESSES))
    max_hp = sum(max_hps) // len(max_hps)
    hp = max_hp if seen.pixels == BAR_PIXELS else min(max_hp, picks[_HP_GUESSES // 2])
    return Estimate(Target(guesses, picks if hps[0] < hps[-1] else picks[:1]), hp, max_hp)


def _behind_bar(pixels: int, max_hp: int) -> list[int]:
    """The HP that draw this bar or, if none does with this maximum, the nearest."""
    middle, reach = pixels * max_hp // BAR_PIXELS, max_hp // BAR_PIXELS + 4
    near = range(max(0, middle - reach), min(max_hp, middle + reach) + 1)
    return [hp for hp in near if bar_pixels(hp, max_hp) == pixels] or [max(1, middle)]


def _guess(seen: Sighting, plain: Stats) -> Fighter:
    stats = seen.copied or hampered(Stats(*map(staged, plain, seen.stages)), seen.status)
    return Fighter(
        level=seen.level,
        types=seen.types,
        base_speed=seen.species.base["speed"],
        stats=stats,
        plain=seen.copied or plain,
        status=seen.status,
        evasion=seen.stages[5],
        conditions=seen.conditions,
    )
