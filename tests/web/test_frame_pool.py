"""The cache of rendered pictures."""

import asyncio
from contextlib import closing

from cyoa_agent.reports.replay import Footage
from cyoa_agent.web.caches import MAX_CACHE_BYTES, FramePool


def rendered_for(keys, size):
    """The keys that had to be rendered, when each picture has this size."""
    rendered = []

    async def has_left():
        return False

    class BlankPool(FramePool):
        def _render(self, order):
            rendered.append(order)
            return Footage(bytes(size), [])

    async def ask():
        with closing(BlankPool()) as pool:
            for key in keys:
                picture = await pool.picture(key, has_left)
                assert len(picture.png) == size

    asyncio.run(ask())
    return "".join(rendered)


def test_the_least_recently_used_picture_is_dropped():
    assert rendered_for("abacab", MAX_CACHE_BYTES // 2) == "abcb"


def test_a_picture_too_large_to_cache_is_still_served():
    assert rendered_for("aa", MAX_CACHE_BYTES + 1) == "aa"
