"""FireRed's menus at the menu level. Expected prices, moves and trades are the game's published ones."""

import pytest

from cyoa_agent.games.game import Game
from cyoa_agent.levels.backend import Screen
from tests.support.firered import BLASTOISE, cartridge_of, scene
from tests.support.gen3 import rom_of, write
from tests.support.gen3_battles import battle, mon
from tests.support.scenes import reasons

slow = pytest.mark.acceptance
CENTER, MART = ("ViridianCityPokemonCenter1F", (11, 2)), ("ViridianCityMart", (4, 3))
PIDGEY = {"species": "Pidgey", "level": 17, "moves": ["Fly", "Tackle", "Gust", "SandAttack"]}
PIKACHU = {"species": "Pikachu", "level": 10, "moves": ["Growl"]}


def do(game, action, value=None):
    outcome = game.choose(action, value)
    assert not any(each.failed for each in outcome.chain()), outcome
    return outcome


def ids(game, submenu=None):
    rows = game.decision().rows
    return [row.id for row in (next(r for r in rows if r.id == submenu).value.rows if submenu else rows)]


def bag(game):
    return {item.name: item.count for item in game.decision().view.bag}


def party(game):
    return game.decision().view.party


def moves(game, slot):
    return [move.name for move in party(game)[slot].moves]


def test_items_are_used_and_tossed_from_each_pocket():
    items = {"Potion": 3, "OranBerry": 2, "PokeBall": 15, "TM24": 1}
    with scene(*CENTER, party=[BLASTOISE | {"hp": 20}], bag=items) as game:
        toss = next(row for row in game.decision().select("bag").row.value.rows if row.id == "toss")
        assert set(toss.value.options) == {"Potion", "OranBerry", "PokeBall"}
        do(game, "bag", "use:OranBerry")
        do(game, "bag", "toss OranBerry, PokeBall 12, Potion 2")
        assert party(game)[0].hp == 30
        assert (bag(game)["PokeBall"], bag(game)["Potion"], "OranBerry" in bag(game)) == (3, 1, False)


@slow
def test_a_held_item_is_exchanged_and_taken_back():
    with scene(*CENTER, party=[BLASTOISE, PIDGEY | {"item": "OranBerry"}], bag={"Leftovers": 1}) as game:
        outcome = game.choose("bag", "equip:Leftovers Pidgey")
        assert "Pidgey now holds Leftovers" in [change.text for change in outcome.changes]
        assert party(game)[1].item == "Leftovers" and bag(game)["OranBerry"] == 1
        do(game, "party", "unequip:Pidgey")
        assert party(game)[1].item == "" and bag(game)["Leftovers"] == 1


@slow
def test_a_machine_teaches_over_the_move_that_is_named_or_is_declined():
    with scene(*CENTER, bag={"TM28": 1, "TM26": 1}) as game:
        do(game, "bag", "teach:TM28 Blastoise/Bite")
        do(game, "bag", "teach:TM26")
        do(game, "skip")
        assert moves(game, 0) == ["Surf", "Dig", "IceBeam", "Strength"]
        assert "TM28" not in bag(game) and bag(game)["TM26"] == 1


@slow
def test_an_evolution_is_declined_and_then_allowed_in_a_game_restored_at_each_decision():
    game = scene(*CENTER, party=[PIDGEY], bag={"RareCandy": 2})
    for action, value in (
        ("bag", "use:RareCandy Pidgey 2"),
        ("no", None),
        ("forget:Tackle", None),
        ("yes", None),
    ):
        with game as original:
            game = Game.restore(original.cartridge, original.checkpoint(), [])
            assert game.decision() == original.decision()
            assert do(game, action, value) == do(original, action, value)
            assert game.state_hash() == original.state_hash()
    with game:
        assert (party(game)[0].species, party(game)[0].level) == ("Pidgeotto", 19)
        assert moves(game, 0)[1] == "Whirlwind"


@slow
def test_the_pc_moves_pokemon_across_gaps_and_boxes_without_saving():
    boxed = [{"species": name, "level": 3} for name in ("Rattata", "Zubat", "Ekans")]
    with scene(*CENTER, party=[BLASTOISE, PIKACHU], box=boxed) as game:
        saved = game.backend.console.emulator.battery()
        do(game, "pc", "withdraw Rattata, Ekans")
        assert do(game, "pc", "box 3").detail == "box 3 is now open"
        do(game, "pc", "deposit Pikachu")
        do(game, "pc", "release Zubat")
        assert [member.species for member in party(game)] == ["Blastoise", "Rattata", "Ekans"]
        held = [[each.species.name for each in box] for box in game.backend.state.boxes()[:3]]
        assert held == [[], [], ["Pikachu"]] and game.backend.console.emulator.battery() == saved


@slow
def test_a_swap_takes_the_one_named_though_the_other_fills_a_gap_before_it():
    boxed = [{"species": name, "level": 3} for name in ("Rattata", "Zubat")]
    with scene(*CENTER, party=[BLASTOISE] * 4 + [PIKACHU], box=boxed) as game:
        do(game, "pc", "withdraw Rattata")
        do(game, "pc", "swap:Rattata Zubat")
        assert party(game)[5].species == "Zubat"


@slow
def test_mail_is_taken_into_the_bag():
    with scene(*CENTER, party=[PIKACHU | {"item": "FabMail"}]) as game:
        write(game, game.cartridge.profile.addresses.party + 85, b"\0")  # Which letter it holds.
        do(game, "party", "unequip:Pikachu")
        assert party(game)[0].item == "" and bag(game)["FabMail"] == 1


@slow
def test_a_search_by_the_water_does_not_stop_to_offer_surf():
    with scene("PalletTown", (8, 16), badges=["Soul"]) as game:
        assert do(game, "search").detail.startswith("nothing found")


@slow
def test_baton_pass_is_not_taken_for_a_failed_escape():
    with battle([mon("Eevee", 50, "BatonPass"), PIKACHU, PIDGEY], "Magikarp", 2) as game:
        do(game, "fight:BatonPass")
        assert "BatonPass" in reasons(game)["run"]


@slow
def test_the_pc_stores_only_the_first_pocket():
    with scene(*CENTER, bag={"Potion": 12, "Nugget": 1, "PokeBall": 1, "TM24": 1}) as game:
        store = next(row for row in game.decision().select("pc").row.value.rows if row.id == "store")
        assert store.value.options == ("Potion", "Nugget")
        do(game, "pc", "store Potion 11, Nugget")
        do(game, "pc", "take Potion 2, Nugget")
        assert (bag(game)["Potion"], bag(game)["Nugget"]) == (3, 1) and "toss" not in ids(game, "pc")


@slow
def test_a_mart_deals_in_more_than_99_and_buys_from_the_cases():
    items = {"TM28": 1, "OranBerry": 3, "MoonStone": 1}
    with scene(*MART, after="Boulder", bag=items, money=20_000) as game:
        do(game, "shop:Clerk", "Antidote 105, sell TM28, OranBerry")
        assert bag(game)["Antidote"] == 105 and game.decision().view.money == 20_000 - 10_500 + 1_000 + 30
        do(game, "shop:Clerk")
        assert "sell:Antidote" in ids(game) and "sell:MoonStone" not in ids(game)


@slow
def test_fly_and_a_save_that_continues_there():
    with scene("ViridianCity", (26, 27), after="Thunder", party=[PIDGEY]) as game:
        do(game, "party", "use:Fly PewterCity")
        save = game.battery()
    with Game.open(cartridge_of(), save=save) as game:
        assert (game.decision().kind, game.decision().view.place) == ("overworld", "PewterCity")


@slow
def test_drinks_are_bought_and_one_is_handed_over():
    with scene("CeladonCityDepartmentStoreRoof", (10, 4), money=1_000) as game:
        do(game, "buy:SodaPop", 2)
        assert (bag(game)["SodaPop"], game.decision().view.money) == (2, 400)
        do(game, "talk:LittleGirl")
        do(game, "yes")
        assert (bag(game)["SodaPop"], bag(game)["TM20"]) == (1, 1)


@slow
def test_coins_are_bought_and_played():
    coin_case = {"bag": {"CoinCase": 1}, "flags": ["FLAG_GOT_COIN_CASE"]}
    with scene("CeladonCityGameCorner", (6, 4), money=1_500, **coin_case) as game:
        do(game, "buy:Coins")
        assert (game.backend.state.coins(), game.decision().view.money) == (50, 500)
        assert do(game, "play:Slots", 2).status == "done"
        assert game.decision().kind == "overworld" and game.backend.state.coins() != 50


@slow
def test_a_prize_is_named():
    coin_case = {"bag": {"CoinCase": 1}, "flags": ["FLAG_GOT_COIN_CASE"]}
    with scene("CeladonCityGameCornerPrizeRoom", (4, 4), coins=200, **coin_case) as game:
        do(game, "talk:Worker")
        do(game, "buy:Abra")
        assert game.decision().prompt == "Give Abra a nickname?"
        do(game, "name", "Zz top")
        assert (party(game)[1].name, game.backend.state.coins()) == ("Zz top", 20)


@slow
def test_the_name_rater_renames():
    with scene("LavenderTownHouse2", (4, 5)) as game:
        do(game, "talk:Gentleman")
        do(game, "yes")
        do(game, "rename:Blastoise", "Abcdefghij")
        assert party(game)[0].name == "Abcdefghij" and game.decision().kind == "overworld"


@slow
def test_the_day_care_takes_one_that_knows_an_hm():
    with scene("Route5PokemonDayCare", (4, 5), party=[BLASTOISE, PIDGEY]) as game:
        do(game, "talk:Gentleman")
        do(game, "yes")
        assert not any("refused" in row.label for row in game.decision().rows)
        do(game, "give:Pidgey")
        assert len(party(game)) == 1


@slow
@pytest.mark.parametrize("rom", ["firered", "leafgreen"])
def test_the_day_care_for_two_names_them(rom):
    with scene("FourIslandPokemonDayCare", (2, 4), party=[BLASTOISE, PIDGEY, PIKACHU], rom=rom) as game:
        for action in ("talk:OldWoman", "yes", "give:Pidgey", "yes", "give:Pikachu", "talk:OldWoman", "yes"):
            do(game, action)
        assert ids(game) == ["choose:Pidgey", "choose:Pikachu", "leave"]
        do(game, "choose:Pikachu")
        do(game, "yes")
        assert [member.species for member in party(game)] == ["Blastoise", "Pikachu"]


@slow
def test_a_tutor_teaches_and_the_deleter_deletes():
    with scene("Route4", (47, 4), party=[BLASTOISE, PIKACHU]) as game:
        do(game, "talk:Blackbelt")
        while "yes" in ids(game):
            do(game, "yes")
        do(game, "choose:Pikachu")
        assert moves(game, 1)[1] in ("MegaPunch", "MegaKick")
    with scene("FuchsiaCityHouse3", (4, 5)) as game:
        for action in ("talk:BaldingMan", "yes", "choose:Blastoise", "choose:Strength", "yes"):
            do(game, action)
        assert moves(game, 0) == ["Surf", "Bite", "IceBeam"]


@slow
def test_a_list_of_topics_is_read_through():
    with scene("CeruleanCityHouse1", (5, 5)) as game:
        do(game, "talk:Gentleman")
        heard = " ".join(speech.text for speech in do(game, "read").heard)
        assert "CASCADEBADGE" in heard or "Lv. 30" in heard
        assert game.decision().kind == "overworld"


@slow
def test_a_screen_with_no_name_becomes_a_menu():
    with scene(*CENTER) as game:
        game.backend.ctx.controls.allow_frames()
        game.backend.ctx.controls.open("card")
        game.run_on()
        assert game.backend.console.wait.kind is Screen.OTHER and ids(game) == ["choose:Next", "leave"]
        do(game, "leave")
        assert game.decision().kind == "overworld"


@slow
def test_a_catch_is_recorded_and_named_before_it_goes_to_the_pc():
    with scene("Route1", (12, 6), party=[BLASTOISE] * 6, bag={"MasterBall": 1}, after="Boulder") as game:
        do(game, "hunt")
        assert [battle.result for battle in do(game, "throw:MasterBall").battles] == ["caught"]
        do(game, "name", "Bo")
        assert game.decision().kind == "overworld" and game.backend.state.boxes()[0][0].nickname == "Bo"


@slow
def test_a_lost_battle_is_a_blackout():
    weak = {"species": "Magikarp", "level": 2, "moves": ["Splash"], "hp": 1}
    with scene("Route1", (12, 6), party=[weak], after="Boulder") as game:
        outcome = do(game, "hunt")
        while game.decision().kind == "battle":
            outcome = do(game, "fight:Splash")
        assert [battle.result for battle in outcome.battles] == ["lost"]
        assert "blackout" in [change.kind for change in outcome.changes] and party(game)[0].hp > 1


@slow
def test_a_rod_brings_a_battle():
    with scene("PalletTown", (7, 16), bag={"OldRod": 1}, after="Boulder") as game:
        do(game, "bag", "use:OldRod")
        assert game.decision().view.battle.foe.species == "Magikarp"


@slow
def test_a_move_is_remembered_for_a_mushroom():
    pikachu = PIKACHU | {"level": 30}
    with scene("TwoIslandHouse", (7, 6), party=[pikachu], bag={"BigMushroom": 1}) as game:
        do(game, "talk:FatMan")
        while "yes" in ids(game):
            do(game, "yes")
        do(game, "choose:Pikachu")
        do(game, "choose:Thunderbolt")
        assert ids(game) == ["yes", "no"]
        do(game, "yes")
        assert moves(game, 0) == ["Growl", "Thunderbolt"] and "BigMushroom" not in bag(game)


@slow
def test_the_seed_outlasts_the_naming_of_the_player():
    numbers = set()
    for seed in (1, 2):
        with Game.open(cartridge_of(), seed=seed) as game:
            for answer in (("choose:Girl",), ("name", "Al  ex!"), ("name:GARY",)):
                do(game, *answer)
            assert game.decision().view.place == "PalletTownPlayersHouse2F"
            numbers.add(game.backend.state.pointer(game.backend.state.symbols["gRngValue"]))
    assert len(numbers) == 2


@slow
def test_a_notebook_and_a_blackboard_are_read_in_two_turns():
    with scene("ViridianCitySchool", (4, 3)) as game:
        heard = [speech.text for _ in range(2) for speech in do(game, "read").heard]
        assert all(any(word in text for text in heard) for word in ("Fourth page", "burn", "frozen"))
        assert game.decision().kind == "overworld"


@slow
def test_a_question_with_no_name_is_still_yes_or_no():
    """The Cable Club saves through a routine of its own."""
    with scene("ViridianCityPokemonCenter2F", (10, 4), party=[BLASTOISE] * 2, after="Boulder") as game:
        do(game, "talk:Receptionist.3")
        do(game, "choose:TradeCenter")
        assert ids(game) == ["yes", "no"]
        do(game, "no")
        assert game.decision().kind == "overworld"


@pytest.mark.soak
@pytest.mark.parametrize(("rom", "seed"), [("firered", 2), ("firered-rev1", 3), ("leafgreen-rev1", 1)])
def test_the_walkthrough_wins_the_first_badge(rom, seed, workspace):
    report = workspace.cyoa("play", "--rom", rom_of(rom), "--seed", seed, "--until", "boulder")
    assert (report["status"], report["stalls"], report["failed_actions"]) == ("reached", 0, 0)
