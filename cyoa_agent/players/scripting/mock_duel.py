"""The rough arithmetic of the mock battles, in which every species has the same base stats."""

from collections.abc import Mapping
from math import prod
from typing import Any, NamedTuple, Self, cast, get_args

from cyoa_agent.core.view import Attack, BattleChange, Foe, KnownMove, Matchup, Member, Outlook, Status

_STATS = ("attack", "defense", "speed", "special")
BASE_STATS = dict.fromkeys(("hp", *_STATS), 75)
_DEFENDERS = {
    "Normal": ("Fighting", "", "Ghost"),
    "Fire": ("Water Ground Rock", "Fire Grass Bug", ""),
    "Water": ("Electric Grass", "Fire Water Ice", ""),
    "Grass": ("Fire Ice Poison Flying Bug", "Water Grass Electric Ground", ""),
    "Electric": ("Ground", "Electric Flying", ""),
    "Poison": ("Ground Psychic Bug", "Grass Fighting Poison", ""),
    "Flying": ("Electric Ice Rock", "Grass Fighting Bug", "Ground"),
    "Ghost": ("Ghost", "Poison Bug", "Normal Fighting"),
}
"""For each type that a mock Pokémon has: what does double, half and no damage to it."""
TYPE_CHART = tuple(
    (attacker, defender, factor)
    for defender, groups in _DEFENDERS.items()
    for group, factor in zip(groups, (2.0, 0.5, 0.0), strict=True)
    for attacker in group.split()
)
_FACTORS = {(attacker, defender): factor for attacker, defender, factor in TYPE_CHART}
_SPECIAL_TYPES = ("Water", "Grass", "Fire", "Electric")
_TYPICAL_MOVES = {
    "Normal": "Bite", "Fire": "Ember", "Grass": "VineWhip", "Ghost": "Lick", "Electric": "Thundershock",
}  # fmt: skip
_CRIT_CHANCE = 1 / 16


def stats_at(level: int) -> dict[str, int]:
    return dict.fromkeys(_STATS, level * 3 // 2 + 5)


def mock_move(name: str, type: str, power: int, pp: int, accuracy: float = 1.0, **more: Any) -> KnownMove:
    stat, lowers, _ = more.get("effect", "").partition("_down")
    more["foe_stages"] = {stat: -1} if lowers else {}
    return KnownMove(name, type, power, accuracy, pp=pp, max_pp=pp, is_special=type in _SPECIAL_TYPES, **more)


class _Side(NamedTuple):
    level: int
    types: tuple[str, ...]
    hp: int
    status: Status | None
    stages: Mapping[str, int] = Matchup().stages
    conditions: tuple[str, ...] = ()

    def stat(self, name: str) -> int:
        stage = self.stages[name]
        penalty = {("attack", "burn"): 2, ("speed", "paralysis"): 4}.get((name, self.status or ""), 1)
        return max(1, stats_at(self.level)[name] * (2 + max(0, stage)) // (2 - min(0, stage)) // penalty)

    def after(self, change: BattleChange) -> Self:
        stat = change.name.partition("_")[0]
        match change.kind:
            case "hp":
                return self._replace(hp=change.amount)
            case "stage" | "boost" if stat in self.stages:
                stage = max(-6, min(6, self.stages[stat] + change.amount))
                return self._replace(stages={**self.stages, stat: stage})
            case "status" | "cure":
                return self._replace(status=cast("Status", change.name) or None)
            case "condition":
                return self._replace(conditions=(*self.conditions, change.name))
        return self


class MockDuel(NamedTuple):
    member: Member
    foe: Foe
    changes: tuple[BattleChange, ...] = ()

    def after(self, change: BattleChange) -> Self:
        return self._replace(changes=(*self.changes, change))

    def outlook(self) -> Outlook:
        both: dict[str, Member | Foe] = {"own": self.member, "foe": self.foe}
        sides = {side: _Side(one.level, one.types, one.hp, one.status) for side, one in both.items()}
        for change in self.changes:
            sides[change.side] = sides[change.side].after(change)
        own, foe = sides["own"], sides["foe"]
        likely = (
            mock_move("Tackle", "Normal", 35, 35, 0.95),
            mock_move("Growl", "Normal", 0, 40, effect="attack_down"),
            mock_move(_TYPICAL_MOVES[foe.types[0]], foe.types[0], 50, 25),
        )
        theirs = tuple(_attack(move, foe, own) for move in likely)
        matchup = Matchup(
            first_chance=_first_chance(own, foe),
            threat=max(each.expected_damage for each in theirs),
            max_threat=max(each.max_damage for each in theirs),
            max_crit_threat=max(each.max_crit_damage for each in theirs),
            faint_chance=max(each.ko_chance for each in theirs),
            stages=own.stages,
            conditions=own.conditions,
            stats_now={name: own.stat(name) for name in _STATS},
        )
        attacks = tuple(_attack(move, own, foe) for move in self.member.moves)
        return Outlook(own.hp, own.status, matchup, attacks, theirs)


def _first_chance(user: _Side, target: _Side) -> float:
    ours, theirs = user.stat("speed"), target.stat("speed")
    return (ours > theirs) + (ours == theirs) / 2


def _attack(move: KnownMove, user: _Side, target: _Side) -> Attack:
    """By Generation 1's formula, but that the mean leaves out critical hits."""
    effectiveness = prod((_FACTORS.get((move.type, each), 1.0) for each in target.types), start=1.0)
    attack, defense = ("special", "special") if move.is_special else ("attack", "defense")
    screen = 1 + (("light_screen" if move.is_special else "reflect") in target.conditions)
    force = (2 * user.level // 5 + 2) * move.power * user.stat(attack) // (target.stat(defense) * screen)
    stab = 1.5 if move.type in user.types else 1
    max_damage = int((force // 50 + 2) * stab * effectiveness) if move.power else 0
    min_damage = max_damage * 217 // 255
    lethal_rolls = min(1.0, max(0, max_damage - max(1, target.hp) + 1) / (max_damage - min_damage + 1))
    mean = (min_damage + max_damage) / 2 * move.accuracy
    is_futile = not move.effect or (target.status and move.effect in get_args(Status))
    return Attack(
        move=move,
        usable=move.pp > 0,
        effectiveness=effectiveness,
        min_damage=min_damage,
        max_damage=max_damage,
        hit_chance=move.accuracy,
        ko_chance=round(lethal_rolls * move.accuracy, 3),
        expected_damage=mean,
        damage_per_turn=mean / (1 + move.two_turn + move.recharges),
        max_crit_damage=2 * max_damage,
        effect_chance=0.0 if is_futile else move.accuracy * (0.1 if move.power else 1),
        first_chance=_first_chance(user, target),
        crit_chance=_CRIT_CHANCE if max_damage else 0.0,
    )
