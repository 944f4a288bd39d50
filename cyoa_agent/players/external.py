"""The player that is outside this process. The run waits for it, and `cyoa turn` or MCP brings its answer."""

from cyoa_agent.core.turn import Turn
from cyoa_agent.players.base import Choice, Pause, Player
from cyoa_agent.store.stop import Stop, StopReason


class ExternalPlayer(Player):
    """Gives the one answer that it was built with, if any, and stops the run at the next turn."""

    def __init__(self, answer: Choice | None = None) -> None:
        self._answer = answer

    def choose(self, turn: Turn) -> Choice:
        answer, self._answer = self._answer, None
        if answer is None:
            raise Pause(Stop(reason=StopReason.WAITING, turn=turn.number))
        return answer
