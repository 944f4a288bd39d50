"""Telling a process that hangs from one that is slow, or whose machine slept."""

import os
import signal
import threading
import time
from contextlib import suppress
from pathlib import Path

from cyoa_agent.support.errors import UserError

HANG_VARIABLE = "CYOA_HANG_SECONDS"
HANG_SECONDS = 60
HEARTBEAT_VARIABLE = "CYOA_HEARTBEAT"
"""Set by a parent that watches this process's standard error for `BEAT`."""
TIED_VARIABLE = "CYOA_TIED_TO"
"""The id of a parent without which nobody would get this process's work, so it stops when that dies."""
ACTIVITY_VARIABLE = "CYOA_ACTIVITY"
"""A file whose first line tells a watching parent which call of the user's own player is running, if any."""
CLOSING = "in `close`"
BEAT = b"\0"
TICK_SECONDS = 0.25


def hang_seconds() -> int:
    """How long a process may show no sign of life, or 0 for any length of time."""
    text = os.environ.get(HANG_VARIABLE, "").strip() or str(HANG_SECONDS)
    if not (text.isascii() and text.isdecimal() and len(text) < 10):
        raise UserError(f"{HANG_VARIABLE} cannot be {text[:20]!r}; give whole seconds, or 0 for no watchdog")
    return int(text)


class Silence:
    """How long a sign of life has not changed. It counts ticks, so time spent suspended adds nothing."""

    def __init__(self, tick_seconds: float) -> None:
        self._tick_seconds = tick_seconds
        self._sign: object = None
        self._ticks = 0

    def tick(self, sign: object) -> float:
        """The seconds of silence so far. None stands for a wait, which is no silence."""
        self._ticks = self._ticks + 1 if sign is not None and sign == self._sign else 0
        self._sign = sign
        return self._ticks * self._tick_seconds


def report_activity(when: str) -> None:
    """The time makes each call differ from the one before."""
    if path := os.environ.get(ACTIVITY_VARIABLE):
        with suppress(OSError), Path(path).open("r+b") as file:
            file.write(f"{when}\n{time.time_ns()}".encode())


def start_heartbeat() -> None:
    """If a parent watches, show it for as long as this process lives that it is not frozen."""

    parent = os.environ.get(TIED_VARIABLE)

    def beat() -> None:
        while True:
            with suppress(OSError):
                os.write(2, BEAT)
            if parent and os.name == "posix" and str(os.getppid()) != parent:
                return os.kill(os.getpid(), signal.SIGTERM)
            time.sleep(TICK_SECONDS)

    if os.environ.get(HEARTBEAT_VARIABLE):
        threading.Thread(target=beat, name="heartbeat", daemon=True).start()
