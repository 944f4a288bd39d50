import time
from contextlib import ExitStack

import pytest

from tests.llm.rig import ROM, Clock, Rig


@pytest.fixture
def recorded(unbroken):
    return unbroken


@pytest.fixture
def clock(monkeypatch):
    clock = Clock(time.time())
    monkeypatch.setattr("cyoa_agent.players.model_requests.time", clock)
    monkeypatch.setattr("cyoa_agent.standin.server.SILENT_SECONDS", 0.01)
    return clock


@pytest.fixture
def rig_for(tmp_path, monkeypatch, clock):
    with ExitStack() as opened:

        def make(recorded, rom):
            rig = opened.enter_context(Rig(tmp_path, recorded, rom))
            rig.service.clock = clock.time
            monkeypatch.delenv("ANTHROPIC_AUTH_TOKEN", raising=False)
            for name, value in rig.environment.items():
                monkeypatch.setenv(name, value)
            return rig

        yield make


@pytest.fixture
def rig(rig_for, recorded):
    return rig_for(recorded, ROM)
