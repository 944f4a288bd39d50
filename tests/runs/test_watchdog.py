"""A hung action is tried again once and then filed, and a wait is no hang."""

import json
import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

import cyoa_agent
from cyoa_agent.players.base import Choice
from cyoa_agent.runs.faults import Faults, Hang, Hung, Watchdog
from cyoa_agent.runs.mcp_server import ToolHandler
from cyoa_agent.store.writer import RunWriter
from cyoa_agent.support.liveness import Silence
from tests.support.commands import (
    POSIX,
    ROM,
    course,
    cyoa,
    decisions,
    play,
    reader,
    refusal,
    spawn,
    wait_until,
)
from tests.support.hangs import hanging, hangs_to_come, illegal_opcode

pytestmark = pytest.mark.skipif(not POSIX, reason="needs POSIX signals")


def finish(process):
    with process:
        try:
            out, err = process.communicate(timeout=240)
        finally:
            process.kill()
    return process.returncode, json.loads(out), err


def log_hang(name, decision, action):
    """As a batch does for a frozen child."""
    with closing(RunWriter(reader(name).folder)) as writer:
        Faults(writer).add_hang(Hang(decision, "Here.", Choice(action)))


def test_an_emulator_that_hangs_twice_fails_the_run_and_costs_nothing(home, unbroken, monkeypatch):
    action = unbroken.record(4).outcome.action
    hanging(home, monkeypatch, action, action)
    code, report, err = finish(spawn("play", "--rom", ROM, "--name", "a", "--json"))
    assert (code, report["status"], report["turns"]) == (1, "failed", 3)
    assert err.count(f"{action} hung after turn 3; resuming") == 1
    [issue] = cyoa("issues", "a", "--json").json
    assert issue["title"].startswith(f"Hang: {action} in ")
    assert "pyboy.py" in issue["body"] and action in issue["reproduce"][1]
    cyoa("resume", "a")
    assert course(reader("a")) == course(unbroken)


def test_a_hang_elsewhere_is_filed_and_the_run_goes_on():
    play("a", "--max-turns", 1)
    log_hang("a", 1, "talk:Gardener")
    assert cyoa("resume", "a", "--max-turns", 2, "--json").json["turns"] == 2
    assert cyoa("issues", "a", "--json").json == []
    log_hang("a", 2, "talk:Guard")
    assert cyoa("resume", "a", "--max-turns", 3, "--json").json["turns"] == 3
    assert len(cyoa("issues", "a", "--json").json) == 1


def test_a_resume_backs_out_of_an_action_that_always_hangs(unbroken):
    before = play("a", "--max-turns", 1)
    for _ in range(3):
        log_hang("a", 1, unbroken.turn(2).outcome.action)
    report = cyoa("resume", "a", "--max-turns", 2, "--json").json
    assert (report["turns"], report["stalls"], report["state_hash"]) == (2, 1, before["state_hash"])


@pytest.mark.acceptance
def test_ctrl_c_during_a_hang_stops_the_run(home, monkeypatch):
    hanging(home, monkeypatch, "go:Workshop", seconds=3)
    process = spawn("play", "--rom", ROM, "--name", "a", "--json")
    assert wait_until(lambda: not hangs_to_come(home), process)
    process.send_signal(signal.SIGINT)
    code, report, _ = finish(process)
    assert (code, report["status"], report["turns"]) == (0, "paused", 3)


def test_playing_slowly_is_no_hang(monkeypatch):
    monkeypatch.setattr("cyoa_agent.runs.faults.TICK_SECONDS", 0.005)
    monkeypatch.setattr("cyoa_agent.runs.faults.hang_seconds", lambda: 0.05)
    with closing(Watchdog()) as watchdog:
        assert watchdog.watch(lambda: time.sleep(0.2) or "done", time.monotonic_ns) == "done"
        with pytest.raises(Hung):
            watchdog.watch(lambda: endless_loop(None))
        assert watchdog.watch(lambda: "again", time.monotonic_ns) == "again"


def test_one_thread_does_every_action_even_after_an_error():
    with closing(Watchdog()) as watchdog:
        thread = watchdog.watch(threading.current_thread)
        with pytest.raises(ZeroDivisionError):
            watchdog.watch(lambda: 1 / 0)
        assert watchdog.watch(threading.current_thread) is thread is not threading.current_thread()
    thread.join(60)
    assert not thread.is_alive()


def endless_loop(_):
    while True:
        time.sleep(0.001)


def endless_hook(game):
    emulator = game.backend.console.emulator
    emulator.hook(0x40, endless_loop, None)
    emulator.hold(0, 100_000)


def by_resume():
    play("a", "--max-turns", 0)
    cyoa("resume", "a", "--max-turns", 1)


def by_fork():
    play("parent", "--max-turns", 0)
    cyoa("fork", "parent", "--turn", 1, "--max-turns", 1, "--name", "a")


def by_turn():
    play("a", "--player", "external")
    assert "Turn 2" in cyoa("turn", "a", "name:ROBIN").out


def by_mcp():
    play("a", "--player", "external")
    with closing(ToolHandler(reader("a").folder)) as tools, ThreadPoolExecutor(1) as thread:
        arguments = {"action": "name:ROBIN", "summary": "A name.", "turn": 1}
        result = thread.submit(tools.call, "choose_action", arguments, "a client").result()
    assert "Turn 2" in result.content[0].text


def by_python():
    class Live(cyoa_agent.Player):
        asked = 0

        def choose(self, turn):
            self.asked += 1
            return Choice("name:ROBIN")

    player = Live()
    cyoa_agent.play(player, rom=ROM, name="a", max_turns=1)
    assert player.asked == 1


def by_play():
    play("a", "--max-turns", 1)


@pytest.mark.parametrize(
    ("way", "hang"),
    [
        *((way, illegal_opcode) for way in (by_play, by_resume, by_fork, by_turn, by_mcp, by_python)),
        (by_play, endless_loop),
        (by_play, endless_hook),
    ],
)
@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_each_way_of_playing_gets_past_a_hang_and_leaves_no_thread(way, hang, home, unbroken, monkeypatch):
    hanging(home, monkeypatch, "name:ROBIN", hang=hang)
    way()
    assert (hangs_to_come(home), reader("a").last().state_hash) == (0, unbroken.turn(1).state_hash)
    assert "No frame was played" in next(reader("a").folder.log("hangs").read())["detail"]
    for thread in threading.enumerate():
        if thread.name == "action":
            thread.join(60)
            assert not thread.is_alive()


@pytest.mark.acceptance
def test_a_batch_gets_past_a_hang(home, monkeypatch):
    hanging(home, monkeypatch, "name:ROBIN", seconds=3)
    Path("b.yaml").write_text(f"rom: {ROM}\nplayers: [walkthrough]\nmax_turns: 2\n")
    [run] = cyoa("batch", "b.yaml", "--json").json["runs"]
    assert (hangs_to_come(home), run["turns"]) == (0, 2)


@pytest.mark.acceptance
def test_an_eval_gets_past_a_hang(home, monkeypatch):
    hanging(home, monkeypatch, "talk:Keeper", seconds=3)
    result = cyoa("eval", "--player", "walkthrough", "--scenarios", "practice-starter", "--repeats", 1)
    assert (result.code, hangs_to_come(home)) == (0, 0), result.err
    assert "1/1" in result.out


def test_a_machine_that_slept_adds_one_tick(monkeypatch):
    silence = Silence(0.25)
    silence.tick("same")
    for clock in ("time", "monotonic"):
        monkeypatch.setattr(time, clock, lambda: 1e12)
    assert silence.tick("same") == 0.25


@pytest.mark.acceptance
def test_a_slow_model_a_person_and_a_suspended_process_are_left_alone(stand_in, monkeypatch):
    monkeypatch.setenv("CYOA_HANG_SECONDS", "1")
    answer = type(stand_in.actor).answer
    monkeypatch.setattr(type(stand_in.actor), "answer", lambda *given: time.sleep(2) or answer(*given))
    assert (
        finish(spawn("play", "--rom", ROM, "--name", "a", "--model", "haiku", "--max-turns", 1, "--json"))[0]
        == 0
    )
    with spawn("resume", "a", "--player", "human", "--max-turns", 2) as process:
        while not process.stdout.readline().startswith("Turn 2"):
            assert process.poll() is None
        time.sleep(2)
        process.communicate("2\n")
    process = spawn("resume", "a", "--player", "random", "--max-turns", 60, "--until", "none", "--json")
    assert wait_until(lambda: decisions("a") > 5, process)
    process.send_signal(signal.SIGSTOP)
    time.sleep(2)
    process.send_signal(signal.SIGCONT)
    assert finish(process)[1]["turns"] == 60
    assert not reader("a").folder.log("hangs").size


@pytest.mark.acceptance
def test_a_batch_resumes_a_frozen_child_once_and_files_the_second_time(home, monkeypatch):
    monkeypatch.setenv("CYOA_HANG_SECONDS", "2")
    Path("b.yaml").write_text(f"rom: {ROM}\nplayers: [random]\nmax_turns: 100\nuntil: none\n")
    batch = spawn("batch", "b.yaml", "--json")
    for _ in range(2):
        done = max(0, decisions("b-random-1"))
        child = int(next(line for line in batch.stderr if "as process" in line).split()[-1])
        assert wait_until(lambda done=done: decisions("b-random-1") > done + 3, batch)
        assert cyoa("issues", "--json").json == []
        os.kill(child, signal.SIGSTOP)
        assert "hung after turn" in batch.stderr.readline()
    assert finish(batch)[1]["runs"][0]["turns"] == 100
    assert "Hang: the process" in cyoa("issues").out
    assert cyoa("replay", "b-random-1", "--verify").code == 0


def test_a_mistyped_limit_is_named(monkeypatch):
    monkeypatch.setenv("CYOA_HANG_SECONDS", "1 minute")
    assert "CYOA_HANG_SECONDS cannot be '1 minute'" in refusal(cyoa("play", "--rom", ROM))
