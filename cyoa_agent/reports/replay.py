"""Pressing a run's recorded buttons in a bare emulator: to verify the run, or for pictures of any frame."""

import io
import threading
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import islice, pairwise
from pathlib import Path

from cachetools import LRUCache
from PIL import Image

from cyoa_agent.core.live_state import LiveState
from cyoa_agent.emulator import EMULATORS
from cyoa_agent.emulator.base import Emulator
from cyoa_agent.emulator.inputs import parse_inputs
from cyoa_agent.games.cartridge import AnyCartridge
from cyoa_agent.games.snapshot import Checkpoint
from cyoa_agent.runs.checkpoints import find_cartridge, other_emulator, stored_before
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.trace import Record
from cyoa_agent.support.errors import UserError

CACHE_EVERY_FRAMES = 2_500
"""A long seek leaves a state this often, so that the next one nearby is short."""
MAX_CACHED_STATES = 1_000
"""About 12 KB each."""
SETTLING_FRAMES = 6
"""The game takes a few frames to draw a menu that it already waits at."""
_ASTRAY = -1
"""In place of its frame, for an emulator that has left the recorded buttons."""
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
    with closing(_power_on(folder, cartridge)) as emulator:
        emulator.stop_drawing()
        frames = 0
        for number, record in enumerate(islice(reader.records(), last.decision + 1)):
            line = next(lines, record.inputs if is_live else "") if record.inputs else ""
            if problem := _replay_decision(emulator, line, record, number, frames):
                where = f"decision {number} (turn {record.turn})"
                problem += other_emulator(manifest, cartridge)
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
    if emulator.state_hash() != record.state_hash:
        return "the game's state differs from the recorded one"
    return ""


def _power_on(folder: RunFolder, cartridge: AnyCartridge) -> Emulator:
    save = folder.read_save() if folder.manifest().settings.save else None
    return EMULATORS[cartridge.platform](cartridge.data, save)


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
    """One emulator that shows a run, and which one thread owns. It only reads the run's folder."""

    def __init__(self, reader: RunReader, cartridge: AnyCartridge, cache: SeekCache | None = None) -> None:
        self.reader, self._cartridge, self._run = reader, cartridge, reader.identity()
        self._cache = cache or SeekCache()
        self.emulator = _power_on(reader.folder, cartridge)
        self._frame = 0
        """The frame that the emulator is at, or `_ASTRAY`."""
        self._other_emulator = ""
        """Words for it, if the run was played on another. Only then can the pictures be of another game."""
        self.stopping = threading.Event()
        """Set from any thread to break off a long seek."""

    def switch_to(self, reader: RunReader, cartridge: AnyCartridge) -> None:
        """Show that run from now on, in the same emulator if it has the same cartridge."""
        run = reader.identity()
        if cartridge is not self._cartridge:
            self._restart(reader, cartridge)
        elif run != self._run:
            self._frame = _ASTRAY
        self.reader, self._cartridge, self._run = reader, cartridge, run

    def screen(self) -> Image.Image:
        """Four greys become the greens of a Game Boy, with a palette. Colours stay as they are."""
        screen = self.emulator.screen()
        if self.emulator.is_monochrome:
            screen = screen.getchannel(0).point(_SHADE_OF_GREY)
            screen.putpalette(_GREEN_PALETTE)
        return screen

    def state(self) -> LiveState | None:
        return self._cartridge.live_state(self.emulator)

    def still(self, frame: int) -> Footage:
        """The screen at that frame."""
        self.settle(frame)
        state = self.state()
        return Footage(_png([self.screen()]), [(frame, state)] if state else [])

    def clip(self, frames: range) -> Footage:
        """The screens at those frames, but for the first, at which it starts."""
        screens = []
        states: list[tuple[int, LiveState]] = []
        for frame in self.play(frames):
            screens.append(self.screen())
            state = self.state()
            if state and (not states or state != states[-1][1]):
                states.append((frame, state))
        self._cache.add(self._run, frames[-1], self.emulator.save_state())
        return Footage(_png(screens), states)

    def settle(self, frame: int) -> None:
        """Go to that frame, and let the game draw what it had put on the screen by then."""
        self._seek(frame)
        self._frame = _ASTRAY
        self.emulator.hold(0, SETTLING_FRAMES, render=True)

    def play(self, frames: Sequence[int], *, render: bool = True) -> Iterator[int]:
        """Go to the first of these frames, and yield each of the others when the emulator is at it."""
        self._seek(frames[0])
        return self._press(frames, render)

    def _press(self, frames: Sequence[int], render: bool) -> Iterator[int]:
        self._frame = _ASTRAY
        spans, held_until = _spans(self.reader, frames[0]), frames[0]
        for at, stop in pairwise(frames):
            while at < stop:
                if self.stopping.is_set():
                    raise UserError("the viewer is stopping")
                if at == held_until:
                    buttons, held_until, record = next(spans)
                end = min(held_until, stop)
                self.emulator.hold(buttons, end - at, render=render and end == stop)
                at = end
                if self._other_emulator and at == record.totals.frames:
                    self._check(record)
            yield stop
        self._frame = frames[-1]

    def _check(self, record: Record) -> None:
        if self.emulator.state_hash() != record.state_hash:
            name = self.reader.folder.name
            raise UserError(f"{name} has no pictures, since it does not replay{self._other_emulator}")

    def _seek(self, frame: int) -> None:
        self._other_emulator = other_emulator(self.reader.folder.manifest(), self._cartridge)
        start = self._load_nearest(frame)
        for at in self._press([*range(start, frame, CACHE_EVERY_FRAMES), frame], render=False):
            if at < frame:
                self._cache.add(self._run, at, self.emulator.save_state())

    def _load_nearest(self, frame: int) -> int:
        """Start from the latest of: the emulator's position, a cached state, a checkpoint and power-on."""
        here = self._frame if self._frame <= frame else _ASTRAY
        self._frame = _ASTRAY
        cached = self._cache.latest(self._run, here, frame)
        for record, state in self._checkpoints(cached[0] if cached else here, frame):
            with suppress(Exception):  # An emulator may raise anything at a damaged state.
                self.emulator.load_state(state)
                if self.emulator.state_hash() == record.state_hash:
                    return record.totals.frames
            here = _ASTRAY
        if cached:
            self.emulator.load_state(cached[1])
            return cached[0]
        if here == _ASTRAY:
            self._restart(self.reader, self._cartridge)
            return 0
        return here

    def _checkpoints(self, after: int, upto: int) -> Iterator[tuple[Record, bytes]]:
        """The record and state of each of the run's checkpoints between two frames, latest first."""
        folder, playing = self.reader.folder, self.reader.at_frame(upto)
        if self._other_emulator:
            return
        for stored in stored_before(folder, playing.decision - (playing.totals.frames > upto)):
            record = self.reader.record(stored.decision)
            if record.totals.frames <= after:
                return
            with suppress(ValueError):
                yield record, Checkpoint.from_bytes(stored.game).state

    def _restart(self, reader: RunReader, cartridge: AnyCartridge) -> None:
        fresh = _power_on(reader.folder, cartridge)
        self.close()
        self.emulator, self._frame = fresh, 0

    def close(self) -> None:
        self.emulator.close()


def _spans(reader: RunReader, frame: int) -> Iterator[tuple[int, int, Record]]:
    """The buttons held after that frame, each with the frame until which they were, and their record."""
    for record in reader.records(reader.at_frame(frame).decision):
        try:
            spans = parse_inputs(record.inputs)
        except ValueError:
            break
        at = record.totals.frames - sum(frames for _, frames in spans)
        if at > frame:
            break
        for buttons, frames in spans:
            at += frames
            if at > frame:
                frame = at
                yield buttons, frame, record
    raise reader.folder.trace().damaged()


def _png(screens: list[Image.Image]) -> bytes:
    """The screens one under another."""
    width, height = screens[0].size
    sheet = screens[0].crop((0, 0, width, height * len(screens)))  # With the same mode and palette.
    for number, screen in enumerate(screens):
        sheet.paste(screen, (0, height * number))
    file = io.BytesIO()
    sheet.save(file, "PNG", compress_level=3)
    return file.getvalue()
