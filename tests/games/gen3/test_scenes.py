"""What the profiles read, in scenes that the game's own script commands set."""

import re
import struct
from pathlib import Path

import pytest

from cyoa_agent.games.game import Game
from cyoa_agent.support.errors import UserError
from tests.support.gen3 import (
    GAMES,
    START_WILD_BATTLE,
    give_item,
    give_money,
    give_pokemon,
    new_game,
    play,
    rom_of,
    run_script,
    set_flag,
    warp,
    wild_pokemon,
    write,
)

pytestmark = pytest.mark.acceptance
PARTY = {6: "Charizard", 25: "Pikachu", 29: "NidoranF", 122: "MrMime", 250: "HoOh", 283: "Mudkip"}
POTION, MASTER_BALL, TM01, ORAN_BERRY, OLD_ROD, GEODUDE = 13, 1, 289, 139, 262, 74
CAPS = {"firered": [14, 21, 24, 29, 43, 43, 47, 50], "emerald": [15, 19, 24, 29, 31, 33, 42, 46]}
FIRST_BADGE_FLAG = {"firered": 0x820, "emerald": 0x867}
TOWNS = {"firered": ("PalletTown", (12, 14)), "emerald": ("OldaleTown", (10, 10))}


@pytest.fixture(params=GAMES)
def name(request):
    return request.param


@pytest.fixture
def game(name):
    with new_game(name) as game:
        yield game


def give_all(game):
    pokemon = [give_pokemon(number, 20 + slot) for slot, number in enumerate(PARTY)]
    items = [give_item(*stack) for stack in ((POTION, 7), (MASTER_BALL, 2), (TM01, 1), (ORAN_BERRY, 30))]
    return run_script(game, *pokemon, give_pokemon(1, 37), *items, give_item(OLD_ROD, 1), give_money(1234))


def test_a_full_party_a_box_the_bag_and_money(game):
    outcome, view = give_all(game), game.decision().view
    assert [(each.species, each.level) for each in view.party] == list(
        zip(PARTY.values(), range(20, 26), strict=True)
    )
    assert view.party[0].types == ("Fire", "Flying")
    assert all(each.hp == each.max_hp > 40 and each.moves and not each.traded for each in view.party)
    assert [(each.species, each.level) for each in view.boxes[0]] == [("Bulbasaur", 37)]
    stacks = {
        ("Potion", 7, ""),
        ("MasterBall", 2, "ball"),
        ("TM01", 1, "machine"),
        ("OranBerry", 30, "berry"),
    }
    assert {(item.name, item.count, item.role) for item in view.bag} >= {*stacks, ("OldRod", 1, "key")}
    assert view.money == 3000 + 1234
    assert sum(species.owned for species in view.dex.species) == 7
    assert {"Gained Potion ×7", "Gained ₽1,234", "Gained Mudkip L25"} <= {c.text for c in outcome.changes}


def test_the_dex_describes_what_is_in_the_bag(game):
    give_all(game)
    view = game.decision().view
    items = {item.name: item for item in view.dex.items}
    assert set(items) == {item.name for item in (*view.bag, *view.stored_items)}
    assert (items["Potion"].price, items["TM01"].price, items["OldRod"].price) == (300, 3000, 0)
    assert "20" in items["Potion"].description


def test_the_type_chart_is_that_of_the_third_generation(game):
    chart = {
        (attacker, defender): factor for attacker, defender, factor in game.decision().view.dex.type_chart
    }
    assert {pair for pair, factor in chart.items() if not factor} == {
        ("Normal", "Ghost"),
        ("Fighting", "Ghost"),
        ("Ghost", "Normal"),
        ("Electric", "Ground"),
        ("Ground", "Flying"),
        ("Poison", "Steel"),
        ("Psychic", "Dark"),
    }
    assert (chart["Ghost", "Psychic"], chart["Dark", "Steel"], chart["Normal", "Rock"]) == (2, 0.5, 0.5)


def test_badges_are_milestones_and_raise_the_level_cap(game, name):
    run_script(game, give_pokemon(1, 16))
    badges = tuple(each for each in game.cartridge.edition.milestones if each not in ("starter", "pokedex"))
    for won, cap in enumerate(CAPS[name]):
        [note] = [note for note in game.decision().notes if note.startswith("Level cap")]
        assert note.startswith(f"Level cap: {cap},")
        assert note.endswith("above it: Bulbasaur") == (cap < 16)
        run_script(game, set_flag(FIRST_BADGE_FLAG[name] + won))
        assert game.decision().view.milestones == badges[: won + 1]


@pytest.mark.parametrize(
    ("name", "start", "goal"),
    [
        ("firered", ("PalletTownPlayersHouse1F", (10, 3)), "PalletTown"),
        ("emerald", ("OldaleTown", (10, 10)), "Route103"),
    ],
)
def test_walking_to_the_first_tile_that_a_route_names_leads_to_an_exit_off_the_screen(game, start, goal):
    run_script(game, warp(game, *start))
    walks = 0
    while game.decision().view.place == start[0] and walks < 5:
        [routes] = [note for note in game.decision().notes if note.startswith("Routes")]
        play(game, re.search(rf"{goal} \((?:first )?(-?\d+,-?\d+)", routes)[1])
        walks += 1
    assert game.decision().view.place == goal
    assert walks > 1


def meet_geodude(game, distance):
    """With a trainer id at that distance from its personality value. The id is half of the record's key."""
    at, memory = game.cartridge.profile.addresses, game.backend.state
    run_script(game, give_pokemon(4, 50), wild_pokemon(GEODUDE, 3))
    personality, old_id = memory.unpack("II", at.foe_party)
    new_id = personality ^ distance
    words = [word ^ old_id ^ new_id for word in memory.unpack("12I", at.foe_party + 32)]
    write(game, at.foe_party + 4, struct.pack("<I", new_id))
    write(game, at.foe_party + 32, struct.pack("<12I", *words))
    return run_script(game, START_WILD_BATTLE)


def test_a_planted_shiny_is_reported_just_when_the_game_draws_it_in_other_colours(name):
    colours = {}
    for distance, words in ((7, "SHINY"), (8, "not shiny"), (5000, "not shiny")):
        with new_game(name) as game:
            meet_geodude(game, distance)
            assert f"This Geodude is {words}" in game.decision().notes
            colours[distance] = {
                colour for _, colour in game.backend.screen().crop((144, 8, 208, 72)).getcolors()
            }
    assert colours[7] != colours[8] == colours[5000]


def test_a_wild_battle(game):
    outcome, decision = meet_geodude(game, 8), game.decision()
    assert "If caught, Geodude: adds Rock/Ground; base stats above 0 of your 1" in decision.notes
    named = [("GEODUDE" in each.text, "CHARMANDER" in each.text, each.in_battle) for each in outcome.heard]
    assert named == [(True, False, True), (False, True, True)]
    battle = decision.view.battle
    assert (decision.kind, battle.kind, battle.foe.level, battle.foe.hp_frac) == ("battle", "wild", 3, 1)
    assert game.cartridge.live_state(game.backend.console.emulator).battle.own.species == "Charmander"
    [result] = play(game, "Right Down A")[-1].battles
    assert (result.opponent, result.ending) == ("Geodude", "you fled")


def test_a_battery_save_goes_on_where_it_was_saved(game, name, home):
    give_all(game)
    run_script(game, warp(game, *TOWNS[name]))
    first = game.battery()
    saved, data = game.decision().view, game.battery()
    assert data != first, "it saves over an earlier game too"
    Path("with-clock.sav").write_bytes(data + bytes(16))
    with Game.open(rom_of(name), assist="buttons", save=game.cartridge.read_save("with-clock.sav")) as loaded:
        view = loaded.decision().view
        assert loaded.decision().kind == "overworld"
    assert (view.place, view.position, view.party, view.bag) == (*TOWNS[name], saved.party, saved.bag)

    [other] = set(GAMES) - {name}
    with new_game(other) as other_game, pytest.raises(UserError, match="is a save of Pokémon"):
        other_game.cartridge.read_save("with-clock.sav")
    for damaged, words in (
        (bytes(byte ^ 1 for byte in data), "no whole saved game"),
        (data[:0x8000], "128 KB"),
    ):
        Path("bad.sav").write_bytes(damaged)
        with pytest.raises(UserError, match=words):
            game.cartridge.read_save("bad.sav")


def test_without_text_advance_a_message_is_logged_once_it_is_whole(name):
    with Game.open(rom_of(name), assist="buttons", text_advance=False) as game:
        assert not game.opening.heard
        game.commit()
        outcomes = play(game, "A " * 7)
        assert game.commit().inputs.count("A") == 7
    assert next(speech for each in outcomes for speech in each.heard).text.count("POKéMON") >= 2
