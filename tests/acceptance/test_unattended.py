"""A night with nobody watching: a bad service, a careless model and a hung emulator change nothing."""

import json
import os
import random
from collections import Counter
from itertools import cycle

import pytest

from cyoa_agent.devtools.mock_llm.exchange import Answer
from cyoa_agent.devtools.mock_llm.faults import TRANSIENT
from cyoa_agent.devtools.mock_llm.responder import FAULTY
from cyoa_agent.devtools.mock_llm.rules import Rejected
from tests.support.commands import POSIX, spawn
from tests.support.hangs import hanging, hangs_to_come
from tests.support.stand_in import Rig, calls, choose

pytestmark = pytest.mark.skipif(not POSIX, reason="replaces a process")

BURSTS = [["no-call"] * 5, ["overload"] * 4, ["forbidden"], ["unknown-row"] * 6, ["read"] * 17]


class BadNight:
    """Wraps a responder. At least one request in five meets a fault, singly or in a burst."""

    def __init__(self, rig, bursts_every):
        self.actor, self.service, self.met = rig.actor, rig.service, Counter()
        self.plan = self._plan(bursts_every)
        self.fault = None
        rig.service.responder = self
        rig.service.next_faults = self

    def _plan(self, bursts_every):
        dice, singles, bursts = random.Random(1), cycle(TRANSIENT), cycle(BURSTS)
        while True:
            for faults in [*([next(singles)] for _ in range(bursts_every - 1)), next(bursts)]:
                yield from [None] * dice.randint(3, 5) + faults

    def popleft(self):
        """The service asks for each request's fault."""
        self.fault = next(self.plan)
        self.met[self.fault] += 1
        return self.fault if self.fault in TRANSIENT else None

    def answer(self, request):
        tag = f"{self.service.requests}{FAULTY}"
        match self.fault:
            case "forbidden":
                raise Rejected("Request not allowed.", 403, "permission_error")
            case "unknown-row":
                return Answer(calls(choose("dance")).calls, text=FAULTY, tag=tag)
            case "read":
                return Answer((("read_file", {"path": "/plan.md"}),), text=FAULTY, tag=tag)
        return self.actor.answer(request)


def play_through_a_bad_night(recorded, rom, home, monkeypatch, bursts_every):
    monkeypatch.setattr("cyoa_agent.devtools.mock_llm.service.SILENT_SECONDS", 0.01)
    with Rig(home, recorded, rom) as rig:
        night = BadNight(rig, bursts_every)
        hanging(home, monkeypatch, recorded.record(recorded.last().decision // 2).outcome.action, seconds=5)
        words = ("play", "--rom", rom, "--model", "sonnet", "--max-cost", 100, "--name", "run", "--json")
        with spawn(*words, env=os.environ | rig.environment) as process:
            try:
                out, err = process.communicate(timeout=3000)
            finally:
                process.kill()
    report = json.loads(out)
    print(report["turns"], "turns;", rig.service.requests, "requests;", dict(night.met))
    assert (report["status"], report["state_hash"]) == ("finished", recorded.last().state_hash), report[
        "reason"
    ]
    assert (hangs_to_come(home), err.count("hung after turn")) == (0, 1)
    assert night.met[None] <= 0.8 * rig.service.requests
    assert {fault for burst in BURSTS for fault in burst} <= set(night.met)
    assert set(rig.service.rejected) == {"Request not allowed."}


@pytest.mark.acceptance
def test_the_practice_game(unbroken, home, monkeypatch):
    play_through_a_bad_night(unbroken, "practice", home, monkeypatch, bursts_every=1)


@pytest.mark.acceptance
def test_a_whole_game_of_red(red, walked, home, monkeypatch):
    play_through_a_bad_night(walked("red", 1), red, home, monkeypatch, bursts_every=8)
