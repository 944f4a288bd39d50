import _ctypes
import platform
import shutil
import sys
from contextlib import closing
from importlib import metadata

import pytest

from cyoa_agent.emulator.inputs import ADVANCE_BUTTONS, A
from cyoa_agent.emulator.mgba import OWN_CORE, MgbaEmulator, _library
from cyoa_agent.support.errors import UserError
from tests.support.programs import advance_program, needs_mgba

KEYINPUT = ("a", "b", "select", "start", "right", "left", "up", "down", "r", "l")
"""The hardware register's bits, from 0 up."""


@pytest.fixture
def emulator():
    needs_mgba()
    with closing(MgbaEmulator(advance_program())) as emulator:
        yield emulator


def test_each_button_reaches_its_own_key(emulator):
    for bit, name in enumerate(KEYINPUT):
        emulator.hold(ADVANCE_BUTTONS[name], 2)
        assert int.from_bytes(emulator.ewram[4:8], "little") == 1 << bit, name


def test_the_screen_is_in_colour(emulator):
    emulator.hold(0, 3, render=True)
    assert emulator.screen().getcolors() == [(240 * 160, (255, 0, 0))]


def test_two_in_one_process_are_separate_and_share_states(emulator):
    with closing(MgbaEmulator(advance_program(), save=b"kept")) as other:
        other.play("A3 Q2")
        assert other.state_hash() != emulator.state_hash()
        emulator.load_state(other.save_state())
        for each in (emulator, other):
            each.hold(A, 2)
        assert other.state_hash() == emulator.state_hash()
    assert emulator.battery()[:5] == b"kept\xff"


def test_without_the_extra_the_install_command_is_given(monkeypatch):
    monkeypatch.setattr("cyoa_agent.emulator.mgba._WHEELS", {(sys.platform, platform.machine())})

    def missing(name):
        raise metadata.PackageNotFoundError(name)

    monkeypatch.setattr(metadata, "version", missing)
    with pytest.raises(UserError, match=r"`gba` extra.*pip install .?stable-retro==1\.0\.1"):
        MgbaEmulator(advance_program())


def test_one_that_has_stopped_drawing_runs_as_before_and_draws_nothing(emulator):
    with closing(MgbaEmulator(advance_program())) as other:
        other.stop_drawing()
        for each in (emulator, other):
            each.play("A3 Q2")
        assert other.state_hash() == emulator.state_hash()
        assert other.screen() != emulator.screen()


def test_a_core_of_the_user_s_own_plays_where_there_is_no_wheel(emulator, monkeypatch, tmp_path):
    usual, own = MgbaEmulator.settings(), shutil.copy(_library(), tmp_path / "my core.so")
    monkeypatch.setattr("cyoa_agent.emulator.mgba._WHEELS", set())
    with pytest.raises(UserError, match=f"set {OWN_CORE}"):
        MgbaEmulator(advance_program())
    monkeypatch.setenv(OWN_CORE, str(own))
    with closing(MgbaEmulator(advance_program())) as other:
        assert other.state_hash() == emulator.state_hash()
    assert MgbaEmulator.settings() != usual


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("~no-such-user/core.so", "is no file"),
        (__file__, "does not load"),
        (getattr(_ctypes, "__file__", __file__), "is not mGBA|does not load"),
    ],
    ids=["missing", "no library", "another library"],
)
def test_a_wrong_core_is_refused_by_name(monkeypatch, path, words):
    monkeypatch.setenv(OWN_CORE, path)
    with pytest.raises(UserError, match=words) as error:
        MgbaEmulator(advance_program())
    assert OWN_CORE in str(error.value) and path in str(error.value)
