import pytest

from cyoa_agent.core.vocabulary import InvalidChoice
from tests.support.field import FULL_BAG, PARALYSIS, POISON, bag, last, member, party, restored, row
from tests.support.scenes import ids, mon, play, reasons, refresh, scene, text, write

TEAM = [mon("Wartortle", 30, "Tackle", "Bite", "Surf", "Bubble"), mon("Pikachu", 10), mon("Pidgey", 17)]


def moves(game, ref):
    return [move.name for move in member(game, ref).moves]


def test_medicine_goes_to_whoever_needs_it(red):
    team = [mon("Wartortle", 30, hp=1, status=POISON), mon("Pikachu", 10, hp=0), mon("Pidgey", 9)]
    game = scene(red, "PalletTown", party=team, bag={"Potion": 9, "Antidote": 1, "Revive": 1, "IceHeal": 1})
    with pytest.raises(InvalidChoice):
        game.choose("bag", "use:Potion Pidgey")
    with pytest.raises(InvalidChoice, match="nobody needs it"):
        game.choose("bag", "IceHeal Wartortle")
    assert play(game, "bag use:Potion Wartortle 9").detail == "Wartortle can take no more"
    play(game, "bag Antidote", "bag", "use:Revive")
    assert [(m.hp, m.status) for m in game.decision().view.party] == [(75, None), (13, None), (26, None)]
    assert bag(game) == {"Potion": 5, "IceHeal": 1}


def test_pp_items_name_their_move(red):
    team = [mon("Pidgey", 9, "Gust", "SandAttack", "Fly", "Agility", pp=0)]
    game = scene(red, "PalletTown", party=team, bag={"Ether": 1, "PpUp": 4, "Elixer": 1})
    play(game, "bag use:Ether Pidgey/Agility", "bag use:Elixer", *["bag use:PpUp Pidgey/Fly"] * 3)
    assert [(m.pp, m.max_pp) for m in member(game, "Pidgey").moves] == [
        (10, 35),
        (10, 15),
        (19, 24),
        (20, 30),
    ]
    with pytest.raises(InvalidChoice):
        game.choose("bag", "use:PpUp Pidgey/Fly")


def test_vitamins_stop_at_the_games_limit(red):
    game = scene(red, "PalletTown", party=TEAM, bag={"Protein": 12})
    before = member(game, "Wartortle").stats["attack"]
    assert play(game, "bag use:Protein Wartortle 12").status == "done"
    assert member(game, "Wartortle").stats["attack"] > before
    assert play(game, "bag use:Protein Wartortle").status == "interrupted"
    assert bag(game) == {"Protein": 2}


def test_a_stone_evolves_only_its_own(red):
    game = scene(red, "PalletTown", party=TEAM, bag={"Thunderstone": 1, "FireStone": 1})
    assert play(game, "bag use:Thunderstone Pikachu").status == "done"
    assert party(game) == ["Wartortle", "Raichu", "Pidgey"]
    play(game, "bag")
    assert reasons(game) == {"use:FireStone": "it evolves nobody in the party"}


def test_candies_go_on_after_an_evolution_and_a_restore(red):
    game = scene(red, "PalletTown", party=TEAM, bag={"RareCandy": 5})
    play(game, "bag use:RareCandy Pidgey 3")
    assert game.decision().kind == "question"
    game = restored(game)
    assert last(play(game, "yes")).status == "done"
    assert (member(game, "Pidgeotto").level, bag(game)) == (20, {"RareCandy": 2})


def test_a_machine_says_who_can_learn_it(red):
    game = scene(red, "PalletTown", party=TEAM, bag={"TM01": 1, "HM03": 1, "TM38": 1, "HM02": 1})
    play(game, "bag")
    assert row(game, "teach:TM01").label == "MegaPunch, Normal 80; for all but Pidgey"
    assert row(game, "teach:HM02").figures["cannot"] == ("Wartortle", "Pikachu")
    assert reasons(game) == {
        "teach:HM03": "nobody else can learn Surf",
        "teach:TM38": "nobody can learn FireBlast",
    }


def test_teaching_settles_what_to_forget_or_asks(red):
    game = scene(red, "PalletTown", party=TEAM, bag={"TM01": 2, "HM04": 1})
    with pytest.raises(InvalidChoice):
        game.choose("bag", "teach:TM01 Wartortle/Surf")
    play(game, "bag teach:TM01 Wartortle/Bubble", "bag teach:TM01 Pikachu/Growl", "bag teach:HM04")
    assert game.decision().kind == "learn-move"
    play(game, "forget:Tackle")
    assert moves(game, "Wartortle") == ["Strength", "Bite", "Surf", "MegaPunch"]
    assert moves(game, "Pikachu")[1:] == ["Growl", "ThunderWave", "MegaPunch"]
    assert (bag(game), game.decision().kind) == ({"HM04": 1}, "overworld")


def test_tossing_spans_two_stacks_and_spares_key_items(red):
    game = scene(red, "PalletTown", bag={"Potion": 99, "Repel": 3, "Bicycle": 1, "Antidote": 2})
    write(game, game.cartridge.profile.ram["bag"] + 7, game.cartridge.tables.items_by_name["Potion"].id)
    refresh(game)
    with pytest.raises(InvalidChoice):
        game.choose("bag", "toss Bicycle")
    play(game, "bag toss Potion 100, Repel")
    assert bag(game) == {"Potion": 1, "Bicycle": 1}


def test_a_full_bag_reads_short_and_survives_a_restore(red):
    game = scene(red, "PalletTown", party=TEAM, bag=FULL_BAG)
    play(game, "bag")
    assert len(text(game)) < 1600
    play(game := restored(game), "toss TM20, TM01")
    assert (len(bag(game)), game.decision().kind) == (18, "overworld")


def test_the_rope_and_the_bicycle_each_have_their_place(red):
    game = scene(red, "MtMoon1F", bag={"EscapeRope": 2, "Bicycle": 1, "Repel": 1, "PokeBall": 1})
    play(game, "bag Repel", "bag EscapeRope")
    assert game.decision().view.place == "PalletTown"
    play(game, "bag Bicycle", "bag")
    assert row(game, "use:Bicycle").label == "get off"
    play(game, "use:Bicycle", "go:RedsHouse1F", "bag")
    assert reasons(game) == {
        "use:EscapeRope": "only in a cave or a dungeon",
        "use:Bicycle": "no cycling here",
        "use:PokeBall": "only in battle",
    }


@pytest.mark.parametrize(("place", "at"), [("Route12", (10, 56)), ("Route16", (33, 10))])
def test_the_flute_walks_up_to_the_sleeper(red, place, at):
    game = scene(red, place, at, bag={"PokeFlute": 1})
    assert play(game, "bag use:PokeFlute").status == "done"
    assert game.decision().view.battle.foe.species == "Snorlax"


def test_things_to_consult_answer(red):
    game = scene(red, "PalletTown", bag={"TownMap": 1, "Itemfinder": 1, "CoinCase": 1})
    assert play(game, "bag TownMap").detail.count(",") == 46
    assert play(game, "bag Itemfinder").heard
    assert play(game, "bag CoinCase").heard
    assert game.decision().kind == "overworld"


def test_mending_is_thrifty(red):
    team = [mon("Snorlax", 50, hp=30, status=PARALYSIS), mon("Pikachu", 10, hp=0), mon("Pidgey", 9, hp=24)]
    stock = {"FullRestore": 1, "HyperPotion": 2, "Potion": 2, "MaxRevive": 1, "Revive": 1, "ParlyzHeal": 1}
    game = scene(red, "PalletTown", party=team, bag=stock)
    assert row(game, "mend").figures["items"] == {"ParlyzHeal": 1, "HyperPotion": 1, "Revive": 1, "Potion": 1}
    play(game, "mend Pikachu")
    assert member(game, "Snorlax").hp == 30
    play(game, "mend")
    assert [(m.max_hp - m.hp, m.status) for m in game.decision().view.party] == [
        (0, None),
        (0, None),
        (2, None),
    ]
    assert bag(game) == {"FullRestore": 1, "HyperPotion": 1, "Potion": 1, "MaxRevive": 1}
    assert "mend" not in ids(game)


def test_mending_says_what_it_could_not_cure(red):
    team = [mon("Snorlax", 50, hp=30, status=PARALYSIS), mon("Pikachu", 10, hp=0), mon("Pidgey", 9, hp=2)]
    game = scene(red, "PalletTown", party=team, bag={"Potion": 15})
    assert play(game, "mend Pidgey").detail == ""
    assert play(game, "mend").detail == "nothing in the bag cures Snorlax's paralysis, Pikachu's fainting"
