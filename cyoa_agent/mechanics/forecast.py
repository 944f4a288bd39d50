"""What a move is likely to do to a foe whose stats and HP are known only roughly."""

from collections import Counter
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from cyoa_agent.cartridge.tables import Move
from cyoa_agent.mechanics import damage
from cyoa_agent.mechanics.fighter import Fighter, Rules
from cyoa_agent.mechanics.odds import accuracy_chance, critical_chance

_HITS = {
    "two_to_five_attacks": ((2, 3 / 8), (3, 3 / 8), (4, 1 / 8), (5, 1 / 8)),
    "attack_twice": ((2, 1.0),),
    "twineedle": ((2, 1.0),),
}
_AILMENTS = frozenset({"sleep", "poison", "paralyze"})
_AIMED = _AILMENTS | {"confusion", "leech_seed", "disable", "mimic"}
_IMMUNE_TYPE = {"poison": "Poison", "leech_seed": "Grass"}


class Target(NamedTuple):
    """The foes that it may be and the HP that it may have, the least first, all taken as equally likely."""

    guesses: tuple[Fighter, ...]
    hp: tuple[int, ...]


class Forecast(NamedTuple):
    effectiveness: float
    min_damage: int
    max_damage: int
    hit_chance: float
    ko_chance: float
    """Of this one use, with misses and critical hits counted."""


class _Blow(NamedTuple):
    """An ordinary attack, apart from the target's HP."""

    low: int
    high: int
    tops: tuple[tuple[int, int, float], ...]
    """Each best-roll damage, with a number of hits and the chance of both."""


@lru_cache(maxsize=4096)
def forecast(rules: Rules, move: Move, attacker: Fighter, target: Target) -> Forecast:
    foe = target.guesses[0]
    hit = accuracy_chance(move, attacker, foe)
    if fixed := damage.fixed_range(rules, move, attacker.level, target.hp[0]):
        return _fixed(rules, move, attacker, target, hit, fixed[0])
    if not move.power:
        return _harmless(rules, move, foe, hit)
    factor = damage.effectiveness(rules, move.type, foe.types)
    if rules.moves.get(move.name, {}).get("fixed") == "counter":
        return Forecast(1.0, 0, 0, hit, 0.0)
    if not factor or (move.effect == "dream_eater" and foe.status != "sleep"):
        return Forecast(factor, 0, 0, 0.0, 0.0)
    if move.effect == "ohko":
        hit *= fmean(attacker.stats.speed >= guess.stats.speed for guess in target.guesses)
        low, high = (target.hp[0], target.hp[-1]) if hit else (0, 0)
        return Forecast(1.0, low, high, hit, hit * _exposed(foe))
    blow = _blow(rules, move, attacker, target.guesses)
    return Forecast(factor, blow.low, blow.high, hit, hit * _exposed(foe) * _deadly(blow, target.hp))


def _exposed(foe: Fighter) -> bool:
    return "substitute" not in foe.conditions


def _fixed(rules: Rules, move: Move, attacker: Fighter, target: Target, hit: float, low: int) -> Forecast:
    spans = [damage.fixed_range(rules, move, attacker.level, hp) or (0, 0) for hp in target.hp]
    deadly = (
        min(1, max(0, most - hp + 1) / (most - least + 1))
        for (least, most), hp in zip(spans, target.hp, strict=True)
    )
    return Forecast(1.0, low, spans[-1][1], hit, hit * _exposed(target.guesses[0]) * fmean(deadly))


def _harmless(rules: Rules, move: Move, foe: Fighter, hit: float) -> Forecast:
    """A move that does no damage. Types matter to few of them."""
    lowers = "_down" in move.effect
    if not lowers and move.effect not in _AIMED:
        return Forecast(1.0, 0, 0, 1.0, 0.0)
    immune = _IMMUNE_TYPE.get(move.effect, "") in map(rules.type_names.get, foe.types)
    if move.effect == "paralyze" and rules.type_names.get(move.type) == "Electric":
        immune = not damage.effectiveness(rules, move.type, foe.types)
    blockers = {"confusion": ("confused", "substitute"), "poison": ("substitute",), "leech_seed": ("seeded",)}
    blocked = foe.conditions.intersection(("mist", "substitute") if lowers else blockers.get(move.effect, ()))
    futile = immune or blocked or (move.effect in _AILMENTS and foe.status)
    return Forecast(float(not immune), 0, 0, 0.0 if futile else hit, 0.0)


@lru_cache(maxsize=2048)
def _blow(rules: Rules, move: Move, attacker: Fighter, guesses: tuple[Fighter, ...]) -> _Blow:
    """The range is that of a critical hit only where one is the rule, as with Slash."""
    critical, hits = critical_chance(rules, move, attacker), _HITS.get(move.effect, ((1, 1.0),))
    tops = {
        crit: [damage.top_damage(rules, move, attacker, guess, crit) for guess in guesses]
        for crit in (False, True)
    }
    usual = tops[critical > 0.5]
    return _Blow(
        damage.rolled(min(usual), damage.ROLLS[0]) * hits[0][0],
        max(usual) * hits[-1][0],
        tuple(
            (top, count, share * times / len(guesses) * (critical if crit else 1 - critical))
            for crit, found in tops.items()
            for top, times in Counter(found).items()
            for count, share in hits
        ),
    )


def _deadly(blow: _Blow, hps: tuple[int, ...]) -> float:
    """All the hits of one use share a roll."""
    total = 0.0
    for top, count, weight in blow.tops:
        if damage.rolled(top, damage.ROLLS[0]) * count >= hps[-1]:
            total += weight
        elif top * count >= hps[0]:
            total += weight * sum(damage.chance_to_reach(top, -(-hp // count)) for hp in hps) / len(hps)
    return min(1.0, round(total, 9))
