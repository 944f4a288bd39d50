import shutil

import pytest

from cyoa_agent.cartridge import load_cartridge
from tests.cartridges import find_rom
from tests.llm.rig import KEY_VARIABLES, Rig, record
from tests.runs.rig import ROM, reader


@pytest.fixture(scope="session")
def practice():
    return load_cartridge("practice").path


@pytest.fixture(scope="session")
def red():
    return find_rom("red")


@pytest.fixture(scope="session")
def blue():
    return find_rom("blue")


def _isolate(monkeypatch, home):
    """No test sees the user's runs, cartridges, tiers, templates or keys."""
    monkeypatch.chdir(home)
    (home / "templates").mkdir()
    (home / "tiers.yaml").touch()
    monkeypatch.setenv("CYOA_TIERS", str(home / "tiers.yaml"))
    monkeypatch.setenv("CYOA_TEMPLATES", str(home / "templates"))
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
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
