"""The players that wait for somebody: a person at the terminal, and `cyoa turn` or an MCP client."""

import re
from typing import Self

from cyoa_agent.core.turn import Turn
from cyoa_agent.core.values import read_queue
from cyoa_agent.llm.messages import Json
from cyoa_agent.players.base import Choice, Pause, Player, PlayerContext
from cyoa_agent.store.stop import Stop, StopReason
from cyoa_agent.store.vfs.filesystem import Filesystem
from cyoa_agent.store.vfs.templates import ROWS
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import printable

HELP = (
    "Type a row's number or id, then its value if it takes one. `heal then travel PLACE` takes two rows. "
    "`/game/bag.md` reads a file; `quit` pauses."
)


class HumanPlayer(Player):
    def __init__(self, filesystem: Filesystem) -> None:
        self._filesystem = filesystem
        print(self._help())

    @classmethod
    def create(cls, context: PlayerContext, state: Json) -> Self:
        return cls(context.filesystem)

    def choose(self, turn: Turn) -> Choice:
        print("\n" + printable(turn.text))
        while True:
            line = _ask()
            try:
                if line.startswith("/"):
                    print(printable(self._filesystem.text(line)))
                elif line.lower() in ("", "?", "help"):
                    print(self._help())
                else:
                    first, *then = re.split(r"\s+then\s+", line)
                    found = turn.decision.select(first)
                    return Choice(found.row.id, found.text, then=read_queue(then))
            except UserError as error:
                print(printable(str(error)))

    def _help(self) -> str:
        return printable(f"{self._filesystem.templates.text(ROWS).strip()}\n\n{HELP}")


def _ask() -> str:
    try:
        line = input("> ").strip()
    except EOFError:
        raise Pause.because("the input ended") from None
    if line.lower() in ("q", "quit", "exit"):
        raise Pause.because("you quit")
    return line


class ExternalPlayer(Player):
    """Gives the one answer that it was built with, if any, and stops the run at the next turn."""

    def __init__(self, answer: Choice | None = None) -> None:
        self._answer = answer

    def choose(self, turn: Turn) -> Choice:
        answer, self._answer = self._answer, None
        if answer is None:
            raise Pause(Stop(reason=StopReason.WAITING, turn=turn.number))
        return answer
