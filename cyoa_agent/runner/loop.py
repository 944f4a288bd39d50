"""The play loop."""

from collections.abc import Callable
from contextlib import closing, suppress

from cyoa_agent.players.base import Choice, Pause
from cyoa_agent.players.external import ExternalPlayer, Waiting
from cyoa_agent.runner.collector import short_collections
from cyoa_agent.runner.recovery import CrashHandler
from cyoa_agent.runner.runner import Session
from cyoa_agent.runner.seat import Seated
from cyoa_agent.runner.signals import Interrupts
from cyoa_agent.runner.stop import Ending, limit_reached
from cyoa_agent.store.schema import Record, Shown

Watcher = Callable[[Record], None]


def _decide(
    session: Session, player: Seated, stop: Interrupts, mishaps: CrashHandler, watch: Watcher
) -> Ending:
    """Ask, act and commit, until the run reaches a limit or the player cannot answer."""
    while not (ending := limit_reached(session.manifest, session.last, session.ledger.repeats.progress_turn)):
        turn = session.next_turn()
        try:
            with stop.allowed():
                choice = player.choose(turn)
        except Waiting as waiting:
            session.manifest.waiting = Shown.of(waiting.turn)
            return Ending("waiting", f"turn {turn.number} needs an answer")
        except Pause as pause:
            return Ending("paused", str(pause))
        except KeyboardInterrupt:
            return Ending("paused", "interrupted")
        with stop.allowed(after=2):
            outcome = mishaps.carry_out(choice)
        watch(session.commit(turn, choice, outcome, player.states(choice, outcome)))
    return ending


def play(session: Session, watch: Watcher = lambda record: None, answer: Choice | None = None) -> Ending:
    """Play until something ends the run. `answer` is an external player's, to the turn that waits."""
    session.game.decision()  # A missing cartridge or key is the user's mistake, and no end of the run.
    mishaps = CrashHandler(session)
    with closing(session.seat()) as player, Interrupts() as stop, short_collections():
        if isinstance(player.player, ExternalPlayer):
            player.player.answer = answer
        try:
            session.set_status("running")
            ending = _decide(session, player, stop, mishaps, watch)
            session.checkpoint(keep=False)
        except KeyboardInterrupt:
            ending = Ending("paused", "interrupted in the middle of an action", unclean=True)
        except Exception as error:
            ending = mishaps.ending(error)
        with suppress(OSError):  # With no room even for this, the run reads as paused once its lock is free.
            session.end(ending.status, ending.reason)
    return ending
