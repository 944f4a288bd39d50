"""A clip's pictures: the replay's screen, over a progress bar and the narration."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import matplotlib
from PIL import Image, ImageDraw, ImageFont

from cyoa_agent.emulator.base import Emulator
from cyoa_agent.reports.frames import FrameRenderer, ReplaySource, tinted
from cyoa_agent.reports.shots import Shot, frames_a_second
from cyoa_agent.reports.video import VideoFormat
from cyoa_agent.reports.wording import written

CAPTION_LINES = 3
# Lengths are in the game's pixels.
_BAR, _MARGIN, _HEADING, _LINE = 2, 4, 8, 9
_BACKGROUND, _TRACK, _ACCENT, _INK = (18, 24, 26), (52, 64, 66), (232, 184, 74), (244, 244, 236)
_FOUR_LEVELS = [round(level / 85) * 85 for level in range(256)]
"""For the edges of letters, which would otherwise use up a GIF's palette."""


@dataclass(frozen=True, slots=True)
class Look:
    speed: float
    scale: int
    captions: bool = True


def write_clip(
    path: Path,
    video: VideoFormat,
    renderer: FrameRenderer,
    source: ReplaySource,
    shots: Sequence[Shot],
    look: Look,
    progress: Callable[[float, float], None],
) -> None:
    """`progress` is told the seconds done, and in all."""
    pace = frames_a_second(source, look.speed)
    total = sum(shot.seconds(pace) for shot in shots)

    def pictures() -> Iterator[tuple[Image.Image, float]]:
        done = 0.0
        for shot in shots:
            panel, place = None, shot.place
            for emulator, seconds in _screens(renderer, source, shot, pace, video.rate):
                screen = tinted(emulator.screen(), emulator.is_monochrome)
                state = source.cartridge.readout(emulator) if look.captions and not shot.is_moment else None
                if state and state.place and written(state.place) != place:
                    panel, place = None, written(state.place)
                panel = panel or _panel(replace(shot, place=place), screen.width * look.scale, look)
                done += seconds
                yield _compose(screen, panel, done / total, look.scale), seconds
                progress(done, total)

    video.write(path, pictures())


def _screens(
    renderer: FrameRenderer, source: ReplaySource, shot: Shot, pace: float, rate: int
) -> Iterator[tuple[Emulator, float]]:
    """The emulator at each picture of the shot, with the seconds that the picture stands for."""
    emulator = None
    step = max(1, round(pace / rate))
    whole, rest = divmod(shot.end - shot.start, step)
    for start, end, frames in (
        (shot.start, shot.start + whole * step, step),
        (shot.end - rest, shot.end, rest),
    ):
        if start < end:
            for _, emulator in renderer.play(source, start, end, frames):
                yield emulator, frames / pace
    if shot.hold:
        yield emulator if emulator and not shot.is_moment else renderer.settle(source, shot.end), shot.hold


def _compose(screen: Image.Image, panel: Image.Image, share: float, scale: int) -> Image.Image:
    width, height = screen.width * scale, screen.height * scale
    picture = Image.new("RGB", (width, height + panel.height))
    picture.paste(screen.resize((width, height), Image.Resampling.NEAREST))
    picture.paste(panel, (0, height))
    picture.paste(_ACCENT, (0, height, round(screen.width * share) * scale, height + _BAR * scale))
    return picture


def _panel(shot: Shot, width: int, look: Look) -> Image.Image:
    """All that is under the screen, with the bar still empty. Its height is even, as H.264 needs."""
    scale, unit = look.scale, max(look.scale, 2)  # Smaller letters cannot be read.
    text_height = (2 * _MARGIN + _HEADING + CAPTION_LINES * _LINE) * unit // 2 * 2 if look.captions else 0
    panel = Image.new("RGB", (width, _BAR * scale + text_height), _BACKGROUND)
    panel.paste(_TRACK, (0, 0, width, _BAR * scale))
    if not look.captions:
        return panel
    left, top = _MARGIN * unit, _BAR * scale + (_MARGIN - 1) * unit

    def write(text: str, x: float, y: int, font: ImageFont.FreeTypeFont, ink: tuple[int, int, int]) -> None:
        mask = Image.new("L", panel.size)
        ImageDraw.Draw(mask).text((x, y), text, 255, font)
        panel.paste(ink, mask=mask.point(_FOUR_LEVELS))

    small, large, speed = _font(round(5.5 * unit)), _font(7 * unit), f"{look.speed:g}×"
    right = width - left - small.getlength(speed)
    heading = " · ".join(filter(None, [f"Turn {shot.turn:,}", shot.place]))
    write(wrapped(heading, small.getlength, right - 2 * left, 1)[0], left, top, small, _ACCENT)
    write(speed, right, top, small, _ACCENT)
    for number, line in enumerate(wrapped(shot.caption, large.getlength, width - 2 * left, CAPTION_LINES)):
        write(line, left, top + (_HEADING + number * _LINE) * unit, large, _INK)
    return panel


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    """Matplotlib's has the accents, quotation marks and signs that Pillow's own lacks."""
    return ImageFont.truetype(Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"), size)


def wrapped(text: str, width_of: Callable[[str], float], width: float, count: int) -> list[str]:
    """At most `count` lines that fit the width. The last ends in an ellipsis if there was more."""
    lines: list[str] = []
    for paragraph in text[:1000].splitlines():
        rest = " ".join("".join(c if c.isprintable() else " " for c in paragraph).split())
        while rest and len(lines) <= count:
            fits = next((n for n in range(1, len(rest)) if width_of(rest[: n + 1] + "…") > width), len(rest))
            space = rest.rfind(" ", 0, fits + 1)
            cut = space if fits < len(rest) and space > 0 else fits
            lines.append(rest[:cut])
            rest = rest[cut:].lstrip()
    return [*lines[: count - 1], f"{lines[count - 1]}…"] if len(lines) > count else lines
