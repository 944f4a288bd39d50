"""A battle in memory, as far as the player can know it.

For a foe, that is its species, level, status and HP bar, and what the battle's text has announced. Its
stats, HP, moves, ability and item are guessed from those and from what the player can look up.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from cyoa_agent.games.gen3.battle.damage import Battler, Field, Gen3Stats, speed_of, stat_value
from cyoa_agent.games.gen3.memory import Memory, status_of
from cyoa_agent.games.gen3.rom import Gen3Rom
from cyoa_agent.levels.foe import bar_pixels, estimate_hp, likely_moves
from cyoa_agent.levels.forecast import Estimate, Target
from cyoa_agent.levels.pokemon import ItemKind, MoveSlot, PartyPokemon, Species
from cyoa_agent.support.caching import owned_cache

_RECORD, _RECORD_SIZE = "H5H4H4xx7b3Bx4BHBBHH11xB16xII4x", 88
_TIMERS, _TIMERS_SIZE = "4xHHxB6xB2xB2xB", 28
_CONDITIONS = {
    "confused": 0x7, "uproar": 0x70, "biding": 0x300, "thrashing": 0xC00, "trapped": 0x400E000,
    "infatuated": 0xF0000, "focused": 1 << 20, "transformed": 1 << 21, "recharging": 1 << 22,
    "raging": 1 << 23, "substitute": 1 << 24, "destiny_bond": 1 << 25, "nightmare": 1 << 27,
    "cursed": 1 << 28, "identified": 1 << 29, "curled": 1 << 30, "tormented": 1 << 31,
}  # fmt: skip
_MORE_CONDITIONS = {
    "seeded": 0x4, "locked_on": 0x18, "perishing": 0x20, "in_the_air": 0x40, "underground": 0x80,
    "minimized": 0x100, "charged": 0x200, "rooted": 0x400, "drowsy": 0x1800, "imprisoning": 0x2000,
    "grudge": 0x4000, "mud_sport": 1 << 16, "water_sport": 1 << 17, "under_water": 1 << 18,
    "out_of_reach": 0x400C0,
}  # fmt: skip
_SIDE_CONDITIONS = {"reflect": 0x1, "light_screen": 0x2, "spikes": 0x10, "safeguard": 0x20}
_SIDE_TIMERS_SIZE, _MIST_TIMER = 12, 4
_WEATHERS = {"rain": 0x07, "sandstorm": 0x18, "sun": 0x60, "hail": 0x80}
_BADLY_POISONED, _LOCKED_IN, _NEUTRAL_STAGE = 0x80, 1 << 12, 6
_BADGE_BOOSTS = {0: ("attack",), 2: ("speed",), 4: ("defense",), 6: ("special_attack", "special_defense")}
"""By the badge's place among the eight."""


class Active(NamedTuple):
    """A Pokémon on the field. A foe's holds hidden facts, so rows use `Gen3VisibleFoe` instead."""

    battler: Battler
    moves: tuple[MoveSlot, ...]
    disabled: int
    """A move's id or 0, as is `encored`."""
    encored: int


def _named(masks: dict[str, int], bits: int) -> set[str]:
    return {name for name, mask in masks.items() if bits & mask}


def side_conditions(memory: Memory, side: int) -> frozenset[str]:
    """Mist goes by its timer, since Guard Spec. sets nothing else."""
    found = _named(_SIDE_CONDITIONS, memory.number(memory.symbols["gSideStatuses"] + 2 * side, 2))
    mist = memory.number(memory.symbols["gSideTimers"] + _SIDE_TIMERS_SIZE * side + _MIST_TIMER)
    return frozenset(found | {"mist"} if mist else found)


def boosted_stats(memory: Memory) -> frozenset[str]:
    won, gyms = memory.badges(), memory.profile.gyms
    return frozenset(stat for n, stats in _BADGE_BOOSTS.items() if gyms[n].badge in won for stat in stats)


def on_field(memory: Memory) -> list[int]:
    """The game's numbers for those who fight. The player's are even."""
    absent = memory.number(memory.symbols["gAbsentBattlerFlags"])
    return [n for n in range(memory.number(memory.symbols["gBattlersCount"])) if not absent >> n & 1]


def chooser(memory: Memory) -> int:
    """The number of the player's Pokémon that the game waits for."""
    return 2 if memory.number(memory.symbols["gBattleControllerExecFlags"]) & 0b101 == 0b100 else 0


def screen_order(memory: Memory) -> list[int]:
    """The party slots, as a battle's party screen lists them. While it is open, memory has them so too."""
    packed = memory.read(memory.symbols["gBattlePartyCurrentOrder"], 3)
    return [slot for byte in packed for slot in divmod(byte, 16)]


def party_slot(memory: Memory, number: int) -> int:
    return memory.number(memory.symbols["gBattlerPartyIndexes"] + 2 * number)


def read_active(memory: Memory, number: int) -> Active:
    at, tables = memory.symbols, memory.rom.tables
    record = memory.unpack(_RECORD, memory.at.battlers + _RECORD_SIZE * number)
    stats, moves, stages, types, pps = record[1:6], record[6:10], record[10:17], record[18:20], record[20:24]
    hp, level, friendship, max_hp, item, pp_ups, status, bits = record[24:]
    timers = memory.unpack(_TIMERS, at["gDisableStructs"] + _TIMERS_SIZE * number)
    disabled, encored, stockpiled, cuts, taunt, is_fresh = timers
    flags = memory.pointer(memory.pointer(at["gBattleResources"]) + 4)
    conditions = _named(_CONDITIONS, bits) | side_conditions(memory, number & 1)
    conditions |= _named(_MORE_CONDITIONS, memory.number(at["gStatuses3"] + 4 * number, 4))
    last_move = tables.moves.get(memory.number(at["gLockedMoves"] + 2 * number, 2))
    others = {
        "badly_poisoned": status & _BADLY_POISONED,
        "charging": bits & _LOCKED_IN and last_move and tables.known_move(MoveSlot(last_move, 0, 0)).two_turn,
        "encored": encored,
        "taunted": taunt & 0xF,
        "flash_fire": memory.number(flags + 4 * number) & 1,
    }
    battler = Battler(
        species=tables.species[record[0]],
        level=level,
        types=tuple(dict.fromkeys(types)),
        stats=Gen3Stats(*stats),
        hp=hp,
        max_hp=max_hp,
        status=status_of(status),
        ability=memory.rom.ability_names[record[17]],
        item=tables.items.get(item),
        friendship=friendship,
        stages=tuple(stage - _NEUTRAL_STAGE for stage in stages),
        conditions=frozenset(conditions | {name for name, is_so in others.items() if is_so}),
        boosted=frozenset() if number & 1 else boosted_stats(memory),
        is_fresh=bool(is_fresh),
        stockpiled=stockpiled,
        cuts=cuts,
    )
    return Active(battler, memory.rom.move_slots(moves, pps, pp_ups), disabled, encored)


def sent_out(memory: Memory, pokemon: PartyPokemon) -> Battler:
    """What a party member would be on coming in."""
    return Battler(
        species=pokemon.species,
        level=pokemon.level,
        types=pokemon.species.types,
        stats=Gen3Stats(*(pokemon.stats.get(name, 1) for name in Gen3Stats._fields)),
        hp=pokemon.hp,
        max_hp=pokemon.max_hp,
        status=pokemon.status,
        ability=pokemon.ability,
        item=pokemon.item,
        friendship=pokemon.friendship,
        conditions=side_conditions(memory, 0),
        boosted=boosted_stats(memory),
    )


def read_field(memory: Memory) -> Field:
    at = memory.symbols
    weather = _named(_WEATHERS, memory.number(at["gBattleWeather"], 2))
    statuses = memory.unpack("4I", at["gStatuses3"])
    conditions = {name for n in on_field(memory) for name in _named(_MORE_CONDITIONS, statuses[n])}
    return Field(
        memory.rom.tables, min(weather, default=""), frozenset(conditions & {"mud_sport", "water_sport"})
    )


class Gen3VisibleFoe(NamedTuple):
    species: Species
    """Its own, even after Transform."""
    pixels: int
    """How much of its HP bar is filled."""
    abilities: tuple[str, ...]
    """Those that it may have."""
    battler: Battler
    """With no HP, ability or item, and no stats unless it took them from the player's with Transform."""


def visible_foe(memory: Memory, number: int, shown_ability: str | None) -> Gen3VisibleFoe:
    """An ability that its species cannot have was copied or swapped, in the player's sight."""
    foe = read_active(memory, number).battler
    is_copy = "transformed" in foe.conditions
    species = memory.foe_party()[party_slot(memory, number)].species if is_copy else foe.species
    is_known = is_copy or shown_ability == foe.ability or foe.ability not in species.abilities
    blank = replace(foe, hp=0, max_hp=0, ability="", item=None, friendship=_USUAL_FRIENDSHIP)
    return Gen3VisibleFoe(
        species,
        bar_pixels(foe.hp, foe.max_hp),
        (foe.ability,) if is_known else species.abilities,
        blank if is_copy else replace(blank, stats=Gen3Stats(0, 0, 0, 0, 0)),
    )


_USUAL_FRIENDSHIP = 70
_BUILDS = ((0, 90, 0.1), (8, 100, 0.4), (23, 100, 0.4), (31, 110, 0.1))
"""An IV and a nature's percentage for every stat, from the least to the most, with the odds given to each."""
_MOST_EVS = 255
_FIELD_ABILITIES = ("AirLock", "CloudNine", "Damp", "Minus", "Plus")
_GUARDING_ITEMS = ("deep_sea_scale", "evasion", "metal_powder", "soul_dew")


class Setting(NamedTuple):
    """What else a guess at a foe goes by."""

    field: Field
    is_wild: bool
    is_boss: bool
    has_evs: bool
    """Only the Trainer Tower's Pokémon have any."""
    partner: tuple[str, ...]
    """The abilities that the foe beside it may have, if there is one."""


@owned_cache(maxsize=64)
def estimate(
    rom: Gen3Rom, seen: Gen3VisibleFoe, used: tuple[str, ...], setting: Setting
) -> Estimate[Battler]:
    level, base = seen.battler.level, seen.species.base
    evs = (0, _MOST_EVS) if setting.has_evs else (0,)
    max_hps = [stat_value("hp", base["hp"], level, iv, ev) for ev in evs for iv in range(32)]
    hps, hp, max_hp = estimate_hp(seen.pixels, max_hps, bar_pixels)
    foe = replace(seen.battler, hp=hp, max_hp=max_hp)
    partners = dict.fromkeys(name if name in _FIELD_ABILITIES else "" for name in setting.partner) or [None]
    share = 1 / len(seen.abilities) / len(partners)
    guesses = tuple(
        replace(foe, stats=stats, ability=ability, item=item, partner=partner, odds=share * odds * item_odds)
        for (stats, odds), ability, (item, item_odds), partner in product(
            _builds(seen, evs[-1]), seen.abilities, _items(rom, seen.species, setting.is_wild), partners
        )
    )
    usual = [each for each in guesses if not each.item and each.partner == guesses[0].partner]
    speeds = [
        speed_of(each, setting.field.weather_for(each, each))
        for each in usual
        for _ in range(round(10 * each.odds / usual[0].odds))
    ]
    upper = usual[-2 * len(seen.abilities) :]  # A threat is better overrated.
    attackers = tuple(replace(each, odds=1.0) for each in upper)
    moves = likely_moves(rom.tables, seen.species, level, used, setting.is_boss)
    return Estimate(Target(guesses, hps), hp, max_hp, attackers, tuple(speeds), *moves)


def middle_guess(seen: Gen3VisibleFoe, setting: Setting) -> Battler:
    """With middling IVs and a neutral nature."""
    foe, ev = seen.battler, _MOST_EVS // 2 * setting.has_evs
    if "transformed" in foe.conditions:
        return foe
    stats = (stat_value(name, seen.species.base[name], foe.level, 15, ev) for name in Gen3Stats._fields)
    return replace(foe, stats=Gen3Stats(*stats))


def _builds(seen: Gen3VisibleFoe, most_evs: int) -> Iterator[tuple[Gen3Stats, float]]:
    foe, base = seen.battler, seen.species.base
    if "transformed" in foe.conditions:
        yield foe.stats, 1.0
        return
    for iv, nature, odds in _BUILDS:
        ev = most_evs * iv // 31
        yield (
            Gen3Stats(
                *(stat_value(name, base[name], foe.level, iv, ev, nature) for name in Gen3Stats._fields)
            ),
            odds,
        )


def _items(rom: Gen3Rom, species: Species, is_wild: bool) -> Sequence[tuple[ItemKind | None, float]]:
    """What it may hold that would guard it, with the odds. No trainer in the story gives such an item."""
    held = [
        (item, odds) for item, odds in rom.wild_items(species) if is_wild and item.held in _GUARDING_ITEMS
    ]
    return [(None, 1 - sum(odds for _, odds in held)), *held]
