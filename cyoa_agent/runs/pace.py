"""`--pace`: holding a run to the speed at which the stage shows it."""

import time
from collections.abc import Callable

from cyoa_agent.store.trace import Record

LEAD_SECONDS = 3.0
"""How far the run stays ahead, so that the next decision is there when the picture needs it."""
TICK_SECONDS = 10.0


def reading_seconds(words: str) -> float:
    """How long the stage and a clip leave a summary to be read."""
    return min(0.7 + 0.17 * len(words.split()), 5)


def seconds_shown(previous: Record, record: Record) -> float:
    reading = reading_seconds(record.summary) if record.shown else 0
    return reading + record.totals.play_seconds - previous.totals.play_seconds


class Pace:
    """The wait comes between a choice and its buttons, so that a model thinks while the picture plays."""

    def __init__(self, previous: Record, last: Record) -> None:
        """Another process may have played `last` a moment ago. The opening is never shown."""
        shown = seconds_shown(previous, last)
        self._shown_until = min(last.time, time.time()) + shown + (LEAD_SECONDS if shown else 0)

    def wait(self, on_tick: Callable[[], None]) -> None:
        while (left := self._shown_until - LEAD_SECONDS - time.time()) > 0:
            time.sleep(min(left, TICK_SECONDS))
            on_tick()

    def add(self, previous: Record, record: Record) -> None:
        self._shown_until = max(self._shown_until, time.time()) + seconds_shown(previous, record)
