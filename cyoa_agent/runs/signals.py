"""Ctrl-C and SIGTERM. One stops a player at once, but lets the game finish its action; a second does not."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

from cyoa_agent.support.errors import Interrupted

_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


class Interrupts:
    """PyBoy swallows what is raised inside a hook, so a signal only sets a flag unless it is `allowed`."""

    def __init__(self) -> None:
        self.received = 0
        self._enough: int | None = None
        self._before: dict[int, Any] = {}

    def __enter__(self) -> Self:
        if threading.current_thread() is threading.main_thread():
            heeded = [n for n in _SIGNALS if n == signal.SIGINT or signal.getsignal(n) != signal.SIG_IGN]
            self._before = {number: signal.signal(number, self._receive) for number in heeded}
        return self

    def __exit__(self, *error: object) -> None:
        for number, handler in self._before.items():
            signal.signal(number, handler)

    @contextmanager
    def allowed(self, after: int = 1) -> Iterator[None]:
        """Within this, the signal that makes `after` raises `KeyboardInterrupt`, even if it came earlier."""
        self._enough = after
        try:
            self._check()
            yield
        finally:
            self._enough = None
        if after > 1 and self.received >= after:  # A hook swallowed it, and may have missed its moment.
            raise Interrupted

    def _receive(self, number: int, frame: object) -> None:
        self.received += 1
        self._check()

    def _check(self) -> None:
        if self._enough and self.received >= self._enough:
            self._enough = None
            raise Interrupted
