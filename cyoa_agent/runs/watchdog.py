"""Giving up on an action that hangs, and deciding whether the run goes on.

An illegal opcode hangs PyBoy inside one frame, where no exception or signal handler can reach it. It does
release the GIL, so each action runs on a thread of its own, which the run can leave behind. The process
lives on, with its player, its terminal and its clients, and the game is restored to the last commit.
"""

import ctypes
import logging
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import asdict, dataclass
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from cyoa_agent.core.outcome import Outcome
from cyoa_agent.core.verbs import RowId
from cyoa_agent.players.base import Choice
from cyoa_agent.runs.recovery import BACKED_OUT, CrashHandler
from cyoa_agent.store.stop import Stop, StopReason
from cyoa_agent.store.writer import RunWriter
from cyoa_agent.support.liveness import TICK_SECONDS, Silence, hang_seconds

logger = logging.getLogger(__name__)

T = TypeVar("T")

HANGS = "hangs"
STOP_AT = 2
"""This many hangs at one decision fail the run. After a further one, the action is backed out of."""


@dataclass(frozen=True, slots=True)
class Hang:
    """An entry of `logs/hangs.jsonl`."""

    decision: int
    """The last one committed."""
    detail: str
    choice: Choice | None = None
    """What was being carried out."""
    interrupted: bool = False
    """Somebody had asked the run to stop."""


_HANG = TypeAdapter(Hang)
_REVIEWED = b"{}"
"""The entry that follows a hang once it has been dealt with."""


class HangLog:
    """A run's hangs. Each is resumed once, any but the first is filed, and one that recurs stops the run."""

    def __init__(self, writer: RunWriter) -> None:
        self._writer = writer
        self._log = writer.logs.open(HANGS)
        try:
            self._hangs = [
                _HANG.validate_json(line) for line in self._log.lines() if line.strip() != _REVIEWED
            ]
        except ValidationError:
            raise self._log.damaged() from None

    def add(self, hang: Hang) -> None:
        self._log.append(asdict(hang))
        self._hangs.append(hang)

    def review(self) -> Stop | None:
        """Deal with the last hang, unless that has been done. None lets the run go on."""
        if not self._log.last():
            return None
        self._log.append_line(_REVIEWED)
        hang, writer = self._hangs[-1], self._writer
        if len(self._hangs) > 1:
            CrashHandler(writer).file_hang(hang.choice, hang.detail)
        if hang.interrupted:
            return Stop(reason=StopReason.ACTION_INTERRUPTED)
        what = hang.choice.action if hang.choice else "the process"
        count = len(self._here())
        if count == STOP_AT or (count > STOP_AT and not hang.choice):
            return Stop(
                reason=StopReason.CRASH, detail=f"{what} hung again; see `{writer.folder.command('issues')}`"
            )
        logger.warning("%s: %s hung after turn %s; resuming", writer.folder.name, what, writer.last.turn)
        return None

    def backed_out(self, choice: Choice) -> Outcome | None:
        """A failed outcome if this choice hung even after a person's resume. No run would get past it."""
        same = [hang for hang in self._here() if hang.choice and hang.choice.action == choice.action]
        if len(same) <= STOP_AT:
            return None
        return Outcome(RowId.parse(choice.action), "failed", BACKED_OUT, choice.value, stalled=True)

    def _here(self) -> list[Hang]:
        return [hang for hang in self._hangs if hang.decision == self._writer.last.decision]


class Hung(Exception):
    """The work was given up. Its game must be closed, which also frees an emulator that is stuck."""


class Watchdog:
    """Work hangs when it plays no frame. Waiting for a model, a quota or a person is not watched."""

    def __init__(self) -> None:
        self._seconds = hang_seconds()

    def watch(self, work: Callable[[], T], frames: Callable[[], int] = lambda: 0) -> T:
        """What the work returns or raises, or else `Hung`."""
        if not self._seconds:
            return work()
        result: Future[T] = Future()
        ended = threading.Event()  # In some Pythons, Ctrl-C in `join` marks a running thread as ended.

        def run() -> None:
            try:
                result.set_result(work())
            except BaseException as error:
                result.set_exception(error)
            finally:
                ended.set()

        thread, silence = threading.Thread(target=run, name="action", daemon=True), Silence(TICK_SECONDS)
        try:
            thread.start()
            while not ended.wait(TICK_SECONDS):
                if silence.tick(frames()) >= self._seconds:
                    stack = traceback.format_stack(sys._current_frames().get(thread.ident or 0))
                    raise Hung(f"No frame was played in {self._seconds} s, here:\n{''.join(stack)}")
        finally:
            if not ended.is_set():
                threading.Thread(target=_end, args=(thread, ended), daemon=True).start()
                ended.wait(2 * TICK_SECONDS)  # Unless it is stuck in the emulator, it leaves the game first.
        return result.result()


class _GivenUp(BaseException):
    """Not `SystemExit`, with which a hook would end the process."""


def _end(thread: threading.Thread, ended: threading.Event) -> None:
    """Raise an exception in the thread's next line of Python. Again and again, since a hook swallows it."""
    while thread.is_alive() and not ended.is_set():
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(thread.ident or 0), ctypes.py_object(_GivenUp)
        )
        ended.wait(0.05)
