"""Spinners, pads, slopes, darkness, guards and ways round."""

import pytest

from cyoa_agent.levels.menu.steps import step
from cyoa_agent.levels.menu.tasks import Args, Task
from cyoa_agent.levels.menu.walking import walk_to
from cyoa_agent.levels.world.maps import Direction
from tests.support.late_game import do, labels, late_scene, place, square
from tests.support.scenes import ids, mon, play, reasons, scene, write


@pytest.mark.parametrize(
    ("room", "person"),
    [("ViridianGym", "Giovanni"), ("SaffronGym", "Sabrina"), ("RocketHideoutB3F", "Rocket.2")],
)
def test_spinners_and_pads_lead_to_whoever_is_past_them(red, room, person):
    with scene(red, room, badges=7) as game:
        play(game, f"talk:{person}", fighting=True)
        assert person in game.backend.ctx.known_world.tried(game.cartridge.map(room))


def test_cycling_road_is_ridden_both_ways_and_stood_on(red):
    with late_scene(red, "Route18Gate1F", (6, 4)) as game:
        do(game, "go:Route18", "go:Route17", "talk:Biker")
        stood = square(game)
        game.idle(200)
        assert square(game) == stood
        do(game, "read", "go:Route16", "travel Route18Gate1F")


def test_rock_tunnel_is_crossed_in_the_dark_and_shows_no_dead_warp(red):
    with late_scene(red, "Route10", (8, 18)) as game:
        do(game, "go:RockTunnel1F")
        shown = [row for row in [*ids(game), *reasons(game)] if row.startswith("go:Route10")]
        assert shown == ["go:Route10", "go:Route10.3"]
        do(game, "go:RockTunnelB1F", "go:RockTunnel1F.2", "go:RockTunnelB1F.3", "go:RockTunnel1F.4")
        do(game, "go:Route10.3", "go:LavenderTown")


@pytest.mark.parametrize(
    ("gate", "at", "row"),
    [
        ("Route5Gate", (3, 1), "go:Route5"),
        ("Route7Gate", (1, 3), "go:Route7.2"),
        ("Route16Gate1F", (6, 8), "go:Route16"),
        ("Route18Gate1F", (6, 4), "go:Route18"),
        ("Route22Gate", (4, 6), "go:Route23"),
        ("Route23", (8, 138), "talk:Guard.4"),
        ("CinnabarIsland", None, "go:CinnabarGym"),
        ("ViridianCity", None, "go:ViridianGym"),
        ("VermilionCity", None, "go:VermilionDock"),
    ],
)
def test_a_guard_turns_the_player_back_once(red, gate, at, row):
    with scene(red, gate, at, repel=True) as game:
        outcome = play(game, row)
        assert (outcome.detail, place(game)) == ("you were turned back", gate)
        assert outcome.heard
        assert row.startswith("talk") or "turned back" in labels(game)[row]


def test_running_from_the_ghost_on_the_stairs_ends_the_walk(red):
    with scene(red, "PokemonTower6F", (11, 16), party=[mon("Mewtwo", 100)], repel=True) as game:
        outcome = play(game, "go:PokemonTower7F")
        assert (outcome.automatic, outcome.detail) == (("run",), "you were turned back")
        assert place(game) == "PokemonTower6F"


@pytest.mark.parametrize("person", ["Channeler", "Channeler.2", "Channeler.3"])
def test_later_walks_keep_off_the_square_that_turned_the_player_back(red, person):
    with scene(red, "PokemonTower6F", (11, 16), party=[mon("Mewtwo", 100)], repel=True) as game:
        play(game, "go:PokemonTower7F")
        outcome = play(game, f"talk:{person}")
        assert "Be gone" not in " ".join(speech.text for speech in outcome.all_heard)
        assert game.decision().view.battle.kind == "trainer"


def test_an_exit_in_another_part_of_the_map_is_reached_by_ways_already_taken(red):
    with late_scene(red, "MtMoon1F") as game:
        do(game, "go:MtMoonB1F", "go:MtMoon1F", "go:MtMoonB1F.2")
        assert "by way of MtMoon1F" in labels(game)["go:MtMoonB2F.2"]
        assert reasons(game)["go:MtMoonB2F.3"] == "cut off from here; go:MtMoonB2F may lead round"
        do(game, "go:MtMoonB2F.2")
        assert square(game) == (21, 17)


def test_twins_say_where_they_lie(red):
    with late_scene(red, "Route2Gate", (4, 7)) as game:
        assert [labels(game)[row].split(",")[0] for row in ("go:Route2", "go:Route2.2")] == [
            "northern one",
            "southern one",
        ]


def test_a_passer_by_whom_the_player_has_penned_in_is_let_out(red):
    game = scene(red, "ViridianPokecenter", (9, 4))
    ctx, nook = game.backend.ctx, (10, 3)
    for _ in range(1000):
        game.idle(20)
        if nook in ctx.state.objects().values():
            step(ctx, Task("", None, "", Args()), Direction.RIGHT, stop=True)
        if square(game) != (9, 4):
            break
    assert square(game) == (10, 4) and nook in ctx.state.objects().values()
    walk_to(ctx, Task("", None, "", Args()), {ctx.state.byte("map"): lambda layout: layout.terrain.bit(nook)})
    assert square(game) == nook


def test_an_edge_is_not_crossed_into_a_lane_that_a_trainer_blocks(red):
    game = late_scene(red, "Route13", (2, 6))
    do(game, "go:Route14")
    assert "go:Route15" in ids(game)


def test_a_walk_goes_on_after_too_many_sprites_have_spoilt_the_tiles(red):
    game = late_scene(red, "ViridianCity")
    tiles = game.cartridge.profile.ram["tile_map"]
    for address in range(tiles + 16, tiles + 256, 4):
        write(game, address, 0xA0)
    do(game, "go:ViridianMart")
    assert place(game) == "ViridianMart"
