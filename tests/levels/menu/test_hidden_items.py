"""Searching for hidden items."""

import pytest

from tests.support.field import FULL_BAG, bag, said
from tests.support.scenes import (
    play,
    scene,
)


def test_a_search_looks_the_same_with_and_without_something_to_find(red):
    with scene(red, "ViridianCity", (17, 6)) as game:
        rows = [row for row in game.decision().rows if row.id == "search"]
        play(game, "search")
        assert bag(game) == {"Potion": 1}
        assert [row for row in game.decision().rows if row.id == "search"] == rows
        assert play(game, "search").detail == "nothing found"


def test_a_search_holds_still_on_the_slope(red):
    with scene(red, "Route17", (11, 120), bag={"Bicycle": 1}, repel=True) as game:
        play(game, "search")
        assert "MaxElixer" in bag(game)


def test_a_find_waits_for_room_in_the_bag(red):
    with scene(red, "ViridianCity", (15, 4), bag=FULL_BAG) as game:
        assert "bag is full" in play(game, "search").detail


def test_the_itemfinder_tells_where_a_search_pays(red):
    with scene(red, "UndergroundPathNorthSouth", (5, 8), bag={"Itemfinder": 1}) as game:
        assert "Yes!" in said(play(game, "bag use:Itemfinder"))
        play(game, "search")
        assert "FullRestore" in bag(game)


@pytest.mark.parametrize("luck", range(4))
def test_a_search_ends_among_passers_by_and_never_opens_the_shop(red, luck):
    game = scene(red, "CeruleanMart", (2, 5), luck=luck * 50)
    outcome = play(game, "search")
    assert (outcome.status, game.decision().kind) == ("done", "overworld")
    assert outcome.detail.startswith("nothing found")
