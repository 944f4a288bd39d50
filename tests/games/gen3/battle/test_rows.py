"""FireRed's battle rows, carried out on the cartridge."""

import pytest

from battle_sandbox.host import EXAMPLES, Sandbox, example
from cyoa_agent.players.scripting.convert import is_scriptable, script_input
from cyoa_agent.players.scripting.player import ScriptBattleState, run_script
from tests.support.battles import is_played
from tests.support.firered import scene
from tests.support.gen3 import write
from tests.support.gen3_battles import COUPLE, LASS, TWINS, battle, mon, poke, put, set_ability, set_move

slow = pytest.mark.acceptance
STARMIE = mon("Starmie", 40, "Surf", "Psychic", "Recover", "Thunderbolt")
GOLEM = mon("Golem", 40, "Earthquake", "RockThrow", "Harden")
MAGIKARP = mon("Magikarp", 5, "Splash")


@pytest.fixture(scope="module")
def sandbox():
    started = Sandbox()
    yield started
    started.close()


def rows(game):
    return {row.id: row for row in game.decision().rows}


def reasons(game):
    return {row.id: row.reason for row in game.decision().unavailable}


def done(game, action, value=None):
    outcome = game.choose(action, value)
    assert is_played(outcome), outcome
    return outcome


def scripted(game, sandbox, source):
    result = run_script(sandbox, source, game.decision(), ScriptBattleState())
    assert not result.error
    return result


def test_nothing_hidden_reaches_a_row_or_a_script():
    with battle([STARMIE, GOLEM], "Poliwag", 60) as game:
        poke(game, 1, hp=140, max_hp=140)
        set_ability(game, 1, "WaterAbsorb")
        game.idle(0)
        before = game.decision()
        poke(game, 1, stats=[1, 2, 3, 4, 5], hp=123, max_hp=123, ivs=7, friendship=3, item=179)
        set_ability(game, 1, "Damp")
        set_move(game, 1, "Explosion")
        game.idle(0)
        assert (game.decision(), script_input(game.decision())) == (before, script_input(before))
        surf = before.view.battle.attacks[0][0]
        assert (surf.min_damage, surf.hit_chance, surf.max_damage > 0) == (0, 0.5, True)
        assert "ability WaterAbsorb or Damp" in before.prompt

        set_ability(game, 1, "WaterAbsorb")
        set_move(game, 1, "Splash")
        done(game, "fight:Surf")
        foe = game.decision().view.battle.foe
        assert (foe.abilities, foe.seen_moves) == (("WaterAbsorb",), ("Splash",))
        assert rows(game)["fight:Surf"].label.endswith("no effect")


def test_each_of_a_pair_chooses_its_own_target(sandbox):
    with battle([STARMIE, GOLEM, MAGIKARP], TWINS) as game:
        set_move(game, 1, "Splash")  # Follow Me would draw the attack.
        assert rows(game)["fight:Psychic"].value.options == ("Clefairy", "Jigglypuff", "Golem")
        assert (rows(game)["fight:Surf"].value, reasons(game)["switch:Golem"]) == (None, "already in battle")
        aimed = scripted(game, sandbox, "battle.fight(battle.me.moves[1].against(battle.foes[1]))")
        assert (aimed.action, aimed.value) == ("fight:Psychic", "Jigglypuff")
        done(game, aimed.action, aimed.value)
        assert "hits Starmie too" in rows(game)["fight:Earthquake"].label
        done(game, "fight:Harden")
        now = game.decision().view.battle
        assert (now.foe.species, now.foe.hp_frac, now.other_foe, now.turn) == ("Clefairy", 1, None, 2)


@slow
def test_a_pair_switches_and_faints():
    with battle([MAGIKARP, STARMIE, GOLEM, mon("Abra", 5, "Teleport"), STARMIE], COUPLE) as game:
        done(game, "switch:Golem")
        assert reasons(game)["switch:Golem"] == "already chosen"
        for foe in (1, 3):
            set_move(game, foe, "Swift")
        done(game, "switch:Abra")
        view = game.decision().view
        assert [member.ref for member in view.party] == ["Magikarp", "Starmie", "Golem", "Abra", "Starmie.2"]
        assert (view.battle.must_switch, view.battle.active, view.battle.ally) == (True, 3, 2)
        done(game, "switch:Starmie.2")
        assert (game.decision().view.battle.active, game.decision().view.battle.ally) == (2, 4)


@slow
@pytest.mark.parametrize("action", ["run", "switch:Golem"])
def test_a_trap_is_hidden_until_it_bars_the_way(action, sandbox):
    with battle([STARMIE, GOLEM], "Diglett", 10) as game:
        set_ability(game, 1, "ArenaTrap")
        assert game.decision().view.battle.escape_chance == 0.5
        assert game.choose(action).status == "interrupted"
        assert reasons(game)["run"] == reasons(game)["switch:Golem"] == "Diglett's ArenaTrap prevents it"
        for source in ("battle.run()", "battle.switch(1)"):
            assert scripted(game, sandbox, source).action.startswith("fight:")


@slow
def test_items_reach_the_member_that_was_named():
    bag = {
        "Potion": 1,
        "Ether": 1,
        "XSpecial": 1,
        "OranBerry": 1,
        "Revive": 1,
        "FullHeal": 1,
        "MasterBall": 1,
    }
    party = [{**STARMIE, "hp": 10, "pp": 1}, GOLEM, {**MAGIKARP, "hp": 0}]
    with battle(party, "Metapod", 5, bag=bag | {"PokeFlute": 1}) as game:
        done(game, "switch:Golem")
        poke(game, 0, status2=3)
        poke(game, 1, status=5)
        game.idle(0)
        uses = [
            ("PokeFlute", None),
            ("Potion", "Starmie"),
            ("OranBerry", "Starmie"),
            ("Ether", "Starmie/Recover"),
        ]
        for item, whom in [*uses, ("Revive", "Magikarp"), ("XSpecial", None), ("FullHeal", None)]:
            done(game, f"use:{item}", whom)
        view = game.decision().view
        assert (view.party[0].hp, view.party[0].moves[2].pp, view.party[2].hp > 0) == (40, 11, True)
        golem = view.battle.matchups[1]
        assert (golem.stages["special_attack"], golem.conditions, view.battle.foe.status) == (1, (), None)
        assert [each.result for each in done(game, "throw:MasterBall").battles] == ["caught"]


@slow
@pytest.mark.parametrize(
    ("move", "barred"),
    [("Taunt", ["Recover"]), ("Torment", ["Surf"]), ("Encore", ["Psychic", "Recover", "Thunderbolt"])],
)
def test_a_barred_move_has_no_row(move, barred):
    with battle([STARMIE], "Slowbro", 70) as game:
        set_move(game, 1, move)
        done(game, "fight:Surf")
        assert [row.target for row in reasons(game)] == barred
        set_move(game, 1, "Splash")
        done(game, next(iter(rows(game))))


@slow
def test_with_no_pp_it_struggles_and_after_a_faint_may_run():
    with battle([{**STARMIE, "pp": 0, "hp": 1}, GOLEM, GOLEM], "Metapod", 30) as game:
        done(game, "fight")
        assert game.decision().view.battle.must_switch
        assert [each.ending for each in done(game, "run").battles] == ["you fled"]


@slow
def test_a_baton_is_passed_and_a_shift_is_offered():
    with battle([mon("Eevee", 40, "BatonPass", "Tackle"), GOLEM, STARMIE], LASS) as game:
        put(game, "gBattleScripting", "B", 0, offset=0x1D)  # The Shift style.
        done(game, "fight:BatonPass")
        assert game.decision().prompt.endswith("Eevee passes the baton: who comes in?")
        done(game, "switch:Starmie")
        done(game, "fight:Surf")
        assert game.decision().prompt == "Lass is about to send out Pidgey."
        done(game, "switch:Golem")
        assert game.decision().view.battle.active == 1


@slow
def test_bait_and_rocks_change_the_chance_to_catch():
    with scene("FuchsiaCitySafariZoneEntrance", (4, 5), after="Soul", money=500) as game:
        done(game, "go:SafariZoneCenter")
        done(game, "hunt")
        write(
            game,
            game.backend.ctx.state.pointer(game.cartridge.profile.symbols["gBattleStruct"]) + 0x7B,
            b"\0\x08",
        )
        chances = []
        for action in ("bait", "rock"):
            done(game, action)
            chances.append(rows(game)["throw:SafariBall"].figures["catch_chance"])
        assert 0 < chances[0] < chances[1] < 1
        done(game, "throw:SafariBall")
        assert game.backend.ctx.state.safari_left()[1] == 29


@slow
def test_a_ghost_cannot_be_fought_or_caught():
    with scene("PokemonTower6F", (11, 14), after="tower_rival", bag={"PokeDoll": 1, "PokeBall": 1}) as game:
        game.choose("go:PokemonTower7F")
        assert "Marowak" not in str(script_input(game.decision())) + game.decision().prompt
        assert reasons(game).keys() == {"fight", "throw:PokeBall"}
        assert [each.result for each in done(game, "use:PokeDoll").battles] == ["fled"]


@slow
@pytest.mark.parametrize("name", EXAMPLES)
@pytest.mark.parametrize("trainer", [LASS, TWINS])
def test_a_script_for_red_wins_unchanged(name, trainer, sandbox):
    party = [mon("Ivysaur", 28), mon("Kadabra", 28), mon("Geodude", 26)]
    with battle(party, trainer, bag={"SuperPotion": 2, "XSpecial": 1}) as game:
        while game.decision().view.battle:
            result = scripted(game, sandbox, example(name)) if is_scriptable(game.decision()) else None
            outcome = done(game, *((result.action, result.value) if result else (1,)))
        assert outcome.battles[-1].result == "won"


def test_guard_spec_is_not_offered_again_until_its_mist_lifts():
    with battle([MAGIKARP], "Magikarp", 5, bag={"GuardSpec": 2}) as game:
        done(game, "use:GuardSpec")
        for _ in range(4):
            assert reasons(game)["use:GuardSpec"] == "already in effect"
            done(game, "fight:Splash")
        done(game, "use:GuardSpec")
