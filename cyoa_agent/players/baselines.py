"""The baseline that chooses at random. The other is `greedy`."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Self

from cyoa_agent.core.decision import Row, Value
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
