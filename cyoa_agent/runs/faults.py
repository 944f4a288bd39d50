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

from cyoa_agent.core.outcome import Outcome
from cyoa_agent.core.render import outcome_text
from cyoa_agent.core.verbs import RowId
from cyoa_agent.players.base import Choice
from cyoa_agent.store.issues import Filing, read_issues
from cyoa_agent.store.stop import Stop, StopReason
from cyoa_agent.store.writer import RunWriter
from cyoa_agent.support.errors import Signalled, UserError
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
_REVIEWED = b"{}"
"""The entry that follows a hang once it has been dealt with."""


class _Filed(Exception):
    """A crash for which an issue has been filed."""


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


class Faults:
    """Files a run's stalls, crashes and hangs as issues, and says whether the run goes on.

    A crash ends the run as `failed`. A hang is resumed once, and one that recurs stops the run. If the action
    fails again after a resume, it is backed out of and counts as a stall. Otherwise a resume could never get
    past it, because a resumed player gives the same answer.
    """

    def __init__(self, writer: RunWriter) -> None:
        self._writer = writer
        self._crashed: set[str] = set()
        self._log = log = writer.logs.open(HANGS)
        self._hangs = [log.parse(Hang, line) for line in log.lines() if line.strip() != _REVIEWED]

    def file_if_stalled(self, choice: Choice, outcome: Outcome) -> None:
        if stalled := next((each for each in outcome.chain() if each.stalled), None):
            self._file(self._title("Stall", stalled.action), outcome_text(stalled), choice)

    def stop_for(self, error: Exception) -> Stop:
        """How the run stops after this error. Call it from the `except` block."""
        if isinstance(error, OSError) and error.errno:
            path = error.filename or self._writer.folder.path
            return Stop(reason=StopReason.OS_ERROR, detail=f"{error.strerror} ({path})")
        reason = _reason(error)
        try:
            if not isinstance(error, _Filed):
                self._file(f"Crash: {reason[:80]}", traceback.format_exc(), None)
        except OSError:
            return Stop(reason=StopReason.CRASH, detail=reason)
        return self._failed(reason)

    def file_crash(self, choice: Choice, error: Exception) -> None:
        """Raises, unless the action is known to crash and is to be backed out of."""
        title = self._title("Crash", choice.action)
        known = bool(read_issues(self._writer.reader, title))
        self._file(title, traceback.format_exc(), choice)
        if not known or (title in self._crashed and choice.source != "script"):
            raise _Filed(f"{choice.action} crashed with {_reason(error)}") from error
        self._crashed.add(title)

    def add_hang(self, hang: Hang) -> None:
        self._log.append(asdict(hang))
        self._hangs.append(hang)

    def review_hang(self) -> Stop | None:
        """Deal with the last hang, unless that has been done. Any but the first is filed."""
        if not self._log.last():
            return None
        self._log.append_line(_REVIEWED)
        hang, folder = self._hangs[-1], self._writer.folder
        what = hang.choice.action if hang.choice else "the process"
        if len(self._hangs) > 1:
            self._file(self._title("Hang", what), hang.detail, hang.choice)
        if hang.interrupted:
            return Stop(reason=StopReason.ACTION_INTERRUPTED)
        count = len(self._hangs_here())
        if count == STOP_AT or (count > STOP_AT and not hang.choice):
            return self._failed(f"{what} hung again")
        logger.warning("%s: %s hung after turn %s; resuming", folder.name, what, self._writer.last.turn)
        return None

    def always_hangs(self, choice: Choice) -> bool:
        """Whether this choice hung even after a person's resume."""
        actions = [hang.choice.action for hang in self._hangs_here() if hang.choice]
        return actions.count(choice.action) > STOP_AT

    def _hangs_here(self) -> list[Hang]:
        return [hang for hang in self._hangs if hang.decision == self._writer.last.decision]

    def _failed(self, cause: str) -> Stop:
        return Stop(reason=StopReason.CRASH, detail=f"{cause}; see `{self._writer.folder.command('issues')}`")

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


def backed_out(choice: Choice) -> Outcome:
    return Outcome(RowId.parse(choice.action), "failed", BACKED_OUT, choice.value, stalled=True)


def _reason(error: Exception) -> str:
    own_words = isinstance(error, UserError | _Filed)
    text = str(error) if own_words else f"{type(error).__name__}: {error}"
    return " ".join(hide_secrets(text).split())[:300]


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
    """No `Exception`, so that the work's own handlers let it through."""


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
        """Raise an exception in the job's next line of Python. Again and again, since it may be caught."""
        ident = ctypes.c_ulong(self.ident or 0)
        while self.is_alive() and not ended.is_set():
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(_GivenUp))
            ended.wait(0.05)


class Interrupts:
    """Ctrl-C and SIGTERM. One stops a player at once, but lets the game finish its action; a second does not.

    A signal only sets a flag unless it is `allowed`.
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

    def _receive(self, number: int, frame: object) -> None:
        self.received += 1
        self._check()

    def _check(self) -> None:
        if self._enough and self.received >= self._enough:
            self._enough = None
            raise Signalled
