"""From what the player knows to the fighters that the arithmetic takes."""

from typing import NamedTuple

from cyoa_agent.gen1.mechanics.combatant import Combatant, Rules, hampered, staged, with_badges
from cyoa_agent.gen1.mechanics.forecast import Target
from cyoa_agent.gen1.rom.cartridge import Cartridge
from cyoa_agent.gen1.state.battle import BAR_PIXELS, BattlePokemon, Stats, VisibleFoe, bar_pixels
from cyoa_agent.gen1.state.pokemon import PartyPokemon, stat_value
from cyoa_agent.support.caching import owned_cache

_WILD_VALUES = (0, 5, 10, 15)
_HP_GUESSES = 5


@owned_cache()
def rules_of(cartridge: Cartridge) -> Rules:
    first_special, profile = cartridge.profile.sizes.first_special_type, cartridge.profile
    return Rules(cartridge.type_chart, first_special, cartridge.type_names, profile.move_rules)


def fighter_of(side: BattlePokemon, plain: Stats) -> Combatant:
    """A Pokémon that is out, and whose stats are known."""
    speed, aim = side.species.base["speed"], side.stages[4:]
    return Combatant(
        side.level, side.types, speed, side.stats, plain, side.status, aim[0], aim[1], side.conditions
    )


def plain_stats(pokemon: PartyPokemon) -> Stats:
    return Stats(*(pokemon.stats[name] for name in Stats._fields))


@owned_cache(maxsize=64)
def sent_out(cartridge: Cartridge, pokemon: PartyPokemon, badges: tuple[str, ...]) -> Combatant:
    """A party member as it would stand on coming in."""
    boosts, plain = cartridge.profile.badge_boosts, plain_stats(pokemon)
    boosted = frozenset(stat for badge, stat in boosts.items() if badge in badges)
    stats, species = with_badges(hampered(plain, pokemon.status), boosted), pokemon.species
    return Combatant(pokemon.level, species.types, species.base["speed"], stats, plain, pokemon.status)


class Estimate(NamedTuple):
    target: Target
    hp: int
    max_hp: int


@owned_cache(maxsize=256)
def estimate(cartridge: Cartridge, seen: VisibleFoe) -> Estimate:
    """The foes that would look like this, from the weakest to the sturdiest."""
    known: dict[str, int] = dict(cartridge.profile.trainer_dvs.items()) if seen.trained else {}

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


def _guess(seen: VisibleFoe, plain: Stats) -> Combatant:
    stats = seen.copied or hampered(Stats(*map(staged, plain, seen.stages)), seen.status)
    return Combatant(
        level=seen.level,
        types=seen.types,
        base_speed=seen.species.base["speed"],
        stats=stats,
        plain=seen.copied or plain,
        status=seen.status,
        evasion=seen.stages[5],
        conditions=seen.conditions,
    )
