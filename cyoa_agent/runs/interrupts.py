"""Ctrl-C and SIGTERM. They stop a player at once, but let the game finish its action."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


class Interrupts:
    """PyBoy swallows what is raised inside a hook, so a signal only sets a flag unless it is `allowed`."""

    def __init__(self) -> None:
        self.received = False
        self._allowed = False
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
    def allowed(self) -> Iterator[None]:
        """Within this, a signal raises `KeyboardInterrupt`, as does one that came earlier."""
        self._allowed = True
        try:
            if self.received:
                raise KeyboardInterrupt
            yield
        finally:
            self._allowed = False

    def _receive(self, number: int, frame: object) -> None:
        self.received = True
        if self._allowed:
            self._allowed = False
            raise KeyboardInterrupt
