"""Travelling to a place by its name."""

import pytest

from cyoa_agent.decision import InvalidChoice
from tests.support.scenes import (
    ALL_FIELD_MOVES,
    ids,
    play,
    refresh,
    scene,
    set_party,
    write,
)


def test_travel_goes_from_indoors_to_a_place_whose_exit_was_seen(red):
    game = scene(red, "ViridianCity")
    play(game, "heal")
    with pytest.raises(InvalidChoice):
        game.choose("travel", "Route3")
    assert play(game, "travel Route22").status == "done"
    assert game.decision().view.place == "Route22"
    assert play(game, "travel ViridianMart").status == "done"
    assert game.decision().view.place == "ViridianMart"


@pytest.mark.parametrize(("badges", "place"), [(3, "VermilionGym"), (0, "VermilionPokecenter")])
def test_travel_tries_an_exit_that_was_shut_when_seen(red, badges, place):
    game = scene(red, "VermilionCity")
    assert "go:VermilionGym" not in ids(game)
    play(game, "heal")
    set_party(game, ALL_FIELD_MOVES)
    write(game, "badges", (1 << badges) - 1)
    refresh(game)
    outcome = play(game, "travel VermilionGym")
    assert game.decision().view.place == place
    assert badges or "no open way" in outcome.detail
