"""A clip of some turns or of a run's highlights: the replay's screen, over a progress bar and a caption.

Pictures are written to the GIF or the MP4 as they come, so that memory does not grow with the length.
"""

import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from importlib.util import find_spec
from itertools import groupby, pairwise, takewhile
from pathlib import Path

import matplotlib
from PIL import GifImagePlugin, Image, ImageChops, ImageDraw, ImageFont

from cyoa_agent.reports.events import Event, EventIndex, Kind
from cyoa_agent.reports.replay import FrameRenderer
from cyoa_agent.reports.sightings import sight
from cyoa_agent.reports.wording import plain_choice, shareable, written
from cyoa_agent.runs.pace import reading_seconds
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.redaction import Redactor
from cyoa_agent.store.trace import Totals
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import command_line

Pictures = Iterable[tuple[Image.Image, float]]
"""RGB pictures of one size, each with the seconds for which it is shown."""
GIF_RATE = 20
MP4_RATE = 30
_UNCHANGED = 255
"""The palette index that is transparent, which leaves 255 for colours."""
_LONGEST_GIF_FRAME = 600 * GIF_RATE
"""In ticks. The format counts up to 655 seconds."""
DEFAULT_SPEED = 4
ROW_MARK = "▸"
HIGHLIGHTS_SECONDS = 120
MAX_HIGHLIGHTS = 30
MAX_SECONDS_BEFORE = 8
HOLD_SECONDS = 1.5
"""How long the picture of an event, and a clip's last, stands still."""
_RANKS: tuple[Kind, ...] = (
    "milestone",
    "badge",
    "starter",
    "evolution",
    "boss",
    "loss",
    "blackout",
    "catch",
    "name",
)
"""The kinds of event that are highlights, in the order in which they are given a place."""
CAPTION_LINES = 3
_BAR, _MARGIN, _HEADING, _LINE = 2, 4, 8, 9  # In the game's pixels.
_BACKGROUND, _TRACK, _ACCENT, _INK = (18, 24, 26), (52, 64, 66), (232, 184, 74), (244, 244, 236)
_FOUR_LEVELS = [round(level / 85) * 85 for level in range(256)]
"""For the edges of letters, which would otherwise use up a GIF's palette."""


@dataclass(frozen=True, slots=True)
class VideoFormat:
    rate: int
    """Pictures a second."""
    scale: int
    """The default enlargement."""
    write: Callable[[Path, Pictures], None]


def video_format(path: Path) -> VideoFormat:
    """MP4 for a name that ends so, and otherwise GIF."""
    if path.suffix.lower() != ".mp4":
        return VideoFormat(GIF_RATE, 2, write_gif)
    if not find_spec("av"):
        fix = command_line(sys.executable, "-m", "pip", "install", "av")
        raise UserError(f"an MP4 needs PyAV, from the extra `video`; run `{fix}`, or write a .gif")
    return VideoFormat(MP4_RATE, 4, write_mp4)


def _in_ticks(pictures: Pictures, rate: int) -> Iterator[tuple[Image.Image, int]]:
    """Each picture with its whole number of ticks. Rounding errors do not add up."""
    seconds, ticks = 0.0, 0
    for picture, duration in pictures:
        seconds += duration
        if (due := max(round(seconds * rate), 1) - ticks) > 0:
            ticks += due
            yield picture, due


def write_gif(path: Path, pictures: Pictures) -> None:
    """Pillow's `save` holds every frame until the last, so this writes its parts one frame at a time."""
    with path.open("wb") as file:
        last = None
        for picture, ticks in _without_repeats(_in_ticks(pictures, GIF_RATE)):
            if last is None:
                file.writelines(GifImagePlugin.getheader(Image.new("P", picture.size), info={"loop": 0})[0])
            patch, corner = _patch(last, picture)
            options = {"include_color_table": True, "transparency": _UNCHANGED, "disposal": 1}
            parts = GifImagePlugin.getdata(patch, corner, duration=ticks * 1000 // GIF_RATE, **options)
            file.writelines(parts)
            parts.clear()  # The list is in a reference cycle.
            last = picture
        file.write(b";")


def _without_repeats(pictures: Iterator[tuple[Image.Image, int]]) -> Iterator[tuple[Image.Image, int]]:
    for picture, repeats in groupby(pictures, key=lambda timed: timed[0]):
        total = sum(ticks for _, ticks in repeats)
        for start in range(0, total, _LONGEST_GIF_FRAME):
            yield picture, min(total - start, _LONGEST_GIF_FRAME)


def _patch(last: Image.Image | None, picture: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    """The rectangle that changed, and its corner. Up to 255 colours are kept exactly."""
    change = ImageChops.difference(last, picture) if last else Image.new("RGB", picture.size, "white")
    box = change.getbbox() or (0, 0, 1, 1)
    patch = picture.crop(box).quantize(_UNCHANGED, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE)
    unchanged = change.crop(box).point([0, *[255] * 255] * 3).convert("L").point([255, *[0] * 255])
    patch.putpalette([*(patch.getpalette() or ()), *[0] * 768][:768])
    patch.paste(_UNCHANGED, mask=unchanged)
    return patch, box[:2]


def write_mp4(path: Path, pictures: Pictures) -> None:
    """H.264 at a constant rate, which browsers and phones play."""
    import av

    shown = (picture for picture, ticks in _in_ticks(pictures, MP4_RATE) for _ in range(ticks))
    with av.open(str(path.absolute()), "w", "mp4", options={"movflags": "faststart"}) as file:
        stream = file.add_stream("h264", MP4_RATE, {"crf": "20", "preset": "veryfast", "tune": "animation"})
        stream.pix_fmt = "yuv420p"
        for number, picture in enumerate(shown):
            if not number:
                stream.width, stream.height = picture.size
            frame = av.VideoFrame.from_image(picture)  # type: ignore[no-untyped-call]
            frame.pts = number
            file.mux(stream.encode(frame))
        file.mux(stream.encode())


@dataclass(frozen=True, slots=True)
class Segment:
    """The frames after `start`, up to `end`, under one caption."""

    start: int
    end: int
    turn: int
    place: str
    caption: str
    hold: float = 0
    """The seconds for which its last picture stays."""
    is_highlight: bool = False
    """The picture that stays is the story's, in which the game has had time to finish drawing."""


def end_of_play(before: Totals, after: Totals) -> int:
    """The last frame that was played between two records. A fork's new seed adds idle frames after it."""
    return after.frames - (after.idle_frames - before.idle_frames)


def _turn(reader: RunReader, turn: int) -> Segment:
    before, answer = reader.before_turn(turn), reader.turn(turn)
    caption = shareable(answer.summary or plain_choice(answer.outcome.action, answer.outcome.value))
    end = end_of_play(before.totals, reader.before_turn(turn + 1).totals)
    return Segment(before.totals.frames, end, turn, written(before.after.place), caption)


def _rows(reader: RunReader, turn: Segment) -> list[Segment]:
    """A turn with a queue has a segment for each row, which the caption names."""
    records = reader.records(reader.before_turn(turn.turn).decision)
    segments: list[Segment] = []
    summary = ""
    for before, record in pairwise(takewhile(lambda each: each.turn <= turn.turn, records)):
        if record.scripted:
            continue
        summary = summary if record.queued else record.summary
        row, start = plain_choice(record.outcome.action, record.outcome.value), before.totals.frames
        if segments:
            segments[-1] = replace(segments[-1], end=start)
        caption = shareable(f"{summary}\n{ROW_MARK} {row}")
        segments.append(Segment(start, turn.end, turn.turn, written(before.after.place), caption))
    return segments if len(segments) > 1 else [turn]


def _before_any_turn(reader: RunReader) -> list[Segment]:
    """A segment for each move of a battle that the script fought before the player's first turn."""
    return [
        Segment(
            before.totals.frames,
            end_of_play(before.totals, record.totals),
            1,
            written(before.after.place),
            f"The battle script\n{ROW_MARK} {plain_choice(record.outcome.action, record.outcome.value)}",
        )
        for before, record in pairwise(takewhile(lambda each: not each.turn, reader.records()))
    ]


def _greatest(events: list[Event]) -> list[Event]:
    """Of a kind that does not fit whole, the latest are kept, which among bosses are the League."""
    kept: list[Event] = []
    for kind in _RANKS:
        kept += [event for event in reversed(events) if event.kind == kind][: MAX_HIGHLIGHTS - len(kept)]
    return sorted(kept, key=lambda event: event.frame)


@dataclass(frozen=True, slots=True)
class Camera:
    """Cuts a run into segments, and films them."""

    renderer: FrameRenderer
    speed: float
    scale: int = 1
    captions: bool = True

    @property
    def pace(self) -> float:
        """How many of the game's frames pass in a second of the clip."""
        return self.renderer.emulator.frames_per_second * self.speed

    def seconds(self, segments: Iterable[Segment]) -> float:
        return sum((each.end - each.start) / self.pace + each.hold for each in segments)

    def turns(self, turns: range) -> list[Segment]:
        """Every frame of the turns. One that is over before its caption could be read is held until then."""
        reader = self.renderer.reader
        segments = _before_any_turn(reader) if 1 in turns else []
        for number in turns[: reader.last().turn]:
            turn = _turn(reader, number)
            reading = reading_seconds(turn.caption) / max(1, self.speed / DEFAULT_SPEED)
            *rows, last = _rows(reader, turn)
            segments += [*rows, replace(last, hold=max(0, reading - self.seconds([turn])))]
        segments[-1] = replace(segments[-1], hold=max(segments[-1].hold, HOLD_SECONDS))
        return segments

    def highlights(self, turns: range, progress: Callable[[int, int], None]) -> list[Segment]:
        """The greatest events, each with the play that led up to it. Without any, the ends of some turns."""
        reader = self.renderer.reader
        events = _greatest([event for event in EventIndex.of(reader).events if event.turn in turns])
        highlights, redactor = [], Redactor(reader.folder)
        for number, event in enumerate(events, 1):
            seen = event.seen(sight(self.renderer, event.search)) if event.search else event
            caption = shareable(f"{event.title}\n{event.words}", redactor)
            highlights.append(Segment(seen.frame, seen.frame, event.turn, written(seen.place), caption))
            progress(number, len(events))
        sampled = turns[: reader.last().turn : -(-len(turns) // MAX_HIGHLIGHTS)]
        highlights = highlights or [_turn(reader, n) for n in sampled] or _before_any_turn(reader)[-1:]
        before = min(HIGHLIGHTS_SECONDS / len(highlights) - HOLD_SECONDS, MAX_SECONDS_BEFORE)
        segments, shown = [], reader.record(reader.first_decision(turns[0]) - 1).totals.frames
        for highlight in sorted(highlights, key=lambda each: each.end):
            start = max(highlight.end - round(before * self.pace), min(shown, highlight.end))
            segments.append(replace(highlight, start=start, hold=HOLD_SECONDS, is_highlight=True))
            shown = highlight.end
        return segments

    def film(self, segments: list[Segment], rate: int, progress: Callable[[float, float], None]) -> Pictures:
        """About `rate` pictures a second. `progress` is told the seconds done, and in all."""
        done, total = 0.0, self.seconds(segments)
        for segment in segments:
            panel, place = None, segment.place
            for seconds in self._play(segment, rate):
                screen = self.renderer.screen()
                state = self.renderer.state() if self.captions and not segment.is_highlight else None
                if state and state.place and written(state.place) != place:
                    panel, place = None, written(state.place)
                panel = panel or self._panel(replace(segment, place=place), screen.width * self.scale)
                done += seconds
                yield _compose(screen, panel, done / total, self.scale), seconds
                progress(done, total)

    def _play(self, segment: Segment, rate: int) -> Iterator[float]:
        """Stop the emulator at each picture of the segment, and yield the seconds that it stands for."""
        frames = [*range(segment.start, segment.end, max(1, round(self.pace / rate))), segment.end]
        for frame, previous in zip(self.renderer.play(frames), frames, strict=False):
            yield (frame - previous) / self.pace
        if segment.hold:
            if segment.is_highlight or len(frames) == 1:
                self.renderer.settle(segment.end)
            yield segment.hold

    def _panel(self, segment: Segment, width: int) -> Image.Image:
        """All that is under the screen, with the bar still empty. Its height is even, as H.264 needs."""
        bar, unit = _BAR * self.scale, max(self.scale, 2)  # Smaller letters cannot be read.
        text_height = (2 * _MARGIN + _HEADING + CAPTION_LINES * _LINE) * unit // 2 * 2 if self.captions else 0
        panel = Image.new("RGB", (width, bar + text_height), _BACKGROUND)
        panel.paste(_TRACK, (0, 0, width, bar))
        if not self.captions:
            return panel
        left, top = _MARGIN * unit, bar + (_MARGIN - 1) * unit

        def write(text: str, x: float, y: int, font: ImageFont.FreeTypeFont, ink: tuple[int, ...]) -> None:
            mask = Image.new("L", panel.size)
            ImageDraw.Draw(mask).text((x, y), text, 255, font)
            panel.paste(ink, mask=mask.point(_FOUR_LEVELS))

        small, large, speed = _font(round(5.5 * unit)), _font(7 * unit), f"{self.speed:g}×"
        right = width - left - small.getlength(speed)
        heading = " · ".join(filter(None, [f"Turn {segment.turn:,}", segment.place]))
        write(wrapped(heading, small.getlength, right - 2 * left, 1)[0], left, top, small, _ACCENT)
        write(speed, right, top, small, _ACCENT)
        lines = wrapped(segment.caption, large.getlength, width - 2 * left, CAPTION_LINES)
        for number, line in enumerate(lines):
            write(line, left, top + (_HEADING + number * _LINE) * unit, large, _INK)
        return panel


def _compose(screen: Image.Image, panel: Image.Image, share: float, scale: int) -> Image.Image:
    width, height = screen.width * scale, screen.height * scale
    picture = Image.new("RGB", (width, height + panel.height))
    picture.paste(screen.resize((width, height), Image.Resampling.NEAREST))
    picture.paste(panel, (0, height))
    picture.paste(_ACCENT, (0, height, round(screen.width * share) * scale, height + _BAR * scale))
    return picture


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
