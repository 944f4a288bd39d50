"""Signals, a full disk and a second writer, against real processes."""

import json
import random
import signal
import subprocess
import sys
import time

import pytest

from cyoa_agent.runs.faults import Interrupts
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
    write,
)
from tests.support.marks import split
from tests.support.stand_in import KEY, Rig, record

needs_signals = pytest.mark.skipif(not POSIX, reason="needs POSIX signals and limits")


NEVER_STOPS = """
import time
from cyoa_agent.cli import main
from cyoa_agent.store.writer import RunWriter
RunWriter.write_stopped = lambda writer, stop: time.sleep(600)
main()
"""
"""The command line, but a run that gets to its end stays `running`, so that it cannot outrun its kill."""


def _kill_and_resume(name, kills, last, seed):
    """Kill the run's process at random moments, spread over its decisions, and then let it finish."""
    dice = random.Random(seed)
    for kill in range(kills):
        done = decisions(name)
        goal = min(last, done + dice.randint(0, max(1, (last - done) // (kills - kill + 1))))
        command = [sys.executable, "-c", NEVER_STOPS, "resume", name, "--max-turns", "none"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            try:
                assert wait_until(lambda goal=goal: decisions(name) >= goal and _is_playing(name), process)
                time.sleep(dice.random() * 0.03)
            finally:
                process.kill()
        assert reader(name).report()["status"] == "paused"
    assert cyoa("resume", name, "--max-turns", "none").code == 0
    assert cyoa("replay", name, "--verify").code == 0


def _is_playing(name):
    return reader(name).report()["status"] == "running"


def test_killed_runs_end_as_an_unbroken_one(unbroken):
    play("a", "--max-turns", 0)
    _kill_and_resume("a", 3, unbroken.last().decision // 2, seed=1)
    assert course(reader("a")) == course(unbroken)


@pytest.mark.parametrize("model", split([None, "sonnet", "openai:gpt-6.2-sol"], acceptance=["sonnet"]))
def test_twenty_kills_on_red(red, home, monkeypatch, model):
    with Rig(home, record(home / "recorded", red, "--until", "boulder"), red) as rig:
        for name, value in rig.environment.items():
            monkeypatch.setenv(name, value)
        options = ("--rom", red, "--until", "boulder", *(("--model", model) if model else ()))
        cyoa("play", *options, "--name", "unbroken")
        cyoa("play", *options, "--name", "killed", "--max-turns", 0)
        _kill_and_resume("killed", 20, decisions("unbroken") - 10, seed=model)
        assert rig.service.rejected == []
    killed, unbroken = reader("killed"), reader("unbroken")
    assert killed.report()["status"] == "reached"
    assert course(killed) == course(unbroken)
    assert killed.files() == unbroken.files()
    counts = [
        [issue["count"] for issue in cyoa("issues", name, "--json").json] for name in ("killed", "unbroken")
    ]
    assert counts[0] == counts[1]
    assert not any(KEY.encode() in path.read_bytes() for path in home.rglob("*") if path.is_file())


@needs_signals
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_pauses_and_says_how_to_go_on(number):
    options = ("--player", "random", "--until", "none", "--json")
    with spawn("play", "--rom", ROM, "--name", "a", *options) as process:
        assert wait_until(lambda: decisions("a") > 5, process)
        process.send_signal(number)
        out, err = process.communicate()
    report = json.loads(out)
    assert (process.returncode, report["status"], report["reason"]) == (0, "paused", "interrupted")
    assert "cyoa resume a" in err
    assert cyoa("replay", "a", "--verify", "--json").json["state_hash"] == report["state_hash"]


def test_one_signal_lets_an_action_finish_and_a_second_does_not():
    with Interrupts() as stop:
        with stop.allowed(after=2):
            signal.raise_signal(signal.SIGINT)
        with pytest.raises(KeyboardInterrupt), stop.allowed():
            pytest.fail("the player was asked after a signal")
        with pytest.raises(KeyboardInterrupt), stop.allowed(after=2):
            signal.raise_signal(signal.SIGINT)


@needs_signals
def test_a_full_disk_pauses_and_loses_nothing(unbroken):
    import resource

    play("a", "--max-turns", 3)
    write("a", "/notes/kept.md", "Kept.")
    room = reader("a").folder.trace().size + 9_000

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    with spawn("resume", "a", "--max-turns", "none", "--json", preexec_fn=limit) as process:
        report = json.loads(process.communicate()[0])
    assert (report["status"], process.returncode) == ("paused", 0)
    assert "File too large" in report["reason"]
    assert report["turns"] > 3
    assert cyoa("resume", "a", "--json").json["state_hash"] == unbroken.last().state_hash
    assert cyoa("cat", "a", "/notes/kept.md").out == "Kept.\n"
    assert cyoa("replay", "a", "--verify").code == 0


def test_a_playing_run_is_read_and_helped_but_not_resumed():
    with spawn("play", "--rom", ROM, "--name", "a", "--player", "human") as process:
        while not process.stdout.readline().startswith("Turn 1"):
            assert process.poll() is None
        assert cyoa("show", "a", "--json").json["status"] == "running"
        assert "already playing" in refusal(cyoa("resume", "a"))
        assert "next turn" in write("a", "/notes/hint.md", "Go north.").out
        assert cyoa("cat", "a", "/notes/hint.md").out == "Go north.\n"
        process.communicate("2\n2\n")
    first, second = reader("a").turn(1), reader("a").turn(2)
    assert (first.helped, second.helped) == ([], ["/notes/hint.md"])
    assert "A person wrote /notes/hint.md: Go north." in second.shown.text
    assert "Helped by a person: /notes/hint.md" in cyoa("show", "a", "--turn", 2).out


def test_an_edit_of_a_plain_file_is_taken_in_as_help():
    play("a", "--max-turns", 1)
    files = reader("a").folder.files
    (files / "plan.md").write_bytes("\ufeffMy plan.\r\n".encode())
    (files / "stray.txt").write_text("Not a note.")
    result = cyoa("resume", "a", "--max-turns", 3)
    assert "stray.txt was not taken in" in result.err
    assert [reader("a").turn(turn).helped for turn in (2, 3)] == [["/plan.md"], []]
    assert reader("a").files()["/plan.md"] == "My plan.\n"
