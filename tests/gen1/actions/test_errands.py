"""Rows that do several jobs in one decision."""

import pytest

from cyoa_agent.decision import InvalidChoice
from tests.support.field import FULL_BAG, bag, last, row
from tests.support.scenes import ALL_FIELD_MOVES, ids, play, reasons, refresh, scene, set_party, write


def test_travel_goes_from_indoors_to_a_place_whose_exit_was_seen(red):
    game = scene(red, "ViridianCity")
    play(game, "heal")
    with pytest.raises(InvalidChoice):
        game.choose("travel", "Route3")
    assert play(game, "travel Route22").status == "done"
    assert game.decision().view.place == "Route22"
    assert play(game, "travel ViridianMart").status == "done"
    assert game.decision().view.place == "ViridianMart"


def test_take_picks_up_every_item_through_battles(red):
    game = scene(red, "ViridianForest", (17, 46))
    assert row(game, "take").label == "all 3 within reach"
    assert last(play(game, "take", fighting=True)).status == "done"
    assert bag(game) == {"Antidote": 1, "Potion": 1, "PokeBall": 1}
    assert "take" not in ids(game)


def test_take_stops_at_a_full_bag(red):
    game = scene(red, "ViridianForest", (17, 46), bag=dict(list(FULL_BAG.items())[1:]))
    assert "the bag is full" in last(play(game, "take", fighting=True)).detail
    assert len(bag(game)) == 20


@pytest.mark.parametrize(("place", "at"), [("MtMoonB2F", (13, 7)), ("FightingDojo", (4, 2))])
def test_take_never_makes_a_choice_for_the_player(red, place, at):
    game = scene(red, place, at)
    assert "take" not in ids(game)
    assert sum(name.startswith("take:") for name in ids(game)) >= 2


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


@pytest.mark.parametrize("at", [(2, 1), (4, 1), (3, 0), (3, 2)])
def test_a_sign_on_open_floor_is_read_without_stepping_onto_it(red, at):
    game = scene(red, "CeruleanTrashedHouse", at)
    assert play(game, "read").heard[0].text.startswith("TEAM ROCKET left")
    assert game.decision().view.place == "CeruleanTrashedHouse"


def test_a_rest_house_offers_nothing_that_is_not_there(red):
    game = scene(red, "SafariZoneWestRestHouse")
    assert {"read", "pc"}.isdisjoint([*ids(game), *reasons(game)])


@pytest.mark.parametrize("luck", range(4))
def test_a_search_ends_among_passers_by_and_never_opens_the_shop(red, luck):
    game = scene(red, "CeruleanMart", (2, 5), luck=luck * 50)
    outcome = play(game, "search")
    assert (outcome.status, game.decision().kind) == ("done", "overworld")
    assert outcome.detail.startswith("nothing found")


def test_someone_whom_the_game_has_misplaced_is_waited_for(red):
    game = scene(red, "ViridianPokecenter", (4, 4))
    status, screen_y, delay = 0xC131, 0xC134, 0xC238
    for address, value in ((status, 2), (screen_y, 0xB0), (delay, 127)):
        write(game, address, value)
    assert play(game, "talk:YoungMan").heard
