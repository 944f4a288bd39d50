"""The resource limits of one execution of a script, and the counter that enforces those on its steps."""

import sys
from collections.abc import Iterator
from types import FrameType
from typing import NoReturn

from battle_sandbox.data import SandboxResult

MAX_OPERATIONS = 100_000
"""Passes through a loop or a comprehension, and calls of the script's own functions."""
MAX_DEPTH = 100
MAX_QUESTIONS = 200
"""Different what-ifs and look-ups, which the host works out."""
MAX_CPU_SECONDS = 1
MAX_WALL_SECONDS = 3
"""Longer than `MAX_CPU_SECONDS`, so that a busy machine does not stop an innocent script."""
MAX_MEGABYTES = 256
MAX_SOURCE_CHARACTERS = 48_000
MAX_PRINTED_CHARACTERS = 2_000
MAX_MEMORY_CHARACTERS = 16_000
"""`battle.memory`, as it is stored between decisions."""

FILENAME = "battle-script.py"
"""Marks the script's own frames in a stack."""
OUT_OF_MEMORY = f"used more than {MAX_MEGABYTES} MB of memory"
TOO_DEEP = f"calls nested more than {MAX_DEPTH} deep; is a recursion endless?"
_NOT_CALLS = frozenset({"<module>", "<genexpr>", "<listcomp>", "<dictcomp>"})


class ScriptEnded(BaseException):
    """Unwinds a script that has its result."""


class StepBudget:
    """The first result is final. After it every hook raises, so `except:` cannot keep a script alive."""

    def __init__(self) -> None:
        self.result: SandboxResult | None = None
        self.line = 0
        self.printed = ""
        self._left = MAX_OPERATIONS
        self._safe_calls = 0
        """So many more cannot nest too deeply, so the stack need not be measured."""

    def end(self, result: SandboxResult, line: int | None = None) -> NoReturn:
        if self.result is None:
            self.result = result
            self._left = 0
            if result.error:
                self.line = next((frame.f_lineno for frame in _script_frames()), 0) if line is None else line
        raise ScriptEnded

    def stop(self, why: str) -> NoReturn:
        self.end(SandboxResult(error=why, stopped=True))

    def step(self) -> bool:
        """Runs before each pass through a loop."""
        self._left -= 1
        if self._left < 0:
            self.stop(f"took more than {MAX_OPERATIONS:,} operations; is a loop endless?")
        return True

    def enter(self) -> bool:
        """Runs before the body of each function."""
        self._left -= 1
        self._safe_calls -= 1
        if self._left < 0:
            self.step()
        if self._safe_calls >= 0:
            return True
        self._safe_calls = MAX_DEPTH - sum(
            frame.f_code.co_name not in _NOT_CALLS for frame in _script_frames()
        )
        if self._safe_calls < 0:
            self.stop(TOO_DEEP)
        return True

    def handle(self) -> None:
        """Runs before each `except` and `finally` block, which may not hide a limit."""
        self.step()
        if why := exceeded_limit(sys.exception()):
            self.stop(why)

    def print(
        self, *values: object, sep: str | None = " ", end: str | None = "\n", flush: bool = False
    ) -> None:
        if self.result is None and len(self.printed) <= MAX_PRINTED_CHARACTERS:
            text = (" " if sep is None else sep).join(map(str, values)) + ("\n" if end is None else end)
            self.printed += text[: MAX_PRINTED_CHARACTERS + 1]


def exceeded_limit(error: BaseException | None) -> str:
    """The limit that an exception stands for, if any."""
    if isinstance(error, MemoryError):
        return OUT_OF_MEMORY
    return TOO_DEEP if isinstance(error, RecursionError) else ""


def _script_frames() -> Iterator[FrameType]:
    """Innermost first."""
    frame: FrameType | None = sys._getframe()
    while frame:
        if frame.f_code.co_filename == FILENAME:
            yield frame
        frame = frame.f_back
