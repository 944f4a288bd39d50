"""Screenshots for any number of browsers, from a fixed number of emulators and a cache of fixed size."""

import asyncio
import threading
from collections.abc import Awaitable, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor

from cachetools import LRUCache

from cyoa_agent.reports.frames import Footage, FrameRenderer, SeekCache

MAX_RENDERERS = 2
MAX_CACHE_BYTES = 16 << 20
READOUT_BYTES = 1_000
"""About how much memory a readout of a full party takes."""
Render = Callable[[FrameRenderer], Footage]


def _size(footage: Footage) -> int:
    return len(footage.png) + READOUT_BYTES * len(footage.readouts)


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
