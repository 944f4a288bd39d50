"""`onward`: how far it goes, and each thing that stops it."""

import pytest

from cyoa_agent import Game
from cyoa_agent.core.vocabulary import InvalidChoice
from cyoa_agent.levels import keys
from tests.support.field import last, restored, row
from tests.support.late_game import do, late_scene, place
from tests.support.scenes import STRONG, fight, play, scene


def test_it_goes_through_a_tunnel_and_says_whom_it_passed(red):
    game = late_scene(red, "Route5", (16, 29), party=STRONG)
    outcome = do(game, "onward UndergroundPathRoute5")
    assert place(game) == "Route6"
    assert outcome.detail == (
        "through UndergroundPathRoute5 (passing LittleGirl), UndergroundPathNorthSouth, "
        "UndergroundPathRoute6 (passing Girl); the way forks"
    )
    passed = next(each for each in game.decision().view.places if each.name == "UndergroundPathRoute5")
    assert [lead.id for lead in passed.leads] == ["talk:LittleGirl"]
    with pytest.raises(InvalidChoice, match="value"):
        game.choose("onward")


def test_with_one_untried_exit_it_needs_no_value_and_stops_at_an_item(red):
    game = scene(red, "Route2", (3, 45))
    play(game, "go:ViridianForestSouthGate")
    assert row(game, "onward").label == "by go:ViridianForest"
    assert play(game, "onward").detail == "an item lies here"
    assert place(game) == "ViridianForest"


def test_it_goes_on_after_battles_even_in_another_process(red):
    game = scene(red, "PalletTown")
    play(game, "onward Route1")
    assert game.decision().kind == "battle"
    twin = restored(game)
    assert last(fight(twin)[-1]).detail.endswith("the way forks")
    assert place(twin) == "ViridianCity"


def test_it_goes_on_in_a_run_that_stored_who_had_spoken(red):
    game = scene(red, "PalletTown")
    play(game, "onward Route1")
    intent = game.backend.harness_state.get(keys.INTENT)
    game.backend.harness_state.set(keys.INTENT, intent | {"args": intent["args"] | {"speaker": "Oak"}})
    twin = restored(game)
    assert last(fight(twin)[-1]).detail.endswith("the way forks")
    assert place(twin) == "ViridianCity"


def test_it_stops_where_someone_blocks_the_way(red):
    game = scene(red, "CeladonCity", (2, 18))
    assert play(game, "onward Route16").detail == "Snorlax is in the way"


def test_a_greeting_does_not_stop_it(red):
    game = scene(red, "Route22", (8, 6), badges=1, repel=True)
    outcome = play(game, "onward Route22Gate")
    assert [speech.speaker for speech in outcome.heard] == ["Guard"]
    assert (place(game), outcome.detail) == (
        "Route23",
        "through Route22Gate (passing Guard); no untried exit is open",
    )


@pytest.mark.parametrize(
    ("start", "first"), [("FuchsiaCity", "SafariZoneGate"), ("IndigoPlateau", "IndigoPlateauLobby")]
)
def test_it_pays_no_fee_and_passes_no_nurse(red, start, first):
    game = late_scene(red, start)
    do(game, f"onward {first}")
    assert (place(game), game.decision().view.money) == (first, 3000)


def test_a_door_that_shuts_is_not_taken_unnamed(red):
    game = late_scene(red, "IndigoPlateau")
    do(game, "onward IndigoPlateauLobby")
    assert row(game, "onward").value.required


def test_an_exit_is_named_as_its_row_names_it(red):
    game = late_scene(red, "CeladonCity")
    do(game, "onward go:CeladonMart1F.2")
    assert game.decision().view.position == (16, 7)


def test_it_works_on_the_practice_cartridge(practice):
    with Game.open(practice) as game:
        play(game, "name:ROBIN")
        assert play(game, "onward Workshop").detail == "no untried exit is open"
        assert place(game) == "Workshop"


@pytest.mark.parametrize("verb", ["onward", "travel"])
def test_an_exit_seen_on_another_map_is_named_as_its_row_named_it(red, verb):
    game = late_scene(red, "CeladonCity")
    do(game, "go:CeladonPokecenter")
    with pytest.raises(InvalidChoice, match="not understood"):
        game.choose(verb, "CeladonMart1F.3")
    assert "steps" in do(game, "distance CeladonMart1F.2").detail
    do(game, f"{verb} CeladonMart1F.2")
    assert (place(game), game.decision().view.position) == ("CeladonMart1F", (16, 7))
