"""A game as a sequence of decisions, behind one protocol and one factory."""

from cyoa_agent.game.base import Game
from cyoa_agent.game.snapshot import Checkpoint, Commit

__all__ = ["Checkpoint", "Commit", "Game"]
