"""What a run is doing now, and why a queue stopped, in words for Watch and for the stage's audience."""

import time
from typing import NamedTuple

from cyoa_agent.core.turn import QueueStop, QueueStopReason
from cyoa_agent.experiments.evals import AttemptResult
from cyoa_agent.llm.usage import Outage
from cyoa_agent.reports.wording import sentence
from cyoa_agent.store.schema import GOAL, Manifest
from cyoa_agent.store.stop import Stop, StopReason
from cyoa_agent.support.formatting import counted
from cyoa_agent.support.names import find

_STOPS = {
    StopReason.LOST: "it blacked out",
    StopReason.MAX_TURNS: "it has played all the turns that it was given",
    StopReason.MAX_COST: "it has spent its budget",
    StopReason.STUCK: "it has stopped making progress",
    StopReason.PLAYER: "its player cannot go on for now",
    StopReason.PLAYER_ERROR: "its player broke down",
    StopReason.CRASH: "the harness broke down",
    StopReason.OS_ERROR: "its computer needs attention",
    StopReason.EXPORTED: "the recording ends here",
}
_QUEUE_STOPS: dict[QueueStopReason, str] = {
    "missing": "its next step was not possible",
    "refused": "its next step was refused",
    "ambiguous": "its next step was unclear",
    "failed": "a step failed",
    "interrupted": "a step was interrupted",
    "blackout": "the party blacked out",
    "hurt": "the party needs care",
    "battle": "a battle needs a choice",
    "question": "the game asked a question",
    "warning": "its next step cannot be undone",
}
_MILESTONES = {
    GOAL: "reached its goal",
    "starter": "chose its starter",
    "pokedex": "received the Pokédex",
    "hall-of-fame": "entered the Hall of Fame",
}


class RunStanding(NamedTuple):
    kind: str
    """A class of the style sheets: a status, a verdict, `outage` or `unstarted`."""
    label: str
    on_air: str
    """It holds no id, option, address or error."""
    detail: str = ""
    """The same for the run's owner, if there is more to say."""
    is_over: bool = False
    """It has come to its end. Any other run may go on."""

    @property
    def words(self) -> str:
        return self.detail or self.on_air


def standing_of(
    manifest: Manifest, outage: Outage | None, attempt: AttemptResult | None, badges: list[str]
) -> RunStanding:
    status, stop = manifest.status, manifest.stop
    if not stop:
        return _waiting_out(outage) if outage else RunStanding(status, "live", "Deciding what to do next…")
    if status == "waiting":
        return RunStanding(status, status, "Waiting for an answer…")
    if stop.reason is StopReason.NOT_STARTED:
        return RunStanding("unstarted", "not started", "The run has not started yet.")
    if manifest.fought_by:
        return RunStanding("finished", "finished", "The fight is over.", is_over=True)
    if attempt and attempt.verdict != "unfinished":
        ended = f"{attempt.verdict.capitalize()} after {counted(attempt.turns, 'turn')}"
        why = _why(stop) if manifest.reason in attempt.reason else f"it {attempt.reason}"
        return RunStanding(
            attempt.verdict, attempt.verdict, f"{ended}: {why}.", _capital(attempt.sentence), True
        )
    if stop.reason is StopReason.LOST:
        return RunStanding(
            "lost", "lost", "The run ends here: it is lost.", _capital(stop.sentence), is_over=True
        )
    if status in ("finished", "reached"):
        badge = find(stop.milestone, badges)
        deed = f"won the {badge} Badge" if badge else _MILESTONES.get(stop.milestone, _MILESTONES[GOAL])
        return RunStanding(status, status, f"The run ends here: it {deed}.", is_over=True)
    return RunStanding(
        status, status, _capital(f"{status}: {_why(stop)}"), _capital(f"{status}: {stop.sentence}")
    )


def _waiting_out(outage: Outage) -> RunStanding:
    seconds = round(outage.retry_at - time.time())
    wait = counted(seconds, "second") if seconds < 120 else counted(round(seconds / 60), "minute")
    when = f"The next try is in {wait}." if seconds > 0 else "Trying again…"
    words = f"Waiting for the model's service. {when}"
    return RunStanding("outage", "waiting for the service", words, f"{words} {sentence(outage.reason)}")


def _why(stop: Stop) -> str:
    return _STOPS.get(stop.reason, "it was stopped")


def _capital(words: str) -> str:
    return sentence(words[:1].upper() + words[1:])


def queue_stop_on_air(stop: QueueStop, is_answered: bool) -> str:
    """Once the player has answered again, there may be a new queue beside it."""
    return f"The {'last ' * is_answered}queue stopped: {_QUEUE_STOPS.get(stop.reason, 'it could not go on')}."
