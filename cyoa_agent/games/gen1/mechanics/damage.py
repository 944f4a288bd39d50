"""The game's own integer arithmetic: stats, what a move does, and the chances to hit, catch and escape."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from math import isqrt, prod
from typing import NamedTuple

from cyoa_agent.core.view import STAGES, Status
from cyoa_agent.games.gen1.profile.sections import MoveRule, PatchName
from cyoa_agent.levels.facts import ItemEffect
from cyoa_agent.levels.forecast import TWICE, TWO_TO_FIVE_TIMES, Effect, stage_effect
from cyoa_agent.levels.pokemon import Move
from cyoa_agent.support.caching import owned_cache

MAX_STAT = 999
_ACCURACY, _EVASION = STAGES.index("accuracy"), STAGES.index("evasion")
_ORDINARY_MOVE = MoveRule()
_STAGE_PERCENT = (25, 28, 33, 40, 50, 66, 100, 150, 200, 250, 300, 350, 400)


class Stats(NamedTuple):
    attack: int
    defense: int
    speed: int
    special: int


STATS = ("hp", *Stats._fields)


class Combatant(NamedTuple):
    level: int
    types: tuple[int, ...]
    base_speed: int
    """The species' base Speed, which sets the critical-hit rate."""
    stats: Stats
    """With stat stages, badge boosts, burn and paralysis applied."""
    unmodified: Stats
    """Without those modifiers. Critical hits use these."""
    status: Status | None = None
    stages: tuple[int, ...] = (0,) * len(STAGES)
    """From -6 to 6, in the order of `STAGES`."""
    conditions: frozenset[str] = frozenset()
    """Volatile statuses, such as `reflect`, `light_screen`, `focused` and `sure_aim`."""


@dataclass(frozen=True, eq=False)
class Rules:
    chart: tuple[tuple[int, int, int], ...]
    """Attacking type, defending type and tenths of damage, in the order that the game applies them."""
    first_special_type: int
    type_names: Mapping[int, str] = field(default_factory=dict)
    moves: Mapping[str, MoveRule] = field(default_factory=dict)
    patches: frozenset[PatchName] = frozenset()

    def rule_for(self, move: Move) -> MoveRule:
        return self.moves.get(move.name, _ORDINARY_MOVE)


_EFFECTS = {
    "attack_twice": Effect(hits=TWICE),
    "burn_side1": Effect("burn", 26 / 256),
    "burn_side2": Effect("burn", 77 / 256),
    "charge": Effect(two_turn=True),
    "confusion_side": Effect("confusion", 25 / 256),
    "drain_hp": Effect("drain"),
    "dream_eater": Effect("drain"),
    "flinch_side1": Effect("flinch", 26 / 256),
    "flinch_side2": Effect("flinch", 77 / 256),
    "fly": Effect(two_turn=True, dodges=True),
    "freeze_side1": Effect("freeze", 26 / 256),
    "freeze_side2": Effect("freeze", 77 / 256),
    "hyper_beam": Effect(recharges=True),
    "paralyze": Effect("paralysis"),
    "paralyze_side1": Effect("paralysis", 26 / 256),
    "paralyze_side2": Effect("paralysis", 77 / 256),
    "poison_side1": Effect("poison", 52 / 256),
    "poison_side2": Effect("poison", 103 / 256),
    "recoil": Effect(recoil=0.25),
    "switch_and_teleport": Effect("flee"),
    "thrash_petal_dance": Effect("thrash"),
    "trapping": Effect("trap"),
    "twineedle": Effect("poison", 52 / 256, hits=TWICE),
    "two_to_five_attacks": Effect(hits=TWO_TO_FIVE_TIMES),
    **dict.fromkeys(("jump_kick", "pay_day", "special_damage", "splash", "super_fang", "swift"), Effect()),
}
_STAT_SIDE_EFFECT = 85 / 256


@cache
def effect_of(kind: str) -> Effect:
    """What a move does besides its damage, from its `Move.effect`."""
    if stat := re.fullmatch(r"([a-z]+_(?:up|down))(\d|_side)", kind):
        return Effect(stat[1], _STAT_SIDE_EFFECT if stat[2] == "_side" else 1.0, **stage_effect(kind))
    return _EFFECTS.get(kind, Effect(kind))


def stat_value(stat: str, base: int, level: int, dv: int, stat_exp: int = 0) -> int:
    """A stat from the species' base stat, the level, the DV (0 to 15) and the stat experience."""
    bonus = min(255, isqrt(stat_exp - 1) + 1) // 4 if stat_exp else 0
    return ((base + dv) * 2 + bonus) * level // 100 + (level + 10 if stat == "hp" else 5)


_GROWTH = (
    (1, 1, 0, 0, 0), (3, 4, 10, 0, -30), (3, 4, 20, 0, -70), (6, 5, -15, 100, -140), (4, 5, 0, 0, 0),
    (5, 4, 0, 0, 0),
)  # fmt: skip
"""By growth rate: the fraction of the level's cube, the multiples of its square and of itself, a constant."""


def experience_at(growth_rate: int, level: int) -> int:
    """At the start of a level."""
    over, under, squares, levels, constant = _GROWTH[growth_rate]
    return over * level**3 // under + squares * level**2 + levels * level + constant


def staged(value: int, stage: int) -> int:
    """A stat after it was raised or lowered by this many stages."""
    return max(1, min(MAX_STAT, value * _STAGE_PERCENT[stage + 6] // 100))


def with_status_penalty(stats: Stats, status: str | None) -> Stats:
    """A burn halves Attack, and paralysis quarters Speed."""
    if status == "burn":
        return stats._replace(attack=max(1, stats.attack // 2))
    return stats._replace(speed=max(1, stats.speed // 4)) if status == "paralysis" else stats


def with_badges(stats: Stats, boosted: frozenset[str]) -> Stats:
    """A badge adds an eighth to one stat."""
    pairs = zip(Stats._fields, stats, strict=True)
    return Stats(*(min(MAX_STAT, n + n // 8) if name in boosted else n for name, n in pairs))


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


@cache
def amounts(top: int, hits: int = 1) -> tuple[int, ...]:
    """The damage on each roll, given that on the best. All the hits of a move share one roll."""
    return tuple(rolled(top, roll) * hits for roll in ROLLS)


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


_CATCH_BONUS = {None: 0, "sleep": 25, "freeze": 25}
_LESSER_CATCH_BONUS = 12
_UNAIDED_EFFECTS = ("sleep", "ohko", "trapping")


def critical_chance(rules: Rules, move: Move, attacker: Combatant) -> float:
    """Unless the cartridge is patched, Focus Energy and Dire Hit lower the rate instead of raising it."""
    half = attacker.base_speed // 2
    focused, high = "focused" in attacker.conditions, rules.rule_for(move).high_critical
    if "flat_criticals" in rules.patches:
        return (1 << focused + high) / 16
    if "focus_energy" in rules.patches:
        return min(255, half * (4 if focused else 1) * (8 if high else 1)) / 256
    rate = half // 2 if focused else min(255, half * 2)
    return (min(255, rate * 4) if high else rate // 2) / 256


def accuracy_chance(rules: Rules, move: Move, attacker: Combatant, defender: Combatant) -> float:
    """The chance to pass the accuracy check, which unpatched even a 100% move fails once in 256."""
    if move.effect == "swift":
        return 1.0
    if "out_of_reach" in defender.conditions and attacker.stats.speed >= defender.stats.speed:
        return 0.0  # A slower attacker moves after the other has come back from Fly or Dig.
    is_unaided = "weak_x_accuracy" in rules.patches and move.effect in _UNAIDED_EFFECTS
    if "sure_aim" in attacker.conditions and not is_unaided:
        return 1.0
    accuracy = min(255, staged(staged(move.accuracy, attacker.stages[_ACCURACY]), -defender.stages[_EVASION]))
    return 1.0 if accuracy == 255 and "sure_hits" in rules.patches else accuracy / 256


def catch_chance(ball: ItemEffect, rate: int, hp: int, max_hp: int, status: str | None) -> float:
    """The chance that one throw catches a Pokémon with this catch rate, HP and status."""
    if ball.sure:
        return 1.0
    bonus, roll = _CATCH_BONUS.get(status, _LESSER_CATCH_BONUS), ball.roll
    weakness = min(255, max_hp * 255 // ball.divisor // max(1, hp // 4))
    return (bonus + min(rate + 1, roll - bonus) * (weakness + 1) / 256) / roll


def escape_chance(speed: int, foe_speed: int, attempts: int) -> float:
    """`attempts` counts the failed escapes since the player last chose to fight."""
    quarter = foe_speed // 4 % 256
    if speed >= foe_speed or not quarter:
        return 1.0
    return min(1.0, (32 * speed // quarter + 30 * attempts + 1) / 256)


def flight_chance(speed: int, eating: bool, angry: bool) -> float:
    """The chance that a Pokémon in the Safari Zone runs at the end of a turn."""
    if speed % 256 >= 128:
        return 1.0
    rate = speed % 256 * 2 // (4 if eating else 1)
    return min(255, rate * 2 if angry else rate) / 256
