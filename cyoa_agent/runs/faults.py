"""Crashes, hangs and Ctrl-C. None costs a finished decision, and the harness's faults are filed as issues.

An illegal opcode hangs PyBoy inside one frame, where no exception or signal handler can reach it. It does
release the GIL, so actions run on a second thread, which the run can leave behind. The process
lives on, with its player, its terminal and its clients, and the game is restored to the last commit.
"""

import ctypes
import logging
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from queue import SimpleQueue
from typing import Any, Self, TypeVar

from pydantic import TypeAdapter, ValidationError

from cyoa_agent.core.outcome import Outcome
from cyoa_agent.core.render import outcome_text
from cyoa_agent.core.verbs import RowId
from cyoa_agent.players.base import Choice
from cyoa_agent.store.issues import Filing, read_issues
from cyoa_agent.store.stop import Stop, StopReason
from cyoa_agent.store.writer import RunWriter
from cyoa_agent.support.errors import Interrupted, UserError
from cyoa_agent.support.liveness import TICK_SECONDS, Silence, hang_seconds
from cyoa_agent.support.names import spaced
from cyoa_agent.support.secrets import hide_secrets

logger = logging.getLogger(__name__)

T = TypeVar("T")

HANGS = "hangs"
STOP_AT = 2
"""This many hangs at one decision fail the run. After a further one, the action is backed out of."""
_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
BACKED_OUT = "the harness cannot do this here and has filed an issue; choose something else"


class _Filed(Exception):
    """A crash for which an issue has been filed."""


class CrashHandler:
    """A crash ends the run as `failed`. If the action crashes again after a resume, it counts as a stall.

    Otherwise a resume could never get past it, because a resumed player gives the same answer.
    """

    def __init__(self, writer: RunWriter) -> None:
        self._writer = writer
        self._backed_out: set[str] = set()

    def file_if_stalled(self, choice: Choice, outcome: Outcome) -> None:
        if stalled := next((each for each in outcome.chain() if each.stalled), None):
            self._file(self._title("Stall", stalled.action), outcome_text(stalled), choice)

    def file_hang(self, choice: Choice | None, detail: str) -> None:
        self._file(self._title("Hang", choice.action if choice else "the process"), detail, choice)

    def stop_for(self, error: Exception) -> Stop:
        """How the run stops after this error. Call it from the `except` block."""
        folder = self._writer.folder
        if isinstance(error, OSError) and error.errno:
            return Stop(
                reason=StopReason.OS_ERROR, detail=f"{error.strerror} ({error.filename or folder.path})"
            )
        reason = _reason(error)
        try:
            if not isinstance(error, _Filed):
                self._file(f"Crash: {reason[:80]}", traceback.format_exc(), None)
        except OSError:
            return Stop(reason=StopReason.CRASH, detail=reason)
        return Stop(reason=StopReason.CRASH, detail=f"{reason}; see `{folder.command('issues')}`")

    def back_out(self, choice: Choice, error: Exception) -> Outcome:
        """File the crash of an action. Raises the first time; after that, gives a failed outcome."""
        title = self._title("Crash", choice.action)
        known = bool(read_issues(self._writer.reader, title))
        self._file(title, traceback.format_exc(), choice)
        if not known or (title in self._backed_out and choice.source != "script"):
            raise _Filed(f"{choice.action} crashed with {_reason(error)}") from error
        self._backed_out.add(title)
        return Outcome(RowId.parse(choice.action), "failed", BACKED_OUT, choice.value, stalled=True)

    def _title(self, what: str, action: str) -> str:
        return f"{what}: {action} in {spaced(self._writer.last.after.place) or 'the opening'}"

    def _file(self, title: str, body: str, choice: Choice | None) -> None:
        """A script's decision is reached again from the player's turn before it."""
        last = self._writer.last
        filing = Filing(last.turn + 1, title, hide_secrets(body))
        if choice and choice.source == "script":
            filing.turn = max(last.turn, 1)
        elif choice:
            filing.action, filing.value = choice.action, choice.value
        self._writer.file_issue(filing)


def _reason(error: Exception) -> str:
    own_words = isinstance(error, UserError | _Filed)
    text = str(error) if own_words else f"{type(error).__name__}: {error}"
    return " ".join(hide_secrets(text).split())[:300]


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
        self._worker: _Worker | None = None

    def close(self) -> None:
        """Let the thread end. Any further work gets a new one."""
        if self._worker:
            self._worker.jobs.put(None)
        self._worker = None

    def watch(self, work: Callable[[], T], frames: Callable[[], int] = lambda: 0) -> T:
        """What the work returns or raises, or else `Hung`."""
        if not self._seconds:
            return work()
        result: Future[T] = Future()
        ended = threading.Event()

        def run() -> None:
            try:
                result.set_result(work())
            except BaseException as error:
                result.set_exception(error)
            finally:
                ended.set()

        worker = self._worker = self._worker or _Worker()
        silence = Silence(TICK_SECONDS)
        try:
            worker.jobs.put(run)
            while not ended.wait(TICK_SECONDS):
                if silence.tick(frames()) >= self._seconds:
                    stack = traceback.format_stack(sys._current_frames().get(worker.ident or 0))
                    raise Hung(f"No frame was played in {self._seconds} s, here:\n{''.join(stack)}")
        finally:
            if not ended.is_set():
                self.close()
                threading.Thread(target=worker.give_up, args=(ended,), daemon=True).start()
                ended.wait(2 * TICK_SECONDS)  # Unless it is stuck in the emulator, it leaves the game first.
        return result.result()


class _GivenUp(BaseException):
    """Not `SystemExit`, with which a hook would end the process."""


class _Worker(threading.Thread):
    """Does its jobs until it gets None. Unlike an executor's thread, it cannot keep the process alive."""

    def __init__(self) -> None:
        super().__init__(name="action", daemon=True)
        self.jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self.start()

    def run(self) -> None:
        with suppress(_GivenUp):
            while job := self.jobs.get():
                job()

    def give_up(self, ended: threading.Event) -> None:
        """Raise an exception in the job's next line of Python. Again and again, since a hook swallows it."""
        ident = ctypes.c_ulong(self.ident or 0)
        while self.is_alive() and not ended.is_set():
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(_GivenUp))
            ended.wait(0.05)


class Interrupts:
    """Ctrl-C and SIGTERM. One stops a player at once, but lets the game finish its action; a second does not.

    PyBoy swallows what is raised inside a hook, so a signal only sets a flag unless it is `allowed`.
    """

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
