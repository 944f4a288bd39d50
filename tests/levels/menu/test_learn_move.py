"""A fifth move, and evolution."""

import pytest

from tests.support.battles import HP, battle, poke, results, said
from tests.support.scenes import ids, mon, play, reasons, scene

PUPIL = mon("Wartortle", 23, "Tackle", "Surf", "Bubble", "Swift", nearly=True)


def moves(game):
    return [move.name for move in game.decision().view.party[0].moves]


@pytest.mark.parametrize(("answer", "third"), [("forget:Bubble", "Bite"), ("skip", "Bubble")])
def test_one_decision_settles_a_fifth_move_in_battle(red, answer, third):
    with battle(red, "Youngster", 1, party=[PUPIL]) as game:
        play(game, "fight:Surf")
        assert game.decision().kind == "learn-move"
        assert game.decision().prompt.startswith("Wartortle can learn Bite (Normal, power 60, 25 PP")
        assert ids(game) == ["forget:Tackle", "forget:Bubble", "forget:Swift", "skip"]
        assert "HM" in reasons(game)["forget:Surf"]
        play(game, answer)
        assert moves(game) == ["Tackle", "Surf", third, "Swift"]
        assert f"fight:{third}" in ids(game)


def test_with_only_hm_moves_there_is_nothing_to_ask(red):
    pupil = PUPIL._replace(moves=("Surf", "Cut", "Strength", "Flash"))
    with battle(red, "Rattata", 3, party=[pupil]) as game:
        assert play(game, "fight:Surf").automatic == ("skip",)


@pytest.mark.parametrize(("answer", "species"), [("yes", "Wartortle"), ("no", "Squirtle")])
def test_evolution_is_asked_first(red, answer, species):
    with battle(red, "Rattata", 3, party=[mon("Squirtle", 15, "Swift", nearly=True)]) as game:
        assert results(play(game, "fight:Swift")) == ["won"]
        assert (game.decision().kind, game.decision().prompt) == (
            "question",
            "Let Squirtle evolve into Wartortle?",
        )
        play(game, answer)
        assert (game.decision().kind, game.decision().view.party[0].species) == ("overworld", species)


def test_two_evolutions_and_a_move_that_follows_one(red):
    party = [
        mon("Pidgey", 17, nearly=True),
        mon("Abra", 15, "Swift", "Growl", "Leer", "Teleport", nearly=True),
    ]
    with battle(red, "Rattata", 2, "Splash", party=party) as game:
        poke(game, "foe_fighter", HP, 0, 1)
        play(game, "switch:Abra", "fight:Swift", "no")
        assert "Abra" in game.decision().prompt
        play(game, "yes", "forget:Leer")
        pidgey, kadabra = game.decision().view.party
        assert (pidgey.species, kadabra.species, kadabra.moves[2].name) == ("Pidgey", "Kadabra", "Confusion")


def test_a_candy_asks_both_questions_outside_battle(red):
    pupil = mon("Squirtle", 21, "Tackle", "Surf", "Bubble", "Swift")
    with scene(red, "ViridianCity", party=[pupil], bag={"RareCandy": 1}) as game:
        play(game, "bag use:RareCandy", "forget:Tackle", "yes")
        view = game.decision().view
        assert (game.decision().kind, view.party[0].species, moves(game)[0]) == (
            "overworld",
            "Wartortle",
            "Bite",
        )


def test_a_stone_asks_nothing(red):
    with scene(red, "ViridianCity", party=[mon("Eevee", 25)], bag={"WaterStone": 1}) as game:
        assert said(play(game, "bag use:WaterStone")).endswith("evolving! EEVEE evolved into VAPOREON!")
        assert game.decision().kind == "overworld"
