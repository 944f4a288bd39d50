"""Victory Road, the Seafoam Islands and the Warden's boulder."""

import pytest

from cyoa_agent import Game
from cyoa_agent.core.obstacle import STUCK_BOULDER
from cyoa_agent.levels.menu.talking import object_named
from tests.support.late_game import do, labels, late_scene, place, square
from tests.support.scenes import STRONG, fight, ids, mon, move_to, play, reasons, refresh, scene, write

ON_FOOT = (*STRONG, mon("Mew", 100, "Surf", "Strength"))
VICTORY_ROAD = [
    "go:VictoryRoad1F", "push:Switch", "go:VictoryRoad2F", "push:Switch", "go:VictoryRoad3F",
    "push:Switch", "push:Hole", "go:VictoryRoad2F.5", "push:Switch.2", "go:VictoryRoad3F.2",
    "go:VictoryRoad2F.2", "go:Route23", "go:IndigoPlateau",
]  # fmt: skip


def test_victory_road_is_solved_once_and_then_travelled_both_ways(red):
    with late_scene(red, "Route23", (4, 32), party=ON_FOOT) as game:
        do(game, *VICTORY_ROAD, "travel VictoryRoad1F")
        assert reasons(game)["go:Route23"] == "a boulder blocks the way; see push:Boulder.3"
        do(game, "push:Boulder.3", "go:Route23")
        assert square(game) == (4, 32)
        do(game, "heal")
        assert place(game) == "IndigoPlateauLobby"


def test_a_hole_is_worth_taking_again_once_a_boulder_has_fallen_through(red):
    with late_scene(red, "VictoryRoad3F", (23, 7), party=ON_FOOT) as game:
        do(game, "push:Switch", "go:VictoryRoad2F.5")
        move_to(game, "VictoryRoad3F", (23, 7))
        assert "go:VictoryRoad2F.5" not in leads(game)
        do(game, "push:Hole")
        assert "go:VictoryRoad2F.5" in leads(game)
        assert labels(game)["go:VictoryRoad2F.5"].endswith("a boulder fell here")


def leads(game):
    return [
        lead.id for each in game.decision().view.places if each.name == place(game) for lead in each.leads
    ]


def test_travel_solves_no_puzzle_that_the_player_has_not(red):
    with late_scene(red, "VictoryRoad2F", (0, 8), party=ON_FOOT) as game:
        do(game, "go:VictoryRoad1F", "push:Boulder.3", "go:Route23")
        outcome = play(game, "travel VictoryRoad2F")
        assert (outcome.status, place(game)) == ("interrupted", "Route23")


def test_a_push_goes_on_after_battles_and_in_a_restored_game(red):
    with scene(red, "VictoryRoad3F", (23, 7), party=ON_FOOT, badges=8) as first:
        assert play(first, "push:Switch").detail == "a battle began"
        first.commit()
        with Game.restore(first.cartridge, first.checkpoint(), ()) as second:
            for game in (first, second):
                assert fight(game)[-1].resumed.status == "done"
                assert "push:Hole" in ids(game)
            assert first.state_hash() == second.state_hash()


def test_the_reasons_before_a_switch(red):
    with late_scene(red, "VictoryRoad1F", party=STRONG) as game:
        assert reasons(game)["push:Switch"] == "needs Strength"
        assert reasons(game)["go:VictoryRoad2F"] == "a barrier stands until its floor switch is weighed down"
        assert not [row for row in [*ids(game), *reasons(game)] if row.startswith("use:Boulder")]


def test_a_boulder_in_a_corner_is_put_back_by_leaving(red):
    with late_scene(red, "VictoryRoad1F") as game:
        slot = object_named(game.cartridge.map("VictoryRoad1F"), "Boulder").slot
        write(game, game.cartridge.profile.ram["sprite_places"] + 16 * slot + 4, 16 + 4, 2 + 4)
        refresh(game)
        assert reasons(game)["push:Switch"] == str(STUCK_BOULDER)
        do(game, "go:Route23", "go:VictoryRoad1F")
        assert "push:Switch" in ids(game)


def test_the_wardens_boulder(red):
    with late_scene(red, "WardensHouse") as game:
        assert labels(game)["push:Boulder"].startswith("opens the way to ItemBall")
        do(game, "push:Boulder", "take:ItemBall")
        assert game.backend.ctx.state.count("RareCandy") == 1


@pytest.mark.parametrize("holes", [("push:Hole", "push:Hole.2"), ("push:Hole.2", "push:Hole")])
def test_two_boulders_calm_the_way_to_articuno(red, holes):
    with late_scene(red, "SeafoamIslandsB3F", (5, 12)) as game:
        do(game, "go:SeafoamIslandsB4F")
        assert reasons(game)["talk:BirdPokemon"] == "the current is too strong"
        do(game, "go:SeafoamIslandsB3F.2", *holes, "go:SeafoamIslandsB4F")
        assert "by Surf" in labels(game)["talk:BirdPokemon"]


def test_a_current_carries_the_player_on_until_boulders_have_followed_the_holes_down(red):
    west = ["push:Hole", "go:SeafoamIslandsB1F.4", "push:Hole", "go:SeafoamIslandsB2F.5", "push:Hole"]
    east = ["push:Hole.2", "go:SeafoamIslandsB1F.5", "push:Hole.2", "go:SeafoamIslandsB2F.6", "push:Hole.2"]
    with late_scene(red, "SeafoamIslands1F") as game:
        do(game, *west)
        assert "a current carries you on to SeafoamIslandsB4F" in labels(game)["go:SeafoamIslandsB3F.4"]
        do(game, "go:SeafoamIslandsB3F.4")
        assert (place(game), square(game)) == ("SeafoamIslandsB4F", (20, 15))
        do(game, "go:SeafoamIslandsB3F.2", "travel SeafoamIslands1F", *east, "go:SeafoamIslandsB3F.5")
        assert (place(game), square(game)) == ("SeafoamIslandsB3F", (19, 7))
        do(game, "go:SeafoamIslandsB2F.3")
