"""Writing pictures to a GIF or an MP4 as they come, so that memory does not grow with the length."""

import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import chain, repeat
from pathlib import Path

from PIL import GifImagePlugin, Image, ImageChops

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
    held, total = next(pictures)
    for picture, ticks in pictures:
        if total + ticks > _LONGEST_GIF_FRAME or ImageChops.difference(held, picture).getbbox():
            yield held, total
            held, total = picture, 0
        total += ticks
    yield held, total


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

    timed = _in_ticks(pictures, MP4_RATE)
    first = next(timed)
    with av.open(str(path.absolute()), "w", "mp4", options={"movflags": "faststart"}) as file:
        stream = file.add_stream("h264", MP4_RATE, {"crf": "20", "preset": "veryfast", "tune": "animation"})
        stream.width, stream.height = first[0].size
        stream.pix_fmt = "yuv420p"
        shown = chain.from_iterable(repeat(picture, ticks) for picture, ticks in chain([first], timed))
        for number, picture in enumerate(shown):
            frame = av.VideoFrame.from_image(picture)  # type: ignore[no-untyped-call]
            frame.pts = number
            file.mux(stream.encode(frame))
        file.mux(stream.encode())
