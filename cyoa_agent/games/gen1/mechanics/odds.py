"""The chances to hit, to land a critical hit, to catch and to escape."""

from cyoa_agent.games.gen1.mechanics.combatant import Combatant, Rules, staged
from cyoa_agent.games.gen1.profile.sections import ItemEffect
from cyoa_agent.games.gen1.rom.tables import Move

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
    accuracy = min(255, staged(staged(move.accuracy, attacker.accuracy), -defender.evasion))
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
