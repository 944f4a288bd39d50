"""Telling a process that hangs from one that is slow, or whose machine slept."""

import _thread
import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import FrameType

from cyoa_agent.support.errors import UserError

HANG_VARIABLE = "CYOA_HANG_SECONDS"
HANG_SECONDS = 60
PLAYER_FACTOR = 10
"""A user's own player may be waiting for a model, so a call of it gets this many times a hang's limit."""
ACTIVITY_VARIABLE = "CYOA_ACTIVITY"
"""A file that a parent watches. Its time is a heartbeat, and its first line names any running player call."""
CLOSING = "in `close`"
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


@contextmanager
def harness_activity() -> Iterator[None]:
    """A player's call is not timed while it waits for the harness, which may sit out a service's outage."""
    when = ""
    if path := os.environ.get(ACTIVITY_VARIABLE):
        with suppress(OSError):
            when = Path(path).read_text(encoding="utf-8").partition("\n")[0]
    report_activity("")
    try:
        yield
    finally:
        report_activity(when)


@contextmanager
def player_time_limit() -> Iterator[None]:
    """Raise `Timeout` if the user's code hangs where no parent watches it.

    It is interrupted as by Ctrl-C, and not left behind on a thread, since it may need the main one.
    """
    seconds, main = PLAYER_FACTOR * hang_seconds(), threading.main_thread()
    if not seconds or os.environ.get(ACTIVITY_VARIABLE) or threading.current_thread() is not main:
        yield
        return
    ended, late = threading.Event(), threading.Event()

    def watch() -> None:
        silence = Silence(TICK_SECONDS)
        while not ended.wait(TICK_SECONDS):
            if silence.tick(True) >= seconds:  # Again at each tick, since a retry loop may swallow it.
                late.set()
                if os.name == "posix":  # Here only a real signal ends a wait.
                    signal.pthread_kill(main.ident or 0, signal.SIGINT)
                else:
                    _thread.interrupt_main()

    def interrupt(number: int, frame: FrameType | None) -> None:
        if late.is_set() and not ended.is_set():
            raise Timeout(f"it ran for {seconds:g} s")
        if callable(previous) and not late.is_set():
            previous(number, frame)

    watcher = threading.Thread(target=watch, name="time limit", daemon=True)
    previous = signal.signal(signal.SIGINT, interrupt)
    watcher.start()
    try:
        yield
    finally:
        ended.set()
        watcher.join()
        if signal.getsignal(signal.SIGINT) is interrupt:
            signal.signal(signal.SIGINT, previous)


class Timeout(BaseException):
    """It passes the user's `except Exception`."""


def beat(parent: int | None) -> None:
    """Show that this process is not frozen. It stops if the `parent` that was to get its work dies."""
    activity = os.environ[ACTIVITY_VARIABLE]
    while parent is None or os.name != "posix" or os.getppid() == parent:
        with suppress(OSError):
            os.utime(activity)
        time.sleep(TICK_SECONDS)
    os.kill(os.getpid(), signal.SIGTERM)
