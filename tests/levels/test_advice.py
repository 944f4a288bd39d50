import pytest

from cyoa_agent.games.gen1.backend import would_be_shiny
from tests.support.manual_play import by_hand, presses
from tests.support.scenes import mon, play, write
from tests.support.stand_in import cyoa


def notes(game):
    return "\n".join(game.decision().notes)


@pytest.mark.parametrize(
    ("place", "at", "way"), [("RedsHouse2F", (3, 6), "RedsHouse1F"), ("PewterGym", (4, 10), "PewterCity")]
)
def test_the_routes_presses_lead_through_the_exit(red, place, at, way):
    game = by_hand(red, place, at, assist="buttons", advice=["route"])
    frames = game.frames
    buttons = presses(notes(game), way)
    assert game.frames == frames, "advice presses nothing"
    play(game, *(f"press:{button}" for button in buttons))
    assert game.decision().view.place == way


@pytest.mark.parametrize(("badges", "cap"), [*enumerate([14, 21, 24, 29, 43, 43, 47, 50])])
def test_the_level_cap_is_the_next_leaders_strongest(red, badges, cap):
    game = by_hand(
        red, "RedsHouse2F", assist="buttons", advice=["level-cap"], badges=badges, party=[mon("Mew", 25)]
    )
    assert f"Level cap: {cap}," in notes(game)
    assert ("above it: Mew" in notes(game)) == (cap < 25)


def test_a_wild_pokemon_is_weighed_and_its_values_read(red):
    game = by_hand(
        red, "Route1", (10, 7), assist="buttons", advice=["catch", "shiny"], party=[mon("Squirtle", 9)]
    )
    assert notes(game) == ""
    for step in range(400):
        if game.backend.console.wait.kind == "battle":
            break
        play(game, f"press:{('Right', 'Left')[step % 2]}")
    assert "adds Normal" in notes(game)
    write(game, game.cartridge.profile.ram["foe_fighter"] + 12, 0xAA, 0xAA)
    play(game, "press:Down")
    assert "would be SHINY" in notes(game)


def test_one_set_of_values_in_8192_is_shiny():
    assert sum(would_be_shiny(values.to_bytes(2)) for values in range(1 << 16)) == 8


def test_advice_on_a_wild_pokemon_works_on_the_practice_cartridge(home):
    options = "--rom practice --player random --advice catch --until none --max-turns 100 --name a"
    cyoa("play", *options.split())
    assert "If caught, " in (home / "runs" / "a" / "trace.jsonl").read_text(encoding="utf-8")
