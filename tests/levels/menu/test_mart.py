import pytest

from cyoa_agent.core.vocabulary import InvalidChoice
from tests.support.field import FULL_BAG, bag, restored, row
from tests.support.scenes import GOT_PARCEL, ids, play, reasons, scene, write


def test_a_list_is_bought_in_one_decision(red):
    game = scene(red, "CeruleanMart")
    assert row(game, "shop:Clerk").figures["prices"]["Repel"] == 350
    assert "talk:Clerk" not in ids(game)
    outcome = play(game, "shop:Clerk 5 potion, Poké Ball x3, ParlyzHeal")
    assert (outcome.status, outcome.detail, game.decision().kind) == ("done", "", "overworld")
    assert bag(game) == {"Potion": 5, "PokeBall": 3, "ParlyzHeal": 1}
    assert game.decision().view.money == 3000 - 1500 - 600 - 200


def test_an_order_is_cut_to_the_money(blue):
    game = scene(blue, "PewterMart", money=700)
    outcome = play(game, "shop:Clerk PokeBall 10, Potion")
    assert outcome.detail == "only 3 PokeBall (too little money); no Potion (too little money)"
    assert bag(game) == {"PokeBall": 3}


def test_a_full_bag_takes_only_more_of_what_it_holds(red):
    game = scene(red, "CeruleanMart", bag={"Potion": 97, **dict(list(FULL_BAG.items())[:19])})
    outcome = play(game, "shop:Clerk Repel, Potion 5")
    assert outcome.detail == "no Repel (the bag is full); only 2 Potion (a slot holds 99)"
    assert play(game, "shop:Clerk Repel").status == "interrupted"
    play(game, "shop:Clerk")
    assert reasons(game)["buy:Repel"] == "the bag is full"


def test_what_is_not_stocked_is_refused_before_any_press(red):
    with pytest.raises(InvalidChoice, match="UltraBall"):
        scene(red, "CeruleanMart").choose("shop:Clerk", "UltraBall 2")


def test_selling_and_buying_go_on_after_a_restore(red):
    game = scene(red, "CeruleanMart", bag={"Bicycle": 1, "Nugget": 2, "Potion": 9, "TM01": 1}, money=0)
    play(game, "shop:Clerk")
    assert game.decision().kind == "mart"
    assert "sell:Bicycle" not in ids(game)
    twin = restored(game)
    for each in (game, twin):
        assert play(each, "sell:Potion 4", "sell Nugget, TM01 3").detail == "you had only 1 TM01"
        play(each, "buy:Repel 2", "leave")
    assert bag(twin) == {"Bicycle": 1, "Potion": 5, "Repel": 2}
    assert twin.decision().view.money == 600 + 10_000 + 1500 - 700
    assert twin.state_hash() == game.state_hash()


def test_each_of_two_clerks_has_his_own_stock(red):
    game = scene(red, "CeladonMart2F", money=9000)
    assert "TM32 (DoubleTeam)" in row(game, "shop:Clerk.2").label
    play(game, "shop:Clerk.2")
    play(game := restored(game), "buy TM17")
    play(game, "shop:Clerk GreatBall 2")
    assert bag(game) == {"TM17": 1, "GreatBall": 2}


def test_the_first_clerk_only_talks_until_the_parcel_is_delivered(red):
    assert "shop:Clerk" in ids(scene(red, "ViridianMart"))
    game = scene(red, "ViridianCity")
    write(game, GOT_PARCEL[0], 0)
    play(game, "go:ViridianMart")
    assert "talk:Clerk" in ids(game)
    assert "shop:Clerk" not in ids(game)
