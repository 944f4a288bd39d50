"""The play loop."""

import traceback
from collections.abc import Callable
from contextlib import closing, suppress

from cyoa_agent.players.base import Choice, Pause
from cyoa_agent.players.external import ExternalPlayer, Waiting
from cyoa_agent.runs.endings import Ending, limit_reached
from cyoa_agent.runs.interrupts import Interrupts
from cyoa_agent.runs.records import Record, Shown
from cyoa_agent.runs.seat import Seated
from cyoa_agent.runs.session import Session
from cyoa_agent.support.errors import UserError

Watcher = Callable[[Record], None]


def _decide(session: Session, player: Seated, interrupts: Interrupts, watch: Watcher) -> Ending:
    """Ask, act and commit, until the run reaches a limit or the player cannot answer."""
    while not (ending := limit_reached(session.manifest, session.last, session.ledger.repeats.progress_turn)):
        turn = session.next_turn()
        try:
            with interrupts.allowed():
                choice = player.choose(turn)
        except Waiting as waiting:
            session.manifest.waiting = Shown.of(waiting.turn)
            return Ending("waiting", f"turn {turn.number} needs an answer")
        except Pause as pause:
            return Ending("paused", str(pause))
        except KeyboardInterrupt:
            return Ending("paused", "interrupted")
        outcome = session.game.choose(choice.action, choice.value)
        watch(session.commit(turn, choice, outcome, player.states(choice, outcome)))
    return ending


def play(session: Session, watch: Watcher = lambda record: None, answer: Choice | None = None) -> Ending:
    """Play until something ends the run. `answer` is an external player's, to the turn that waits."""
    session.game.decision()  # A missing cartridge or key is the user's mistake, and no end of the run.
    with closing(session.seat()) as player, Interrupts() as interrupts:
        if isinstance(player.player, ExternalPlayer):
            player.player.answer = answer
        try:
            session.set_status("running")
            ending = _decide(session, player, interrupts, watch)
            session.checkpoint(keep=False)
        except Exception as error:
            ending = _after(error, session)
        if ending.status != "waiting":
            session.manifest.waiting = None
        with suppress(OSError):  # With no room even for this, the run reads as paused once its lock is free.
            session.set_status(ending.status, ending.reason)
    return ending


def _after(error: Exception, session: Session) -> Ending:
    if isinstance(error, OSError) and error.errno:
        where = error.filename or session.folder.path
        return Ending("paused", f"{error.strerror} ({where}); mend that first", unclean=True)
    reason = str(error) if isinstance(error, UserError) else f"{type(error).__name__}: {error}"
    with suppress(OSError):
        session.file_issue(session.last.turn + 1, f"Crash: {reason[:80]}", traceback.format_exc())
    return Ending("failed", reason, unclean=True)
