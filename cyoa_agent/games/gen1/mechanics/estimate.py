"""Build combatants from what the player can know, estimating the foe's hidden stats and HP."""

from collections.abc import Iterable
from typing import NamedTuple

from cyoa_agent.games.gen1.mechanics.damage import Combatant, Rules, staged, with_badges, with_status_penalty
from cyoa_agent.games.gen1.mechanics.forecast import Target
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.state.battle import BAR_PIXELS, BattlePokemon, Stats, VisibleFoe, bar_pixels
from cyoa_agent.games.gen1.state.ram import stat_value
from cyoa_agent.levels.pokemon import PartyPokemon
from cyoa_agent.support.caching import owned_cache

_WILD_DVS = (0, 5, 10, 15)
"""A wild Pokémon's DVs can be anything from 0 to 15. Chances are averaged over these."""
_HP_GUESSES = 5


@owned_cache()
def rules_of(cartridge: Cartridge) -> Rules:
    first_special, names = cartridge.profile.sizes.first_special_type, cartridge.type_names
    return Rules(cartridge.type_chart, first_special, names, cartridge.move_rules, cartridge.patches)


def combatant_of(active: BattlePokemon, unmodified: Stats) -> Combatant:
    """The combatant for an active Pokémon whose stats are known."""
    speed = active.species.base["speed"]
    accuracy, evasion = active.stages[4:]
    return Combatant(
        active.level,
        active.types,
        speed,
        active.stats,
        unmodified,
        active.status,
        accuracy,
        evasion,
        active.conditions,
    )


def unmodified_stats(pokemon: PartyPokemon) -> Stats:
    return Stats(*(pokemon.stats[name] for name in Stats._fields))


@owned_cache(maxsize=64)
def sent_out(cartridge: Cartridge, pokemon: PartyPokemon, badges: tuple[str, ...]) -> Combatant:
    """The combatant that a party member would be on switching in."""
    boosts, unmodified = cartridge.profile.badge_boosts, unmodified_stats(pokemon)
    boosted = frozenset(stat for badge, stat in boosts.items() if badge in badges)
    stats, species = with_badges(with_status_penalty(unmodified, pokemon.status), boosted), pokemon.species
    return Combatant(pokemon.level, species.types, species.base["speed"], stats, unmodified, pokemon.status)


class Estimate(NamedTuple):
    target: Target
    hp: int
    """The middle estimate, as is `max_hp`."""
    max_hp: int
    speeds: tuple[int, ...]
    """Its Speed now, for each DV that it may have."""


@owned_cache(maxsize=256)
def estimate(cartridge: Cartridge, seen: VisibleFoe) -> Estimate:
    """The stats and HP that fit what is visible of the foe, from the lowest DVs to the highest."""
    trainer_dvs: dict[str, int] = dict(cartridge.profile.trainer_dvs.items()) if seen.has_trainer else {}

    def possible_stats(stat: str) -> list[int]:
        dvs = [trainer_dvs[stat]] if trainer_dvs else _WILD_DVS
        return [stat_value(stat, seen.species.base[stat], seen.level, dv) for dv in dvs]

    columns = zip(*map(possible_stats, Stats._fields), strict=True)
    guesses = tuple(_possible_foe(seen, Stats(*column)) for column in columns)
    max_hps = possible_stats("hp")
    hps = sorted(hp for max_hp in max_hps for hp in _hp_for_bar(seen.pixels, max_hp)) or [0]
    picks = tuple(hps[(len(hps) - 1) * n // (_HP_GUESSES - 1)] for n in range(_HP_GUESSES))
    max_hp = sum(max_hps) // len(max_hps)
    hp = max_hp if seen.pixels == BAR_PIXELS else min(max_hp, picks[_HP_GUESSES // 2])
    speed_dvs = (trainer_dvs["speed"],) if trainer_dvs else range(16)
    speeds = _speeds(cartridge, seen._replace(pixels=0), speed_dvs)
    return Estimate(Target(guesses, picks if hps[0] < hps[-1] else picks[:1]), hp, max_hp, speeds)


@owned_cache(maxsize=64)
def _speeds(cartridge: Cartridge, seen: VisibleFoe, dvs: Iterable[int]) -> tuple[int, ...]:
    unmodified = (stat_value("speed", seen.species.base["speed"], seen.level, dv) for dv in dvs)
    return tuple(_possible_foe(seen, Stats(1, 1, speed, 1)).stats.speed for speed in unmodified)


def _hp_for_bar(pixels: int, max_hp: int) -> list[int]:
    """The HP values that would draw this bar. If none would with this maximum, the nearest."""
    middle, reach = pixels * max_hp // BAR_PIXELS, max_hp // BAR_PIXELS + 4
    near = range(max(0, middle - reach), min(max_hp, middle + reach) + 1)
    return [hp for hp in near if bar_pixels(hp, max_hp) == pixels] or [max(1, middle)]


def _possible_foe(seen: VisibleFoe, unmodified: Stats) -> Combatant:
    stats = seen.copied_stats or with_status_penalty(
        Stats(*map(staged, unmodified, seen.stages)), seen.status
    )
    return Combatant(
        level=seen.level,
        types=seen.types,
        base_speed=seen.species.base["speed"],
        stats=stats,
        unmodified=seen.copied_stats or unmodified,
        status=seen.status,
        accuracy=seen.stages[4],
        evasion=seen.stages[5],
        conditions=seen.conditions,
    )
