"""The players by name. Another player is one module with a `create` function, and one line here.

A module may also define `check(options)`, which raises `UserError` before the game boots, and
`default_script(options)`, the battle script of a new run that is given none.
"""

from importlib import import_module
from types import ModuleType

from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import find, nearest

PLAYERS = {
    "walkthrough": "cyoa_agent.players.walkthrough",
    "greedy": "cyoa_agent.players.greedy",
    "random": "cyoa_agent.players.random",
    "human": "cyoa_agent.players.human",
    "external": "cyoa_agent.players.external",
    "model": "cyoa_agent.players.model.player",
}


def player_name(word: str) -> str:
    if name := find(word, PLAYERS):
        return name
    raise UserError(f"there is no player {word!r}; use one of {', '.join(nearest(word, PLAYERS, 9))}")


def player_module(name: str) -> ModuleType:
    return import_module(PLAYERS[name])
