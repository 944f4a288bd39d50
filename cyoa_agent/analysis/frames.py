"""Pictures of a run at any frame, made by pressing its recorded buttons in an emulator of our own."""

import io
import threading
import zlib
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from PIL import Image

from cyoa_agent.cartridge import Cartridge
from cyoa_agent.emulator.inputs import parse_inputs
from cyoa_agent.emulator.pyboy import SETTINGS, Emulator
from cyoa_agent.game import Checkpoint
from cyoa_agent.runner import checkpoints
from cyoa_agent.store.reader import RunReader
from cyoa_agent.support.errors import UserError

WIDTH, HEIGHT = 160, 144
MARK_EVERY = 2_500
"""A long seek leaves a state this often, so that the next one nearby is short."""
MARKS_KEPT = 1_000
"""About 12 KB each."""
SETTLING_FRAMES = 6
"""The game takes a few frames to draw a menu that it already waits at."""
_SHADES = [0x1B, 0x2E, 0x25, 0x4A, 0x6B, 0x4E, 0x9B, 0xB9, 0x7C, 0xE6, 0xEF, 0xCB]
_SHADE_OF_GREY = [grey // 64 for grey in range(256)]


@dataclass(frozen=True)
class ReplaySource:
    """A run with its cartridge. `key` differs for a new run that takes a deleted one's name."""

    reader: RunReader
    cartridge: Cartridge
    key: str

    @classmethod
    def of(cls, reader: RunReader, cartridge: Cartridge) -> "ReplaySource":
        return cls(reader, cartridge, reader.identity())


class SeekCache:
    """The emulator states that seeks have passed, shared by projectors. The least used are dropped."""

    def __init__(self) -> None:
        self._states: OrderedDict[tuple[str, int], bytes] = OrderedDict()
        self._lock = threading.Lock()

    def add(self, key: str, frame: int, state: bytes) -> None:
        with self._lock:
            self._states[key, frame] = zlib.compress(state, 1)
            if len(self._states) > MARKS_KEPT:
                self._states.popitem(last=False)

    def latest(self, key: str, after: int, upto: int) -> tuple[int, bytes] | None:
        with self._lock:
            frame = max((at for run, at in self._states if run == key and after < at <= upto), default=None)
            if frame is None:
                return None
            self._states.move_to_end((key, frame))
            return frame, zlib.decompress(self._states[key, frame])


class FrameRenderer:
    """One emulator, which one thread owns. It only reads the run's folder."""

    def __init__(self, marks: SeekCache | None = None) -> None:
        self._marks = marks or SeekCache()
        self._emulator: Emulator | None = None
        self._sha1 = ""
        self._at: tuple[str, int] | None = None
        """The run and frame that the emulator stands at, if it is still on a run's track."""
        self.stopping = threading.Event()
        """Set from any thread to break off a long seek."""

    def still(self, reel: ReplaySource, frame: int) -> bytes:
        """A PNG of the screen at that frame."""
        emulator = self.seek(reel, frame)
        self._at = None
        emulator.hold(0, SETTLING_FRAMES, render=True)
        return _png([emulator.screen()])

    def clip(self, reel: ReplaySource, start: int, step: int, count: int) -> bytes:
        """A PNG of `count` screens, one under another: those `step`, `2 * step`, ... frames after `start`."""
        emulator = self.seek(reel, start)
        self._at, screens = None, []
        for buttons, frames, due in _pieces(reel.reader, start, start + step * count, step):
            emulator.hold(buttons, frames, render=due)
            if due:
                screens.append(emulator.screen().getchannel(0))
        self._at = reel.key, start + step * count
        self._marks.add(*self._at, emulator.save_state())
        return _png(screens)

    def seek(self, reel: ReplaySource, frame: int) -> Emulator:
        """The emulator, as it was when the run had played that many frames."""
        emulator, at = self._nearest(reel, frame)
        self._at = None
        for buttons, frames, due in _pieces(reel.reader, at, frame, MARK_EVERY):
            if self.stopping.is_set():
                raise UserError("the viewer is stopping")
            emulator.hold(buttons, frames)
            at += frames
            if due:
                self._marks.add(reel.key, at, emulator.save_state())
        self._at = reel.key, frame
        return emulator

    def _nearest(self, reel: ReplaySource, frame: int) -> tuple[Emulator, int]:
        """Start from the latest of: where the emulator stands, a mark, a checkpoint and power-on."""
        here = self._at[1] if self._at and self._at[0] == reel.key and self._at[1] <= frame else -1
        self._at = None
        if self._emulator is None or self._sha1 != reel.cartridge.sha1:
            self._power_on(reel)
        assert self._emulator
        mark = self._marks.latest(reel.key, here, frame)
        for at, state, state_hash in _checkpoints(reel, mark[0] if mark else here, frame):
            with suppress(Exception):  # PyBoy raises what it likes at a state that it cannot read.
                self._emulator.load_state(state)
                if self._emulator.state_hash() == state_hash:
                    return self._emulator, at
            here = -1
        if mark:
            self._emulator.load_state(mark[1])
            return self._emulator, mark[0]
        return (self._emulator, here) if here >= 0 else (self._power_on(reel), 0)

    def _power_on(self, reel: ReplaySource) -> Emulator:
        folder = reel.reader.folder
        save = folder.save.read_bytes() if folder.manifest().settings.save else None
        self.close()
        self._emulator, self._sha1 = Emulator(reel.cartridge.data, save), reel.cartridge.sha1
        return self._emulator

    def close(self) -> None:
        if self._emulator:
            self._emulator.close()
        self._emulator = self._at = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def _checkpoints(reel: ReplaySource, after: int, upto: int) -> Iterator[tuple[int, bytes, str]]:
    """The frame, state and hash of the run's checkpoints between two frames, latest first."""
    reader = reel.reader
    if reader.folder.manifest().emulator != SETTINGS:
        return
    playing = reader.at_frame(upto)
    for stored in checkpoints.stored_before(reader.folder, playing.decision - (playing.totals.frames > upto)):
        record = reader.record(stored.decision)
        if record.totals.frames <= after:
            return
        with suppress(ValueError):
            yield record.totals.frames, Checkpoint.from_bytes(stored.game).state, record.state_hash


def _spans(reader: RunReader, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The buttons from one frame to another."""
    for record in reader.records(reader.at_frame(start).decision):
        try:
            spans = parse_inputs(record.inputs)
        except ValueError:
            break
        at = record.totals.frames - sum(frames for _, frames in spans)
        if at > start:
            break
        for buttons, frames in spans:
            at += frames
            if (length := min(at, end) - start) > 0:
                yield buttons, length
                start += length
        if start == end:
            return
    raise reader.folder.trace().damaged()


def _pieces(reader: RunReader, start: int, end: int, every: int) -> Iterator[tuple[int, int, bool]]:
    """The spans, cut each `every` frames after `start`. A piece that ends at such a cut is flagged."""
    left = every
    for buttons, frames in _spans(reader, start, end):
        while frames:
            piece = min(frames, left)
            frames, left = frames - piece, left - piece
            yield buttons, piece, not left
            left = left or every


def _png(screens: list[Image.Image]) -> bytes:
    sheet = Image.new("L", (WIDTH, HEIGHT * len(screens)))
    for number, screen in enumerate(screens):
        sheet.paste(screen, (0, HEIGHT * number))
    sheet = sheet.point(_SHADE_OF_GREY)
    sheet.putpalette(_SHADES)
    file = io.BytesIO()
    sheet.save(file, "PNG", bits=2, compress_level=3)
    return file.getvalue()
