"""Vending machines and the bike shop."""

from tests.support.field import FULL_BAG, bag, said
from tests.support.scenes import ids, play, reasons, scene, text


def test_drinks_are_bought_by_the_count_and_one_is_swapped_for_a_machine(red):
    with scene(red, "CeladonMartRoof", money=1000) as game:
        play(game, "buy:FreshWater 2", "buy:Lemonade")
        assert (bag(game), game.decision().view.money) == ({"FreshWater": 2, "Lemonade": 1}, 250)
        assert reasons(game)["buy:SodaPop"] == "costs ₽300"
        play(game, "talk:LittleGirl", "yes")
        assert ids(game) == ["give:FreshWater", "give:Lemonade", "leave"]
        play(game, "give:Lemonade")
        assert bag(game) == {"FreshWater": 2, "TM49": 1}


def test_a_second_drink_of_a_kind_is_turned_down(red):
    with scene(red, "CeladonMartRoof", bag={"FreshWater": 2, "SodaPop": 1}) as game:
        play(game, "talk:LittleGirl", "yes", "give:FreshWater")
        assert play(game, "talk:LittleGirl", "yes", "give:FreshWater").detail == "FreshWater was turned down"
        assert bag(game) == {"FreshWater": 1, "SodaPop": 1, "TM13": 1}


def test_a_full_bag_takes_no_drink(red):
    with scene(red, "CeladonMartRoof", bag=FULL_BAG) as game:
        assert reasons(game)["buy:Lemonade"] == "the bag is full"


def test_the_bicycle_takes_a_voucher(red):
    with scene(red, "BikeShop") as game:
        play(game, "talk:Clerk")
        assert "buy:Bicycle — ₽1,000,000" in text(game)
        assert "afford" in said(play(game, "buy:Bicycle"))
    with scene(red, "BikeShop", bag={"BikeVoucher": 1}) as game:
        play(game, "talk:Clerk")
        assert bag(game) == {"Bicycle": 1}
