"""A member against the foe, and how a boost or a status would change the two, with the game's quirks."""

from dataclasses import replace
from typing import Any, NamedTuple, Self, cast

from cyoa_agent.core.view import STAGES, Attack, BattleChange, Matchup, Outlook, Status
from cyoa_agent.games.gen1.mechanics.damage import Combatant, Stats, staged, with_badges, with_status_penalty
from cyoa_agent.games.gen1.mechanics.forecast import Gen1Mechanics
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.state.battle import VisibleFoe, estimate
from cyoa_agent.levels.forecast import Estimate, figures, foe_attacks
from cyoa_agent.levels.pokemon import MoveSlot
from cyoa_agent.support.caching import owned_cache

BOOSTED_CONDITIONS = {"accuracy": "sure_aim", "critical": "focused", "guard": "mist"}
"""Of the X items that raise no stage."""


@owned_cache(maxsize=256)
def member_figures(
    cartridge: Cartridge,
    member: Combatant,
    hp: int,
    moves: tuple[MoveSlot, ...],
    disabled: int,
    foe: Estimate[Combatant] | None,
) -> tuple[tuple[Attack, ...], Matchup]:
    """There is no `foe` where no move can be used."""
    attacks, matchup = figures(_rules(cartridge), member, hp, moves, (disabled,), foe)
    return attacks, replace(matchup, stats_now=member.stats._asdict(), **modifiers(member))


def _rules(cartridge: Cartridge) -> Gen1Mechanics:
    return Gen1Mechanics(cartridge.battle_rules, cartridge.known_move)


def modifiers(combatant: Combatant) -> dict[str, Any]:
    """The fields that a `Matchup` and a `Foe` share."""
    stages = dict(zip(STAGES, combatant.stages, strict=True))
    return {"stages": stages, "conditions": tuple(sorted(combatant.conditions))}


class Gen1Duel(NamedTuple):
    cartridge: Cartridge
    member: Combatant
    hp: int
    moves: tuple[MoveSlot, ...]
    disabled: int
    boosted: frozenset[str]
    """The stats that the player's badges raise."""
    foe: VisibleFoe
    used: tuple[str, ...]
    is_boss: bool
    foe_hp: int | None = None
    """In place of what its bar shows."""

    def outlook(self) -> Outlook:
        cartridge, member, hp = self.cartridge, self.member, self.hp
        foe = estimate(cartridge, self.foe, self.used, self.is_boss).with_hp(self.foe_hp)
        attacks, matchup = member_figures(cartridge, member, hp, self.moves, self.disabled, foe)
        theirs = foe_attacks(_rules(cartridge), member, hp, foe)
        return Outlook(hp, member.status, matchup, attacks, theirs)

    def after(self, change: BattleChange) -> Self:
        side, kind, name, amount = change
        one = self._of(side)
        match kind:
            case "hp":
                return self._replace(hp=amount) if side == "own" else self._replace(foe_hp=amount)
            case "boost" if name in BOOSTED_CONDITIONS:
                return self.after(BattleChange(side, "condition", BOOSTED_CONDITIONS[name]))
            case "boost" | "stage":
                return self._restaged(side, name.partition("_")[0], amount)
            case "condition":
                return self._with(side, conditions=one.conditions | {name})
            case "cure" if side == "own" and one.status:
                # The game copies the party's stats back, so stages and badges lose their effect.
                conditions = one.conditions - {"badly_poisoned"}
                return self._with(side, status=None, stats=one.unmodified, conditions=conditions)
            case "cure" | "status" if (name or None) != one.status:
                return self._with(side, status=cast("Status", name) or None)._penalised(side)
        return self

    def _of(self, side: str) -> Combatant:
        return self.member if side == "own" else self.foe.combatant

    def _with(self, side: str, **fields: Any) -> Self:
        one = self._of(side)._replace(**fields)
        return (
            self._replace(member=one)
            if side == "own"
            else self._replace(foe=self.foe._replace(combatant=one))
        )

    def _penalised(self, side: str) -> Self:
        """With its burn or paralysis applied once more."""
        one = self._of(side)
        duel = self._with(side, stats=with_status_penalty(one.stats, one.status))
        if side == "own":
            return duel
        halvings = self.foe.halvings + (one.status == "burn")
        quarterings = self.foe.quarterings + (one.status == "paralysis")
        return duel._replace(foe=duel.foe._replace(halvings=halvings, quarterings=quarterings))

    def _restaged(self, side: str, stat: str, by: int) -> Self:
        """By one move or item: its own if the stage rises, and else the other side's.

        The game works that stat out afresh, with no status. It then adds the badges to all of the player's
        stats again, if the stage is the player's, and penalises again whoever is not moving.
        """
        one, index = self._of(side), STAGES.index(stat)
        stage = max(-6, min(6, one.stages[index] + by))
        if stage == one.stages[index]:
            return self
        stats = one.stats
        if stat in Stats._fields:
            stats = stats._replace(**{stat: staged(one.unmodified[index], stage)})
        if side == "own":
            stats = with_badges(stats, self.boosted)
        duel = self._with(side, stats=stats, stages=(*one.stages[:index], stage, *one.stages[index + 1 :]))
        if side == "foe" and stat == "attack":
            duel = duel._replace(foe=duel.foe._replace(halvings=0))
        elif side == "foe" and stat == "speed":
            duel = duel._replace(foe=duel.foe._replace(quarterings=0))
        return duel._penalised("foe" if (side == "own") == (by > 0) else "own")
