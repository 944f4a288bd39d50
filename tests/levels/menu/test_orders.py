"""Standing orders for healing and for a full bag, and naming a row that is not needed."""

import pytest

from cyoa_agent.core.vocabulary import InvalidChoice
from tests.support import firered
from tests.support.battles import HP, poke
from tests.support.field import FULL_BAG, POISON, bag, last, member
from tests.support.queues import answer, hardest_hit
from tests.support.scenes import STRONG, ids, mon, play, scene


def test_a_needless_mend_is_not_listed_and_does_not_stop_a_queue(red):
    game = scene(red, "ViridianPokecenter", bag={"Potion": 2})
    assert "mend" not in ids(game)
    assert answer(game, "talk:Gentleman", "mend", "mend Mewtwo", "go:ViridianCity").stop is None
    assert bag(game) == {"Potion": 2}
    with pytest.raises(InvalidChoice, match="there is no row"):
        game.choose(len(ids(game)) + 1)


def test_orders_can_be_given_with_an_empty_bag(red):
    game = scene(red, "PalletTown")
    assert "bag" not in ids(game)
    assert play(game, "bag allow potions").status == "done"


def test_an_order_may_be_singular_although_that_is_an_item(red):
    outcome = play(scene(red, "PalletTown"), "bag allow potion, Revive, repel")
    assert outcome.value == "allow potions, revives, repels"


def hurt_on_the_way(red, orders, supplies, status=0):
    game = scene(red, "CeruleanGym", party=[mon("Mewtwo", 100, "Swift", "Splash")], bag=supplies)
    play(game, f"bag allow {orders}", "talk:Misty")
    poke(game, "own_fighter", HP, 0, 250 if status else 50, 0, status)
    while not (outcome := play(game, "fight:Swift")).battles:
        pass
    return game, last(outcome)


@pytest.mark.parametrize(
    ("orders", "status", "left"),
    [
        ("potions", 0, {"HyperPotion": 4, "Antidote": 1}),
        ("cures", POISON, {"HyperPotion": 5}),
        ("cures, revives", 0, None),
        ("potions", POISON, None),
    ],
)
def test_a_walk_goes_on_after_a_hard_battle_only_with_the_order_for_it(red, orders, status, left):
    supplies = {"HyperPotion": 5, "Antidote": 1}
    game, outcome = hurt_on_the_way(red, orders, supplies, status)
    assert (outcome.action, "stopped because" in outcome.detail) == ("talk:Misty", left is None)
    assert {name: count for name, count in bag(game).items() if name in supplies} == (left or supplies)


@pytest.mark.parametrize(("item", "is_revived"), [("Revive", True), ("MaxRevive", False)])
def test_an_order_spends_nothing_that_no_shop_has(red, item, is_revived):
    game = scene(red, "Route1", (10, 30), party=[*STRONG, mon("Pidgey", 5, hp=0)], bag={item: 1})
    play(game, "bag allow revives")
    assert (member(game, "Pidgey").hp > 0, item not in bag(game)) == (is_revived, is_revived)


def test_no_order_revives_the_lost_of_a_nuzlocke(red):
    game = scene(red, "Route1", (10, 30), party=[*STRONG, mon("Pidgey", 5, hp=0)], bag={"Revive": 1})
    game.backend.harness_state.set("challenges", ["nuzlocke"])
    game.idle(0)
    play(game, "bag allow potions, revives")
    assert (member(game, "Pidgey").hp, bag(game)) == (0, {"Revive": 1})


UNIQUE = {"MasterBall": 1, "MoonStone": 1, "Nugget": 1, "RareCandy": 1, "Ether": 1, "MaxRevive": 1}
KEPT = dict([*UNIQUE.items(), ("PokeBall", 1), ("HyperPotion", 2), *FULL_BAG.items()][:18])


def test_tossing_parts_with_the_cheapest_supply_and_never_with_anything_else(red):
    full = KEPT | {"Repel": 2, "Awakening": 1}
    game = scene(red, "ViridianForest", (25, 12), bag=full, repel=True)
    assert "the bag is full" in play(game, "take:ItemBall").detail
    assert bag(game) == full
    play(game, "bag allow tossing")
    changes = [change.text for change in play(game, "take:ItemBall").changes if change.text]
    assert changes == ["Tossed Awakening", "Gained Antidote"]
    game = scene(red, "ViridianForest", (25, 12), bag=KEPT | {"HM01": 1, "TM50": 1}, repel=True)
    assert "the bag is full" in play(game, "bag allow tossing", "take:ItemBall").detail
    assert len(bag(game)) == 20


def test_tossing_makes_room_for_a_gift(red):
    game = scene(red, "MrPsychicsHouse", bag=KEPT | {"HM01": 1, "Repel": 1})
    assert play(game, "bag allow tossing", "everyone").status == "done"
    assert bag(game) == KEPT | {"HM01": 1, "TM29": 1}


def test_storing_leaves_the_oldest_tms_in_the_pc_when_the_party_heals(red):
    held = dict([("HM01", 1), ("Potion", 1), *FULL_BAG.items()][:17])
    game = scene(red, "ViridianPokecenter", party=[mon("Pidgey", 5, hp=3)], bag=held)
    play(game, "bag allow storing", "heal")
    assert [item.name for item in game.decision().view.stored_items][-3:] == ["TM01", "TM02", "TM03"]
    assert len(bag(game)) == 14
    play(game, "pc take TM01", "heal")
    assert "TM01" in bag(game) and "TM04" not in bag(game)


def test_storing_keeps_what_is_new_and_a_stone_that_a_member_needs(red):
    supplies = [
        "Potion",
        "Antidote",
        "Awakening",
        "BurnHeal",
        "IceHeal",
        "Repel",
        "Revive",
        "XSpeed",
        "Ether",
    ]
    held = dict.fromkeys(["MoonStone", "FireStone", *supplies, *list(FULL_BAG)[:6]], 1)
    game = scene(red, "ViridianPokecenter", party=[mon("Clefairy", 5, hp=3)], bag=held)
    play(game, "bag allow storing", "heal")
    assert held.keys() - bag(game).keys() == {"FireStone"}


def test_on_firered_potions_keep_a_queue_going():
    hurt = firered.BLASTOISE | {"hp": 20}
    with firered.scene("PewterCityGym", (6, 12), party=[hurt], bag={"HyperPotion": 2}) as game:
        assert answer(game, "bag allow potions", "mend", script=hardest_hit) == (["mend"], None)
        lead = game.decision().view.party[0]
        assert (lead.hp, bag(game)["HyperPotion"]) == (lead.max_hp, 1)
