"""From a wait to a decision, and from a choice to an outcome."""

from cyoa_agent.game.game import Game
from cyoa_agent.game.records import Checkpoint, Commit

__all__ = ["Checkpoint", "Commit", "Game"]
