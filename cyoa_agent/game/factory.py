"""Choosing the `Game` that plays a cartridge."""

from cyoa_agent.game.base import Game
from cyoa_agent.game.gen1 import Gen1Game
from cyoa_agent.game.gen3 import Gen3Game
from cyoa_agent.game.unprofiled import UnprofiledGame

GAMES: dict[str, type[Game]] = {"gen1": Gen1Game, "gen3": Gen3Game, "unprofiled": UnprofiledGame}
"""By a cartridge's `family`."""
