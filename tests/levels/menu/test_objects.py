"""Talking to people, taking items and using objects."""

import pytest

from tests.support.field import FULL_BAG, FULL_PARTY, bag, fill_box, last, row, said, species
from tests.support.scenes import (
    fight,
    ids,
    mon,
    play,
    reasons,
    scene,
    text,
    write,
)

BEAT_DOJO = (0xD7B1, 0x3F)


GIFTS = [
    ("CeladonMansionRoofHouse", None, ["take:ItemBall"], "Eevee"),
    ("SilphCo7F", (2, 5), ["talk:Worker"], "Lapras"),
    ("FightingDojo", (4, 2), ["take:ItemBall", "yes"], "Hitmonlee"),
    ("MtMoonPokecenter", None, ["talk:Man", "yes"], "Magikarp"),
]


def test_bill_is_freed_with_his_computer(red):
    with scene(red, "BillsHouse") as game:
        play(game, "talk:Pokemon", "yes", "use:Computer", "talk:SuperNerd")
        assert bag(game) == {"SSTicket": 1}


def test_the_link_receptionist_turns_away_a_lone_player(red):
    with scene(red, "ViridianPokecenter") as game:
        assert "cable" in said(play(game, "talk:Receptionist"))
        assert game.decision().kind == "overworld"


@pytest.mark.parametrize(("place", "at", "asking", "gift"), GIFTS)
def test_a_gift_goes_to_the_party_or_the_box_or_waits(red, place, at, asking, gift):
    with scene(red, place, at, flags=[BEAT_DOJO], bag=FULL_BAG) as game:
        play(game, *asking, "name Gift")
        assert (species(game)[-1], game.decision().view.party[-1].name) == (gift, "Gift")
    with scene(red, place, at, flags=[BEAT_DOJO], party=FULL_PARTY) as game:
        play(game, *asking, "keep")
        assert [member.species for member in game.decision().view.boxes[0]] == [gift]
    with scene(red, place, at, flags=[BEAT_DOJO], party=FULL_PARTY) as game:
        fill_box(game)
        assert "no more room" in said(play(game, *asking))
        assert asking[0] in ids(game)


def test_an_aide_counts_the_pokedex_and_minds_the_bag(red):
    for owned, carried, expected in ((0x01, {}, False), (0xFF, FULL_BAG, False), (0xFF, {}, True)):
        with scene(red, "Route2Gate", (4, 5), bag=carried) as game:
            write(game, "owned", owned, owned)
            play(game, "talk:Scientist", "yes")
            assert ("HM05" in bag(game)) is expected


def test_the_quiz_shows_its_question_and_not_its_answer(red):
    for answer, opens in (("yes", True), ("no", False)):
        with scene(red, "CinnabarGym") as game:
            assert said(play(game, "use:Quiz")).endswith("?")
            assert [(row.id, row.label) for row in game.decision().rows] == [("yes", ""), ("no", "")]
            play(game, answer)
            assert game.decision().kind == ("overworld" if opens else "battle")
            fight(game)
            assert "use:Quiz.2" in ids(game)


def test_the_museum_charges_at_its_counter(red):
    with scene(red, "Museum1F") as game:
        play(game, "go:Museum2F", "no")
        assert game.decision().view.place == "Museum1F"
        play(game, "go:Museum2F", "yes")
        assert (game.decision().view.place, game.decision().view.money) == ("Museum2F", 2950)


@pytest.mark.parametrize(
    ("place", "at", "row", "foe"),
    [
        ("PowerPlant", (9, 21), "take:ItemBall", "Voltorb"),
        ("PowerPlant", (4, 10), "talk:BirdPokemon", "Zapdos"),
        ("SeafoamIslandsB4F", (6, 2), "talk:BirdPokemon", "Articuno"),
        ("VictoryRoad2F", (11, 6), "talk:BirdPokemon", "Moltres"),
        ("CeruleanCaveB1F", (27, 14), "talk:Pokemon", "Mewtwo"),
    ],
)
def test_a_one_time_encounter_is_not_named_beforehand(red, place, at, row, foe):
    with scene(red, place, at, party=[mon("Mew", 100, "Psychic")], repel=True) as game:
        assert foe not in text(game) + game.decision().view.map_text
        play(game, row)
        assert game.decision().view.battle.foe.species == foe
        fight(game)
        assert row not in ids(game)


def test_take_picks_up_every_item_through_battles(red):
    game = scene(red, "ViridianForest", (17, 46))
    assert row(game, "take").label == "all"
    assert last(play(game, "take", fighting=True)).status == "done"
    assert bag(game) == {"Antidote": 1, "Potion": 1, "PokeBall": 1}
    assert "take" not in ids(game)


def test_take_stops_at_a_full_bag(red):
    game = scene(red, "ViridianForest", (17, 46), bag=dict(list(FULL_BAG.items())[1:]))
    assert "the bag is full" in last(play(game, "take", fighting=True)).detail
    assert len(bag(game)) == 20


@pytest.mark.parametrize(("place", "at"), [("MtMoonB2F", (13, 7)), ("FightingDojo", (4, 2))])
def test_take_never_makes_a_choice_for_the_player(red, place, at):
    game = scene(red, place, at)
    assert "take" not in ids(game)
    assert sum(name.startswith("take:") for name in ids(game)) >= 2


@pytest.mark.parametrize("at", [(2, 1), (4, 1), (3, 0), (3, 2)])
def test_a_sign_on_open_floor_is_read_without_stepping_onto_it(red, at):
    game = scene(red, "CeruleanTrashedHouse", at)
    assert play(game, "read").heard[0].text.startswith("TEAM ROCKET left")
    assert game.decision().view.place == "CeruleanTrashedHouse"


def test_a_rest_house_offers_nothing_that_is_not_there(red):
    game = scene(red, "SafariZoneWestRestHouse")
    assert {"read", "pc"}.isdisjoint([*ids(game), *reasons(game)])


def test_someone_whom_the_game_has_misplaced_is_waited_for(red):
    game = scene(red, "ViridianPokecenter", (4, 4))
    status, screen_y, delay = 0xC131, 0xC134, 0xC238
    for address, value in ((status, 2), (screen_y, 0xB0), (delay, 127)):
        write(game, address, value)
    assert play(game, "talk:YoungMan").heard
