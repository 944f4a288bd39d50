"""The players by name. A new one is a subclass of `Player` and a line here, or the user's `FILE.py:CLASS`."""

from collections.abc import Callable, Iterable
from pkgutil import resolve_name
from typing import cast

from cyoa_agent.llm.messages import Json
from cyoa_agent.llm.model import Model
from cyoa_agent.llm.tiers import find_tier
from cyoa_agent.players.base import Needs, Player, PlayerContext
from cyoa_agent.players.guarded import Guarded
from cyoa_agent.players.own import OwnPlayer
from cyoa_agent.store.schema import RunSettings, is_own_player
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import command_line
from cyoa_agent.support.names import find, nearest

MODEL_PLAYER = "model"
"""The player that `--model` selects."""
PLAYERS = {
    "walkthrough": "cyoa_agent.players.walkthrough.player:WalkthroughPlayer",
    "greedy": "cyoa_agent.players.greedy.player:GreedyPlayer",
    "random": "cyoa_agent.players.baselines:RandomPlayer",
    "human": "cyoa_agent.players.interactive:HumanPlayer",
    "external": "cyoa_agent.players.interactive:ExternalPlayer",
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


def create_player(context: PlayerContext, state: Json) -> Player:
    """The run's player, from its last committed state."""
    if own := own_player(context.settings.player):
        return Guarded.restore(own, context, state)
    found = player_class(context.settings.player)
    if context.settings.player == MODEL_PLAYER:  # It has no `create`, which a user's subclass would inherit.
        context.model_state = state
        return cast(Callable[[PlayerContext], Player], found)(context)
    return found.create(context, state)


def needs_of(name: str) -> type[Needs]:
    found = player_class(name)
    return found if issubclass(found, Needs) else Needs


def models_of(settings: RunSettings, asked: Iterable[str] = ()) -> dict[str, Json]:
    """For the run's record: the models that its player may ask, each with its settings.

    Of a player of the user's own, only the tiers that it has `asked` for are known.
    """
    if is_own_player(settings.player):
        return {name: Model(find_tier(name), settings.address).resolved() for name in asked}
    if settings.player != MODEL_PLAYER:
        return {}
    from cyoa_agent.players.model.models import models_by_name

    return {name: model.resolved() for name, model in models_by_name(settings).items()}


def is_baseline(name: str) -> bool:
    """It answers at once and reads no prompt. `cyoa compare` measures other players against it."""
    return name in ("walkthrough", "greedy", "random")


def is_interactive(name: str) -> bool:
    """Somebody has to be there, so it cannot play in a batch, and no progress is printed over its turns."""
    return name in ("human", "external")


def is_external(name: str) -> bool:
    """Another process answers for it, so files written from outside are its own and not a person's help."""
    return name == "external"
