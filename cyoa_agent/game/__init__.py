"""From a wait to a decision, and from a choice to an outcome."""

from cyoa_agent.game.snapshot import Checkpoint, Commit
from cyoa_agent.gen1.game import Game

__all__ = ["Checkpoint", "Commit", "Game"]
