"""The sandbox's promises, one decision at a time."""

import ast
import io
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import battle_sandbox
from battle_sandbox import limits
from battle_sandbox.api.battle import Battle
from battle_sandbox.child import main as child
from battle_sandbox.child.budget import Meter
from battle_sandbox.child.runner import run_script
from battle_sandbox.data import Action
from battle_sandbox.host import process
from battle_sandbox.host.process import Sandbox
from battle_sandbox.host.test_battles import made_up
from battle_sandbox.host.timing import measure

TRIALS = {trial.name: trial.decisions for trial in made_up()}
WILD = TRIALS["wild"][0]
linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


@pytest.mark.parametrize(
    ("trial", "source", "action"),
    [
        ("wild", "battle.fight('tail whip')", Action("fight", "TailWhip")),
        ("wild", "battle.use_item('POKé BALL')", Action("use", "PokeBall")),
        ("wild", "battle.switch('gloom')", Action("switch", "SPROUT", 2)),
        ("wild", "battle.use_item('X Attack', battle.me)", Action("use", "XAttack")),
        ("wild", "battle.use_item('Potion')", Action("use", "Potion", 0)),
        ("trainer", "battle.use_item('Ether')", Action("use", "Ether", 0, "Bite")),
        ("trainer", "battle.use_item('Ether', battle.me.moves[2])", Action("use", "Ether", 0, "Bubblebeam")),
        ("fainted members", "battle.use_item('Revive')", Action("use", "Revive", 0)),
        ("fainted members", "battle.use_item('Revive', target=3)", Action("use", "Revive", 3)),
        ("asleep", "battle.fight(battle.best_move)", Action("fight")),
        ("after a faint", "battle.run()", Action("switch", "SPROUT", 2)),
        ("after a faint", "battle.use_item('NoSuchThing')", Action("switch", "SPROUT", 2)),
        ("after a faint", "battle.ask('who\\nnext?')", Action("ask", "who next?")),
    ],
)
def test_actions(trial, source, action):
    assert run_script(source, TRIALS[trial][-1]).action == action


def test_nothing_runs_after_an_action():
    source = """
print("before")
battle.memory["n"] = 1
try:
    battle.fight("Bite")
except BaseException:
    print("handler")
    battle.run()
finally:
    battle.memory["n"] = 2
"""
    result = run_script(source, WILD)
    assert (result.action, result.printed) == (Action("fight", "Bite"), "before\n")
    assert run_script("battle.ask(battle.memory)", WILD, result.memory).action.name == "{'n': 1}"


def test_memory_keeps_its_types():
    values = """
from collections import Counter, defaultdict, deque
values = {1: (2, [None, 1.5]), "set": {"b", "a"}, (1, 2): float("inf"), "counts": Counter("aab"),
          "lists": defaultdict(list), "recent": deque([1, 2], maxlen=2), "things": [battle.me, battle.foe]}
"""
    kept = run_script(values + "battle.memory.update(values)\nbattle.ask()", WILD).memory
    later = """
assert battle.memory == values
battle.memory["lists"]["new"].append(1)
battle.memory["recent"].append(3)
battle.ask([battle.memory["recent"][0], battle.memory["things"][0].hp - battle.me.hp])
"""
    assert run_script(values + later, TRIALS["wild"][1], kept).action == Action("ask", "[2, 19]")


def test_printing_is_shared_cut_and_harmless():
    source = "def say(): print('a\\x1b[2J', 1, sep='-', end='!')\nsay()\nprint('x' * 9000)\nbattle.ask()"
    printed = run_script(source, WILD).printed
    assert printed.startswith("a[2J-1!xxx")
    assert limits.PRINTED_CHARACTERS - 5 < len(printed) <= limits.PRINTED_CHARACTERS


def test_every_process_decides_the_same():
    source = """
import random
class Plain: pass
print({None, "sleep", (None, 1), Plain(), *battle.party}, lambda: 0)
print({"a": 1, "b": 2, "c": 3, "d": 4}.keys() | ["e", "f"], random.random())
battle.fight(random.choice(battle.me.moves))
"""
    results = []
    for _ in range(3):
        with Sandbox() as sandbox:
            results += [sandbox.decide(source, WILD), sandbox.decide(source, WILD)]
    assert results[0].action
    assert len(set(results)) == 1


def test_a_script_leaves_nothing_behind(sandbox):
    assert sandbox.decide("hoard = 'x' * 150_000_000\ndef f(): pass\nbattle.ask()", WILD).action
    assert sandbox.decide("other = 'x' * 150_000_000\nbattle.ask()", WILD).action
    assert "hoard is not defined" in sandbox.decide("battle.ask(hoard)", WILD).error


@linux
def test_the_child_is_kept_and_has_none_of_the_users_variables(monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "made-up")
    with Sandbox() as sandbox:
        sandbox.decide("battle.ask()", WILD)
        pid = sandbox.pid
        sandbox.decide("1 / 0", WILD)
        assert sandbox.pid == pid
        assert Path(f"/proc/{pid}/environ").read_bytes() == b"PYTHONHASHSEED=0\0"
    assert not Path(f"/proc/{pid}").exists()


def test_a_confined_process_cannot_open_a_file(tmp_path):
    (tmp_path / "note").write_text("private")
    code = "from battle_sandbox.child.main import confine; confine(); print(open('note').read())"
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert (done.stdout, "PermissionError" in done.stderr) == ("", True)


def test_a_child_that_died_between_decisions_is_replaced(sandbox):
    sandbox.decide("battle.ask()", WILD)
    os.kill(sandbox.pid, signal.SIGTERM)
    assert sandbox.decide("battle.run()", WILD).action == Action("run")


@linux
def test_a_child_that_hangs_without_working_is_killed(sandbox, monkeypatch):
    sandbox.decide("battle.ask()", WILD)
    os.kill(sandbox.pid, signal.SIGSTOP)
    with monkeypatch.context() as patch:
        patch.setattr(limits, "WALL_SECONDS", 0.2)
        assert sandbox.decide("battle.run()", WILD).stopped
    assert sandbox.decide("battle.run()", WILD).action == Action("run")


def test_a_sandbox_that_cannot_start_says_so(monkeypatch):
    monkeypatch.setattr(process, "_BOOT", "raise SystemExit(3)")
    assert "could not start" in Sandbox().decide("battle.ask()", WILD).error


def test_the_child_speaks_json_lines():
    replies = io.BytesIO()
    child.serve(io.BytesIO(json.dumps(["battle.run()", WILD, "", False]).encode() + b"\n"), replies)
    ready, reply = replies.getvalue().splitlines()
    assert (ready, json.loads(reply)[0][0]) == (b"ready", "run")


def test_the_stub_has_exactly_the_fields_that_scripts_have():
    stub = ast.parse(Path(battle_sandbox.__file__).with_name("script.pyi").read_text(encoding="utf-8"))
    declared = {
        node.name: {
            getattr(each, "name", None) or each.target.id
            for each in node.body
            if not isinstance(each, ast.Expr)
        }
        for node in stub.body
        if isinstance(node, ast.ClassDef)
    }
    battle = Battle(WILD, {}, Meter())
    things = (battle, battle.me, battle.foe, battle.best_move, battle.bag[0])
    assert declared == {type(t).__name__: {name for name in dir(t) if name[0] != "_"} for t in things}


def test_the_benchmark_measures():
    figures = measure(20)
    assert figures["decisions"] == 20
    assert 0 < figures["median_ms"] < figures["start_ms"]
