"""Opening FireRed anywhere, from a battery save that is built for the test."""

from functools import cache

from cyoa_agent.games.game import Game
from cyoa_agent.games.identify import load_cartridge
from tests.support.gen3 import rom_of

BLASTOISE = {"species": "Blastoise", "level": 50, "moves": ["Surf", "Bite", "IceBeam", "Strength"]}


@cache
def cartridge_of(name="firered"):
    return load_cartridge(rom_of(name))


def scene(place, at, *, party=(BLASTOISE,), rom="firered", assist=None, seed=1, advice=(), **facts):
    """The game at its first decision, at the most helpful level. The facts are those of `Gen3SaveFacts`."""
    cartridge = cartridge_of(rom)
    save = cartridge.build_save({"place": place, "at": at, "party": party, **facts})
    assist = assist or cartridge.edition.levels[0]
    return Game.open(cartridge, save=save, assist=assist, seed=seed, advice=advice)
