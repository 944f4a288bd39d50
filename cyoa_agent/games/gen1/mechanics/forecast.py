"""What a move is likely to do to a Pokémon whose stats and HP are known only roughly."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from cyoa_agent.core.view import Matchup
from cyoa_agent.games.gen1.mechanics import damage
from cyoa_agent.games.gen1.mechanics.damage import Combatant, Rules, effect_of
from cyoa_agent.levels.pokemon import Move
from cyoa_agent.support.caching import owned_cache

_STATUSES = frozenset({"burn", "freeze", "paralysis", "poison"})
_STATUS_EFFECTS = frozenset({"sleep", "poison", "paralyze"})
_EFFECTS_THAT_CAN_MISS = _STATUS_EFFECTS | {"confusion", "leech_seed", "disable", "mimic"}
_IMMUNE_TYPE = {"poison": "Poison", "leech_seed": "Grass"}


class Target(NamedTuple):
    """The foe's possible stats and possible HP, each in ascending order and taken as equally likely."""

    guesses: tuple[Combatant, ...]
    hp: tuple[int, ...]


class Forecast(NamedTuple):
    effectiveness: float
    min_damage: int
    max_damage: int
    hit_chance: float
    ko_chance: float
    """Of this one use, with misses and critical hits counted."""
    expected_damage: float = 0.0
    """The mean of this one use, with misses and critical hits counted. The target's HP does not cap it."""
    max_crit_damage: int = 0
    """The most that it can do, with a critical hit if it can land one."""


def forecast(rules: Rules, move: Move, attacker: Combatant, target: Target) -> Forecast:
    foe, hps = target.guesses[0], target.hp
    hit = damage.accuracy_chance(rules, move, attacker, foe)
    no_substitute = "substitute" not in foe.conditions
    if damage.fixed_range(rules, move, attacker.level, 1):
        return _fixed_damage(rules, move, attacker.level, hit, no_substitute, hps)
    if not move.power:
        return _status_move(rules, move, foe, hit)
    if rules.rule_for(move).fixed == "counter":
        return Forecast(1.0, 0, 0, hit, 0.0)
    factor = damage.effectiveness(rules, move.type, foe.types)
    if not factor or (move.effect == "dream_eater" and foe.status != "sleep"):
        return Forecast(factor, 0, 0, 0.0, 0.0)
    if move.effect == "ohko":
        hit *= fmean([attacker.stats.speed >= guess.stats.speed for guess in target.guesses])
        low, high = (hps[0], hps[-1]) if hit else (0, 0)
        return Forecast(1.0, low, high, hit, hit * no_substitute, hit * fmean(hps), high)
    found, outcomes = _ordinary_attack(rules, move, attacker, target.guesses, factor, hit)
    return found._replace(ko_chance=hit * no_substitute * _ko_chance(outcomes, hps))


def damage_per_turn(move: Move, expected: Forecast) -> float:
    """The mean damage over the turns that the move takes. Hyper Beam recharges only if it fails to KO."""
    effect = effect_of(move.effect)
    recharge = expected.hit_chance - expected.ko_chance if effect.recharges else 0
    return expected.expected_damage / (1 + effect.two_turn + recharge)


def effect_chance(rules: Rules, move: Move, expected: Forecast, target: Target) -> float:
    """The chance that one use has the move's effect, with misses counted."""
    effect, foe = effect_of(move.effect), target.guesses[0]
    if not effect.name or (effect.chance < 1 and _resists_side_effect(rules, move, effect.name, foe)):
        return 0.0
    return expected.hit_chance * effect.chance


def _resists_side_effect(rules: Rules, move: Move, effect: str, foe: Combatant) -> bool:
    if effect == "confusion":
        return "confused" in foe.conditions
    types = map(rules.type_names.get, foe.types)
    immune = "Poison" in types if effect == "poison" else move.type in foe.types
    return "substitute" in foe.conditions or (effect in _STATUSES and (immune or bool(foe.status)))


def _fixed_damage(
    rules: Rules, move: Move, level: int, hit: float, no_substitute: bool, hps: tuple[int, ...]
) -> Forecast:
    spans = [damage.fixed_range(rules, move, level, hp) or (0, 0) for hp in hps]
    ko_chances = [
        min(1, max(0, most - hp + 1) / (most - least + 1))
        for (least, most), hp in zip(spans, hps, strict=True)
    ]
    low, high, mean = spans[0][0], spans[-1][1], fmean(map(fmean, spans))
    return Forecast(1.0, low, high, hit, hit * no_substitute * fmean(ko_chances), hit * mean, high)


def _status_move(rules: Rules, move: Move, foe: Combatant, hit: float) -> Forecast:
    """A move that does no damage. Types matter to few of them."""
    lowers = "_down" in move.effect
    if not lowers and move.effect not in _EFFECTS_THAT_CAN_MISS:
        return Forecast(1.0, 0, 0, 1.0, 0.0)
    immune = _IMMUNE_TYPE.get(move.effect, "") in map(rules.type_names.get, foe.types)
    if move.effect == "paralyze" and rules.type_names.get(move.type) == "Electric":
        immune = "Ground" in map(rules.type_names.get, foe.types)  # Whatever the type chart says.
    blockers = {"confusion": ("confused", "substitute"), "poison": ("substitute",), "leech_seed": ("seeded",)}
    blocked = foe.conditions.intersection(("mist", "substitute") if lowers else blockers.get(move.effect, ()))
    futile = immune or blocked or (move.effect in _STATUS_EFFECTS and foe.status)
    return Forecast(float(not immune), 0, 0, 0.0 if futile else hit, 0.0)


@owned_cache(maxsize=4096)
def _ordinary_attack(
    rules: Rules, move: Move, attacker: Combatant, guesses: tuple[Combatant, ...], factor: float, hit: float
) -> tuple[Forecast, list[tuple[int, int, float]]]:
    """All but the chance to KO, and the outcomes for `_ko_chance`. Most rounds change only the target's HP.

    The range leaves out critical hits, unless the move usually lands them, as Slash does.
    """
    critical = damage.critical_chance(rules, move, attacker)
    hits = effect_of(move.effect).hits
    normal = [damage.top_damage(rules, move, attacker, guess) for guess in guesses]
    crits = [damage.top_damage(rules, move, attacker, guess, True) for guess in guesses]
    usual = crits if critical > 0.5 else normal
    outcomes = [
        (top, count, share * chance / len(guesses))
        for found, chance in ((normal, 1 - critical), (crits, critical))
        for top in found
        for count, share in hits
    ]
    low, high = damage.rolled(min(usual), damage.ROLLS[0]) * hits[0][0], max(usual) * hits[-1][0]
    mean = sum(damage.mean_damage(top) * count * weight for top, count, weight in outcomes)
    highest = max(normal + crits) * hits[-1][0]
    return Forecast(factor, low, high, hit, 0.0, hit * mean, highest), outcomes


def _ko_chance(outcomes: list[tuple[int, int, float]], hps: tuple[int, ...]) -> float:
    """If the move hits. An outcome is the best roll's damage, a number of hits, and its probability.

    All the hits of a multi-hit move share one roll.
    """
    total = 0.0
    for top, count, weight in outcomes:
        if top * count < hps[0]:
            continue
        if damage.rolled(top, damage.ROLLS[0]) * count >= hps[-1]:
            total += weight
        else:
            total += weight * sum([damage.chance_to_reach(top, -(-hp // count)) for hp in hps]) / len(hps)
    return min(1.0, round(total, 9))


@owned_cache(maxsize=512)
def threat_to(rules: Rules, moves: tuple[Move, ...], foe: Combatant, member: Combatant, hp: int) -> Matchup:
    """Each figure is that of the foe's move for which it is highest."""
    target = Target((member,), (max(1, hp),))
    attacks = [forecast(rules, move, foe, target) for move in moves if move.power]
    return Matchup(
        threat=max((attack.expected_damage for attack in attacks), default=0.0),
        max_threat=max((attack.max_damage for attack in attacks), default=0),
        faint_chance=max((attack.ko_chance for attack in attacks), default=0.0),
    )


@owned_cache(maxsize=512)
def first_chance(
    rules: Rules, priority: int, speed: int, foe_speeds: Sequence[int], foe_moves: tuple[Move, ...]
) -> float:
    """The chance that a move of this priority goes before the foe's, if that is chosen at random."""
    by_speed = fmean([(speed > theirs) + (speed == theirs) / 2 for theirs in foe_speeds])
    priorities = [rules.rule_for(move).priority for move in foe_moves] or [0]
    return round(fmean([by_speed if priority == theirs else priority > theirs for theirs in priorities]), 3)
