"""Battles on the practice cartridge, so that they are tested where Red is absent."""

import random
from collections import Counter
from itertools import pairwise

from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.runs.checkpoints import game_at
from tests.support.battles import foe_hp, is_played, said
from tests.support.scenes import text
from tests.support.stand_in import cyoa, record


def test_random_rows_in_battle_all_work_and_do_what_they_promise(tmp_path):
    run, taken = record(tmp_path, "practice"), Counter()
    for seed, game in enumerate(_battles_of(run)):
        dice = random.Random(seed)
        while (decision := game.decision()).kind != "overworld":
            row, before, shown = dice.choice(decision.rows), foe_hp(game), text(game)
            value = row.value and ("Zed" if row.value.kind == "name" else dice.choice(row.value.options))
            outcome = game.choose(row.id, value)
            assert is_played(outcome), shown
            taken[row.verb] += 1
            same_foe = (now := game.decision().view.battle) and not outcome.battles
            if row.verb == "fight" and same_foe and now.foes_left == decision.view.battle.foes_left:
                dealt, figures = before - foe_hp(game), row.figures
                if dealt and "lucky blow" not in said(outcome).lower():
                    weakened_first = "loses some attack" in said(outcome).rpartition(" tries ")[0]
                    least = 1 if weakened_first else figures["min_damage"]
                    assert least <= dealt <= figures["max_damage"], (shown, said(outcome))
                    taken["hits"] += 1
    assert {"fight", "switch", "use", "throw", "run", "hits"} <= set(taken)


def _battles_of(run):
    """A game at the start of each of the run's battles, under several kinds of luck."""
    cartridge, records = load_cartridge("practice"), list(run.records())
    for before, first in pairwise(records):
        if first.kind == "battle" != before.kind:
            for luck in range(4):
                with game_at(run, before, cartridge) as game:
                    game.idle(luck)
                    yield game


def test_a_script_fights_is_reported_and_is_benched(home, tmp_path):
    run = record(tmp_path, "practice", "--script", "simple")
    path = run.folder.path
    assert any("Script: beat " in each.shown.text for each in run.records() if each.shown)
    newest = cyoa("ls", path, "/battles").out.split()[0]
    assert "Result: won." in cyoa("cat", path, newest).out
    (tmp_path / "idle.py").write_text(
        "battle.fight(min(battle.me.moves, key=lambda m: (not m.usable, m.power)))"
    )
    ranked = cyoa(
        "script", "bench", tmp_path / "idle.py", "simple", "--run", path, "--seeds", 1, "--json"
    ).json
    assert [each["script"] for each in ranked["scripts"]] == ["simple", str(tmp_path / "idle.py")]
    assert ranked["scripts"][0]["wins"] > ranked["scripts"][1]["wins"]
