"""Choosing the `Game` that plays a cartridge."""

from cyoa_agent.games.game import Game
from cyoa_agent.games.gen1.game import Gen1Game
from cyoa_agent.games.gen3.game import Gen3Game
from cyoa_agent.games.unknown.game import UnprofiledGame

GAMES: dict[str, type[Game]] = {"gen1": Gen1Game, "gen3": Gen3Game, "unprofiled": UnprofiledGame}
"""By a cartridge's `family`."""
