"""The players by name. A new one is a subclass of `Player` and a line here, or the user's `FILE.py:CLASS`."""

from pkgutil import resolve_name

from cyoa_agent.players.base import Player
from cyoa_agent.players.own import OwnPlayer
from cyoa_agent.store.schema import is_own_player
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import command_line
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
_OWN: dict[str, OwnPlayer] = {}
"""Those that the user has given to this process. A name in a stored run is only ever looked up here."""


def register(own: OwnPlayer) -> str:
    _OWN[own.name] = own
    return own.name


def own_player(name: str) -> OwnPlayer | None:
    return _OWN.get(name)


def player_name(word: str) -> str:
    """The name by which runs know the player that the user has named. One of the user's own is loaded."""
    if is_own_player(word) or word.lower().endswith(".py"):
        return register(OwnPlayer.load(word))
    return _built_in(word)


def _built_in(word: str) -> str:
    if name := find(word, PLAYERS):
        return name
    raise UserError(
        f"there is no player {word!r}; use one of {', '.join(nearest(word, PLAYERS, 9))}, or FILE.py:CLASS"
    )


def player_class(name: str) -> type[Player]:
    """This never loads a user's code."""
    if is_own_player(name):
        if name not in _OWN:
            raise not_given(name)
        return _OWN[name].player_class
    found: type[Player] = resolve_name(PLAYERS[_built_in(name)])
    return found


def not_given(name: str, option: str | None = None) -> UserError:
    return UserError(
        f"this run is played by {name[:80]}, and a stored run never loads code; "
        f"give {command_line('--player', option or name)} again, if you trust it"
    )


def is_baseline(name: str) -> bool:
    """For a name in a stored run, which may be of a player that is not installed."""
    return name in PLAYERS and player_class(name).is_baseline
