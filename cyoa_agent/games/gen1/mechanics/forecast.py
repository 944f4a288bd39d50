"""What a move is likely to do by Generation 1's rules, as the shared `figures` asks it."""

from collections.abc import Callable
from statistics import fmean
from typing import NamedTuple

from cyoa_agent.core.view import KnownMove
from cyoa_agent.games.gen1.mechanics import damage
from cyoa_agent.games.gen1.mechanics.damage import Combatant, Rules, effect_of
from cyoa_agent.levels.forecast import Forecast, Rolls, Target, fixed_damage, ko_chance
from cyoa_agent.levels.pokemon import Move, MoveSlot
from cyoa_agent.support.caching import owned_cache

_STATUSES = frozenset({"burn", "freeze", "paralysis", "poison"})
_STATUS_EFFECTS = frozenset({"sleep", "poison", "paralyze"})
_EFFECTS_THAT_CAN_MISS = _STATUS_EFFECTS | {"confusion", "leech_seed", "disable", "mimic"}
_IMMUNE_TYPE = {"poison": "Poison", "leech_seed": "Grass"}


class Gen1Mechanics(NamedTuple):
    rules: Rules
    describe: Callable[[MoveSlot], KnownMove]

    def forecast(self, move: Move, attacker: Combatant, target: Target[Combatant]) -> Forecast:
        return forecast(self.rules, move, attacker, target)

    def damage_per_turn(self, move: Move, expected: Forecast) -> float:
        return damage_per_turn(move, expected)

    def effect_chance(
        self, move: Move, attacker: Combatant, target: Target[Combatant], expected: Forecast
    ) -> float:
        return effect_chance(self.rules, move, expected, target)

    def speeds(self, combatant: Combatant) -> tuple[int, ...]:
        return (combatant.stats.speed,)

    def priority(self, move: Move) -> int:
        return self.rules.rule_for(move).priority

    def known_move(self, slot: MoveSlot) -> KnownMove:
        return self.describe(slot)


@owned_cache(maxsize=2048)
def forecast(rules: Rules, move: Move, attacker: Combatant, target: Target[Combatant]) -> Forecast:
    foe, hps = target.guesses[0], target.hp
    hit = damage.accuracy_chance(rules, move, attacker, foe)
    no_substitute = "substitute" not in foe.conditions
    if damage.fixed_range(rules, move, attacker.level, 1):
        spans = [damage.fixed_range(rules, move, attacker.level, hp) or (0, 0) for hp in hps]
        return fixed_damage([range(least, most + 1) for least, most in spans], hps, hit, no_substitute)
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
    return found._replace(ko_chance=hit * no_substitute * ko_chance(outcomes, hps))


def damage_per_turn(move: Move, expected: Forecast) -> float:
    """The mean damage over the turns that the move takes. Hyper Beam recharges only if it fails to KO."""
    effect = effect_of(move.effect)
    recharge = expected.hit_chance - expected.ko_chance if effect.recharges else 0
    return expected.expected_damage / (1 + effect.two_turn + recharge)


def effect_chance(rules: Rules, move: Move, expected: Forecast, target: Target[Combatant]) -> float:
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
) -> tuple[Forecast, list[Rolls]]:
    """All but the chance to KO, and the outcomes for `ko_chance`. Most rounds change only the target's HP.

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
    rolls: list[Rolls] = [(damage.amounts(top, count), weight) for top, count, weight in outcomes]
    return Forecast(factor, low, high, hit, 0.0, hit * mean, highest, critical), rolls
