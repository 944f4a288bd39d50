"""What FireRed would refuse is listed with its reason, and is no row."""

import struct

import pytest

from tests.support.firered import BLASTOISE, scene
from tests.support.gen3 import start_script
from tests.support.scenes import ids, play, reasons

pytestmark = pytest.mark.acceptance
GIVE_EGG = struct.pack("<BH", 0x7A, 175)


def row(game, name):
    return next(each for each in game.decision().rows if each.id == name)


def test_a_repel_is_not_offered_while_one_lingers():
    with scene("Route1", (12, 8), bag={"Repel": 2}) as game:
        play(game, "bag use:Repel", "bag")
        assert reasons(game)["use:Repel"] == "the last one has 100 steps left"


def test_the_pc_is_out_of_service_during_bills_errand():
    with scene("TwoIslandPokemonCenter1F", (7, 7), flags=["FLAG_SYS_PC_STORAGE_DISABLED"]) as game:
        assert "out of service" in reasons(game)["pc"]


def test_an_egg_is_not_trained():
    with scene("Route1", (12, 8)) as game:
        start_script(game, GIVE_EGG)
        game.idle(1)
        assert len(game.decision().view.party) == 2
        assert row(game, "train").value.options == ("Blastoise",)


def test_an_egg_is_not_left_at_the_day_care():
    with scene("Route5PokemonDayCare", (4, 6), party=[BLASTOISE, BLASTOISE]) as game:
        start_script(game, GIVE_EGG)
        game.idle(1)
        play(game, next(name for name in ids(game) if name.startswith("talk:")), "yes")
        assert reasons(game) == {"give:Egg": "it has yet to hatch"}


def test_a_rod_is_not_cast_from_a_cliff():
    facts = {"bag": {"SuperRod": 1}, "variables": {"VAR_REPEL_STEP_COUNT": 900}, "badges": ["Soul"]}
    with scene("CeruleanCave1F", (25, 4), party=[BLASTOISE | {"level": 100}], **facts) as game:
        play(game, "bag use:SuperRod")
        assert game.decision().kind == "battle"


@pytest.mark.parametrize("has_ticket", [False, True])
def test_a_guard_whom_the_maps_script_puts_before_a_door_is_known_to_stay_there(has_ticket):
    flags = ["FLAG_GOT_SS_TICKET"] if has_ticket else []
    with scene("CeruleanCity", (22, 20), flags=flags) as game:
        play(game, "go:CeruleanCityPokemonCenter1F")
        leads = next(place.leads for place in game.decision().view.places if place.name == "CeruleanCity")
        blocked_by = next(lead.blocked_by for lead in leads if lead.id == "go:CeruleanCityHouse2")
        assert str(blocked_by or "") == ("" if has_ticket else "Guard is in the way")
        play(game, "travel CeruleanCity/CeruleanCityHouse2")
        assert (game.decision().view.place == "CeruleanCityHouse2") == has_ticket
