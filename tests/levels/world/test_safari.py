"""The Safari Zone's gate and its limits."""

from tests.support.late_game import do, labels, late_scene, place
from tests.support.scenes import play, reasons, refresh, write


def in_the_zone(rom, **options):
    game = late_scene(rom, "FuchsiaCity", money=1200, **options)
    do(game, "go:SafariZoneGate")
    assert "pays ₽500" in labels(game)["go:SafariZoneCenter"]
    do(game, "go:SafariZoneCenter")
    assert (place(game), money(game)) == ("SafariZoneCenter", 700)
    return game


def money(game):
    return game.decision().view.money


def test_the_notes_count_steps_and_balls_and_leaving_ends_the_game(red):
    with in_the_zone(red) as game:
        assert "500 steps and 30 balls left" in game.decision().notes[0]
        assert "ends the Safari game" in labels(game)["go:SafariZoneGate"]
        do(game, "go:SafariZoneGate")
        assert (place(game), game.decision().notes) == ("SafariZoneGate", ())


def test_heal_and_travel_cross_the_gate(red):
    with in_the_zone(red) as game:
        do(game, "go:SafariZoneEast", "heal", "travel SafariZoneEast")
        assert (place(game), money(game)) == ("SafariZoneEast", 200)
        do(game, "heal")
        assert "₽500" in play(game, "travel SafariZoneEast").detail


def test_running_out_of_steps_ends_the_walk_and_pays_nothing(red):
    with in_the_zone(red) as game:
        write(game, "safari_steps", 0, 5)
        refresh(game)
        outcome = play(game, "go:SafariZoneEast")
        assert (outcome.status, outcome.detail) == ("interrupted", "the Safari game is over")
        assert (place(game), money(game)) == ("SafariZoneGate", 700)


def test_running_out_of_steps_on_the_way_out_does_no_harm(red):
    with in_the_zone(red) as game:
        do(game, "go:SafariZoneEast")
        write(game, "safari_steps", 0, 5)
        do(game, "heal")
        assert place(game) == "FuchsiaPokecenter"


def test_a_player_without_the_fee_is_told_what_to_sell(red):
    bag = {"Nugget": 1, "Potion": 3, "Bicycle": 1, "HM01": 1}
    with late_scene(red, "SafariZoneGate", money=120, bag=bag) as game:
        assert reasons(game)["go:SafariZoneCenter"] == (
            "the fee is ₽500 and you have ₽120; a mart would buy "
            "Nugget ×1 for ₽5,000, Potion ×3 for ₽450, Potion ×1 in the PC for ₽150"
        )
