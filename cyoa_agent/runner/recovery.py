"""The harness's own faults. Each is filed as an issue, and none costs a finished decision."""

import traceback

from cyoa_agent.decision import Outcome
from cyoa_agent.decision.render import chain, outcome_text
from cyoa_agent.players.base import Choice
from cyoa_agent.runner.runner import Session
from cyoa_agent.runner.stop import Ending
from cyoa_agent.store.issues import Filing, read_issues
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import spaced
from cyoa_agent.support.secrets import hide_secrets

BACKED_OUT = "the harness cannot do this here and has filed an issue; choose something else"


class _Filed(Exception):
    """A crash that has its issue."""


class CrashHandler:
    """A crash ends the run as `failed`. If the action crashes again after a resume, it counts as a stall.

    Otherwise a resume could never get past it, because a resumed player gives the same answer.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        self._backed_out: set[str] = set()

    def carry_out(self, choice: Choice) -> Outcome:
        game = self._session.game
        game.decision().select(choice.action, choice.value)  # A wrong answer is no fault of the game's.
        try:
            outcome = game.choose(choice.action, choice.value)
            game.decision()
        except Exception as error:
            return self._back_out(choice, error)
        if stalled := next((each for each in chain(outcome) if each.stalled), None):
            self._file(self._title("Stall", stalled.action), outcome_text(stalled), choice)
        return outcome

    def ending(self, error: Exception) -> Ending:
        """How the run ends after this error, which is being handled."""
        if isinstance(error, OSError) and error.errno:
            where = error.filename or self._session.folder.path
            return Ending("paused", f"{error.strerror} ({where}); mend that first", unclean=True)
        reason = _reason(error)
        try:
            if not isinstance(error, _Filed):
                self._file(f"Crash: {reason[:80]}", traceback.format_exc(), None)
        except OSError:
            return Ending("failed", reason, unclean=True)
        return Ending("failed", f"{reason}; see `{self._session.folder.command('issues')}`", unclean=True)

    def _back_out(self, choice: Choice, error: Exception) -> Outcome:
        title = self._title("Crash", choice.action)
        known = bool(read_issues(self._session.reader, title))
        self._file(title, traceback.format_exc(), choice)
        if not known or (title in self._backed_out and not choice.scripted):
            raise _Filed(f"{choice.action} crashed with {_reason(error)}") from error
        self._backed_out.add(title)
        self._session.rewind()
        return Outcome(choice.action, "failed", BACKED_OUT, choice.value, stalled=True)

    def _title(self, what: str, action: str) -> str:
        return f"{what}: {action} in {spaced(self._session.last.after.place) or 'the opening'}"

    def _file(self, title: str, body: str, choice: Choice | None) -> None:
        """A script's decision is reached again from the player's turn before it."""
        last = self._session.last
        filing = Filing(last.turn + 1, title, hide_secrets(body))
        if choice and choice.scripted:
            filing.turn = max(last.turn, 1)
        elif choice:
            filing.action, filing.value = choice.action, choice.value
        self._session.file_issue(filing)


def _reason(error: Exception) -> str:
    own_words = isinstance(error, UserError | _Filed)
    text = str(error) if own_words else f"{type(error).__name__}: {error}"
    return " ".join(hide_secrets(text).split())[:300]
