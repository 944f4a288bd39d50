"""The players by name. A new one is a subclass of `Player` and a line here."""

from pkgutil import resolve_name

from cyoa_agent.players.base import Player
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import find, nearest

MODEL_PLAYER = "model"
"""The player that `--model` selects."""
PLAYERS = {
    "walkthrough": "cyoa_agent.players.walkthrough.player:WalkthroughPlayer",
    "greedy": "cyoa_agent.players.greedy:GreedyPlayer",
    "random": "cyoa_agent.players.random:RandomPlayer",
    "human": "cyoa_agent.players.human:HumanPlayer",
    "external": "cyoa_agent.players.external:ExternalPlayer",
    MODEL_PLAYER: "cyoa_agent.players.model.player:ModelPlayer",
}
"""By import path, so that a run loads only its own player."""


def player_name(word: str) -> str:
    if name := find(word, PLAYERS):
        return name
    raise UserError(f"there is no player {word!r}; use one of {', '.join(nearest(word, PLAYERS, 9))}")


def player_class(name: str) -> type[Player]:
    found: type[Player] = resolve_name(PLAYERS[player_name(name)])
    return found


def is_baseline(name: str) -> bool:
    """For a name in a stored run, which may be of a player that is not installed."""
    return name in PLAYERS and player_class(name).is_baseline
