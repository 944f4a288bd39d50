"""The caches that keep a page's cost from growing with the run: two indexes of its trace, and pictures."""

import asyncio
from bisect import bisect_right
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from threading import Lock, get_ident

from cachetools import LRUCache, cached

from cyoa_agent.core.goals import ScenarioRules
from cyoa_agent.experiments.evals import EVALS, Attempt, Eval, eval_names
from cyoa_agent.games.cartridge import AnyCartridge
from cyoa_agent.reports.events import EventIndex
from cyoa_agent.reports.replay import Footage, FrameRenderer, SeekCache
from cyoa_agent.reports.sightings import FrameSearch, Sighting, sight
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.trace import BY_QUEUE, BY_SCRIPT, RecordKey
from cyoa_agent.support.errors import UserError

MAX_EVENT_INDEXES = 16
MAX_TRACE_INDEXES = 256
MAX_EVALS = 256
MAX_RENDERERS = 2
MAX_SIGHTINGS = 10_000
MAX_CACHE_BYTES = 16 << 20
STATE_BYTES = 1_000
"""About how much memory the game's state with a full party takes."""
HasLeft = Callable[[], Awaitable[bool]]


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
    _lock: Lock = field(default_factory=Lock)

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


@cached(LRUCache(MAX_TRACE_INDEXES), key=RunReader.identity, lock=Lock())
def trace_index(reader: RunReader) -> TraceIndex:
    """The run's one index, as of its last `update`."""
    return TraceIndex()


@cached(LRUCache(MAX_EVENT_INDEXES), key=RunReader.identity, lock=Lock())
def _shared_event_index(reader: RunReader) -> tuple[Lock, EventIndex]:
    return Lock(), EventIndex()


def event_index(reader: RunReader) -> EventIndex:
    """The run's events up to now, as a copy that other requests do not change."""
    lock, index = _shared_event_index(reader)
    with lock:
        index.update(reader)
        return EventIndex([*map(copy, index.events)], [*index.battles], {**index.arrivals}, [*index.stays])


def attempt_of(folder: RunFolder, scenario: ScenarioRules | None) -> Attempt | None:
    """The eval's attempt that the run is, or else one by its scenario's own rules."""
    runs_dir = folder.path.absolute().parent
    for name in eval_names(runs_dir):
        changed = (runs_dir / EVALS / f"{name}.json").stat().st_mtime_ns
        if attempt := _attempts(runs_dir, name, changed).get(folder.name):
            return attempt
    return Attempt(run=folder.name, player="", scenario=scenario.name, seed=0) if scenario else None


@lru_cache(MAX_EVALS)
def _attempts(runs_dir: Path, name: str, changed: int) -> dict[str, Attempt]:
    try:
        return {each.run: each for each in Eval(runs_dir, name).attempts()}
    except UserError:  # The eval's own page says that it is damaged.
        return {}


@dataclass(frozen=True, slots=True)
class PictureOrder:
    """What to render: the screen at a frame, or the screens at a range of frames."""

    run: str
    """Its `identity`."""
    subject: int | range
    reader: RunReader = field(compare=False)
    cartridge: AnyCartridge = field(compare=False)


def _size(footage: Footage) -> int:
    return len(footage.png) + STATE_BYTES * len(footage.states)


class FramePool:
    """Renders pictures on a few threads, each with an emulator of its own, and caches the results."""

    def __init__(self) -> None:
        self._seek_cache = SeekCache()
        self._renderers: dict[int, FrameRenderer] = {}
        self._threads = ThreadPoolExecutor(MAX_RENDERERS, "renderer")
        self._free_threads = asyncio.Semaphore(MAX_RENDERERS)
        self._pictures: LRUCache[PictureOrder, Footage] = LRUCache(MAX_CACHE_BYTES, getsizeof=_size)
        self._sightings: LRUCache[tuple[str, FrameSearch], Sighting] = LRUCache(MAX_SIGHTINGS)

    async def sighting(self, order: PictureOrder, search: FrameSearch, has_left: HasLeft) -> Sighting:
        """Where the order's run shows an event. Every page gets this one answer."""
        if (key := (order.run, search)) not in self._sightings:
            async with self._free_threads:
                if await has_left():
                    return Sighting(search.end)
                if key not in self._sightings:
                    job = self._threads.submit(lambda: sight(self._renderer(order), search))
                    self._sightings[key] = await asyncio.wrap_future(job)
        return self._sightings[key]

    async def picture(self, order: PictureOrder, has_left: HasLeft) -> Footage:
        """The cached picture, or else a new one. Nothing is rendered for a client that left while waiting."""
        if order in self._pictures:
            return self._pictures[order]
        async with self._free_threads:
            if await has_left():
                return Footage(b"", [])
            if order in self._pictures:
                return self._pictures[order]
            picture = await asyncio.wrap_future(self._threads.submit(self._render, order))
        if _size(picture) <= MAX_CACHE_BYTES:
            self._pictures[order] = picture
        return picture

    def _renderer(self, order: PictureOrder) -> FrameRenderer:
        if get_ident() not in self._renderers:
            self._renderers[get_ident()] = FrameRenderer(order.reader, order.cartridge, self._seek_cache)
        renderer = self._renderers[get_ident()]
        renderer.switch_to(order.reader, order.cartridge)
        return renderer

    def _render(self, order: PictureOrder) -> Footage:
        renderer, subject = self._renderer(order), order.subject
        return renderer.clip(subject) if isinstance(subject, range) else renderer.still(subject)

    def close(self) -> None:
        for renderer in self._renderers.values():
            renderer.stopping.set()
        self._threads.shutdown(cancel_futures=True)
        for renderer in self._renderers.values():
            renderer.close()
