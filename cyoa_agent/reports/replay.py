"""Pressing a run's recorded buttons in a bare emulator: to verify the run, or for pictures of any frame."""

import io
import threading
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Self

from cachetools import LRUCache
from PIL import Image

from cyoa_agent.core.live_state import LiveState
from cyoa_agent.emulator import emulator_for
from cyoa_agent.emulator.base import Emulator
from cyoa_agent.emulator.inputs import parse_inputs
from cyoa_agent.games.cartridge import AnyCartridge
from cyoa_agent.games.snapshot import Checkpoint
from cyoa_agent.runs import checkpoints
from cyoa_agent.runs.checkpoints import find_cartridge
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import Record
from cyoa_agent.support.errors import UserError

CACHE_EVERY_FRAMES = 2_500
"""A long seek leaves a state this often, so that the next one nearby is short."""
MAX_CACHED_STATES = 1_000
"""About 12 KB each."""
SETTLING_FRAMES = 6
"""The game takes a few frames to draw a menu that it already waits at."""
_GREEN_PALETTE = [0x1B, 0x2E, 0x25, 0x4A, 0x6B, 0x4E, 0x9B, 0xB9, 0x7C, 0xE6, 0xEF, 0xCB]
_SHADE_OF_GREY = [grey // 64 for grey in range(256)]


@dataclass(frozen=True, slots=True)
class Replay:
    decisions: int
    frames: int
    state_hash: str
    problem: str = ""
    """The first thing that differs from the record. Empty if nothing does."""


def replay(folder: RunFolder, rom: str | Path | None = None) -> Replay:
    """Press the buttons of the input log, and compare the state with the trace's after every decision."""
    reader, manifest = RunReader(folder), folder.manifest()
    cartridge = find_cartridge(manifest.cartridge, rom)
    # A live run writes its trace before its input log, which may therefore lack the last lines.
    log = folder.inputs().path
    *texts, unended = (log.read_text("utf-8-sig", "replace") if log.exists() else "").split("\n")
    last = reader.last()
    is_live = manifest.status == "running" or folder.is_locked()
    texts += [unended] if unended.strip() == last.inputs else []  # An editor took only its line end.
    # An empty line has no buttons, whether a decision or an editor left it.
    lines = filter(None, map(str.strip, texts))
    save = folder.read_save() if manifest.settings.save else None
    with closing(emulator_for(cartridge.platform)(cartridge.data, save)) as emulator:
        frames = 0
        for number, record in enumerate(islice(reader.records(), last.decision + 1)):
            line = next(lines, record.inputs if is_live else "") if record.inputs else ""
            if problem := _replay_decision(emulator, line, record, number, frames):
                where = f"decision {number} (turn {record.turn})"
                return Replay(number, frames, emulator.state_hash(), f"{where}: {problem}")
            frames = record.totals.frames
        state_hash = emulator.state_hash()
    problem = ""
    if next(lines, None):
        problem = f"the input log has more lines than the trace's {last.decision + 1} records"
    elif manifest.status != "running" and manifest.totals.get("state_hash", state_hash) != state_hash:
        problem = "run.json gives another state"
    return Replay(last.decision, frames, state_hash, problem)


def _replay_decision(emulator: Emulator, line: str, record: Record, number: int, frames: int) -> str:
    """Press one line of the input log. Returns what differs from its record, if anything."""
    if record.decision != number:
        return "its record is missing from the trace"
    if line != record.inputs:
        return "the input log and the trace give different buttons"
    try:
        spans = parse_inputs(line)
    except ValueError as error:
        return str(error)
    if frames + sum(length for _, length in spans) != record.totals.frames:
        return "its buttons do not last the recorded number of frames"
    emulator.play(line)
    return (
        "" if emulator.state_hash() == record.state_hash else "the game's state differs from the recorded one"
    )


@dataclass(frozen=True)
class ReplaySource:
    """A run with its cartridge. `key` differs for a new run that takes a deleted one's name."""

    reader: RunReader
    cartridge: AnyCartridge
    key: str

    @classmethod
    def of(cls, reader: RunReader, cartridge: AnyCartridge) -> "ReplaySource":
        return cls(reader, cartridge, reader.identity())


@dataclass(frozen=True, slots=True)
class Footage:
    png: bytes
    """The screens, one under another."""
    states: list[tuple[int, LiveState]]
    """The game's state at the first screen and at each change, by frame. Empty if it cannot be read."""


class SeekCache:
    """The emulator states that seeks have passed, shared by renderers. The least recently used go first."""

    def __init__(self) -> None:
        self._states: LRUCache[tuple[str, int], bytes] = LRUCache(MAX_CACHED_STATES)
        self._lock = threading.Lock()

    def add(self, key: str, frame: int, state: bytes) -> None:
        with self._lock:
            self._states[key, frame] = zlib.compress(state, 1)

    def latest(self, key: str, after: int, upto: int) -> tuple[int, bytes] | None:
        """The run's latest cached frame in that range, with its state."""
        with self._lock:
            frame = max((at for run, at in self._states if run == key and after < at <= upto), default=None)
            if frame is None:
                return None
            return frame, zlib.decompress(self._states[key, frame])


class FrameRenderer:
    """One emulator, which one thread owns. It only reads the run's folder."""

    def __init__(self, cache: SeekCache | None = None) -> None:
        self._cache = cache or SeekCache()
        self._emulator: Emulator | None = None
        self._loaded = ("", "")
        self._position: tuple[str, int] | None = None
        """The run and frame that the emulator is at. None once it has left the recorded buttons."""
        self.stopping = threading.Event()
        """Set from any thread to break off a long seek."""

    def still(self, source: ReplaySource, frame: int) -> Footage:
        """The screen at that frame."""
        emulator = self.settle(source, frame)
        state = source.cartridge.live_state(emulator)
        png = _png([emulator.screen()], emulator.is_monochrome)
        return Footage(png, [(frame, state)] if state else [])

    def settle(self, source: ReplaySource, frame: int) -> Emulator:
        """The emulator, once it has drawn what the game had put on the screen by that frame."""
        emulator = self.seek(source, frame)
        self._position = None
        emulator.hold(0, SETTLING_FRAMES, render=True)
        return emulator

    def play(
        self, source: ReplaySource, start: int, end: int, step: int, *, render: bool = True
    ) -> Iterator[tuple[int, Emulator]]:
        """The frames `step`, `2 * step`, ... after `start` and up to `end`, each with the emulator at it."""
        return self._press(source, self.seek(source, start), start, end, step, render)

    def _press(
        self, source: ReplaySource, emulator: Emulator, at: int, end: int, step: int, render: bool
    ) -> Iterator[tuple[int, Emulator]]:
        self._position = None
        for buttons, frames, due in _pieces(source.reader, at, end, step):
            if self.stopping.is_set():
                raise UserError("the viewer is stopping")
            emulator.hold(buttons, frames, render=render and due)
            at += frames
            if due:
                yield at, emulator
        self._position = source.key, end

    def clip(self, source: ReplaySource, start: int, step: int, count: int) -> Footage:
        """`count` screens: those `step`, `2 * step`, ... frames after `start`."""
        screens = []
        states: list[tuple[int, LiveState]] = []
        for frame, emulator in self.play(source, start, start + step * count, step):
            screens.append(emulator.screen())
            state = source.cartridge.live_state(emulator)
            if state and (not states or state != states[-1][1]):
                states.append((frame, state))
        self._cache.add(source.key, frame, emulator.save_state())
        return Footage(_png(screens, emulator.is_monochrome), states)

    def seek(self, source: ReplaySource, frame: int) -> Emulator:
        """The emulator, as it was when the run had played that many frames."""
        emulator, start = self._nearest(source, frame)
        for at, _ in self._press(source, emulator, start, frame, CACHE_EVERY_FRAMES, render=False):
            self._cache.add(source.key, at, emulator.save_state())
        return emulator

    def _nearest(self, source: ReplaySource, frame: int) -> tuple[Emulator, int]:
        """Start from the latest of: the emulator's position, a cached state, a checkpoint and power-on."""
        run, at = self._position or ("", 0)
        here = at if run == source.key and at <= frame else -1
        self._position = None
        if self._emulator is None or self._loaded != (source.cartridge.sha1, source.cartridge.rules):
            self._power_on(source)
        assert self._emulator
        cached = self._cache.latest(source.key, here, frame)
        for at, state, state_hash in _checkpoints(source, cached[0] if cached else here, frame):
            with suppress(Exception):  # An emulator may raise anything at a damaged state.
                self._emulator.load_state(state)
                if self._emulator.state_hash() == state_hash:
                    return self._emulator, at
            here = -1
        if cached:
            self._emulator.load_state(cached[1])
            return self._emulator, cached[0]
        return (self._emulator, here) if here >= 0 else (self._power_on(source), 0)

    def _power_on(self, source: ReplaySource) -> Emulator:
        folder = source.reader.folder
        save = folder.save.read_bytes() if folder.manifest().settings.save else None
        self.close()
        cartridge = source.cartridge
        self._emulator = emulator_for(cartridge.platform)(cartridge.data, save)
        self._loaded = cartridge.sha1, cartridge.rules
        return self._emulator

    def close(self) -> None:
        if self._emulator:
            self._emulator.close()
        self._emulator = self._position = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def _checkpoints(source: ReplaySource, after: int, upto: int) -> Iterator[tuple[int, bytes, str]]:
    """The frame, state and hash of the run's checkpoints between two frames, latest first."""
    reader = source.reader
    if reader.folder.manifest().emulator != emulator_for(source.cartridge.platform).settings:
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


def tinted(screen: Image.Image, is_monochrome: bool) -> Image.Image:
    """Four greys become the greens of a Game Boy, as a picture with a palette. Colours stay as they are."""
    if is_monochrome:
        screen = screen.getchannel(0).point(_SHADE_OF_GREY)
        screen.putpalette(_GREEN_PALETTE)
    return screen


def _png(screens: list[Image.Image], is_monochrome: bool) -> bytes:
    """The screens one under another."""
    width, height = screens[0].size
    sheet = Image.new("L" if is_monochrome else "RGB", (width, height * len(screens)))
    for number, screen in enumerate(screens):
        sheet.paste(screen.getchannel(0) if is_monochrome else screen, (0, height * number))
    file = io.BytesIO()
    if is_monochrome:
        tinted(sheet, is_monochrome).save(file, "PNG", bits=2, compress_level=3)
    else:
        sheet.save(file, "PNG", compress_level=3)
    return file.getvalue()
