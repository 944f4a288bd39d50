"""The damage of one hit, in the game's own integer arithmetic."""

from functools import cache
from math import prod

from cyoa_agent.games.gen1.mechanics.combatant import Combatant, Rules
from cyoa_agent.games.gen1.rom.tables import Move
from cyoa_agent.support.caching import owned_cache

ROLLS = range(217, 256)
"""Each hit is scaled by one of these over 255, all equally likely."""
_MAX_BASE_DAMAGE = 997


@owned_cache(maxsize=1024)
def type_steps(rules: Rules, move_type: int, defending: tuple[int, ...]) -> tuple[int, ...]:
    """The tenths by which damage is multiplied, in order, because each step rounds down."""
    return tuple(tenths for ours, theirs, tenths in rules.chart if ours == move_type and theirs in defending)


def effectiveness(rules: Rules, move_type: int, defending: tuple[int, ...]) -> float:
    return prod((tenths / 10 for tenths in type_steps(rules, move_type, defending)), start=1.0)


def _attack_and_defense(
    rules: Rules, move: Move, attacker: Combatant, defender: Combatant, crit: bool
) -> tuple[int, int]:
    """The attacking and the defending stat, scaled to fit a byte as the game does."""
    ours, theirs = (attacker.unmodified, defender.unmodified) if crit else (attacker.stats, defender.stats)
    if move.type >= rules.first_special_type:
        attack, defense, screen = ours.special, theirs.special, "light_screen"
    else:
        attack, defense, screen = ours.attack, theirs.defense, "reflect"
    if screen in defender.conditions and not crit:
        defense *= 2
    if attack > 255 or defense > 255:
        attack, defense = max(1, attack // 4), defense // 4 % 256
    return attack, max(1, defense // 2 if move.effect == "explode" else defense)


def top_damage(rules: Rules, move: Move, attacker: Combatant, defender: Combatant, crit: bool = False) -> int:
    """What a hit does on the best roll. A result of 0 is a miss."""
    attack, defense = _attack_and_defense(rules, move, attacker, defender, crit)
    level = attacker.level * 2 if crit else attacker.level
    damage = min(_MAX_BASE_DAMAGE, (2 * level // 5 + 2) * move.power * attack // defense // 50) + 2
    if move.type in attacker.types:
        damage += damage // 2
    for tenths in type_steps(rules, move.type, defender.types):
        damage = damage * tenths // 10
    return damage


def rolled(top: int, roll: int) -> int:
    """The damage on one roll, given that on the best roll."""
    return top * roll // 255 if top > 1 else top


@cache
def mean_damage(top: int) -> float:
    """The mean over all rolls, given the damage on the best."""
    return sum(rolled(top, roll) for roll in ROLLS) / len(ROLLS)


def chance_to_reach(top: int, needed: int) -> float:
    """The fraction of rolls on which a hit does at least `needed`."""
    if needed > top or needed <= rolled(top, ROLLS[0]):
        return float(needed <= top)
    least_roll = -(-needed * 255 // top)
    return (ROLLS.stop - least_roll) / len(ROLLS)


def fixed_range(rules: Rules, move: Move, level: int, hp: int) -> tuple[int, int] | None:
    """The damage range of a fixed-damage move, against a target with `hp`; None for other moves."""
    if move.effect == "super_fang":
        return max(1, hp // 2), max(1, hp // 2)
    match rules.rule_for(move).fixed:
        case "level":
            return level, level
        case "random":
            return 1, max(1, level + level // 2 - 1)
        case int(amount):
            return amount, amount
    return None
