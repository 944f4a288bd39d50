"""Seeds are compared as independent games, so no two may play alike."""

import pytest

from cyoa_agent.games.game import Game
from cyoa_agent.games.identify import load_cartridge
from tests.support.cartridges import find_rom

AT_HOME = {"place": "PalletTown", "at": (5, 6), "party": [{"species": "Pidgey", "level": 5}]}


@pytest.mark.parametrize("facts", [None, AT_HOME], ids=["new", "saved"])
@pytest.mark.parametrize("version", ["red", "blue", "yellow"])
def test_each_of_the_first_seeds_has_its_own_luck(version, facts):
    cartridge, hashes = load_cartridge(find_rom(version)), set()
    for seed in range(6):
        with Game.open(cartridge, seed=seed, save=facts and cartridge.build_save(facts)) as game:
            hashes.add(game.state_hash())
    assert len(hashes) == 6
