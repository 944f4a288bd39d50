"""The harness's own faults. Each is filed as an issue, and none costs a finished decision."""

import traceback

from cyoa_agent.core.outcome import Outcome
from cyoa_agent.core.render import outcome_text
from cyoa_agent.core.verbs import RowId
from cyoa_agent.players.base import Choice
from cyoa_agent.store.issues import Filing, read_issues
from cyoa_agent.store.stop import Stop, StopReason
from cyoa_agent.store.writer import RunWriter
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import spaced
from cyoa_agent.support.secrets import hide_secrets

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
