import shutil
import time
from contextlib import ExitStack

import pytest

from battle_sandbox.host import Sandbox
from cyoa_agent.games.identify import load_cartridge
from tests.golden.workspace import Workspace
from tests.support.cartridges import find_rom
from tests.support.commands import ROM, reader
from tests.support.stand_in import KEY_VARIABLES, Clock, Rig, record


@pytest.fixture(scope="session")
def practice():
    return load_cartridge("practice").path


@pytest.fixture(scope="session")
def red():
    return find_rom("red")


@pytest.fixture(scope="session")
def blue():
    return find_rom("blue")


@pytest.fixture(scope="session")
def yellow():
    return find_rom("yellow")


@pytest.fixture(scope="session")
def workspace(tmp_path_factory, worker_id):
    """Where the golden runs and other whole games are played. All xdist workers share it."""
    base = tmp_path_factory.getbasetemp()
    return Workspace((base if worker_id == "master" else base.parent) / "workspace")


def _isolate(monkeypatch, home):
    """No test sees the user's runs, cartridges, tiers, templates or keys."""
    monkeypatch.chdir(home)
    (home / "templates").mkdir()
    (home / "tiers.yaml").touch()
    monkeypatch.setenv("CYOA_TIERS", str(home / "tiers.yaml"))
    monkeypatch.setenv("CYOA_TEMPLATES", str(home / "templates"))
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(home / "cache"))
    for name in ("CYOA_RUNS_DIR", "CYOA_ROM", "ANTHROPIC_AUTH_TOKEN", *KEY_VARIABLES):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def home(tmp_path, monkeypatch):
    _isolate(monkeypatch, tmp_path)
    return tmp_path


@pytest.fixture(scope="session")
def unbroken(tmp_path_factory):
    """The walkthrough's whole game, played in one go. Only to be read."""
    home = tmp_path_factory.mktemp("unbroken")
    with pytest.MonkeyPatch.context() as monkeypatch:
        _isolate(monkeypatch, home)
        return record(home / "runs", ROM)


@pytest.fixture
def whole(unbroken, home):
    """A copy of that run, named `whole`."""
    shutil.copytree(unbroken.folder.path, home / "runs" / "whole")
    return reader("whole")


@pytest.fixture
def stand_in(unbroken, home, monkeypatch):
    with Rig(home, unbroken, ROM) as rig:
        for name, value in rig.environment.items():
            monkeypatch.setenv(name, value)
        yield rig


@pytest.fixture
def recorded(unbroken):
    return unbroken


@pytest.fixture
def clock(monkeypatch):
    clock = Clock(time.time())
    monkeypatch.setattr("cyoa_agent.llm.client.time", clock)
    monkeypatch.setattr("cyoa_agent.llm.errors.time", clock)
    monkeypatch.setattr("cyoa_agent.devtools.mock_llm.service.SILENT_SECONDS", 0.01)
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


@pytest.fixture(scope="module")
def sandbox():
    with Sandbox() as sandbox:
        yield sandbox
