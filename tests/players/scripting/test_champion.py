"""The example `champion`: its network's arithmetic, what it reports, and extreme parties."""

import re

import pytest

from battle_sandbox.host import example
from cyoa_agent.players.scripting.check import check
from cyoa_agent.players.scripting.player import ScriptBattleState, run_script
from tests.players.scripting.test_fighting import fight_with
from tests.support.battles import battle, results
from tests.support.scenes import mon

CHAMPION = example("champion")
PLAIN_PRODUCTS = """
for table in WEIGHTS.replace("\\n", "").split("#")[1:]:
    rows = table.split("!")
    inputs = [(index * 7919 % 2001 - 1000) * bool(index % 3) for index in range(len(rows) - 1)]
    for unit, value in enumerate(layer(rows, inputs, relu=False)):
        assert value == sum([(ord(row[unit]) - ord("S")) * x for row, x in zip(rows, [256, *inputs])]) // 32
battle.ask()
"""


def test_the_long_integers_give_what_plain_products_do(sandbox):
    source = CHAMPION.removesuffix("decide()\n") + PLAIN_PRODUCTS
    assert check(source, sandbox).passed
    assert not check(source.replace("(8 * total)", "(4 * total)"), sandbox).passed


def test_an_input_that_has_no_weights_is_refused(sandbox):
    source = CHAMPION.replace("member.hp > 0, hp / max_hp,", "member.hp > 0, hp / max_hp, member.level,")
    assert "fitted to other inputs" in check(source, sandbox).first_error


def test_it_says_what_decided_a_boss_s_round(red, sandbox):
    with battle(red, "Brock", 1, party=[mon("Squirtle", 10, "Tackle", "Bubble")]) as game:
        result = run_script(sandbox, CHAMPION, game.decision(), ScriptBattleState())
    assert result.action == "fight:Bubble"
    assert re.fullmatch(r"Bubble leads Tackle by \d+\.\d: [\w ]+, [\w ]+\n", result.printed)


@pytest.mark.parametrize(("opponent", "level"), [("Brock", 100), ("Lance", 100), ("Lance", 2)])
def test_it_plays_a_full_party_far_from_the_foe_s_level(red, sandbox, opponent, level):
    """At level 2 nothing can hurt Lance's team, so that battle is lost or stalls."""
    party = [mon(name, level) for name in ("Magikarp", "Metapod", "Golem", "Abra", "Lapras", "Jolteon")]
    with battle(red, opponent, 1, party=party, bag={"Potion": 2, "Revive": 1, "XDefend": 1}) as game:
        outcomes, last = fight_with(game, sandbox, CHAMPION)
    assert (last.error, results(outcomes[-1]) == ["won"]) == ("", level == 100)
