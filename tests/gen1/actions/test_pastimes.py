"""What there is to do beside the story."""

import pytest

from cyoa_agent import Game
from cyoa_agent.decision import InvalidChoice
from tests.support.scenes import (
    ALL_FIELD_MOVES,
    STRONG,
    fight,
    ids,
    mon,
    move_to,
    play,
    reasons,
    refresh,
    scene,
    text,
    write,
)

FULL_PARTY = [*STRONG, *[mon("Pidgey", 5)] * 5]
FULL_BAG = {f"TM{number:02}": 1 for number in range(1, 21)}
HELPED_BILL = (0xD7F2, 0xF8)
BEAT_DOJO = (0xD7B1, 0x3F)
DAYCARE_EXPERIENCE = 0xDA6D


def bag(game):
    return {item.name: item.count for item in game.decision().view.bag}


def species(game):
    return [member.species for member in game.decision().view.party]


def said(outcome):
    return " ".join(speech.text for speech in outcome.heard)


def with_coins(game, coins):
    write(game, "coins", *bytes.fromhex(f"{coins:04}"))
    refresh(game)


def fill_box(game):
    reader = game._ctx.reader
    record, name = reader.read("party_data", 33), reader.read("party_names", 11)
    write(game, "box", 20, *[record[0]] * 20, 0xFF, *record * 20, *name * 40)
    refresh(game)


def test_drinks_are_bought_by_the_count_and_one_is_swapped_for_a_machine(red):
    with scene(red, "CeladonMartRoof", money=1000) as game:
        play(game, "buy:FreshWater 2", "buy:Lemonade")
        assert (bag(game), game.decision().view.money) == ({"FreshWater": 2, "Lemonade": 1}, 250)
        assert reasons(game)["buy:SodaPop"] == "costs ₽300"
        play(game, "talk:LittleGirl", "yes")
        assert ids(game) == ["give:FreshWater", "give:Lemonade", "leave"]
        play(game, "give:Lemonade")
        assert bag(game) == {"FreshWater": 2, "TM49": 1}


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


def test_bill_is_freed_with_his_computer(red):
    with scene(red, "BillsHouse") as game:
        play(game, "talk:Pokemon", "yes", "use:Computer", "talk:SuperNerd")
        assert bag(game) == {"SSTicket": 1}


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


def test_the_link_receptionist_turns_away_a_lone_player(red):
    with scene(red, "ViridianPokecenter") as game:
        assert "cable" in said(play(game, "talk:Receptionist"))
        assert game.decision().kind == "overworld"


def test_coins_are_bought_and_played(red):
    with scene(red, "GameCorner", bag={"CoinCase": 1}) as game:
        assert not [row for row in [*ids(game), *reasons(game)] if row.startswith("use:Slots")]
        assert reasons(game)["play:Slots"] == "no coins"
        play(game, "buy:Coins 2")
        assert (game.decision().view.coins, game.decision().view.money) == (100, 1000)
        outcome = play(game, "play:Slots 4")
        assert (outcome.status, said(outcome).count("Start!")) == ("done", 4)


def test_slots_pass_over_a_broken_machine_and_stop_with_the_last_coin(red):
    with scene(red, "GameCorner", (5, 12), bag={"CoinCase": 1}) as game:
        with_coins(game, 2)
        outcome = play(game, "play:Slots 50")
        assert "OUT OF ORDER" in said(outcome)
        assert outcome.detail.startswith("out of coins")
        assert (game.decision().kind, game.decision().view.coins) == ("overworld", 0)


@pytest.mark.parametrize(("version", "left"), [("red", 3320), ("blue", 3380)])
def test_prizes_cost_what_each_version_asks(request, version, left):
    with scene(request.getfixturevalue(version), "GameCornerPrizeRoom", bag={"CoinCase": 1}) as game:
        with_coins(game, 3500)
        play(game, "use:PrizeCounter", "buy:Abra", "keep")
        assert (species(game)[-1], game.decision().view.coins) == ("Abra", left)
        assert play(game, "use:PrizeCounter.3", "buy:TM15").detail == "too few coins"
        play(game, "use:PrizeCounter.3", "buy:TM23")
        assert "TM23" in bag(game)


def test_a_trade_offers_those_who_fit(red):
    with scene(red, "Route2TradeHouse", party=[*STRONG, mon("Abra", 9)]) as game:
        play(game, "talk:Kid", "yes")
        assert ids(game) == ["trade:Abra", "leave"]
        play(game, "trade:Abra")
        assert species(game) == ["Mewtwo", "MrMime"]
    with scene(red, "Route2TradeHouse") as game:
        assert play(game, "talk:Kid", "yes", "trade:Mewtwo").status == "interrupted"
        assert species(game) == ["Mewtwo"]


def test_trading_the_last_user_of_a_field_move_must_be_confirmed(red):
    with scene(red, "CeruleanTradeHouse", party=[*STRONG, mon("Poliwhirl", 30, "Surf")]) as game:
        play(game, "talk:OldMan", "yes")
        with pytest.raises(InvalidChoice, match="Nobody else knows Surf"):
            game.choose("trade:Poliwhirl")
        play(game, "trade:Poliwhirl anyway")
        assert species(game) == ["Mewtwo", "Jynx"]


def test_the_day_care_raises_one_and_refuses_an_hm_user(red):
    with scene(red, "Daycare", party=[*ALL_FIELD_MOVES, mon("Pidgey", 5)]) as game:
        assert play(game, "talk:Gentleman", "yes", "give:Mew").status == "interrupted"
        play(game, "talk:Gentleman", "yes", "give:Pidgey")
        assert species(game) == ["Mewtwo", "Mew"]
        write(game, DAYCARE_EXPERIENCE, *(560).to_bytes(3))
        play(game, "talk:Gentleman", "yes")
        assert (game.decision().view.party[-1].level, game.decision().view.money) == (10, 2400)


def test_the_name_rater_renames(red):
    with scene(red, "NameRatersHouse") as game:
        play(game, "talk:President", "yes", "rename:Mewtwo Zed")
        assert game.decision().view.party[0].name == "Zed"


def test_a_fossil_is_revived_after_a_walk(red):
    with scene(red, "CinnabarLabFossilRoom", bag={"OldAmber": 1, "DomeFossil": 1}) as game:
        play(game, "talk:Scientist", "give:OldAmber", "yes")
        move_to(game, "CinnabarIsland")
        move_to(game, "CinnabarLabFossilRoom")
        play(game, "talk:Scientist", "keep")
        assert (species(game)[-1], bag(game)) == ("Aerodactyl", {"DomeFossil": 1})


GIFTS = [
    ("CeladonMansionRoofHouse", None, ["take:ItemBall"], "Eevee"),
    ("SilphCo7F", (2, 5), ["talk:Worker"], "Lapras"),
    ("FightingDojo", (4, 2), ["take:ItemBall", "yes"], "Hitmonlee"),
    ("MtMoonPokecenter", None, ["talk:Man", "yes"], "Magikarp"),
]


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


def test_a_search_looks_the_same_with_and_without_something_to_find(red):
    with scene(red, "ViridianCity", (17, 6)) as game:
        rows = [row for row in game.decision().rows if row.id == "search"]
        play(game, "search")
        assert bag(game) == {"Potion": 1}
        assert [row for row in game.decision().rows if row.id == "search"] == rows
        assert play(game, "search").detail == "nothing found"


def test_a_search_holds_still_on_the_slope(red):
    with scene(red, "Route17", (11, 120), bag={"Bicycle": 1}, repel=True) as game:
        play(game, "search")
        assert "MaxElixer" in bag(game)


def test_a_find_waits_for_room_in_the_bag(red):
    with scene(red, "ViridianCity", (15, 4), bag=FULL_BAG) as game:
        assert "bag is full" in play(game, "search").detail


def test_the_itemfinder_tells_where_a_search_pays(red):
    with scene(red, "UndergroundPathNorthSouth", (5, 8), bag={"Itemfinder": 1}) as game:
        assert "Yes!" in said(play(game, "bag use:Itemfinder"))
        play(game, "search")
        assert "FullRestore" in bag(game)


def test_the_game_goes_on_after_the_credits(red):
    with scene(red, "ChampionsRoom", (4, 1), party=ALL_FIELD_MOVES, badges=8) as game:
        assert play(game, "go:HallOfFame").status == "done"
        view = game.decision().view
        assert (view.place, view.milestones[-1]) == ("PalletTown", "hall-of-fame")
        assert "ChampionsRoom" in [place.name for place in view.places]
        game.commit()
        with Game.restore(red, game.checkpoint(), ()) as restored:
            move_to(restored, "CeruleanCity", (4, 13))
            play(restored, "go:CeruleanCave1F")
            assert restored.decision().view.place == "CeruleanCave1F"
