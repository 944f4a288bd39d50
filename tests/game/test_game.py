import gc
import weakref

import pytest

from cyoa_agent import Game


def _play(game, decisions):
    for number in range(decisions):
        rows = [row for row in game.decision().rows if not row.value]
        game.choose(rows[number * 7 % len(rows)].id)


@pytest.mark.parametrize("assist", ["menu", "navigator"])
def test_a_closed_game_does_not_keep_its_cartridge_alive(assist):
    with Game.open("practice", assist=assist) as game:
        _play(game, 40 if assist == "menu" else 3)
        cartridge = weakref.ref(game.cartridge)
    del game
    gc.collect()
    assert cartridge() is None
