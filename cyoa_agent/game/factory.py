"""Choosing the `Game` that plays a cartridge."""

from cyoa_agent.cartridge.base import AnyCartridge
from cyoa_agent.game.base import Game
from cyoa_agent.game.gen1 import Gen1Game
from cyoa_agent.game.gen3 import Gen3Game
from cyoa_agent.game.unprofiled import UnprofiledGame

GAMES: dict[str, type[Game]] = {"gen1": Gen1Game, "gen3": Gen3Game, "unprofiled": UnprofiledGame}
"""By a cartridge's `family`."""


def new_game(requested: type[Game], cartridge: AnyCartridge, save: bytes | None) -> Game:
    """A game that is powered on and has not run a frame. `requested` is `Game` or a subclass of it."""
    implementation = GAMES[cartridge.family]
    if issubclass(implementation, requested):
        return implementation(cartridge, save)
    if implementation not in requested.__mro__:
        # A user's subclass of `Game` overrides the methods of whichever game the cartridge needs.
        requested = type(requested.__name__, (requested, implementation), {})
    return requested(cartridge, save)
