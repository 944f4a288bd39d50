"""The sandbox's promises, one decision at a time."""

import ast
import io
import json
import os
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

import battle_sandbox
from battle_sandbox import child, host, limits
from battle_sandbox.battle import Battle
from battle_sandbox.child import execute
from battle_sandbox.data import Action, packed
from battle_sandbox.host import Sandbox
from battle_sandbox.limits import StepBudget
from cyoa_agent.players.scripting.convert import answer, script_input
from cyoa_agent.players.scripting.mock_battles import MockFoe, battle_decision, standard_battles, with_pp
from tests.support.stand_in import cyoa

BATTLES = {name: list(map(script_input, decisions)) for name, decisions in standard_battles().items()}
WILD = BATTLES["wild"][0]
linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


@pytest.mark.parametrize(
    ("battle", "source", "answer"),
    [
        ("wild", "battle.fight('tail whip')", ("fight:TailWhip", None)),
        ("wild", "battle.use_item('POKé BALL')", ("throw:PokeBall", None)),
        ("wild", "battle.switch('gloom')", ("switch:SPROUT", None)),
        ("wild", "battle.use_item('X Attack', battle.me)", ("use:XAttack", None)),
        ("wild", "battle.use_item('Potion')", ("use:Potion", "SHELLBY")),
        ("trainer", "battle.use_item('Ether')", ("use:Ether", "SHELLBY/Bite")),
        ("trainer", "battle.use_item('Ether', battle.me.moves[2])", ("use:Ether", "SHELLBY/Bubblebeam")),
        ("fainted members", "battle.use_item('Revive')", ("use:Revive", "SHELLBY")),
        ("fainted members", "battle.use_item('Revive', target=3)", ("use:Revive", "MAGIKARP")),
        ("asleep", "battle.fight(battle.best_move)", ("fight", None)),
        ("after a faint", "battle.run()", ("switch:SPROUT", None)),
        ("after a faint", "battle.use_item('NoSuchThing')", ("switch:SPROUT", None)),
    ],
)
def test_an_action_comes_back_as_a_row_and_a_value(battle, source, answer):
    action = execute(source, BATTLES[battle][-1]).action
    assert (action.row, action.value) == answer


def test_a_script_may_ask_after_a_faint():
    assert execute("battle.ask('who\\nnext?')", BATTLES["after a faint"][-1]).action == Action(
        "ask", "who next?"
    )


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
    result = execute(source, WILD)
    assert (result.action, result.printed) == (Action("fight", "Bite", "fight:Bite"), "before\n")
    assert execute("battle.ask(battle.memory)", WILD, result.memory).action.name == "{'n': 1}"


def test_memory_keeps_its_types():
    values = """
from collections import Counter, defaultdict, deque
values = {1: (2, [None, 1.5]), "set": {"b", "a"}, (1, 2): float("inf"), "counts": Counter("aab"),
          "lists": defaultdict(list), "recent": deque([1, 2], maxlen=2), "things": [battle.me, battle.foe]}
"""
    saved_memory = execute(values + "battle.memory.update(values)\nbattle.ask()", WILD).memory
    later = """
assert battle.memory == values
battle.memory["lists"]["new"].append(1)
battle.memory["recent"].append(3)
battle.ask([battle.memory["recent"][0], battle.memory["things"][0].hp - battle.me.hp])
"""
    assert execute(values + later, BATTLES["wild"][1], saved_memory).action == Action("ask", "[2, 19]")


def test_what_the_stub_calls_a_list_is_one(sandbox):
    source = """
me, foe, kind = battle.me, battle.foe, battle.species(battle.foe)
lists = [me.types, me.conditions, me.what_if(hp=1).conditions, foe.types, foe.conditions, foe.seen_moves]
lists += [foe.abilities, battle.bag[0].cures, battle.still_wanted, kind.types, kind.learnset, kind.machines]
battle.ask(all(isinstance(each, list) for each in lists))
"""
    result = sandbox.decide(source, WILD, answer=partial(answer, standard_battles()["wild"][0]))
    assert result.action.name == "True"


def test_printing_is_shared_cut_and_harmless():
    source = "def say(): print('a\\x1b[2J', 1, sep='-', end='!')\nsay()\nprint('x' * 9000)\nbattle.ask()"
    printed = execute(source, WILD).printed
    assert printed.startswith("a[2J-1!xxx")
    assert limits.MAX_PRINTED_CHARACTERS - 5 < len(printed) <= limits.MAX_PRINTED_CHARACTERS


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
    monkeypatch.setenv("LD_LIBRARY_PATH", libraries := os.environ.get("LD_LIBRARY_PATH", "/lib"))
    with Sandbox() as sandbox:
        sandbox.decide("battle.ask()", WILD)
        pid = sandbox.pid
        sandbox.decide("1 / 0", WILD)
        assert sandbox.pid == pid
        assert Path(f"/proc/{pid}/environ").read_text() == f"LD_LIBRARY_PATH={libraries}\0PYTHONHASHSEED=0\0"
    assert not Path(f"/proc/{pid}").exists()


@linux
def test_a_decision_shares_one_processor_and_gives_the_others_back(sandbox):
    allowed, during = os.sched_getaffinity(0), []

    def interrupt(question):
        during.extend(map(os.sched_getaffinity, (0, sandbox.pid)))
        raise KeyboardInterrupt

    assert sandbox.decide("battle.ask()", WILD).action
    assert os.sched_getaffinity(0) == allowed
    with pytest.raises(KeyboardInterrupt):
        sandbox.decide("battle.last_round", WILD, answer=interrupt)
    assert during[0] == during[1] and len(during[0]) == 1
    assert os.sched_getaffinity(0) == allowed


@linux
def test_a_system_that_refuses_to_choose_a_processor_still_decides(sandbox, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(os, "sched_setaffinity", refuse)
    assert sandbox.decide("battle.ask()", WILD).action


def test_a_confined_process_cannot_open_a_file(tmp_path):
    (tmp_path / "note").write_text("private")
    code = "from battle_sandbox.child import confine; confine(); print(open('note').read())"
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert (done.stdout, "PermissionError" in done.stderr) == ("", True)


def test_a_source_is_sent_only_when_the_child_lacks_it(monkeypatch):
    sent, pack = [], host.packed
    monkeypatch.setattr(host, "packed", lambda request: sent.append(request["source"]) or pack(request))
    ask, run = "battle.ask()", "battle.run()"
    with Sandbox() as sandbox:
        verbs = [sandbox.decide(source, WILD).action.verb for source in (ask, ask, run, run, ask)]
        sandbox.close()
        verbs.append(sandbox.decide(ask, WILD).action.verb)
    assert verbs == ["ask", "ask", "run", "run", "ask", "ask"]
    assert sent == [ask, None, run, None, ask, ask]


def test_a_child_that_died_between_decisions_is_replaced(sandbox):
    sandbox.decide("battle.ask()", WILD)
    os.kill(sandbox.pid, signal.SIGTERM)
    assert sandbox.decide("battle.run()", WILD).action == Action("run", row="run")


@linux
def test_a_child_that_the_machine_stalled_is_replaced_once(sandbox, monkeypatch):
    sandbox.decide("battle.ask()", WILD)
    os.kill(sandbox.pid, signal.SIGSTOP)
    monkeypatch.setattr(limits, "MAX_WALL_SECONDS", 0.5)
    assert sandbox.decide("battle.run()", WILD).action == Action("run", row="run")
    with monkeypatch.context() as patch:
        patch.setattr(host, "_BOOT", "import time; print('ready', flush=True); time.sleep(60)")
        sandbox.close()
        assert "twice gave no answer" in sandbox.decide("battle.run()", WILD).error
    assert sandbox.decide("battle.run()", WILD).action == Action("run", row="run")


@pytest.fixture
def python_with_libraries(tmp_path, monkeypatch):
    """It behaves as a Python does whose shared library is in no standard folder."""
    python = tmp_path / "python"
    python.write_text(
        f"""#!/bin/sh
        case $LD_LIBRARY_PATH in /opt/python/lib*) ;; *)
            echo "python: error while loading shared libraries: libpython3.so" >&2; exit 127;;
        esac
        echo "python: libz.so.1: no version information available" >&2
        exec "{sys.executable}" "$@"
        """
    )
    python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))


@linux
def test_a_python_that_needs_a_library_path_starts_and_gets_no_key(python_with_libraries, monkeypatch):
    monkeypatch.setenv("LD_LIBRARY_PATH", f"/opt/python/lib:{os.environ.get('LD_LIBRARY_PATH', '')}")
    monkeypatch.setenv("ANTHROPIC_API_KEY", "made-up")
    with Sandbox() as sandbox:
        assert sandbox.decide("if 1 is 1: battle.run()", WILD).action == Action("run", row="run")
        assert b"made-up" not in Path(f"/proc/{sandbox.pid}/environ").read_bytes()


@linux
def test_doctor_says_why_the_sandbox_cannot_start(python_with_libraries, home):
    checks = cyoa("doctor", "--rom", "practice", "--json").json["checks"]
    [detail] = [
        each["detail"] for each in checks if (each["check"], each["status"]) == ("sandbox", "problem")
    ]
    assert "status 127: python: error while loading shared libraries: libpython3.so" in detail
    assert "install" not in detail


@pytest.mark.parametrize(
    ("boot", "cause"),
    [("raise SystemExit(3)", "status 3: it printed nothing"), ("import absent", "No module named 'absent'")],
)
def test_a_sandbox_that_cannot_start_says_why(monkeypatch, boot, cause):
    monkeypatch.setattr(host, "_BOOT", boot)
    error = Sandbox().decide("battle.ask()", WILD).error
    assert error.startswith("the sandbox could not start") and error.endswith(cause)


def test_the_child_replies_in_json_lines():
    replies = io.BytesIO()
    child.serve(io.BytesIO(packed({"source": "battle.run()", "data": WILD})), replies)
    ready, reply = replies.getvalue().splitlines()
    assert (ready, json.loads(reply)["action"][0]) == (b"ready", "run")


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
    battle = Battle(WILD, {}, StepBudget(), partial(answer, standard_battles()["wild"][0]))
    things = (battle, battle.me, battle.foe, battle.best_move, battle.bag[0], battle.species(battle.foe))
    assert declared == {type(t).__name__: {name for name in dir(t) if name[0] != "_"} for t in things}


@pytest.mark.parametrize(
    ("source", "missing_key"),
    [("battle.memory['n']", True), ("1 / 0  # KeyError", False), ("raise ValueError('KeyError')", False)],
)
def test_a_missing_key_is_told_from_other_errors(sandbox, source, missing_key):
    result = sandbox.decide(source, WILD)
    assert result.error
    assert result.missing_key is missing_key


@pytest.mark.parametrize(
    "claim",
    [
        "move in ['bite'] and move in {'bite'} and move in frozenset(['BITE']) and move not in {'dig'}",
        "'bite' in {move} and {move} & {'bite'} and not {move} - {'bite'} and {move} <= {'bite'}",
        "move in {'bite': 1} and {'bite': 1}[move] == {'bite': 1}.get(move) == {move: 1}['bite'] == 1",
        "move in {'bite': 1}.keys() and 'bite' not in {'Bite'} and 'bite' not in {'Bite': 1}",
    ],
)
def test_a_name_matches_in_any_spelling_in_any_collection(claim):
    assert execute(f"move = battle.me.moves[0]\nbattle.ask(bool({claim}))", WILD).action.name == "True"


@pytest.mark.parametrize(
    "operation",
    ["d.keys() - []", "[] | d.keys()", "d.keys() & d", "dict.keys(d) ^ set()", "dict(d.items() - [])"],
)
def test_set_operations_on_a_dict_keep_its_order(operation):
    source = f"class Own: pass\nd = {{Own(): n for n in range(40)}}\nbattle.ask([d[k] for k in {operation}])"
    assert execute(source, WILD).action.name == str(list(range(40)))


def test_a_two_turn_move_is_best_only_if_it_is_twice_as_strong():
    source = "battle.ask([battle.me.moves[3].max_damage > battle.best_move.max_damage, battle.best_move])"
    lead = with_pp(standard_battles()["wild"][0].view.party[0], 25, 30, 0, 10)
    data = script_input(battle_decision([lead], [], MockFoe("Raticate", ("Normal",))))
    assert execute(source, data).action.name == "[True, Bite]"


@pytest.mark.parametrize(
    "lines", ["import math, random as dice\ndraw = dice.random", "from random import random as draw"]
)
def test_random_is_seeded_by_the_decision(sandbox, lines):
    source = f"battle.foe.stages[1] = set()\n{lines}\nbattle.ask(draw())"
    hurt = WILD | {"foe": WILD["foe"] | {"hp": 1}}
    first, again, other = (sandbox.decide(source, each).action.name for each in (WILD, WILD, hurt))
    assert first == again != other


def test_a_move_in_the_memory_of_a_released_run_has_its_figures():
    move = {"name": "Bite", "usable": True, "pp": 3, "min_damage": 8, "max_damage": 12}
    member = {"slot": 0, "name": "A", "types": [], "hp": 1, "max_hp": 1}
    member["moves"] = [move | {"hit_chance": 0.5, "ko_chance": 0}]
    saved = json.dumps(["dict", [["ace", ["Member", member]]]])
    assert (
        execute("battle.ask(battle.memory['ace'].best_move.expected_damage)", WILD, saved).action.name
        == "5.0"
    )


def test_an_item_in_the_memory_of_a_released_run_loads():
    item = {"name": "Potion", "count": 3, "role": "heal", "uses": [[0, ""]]}
    saved = json.dumps(["dict", [["item", ["Item", item]]]])
    source = (
        "item = battle.memory['item']\nbattle.ask([item in battle.bag, item.count, hasattr(item, 'uses')])"
    )
    assert execute(source, WILD, saved).action.name == "[True, 3, False]"
