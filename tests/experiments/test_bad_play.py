"""However a player gets out of an attempt, the attempt counts against it."""

import json
import signal
import sys
from pathlib import Path

import pytest

import cyoa_agent
from cyoa_agent.core.vocabulary import InvalidChoice
from tests.support.cluster import dask_cluster
from tests.support.commands import POSIX, reader, refusal
from tests.support.evals import PRACTICE, evaluate
from tests.support.stand_in import calls, choose, cyoa

pytestmark = pytest.mark.usefixtures("home")

STARTER = ("--scenarios", "practice-starter", *PRACTICE)
MINE = ("--player", "mine.py:Mine", *STARTER)
PLAYER = """
import os, re, threading, time
import cyoa_agent
from cyoa_agent.players.base import Pause, Stop
from cyoa_agent.players.walkthrough.player import WalkthroughPlayer

def throw(error):
    raise error

def swallow_everything():
    while True:
        try:
            time.sleep(1)
        except BaseException:
            pass

WAYS = [{ways}]

class Mine(WalkthroughPlayer):
    @classmethod
    def create(cls, context, state):
        player = super().create(context, state)
        player.way = WAYS[context.settings.seed - 1]
        if player.way == "create":
            raise ValueError("not this seed")
        return player

    def choose(self, turn):
        if turn.number == 2 and self.way and not self.way.startswith("later "):
            return eval(self.way)
        return super().choose(turn)

    def state(self):
        if self.way.startswith("later "):
            eval(self.way[6:])
        return super().state()
"""


def attempts(*ways):
    """An eval with a seed for each way to play. An empty one solves the scenario."""
    Path("mine.py").write_text(PLAYER.format(ways=", ".join(map(repr, ways))))
    return evaluate(*MINE, "--repeats", len(ways))


def assert_one_success(result, reasons):
    [score] = result.json["overall"]
    assert (result.code, score["solved"], score["attempts"]) == (0, 1, len(reasons) + 1), result.err
    for run, reason in zip(result.json["runs"][1:], reasons, strict=True):
        assert run["verdict"] == "failed" and reason in run["reason"]


def test_one_success_in_three_is_a_third_and_its_cost_is_not_known():
    result = attempts("", "cyoa_agent.Choice('fly:Moon')", "1 / 0")
    assert_one_success(result, ["chose badly at turn 2, 15 times", "ZeroDivisionError"])
    assert (result.json["cost_known"], result.json["overall"][0]["mean_cost_usd"]) == (False, None)
    again = cyoa("eval", *MINE)
    assert "0 of 3 attempts to play" in again.err
    assert "1/3" in again.out and "33%" in again.out and "unknown" in again.out
    assert "$0.00" not in again.out + result.err and "free" not in result.err


@pytest.mark.acceptance
@pytest.mark.skipif(not POSIX, reason="needs POSIX signals")
def test_no_way_out_drops_an_attempt():
    ways = {
        "None": "must return a cyoa_agent.Choice",
        "throw(Pause.because('I am losing'))": "gave up: I am losing",
        "throw(Pause(Stop(reason='max-cost')))": "gave up",
        "throw(KeyboardInterrupt())": "KeyboardInterrupt",
        "exit(0)": "SystemExit",
        "os._exit(0)": "at turn 2: its process exited with code 0",
        "os.kill(os.getpid(), 9)": "at turn 2: its process was ended by signal 9",
        "create": "not this seed",
    }
    assert_one_success(attempts("", *ways), list(ways.values()))


@pytest.mark.acceptance
def test_a_hang_fails_the_attempt(monkeypatch):
    monkeypatch.setenv("CYOA_HANG_SECONDS", "3")
    monkeypatch.setattr("cyoa_agent.support.liveness.PLAYER_FACTOR", 2)
    leaves_a_thread = "later threading.Thread(target=swallow_everything).start()"
    ways = {
        "swallow_everything()": "hung at turn 2, for 6 s",
        "re.match('(a+)+b', 'a' * 99)": "hung at turn 2",  # It never lets another thread run.
        "later time.sleep(999)": "hung in `state`",
    }
    assert_one_success(attempts(leaves_a_thread, *ways), list(ways.values()))


def test_a_player_that_only_crashed_is_not_measured_and_goes_on_once_it_is_fixed():
    result = attempts("1 / 0")
    assert (result.code, result.json["results"][0]["attempts"]) == (1, 0)
    assert "Not counted, 1 attempt" in result.err and "ZeroDivisionError" in result.err
    assert "higher --budget" not in result.err
    assert_one_success(attempts(""), [])
    assert len(list(Path("runs/.evals/crashed").glob("*/trace.jsonl"))) == 1


def test_a_users_player_is_corrected_as_a_model_is(stand_in):
    class Stubborn(cyoa_agent.Player):
        def choose(self, turn):
            turns.append(turn)
            return cyoa_agent.Choice("fly:Moon")

    class Responder:
        def answer(self, request):
            return calls(choose("fly:Moon"))

    turns = []
    stand_in.service.responder = Responder()
    [run] = evaluate("--model", "haiku", *STARTER, "--repeats", 1).json["runs"]
    assert "no valid choice" in run["reason"]
    assert run["verdict"] == "failed"
    with pytest.raises(InvalidChoice):
        cyoa_agent.play(Stubborn(), scenario="practice-starter")
    assert len(turns) == stand_in.service.requests
    error = turns[1].notices[-1]
    assert turns[1].text == f"{turns[0].text}\n{error}"
    assert json.dumps(error)[1:20] in (reader(run["run"]).folder.path / "logs/messages.jsonl").read_text()


@pytest.mark.skipif(not POSIX, reason="needs POSIX signals")
def test_a_real_interrupt_is_no_failure_although_the_player_catches_it():
    class Tidy(cyoa_agent.Player):
        def choose(self, turn):
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                sys.exit(1)

    with pytest.raises(KeyboardInterrupt):
        cyoa_agent.play(Tidy(), scenario="practice-starter", name="a")
    assert reader("a").report()["reason"] == "interrupted"


def test_an_unknown_cost_is_not_nothing_in_a_batch_or_a_run():
    Path("mine.py").write_text(PLAYER.format(ways="''"))
    Path("b.yaml").write_text("rom: practice\nplayers: ['mine.py:Mine']\nmax_turns: 1\n")
    for words in (("batch", "b.yaml"), ("play", "--rom", "practice", *MINE[:2], "--max-turns", 1)):
        result = cyoa(*words)
        assert result.code == 0 and "unknown" in result.out and "$0.00 " not in result.out


def test_a_corrected_player_plays_on():
    class Learner(cyoa_agent.Player):
        def choose(self, turn):
            plain = next(row.id for row in turn.rows if not row.value)
            return cyoa_agent.Choice(plain if "Error: " in turn.text else "fly:Moon")

    assert cyoa_agent.play(Learner(), scenario="practice-starter", max_turns=2).report()["turns"] == 2


@pytest.mark.acceptance
def test_an_import_error_on_a_cluster_is_named(home, monkeypatch):
    Path("site-packages").mkdir()  # An installed module is not sent to the workers.
    Path("site-packages/not_on_the_workers.py").touch()
    monkeypatch.syspath_prepend(home / "site-packages")
    Path("mine.py").write_text("import not_on_the_workers\n" + PLAYER.format(ways="''"))
    Path("b.yaml").write_text("rom: practice\nplayers: ['mine.py:Mine']\nmax_turns: 1\n")
    with dask_cluster(home) as cluster:
        for words in (("eval", *MINE, "--repeats", 1), ("batch", "b.yaml")):
            result = cyoa(*words, "--cluster", cluster.address, "--json")
            assert result.code == 1
            assert "No module named 'not_on_the_workers'" in result.json["runs"][0]["reason"]
            assert "higher --budget" not in result.err and "raise any limit" not in result.err


@pytest.mark.parametrize(
    ("command", "hang"),
    [(("eval", *MINE), "time.sleep(999)"), (("batch", "b.yaml"), "while True: pass")],
    ids=["eval", "batch"],
)
def test_a_file_that_hangs_on_import_is_refused(monkeypatch, command, hang):
    monkeypatch.setenv("CYOA_HANG_SECONDS", "1")
    monkeypatch.setattr("cyoa_agent.support.liveness.PLAYER_FACTOR", 0.25)
    Path("mine.py").write_text(f"import time\nwhile True:\n  try:\n    {hang}\n  except Exception: pass\n")
    Path("b.yaml").write_text("rom: practice\nplayers: [mine.py:Mine]\nseeds: [1]\n")
    handler = signal.getsignal(signal.SIGINT)
    assert "Timeout: it ran for 0.25 s (mine.py, line 4)" in refusal(cyoa(*command))
    assert signal.getsignal(signal.SIGINT) is handler
