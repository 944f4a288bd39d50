"""Acting in a place whose rows the player has not seen: `everyone`, `trainers`, `leader` and near names."""

import pytest

from cyoa_agent import Game
from cyoa_agent.core.vocabulary import InvalidChoice
from cyoa_agent.games.identify import load_cartridge
from tests.support import firered
from tests.support.field import restored, row
from tests.support.queues import answer, hardest_hit
from tests.support.scenes import fight, ids, mon, play, scene


def speakers(outcome):
    return {speech.speaker for speech in outcome.all_heard} - {""}


def test_everyone_speaks_to_each_new_person_once(practice):
    with Game.open(practice) as game:
        play(game, "name:ROBIN")
        people = {each.target for each in game.decision().rows if each.verb == "talk"}
        assert len(people) > 1 and row(game, "everyone").listed
        assert speakers(play(game, "everyone")) == people
        assert "everyone" not in ids(game)
        frames = game.frames
        assert (play(game, "everyone").detail, game.frames) == ("nobody new is within reach", frames)


def test_everyone_says_no_and_a_queued_yes_buys_nothing(red):
    game = scene(red, "MtMoonPokecenter")
    assert answer(game, "everyone", "yes?", "heal") == (["heal"], None)
    assert (game.decision().view.money, len(game.decision().view.party)) == (3000, 1)
    assert row(game, "talk:Man").label == "has a question"
    play(game, "talk:Man", "no")
    assert row(game, "talk:Man").label == ""


@pytest.mark.parametrize(("place", "asker"), [("BikeShop", "Clerk"), ("CeruleanBadgeHouse", "Man")])
def test_everyone_leaves_a_menu_that_someone_opens(red, place, asker):
    game = scene(red, place)
    assert play(game, "everyone").detail == f"said no to {asker}"
    assert game.decision().kind == "overworld" and "everyone" not in ids(game)
    play(game, f"talk:{asker}")
    assert game.decision().kind != "overworld"


def test_everyone_goes_on_after_being_turned_back(red):
    game = scene(red, "Route23", (8, 138))
    outcome = play(game, "everyone")
    assert (outcome.status, outcome.detail[:29]) == ("done", "was turned back before Guard.")


@pytest.mark.parametrize(("place", "square"), [("SafariZoneGate", (3, 5)), ("Museum1F", (10, 7))])
def test_everyone_pays_no_fee_on_the_way(red, place, square):
    game = scene(red, place, square)
    assert play(game, "everyone").status == "done"
    assert (game.decision().kind, game.decision().view.money) == ("overworld", 3000)


def test_everyone_starts_no_one_time_encounter(red):
    game = scene(red, "PowerPlant", (4, 10), bag={"PokeBall": 5})
    assert "talk:BirdPokemon" in ids(game)
    assert play(game, "everyone", "trainers").battles == ()
    assert game.decision().kind == "overworld"


def test_a_gym_is_won_from_its_street_in_one_answer(red):
    game = scene(red, "CeruleanCity", party=[mon("Mewtwo", 100, "Swift")])
    play(game, "go:CeruleanPokecenter")
    played = answer(game, "travel Gym", "trainers", "leader", script=hardest_hit)
    assert played == (["trainers", "talk:Misty"], None)
    assert game.decision().view.badges == ("Cascade",)


def test_trainers_goes_on_in_another_process_and_leaves_the_leader(red):
    game = scene(red, "CeruleanGym")
    assert row(game, "trainers").listed
    play(game, "trainers")
    twin = restored(game)
    beaten = [battle.opponent for outcome in fight(twin) for battle in outcome.battles]
    assert sorted(beaten) == ["JrTrainerF", "Swimmer"]
    assert row(twin, "talk:Misty").label == "trainer"


def test_the_level_cap_binds_every_name_of_the_leader(red):
    facts = {"place": "PewterGym", "at": [4, 3], "party": [firered.BLASTOISE], "beaten": ["PewterGym"]}
    game = Game.open(red, save=load_cartridge(red).build_save(facts), challenge=["level-cap"])
    with pytest.raises(InvalidChoice, match="level-cap"):
        game.choose("leader")
    assert "level-cap" in play(game, "go:PewterCity", "travel PewterGym/Leader").detail
    assert game.decision().kind == "overworld"


def test_on_firered_a_gym_is_won_in_one_answer():
    with firered.scene("PewterCityGym", (6, 12)) as game:
        played = answer(game, "everyone", "trainers", "leader", script=hardest_hit)
        assert played == (["trainers", "talk:Brock"], None)
        assert game.decision().view.badges == ("Boulder",)
