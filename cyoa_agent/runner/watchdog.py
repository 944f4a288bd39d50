"""Ending a run's process when it hangs, and deciding in the next process whether the run goes on.

An illegal opcode hangs PyBoy inside one frame, where no exception or signal handler can reach it. It does
release the GIL, so a thread can log the hang and replace the process. A run survives that like any kill.
"""

import logging
import signal
import socket
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict, dataclass

from pydantic import TypeAdapter, ValidationError

from cyoa_agent.decision import Outcome
from cyoa_agent.players.base import Choice
from cyoa_agent.runner.recovery import BACKED_OUT, CrashHandler
from cyoa_agent.store.stop import Stop, StopReason
from cyoa_agent.store.writer import RunWriter
from cyoa_agent.support.liveness import TICK_SECONDS, Silence, hang_seconds

logger = logging.getLogger(__name__)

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
        """Deal with the hang that ended the last process, if one did. None lets the run go on."""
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
        return Outcome(choice.action, "failed", BACKED_OUT, choice.value, stalled=True)

    def _here(self) -> list[Hang]:
        return [hang for hang in self._hangs if hang.decision == self._writer.last.decision]


class Watchdog:
    """A run hangs when it neither waits for somebody, nor plays a frame, nor commits a decision."""

    def __init__(self, writer: RunWriter, frames: Callable[[], int | None]) -> None:
        """`frames` gives None while the game is being restored."""
        self.hangs = HangLog(writer)
        self._writer = writer
        self._frames = frames
        self._seconds = hang_seconds()
        self._waiting = False
        self._choice: Choice | None = None

    @contextmanager
    def running(self, restart: Callable[[], None] | None) -> Iterator[None]:
        """Watch the main thread. `restart` must replace this process with one that resumes the run."""
        with ExitStack() as stack:
            if restart and self._seconds and threading.current_thread() is threading.main_thread():
                # Python notes each signal here at once, even when the main thread cannot run its handler.
                signals, sender = map(stack.enter_context, socket.socketpair())
                signals.settimeout(TICK_SECONDS)
                sender.setblocking(False)
                thread = threading.Thread(target=self._watch, args=(signals, restart), daemon=True)
                thread.start()
                stack.callback(thread.join)
                stack.callback(sender.shutdown, socket.SHUT_WR)
                stack.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(sender.fileno()))
            yield

    @contextmanager
    def waiting(self, really: bool = True) -> Iterator[None]:
        """For a model, a quota or a person, which may take any length of time."""
        self._waiting = really
        try:
            yield
        finally:
            self._waiting = False

    @contextmanager
    def acting(self, choice: Choice) -> Iterator[None]:
        self._choice = Choice(choice.action, choice.value, source=choice.source)
        try:
            yield
        finally:
            self._choice = None

    def _watch(self, signals: socket.socket, restart: Callable[[], None]) -> None:
        silence, interrupted = Silence(TICK_SECONDS), False
        while silence.tick(self._sign_of_life()) < self._seconds:
            with suppress(TimeoutError):
                if not signals.recv(64):
                    return
                interrupted = True
        stack = traceback.format_stack(sys._current_frames()[threading.main_thread().ident or 0])
        detail = f"No frame was played in {self._seconds} s, here:\n{''.join(stack)}"
        self.hangs.add(Hang(self._writer.last.decision, detail, self._choice, interrupted))
        restart()

    def _sign_of_life(self) -> tuple[int, int] | None:
        frames = None if self._waiting else self._frames()
        return None if frames is None else (self._writer.last.decision, frames)
