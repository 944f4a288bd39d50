"""Each row of the battle menu, on the cartridge."""

import pytest

from cyoa_agent import Game
from tests.support.battles import (
    ASLEEP,
    FROZEN,
    HP,
    OWN_VALUES,
    POISONED,
    PP,
    STATUS,
    Ringside,
    battle,
    begin,
    foe_hp,
    poke,
    results,
    row,
    said,
    set_foe_moves,
)
from tests.support.scenes import fight, ids, mon, play, reasons, refresh, scene, text, write

SQUIRTLE = mon("Squirtle", 20, "Tackle", "TailWhip", "Bubble", "Bite")
PIDGEY = mon("Pidgey", 20, "Gust")
DOOMED = mon("Magikarp", 2, "Splash", hp=1)


def party(game):
    return game.decision().view.party


def test_each_move_row_spends_that_moves_pp_and_counts_a_turn(red):
    with battle(red, "Chansey", 60, "Splash", party=[SQUIRTLE]) as game:
        for turn, name in enumerate(["Bite", "Tackle", "Bubble", "TailWhip", "Bite"], 1):
            assert game.decision().view.battle.turn == turn
            before = {move.name: move.pp for move in party(game)[0].moves}
            play(game, f"fight:{name}")
            assert {move.name: move.pp for move in party(game)[0].moves} == {**before, name: before[name] - 1}
        assert "Splash" in [move.name for move in game.decision().view.dex.moves]


def test_the_rows_range_holds_what_the_move_then_does(red):
    with battle(red, "Onix", 50, "Splash", party=[SQUIRTLE], badges=8) as game:
        ringside = Ringside(game)
        for name in ["Bite", "Bubble", "TailWhip", "TailWhip", "Bite", "Tackle"]:
            figures, before = row(game, f"fight:{name}").figures, foe_hp(game)
            play(game, f"fight:{name}")
            if foe_hp(game) < before and not ringside.hits[-1].critical:
                assert figures["min_damage"] <= before - foe_hp(game) <= figures["max_damage"]
        assert len(ringside.hits) >= 3
        assert row(game, "fight:Bubble").label.startswith("Water ×4, PP 29, damage ")
        assert "defense -2" in game.decision().prompt


def test_nothing_shown_depends_on_the_foes_secrets(red):
    with battle(red, "Chansey", 60, party=[SQUIRTLE, PIDGEY], bag={"PokeBall": 1}) as game:
        poke(game, "foe_fighter", HP, 0, 200)
        shown = game.decision()
        poke(game, "foe_fighter", HP, 0, 201)
        poke(game, "foe_fighter", OWN_VALUES, 0xFF, 0xFF)
        poke(game, "foe_fighter", 17, 0, 9, 0, 9, 0, 9, 0, 9)
        set_foe_moves(game, "Explosion")
        assert game.decision() == shown


def test_a_trainer_allows_no_ball_no_doll_and_no_running(blue):
    with battle(blue, "Brock", 1, bag={"PokeBall": 1, "PokeDoll": 1}) as game:
        assert reasons(game) == dict.fromkeys(["use:PokeDoll", "throw:PokeBall", "run"], "a trainer's battle")
        view = game.decision().view.battle
        assert (view.kind, view.opponent, view.boss, view.foes_left) == ("trainer", "Brock", True, 2)
        assert results(fight(game)[-1]) == ["won"]


def test_a_lost_boss_battle_is_counted(red):
    with battle(red, "Misty", 1, party=[mon("Magikarp", 2, "Splash", "Tackle", hp=1)]) as game:
        last = fight(game)[-1]
        assert results(last) == ["lost"]
        assert "blackout" in [change.kind for change in last.changes]
        assert (game.decision().view.bosses_lost, game.decision().view.money) == ({"Misty": 1}, 1500)


def test_a_spent_move_is_denied_and_then_comes_struggle(red):
    with battle(red, "Chansey", 60, "Splash", party=[mon("Rattata", 20, "Tackle", "Bite", pp=1)]) as game:
        play(game, "fight:Tackle")
        assert reasons(game)["fight:Tackle"] == "no PP"
        play(game, "fight:Bite")
        assert ids(game) == ["fight", "run"]
        assert "STRUGGLE" in said(play(game, "fight"))


def test_a_disabled_move_is_denied(red):
    with battle(red, "Chansey", 60, "Splash", party=[SQUIRTLE, PIDGEY]) as game:
        poke(game, "own_disabled", 0, 0x35)
        assert reasons(game) == {"fight:Bubble": "disabled"}
        poke(game, "own_fighter", PP, 0, 0, 9, 0)
        assert "STRUGGLE" in said(play(game, "fight"))
        poke(game, "own_fighter", PP, 0x40)
        assert "no Struggle" in reasons(game)["fight"]


@pytest.mark.parametrize(("status", "word"), [(ASLEEP, "asleep"), (FROZEN, "frozen")])
def test_a_pokemon_that_cannot_move_passes_its_turn(red, status, word):
    with battle(red, "Chansey", 9, "Splash", party=[SQUIRTLE._replace(status=status), PIDGEY]) as game:
        assert ids(game) == ["fight", "switch:Pidgey", "run"]
        assert word in row(game, "fight").label
        assert word in said(play(game, "fight"))


@pytest.mark.parametrize(
    ("ours", "theirs", "label"),
    [("Wrap", "Splash", "same move"), ("Bide", "Splash", "same move"), ("Splash", "Wrap", "held")],
)
def test_moves_that_last_leave_a_bare_fight(red, ours, theirs, label):
    with battle(red, "Chansey", 40, theirs, party=[mon("Arbok", 20, ours)]) as game:
        for _ in range(5):
            if "fight" not in ids(game):
                play(game, f"fight:{ours}")
        assert label in row(game, "fight").label
        play(game, "fight")


def test_thrash_runs_on_without_a_decision(red):
    with battle(red, "Onix", 60, "Splash", party=[mon("Mankey", 10, "Thrash")]) as game:
        assert said(play(game, "fight:Thrash")).count("thrashing") >= 2


def test_transform_offers_the_foes_moves(red):
    with battle(red, "Chansey", 30, "Splash", "Growl", party=[mon("Ditto", 30)]) as game:
        play(game, "fight:Transform")
        assert ids(game) == ["fight:Splash", "fight:Growl", "run"]
        assert "PP 5" in row(game, "fight:Growl").label
        assert "DITTO used GROWL" in said(play(game, "fight:Growl"))


def test_a_transformed_foe_keeps_its_name(red):
    with battle(red, "Ditto", 30, party=[SQUIRTLE]) as game:
        play(game, "fight:TailWhip")
        foe = game.decision().view.battle.foe
        assert (foe.species, foe.types) == ("Ditto", ("Water",))


def test_mimic_asks_which_move_and_a_twin_gets_one_row(red):
    ours = mon("MrMime", 50, "Growl", "Mimic")
    with battle(red, "Chansey", 9, "Splash", "Harden", "Growl", party=[ours]) as game:
        play(game, "fight:Mimic")
        assert ids(game) == ["copy:Splash", "copy:Harden", "copy:Growl"]
        play(game, "copy:Growl")
        assert ids(game) == ["fight:Growl", "run"]


def test_switching(red):
    with battle(red, "Chansey", 9, "Splash", party=[SQUIRTLE, PIDGEY._replace(hp=0), PIDGEY]) as game:
        assert reasons(game) == {"switch:Pidgey": "fainted"}
        promised = game.decision().view.battle.attacks[2]
        play(game, "switch:Pidgey.2")
        view = game.decision().view.battle
        assert (view.active, view.attacks[2]) == (2, promised)


def test_after_a_faint_in_the_wild_one_may_try_to_run_once(red):
    with battle(red, "Electrode", 90, "Swift", party=[DOOMED, SQUIRTLE, PIDGEY]) as game:
        play(game, "fight:Splash")
        assert game.decision().view.battle.must_switch
        assert ids(game) == ["switch:Squirtle", "switch:Pidgey", "run"]
        assert play(game, "run").detail == "could not escape"
        assert reasons(game) == {"run": "the escape failed"}
        play(game, "switch:Pidgey")
        assert (game.decision().view.battle.active, game.decision().view.battle.must_switch) == (2, False)


def test_the_only_replacement_comes_in_unasked(red):
    with battle(red, "Youngster", 1, "Swift", party=[DOOMED, SQUIRTLE]) as game:
        assert play(game, "fight:Splash").automatic == ("switch:Squirtle",)


def test_both_sides_fainting_at_once(red):
    with battle(red, "Youngster", 1, party=[mon("Electrode", 60, "Explosion"), SQUIRTLE, PIDGEY]) as game:
        play(game, "fight:Explosion")
        assert "HP 0%, 1 more to come" in game.decision().prompt
        play(game, "switch:Pidgey")
        assert game.decision().view.battle.foe.species == "Ekans"


@pytest.mark.parametrize(("answer", "active"), [("stay", 0), ("switch:Pidgey", 1)])
def test_the_shift_style_asks_before_the_next_foe(red, answer, active):
    with battle(red, "Youngster", 1, party=[mon("Mewtwo", 99, "Swift"), PIDGEY]) as game:
        write(game, "options", 0x81)
        play(game, "fight:Swift")
        assert game.decision().prompt == "Youngster is about to send out Ekans."
        play(game, answer)
        assert game.decision().view.battle.active == active


def test_medicine_is_offered_only_for_those_it_helps(red):
    members = [SQUIRTLE._replace(hp=5, pp=1), PIDGEY._replace(hp=0), mon("Abra", 20, status=POISONED)]
    bag = {"Potion": 2, "Revive": 1, "Antidote": 1, "IceHeal": 1, "Ether": 1, "Elixer": 1, "MoonStone": 1}
    with battle(red, "Chansey", 9, "Splash", party=members, bag=bag) as game:
        assert reasons(game) == {"switch:Pidgey": "fainted", "use:IceHeal": "nobody needs it"}
        assert row(game, "use:Potion").value.options == ("Squirtle",)
        play(game, "use:Ether Squirtle/Bite", "use:Revive", "use:Potion", "use:Antidote")
        squirtle, pidgey, abra = party(game)
        assert ([move.pp for move in squirtle.moves], squirtle.hp) == ([1, 1, 1, 11], 25)
        assert (pidgey.hp, abra.status) == (pidgey.max_hp // 2, None)
        play(game, "use:Elixer")
        assert "PP 11" in row(game, "fight:Tackle").label
        assert [item.name for item in game.decision().view.bag] == ["Potion", "IceHeal", "MoonStone"]


def test_boosts_change_the_figures(red):
    with battle(red, "Chansey", 60, "Splash", party=[SQUIRTLE], bag={"XAttack": 1, "XAccuracy": 2}) as game:
        before = row(game, "fight:Tackle").figures
        play(game, "use:XAttack", "use:XAccuracy")
        after = row(game, "fight:Tackle").figures
        assert after["max_damage"] > before["max_damage"]
        assert (before["hit_chance"], after["hit_chance"]) == (242 / 256, 1)
        assert reasons(game) == {"use:XAccuracy": "already in effect"}


def test_the_flute_wakes_and_the_doll_escapes(red):
    sleeper = SQUIRTLE._replace(status=ASLEEP)
    with battle(red, "Electrode", 90, "Splash", party=[sleeper], bag={"PokeFlute": 1, "PokeDoll": 1}) as game:
        play(game, "use:PokeFlute")
        assert (party(game)[0].status, reasons(game)) == (None, {"use:PokeFlute": "nobody is asleep"})
        assert results(play(game, "use:PokeDoll")) == ["fled"]


def test_each_failed_escape_makes_the_next_likelier(red):
    with battle(red, "Electrode", 99, "Splash", party=[mon("Slowpoke", 2)]) as game:
        chances = []
        while game.decision().kind == "battle":
            chances.append(row(game, "run").figures["escape_chance"])
            outcome = play(game, "run")
        assert results(outcome) == ["fled"]
        assert chances == pytest.approx([min(1, chances[0] + 30 * n / 256) for n in range(len(chances))])


@pytest.mark.parametrize("size", [1, 6])
def test_a_catch_joins_the_party_or_the_box(red, size):
    with battle(
        red, "Snorlax", 30, place="Route12", party=[PIDGEY] * size, bag={"MasterBall": 1, "PokeBall": 1}
    ) as game:
        assert game.decision().view.battle.foe.one_time
        assert "one-time encounter" in text(game)
        chance = row(game, "throw:PokeBall").figures["catch_chance"]
        poke(game, "foe_fighter", STATUS, ASLEEP)
        assert row(game, "throw:PokeBall").figures["catch_chance"] > chance
        play(game, "throw:MasterBall")
        outcome = play(game, "name Lax")
        view = game.decision().view
        assert results(outcome) == ["caught"]
        assert (view.party[-1] if size == 1 else view.boxes[0][0]).name == "Lax"


def test_no_ball_is_offered_with_the_party_and_the_box_full(red):
    with battle(red, "Rattata", 3, party=[PIDGEY] * 6, bag={"PokeBall": 1}) as game:
        poke(game, "box", 0, 20)
        assert "box are full" in reasons(game)["throw:PokeBall"]


@pytest.mark.parametrize(("wanted", "is_wanted"), [(["Abra"], True), (["new"], True), (["Zubat"], False)])
def test_a_hunted_species_is_marked(red, wanted, is_wanted):
    with battle(red, "Abra", 9) as game:
        game.backend.harness_state.set("wanted", wanted)
        refresh(game)
        assert game.decision().view.battle.foe.wanted == is_wanted


def test_a_ghost_is_not_named_and_can_only_be_left(red):
    bag = {"PokeBall": 1, "PokeDoll": 1}  # With no doll, the harness would run unasked.
    with battle(red, "Gastly", 20, place="PokemonTower3F", party=[SQUIRTLE, PIDGEY], bag=bag) as game:
        decision = game.decision()
        assert set(ids(game)) == {"use:PokeDoll", "switch:Pidgey", "run"}
        assert set(reasons(game)) == {"fight", "throw:PokeBall"}
        assert "gastly" not in f"{text(game)} {decision.view.battle}".lower()
        assert [(each.opponent, each.result) for each in play(game, "run").battles] == [("Ghost", "fled")]


def test_the_towers_marowak_cannot_be_caught(red):
    with battle(red, "Marowak", 30, place="PokemonTower6F", bag={"SilphScope": 1, "PokeBall": 1}) as game:
        assert reasons(game) == {"throw:PokeBall": "it dodges balls"}
        assert results(fight(game)[-1]) == ["won"]


def test_the_safari_zone_has_its_own_rows(red):
    with scene(red, "SafariZoneCenter") as game:
        write(game, "safari_balls", 30)
        game.backend.harness_state.set("wanted", ["Slowpoke"])
        begin(game, "Slowpoke", 2)
        assert ids(game) == ["throw:SafariBall", "bait", "rock", "run"]
        chance = row(game, "throw:SafariBall").figures["catch_chance"]
        assert "BAIT" in said(play(game, "bait"))
        assert row(game, "throw:SafariBall").figures["catch_chance"] == pytest.approx(chance * 96 / 151)
        assert "ROCK" in said(play(game, "rock"))
        play(game, "throw:SafariBall")
        assert game.backend.ctx.state.byte("safari_balls") == 29


def test_the_old_mans_lesson_asks_nothing_and_is_no_battle(red):
    with scene(red, "ViridianCity") as game:
        write(game, "battle_type", 1)
        outcome = begin(game, "Weedle", 5)
        assert "was caught" in said(outcome)
        assert (game.decision().kind, outcome.battles, len(party(game))) == ("overworld", (), 1)


def test_a_battle_goes_on_alike_in_a_restored_game(red):
    with battle(red, "Youngster", 1, party=[DOOMED, SQUIRTLE._replace(nearly=True), PIDGEY]) as game:
        while (decision := game.decision()).kind != "overworld":
            game.commit()
            with Game.restore(game.cartridge, game.checkpoint(), ()) as twin:
                assert twin.decision() == decision
                assert twin.choose(1) == game.choose(1)
                assert twin.state_hash() == game.state_hash()
