"""The budget of one run of a script, and how a run ends."""

import sys
from types import FrameType
from typing import NoReturn

from battle_sandbox import limits
from battle_sandbox.child.source import FILENAME
from battle_sandbox.data import Result

OUT_OF_MEMORY = f"used more than {limits.MEGABYTES} MB of memory"
TOO_DEEP = f"calls nested more than {limits.DEPTH} deep; is a recursion endless?"


class Over(BaseException):
    """Unwinds a script whose result is settled."""


class Meter:
    """The first result is final. After it every hook raises, so `except:` cannot keep a script alive."""

    def __init__(self) -> None:
        self.result: Result | None = None
        self.line = 0
        self.printed = ""
        self._left = limits.OPERATIONS

    def end(self, result: Result, line: int | None = None) -> NoReturn:
        if self.result is None:
            self.result, self._left = result, 0
            self.line = next((frame.f_lineno for frame in _script_frames()), 0) if line is None else line
        raise Over

    def stop(self, why: str) -> NoReturn:
        self.end(Result(error=why, stopped=True))

    def step(self) -> bool:
        """Runs before each pass through a loop."""
        self._left -= 1
        if self._left < 0:
            self.stop(f"took more than {limits.OPERATIONS:,} operations; is a loop endless?")
        return True

    def enter(self) -> bool:
        """Runs before the body of each function."""
        self.step()
        try:
            sys._getframe(limits.DEPTH)
        except ValueError:
            return True
        if sum(frame.f_code.co_name not in _NOT_CALLS for frame in _script_frames()) > limits.DEPTH:
            self.stop(TOO_DEEP)
        return True

    def handle(self) -> None:
        """Runs before each `except` and `finally` block, which may not hide a limit."""
        self.step()
        if why := limit_behind(sys.exception()):
            self.stop(why)

    def print(
        self, *values: object, sep: str | None = " ", end: str | None = "\n", flush: bool = False
    ) -> None:
        if self.result is None and len(self.printed) <= limits.PRINTED_CHARACTERS:
            text = (" " if sep is None else sep).join(map(str, values)) + ("\n" if end is None else end)
            self.printed += text[: limits.PRINTED_CHARACTERS + 1]


_NOT_CALLS = frozenset({"<module>", "<genexpr>", "<listcomp>", "<dictcomp>"})


def limit_behind(error: BaseException | None) -> str:
    """The limit that an exception stands for, if any."""
    if isinstance(error, MemoryError):
        return OUT_OF_MEMORY
    return TOO_DEEP if isinstance(error, RecursionError) else ""


def _script_frames() -> list[FrameType]:
    """Innermost first."""
    frames = []
    frame: FrameType | None = sys._getframe()
    while frame:
        if frame.f_code.co_filename == FILENAME:
            frames.append(frame)
        frame = frame.f_back
    return frames
