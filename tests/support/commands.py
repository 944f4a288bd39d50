"""Using the command line as a user does, and comparing the runs that it leaves."""

import os
import shlex
import subprocess
import sys
import time
from pathlib import Path

from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.reader import RunReader
from tests.support.stand_in import cyoa

ROM = "practice"
POSIX = os.name == "posix"


def reader(name):
    return RunReader(RunFolder(Path("runs") / name))


def play(name, *options):
    """Play a new run, and return its JSON."""
    return cyoa("play", "--rom", ROM, "--name", name, "--json", *options).json


def paste(command):
    """Carry out a command that the product printed."""
    return cyoa(*shlex.split(command, posix=POSIX)[1:])


def write(name, path, text):
    Path("written").write_bytes(text if isinstance(text, bytes) else text.encode())
    return cyoa("write", name, path, "--from", "written")


def answer_words(record):
    outcome = record.outcome
    return [outcome.action, *(["--value", outcome.value] if outcome.value else [])]


def answers(run):
    return [answer_words(record) for record in run.records() if record.shown]


def course(run):
    """All of a run that no interruption may change."""
    return [
        (r.decision, r.shown and r.shown.text, answer_words(r), r.inputs, r.state_hash) for r in run.records()
    ]


def refusal(result):
    """The one line with which a user's mistake is answered."""
    assert (result.code, result.out) == (2, "")
    [line] = result.err.splitlines()
    return line


def spawn(*words, **how):
    command = [sys.executable, "-m", "cyoa_agent", *map(str, words)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(command, encoding="utf-8", **pipes | how)


def wait_until(condition, process):
    """False if the process ends first."""
    deadline = time.monotonic() + 120
    while not condition():
        if process.poll() is not None:
            return False
        assert time.monotonic() < deadline
        time.sleep(0.002)
    return True


def decisions(name):
    run = reader(name)
    return run.last().decision if run.folder.path.exists() else -1
