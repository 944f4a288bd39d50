from tests.support.field import member, party, restored
from tests.support.scenes import ids, mon, play, reasons, scene

SIX = [mon(name, 20) for name in ("Abra", "Onix", "Pidgey", "Pidgey", "Zubat")] + [
    mon("Mew", 30, "Cut", "Dig")
]
WALKER = [mon("Mew", 50, "Flash", "Dig", "Teleport", "Fly"), mon("Machop", 20, "Strength")]


def test_the_order_changes_in_one_decision(red):
    game = scene(red, "PalletTown", party=SIX)
    play(game, "party order Mew, Zubat, mew")
    assert party(game) == ["Mew", "Zubat", "Abra", "Onix", "Pidgey", "Pidgey.2"]
    play(game, "party")
    play(game := restored(game), "lead:Onix")
    assert party(game) == ["Onix", "Mew", "Zubat", "Abra", "Pidgey", "Pidgey.2"]


def test_a_lone_member_has_no_menu(red):
    assert "party" not in ids(scene(red, "PalletTown"))


def test_field_moves_say_why_not(red):
    game = scene(red, "CeruleanPokecenter", party=WALKER, badges=1)
    play(game, "party")
    assert reasons(game) == {
        "use:Fly": "needs the Thunder Badge",
        "use:Strength": "needs the Rainbow Badge",
        "use:Flash": "it is not dark",
        "use:Dig": "only in a cave or a dungeon",
        "use:Teleport": "only outdoors",
    }


def test_flash_dig_fly_and_teleport(red):
    game = scene(red, "CeruleanCity", party=WALKER, badges=8)
    play(game, "party use:Teleport")
    assert game.decision().view.place == "PalletTown"
    play(game, "party use:Fly Cerulean")
    assert game.decision().view.place == "CeruleanCity"
    game = scene(red, "Route10", (8, 18), party=WALKER, badges=8, repel=True)
    play(game, "go:RockTunnel1F", "party use:Flash", "party")
    assert reasons(game)["use:Flash"] == "it is not dark"
    play(game, "use:Dig")
    assert game.decision().view.place == "PalletTown"


def test_strength_is_used_once(red):
    game = scene(red, "WardensHouse", party=WALKER, badges=8)
    play(game, "party Strength", "party")
    assert reasons(game)["use:Strength"] == "already in use"


def test_softboiled_hands_over_a_fifth(red):
    game = scene(red, "PalletTown", party=[mon("Onix", 40, hp=1), mon("Chansey", 30, "Softboiled", hp=76)])
    play(game, "party use:Softboiled Onix", "party")
    assert (member(game, "Onix").hp, member(game, "Chansey").hp) == (39, 38)
    assert reasons(game)["use:Softboiled"] == "its user has too little HP"
