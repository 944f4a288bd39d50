"""Shuffled copies of the user's cartridges."""

from functools import cache

from cyoa_agent.core.shuffle import PARTS, Shuffle
from cyoa_agent.games.identify import load_cartridge
from tests.support.cartridges import find_rom


@cache
def original(name):
    return load_cartridge(find_rom(name))


def shuffled(name, seed, *parts):
    return original(name).with_shuffle(Shuffle(seed=seed, parts=parts or PARTS))
