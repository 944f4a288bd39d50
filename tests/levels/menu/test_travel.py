"""Travelling to a place by its name."""

import pytest

from cyoa_agent.core.vocabulary import InvalidChoice
from tests.support.field import FULL_BAG, POISON, bag, last, member, row, said
from tests.support.late_game import do, late_scene, place
from tests.support.scenes import (
    ALL_FIELD_MOVES,
    STRONG,
    ids,
    mon,
    move_to,
    play,
    refresh,
    scene,
    set_bag,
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
    assert badges or outcome.detail.endswith("; Cut needs the Cascade Badge)")


def test_a_person_is_found_by_the_name_in_the_label(red):
    game = scene(red, "LavenderTown")
    play(game, "go:NameRatersHouse", "go:LavenderTown")
    assert play(game, "travel the Name Rater").heard[0].speaker == "President"


def test_a_trip_does_not_start_the_battle_with_a_one_time_pokemon(red):
    game = late_scene(red, "PowerPlant", (1, 11), bag={"PokeBall": 1})
    do(game, "travel PowerPlant/BirdPokemon")
    assert row(game, "talk:BirdPokemon").figures["steps"] == 0


def test_crossing_an_edge_and_back_is_no_short_cut(red):
    """Route 17 arrives on Route 16 far from the middle of the edge, where routes once thought it did."""
    game = late_scene(red, "Route16", (3, 17), party=STRONG)
    for visited, at in (("CeladonCity", None), ("Route17", (3, 2)), ("Route16", (3, 17))):
        move_to(game, visited, at)
    assert "Route17" not in play(game, "distance CeladonCity").detail
    do(game, "travel CeladonCity")
    assert place(game) == "CeladonCity"


def test_a_gate_is_crossed_once_both_its_ends_were_seen(red):
    game = late_scene(red, "CeruleanCity", party=STRONG)
    move_to(game, "Route5", (10, 28))
    move_to(game, "SaffronCity")
    frames = game.frames
    assert play(game, "distance CeruleanCity").detail.endswith("through Route5, Route5Gate")
    assert game.frames == frames
    do(game, "travel Route5")
    assert game.decision().view.position[1] < 33


def test_a_guard_who_once_refused_is_tried_again_when_things_have_changed(red):
    game = scene(red, "SaffronCity")
    move_to(game, "Route7", (10, 10))
    assert play(game, "travel SaffronCity").detail == "you were turned back"
    set_bag(game, {"FreshWater": 1})
    refresh(game)
    assert (play(game, "travel SaffronCity").status, place(game)) == ("done", "SaffronCity")


@pytest.mark.parametrize(
    ("move", "start", "items"),
    [("Dig", "MtMoon1F", {}), ("Teleport", "Route9", {}), ("Swift", "MtMoon1F", {"EscapeRope": 1})],
)
def test_it_jumps_back_to_the_last_center(red, move, start, items):
    game = scene(red, "Route10", (11, 20), party=[mon("Mew", 50, move)], bag=items)
    play(game, "heal")
    move_to(game, start, (5, 9) if start == "Route9" else (14, 33))
    if items:
        assert "no open way" in play(game, "travel RockTunnelPokecenter").detail
        play(game, "bag allow ropes")
    assert row(game, "heal").label == f"RockTunnel, by {'rope' if items else move}"
    play(game, "travel RockTunnelPokecenter")
    assert (place(game), bag(game)) == ("RockTunnelPokecenter", {})


def test_healing_does_not_dig_away_from_a_nearer_center(red):
    game = scene(red, "Route10", (11, 20), party=[mon("Mew", 50, "Dig")])
    play(game, "heal")
    move_to(game, "Route4", (11, 7))
    move_to(game, "MtMoon1F", (5, 7))
    assert row(game, "heal").label.endswith(" steps")


def test_it_heals_first_and_talks_to_someone_in_a_place_not_yet_seen(red):
    game = scene(red, "ViridianCity", party=[mon("Mew", 50, "Swift", hp=1)])
    outcome = play(game, "travel heal then viridian school house/woman")
    assert (outcome.status, outcome.value) == ("done", "heal, ViridianSchoolHouse/Woman")
    assert outcome.heard[-1].speaker == "Woman"
    assert member(game, "Mew").hp == member(game, "Mew").max_hp
    assert play(game, "travel ViridianMart/Brock").detail == "there is no Brock in ViridianMart"
    assert not said(play(game, "travel ViridianMart/Clerk"))
    assert row(game, "shop:Clerk").figures["steps"] == 0
    play(game, "travel PC")
    assert (place(game), game.decision().view.position) == ("ViridianPokecenter", (13, 4))
    assert play(game, "travel Clerk").value == "ViridianMart/Clerk"
    assert play(game, "travel ViridianMart").status == "done"


@pytest.mark.parametrize("items", [{}, FULL_BAG])
def test_a_walk_picks_up_an_item_in_its_way(red, items):
    game = late_scene(red, "PokemonTower6F", (18, 10), party=STRONG, bag=items)
    if items:
        assert "go:PokemonTower7F" not in ids(game)
        return
    assert "by taking an item" in row(game, "go:PokemonTower7F").label
    do(game, "go:PokemonTower7F")
    assert (place(game), bag(game)) == ("PokemonTower7F", {"RareCandy": 1})


@pytest.mark.parametrize(
    ("allowed", "left"),
    [
        ("nothing", ["Antidote", "FullHeal", "Repel"]),
        ("cures", ["FullHeal", "Repel"]),
        ("repels, cures", ["FullHeal"]),
    ],
)
def test_a_walk_spends_only_what_is_allowed(red, allowed, left):
    items = {"Antidote": 1, "FullHeal": 1, "Repel": 1}
    game = scene(red, "MtMoon1F", (14, 25), party=[mon("Mew", 90, "Swift", status=POISON)], bag=items)
    play(game, f"bag allow {allowed}")
    assert last(play(game, "go:Route4", fighting=True)).status == "done"
    assert list(bag(game)) == left
    assert (member(game, "Mew").status == "poison") == (allowed == "nothing")


def test_a_blackout_from_poison_ends_a_walk(red):
    game = scene(red, "ViridianCity", party=[mon("Mew", 50, "Swift", hp=1, status=POISON)])
    outcome = play(game, "travel Route2")
    assert (outcome.detail, place(game)) == ("you blacked out", "PalletTown")


def test_heal_says_where_a_rope_will_be_used_if_it_does_not_work_here(red):
    game = scene(red, "Route10", (11, 20), bag={"EscapeRope": 1}, repel=True)
    play(game, "heal", "bag allow ropes")
    move_to(game, "RockTunnel1F", (15, 32))
    move_to(game, "Route10", (8, 55))
    assert row(game, "heal").label == "RockTunnel, by rope from RockTunnel1F"
    play(game, "heal")
    assert (place(game), bag(game)) == ("RockTunnelPokecenter", {})


def test_hidden_stairs_lead_to_no_known_place_until_they_are_found(red):
    game = scene(red, "CeladonCity")
    play(game, "go:GameCorner")
    for verb in ("travel", "distance", "onward"):
        with pytest.raises(InvalidChoice):
            game.choose(verb, "RocketHideoutB1F")
    play(game, "talk:Rocket", fighting=True)
    play(game, "use:Poster", "go:CeladonCity", "travel RocketHideoutB1F")
    assert place(game) == "RocketHideoutB1F"


def test_a_trip_can_end_with_an_exit_of_its_place(red):
    game = late_scene(red, "MtMoon1F", (14, 34))
    do(game, "go:Route4")
    do(game, "travel MtMoon1F/go:MtMoonB1F.3")
    assert place(game) == "MtMoonB1F"
    leads = next(each.leads for each in game.decision().view.places if each.name == "MtMoon1F")
    assert {lead.id for lead in leads if lead.id.verb == "go"} == {"go:MtMoonB1F", "go:MtMoonB1F.2"}


def test_a_trip_to_an_exit_that_is_shut_off_takes_no_step(red):
    game = scene(red, "VermilionCity")
    play(game, "heal")
    frames = game.frames
    outcome = play(game, "travel VermilionCity/VermilionGym")
    assert (outcome.status, game.frames) == ("interrupted", frames)
    assert outcome.detail == "no open way leads to go:VermilionGym in VermilionCity"
