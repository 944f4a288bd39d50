"""Scripts in real battles, one decision at a time."""

import random

import pytest

from battle_sandbox.host import EXAMPLES, example
from cyoa_agent.players.scripting.convert import is_scriptable
from cyoa_agent.players.scripting.player import MAX_IDLE_DECISIONS, ScriptBattleState, run_script
from tests.games.gen1.mechanics.test_brawls import random_answer, random_battle
from tests.support.battles import ASLEEP, battle, is_played, results
from tests.support.scenes import mon, play, refresh, text

ATTACK = "battle.fight(battle.best_move)"
PAIR = [mon("Squirtle", 20, "Tackle", "Bubble"), mon("Pidgey", 20, "Gust")]


def fight_with(game, sandbox, source):
    """Until the script gives no action or has nothing to decide. Gives the outcomes and the last advice."""
    outcomes, state, result = [], ScriptBattleState(), None
    while is_scriptable(game.decision()):
        result = run_script(sandbox, source, game.decision(), state)
        if not result.action:
            break
        state = result.state
        outcomes.append(game.choose(result.action, result.value))
        assert is_played(outcomes[-1])
    return outcomes, result


@pytest.mark.parametrize(
    ("foe", "source", "guard", "reason"),
    [
        ("Snorlax", ATTACK, "one_time", "only once"),
        ("Zapdos", "battle.run()", "one_time", "only once"),
        ("Abra", ATTACK, "wanted", "looking for"),
        ("Rattata", "battle.use_item('Master Ball')", "master_ball", "Master Ball"),
    ],
)
def test_what_cannot_be_had_again_goes_to_the_player_unless_allowed(red, sandbox, foe, source, guard, reason):
    place, level = ("PowerPlant", 50) if foe == "Zapdos" else ("Route12", 30)
    with battle(red, foe, level, place=place, party=PAIR, bag={"MasterBall": 1}) as game:
        game.backend.harness_state.set("wanted", ["Abra"])
        refresh(game)
        guarded = run_script(sandbox, source, game.decision(), ScriptBattleState())
        assert (guarded.action, guarded.error) == ("", "")
        assert reason in guarded.reason
        assert run_script(
            sandbox, f"battle.allow('{guard}')\n{source}", game.decision(), ScriptBattleState()
        ).action


def test_a_battle_that_drags_on_goes_to_the_player(red, sandbox):
    with battle(red, "Magikarp", 5, "Splash", party=[mon("Metapod", 9, "Splash", "Tackle")]) as game:
        outcomes, result = fight_with(game, sandbox, "battle.fight('Splash')")
        assert len(outcomes) == MAX_IDLE_DECISIONS
        assert "no progress" in result.reason


def test_a_script_chooses_who_comes_in_and_remembers(red, sandbox):
    source = """
battle.memory["seen"] = battle.memory.get("seen", 0) + 1
if battle.must_switch:
    battle.switch("Pidgey")
if battle.me.species == "Pidgey":
    battle.ask(f"decision {battle.memory['seen']}")
battle.fight("Splash")
"""
    with battle(red, "Youngster", 1, "Swift", party=[mon("Magikarp", 2, hp=1), *PAIR]) as game:
        outcomes, result = fight_with(game, sandbox, source)
        assert [outcome.action for outcome in outcomes] == ["fight:Splash", "switch:Pidgey"]
        assert result.reason.endswith("decision 3")


def test_any_attack_passes_the_turn_while_asleep(red, sandbox):
    with battle(red, "Rattata", 3, party=[PAIR[0]._replace(status=ASLEEP)]) as game:
        assert run_script(sandbox, ATTACK, game.decision(), ScriptBattleState()).action == "fight"


def test_a_ghost_is_not_for_scripts(red):
    with battle(red, "Gastly", 20, place="PokemonTower3F", party=PAIR, bag={"PokeDoll": 1}) as game:
        assert (game.decision().kind, is_scriptable(game.decision())) == ("battle", False)


def test_the_catcher_weakens_a_new_species_and_catches_it(red, sandbox):
    hunter = mon("Butterfree", 20, "Psychic", "Tackle", "SleepPowder")
    with battle(red, "Rhyhorn", 12, party=[hunter], bag={"PokeBall": 9, "MasterBall": 1}) as game:
        outcomes, _ = fight_with(game, sandbox, example("catcher"))
        assert {outcome.action for outcome in outcomes} == {
            "fight:SleepPowder",
            "fight:Tackle",
            "throw:PokeBall",
        }
        assert results(play(game, "keep")) == ["caught"]


def test_the_elite_four_example_brings_in_the_right_attacker_and_beats_lorelei(red, sandbox):
    party = [mon("Charmeleon", 50, "Ember"), mon("Zapdos", 62, "Thunderbolt", "DrillPeck")]
    with battle(red, "Lorelei", 1, party=party, bag={"FullRestore": 9, "Revive": 5}) as game:
        outcomes, _ = fight_with(game, sandbox, example("elite-four"))
        assert (outcomes[0].action, results(outcomes[-1])) == ("switch:Zapdos", ["won"])


@pytest.mark.parametrize(
    ("level", "moves", "first"),
    [(30, ("Strength", "Dig"), "fight:Dig"), (16, ("Scratch", "Growl"), "use:XAttack")],
)
@pytest.mark.parametrize("name", ["tactician", "champion"])
def test_an_example_boosts_only_if_that_shortens_the_battle(red, sandbox, name, level, moves, first):
    party = [mon("Sandslash", level, *moves)]
    with battle(red, "Brock", 1, party=party, bag={"XAttack": 1, "XSpecial": 1}) as game:
        outcomes, _ = fight_with(game, sandbox, example(name))
        assert (outcomes[0].action, results(outcomes[-1])) == (first, ["won"])


@pytest.mark.acceptance
def test_no_example_errs_or_picks_a_missing_row_in_random_battles(red, sandbox):
    for seed in range(1000, 1060):
        dice = random.Random(seed)
        with random_battle(red, dice)[0] as game:
            for _ in range(40):
                if (decision := game.decision()).kind == "overworld":
                    break
                for name in EXAMPLES if is_scriptable(decision) else ():
                    result = run_script(sandbox, example(name), decision, ScriptBattleState())
                    assert not result.error, (seed, name, text(game))
                    assert "The script chose" not in result.reason, (seed, name, text(game))
                game.choose(*random_answer(dice, decision))
