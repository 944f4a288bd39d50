"""Menus of topics to read."""

from tests.support.field import said
from tests.support.scenes import ids, play, scene

HELPED_BILL = (0xD7F2, 0xF8)


def test_bills_list_adds_to_the_pokedex(red):
    with scene(red, "BillsHouse", flags=[HELPED_BILL]) as game:
        play(game, "use:Computer", "read")
        seen = {entry.name for entry in game.decision().view.dex.species}
        assert seen >= {"Eevee", "Flareon", "Jolteon", "Vaporeon"}


def test_a_school_is_read_in_two_decisions(red):
    with scene(red, "ViridianSchoolHouse") as game:
        first = play(game, "read")
        assert ids(game) == ["read", "read:Slp", "read:Psn", "read:Par", "read:Brn", "read:Frz", "leave"]
        heard = said(first) + said(play(game, "read"))
        assert all(
            word in heard for word in ("Fourth page", "asleep", "poisoned", "Paralysis", "burn", "frozen")
        )
        assert game.decision().kind == "overworld"


def test_the_badge_man_describes_just_what_is_asked(red):
    with scene(red, "CeruleanBadgeHouse") as game:
        heard = said(play(game, "talk:Man", "read:Earth"))
        assert "obey" in heard
        assert "FLASH" not in heard
        assert game.decision().kind == "overworld"
