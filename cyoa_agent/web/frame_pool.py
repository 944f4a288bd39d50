"""Pictures for any number of viewers, from a fixed number of emulators and a cache of fixed size."""

import asyncio
import threading
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor

from cyoa_agent.analysis.frames import FrameRenderer, SeekCache

PROJECTORS = 2
CACHE_BYTES = 16 << 20
Shot = Callable[[FrameRenderer], bytes]


class FramePool:
    def __init__(self) -> None:
        self._marks = SeekCache()
        self._projectors: dict[int, FrameRenderer] = {}
        self._threads = ThreadPoolExecutor(PROJECTORS, "projector")
        self._seats = asyncio.Semaphore(PROJECTORS)
        self._pictures: OrderedDict[Hashable, bytes] = OrderedDict()
        self._size = 0

    async def picture(self, key: Hashable, shoot: Shot, has_left: Callable[[], Awaitable[bool]]) -> bytes:
        """The cached picture, or else a new one. Nothing is made for a viewer who left while waiting."""
        if key not in self._pictures:
            async with self._seats:
                if await has_left():
                    return b""
                if key not in self._pictures:
                    self._keep(key, await asyncio.wrap_future(self._threads.submit(self._shoot, shoot)))
        self._pictures.move_to_end(key)
        return self._pictures[key]

    def _shoot(self, shoot: Shot) -> bytes:
        return shoot(self._projectors.setdefault(threading.get_ident(), FrameRenderer(self._marks)))

    def _keep(self, key: Hashable, picture: bytes) -> None:
        self._size += len(picture) - len(self._pictures.pop(key, b""))
        self._pictures[key] = picture
        while self._size > CACHE_BYTES and len(self._pictures) > 1:
            self._size -= len(self._pictures.popitem(last=False)[1])

    def close(self) -> None:
        for projector in self._projectors.values():
            projector.stopping.set()
        self._threads.shutdown(cancel_futures=True)
        for projector in self._projectors.values():
            projector.close()
