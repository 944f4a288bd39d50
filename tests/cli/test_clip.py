"""`cyoa clip`. What a clip should show is taken from a bare emulator that is given the run's buttons."""

import shlex
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat

from cyoa_agent.emulator import EMULATORS
from cyoa_agent.emulator.inputs import parse_inputs
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.reports.clip import wrapped, write_gif
from tests.support.commands import play, reader
from tests.support.programs import advance_program, colour_program, needs_mgba
from tests.support.stand_in import cyoa


def replayed(run, rom, frames):
    """The screens at those frames, in RGB."""
    cartridge, screens, at = load_cartridge(rom), [], 0
    with closing(EMULATORS[cartridge.platform](cartridge.data)) as emulator:
        for record in run.records():
            for buttons, length in parse_inputs(record.inputs):
                for _ in range(length):
                    at += 1
                    emulator.hold(buttons, 1, render=at in frames)
                    if at in frames:
                        screens.append(emulator.screen().copy())
            if at >= max(frames):
                return screens
    raise AssertionError("the run is too short")


def shades(picture):
    """Each pixel's rank among four shades, whether they are grey or green."""
    return picture.convert("L").point(lambda light: sum(light > edge for edge in (60, 130, 200))).tobytes()


def gif_frames(path):
    with Image.open(path) as gif:
        return [(frame.convert("RGB"), frame.info["duration"]) for frame in ImageSequence.Iterator(gif)]


def changes(items):
    return [item for number, item in enumerate(items) if not number or item != items[number - 1]]


def test_a_clips_frames_are_the_replays(whole):
    report = cyoa("clip", "whole", "--turns", "4-6", "--speed", "2x", "--scale", 1, "--json").json
    assert (Path(report["path"]).name, report["turns"]) == ("whole-4-6.gif", [4, 6])
    ends = [whole.before_turn(turn).totals.frames for turn in (4, 5, 6, 7)]
    due = {at for start, end in pairwise(ends) for at in [*range(start + 6, end, 6), end]}
    expected = changes([shades(screen) for screen in replayed(whole, "practice", due)])
    frames = gif_frames(report["path"])
    shown = changes([shades(frame.crop((0, 0, 160, 144))) for frame, _ in frames])
    assert len(expected) > 20
    assert shown == expected
    assert sum(ms for _, ms in frames) / 1000 == pytest.approx(report["seconds"], abs=0.06)

    panels = {frame.crop((0, 146, *frame.size)).tobytes() for frame, _ in frames}
    assert len(panels) == 4, "one for each turn, and one more when turn 4 enters the workshop"
    full = frames[-1][0].getpixel((159, 144))
    bars = [sum(frame.getpixel((x, 144)) == full for x in range(160)) for frame, _ in frames]
    assert bars == sorted(bars)
    assert (bars[0] < 8, bars[-1]) == (True, 160)


def test_an_mp4_shows_the_replay_for_as_long_as_it_says(whole):
    av = pytest.importorskip("av", reason="needs the extra `video`")
    report = cyoa("clip", "whole", "--turns", 5, "--out", "a.MP4", "--scale", 1, "--json").json
    with av.open("a.MP4") as file:
        pictures = [frame.to_image() for frame in file.decode(video=0)]
    assert len(pictures) / 30 == pytest.approx(report["seconds"], abs=0.04)
    [last] = replayed(whole, "practice", {whole.before_turn(6).totals.frames})
    wrong = sum(
        a != b for a, b in zip(shades(last), shades(pictures[-1].crop((0, 0, 160, 144))), strict=True)
    )
    assert wrong < 160 * 144 / 50


def test_highlights_end_on_the_badge(whole):
    report = cyoa("clip", "whole", "--highlights", "--speed", 32, "--scale", 1, "--json").json
    held = [frame for frame, ms in gif_frames("whole-highlights.gif") if ms >= 1400]
    assert len(held) == 6  # Two names, the starter, a catch, the scout and the badge.
    assert len({frame.crop((0, 146, *frame.size)).tobytes() for frame in held}) == 6
    assert report["seconds"] < 15


@pytest.mark.parametrize("kind", ["gbc", "gba"])
def test_a_cartridge_in_colour_has_clips_and_highlights(home, kind):
    if kind == "gba":
        needs_mgba()
    rom = Path(f"game.{kind}").resolve()
    rom.write_bytes(colour_program() if kind == "gbc" else advance_program())
    cyoa("play", "--rom", rom, "--name", "a", "--assist", "buttons", "--player", "random", "--max-turns", 4)
    run = reader("a")
    [last] = replayed(run, rom, {run.last().totals.frames})
    assert cyoa("clip", "a", "--scale", 1, "--out", "a.gif").code == 0
    shown, _ = gif_frames("a.gif")[-1]
    assert shown.width == last.width == (160 if kind == "gbc" else 240)
    assert shown.crop((0, 0, *last.size)).tobytes() == last.convert("RGB").tobytes()
    assert cyoa("clip", "a", "--highlights", "--json").json["seconds"] >= 4 * 1.5


def test_a_gif_keeps_colours_and_any_shape(tmp_path):
    few = Image.merge("RGB", [Image.linear_gradient("L").resize((240, 160)).point(lambda v: v // 2)] * 3)
    blue = few.copy()
    blue.paste((63, 63, 64), (10, 120, 30, 140))
    many = Image.merge(
        "RGB", [few.getchannel(0), Image.radial_gradient("L").resize(few.size), blue.getchannel(2)]
    )
    write_gif(tmp_path / "a.gif", [(few, 0.1), (few, 0.1), (blue, 1), (many, 0.05)])
    (first, ms), (second, _), (third, _) = gif_frames(tmp_path / "a.gif")
    assert (first.tobytes(), second.tobytes(), ms) == (few.tobytes(), blue.tobytes(), 200)
    assert max(ImageStat.Stat(ImageChops.difference(third, many)).mean) < 4


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--turns 6-4", "give 4-6"),
        ("--turns 0", "no turn 0"),
        ("--turns 3-999", "no turn 999"),
        ("--turns brock", "such as 38-41"),
        ("--turns ''", "such as 38-41"),
        ("--speed 0", "--speed cannot be"),
        ("--speed nan", "--speed cannot be"),
        ("--out a.webm", ".gif or .mp4"),
        ("--turns 1", "already exists"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(whole, options, words):
    Path("whole-1-1.gif").write_text("mine")
    before = set(Path().iterdir())
    result = cyoa("clip", "whole", *shlex.split(options))
    assert (result.code, words in result.err) == (2, True), result.err
    assert (set(Path().iterdir()), Path("whole-1-1.gif").read_text()) == (before, "mine")


def test_without_the_extra_an_mp4_gets_the_install_command(whole, monkeypatch):
    monkeypatch.setattr("cyoa_agent.reports.clip.find_spec", lambda _: None)
    assert "pip install av" in cyoa("clip", "whole", "--out", "a.mp4").err


def test_a_run_without_a_turn_has_no_clip(home):
    play("a", "--player", "external")
    assert "it has played none" in cyoa("clip", "a", "--highlights").err


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Beat Brock.", ["Beat Brock."]),
        ("Won\nIt\x1b took three tries in all", ["Won", "It took three…"]),
        ("a" * 40, ["a" * 13, "a" * 13 + "…"]),
        ("", []),
    ],
)
def test_a_caption_fits_its_lines(text, lines):
    assert wrapped(text, len, 14, 2) == lines
