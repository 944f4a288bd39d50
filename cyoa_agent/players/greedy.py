"""A baseline with no knowledge of the game: hit hardest, heal when hurt, and try what is new."""

from collections.abc import Mapping
from random import Random
from typing import Any, Self

from cyoa_agent.core.decision import Decision, Row
from cyoa_agent.core.turn import Turn
from cyoa_agent.llm.messages import Json
from cyoa_agent.players.base import Choice, Player, PlayerContext
from cyoa_agent.players.random import random_value

HURT = 0.4
LIKED = ("starter", "take", "yes", "keep", "fight", "throw", "leave", "skip")
EXPLORING = {"go": 0, "push": 1, "talk": 2, "read": 3}
"""Verbs that may lead somewhere, with how many earlier tries each counts as."""


class GreedyPlayer(Player):
    def __init__(self, seed: int, state: Mapping[str, Any]) -> None:
        self._seed = seed
        self._tries: dict[str, dict[str, int]] = dict(state)

    @classmethod
    def create(cls, context: PlayerContext, state: Json) -> Self:
        return cls(context.settings.seed, state)

    def choose(self, turn: Turn) -> Choice:
        decision, dice = turn.decision, Random(f"{self._seed}:{turn.number}")
        if decision.kind == "battle":
            row = max(decision.rows, key=_worth_in_battle)
        else:
            tries = self._tries.setdefault(decision.view.place, {})
            row = min(decision.rows, key=lambda r: (_cost(r, tries.get(r.id, 0), decision), dice.random()))
            tries[row.id] = tries.get(row.id, 0) + 1
        return Choice(row.id, random_value(row.value, dice) if row.value and row.value.required else None)

    def state(self) -> Json:
        return self._tries


def _worth_in_battle(row: Row) -> tuple[int, float]:
    figures = row.figures
    rank = {"fight": 4, "throw": 3, "run": 2, "switch": 1}.get(row.verb, 0)
    damage = (figures.get("min_damage") or 0) + (figures.get("max_damage") or 0)
    return rank, damage * (figures.get("hit_chance") or 1)


def _cost(row: Row, tries: int, decision: Decision) -> float:
    """The lower, the sooner a row is chosen. Each try makes it dearer, so that no loop lasts."""
    party = decision.view.party
    if row.verb == "heal" and sum(m.hp for m in party) < HURT * sum(m.max_hp for m in party):
        return -3 + tries / 20
    if decision.kind != "overworld":
        return tries / 20 + (row.verb not in LIKED)
    if row.verb in LIKED:
        return tries - 2
    if row.figures.get("new") and not tries:
        return -1 + 0.1 * (row.verb == "go")
    return tries + EXPLORING.get(row.verb, 30)
