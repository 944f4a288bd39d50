"""Cartridges with no profile, played by their buttons."""

import hashlib
import io
import shutil
from pathlib import Path

import pytest
from PIL import Image
from starlette.testclient import TestClient

from cyoa_agent.emulator.mgba import OWN_CORE, MgbaEmulator, _library
from cyoa_agent.games.game import Game
from cyoa_agent.games.identify import rom_folder
from cyoa_agent.web.app import create_app
from tests.support.cartridges import find_rom
from tests.support.commands import course, reader, refusal
from tests.support.programs import advance_program, colour_program, needs_mgba
from tests.support.stand_in import cyoa

pytestmark = pytest.mark.usefixtures("home")


def written(kind, practice=None):
    if kind == "gba":
        needs_mgba()
    if kind == "gb":  # With a title of its own, no profile knows it.
        data = bytearray(practice.read_bytes())
        data[0x134:0x136] = data[0x134:0x136][::-1]
    else:
        data = colour_program() if kind == "gbc" else advance_program()
    path = Path(f"game.{kind}").resolve()
    path.write_bytes(data)
    return path


def play(rom, name, turns, *more):
    options = ("--assist", "buttons", "--player", "random", "--max-turns", turns, *more)
    result = cyoa("play", "--rom", rom, "--name", name, "--json", *options)
    assert result.out, result.err
    return result.json


def watched(name, picture="screen.png"):
    with TestClient(create_app(Path("runs")), base_url="http://localhost") as client:
        assert client.get(f"/runs/{name}").status_code == 200
        assert client.get(f"/runs/{name}/clip.png?start=100&step=2&count=3").status_code == 200
        return Image.open(io.BytesIO(client.get(f"/runs/{name}/{picture}").content)).convert("RGB")


@pytest.mark.parametrize("kind", ["gb", "gbc", "gba"])
def test_it_is_played_resumed_forked_replayed_imported_and_watched(kind, practice):
    rom = written(kind, practice)
    assert play(rom, "whole", 5)["turns"] == 5
    play(rom, "pieces", 2)
    cyoa("resume", "pieces", "--max-turns", 5)
    cyoa("fork", "whole", "--turn", 3, "--name", "fork")
    cyoa("resume", "fork", "--max-turns", 5)
    cyoa("export", "whole", "--out", "a.zip")
    assert cyoa("import", "a.zip", "--name", "copy").code == 0
    for name in ("pieces", "fork", "copy"):
        assert course(reader(name)) == course(reader("whole"))
    assert cyoa("replay", "pieces", "--verify").code == 0
    screen = watched("whole")
    assert screen.size == ((240, 160) if kind == "gba" else (160, 144))
    if kind != "gb":
        assert screen.getpixel((0, 0))[0] > 200


def test_a_press_is_seen_in_colour_and_only_a_new_screen_is_progress():
    with Game.open(written("gbc"), assist="buttons") as game:
        red, green, blue = Image.open(io.BytesIO(game.decision().image)).convert("RGB").getpixel((0, 0))
        assert red > 200 > 50 > max(green, blue)
        assert "press:L" not in [row.id for row in game.decision().rows]
        ignored, taken = game.choose("press:B"), game.choose("press:A")
    assert (ignored.detail, ignored.changes) == ("the screen is as it was", ())
    assert (taken.detail, taken.changes[0].is_progress) == ("", True)


def test_the_shoulder_buttons_are_logged_apart_from_left_and_right():
    with Game.open(written("gba"), assist="buttons") as game:
        game.commit()
        for row in ("press:L", "press:Left", "press:R", "press:Right", "wait"):
            game.choose(row)
        assert game.commit().inputs == "Q8 32 L8 32 W8 32 R8 212"


def test_it_is_stuck_only_with_patience():
    rom = written("gba")
    assert play(rom, "a", 4)["turns"] == 4
    assert play(rom, "b", 4, "--patience", 2)["status"] == "stuck"


def test_what_needs_a_profile_is_refused_in_one_line():
    rom = written("gbc")
    for level in ((), ("--assist", "navigator")):
        line = refusal(cyoa("play", "--rom", rom, *level))
        assert "TINY COLOUR" in line
        assert "--assist buttons" in line
    options = ("--assist", "buttons", "--player", "random", "--advice", "all")
    assert "advice needs a profile" in refusal(cyoa("play", "--rom", rom, *options))


def test_one_batch_plays_several_cartridges():
    roms = f"practice, {written('gbc').name}, {written('gba').name}"
    Path("b.yaml").write_text(f"roms: {roms}\nplayers: random\nmax_turns: 2\n")
    assert "--assist buttons" in refusal(cyoa("batch", "b.yaml"))
    Path("b.yaml").write_text(Path("b.yaml").read_text() + "assist: buttons\n")
    cyoa("batch", "b.yaml")
    for game in ("practice", "tinycolour", "tinyadvance"):
        assert reader(f"b-{game}-random-1").last().turn == 2


def test_doctor_starts_mgba():
    assert "mGBA starts" in cyoa("doctor", "--rom", written("gba")).out


def test_doctor_says_once_which_mgba_starts(monkeypatch):
    rom_folder().mkdir(parents=True)
    rom = shutil.copy(written("gba"), rom_folder())
    monkeypatch.setenv(OWN_CORE, str(core := shutil.copy(_library(), "mine.so")))
    lines = [line for line in cyoa("doctor", "--rom", rom).out.splitlines() if "mGBA" in line]
    assert [line.split(maxsplit=2) for line in lines] == [["ok", "emulator", f"mGBA starts, from {core}"]]


@pytest.mark.parametrize("played_on_own", [True, False])
def test_a_run_of_another_core_says_which_it_needs_and_has_no_false_pictures(monkeypatch, played_on_own):
    rom, core = written("gba"), shutil.copy(_library(), "mine.so")
    digest = hashlib.sha256(Path(core).read_bytes()).hexdigest()[:16]
    monkeypatch.setenv(OWN_CORE, core if played_on_own else "")
    play(rom, "a", 3)
    monkeypatch.setenv(OWN_CORE, "" if played_on_own else core)
    assert cyoa("clip", "a", "--out", "same.gif").code == 0  # This one times the game in the same way.

    hold = MgbaEmulator.hold
    monkeypatch.setattr(MgbaEmulator, "hold", lambda self, _, *more, **how: hold(self, 1, *more, **how))
    fix = (
        f"set {OWN_CORE} to the core whose SHA-256 begins {digest}" if played_on_own else f"unset {OWN_CORE}"
    )
    for words in (["clip", "a"], ["story", "a"], ["resume", "a", "--max-turns", 4]):
        result = cyoa(*words)
        assert result.code == 2 and fix in result.err, words
    assert fix in cyoa("replay", "a", "--verify").out
    with TestClient(create_app(Path("runs")), base_url="http://localhost") as client:
        assert fix in client.get(f"/runs/a/screen.png?frame={reader('a').last().totals.frames}").text


def test_a_released_run_of_yellow_stays_without_a_profile(yellow, monkeypatch):
    """The hash is that of the second release, for the same player, seed and turns."""
    with monkeypatch.context() as patch:
        patch.setattr("cyoa_agent.games.identify.FAMILIES", [])
        assert play(yellow, "whole", 12)["state_hash"][:16] == "e04db37228059f3b"
        play(yellow, "pieces", 6)
    cyoa("resume", "pieces", "--max-turns", 12)
    cyoa("fork", "whole", "--turn", 3, "--name", "fork")
    cyoa("resume", "fork", "--max-turns", 12)
    cyoa("export", "whole", "--out", "a.zip")
    assert cyoa("import", "a.zip", "--name", "copy").code == 0
    for name in ("pieces", "fork", "copy"):
        assert [each[2:] for each in course(reader(name))] == [each[2:] for each in course(reader("whole"))]
        assert reader(name).manifest().cartridge.milestones == []
        assert cyoa("replay", name, "--verify", "--rom", yellow).code == 0
    assert watched("whole").size == (160, 144)


@pytest.mark.acceptance
@pytest.mark.parametrize("game", ["yellow", "ours"])
def test_five_hundred_random_presses_replay_and_can_be_watched(game):
    assert play(find_rom(game) if game == "yellow" else written("gbc"), "a", 500)["turns"] == 500
    assert cyoa("replay", "a", "--verify").code == 0
    title = watched("a", f"clip.png?start={reader('a').turn(20).totals.frames}&step=2&count=3")
    assert any(len(set(colour)) > 1 for _, colour in title.getcolors())


def test_its_report_claims_no_place_money_or_party(practice):
    play(written("gb", practice), "blind", 2)
    shown = cyoa("show", "blind").out
    assert "2 turns" in shown and not any(word in shown for word in ("Place", "₽", "Party"))
