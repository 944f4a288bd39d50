"""Two players with no knowledge of the game, to measure others against."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Self

from cyoa_agent.core.decision import Decision, Row, Value
from cyoa_agent.core.turn import Turn
from cyoa_agent.llm.messages import Json
from cyoa_agent.players.base import Choice, Player, PlayerContext


@dataclass
class RandomPlayer(Player):
    """Any row, with any value. Its dice depend only on the seed and the turn, so it has no state."""

    seed: int

    @classmethod
    def create(cls, context: PlayerContext, state: Json) -> Self:
        return cls(context.settings.seed)

    def choose(self, turn: Turn) -> Choice:
        return Choice(*random_answer(turn.decision.rows, Random(f"{self.seed}:{turn.number}")))


def random_answer(rows: Sequence[Row], dice: Random) -> tuple[str, str | None]:
    row = dice.choice(rows)
    if row.value is None or (not row.value.required and dice.random() < 0.5):
        return row.id, None
    return row.id, random_value(row.value, dice)


def random_value(value: Value, dice: Random) -> str | None:
    count = dice.randint(value.low, max(value.low, min(value.high, value.low + 9)))
    match value.kind:
        case "name":
            return "".join(dice.choices(value.options[0].replace(" ", ""), k=dice.randint(1, value.high)))
        case "count":
            return str(count)
        case "option" | "member" | "trip" | "tile":
            return dice.choice(value.options)
        case "text":
            return f"note {count}"
        case "tile_text":
            return f"{dice.choice(value.options)} note {count}"
        case "list" if not value.high:
            return dice.choice(value.options)
        case "list" | "orders" if value.options:
            return f"{dice.choice(value.options)} {count}"
        case "list" | "orders":
            return "new" if value.required else None
        case "row":
            return " ".join(filter(None, random_answer(value.rows, dice))) if value.rows else None


HURT = 0.4
LIKED = ("starter", "take", "yes", "keep", "fight", "throw", "leave", "skip")
EXPLORING = {"go": 0, "push": 1, "talk": 2, "read": 3}
"""Verbs that may lead somewhere, with how many earlier tries each counts as."""


@dataclass
class GreedyPlayer(Player):
    """It hits hardest, heals when hurt, and tries what is new."""

    seed: int
    tries: dict[str, dict[str, int]]
    """By place and row."""

    @classmethod
    def create(cls, context: PlayerContext, state: Json) -> Self:
        return cls(context.settings.seed, dict(state))

    def choose(self, turn: Turn) -> Choice:
        decision, dice = turn.decision, Random(f"{self.seed}:{turn.number}")
        if decision.kind == "battle":
            row = max(decision.rows, key=_worth_in_battle)
        else:
            tries = self.tries.setdefault(decision.view.place, {})
            row = min(decision.rows, key=lambda r: (_cost(r, tries.get(r.id, 0), decision), dice.random()))
            tries[row.id] = tries.get(row.id, 0) + 1
        return Choice(row.id, random_value(row.value, dice) if row.value and row.value.required else None)

    def state(self) -> Json:
        return self.tries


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
