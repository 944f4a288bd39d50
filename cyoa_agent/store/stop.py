"""Why a run stopped. Code tests the `StopReason`; the sentence is only for people."""

from enum import StrEnum
from typing import Literal

from pydantic import BaseModel

from cyoa_agent.core.goals import is_condition

RunStatus = Literal["finished", "reached", "lost", "paused", "waiting", "stuck", "failed", "running"]


class StopReason(StrEnum):
    """The values are stored in `run.json`."""

    NOT_STARTED = "not-started"
    FINISHED = "finished"
    """The game's last milestone was reached."""
    REACHED = "reached"
    """An earlier milestone or a condition, given to `--until`, was reached."""
    LOST = "lost"
    """A blackout has ended a scenario, or else a Nuzlocke is lost, as `detail` says."""
    MAX_TURNS = "max-turns"
    MAX_COST = "max-cost"
    WAITING = "waiting"
    """An external player has to answer a turn."""
    STUCK = "stuck"
    PLAYER = "player"
    """The player could not go on: a person quit, or a model's service refused."""
    PLAYER_ERROR = "player-error"
    """A player of the user's own raised an error, ended its process, or played badly."""
    INTERRUPTED = "interrupted"
    ACTION_INTERRUPTED = "action-interrupted"
    OS_ERROR = "os-error"
    CRASH = "crash"
    PROCESS_DIED = "process-died"
    EXPORTED = "exported"


_STATUSES: dict[StopReason, RunStatus] = {
    StopReason.FINISHED: "finished",
    StopReason.REACHED: "reached",
    StopReason.LOST: "lost",
    StopReason.WAITING: "waiting",
    StopReason.STUCK: "stuck",
    StopReason.CRASH: "failed",
    StopReason.PLAYER_ERROR: "failed",
}
_SENTENCES = {
    StopReason.NOT_STARTED: "not started",
    StopReason.FINISHED: "reached {milestone}",
    StopReason.REACHED: "reached {milestone}",
    StopReason.LOST: "blacked out, which loses the scenario",
    StopReason.MAX_TURNS: "--max-turns {turn} was reached",
    StopReason.MAX_COST: (
        "the next request could pass --max-cost ${cap_usd:,.2f}: "
        "${spent_usd:,.2f} is spent, and it may cost up to ${request_usd:,.2f}"
    ),
    StopReason.WAITING: "turn {turn} needs an answer",
    StopReason.STUCK: "no progress in {idle_turns} turns; fork from turn {turn}",
    StopReason.INTERRUPTED: "interrupted",
    StopReason.ACTION_INTERRUPTED: "interrupted in the middle of an action",
    StopReason.OS_ERROR: "{detail}; fix that first",
    StopReason.EXPORTED: "exported while it played",
}
"""For any other reason, `detail` is the whole sentence."""


class Stop(BaseModel, frozen=True):
    """A reason with its data. Each reason uses only the fields that its sentence names."""

    reason: StopReason
    detail: str = ""
    """The player's or the error's own words."""
    bad_play: bool = False
    """The player gave no answer that could be taken, or none in time."""
    by_service: bool = False
    """A model's service is why the player could not go on."""
    milestone: str = ""
    turn: int = 0
    """The limit that was reached, the turn that waits, or the turn from which to fork a stuck run."""
    idle_turns: int = 0
    cap_usd: float = 0
    spent_usd: float = 0
    request_usd: float = 0
    """The most that the request which was not sent could have cost."""

    @property
    def status(self) -> RunStatus:
        return _STATUSES.get(self.reason, "paused")

    @property
    def needs_reopening(self) -> bool:
        """The game may be ahead of the trace, so the same `Runner` cannot go on."""
        return self.reason in (
            StopReason.ACTION_INTERRUPTED,
            StopReason.OS_ERROR,
            StopReason.CRASH,
            StopReason.PLAYER_ERROR,
        )

    @property
    def sentence(self) -> str:
        if self.reason is StopReason.PROCESS_DIED and not self.detail:
            return "its process died"
        if self.reason is StopReason.LOST and self.detail:
            return self.detail
        if is_condition(self.milestone):
            return f"reached its goal, {self.milestone}"
        return _SENTENCES.get(self.reason, "{detail}").format_map(dict(self))
