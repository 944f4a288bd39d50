"""What the test before arming makes of each kind of script."""

import json
import sys
from pathlib import Path

import pytest
import yaml

from battle_sandbox.child import execute
from battle_sandbox.host import EXAMPLES, example
from cyoa_agent.players.scripting.check import check

CASES = yaml.safe_load(Path(__file__).with_name("cases.yaml").read_text(encoding="utf-8"))
ENDING = "\nif battle.best_move:\n    battle.fight(battle.best_move)\nbattle.ask()\n"


class InProcess:
    """The child's work without the child, where coverage can see it. Only for scripts that end."""

    def decide(self, source, data, memory="", lint=False, answer=None):
        def answer_as_json(question):
            return json.loads(json.dumps(answer(question)))

        return execute(source, json.loads(json.dumps(data)), memory, lint, answer_as_json)


@pytest.mark.parametrize("name", CASES["arms"])
def test_ordinary_python_arms(name, sandbox):
    case = CASES["arms"][name]
    source = case["whole"] if isinstance(case, dict) else case + ENDING
    report = check(source, sandbox)
    assert report.errors == {}
    assert [warning for warning in report.warnings if warning.startswith("line")] == []
    assert check(source, InProcess()).to_json() == report.to_json()


@pytest.mark.parametrize("name", CASES["refused"])
def test_a_faulty_script_is_told_why(name, sandbox):
    case = CASES["refused"][name]
    report = check(case["source"], sandbox)
    assert report.verdict == "refused"
    assert case["says"] in report.text()
    assert check(case["source"], InProcess()).errors == report.errors


@pytest.mark.parametrize("name", CASES["stopped"])
def test_a_runaway_is_stopped_and_the_next_script_runs(name, sandbox):
    case = CASES["stopped"][name]
    if case.get("linux") and sys.platform != "linux":
        pytest.skip("memory is capped only on Linux")
    piece, times = case.get("repeat", ("", 0))
    source = case["source"].replace("REPEAT", piece * times)
    report = check(source, sandbox)
    assert report.verdict == "stopped"
    assert case["says"] in report.text()
    assert check(example("simple"), sandbox).passed
    if "operations" in case["says"] or "100 deep" in case["says"]:
        assert check(source, InProcess()).errors == report.errors


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_examples_arm_without_a_warning(name, sandbox):
    report = check(example(name), sandbox)
    assert (report.errors, report.warnings) == ({}, ())


@pytest.mark.parametrize(
    ("source", "warning"),
    [
        (ENDING, "never heals"),
        ("battle.ask()", "asks in 18 of 18"),
        (
            "for m in battle.me.moves:\n  if m.usable: battle.fight(m)\nbattle.fight()",
            "Bite has no effect on Haunter",
        ),
        ("battle.allow('one_time')\nif battle.is_wild: battle.run()" + ENDING, "runs from a legendary"),
        (
            "count = 0\nif battle.turn == 9: print(cuont)" + ENDING,
            "line 2: cuont is not defined; nearest: count",
        ),
    ],
)
def test_foolish_play_arms_with_a_warning(source, warning):
    report = check(source, InProcess())
    assert report.passed
    assert warning in report.text()


def test_a_script_that_switches_out_at_low_hp_is_not_said_never_to_heal():
    source = "if battle.me.hp_frac < 0.2 and battle.bench: battle.switch(battle.bench[0])" + ENDING
    assert "never heals" not in check(source, InProcess()).text()
