"""A member against the foes, and how a boost, a status or its coming in would change them."""

from collections.abc import Container, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Self

from cyoa_agent.core.view import Attack, BattleChange, Matchup, Outlook
from cyoa_agent.games.gen3.battle.damage import STAGES, Battler, Field, speed_of, staged
from cyoa_agent.games.gen3.battle.forecast import Gen3Mechanics
from cyoa_agent.games.gen3.battle.state import Gen3VisibleFoe, Setting, estimate
from cyoa_agent.games.gen3.rom import Gen3Rom
from cyoa_agent.levels.forecast import Estimate, figures, foe_attacks
from cyoa_agent.levels.pokemon import MoveSlot

BOOSTED_CONDITIONS = {"critical": "focused", "guard": "mist"}
"""Of the X items that raise no stage."""
_WEATHER_ABILITIES = {"Drizzle": "rain", "Drought": "sun", "SandStream": "sandstorm"}
_NOT_INTIMIDATED = frozenset({"ClearBody", "HyperCutter", "WhiteSmoke", "mist", "substitute"})


class Opponent(NamedTuple):
    number: int
    seen: Gen3VisibleFoe
    used: tuple[str, ...]
    setting: Setting
    guess: Estimate[Battler]


def modifiers(battler: Battler) -> dict[str, Any]:
    """The fields that a `Matchup` and a `Foe` share."""
    stages = dict(zip(STAGES, battler.stages, strict=True))
    return {"stages": stages, "conditions": tuple(sorted(battler.conditions))}


def stats_now(battler: Battler, field: Field) -> dict[str, int]:
    """With badges and stages, and Speed as it settles the order. A burn halves damage, and not Attack."""
    stats = {
        name: staged(value * 110 // 100 if name in battler.boosted else value, battler.stage(name))
        for name, value in battler.stats._asdict().items()
    }
    return stats | {"speed": speed_of(battler, field.weather_for(battler, battler))}


class Gen3Duel(NamedTuple):
    rom: Gen3Rom
    field: Field
    member: Battler
    moves: Sequence[MoveSlot]
    barred: Container[int]
    foes: tuple[Opponent, ...]
    """A change to the foe is to the first."""
    foe_hp: int | None = None
    """In place of what its bar shows."""
    can_fight: bool = True

    def figures(self) -> tuple[list[tuple[Attack, ...]], Matchup]:
        """Its attacks against each foe. Each figure of the matchup is the worse of the two."""
        rules, member = Gen3Mechanics(self.rom, self.field), self.member
        found = [
            figures(rules, member, member.hp, self.moves, self.barred, guess if self.can_fight else None)
            for guess in self._guesses()
        ]
        worst = {
            name: max(getattr(each, name) for _, each in found)
            for name in ("threat", "max_threat", "max_crit_threat", "faint_chance")
        }
        first_chance = min(each.first_chance for _, each in found)
        matchup = Matchup(first_chance, **worst, stats_now=stats_now(member, self.field), **modifiers(member))
        return [attacks for attacks, _ in found], matchup

    def outlook(self) -> Outlook:
        rules, member = Gen3Mechanics(self.rom, self.field), self.member
        (attacks, *others), matchup = self.figures()
        theirs = tuple(each for foe in self._guesses() for each in foe_attacks(rules, member, member.hp, foe))
        return Outlook(member.hp, member.status, matchup, attacks, theirs, *others)

    def _guesses(self) -> list[Estimate[Battler]]:
        return [self.foes[0].guess.with_hp(self.foe_hp), *(foe.guess for foe in self.foes[1:])]

    def on_coming_in(self) -> Self:
        """After what its ability does then. A foe that may be proof against Intimidate is taken to be."""
        if weather := _WEATHER_ABILITIES.get(self.member.ability):
            return self.after(BattleChange("own", "weather", weather))
        if self.member.ability != "Intimidate":
            return self
        foes = (
            foe
            if _NOT_INTIMIDATED & {*foe.seen.abilities, *foe.seen.battler.conditions}
            else self._foe_after(foe, BattleChange("foe", "stage", "attack", -1))
            for foe in self.foes
        )
        return self._replace(foes=tuple(foes))

    def after(self, change: BattleChange) -> Self:
        if change.kind == "weather":
            duel = self._replace(field=self.field._replace(weather=change.name))
            return duel._replace(foes=tuple(duel._foe_after(foe, change) for foe in self.foes))
        if change.side == "own":
            return self._replace(member=_changed(self.member, change))
        if change.kind == "hp":
            return self._replace(foe_hp=change.amount)
        return self._replace(foes=(self._foe_after(self.foes[0], change), *self.foes[1:]))

    def _foe_after(self, foe: Opponent, change: BattleChange) -> Opponent:
        seen = foe.seen._replace(battler=_changed(foe.seen.battler, change))
        setting = foe.setting._replace(field=self.field)
        return foe._replace(seen=seen, setting=setting, guess=estimate(self.rom, seen, foe.used, setting))


def _changed(battler: Battler, change: BattleChange) -> Battler:
    name: Any = change.name
    match change.kind:
        case "hp":
            return replace(battler, hp=change.amount)
        case "boost" if name in BOOSTED_CONDITIONS:
            return replace(battler, conditions=battler.conditions | {BOOSTED_CONDITIONS[name]})
        case "boost" | "stage":
            stages, index = (
                list(battler.stages),
                STAGES.index("special_attack" if name == "special" else name),
            )
            stages[index] = max(-6, min(6, stages[index] + change.amount))
            return replace(battler, stages=tuple(stages))
        case "condition":
            return replace(battler, conditions=battler.conditions | {name})
        case "status" | "cure":
            return replace(battler, status=name or None, conditions=battler.conditions - {"badly_poisoned"})
    return battler
