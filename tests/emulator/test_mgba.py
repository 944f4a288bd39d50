import platform
import sys
from contextlib import closing
from importlib import metadata

import pytest

from cyoa_agent.emulator.inputs import ADVANCE_BUTTONS, A
from cyoa_agent.emulator.mgba import MgbaEmulator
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
