from tests.support.field import FULL_BAG, bag, party, restored
from tests.support.scenes import ids, mon, move_to, play, reasons, refresh, scene, set_bag, set_party

SIX = [mon(name, 20) for name in ("Abra", "Onix", "Pidgey", "Zubat", "Paras")] + [mon("Mew", 30, "Cut")]


def boxes(game):
    return {number: [m.ref for m in box] for number, box in enumerate(game.decision().view.boxes, 1) if box}


def test_pokemon_move_between_the_party_and_any_box(red):
    game = scene(red, "CeruleanPokecenter", party=SIX)
    play(game, "pc deposit Abra, Onix, Zubat")
    assert "the game was saved" in play(game, "pc box 12").detail
    play(game, "pc deposit Paras", "pc")
    outcome = play(game := restored(game), "withdraw Zubat, Paras, Abra")
    assert not [change for change in outcome.changes if change.kind == "pokemon"]
    assert (party(game), boxes(game)) == (["Pidgey", "Mew", "Zubat", "Paras", "Abra"], {1: ["Onix"]})
    assert [change.text for change in play(game, "pc release Onix").changes] == ["Gave up Onix"]
    assert boxes(game) == {}


def test_a_full_party_swaps_in_place(red):
    game = scene(red, "CeruleanPokecenter", party=[mon("Jynx", 9), mon("Seel", 9), mon("Eevee", 9)])
    play(game, "pc deposit Seel, Eevee", "pc swap:Jynx Seel")
    assert party(game) == ["Seel"]
    set_party(game, SIX)
    refresh(game)
    play(game, "pc")
    assert reasons(game)["withdraw"] == "the party is full; swap or deposit"
    play(game, "swap:Onix Jynx", "pc deposit Abra")
    assert play(game, "pc withdraw Eevee, Onix").detail == "the party has no room for Onix"
    assert party(game) == ["Jynx", "Pidgey", "Zubat", "Paras", "Mew", "Eevee"]


def test_a_full_box_gives_way_to_the_next(red):
    game = scene(red, "CeruleanPokecenter")
    for _ in range(5):
        set_party(game, SIX)
        refresh(game)
        outcome = play(game, "pc deposit Abra, Onix, Pidgey, Zubat, Paras")
    assert outcome.detail.startswith("box 2 is now open")
    assert [len(box) for box in boxes(game).values()] == [20, 5]


def test_someone_who_can_fight_must_stay(red):
    game = scene(red, "CeruleanPokecenter", party=[mon("Abra", 9), mon("Onix", 9, hp=0)])
    assert play(game, "pc deposit Abra").status == "interrupted"
    play(game, "pc deposit Onix", "pc")
    assert "deposit" in reasons(game)


def test_the_last_user_of_a_needed_move_goes_only_when_confirmed(red):
    game = scene(red, "CeruleanPokecenter", party=SIX)
    play(game, "pc deposit Mew")
    assert (game.decision().kind, ids(game)) == ("question", ["yes", "no"])
    assert "Cut (Mew)" in game.decision().prompt
    twin = restored(game)
    play(game, "no")
    assert (game.decision().kind, boxes(game)) == ("overworld", {})
    play(twin, "yes", "pc release Mew")
    assert boxes(twin) == {1: ["Mew"]}
    play(twin, "yes")
    assert boxes(twin) == {}


def test_a_second_user_needs_no_confirmation(red):
    game = scene(red, "CeruleanPokecenter", party=[mon("Mew", 30, "Cut"), mon("Paras", 9, "Cut")])
    play(game, "pc deposit Mew", "pc release Mew")
    assert (game.decision().kind, party(game), boxes(game)) == ("overworld", ["Paras"], {})


def test_items_are_stored_taken_and_tossed(red):
    game = scene(red, "CeruleanPokecenter", bag={"Potion": 5, "Bicycle": 1, "HM01": 1, "Repel": 4})
    play(game, "pc store Potion 2, Bicycle, HM01, Repel", "pc toss Repel 3")
    assert play(game, "pc take Bicycle, Repel 2").detail == "only 1 Repel (there were no more)"
    assert bag(game) == {"Potion": 3, "Bicycle": 1, "Repel": 1}
    assert {item.name: item.count for item in game.decision().view.stored_items} == {"Potion": 3, "HM01": 1}
    assert play(game, "pc rate").heard


def test_a_full_bag_and_a_full_pc_refuse(red):
    game = scene(red, "RedsHouse2F", (3, 6), bag=FULL_BAG)
    play(game, "pc")
    assert reasons(game) == {"take": "the bag is full"}
    assert "deposit" not in ids(game)
    play(game, "leave")
    set_bag(game, {"Potion": 1, **{f"TM{n:02}": 1 for n in range(2, 51)}}, "stored_items")
    refresh(game)
    assert play(game, "pc store TM01, TM02").detail == "no TM01 (the PC is full)"
    play(game, "pc take Potion")
    assert bag(game)["Potion"] == 1


def test_a_deposited_pokemon_does_not_come_back_while_a_newcomer_is_named(red):
    game = scene(red, "CeladonPokecenter", party=[mon("Pidgey", 5), mon("Onix", 20)])
    play(game, "pc deposit Onix")
    move_to(game, "CeladonMansionRoofHouse", None)
    changes = list(game.choose("take:ItemBall").all_changes)
    assert "keep" in ids(game) and [each.species for each in game.decision().view.party] == ["Pidgey"]
    changes += game.choose("keep").all_changes
    assert [change.text for change in changes if change.kind == "pokemon"] == ["Gained Eevee L25"]
