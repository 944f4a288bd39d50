"""The navigator where the game moves the player, or waits for a moment only."""

import struct

import pytest

from tests.support.firered import BLASTOISE, scene
from tests.support.gen3 import (
    GAMES,
    START_WILD_BATTLE,
    give_item,
    give_pokemon,
    new_game,
    play,
    repel,
    run_script,
    warp,
    wild_pokemon,
    write,
)

pytestmark = pytest.mark.acceptance
MACH_BIKE, SUPER_ROD, GO_GOGGLES = 259, 264, 279
SQUIRTLE, CATERPIE, PIDGEY = 7, 10, 16


def kanto(place, at, **facts):
    return scene(place, at, assist="navigator", **facts)


def register(game, item):
    """For Select."""
    address = game.backend.state.saved(game.cartridge.profile.save_layout.money + 6)
    write(game, address, struct.pack("<H", item))


def hoenn(place, at, item=MACH_BIKE):
    game = new_game("emerald")
    run_script(game, give_pokemon(SQUIRTLE, 99), give_item(item, 1), repel(game), warp(game, place, at))
    register(game, item)
    return game


def said(outcomes):
    return " ".join(speech.text for outcome in outcomes for speech in outcome.heard)


def note(game, start):
    return next((each for each in game.decision().notes if each.startswith(start)), "")


def test_on_cycling_road_the_menu_opens_and_nothing_rolls():
    facts = {"bag": {"Bicycle": 1}, "after": "Soul", "beaten": ["Route17"]}
    with kanto("Route17", (10, 52), **facts) as game:
        start = game.decision().view.position
        for word, kind in (("A", "overworld"), ("Start", "menu"), ("B", "overworld"), ("B", "overworld")):
            play(game, word)
            assert (game.decision().kind, game.decision().view.position) == (kind, start)


def test_a_muddy_slope_is_climbed_on_the_mach_bike_and_not_on_foot():
    with hoenn("Route111", (17, 38)) as game:
        run_script(game, give_item(GO_GOGGLES, 1))
        assert [each.detail for each in play(game, "Up 17,37")] == [
            "you were carried back to where you stood"
        ] * 2
        play(game, "Down Select Up")
        assert game.decision().view.position[1] < 36


def test_a_route_is_not_advised_through_the_sandstorm_until_the_goggles_are_found():
    with hoenn("Route111", (12, 62)) as game:
        assert "sandstorm" in said(play(game, "Up"))
        assert "Route112" in note(game, "Routes")
        assert "Route113" not in note(game, "Routes")
        run_script(game, give_item(GO_GOGGLES, 1))
        assert "Route113" in note(game, "Routes")


def test_a_walk_to_a_spinner_says_where_it_ended():
    with kanto("ViridianCityGym", (16, 21), after="Earth") as game:
        [outcome] = play(game, "13,21")
        x, y = game.decision().view.position
        assert (outcome.status, outcome.detail) == ("interrupted", f"you were carried on to {x},{y}")
        assert (x, y) != (13, 21)


def test_a_waterfall_carries_the_player_back():
    with kanto("FourIslandIcefallCaveEntrance", (17, 21), after="Earth") as game:
        assert all("carried back" in outcome.detail for outcome in play(game, "Up 17,20"))


@pytest.mark.parametrize("name", GAMES)
def test_fishing_gives_a_turn_at_a_bite_and_then_in_the_battle(name):
    is_kanto = name == "firered"
    game = (
        kanto("PalletTown", (8, 16), bag={"SuperRod": 1})
        if is_kanto
        else hoenn("Route115", (10, 35), SUPER_ROD)
    )
    with game:
        register(game, SUPER_ROD)
        play(game, "Down" if is_kanto else "Left")
        for _ in range(8):
            outcomes = play(game, "Select")
            while note(game, "A reels"):
                outcomes += [game.choose("wait"), *play(game, "A")]
            assert "got away" not in said(outcomes)
            if "on the hook" in said(outcomes):
                break
            assert game.decision().kind == "overworld"
        assert game.decision().kind == "battle"


def test_after_transform_the_copied_moves_are_listed():
    with kanto(
        "PalletTown", (6, 9), party=[{"species": "Ditto", "level": 60, "moves": ["Transform"]}]
    ) as game:
        run_script(game, wild_pokemon(CATERPIE, 3), START_WILD_BATTLE)
        play(game, "A A")
        assert note(game, "Ditto knows") == "Ditto knows: Tackle 5/35, StringShot 5/40"


def test_every_menu_of_a_double_battle_comes_at_once():
    with kanto("Route8", (40, 5), party=[BLASTOISE] * 2, after="Thunder") as game:
        play(game, "Up")
        assert game.decision().kind == "battle"
        for _ in range(3):
            before = game.frames
            assert not play(game, "A")[0].detail
            assert game.frames - before < 40


@pytest.mark.parametrize(("answer", "species"), [("B", "Squirtle"), ("A", "Wartortle")])
def test_an_evolution_gets_one_turn(answer, species):
    party = [{"species": "Squirtle", "level": 15, "moves": ["Tackle"]}]
    with kanto("PalletTown", (6, 9), party=party, bag={"RareCandy": 1}) as game:
        play(game, "Start Down Down")
        for _ in range(9):
            if not note(game, "B stops"):
                assert not play(game, "A")[0].detail
        assert note(game, "B stops")
        play(game, answer)
        assert (note(game, "B stops"), game.decision().view.party[0].species) == ("", species)


def test_wally_s_lesson_is_not_the_player_s_battle():
    with hoenn("OldaleTown", (10, 10)) as game:
        begins_the_lesson = struct.pack("<BHH", 0x16, 0x4057, 2)
        outcome = run_script(game, begins_the_lesson, warp(game, "PetalburgCity", (15, 10)))
        assert "RALTS" in said([outcome])
        assert not outcome.battles


def test_a_blackout_links_no_maps_and_loses_money():
    party = [{"species": "Magikarp", "level": 2, "moves": ["Splash"], "hp": 1}]
    with kanto("Route1", (12, 18), party=party, towns=["PewterCity"]) as game:
        run_script(game, wild_pokemon(PIDGEY, 4), START_WILD_BATTLE)
        changes = []
        while game.decision().kind == "battle":
            changes += [change.text for change in play(game, "A")[0].changes]
        assert any(text.startswith("Lost ₽") for text in changes)
        assert game.decision().view.place == "PewterCityPokemonCenter1F"
        assert "Pewter" not in str(game.decision().view.places[0])
