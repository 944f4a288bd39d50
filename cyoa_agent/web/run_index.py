"""Finding what a request names, and the caches that keep a page's cost from growing with the run."""

import asyncio
import re
import threading
from bisect import bisect_right
from collections.abc import Awaitable, Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from cachetools import LRUCache
from starlette.requests import Request

from cyoa_agent.games.cartridge import AnyCartridge
from cyoa_agent.reports.events import EventIndex
from cyoa_agent.reports.replay import Footage, FrameRenderer, SeekCache
from cyoa_agent.runs.checkpoints import find_cartridge
from cyoa_agent.store.folder import RunFolder, is_run, list_runs
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import BY_QUEUE, BY_SCRIPT, Record, RecordKey
from cyoa_agent.support.errors import UserError

MAX_EVENT_INDEXES = 16
MAX_INDEXES = 256
_LOCK = threading.Lock()
MAX_RENDERERS = 2
MAX_CACHE_BYTES = 16 << 20
STATE_BYTES = 1_000
"""About how much memory the game's state with a full party takes."""
Render = Callable[[FrameRenderer], Footage]


class NotFound(UserError):
    pass


class RunIndex:
    def __init__(self, runs_dir: Path, rom: str | None = None) -> None:
        self.runs_dir = runs_dir.expanduser()
        self._rom = rom
        self._cartridges: dict[str, AnyCartridge] = {}
        self._event_indexes: LRUCache[str, tuple[threading.Lock, EventIndex]] = LRUCache(MAX_EVENT_INDEXES)
        self._lock = threading.Lock()

    def folders(self) -> list[RunFolder]:
        """The most recently played run comes first."""
        return [folder for folder in reversed(list_runs(self.runs_dir)) if _is_contained(folder)]

    def reader(self, name: str) -> RunReader:
        """The name comes from a request, so it is matched against the folder's entries and never joined."""
        for path in self.runs_dir.glob("[!.]*"):
            if path.name == name and is_run(path) and _is_contained(RunFolder(path)):
                return RunReader(RunFolder(path))
        raise NotFound(f"There is no run called {name[:90]}.")

    def cartridge(self, reader: RunReader) -> AnyCartridge:
        wanted = reader.folder.manifest().cartridge
        if wanted.identity not in self._cartridges:
            try:
                self._cartridges[wanted.identity] = find_cartridge(wanted, self._rom)
            except UserError:  # --rom may be meant for other runs.
                self._cartridges[wanted.identity] = find_cartridge(wanted)
        return self._cartridges[wanted.identity]

    def cartridge_if_any(self, reader: RunReader) -> AnyCartridge | None:
        try:
            return self.cartridge(reader)
        except UserError:
            return None

    @contextmanager
    def event_index(self, reader: RunReader) -> Iterator[EventIndex]:
        """The run's events, brought up to date and locked for the block."""
        key = reader.identity()
        with self._lock:
            lock, event_index = self._event_indexes.setdefault(key, (threading.Lock(), EventIndex()))
        with lock:
            event_index.update(reader)
            yield event_index


def _is_contained(folder: RunFolder) -> bool:
    """Whether no symlink could lead out of the runs folder. Checkpoints are verified by hash instead."""
    path = folder.path
    return not any(each.is_symlink() for each in (path, *path.glob("*"), *path.glob("logs/*")))


@dataclass(frozen=True, slots=True)
class ArmedScript:
    decision: int = 0
    """The first decision after which this held."""
    source: str = ""
    """Empty if none is armed."""
    trouble: str = ""
    """Why the script in the file is not the armed one."""


@dataclass(slots=True)
class TraceIndex:
    players: list[str] = field(default_factory=list)
    """Each model or other player that answered a turn, earliest first."""
    queued: dict[int, list[int]] = field(default_factory=dict)
    """By turn: the decisions that came from its queue."""
    _scripts: list[ArmedScript] = field(default_factory=lambda: [ArmedScript()])
    _offset: int = 0
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def script_after(self, decision: int) -> ArmedScript:
        return self._scripts[bisect_right(self._scripts, decision, key=lambda each: each.decision) - 1]

    def update(self, reader: RunReader) -> None:
        """Read only the lines that are new."""
        with self._lock:
            for line, end in reader.folder.trace().entries(RecordKey, self._offset):
                self._add(line)
                self._offset = end

    def _add(self, line: RecordKey) -> None:
        if line.is_turn and (player := line.model or line.by) not in self.players:
            self.players.append(player)
        if line.by == BY_QUEUE:
            self.queued.setdefault(line.turn, []).append(line.decision)
        state = line.states.get(BY_SCRIPT, {})
        if changed := {key: state[key] for key in ("source", "trouble") if key in state}:
            self._scripts.append(replace(self._scripts[-1], decision=line.decision, **changed))


_INDEXES: LRUCache[str, TraceIndex] = LRUCache(MAX_INDEXES)


def trace_index(reader: RunReader) -> TraceIndex:
    """The run's index, up to date."""
    key = reader.identity()
    with _LOCK:
        index = _INDEXES.setdefault(key, TraceIndex())
    index.update(reader)
    return index


def _size(footage: Footage) -> int:
    return len(footage.png) + STATE_BYTES * len(footage.states)


class FramePool:
    """Renders pictures on a few threads, each with an emulator of its own, and caches the results."""

    def __init__(self) -> None:
        self._seek_cache = SeekCache()
        self._renderers: dict[int, FrameRenderer] = {}
        self._threads = ThreadPoolExecutor(MAX_RENDERERS, "renderer")
        self._free_threads = asyncio.Semaphore(MAX_RENDERERS)
        self._pictures: LRUCache[Hashable, Footage] = LRUCache(MAX_CACHE_BYTES, getsizeof=_size)

    async def picture(
        self, key: Hashable, render: Render, has_left: Callable[[], Awaitable[bool]]
    ) -> Footage:
        """The cached picture, or else a new one. Nothing is rendered for a client that left while waiting."""
        if key in self._pictures:
            return self._pictures[key]
        async with self._free_threads:
            if await has_left():
                return Footage(b"", [])
            if key in self._pictures:
                return self._pictures[key]
            picture = await asyncio.wrap_future(self._threads.submit(self._render, render))
        if _size(picture) <= MAX_CACHE_BYTES:
            self._pictures[key] = picture
        return picture

    def _render(self, render: Render) -> Footage:
        return render(self._renderers.setdefault(threading.get_ident(), FrameRenderer(self._seek_cache)))

    def close(self) -> None:
        for renderer in self._renderers.values():
            renderer.stopping.set()
        self._threads.shutdown(cancel_futures=True)
        for renderer in self._renderers.values():
            renderer.close()


def run_index_of(request: Request) -> RunIndex:
    run_index: RunIndex = request.app.state.run_index
    return run_index


def reader_of(request: Request) -> RunReader:
    return run_index_of(request).reader(request.path_params["run"])


def number(request: Request, name: str, low: int, high: int, default: int | None = None) -> int:
    """A whole number from the path or the query."""
    text = request.path_params.get(name) or request.query_params.get(name, "")
    if not text and default is not None:
        return default
    if not re.fullmatch(r"[0-9]{1,12}", text) or not low <= int(text) <= high:
        there = f"give one from {low:,} to {high:,}" if low <= high else "this run has none yet"
        raise NotFound(f"There is no {name} {text[:20]}; {there}.")
    return int(text)


def decision_of(request: Request, reader: RunReader, last: Record, default_turn: int | None = None) -> int:
    """The first decision of `turn`, or the one at `frame` if that lies within the turn."""
    turn = number(request, "turn", 1, last.turn + 1, default_turn)
    frame = number(request, "frame", 0, 10**12, 0)
    if 0 < frame <= last.totals.frames and reader.at_frame(frame - 1).turn == turn:
        return reader.at_frame(frame).decision + (frame == last.totals.frames)
    return reader.before_turn(turn).decision + 1
