"""A toy game, added as docs/adding-a-game.md says: an emulator, a cartridge and a backend."""

import hashlib
import io
import json
from pathlib import Path
from types import MappingProxyType

import pytest
from PIL import Image
from starlette.testclient import TestClient

from cyoa_agent.emulator import EMULATORS
from cyoa_agent.emulator.base import Emulator
from cyoa_agent.emulator.inputs import A, B
from cyoa_agent.games.cartridge import AnyCartridge, Edition
from cyoa_agent.games.identify import FAMILIES
from cyoa_agent.levels.buttons import ButtonsBackend, Controller
from cyoa_agent.web.app import create_app
from tests.support.commands import course, reader
from tests.support.stand_in import cyoa

ROM = b"TOY CARTRIDGE"
EDITION = Edition("toy", "Toy", levels=("buttons",))
SCREEN_SIZE = (240, 160)
FRAMES_A_PRESS = 10


class ToyEmulator(Emulator):
    """Its state is one number, which every frame's buttons change, and its screen is that number's colour."""

    name = requirement = "toy"
    buttons = MappingProxyType({"a": A, "b": B})
    frames_per_second = 50.0
    is_monochrome = False

    def __init__(self, rom, save=None):
        self._number = len(rom)

    @classmethod
    def settings(cls):
        return {"toy": "1.0"}

    def hold(self, buttons, frames, render=False):
        for _ in range(frames):
            self._number = (self._number * 31 + buttons + 1) % 251

    def screen(self):
        return Image.new("RGB", SCREEN_SIZE, (255, self._number, 7))

    def state_hash(self):
        return hashlib.sha256(self.save_state()).hexdigest()

    def save_state(self):
        return bytes([self._number])

    def load_state(self, state):
        self._number = state[0]

    def close(self):
        pass


class ToyCartridge(AnyCartridge):
    platform = "toy"
    backend = f"{__name__}:ToyBackend"
    edition = EDITION

    def __init__(self, data, path, sha1):
        self.data, self.path, self.sha1 = data, path, sha1

    @classmethod
    def recognise(cls, data, path, sha1):
        return cls(data, path, sha1) if data == ROM else None

    @classmethod
    def edition_of(cls, sha1):
        return EDITION if sha1 == hashlib.sha1(ROM).hexdigest() else None


class ToyBackend(ButtonsBackend):
    """Single presses, with no milestones, no map and an empty view."""

    def __init__(self, cartridge, save):
        super().__init__(cartridge)
        self.console = Controller(EMULATORS[cartridge.platform](cartridge.data, save))

    def start(self, seed):
        self.idle(seed)

    def press(self, button):
        self.console.hold(self.console.emulator.buttons[button], FRAMES_A_PRESS)
        return ""

    def idle(self, frames):
        self.console.hold(0, frames)


@pytest.fixture(autouse=True)
def toy(home, monkeypatch):
    monkeypatch.setitem(EMULATORS, "toy", ToyEmulator)
    monkeypatch.setattr("cyoa_agent.games.identify.FAMILIES", [*FAMILIES, f"{__name__}:ToyCartridge"])
    (home / "toy.gba").write_bytes(ROM)


def play(name, turns, player="random"):
    options = ("--assist", "buttons", "--player", player, "--max-turns", turns)
    result = cyoa("play", "--rom", "toy.gba", "--name", name, "--json", *options)
    assert result.out, result.err
    return result.json


def test_it_is_played_resumed_forked_and_replayed():
    report = play("whole", 12)
    assert (report["cartridge"], report["turns"], report["frames"]) == ("toy", 12, 1 + 12 * FRAMES_A_PRESS)
    assert reader("whole").last().totals.play_seconds == (report["frames"] - report["seed"]) / 50
    assert json.loads(Path("runs/whole/run.json").read_bytes())["emulator"] == {"toy": "1.0"}

    play("pieces", 5)
    cyoa("resume", "pieces", "--max-turns", 12)
    cyoa("fork", "whole", "--turn", 4, "--name", "fork")
    cyoa("resume", "fork", "--max-turns", 12)
    assert course(reader("pieces")) == course(reader("fork")) == course(reader("whole"))
    assert cyoa("replay", "pieces", "--verify").code == 0


def test_it_is_played_from_outside():
    play("outside", 5, player="external")
    assert "press:B" in cyoa("turn", "outside", "--head").out
    assert cyoa("turn", "outside", "press:B").code == 0
    assert reader("outside").last().inputs == f"B{FRAMES_A_PRESS}"


def test_it_is_shown_compared_exported_and_imported():
    play("a", 3)
    assert "Toy" in cyoa("show", "a").out
    assert "Toy" in cyoa("compare", "a").out
    assert cyoa("export", "a", "--out", "a.zip").code == 0
    assert cyoa("import", "a.zip", "--name", "b").code == 0
    assert course(reader("b")) == course(reader("a"))


def test_it_is_viewed_in_colour_at_its_own_size():
    frames = play("a", 6)["frames"]
    expected = ToyEmulator(ROM)
    for record in reader("a").records():
        expected.play(record.inputs)
    with TestClient(create_app(Path("runs")), base_url="http://localhost") as client:
        run_pages = ("", "/turns/3", "/scene?turn=3", "/map?decision=3", "/marks", "/timeline", "/story")
        run_pages += ("/stage", "/status", "/live-states")
        for page in ("", "compare", *(f"runs/a{page}" for page in run_pages)):
            assert client.get(f"/{page}").status_code == 200, page
        still = Image.open(io.BytesIO(client.get("/runs/a/screen.png").content))
        clip = client.get(f"/runs/a/clip.png?start={frames - 6}&step=2&count=3").content
    assert still.size == SCREEN_SIZE
    width, height = SCREEN_SIZE
    last_screen = Image.open(io.BytesIO(clip)).crop((0, 2 * height, width, 3 * height))
    assert last_screen.tobytes() == expected.screen().tobytes()
