"""A person at the terminal, who reads the turns that a model would."""

from collections.abc import Mapping
from typing import Any

from cyoa_agent.decision.render import turn_text
from cyoa_agent.decision.turn import Turn
from cyoa_agent.players.base import Choice, Pause, PlayerContext, Stateless
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.terminal import printable
from cyoa_agent.vfs import Filesystem

HELP = (
    "Type a row's number or id, then its value if it takes one. `/game/bag.md` reads a file; `quit` pauses."
)


class HumanPlayer(Stateless):
    def __init__(self, filesystem: Filesystem) -> None:
        self._filesystem = filesystem
        print(HELP)

    def choose(self, turn: Turn) -> Choice:
        print("\n" + printable(turn_text(turn)))
        while True:
            line = _ask()
            try:
                if line.startswith("/"):
                    print(printable(self._filesystem.text(line)))
                elif line.lower() in ("", "?", "help"):
                    print(HELP)
                else:
                    action, _, value = line.partition(" ")
                    row, checked = turn.decision.select(action, value)
                    return Choice(row.id, checked)
            except UserError as error:
                print(printable(str(error)))


def _ask() -> str:
    try:
        line = input("> ").strip()
    except EOFError:
        raise Pause("the input ended") from None
    if line.lower() in ("q", "quit", "exit"):
        raise Pause("you quit")
    return line


def create(seat: PlayerContext, state: Mapping[str, Any]) -> HumanPlayer:
    return HumanPlayer(seat.filesystem)
