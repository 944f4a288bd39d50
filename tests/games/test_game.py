import gc
import itertools
import time
import weakref

import pytest

from cyoa_agent import Game
from cyoa_agent.games.snapshot import Checkpoint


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


def _position(game):
    return game.frames, game.state_hash(), game.decision()


def test_a_checkpoint_needs_no_commit_before_it():
    with Game.open("practice") as game:
        game.commit()
        _play(game, 3)
        checkpoint = game.checkpoint()
        with Game.restore(game.cartridge, checkpoint, ()) as restored:
            assert _position(restored) == _position(game)
        _play(game, 2)
        with Game.restore(game.cartridge, checkpoint, [game.commit()]) as restored:
            assert _position(restored) == _position(game), "the buttons before the checkpoint count once"


@pytest.mark.parametrize("compress", [True, False])
def test_a_checkpoint_is_read_whether_or_not_it_was_compressed(compress):
    checkpoint = Checkpoint(b"\n" * 1000, {"seed": 3})
    data = checkpoint.to_bytes(compress=compress)
    assert (len(data) < 1000) == compress
    assert Checkpoint.from_bytes(data) == checkpoint


def test_a_subclass_opens_as_itself():
    class Counting(Game):
        pass

    with Counting.open("practice") as game:
        assert type(game) is Counting


def test_menu_seconds_is_the_cpu_time_of_the_last_menu_alone(monkeypatch):
    ticks = itertools.count(100)
    monkeypatch.setattr(time, "process_time", lambda: next(ticks))
    with Game.open("practice") as game:
        _play(game, 1)
        began = time.process_time()
        _play(game, 1)
        assert 0 < game.menu_seconds < time.process_time() - began
