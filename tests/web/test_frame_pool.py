"""The cache of rendered pictures."""

import asyncio
from contextlib import closing

from cyoa_agent.reports.replay import Footage
from cyoa_agent.web.run_index import MAX_CACHE_BYTES, FramePool


def rendered_for(keys, size):
    """The keys that had to be rendered, when each picture has this size."""
    rendered = []

    async def has_left():
        return False

    async def ask():
        with closing(FramePool()) as pool:
            for key in keys:
                picture = await pool.picture(
                    key, lambda _, k=key: rendered.append(k) or Footage(bytes(size), []), has_left
                )
                assert len(picture.png) == size

    asyncio.run(ask())
    return "".join(rendered)


def test_the_least_recently_used_picture_is_dropped():
    assert rendered_for("abacab", MAX_CACHE_BYTES // 2) == "abcb"


def test_a_picture_too_large_to_cache_is_still_served():
    assert rendered_for("aa", MAX_CACHE_BYTES + 1) == "aa"
