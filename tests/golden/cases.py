"""The golden runs, and how each is played."""

import json
from dataclasses import dataclass

from filelock import FileLock

from tests.golden.transcript import REQUESTS


@dataclass(frozen=True)
class Case:
    cartridge: str
    options: str = ""
    answers_from: str | None = None
    """The case whose choices the stand-in gives."""
    fork_of: str | None = None
    acceptance: bool = False

    @property
    def with_text(self):
        """Only the practice game's text is ours to commit."""
        return self.cartridge == "practice"


def _red_detour(turn):
    """Random play from the middle of the game, which reaches rows that the walkthrough never takes."""
    options = f"--turn {turn} --player random --max-turns {turn + 150}"
    return Case("red", options, fork_of="red-whole", acceptance=True)


CASES = {
    "practice-walkthrough": Case("practice"),
    "practice-random": Case("practice", "--player random --until none --max-turns 300"),
    "practice-detour": Case(
        "practice", "--turn 14 --player random --max-turns 60", fork_of="practice-walkthrough"
    ),
    "practice-greedy": Case("practice", "--player greedy --max-turns 120"),
    "practice-navigator": Case(
        "practice", "--player random --assist navigator --advice route --max-turns 80"
    ),
    "practice-buttons": Case("practice", "--player random --assist buttons --no-text-advance --max-turns 60"),
    "practice-messages": Case("practice", "--model messages", answers_from="practice-walkthrough"),
    "practice-responses": Case("practice", "--model responses", answers_from="practice-walkthrough"),
    "practice-chat": Case("practice", "--model chat", answers_from="practice-walkthrough"),
    "practice-json": Case(
        "practice",
        "--model json --script runs/practice-walkthrough/files/battle-script.py",
        answers_from="practice-walkthrough",
    ),
    "practice-pictures": Case(
        "practice",
        "--turn 38 --model messages --max-turns 47",
        answers_from="practice-navigator",
        fork_of="practice-navigator",
    ),
    "red-quick": Case("red", "--until cascade"),
    "red-whole": Case("red", acceptance=True),
    "blue-whole": Case("blue", acceptance=True),
    "red-random": Case("red", "--player random --max-turns 2000", acceptance=True),
    "red-navigator": Case(
        "red", "--player random --assist navigator --advice all --max-turns 500", acceptance=True
    ),
    "red-messages": Case(
        "red", "--model messages --max-cost none", answers_from="red-whole", acceptance=True
    ),
    **{f"red-detour-{turn}": _red_detour(turn) for turn in (70, 120, 170, 220)},
}


def play(name, workspace, rom):
    """The case's run folder. It is played unless the workspace already has it."""
    folder = workspace.runs / name
    with FileLock(workspace.folder / f"{name}.lock"):  # Another test worker may be playing it.
        if not folder.exists():
            _play(name, workspace, rom)
    return folder


def _play(name, workspace, rom):
    case = CASES[name]
    start = ("fork", play(case.fork_of, workspace, rom)) if case.fork_of else ("play",)
    command = (*start, "--rom", rom, "--name", name, *case.options.split())
    if case.answers_from:
        with workspace.stand_in(play(case.answers_from, workspace, rom)) as (url, requests):
            workspace.cyoa(*command, "--base-url", url)
        (workspace.runs / name / REQUESTS).write_text(json.dumps(requests), encoding="utf-8")
    else:
        workspace.cyoa(*command)
