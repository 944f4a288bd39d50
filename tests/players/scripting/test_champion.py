"""The example `champion`: what it reports, when it thinks again, and extreme parties."""

import re
from dataclasses import replace

import pytest

from battle_sandbox.host import example
from cyoa_agent.players.scripting.check import check
from cyoa_agent.players.scripting.player import ScriptBattleState, run_script
from tests.players.scripting.test_fighting import fight_with
from tests.support.battles import battle, results
from tests.support.scenes import mon

CHAMPION = example("champion")
ESTIMATES = """
for member in battle.bench:
    for move, exact in zip(me.foe_moves, member.foe_moves):
        if move.power > 1:
            print(figures(move, member, battle.effectiveness(move, member))[0], exact.expected_damage)
battle.ask()
"""


def test_an_input_that_has_no_weights_is_refused(sandbox):
    source = CHAMPION.replace("member.hp > 0, hp / max_hp,", "member.hp > 0, hp / max_hp, member.level,")
    assert "fitted to 64 inputs, and got 65" in check(source, sandbox).first_error


def test_it_says_what_decided_a_boss_s_round(red, sandbox):
    with battle(red, "Brock", 1, party=[mon("Squirtle", 10, "Tackle", "Bubble")]) as game:
        result = run_script(sandbox, CHAMPION, game.decision(), ScriptBattleState())
    assert result.action == "fight:Bubble"
    assert re.fullmatch(r"Bubble leads Tackle by \d+\.\d: [\w ]+, [\w ]+\n", result.printed)


def test_it_goes_on_with_an_attack_until_it_is_in_danger(red, sandbox):
    with battle(red, "Brock", 1, party=[mon("Squirtle", 10, "Tackle", "Bubble")], bag={"Potion": 2}) as game:
        decision = game.decision()
    first = run_script(sandbox, CHAMPION, decision, ScriptBattleState())
    again = run_script(sandbox, CHAMPION, decision, first.state)
    assert (again.action, again.printed) == ("fight:Bubble", "As before\n")
    for change in ({"hp": 2}, {"status": "poison"}):
        view = replace(decision.view, party=(replace(decision.view.party[0], **change),))
        assert " leads " in run_script(sandbox, CHAMPION, replace(decision, view=view), first.state).printed


def test_its_estimate_for_the_bench_is_near_the_exact_damage(red, sandbox):
    source = CHAMPION.removesuffix("decide()\n") + ESTIMATES
    party = [mon(name, 45) for name in ("Pidgeot", "Golem", "Starmie", "Gengar")]
    with battle(red, "Bruno", 1, party=party) as game:
        result = run_script(sandbox, source, game.decision(), ScriptBattleState())
    pairs = [tuple(map(float, line.split())) for line in result.printed.splitlines()]
    assert len(pairs) >= 6, result.error
    assert all(estimate == pytest.approx(exact, rel=0.15, abs=1.5) for estimate, exact in pairs), pairs


def test_a_sure_knockout_is_not_taken_with_rage(red, sandbox):
    with battle(red, "BugCatcher", 1, party=[mon("Tauros", 60, "Rage", "PoisonSting")]) as game:
        assert (
            run_script(sandbox, CHAMPION, game.decision(), ScriptBattleState()).action == "fight:PoisonSting"
        )


@pytest.mark.parametrize(("opponent", "level"), [("Brock", 100), ("Lance", 100), ("Lance", 2)])
def test_it_plays_a_full_party_far_from_the_foe_s_level(red, sandbox, opponent, level):
    """At level 2 nothing can hurt Lance's team, so that battle is lost or stalls."""
    party = [mon(name, level) for name in ("Magikarp", "Metapod", "Golem", "Abra", "Lapras", "Jolteon")]
    with battle(red, opponent, 1, party=party, bag={"Potion": 2, "Revive": 1, "XDefend": 1}) as game:
        outcomes, last = fight_with(game, sandbox, CHAMPION)
    assert (last.error, results(outcomes[-1]) == ["won"]) == ("", level == 100)
