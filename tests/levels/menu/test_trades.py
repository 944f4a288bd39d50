"""Trades, the Day Care, the Name Rater and fossils."""

import pytest

from cyoa_agent.core.vocabulary import InvalidChoice
from tests.support.field import bag, species
from tests.support.scenes import (
    ALL_FIELD_MOVES,
    STRONG,
    ids,
    mon,
    move_to,
    play,
    scene,
    write,
)

DAYCARE_EXPERIENCE = 0xDA6D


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
        play(game, "talk:Scientist", "give:OldAmber")
        move_to(game, "CinnabarIsland")
        move_to(game, "CinnabarLabFossilRoom")
        play(game, "talk:Scientist", "keep")
        assert (species(game)[-1], bag(game)) == ("Aerodactyl", {"DomeFossil": 1})
