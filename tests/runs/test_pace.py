"""`--pace`, on a clock that only sleeping moves."""

import time
from itertools import pairwise

import pytest

from cyoa_agent.runs.pace import LEAD_SECONDS
from tests.support.commands import course, cyoa, play, reader
from tests.support.stand_in import Clock

FRAMES_A_SECOND = 4_194_304 / 70_224


def test_each_decision_is_made_as_the_picture_comes_to_it(unbroken, home, monkeypatch):
    clock = Clock(time.time())
    for module in ("pace", "recorder"):
        monkeypatch.setattr(f"cyoa_agent.runs.{module}.time", clock)
    play("a", "--pace", "--max-turns", 6)
    cyoa("resume", "a", "--max-turns", 9)
    records = list(reader("a").records())
    assert course(reader("a")) == course(unbroken)[: len(records)]
    shown = 0.0
    for before, record in pairwise(records):
        assert record.time - records[1].time == pytest.approx(shown, abs=LEAD_SECONDS + 0.1)
        shown += (record.totals.frames - before.totals.frames) / FRAMES_A_SECOND
        shown += min(0.7 + 0.17 * len(record.summary.split()), 5) if record.shown else 0
    assert shown > 5 * LEAD_SECONDS

    paused_at = clock.time()
    cyoa("resume", "a", "--no-pace", "--max-turns", 11)
    assert clock.time() == paused_at
