"""Switches, locks and doors."""

import pytest

from tests.support.late_game import do, labels, late_scene, place
from tests.support.scenes import STRONG, fight, ids, play, reasons, scene, write

FIRST_LOCK_BIN, SILPH_3F_DOORS = 0xD743, (0xD828, 0x03)
INTO_THE_CELLAR = [
    "go:PokemonMansion1F", "go:PokemonMansion2F", "go:PokemonMansion3F.3", "use:MewtwoStatue",
    "go:PokemonMansion1F", "go:PokemonMansionB1F",
]  # fmt: skip


@pytest.mark.parametrize("first_bin", [0, 8, 14])
def test_the_bins_are_searched_until_the_door_opens(red, first_bin):
    with late_scene(red, "VermilionGym", luck=first_bin) as game:
        write(game, FIRST_LOCK_BIN, first_bin)
        assert reasons(game)["talk:LtSurge"] == "an electric lock holds the door shut"
        assert [row for row in ids(game) if "Bin" in row] == ["search:Bins"]
        do(game, "search:Bins")
        assert "talk:LtSurge" in ids(game)
        assert "search:Bins" not in ids(game)


def test_the_search_of_the_bins_does_not_know_the_answer(red):
    heard = []
    for first_bin in (2, 8, 14):
        with late_scene(red, "VermilionGym") as game:
            write(game, FIRST_LOCK_BIN, first_bin)
            texts = [speech.text for speech in do(game, "search:Bins").heard]
            heard.append(next(index for index, text in enumerate(texts) if "switch" in text))
    assert len(set(heard)) == 3


def test_the_mansions_switch_is_pressed_for_a_player_who_has_found_it(red):
    with late_scene(red, "CinnabarIsland") as game:
        do(game, *INTO_THE_CELLAR[:3])
        assert (
            reasons(game)["go:PokemonMansion1F"]
            == "a gate is shut until a switch is pressed; go:PokemonMansion2F.2 may lead round"
        )
        do(game, *INTO_THE_CELLAR[3:])
        assert "by switch" in labels(game)["take:ItemBall"]
        do(game, "take:ItemBall", "heal")
        assert place(game) == "CinnabarPokecenter"
        do(game, "travel PokemonMansionB1F")
        assert place(game) == "PokemonMansionB1F"


def test_a_cinnabar_gate_opens_to_its_quiz(red):
    with scene(red, "CinnabarGym") as game:
        shut = [
            row
            for row, reason in reasons(game).items()
            if reason == "a gate is shut until its quiz or its trainer is beaten"
        ]
        assert "talk:Blaine" in shut
        play(game, "use:Quiz", "yes", fighting=True)
        assert set(shut) & set(ids(game))


def test_silphs_doors_need_the_card_key(red):
    with late_scene(red, "SilphCo3F", bag={}, undone=[SILPH_3F_DOORS]) as game:
        assert (
            reasons(game)["go:SilphCo7F"] == "a locked door; needs the CardKey; go:SilphCo2F may lead round"
        )
    with late_scene(red, "SilphCo3F", undone=[SILPH_3F_DOORS]) as game:
        assert labels(game)["go:SilphCo7F"].startswith("warp")
        do(game, "go:SilphCo7F", "go:SilphCo11F")


def test_the_hideouts_lift_needs_its_key(red):
    with late_scene(red, "RocketHideoutB2F", bag={}) as game:
        do(game, "go:RocketHideoutElevator")
        assert reasons(game)["go:RocketHideoutB4F"] == "the panel needs a key"
        do(game, "go:RocketHideoutB2F")
    with late_scene(red, "RocketHideoutB2F") as game:
        do(game, "go:RocketHideoutElevator", "go:RocketHideoutB4F")


def test_the_elite_four_let_nobody_back_or_past(red):
    with scene(red, "IndigoPlateauLobby", party=STRONG, badges=8) as game:
        do(game, "go:LoreleisRoom")
        assert reasons(game)["go:BrunosRoom"] == "the door is shut until Lorelei is beaten"
        assert "no way back" in reasons(game)["go:IndigoPlateauLobby"]
        assert "heal" not in ids(game)
        play(game, "talk:Lorelei")
        fight(game)
        do(game, "go:BrunosRoom")
        assert reasons(game)["go:AgathasRoom"] == "the door is shut until Bruno is beaten"
