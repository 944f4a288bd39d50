"""A language model plays Pokémon Red as a Choose Your Own Adventure."""

# `python -m cyoa_agent` runs this file while the working folder is first on the path, so it imports nothing.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from cyoa_agent.api import Run, play
    from cyoa_agent.core.turn import Turn
    from cyoa_agent.games.game import Game
    from cyoa_agent.players.base import Choice, Player
    from cyoa_agent.players.model.player import ModelPlayer

__all__ = ["Choice", "Game", "ModelPlayer", "Player", "Run", "Turn", "play"]
_MODULES = {
    "Choice": "players.base",
    "Game": "games.game",
    "ModelPlayer": "players.model.player",
    "Player": "players.base",
    "Run": "api",
    "Turn": "core.turn",
    "play": "api",
}


def __getattr__(name: str) -> object:
    """Import the harness only when it is wanted, so that `cyoa --help` is instant."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
