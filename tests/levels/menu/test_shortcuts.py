"""Only decisions are asked."""

import pytest

from tests.support.field import bag, last, party, restored, row, species
from tests.support.scenes import ALL_FIELD_MOVES, STRONG, fight, ids, mon, play, scene, text

BEAT_SUPER_NERD = (0xD7F6, 0x02)


def test_taking_a_fossil_is_not_asked_twice(red):
    with scene(red, "MtMoonB2F", (12, 7), flags=[BEAT_SUPER_NERD], repel=True) as game:
        assert row(game, "take:Fossil").label == "the Dome Fossil, you may have only one"
        assert (play(game, "take:Fossil").automatic, bag(game)) == (("yes",), {"DomeFossil": 1})


def test_a_switch_is_pressed_at_once(red):
    with scene(red, "PokemonMansion1F", (2, 6), repel=True) as game:
        assert play(game, "use:MewtwoStatue").automatic == ("yes",)
        assert game.decision().kind == "overworld" and game.backend.ctx.known_world.known_switches() == [
            "mansion"
        ]


def test_a_question_that_tells_something_new_is_still_asked(red):
    with scene(red, "VermilionTradeHouse", party=[*STRONG, mon("Spearow", 7)]) as game:
        play(game, "talk:LittleGirl")
        assert ids(game) == ["yes", "no"]
        assert (play(game, "yes").automatic, ids(game)) == ((), ["trade:Spearow", "leave"])
        play(game, "trade:Spearow")
        assert species(game) == ["Mewtwo", "Farfetchd"]


@pytest.mark.parametrize(("drinks", "asked"), [(["SodaPop"], False), (["SodaPop", "Lemonade"], True)])
def test_which_drink_is_asked_only_if_there_are_several(red, drinks, asked):
    with scene(red, "CeladonMartRoof", bag=dict.fromkeys(drinks, 1)) as game:
        play(game, "talk:LittleGirl", "yes")
        assert ("give:SodaPop" in ids(game), "SodaPop" in bag(game)) == (asked, asked)


def test_nicknames_can_be_declined_for_good(red):
    with scene(red, "Route1", bag={"MasterBall": 2}) as game:
        play(game, "hunt", "throw:MasterBall", "keep:always")
        game = restored(game)
        assert play(game, "hunt Pidgey, Rattata", "throw:MasterBall").automatic == ("keep",)
        assert game.decision().kind == "overworld" and len(party(game)) == 3


def test_ghosts_cost_no_turn_and_no_words(red, monkeypatch):
    monkeypatch.setattr("cyoa_agent.levels.menu.wild.MAX_ENCOUNTERS", 3)
    with scene(red, "PokemonTower3F", party=ALL_FIELD_MOVES) as game:
        outcome = play(game, "hunt")
        assert (outcome.detail, outcome.automatic) == ("met only Ghost ×3", ("run",) * 3)
        assert game.decision().kind == "overworld" and not outcome.heard


def test_a_safari_hunt_stops_only_for_what_is_wanted(red):
    with scene(red, "SafariZoneGate") as game:
        play(game, "go:SafariZoneCenter")
        outcome = play(game, "hunt Nidorino")
        assert outcome.automatic and game.decision().view.battle.foe.species == "Nidorino"
        assert {battle.ending for battle in outcome.battles} == {"you fled"}
        while game.decision().view.battle:
            outcome = play(game, "rock")
        assert "Battle with Nidorino: it fled" in text(game, outcome)


def test_a_hunt_says_what_it_is_after_and_can_be_called_off(red):
    with scene(red, "Route1") as game:
        play(game, "hunt Mew, Abra")
        battle = game.decision().view.battle
        assert battle.still_wanted == ("Mew", "Abra") and not battle.foe.wanted
        play(game, "stop")
        game = restored(game)
        assert "stop" not in ids(game)
        assert last(play(game, "run")).detail == "called off"
        assert game.decision().kind == "overworld"


def test_training_that_is_called_off_restores_the_order(red):
    with scene(red, "Route1", party=[*STRONG, mon("Raticate", 30)]) as game:
        play(game, "train Raticate 40", "stop")
        assert last(fight(game)[-1]).detail == "called off"
        assert party(game) == ["Mewtwo", "Raticate"]
