"""A language model plays Pokémon Red as a Choose Your Own Adventure."""

import logging
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cyoa_agent.game import Game

__all__ = ["Game"]

logging.getLogger(__name__).addHandler(logging.NullHandler())


def __getattr__(name: str) -> Any:
    """Import the harness only when it is wanted, so that `cyoa --help` is instant."""
    if name != "Game":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    import importlib

    return importlib.import_module("cyoa_agent.game").Game
