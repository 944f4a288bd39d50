"""The player that is outside this process. The run waits for it, and `cyoa turn` brings its answer."""

from collections.abc import Mapping
from typing import Any

from cyoa_agent.decision.turn import Turn
from cyoa_agent.players.base import Choice, PlayerContext, Stateless


class Waiting(Exception):
    def __init__(self, turn: Turn) -> None:
        super().__init__(f"turn {turn.number} needs an answer")
        self.turn = turn


class ExternalPlayer(Stateless):
    def __init__(self) -> None:
        self.answer: Choice | None = None

    def choose(self, turn: Turn) -> Choice:
        answer, self.answer = self.answer, None
        if answer is None:
            raise Waiting(turn)
        return answer


def create(seat: PlayerContext, state: Mapping[str, Any]) -> ExternalPlayer:
    return ExternalPlayer()
