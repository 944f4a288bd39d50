"""Coins, slot machines and prizes."""

import pytest

from tests.support.field import bag, said, species
from tests.support.scenes import (
    ids,
    play,
    reasons,
    refresh,
    scene,
    write,
)


def with_coins(game, coins):
    write(game, "coins", *bytes.fromhex(f"{coins:04}"))
    refresh(game)


def test_coins_are_bought_and_played(red):
    with scene(red, "GameCorner", bag={"CoinCase": 1}) as game:
        assert not [row for row in [*ids(game), *reasons(game)] if row.startswith("use:Slots")]
        assert reasons(game)["play:Slots"] == "no coins"
        play(game, "buy:Coins 2")
        assert (game.decision().view.coins, game.decision().view.money) == (100, 1000)
        outcome = play(game, "play:Slots 4")
        assert (outcome.status, said(outcome).count("Start!")) == ("done", 4)


def test_slots_pass_over_a_broken_machine_and_stop_with_the_last_coin(red):
    with scene(red, "GameCorner", (5, 12), bag={"CoinCase": 1}) as game:
        with_coins(game, 2)
        outcome = play(game, "play:Slots 50")
        assert "OUT OF ORDER" in said(outcome)
        assert outcome.detail.startswith("out of coins")
        assert (game.decision().kind, game.decision().view.coins) == ("overworld", 0)


@pytest.mark.parametrize(("version", "left"), [("red", 3320), ("blue", 3380)])
def test_prizes_cost_what_each_version_asks(request, version, left):
    with scene(request.getfixturevalue(version), "GameCornerPrizeRoom", bag={"CoinCase": 1}) as game:
        with_coins(game, 3500)
        play(game, "use:PrizeCounter", "buy:Abra", "keep")
        assert (species(game)[-1], game.decision().view.coins) == ("Abra", left)
        assert play(game, "use:PrizeCounter.3", "buy:TM15").detail == "too few coins"
        play(game, "use:PrizeCounter.3", "buy:TM23")
        assert "TM23" in bag(game)
