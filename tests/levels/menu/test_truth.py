"""What rows, reasons and outcomes say is so, and is enough for a player who does not know the game."""

import pytest

from cyoa_agent import Game
from cyoa_agent.core.vocabulary import InvalidChoice
from cyoa_agent.levels.menu import level
from cyoa_agent.levels.world.layout import Layout
from tests.support.field import FULL_BAG, FULL_PARTY, bag, fill_box, last, row, species
from tests.support.granting import unkept_promises
from tests.support.scenes import (
    ALL_FIELD_MOVES,
    STRONG,
    fight,
    ids,
    mon,
    play,
    reasons,
    refresh,
    scene,
    set_bag,
    text,
    write,
)

GOT_HM01, SHIP_LEFT = (0xD803, 0x01), (0xD803, 0x0C)
BESIDE_THE_DOCK = (18, 29)


def at_the_baskets(rom):
    game = Game.open(rom)
    while game.decision().kind != "overworld":
        play(game, "2")
    play(game, "go:Workshop", "talk:Keeper")
    return game


@pytest.mark.parametrize("starter", ["Budkin", "Cindle", "Drizzlet"])
def test_each_starter_is_the_one_named(practice, starter):
    with at_the_baskets(practice) as game:
        play(game, f"starter:{starter}", "keep")
        assert species(game) == [starter]


def test_a_row_that_reaches_another_target_has_failed(practice, monkeypatch):
    beside = Layout.beside

    def beside_the_first_basket(layout, obj, square):
        return beside(layout, obj, (5, 3) if obj.appearance == "Basket" else square)

    with at_the_baskets(practice) as game:
        monkeypatch.setattr(Layout, "beside", beside_the_first_basket)
        outcome = game.choose("starter:Cindle")
        assert (outcome.status, outcome.detail) == ("failed", "Basket answered in place of Basket.2")


def test_every_turn_has_a_row(practice, monkeypatch):
    with at_the_baskets(practice) as game:
        monkeypatch.setattr(level, "SECTIONS", ())
        refresh(game)
        frames = game.frames
        assert ids(game) == ["wait"] and play(game, "wait").status == "done" and game.frames > frames


@pytest.mark.parametrize(
    ("items", "stored", "badges", "need"),
    [
        ({}, {}, 2, "a tree blocks the way; needs Cut"),
        ({"HM01": 1}, {}, 2, "a tree blocks the way; needs Cut, which your HM01 teaches"),
        ({"HM01": 1}, {}, 1, "a tree blocks the way; Cut needs the Cascade Badge"),
        ({}, {"HM01": 1}, 2, "a tree blocks the way; needs Cut, and HM01 is in the PC"),
        ({"HM03": 1}, {}, 5, "across water; needs Surf, which your HM03 teaches"),
    ],
)
def test_a_reason_prefers_what_the_player_owns(red, items, stored, badges, need):
    with scene(red, "VermilionCity", BESIDE_THE_DOCK, bag=items, badges=badges) as game:
        set_bag(game, stored, "stored_items")
        refresh(game)
        assert reasons(game)["go:VermilionGym"] == need


def test_a_reason_names_the_door_that_may_lead_round_and_then_the_known_way(red):
    with scene(red, "CeruleanCity") as game:
        for exit_id in ("go:Route5", "go:Route9"):  # Even while a guard stands at that door.
            assert reasons(game)[exit_id].endswith("; go:CeruleanTrashedHouse may lead round")
    with scene(red, "CeruleanTrashedHouse") as game:
        write(game, "toggles", *(game.backend.ctx.state.toggles() | guards(game)).to_bytes(32, "little"))
        refresh(game)
        play(game, "go:CeruleanCity", "go:CeruleanTrashedHouse")
        play(game, "go:CeruleanCity.2", "go:Route5", "go:CeruleanCity", fighting=True)
        play(game, "go:CeruleanPokecenter", "go:CeruleanCity")
        assert reasons(game)["go:Route5"] == "go round by CeruleanTrashedHouse"


def guards(game):
    objects = game.cartridge.map("CeruleanCity").objects
    return sum(1 << obj.visibility_bit for obj in objects if obj.appearance == "Guard")


def test_a_one_time_pokemon_is_marked_and_not_named(red):
    with scene(red, "CeruleanCaveB1F", (27, 14), party=FULL_PARTY) as game:
        assert row(game, "talk:Pokemon").label == "a one-time encounter, and you have no balls"
        assert row(game, "talk:Pokemon").figures["wasteful"]
        set_bag(game, {"UltraBall": 1})
        refresh(game)
        assert row(game, "talk:Pokemon").label == "a one-time encounter"
        fill_box(game)
        assert row(game, "talk:Pokemon").label.endswith("your party and box are full")


def test_a_ball_that_is_a_pokemon_looks_like_any_other(red):
    with scene(red, "PowerPlant") as game:
        assert not any("one-time" in r.label for r in game.decision().rows if r.verb == "take")


def test_waking_snorlax_is_a_one_time_encounter(red):
    with scene(red, "Route12", (10, 61), bag={"PokeFlute": 1}) as game:
        play(game, "bag")
        assert row(game, "use:PokeFlute").label.endswith("a one-time encounter, and you have no balls")


def test_a_one_time_pokemon_answers_to_its_species_unless_it_poses_as_an_item(red):
    with scene(red, "PowerPlant", (4, 11), bag={"MaxRepel": 1}, repel=True) as game:
        assert game.decision().select("talk:Zapdos")[0].id == "talk:BirdPokemon"
        assert "Zapdos" not in text(game)
        with pytest.raises(InvalidChoice):
            game.decision().select("take:Voltorb", unseen=True)
        play(game, "go:Route10.2", "travel PowerPlant/Zapdos")
        assert row(game, "talk:BirdPokemon").figures["steps"] == 0


def test_an_exit_behind_snorlax_points_to_the_flute_in_the_bag(red):
    with scene(red, "Route16", (30, 10)) as game:
        assert reasons(game)["go:Route16Gate1F.2"] == "Snorlax is in the way"
        set_bag(game, {"PokeFlute": 1})
        refresh(game)
        assert reasons(game)["go:Route16Gate1F.2"] == "Snorlax is in the way; see bag use:PokeFlute"


@pytest.mark.parametrize(
    ("queued", "place", "kind"),
    [
        ("bag use:PokeFlute", "Route16", "battle"),
        ("talk:Snorlax", "Route16", "overworld"),
        ("go:CeladonCity", "CeladonCity", "overworld"),
    ],
)
def test_a_queued_row_goes_round_to_another_part_of_the_map(red, queued, place, kind):
    with scene(red, "CeladonCity", (1, 18), party=ALL_FIELD_MOVES, badges=2, bag={"PokeFlute": 1}) as game:
        play(game, "go:Route16", "go:Route16Gate1F.4", "go:Route16.3")
        assert "talk:Snorlax" in reasons(game)
        chosen, value = game.decision().select(queued, unseen=True)
        outcome = game.choose(chosen.id, value)
        assert (outcome.status, game.decision().view.place, game.decision().kind) == ("done", place, kind)
        assert queued.startswith("go") or outcome.heard


def test_take_means_the_one_item_within_reach(red):
    with scene(red, "SilphCo5F", (20, 16)) as game:
        assert [each for each in ids(game) if each.startswith("take")] == ["take:ItemBall.3"]
        play(game, "take", fighting=True)
        assert "CardKey" in bag(game)


def test_what_needs_strength_opens_with_it_and_the_push_that_is_then_named(red):
    with scene(red, "WardensHouse") as game:
        game.commit()
        assert reasons(game)["take:ItemBall"].endswith("needs Strength")
        assert unkept_promises(game) == []


def test_a_door_that_shuts_behind_the_player_says_so(red):
    with scene(red, "IndigoPlateauLobby") as game:
        assert "no way back" in row(game, "go:LoreleisRoom").label
        assert "no way back" not in row(game, "go:IndigoPlateau").label
    for flags in ([], [GOT_HM01]):
        with scene(red, "SSAnne1F", flags=flags) as game:
            assert ("no way back" in row(game, "go:VermilionDock").label) == bool(flags)
    with scene(red, "VermilionCity", flags=[GOT_HM01, SHIP_LEFT]) as game:
        assert reasons(game)["go:VermilionDock"] == "the ship has sailed"


@pytest.mark.parametrize(
    ("items", "label"),
    [
        ({"SuperPotion": 1, "HyperPotion": 2}, "uses HyperPotion"),
        ({"SuperPotion": 2, "HyperPotion": 2}, "uses SuperPotion"),
        ({"SuperPotion": 1}, "uses SuperPotion (your last)"),
    ],
)
def test_mend_spares_the_last_of_an_item(red, items, label):
    with scene(red, "PalletTown", party=[mon("Raticate", 30, hp=25)], bag=items) as game:
        assert row(game, "mend").label == label
        assert [change.subject for change in play(game, "mend").changes] == [label.split()[1]]


def test_a_trainer_is_shown_as_one_and_then_as_not_spoken_to_since(red):
    with scene(red, "RocketHideoutB4F") as game:
        assert row(game, "talk:Rocket.3").label.endswith("trainer")
        play(game, "talk:Rocket.3", fighting=True)
        rocket = row(game, "talk:Rocket.3")
        assert rocket.label.endswith("new") and rocket.figures["new"] and not rocket.figures["trainer"]
        play(game, "talk:Rocket.3")
        assert not row(game, "talk:Rocket.3").figures["new"] and "take:ItemBall.5" in ids(game)


def test_every_proper_name_is_of_an_object_and_is_in_its_label(red):
    with scene(red, "PokemonTower7F") as game:
        assert row(game, "talk:OldGentleman").label.startswith("Mr. Fuji, ")
        for key in game.cartridge.profile.proper_names:
            place, _, name = key.partition(".")
            assert name in [obj.name for obj in game.cartridge.map(place).objects], key


@pytest.mark.parametrize(
    ("place", "at", "giver", "gift"),
    [("MrPsychicsHouse", None, "FishingGuru", "TM29"), ("PewterGym", (4, 2), "Brock", "TM34")],
)
def test_a_gift_that_did_not_fit_is_marked_until_it_is_taken(red, place, at, giver, gift):
    with scene(red, place, at, bag=FULL_BAG) as game:
        play(game, f"talk:{giver}", fighting=True)
        assert row(game, f"talk:{giver}").label.endswith("has a gift that your full bag refused")
        assert [lead.id for lead in game.decision().view.places[-1].leads if lead.gift] == [f"talk:{giver}"]
        assert play(game, f"talk:{giver}").status == "interrupted"
        assert play(game, "bag toss TM01").changes[0].text.startswith("Tossed TM01")
        assert play(game, f"talk:{giver}").status == "done"
        assert gift in bag(game) and "gift" not in row(game, f"talk:{giver}").label


def test_low_pp_on_the_best_move_is_shown(red):
    with scene(red, "PalletTown", party=[mon("Blastoise", 40, "Strength", "Surf", "Bite")]) as game:
        write(game, game.cartridge.profile.ram["party_data"] + 29, 0, 15)
        refresh(game)
        assert " PP " not in text(game)
        write(game, game.cartridge.profile.ram["party_data"] + 29, 15, 3)
        refresh(game)
        assert "(Surf PP 3/15)" in text(game)


def test_the_levels_met_in_the_grass_are_shown(red):
    with scene(red, "Route1", party=[mon("Jolteon", 40)]) as game:
        assert not row(game, "train").label
        levels = []
        while len(set(levels)) < 2:
            play(game, "hunt Pidgey, Rattata")
            levels.append(game.decision().view.battle.foe.level)
            assert "you fled" in text(game, play(game, "run"))
        assert row(game, "train").label == f"met L{min(levels)}–{max(levels)}"


def test_beating_one_who_challenged_first_and_left_is_done(red):
    with scene(red, "SilphCo11F", (6, 16), party=STRONG, bag={"CardKey": 1}) as game:
        outcome = last(play(game, "talk:Giovanni", fighting=True))
        assert (outcome.action, outcome.status, outcome.detail) == ("talk:Giovanni", "done", "")
        assert "talk:Giovanni" not in ids(game)


def test_an_item_that_is_stored_or_withdrawn_is_not_lost_or_gained(red):
    with scene(red, "ViridianPokecenter", bag={"Nugget": 2}) as game:
        assert [change.text for change in play(game, "pc store Nugget").changes] == ["Stored Nugget ×2"]
        assert [change.text for change in play(game, "pc take Nugget 1").changes] == ["Withdrew Nugget"]


@pytest.mark.parametrize(("move", "ending"), [("Teleport", "you fled"), ("Roar", "it fled")])
def test_a_battle_that_a_move_ends_says_who_fled(red, move, ending):
    with scene(red, "Route1", party=[mon("Mewtwo", 100, move)]) as game:
        play(game, "hunt")
        assert fight(game)[-1].battles[0].ending == ending


@pytest.mark.parametrize(
    "value", ["Potion 3, sell Nugget, TM12 1", "sell nuggets and 1 TM12, then buy 3 potions"]
)
def test_a_shops_value_sells_first_and_buys_with_the_money(red, value):
    with scene(red, "PewterMart", bag={"Nugget": 2, "TM12": 2, "HM01": 1}, money=0) as game:
        for refused in ("sell HM01", "sell Potion", "Nugget", "sell"):
            with pytest.raises(InvalidChoice):
                game.choose("shop:Clerk", refused)
        outcome = play(game, f"shop:Clerk {value}")
        assert outcome.value == "Potion 3, sell Nugget, TM12 1" and "Sold Nugget ×2" in text(game, outcome)
        assert bag(game) == {"TM12": 1, "HM01": 1, "Potion": 3}
        assert (game.decision().kind, game.decision().view.money) == ("overworld", 10_000 + 500 - 900)


@pytest.mark.parametrize("words", ["Raticate/Growl", "Raticate over Growl", "raticate, forget growl"])
def test_teaching_takes_the_move_to_forget(red, words):
    party = [mon("Raticate", 30, "Tackle", "Growl", "Bite", "Swift")]
    with scene(red, "PalletTown", party=party, bag={"TM28": 1}) as game:
        play(game, f"bag teach:TM28 {words}")
        assert [m.name for m in game.decision().view.party[0].moves] == ["Tackle", "Dig", "Bite", "Swift"]
