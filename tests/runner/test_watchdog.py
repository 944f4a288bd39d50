"""A hung process is resumed once and then filed, and a wait is no hang."""

import json
import os
import signal
import time
from contextlib import closing
from pathlib import Path

import pytest

from cyoa_agent.players.base import Choice
from cyoa_agent.runner.watchdog import Hang, HangLog, Watchdog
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
from tests.support.hangs import hanging, hangs_to_come

pytestmark = pytest.mark.skipif(not POSIX, reason="needs POSIX signals")


def finish(process):
    with process:
        try:
            out, err = process.communicate(timeout=240)
        finally:
            process.kill()
    return process.returncode, json.loads(out), err


def log_hang(name, decision, action):
    """As a process does before it is replaced."""
    with closing(RunWriter(reader(name).folder)) as writer:
        HangLog(writer).add(Hang(decision, "Here.", Choice(action)))


def test_an_emulator_that_hangs_twice_fails_the_run_and_costs_nothing(home, unbroken):
    started = spawn("play", "--rom", ROM, "--name", "a", "--json", env=hanging(home, 4, 4))
    code, report, err = finish(started)
    action = unbroken.record(4).outcome.action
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
def test_ctrl_c_during_a_hang_stops_the_run(home):
    process = spawn("play", "--rom", ROM, "--name", "a", "--json", env=hanging(home, 4, seconds=3))
    assert wait_until(lambda: not hangs_to_come(home), process)
    process.send_signal(signal.SIGINT)
    code, report, _ = finish(process)
    assert (code, report["status"], report["turns"]) == (0, "paused", 3)


def test_waiting_restoring_and_playing_slowly_are_no_hangs(monkeypatch):
    play("a", "--max-turns", 0)
    monkeypatch.setattr("cyoa_agent.runner.watchdog.TICK_SECONDS", 0.005)
    monkeypatch.setattr("cyoa_agent.runner.watchdog.hang_seconds", lambda: 0.05)
    frames, restarts = [lambda: 7], []
    with closing(RunWriter(reader("a").folder)) as writer:
        watchdog = Watchdog(writer, lambda: frames[0]())
        with watchdog.waiting(), watchdog.running(lambda: restarts.append("waiting")):
            time.sleep(0.2)
        for name, frames[0] in [("restoring", lambda: None), ("slow", time.monotonic_ns)]:
            with watchdog.running(lambda name=name: restarts.append(name)):
                time.sleep(0.2)
        frames[0] = lambda: 7
        with watchdog.running(lambda: restarts.append("hung")):
            while not restarts:
                time.sleep(0.01)
    assert restarts == ["hung"]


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
