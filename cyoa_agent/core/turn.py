"""A turn: a decision, with all that happened since the player last made one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from cyoa_agent.core.decision import Decision, Row
from cyoa_agent.core.outcome import Outcome
from cyoa_agent.core.view import View

BADLY_HURT_BELOW_HP = 1 / 3
"""The share of its HP below which a Pokémon stops a queue or an interrupted task, so that a turn comes."""


@dataclass(frozen=True, slots=True)
class Step:
    """What came of one decision, and whether it came from a battle script or the player's queue."""

    outcome: Outcome
    scripted: bool = False
    queued: bool = False


QueueStopReason = Literal[
    "missing",
    "refused",
    "ambiguous",
    "failed",
    "interrupted",
    "blackout",
    "hurt",
    "battle",
    "question",
    "warning",
]


@dataclass(frozen=True, slots=True)
class QueueStop:
    """Why a queue did not run to its end."""

    reason: QueueStopReason
    detail: str
    """The reason in words, for the player."""
    dropped: tuple[str, ...]
    """The rows that did not run, as the player wrote them."""


@dataclass(frozen=True, slots=True)
class Turn:
    number: int
    """Counts from 1. A decision that a script takes has the number of the player's next turn."""
    decision: Decision
    steps: tuple[Step, ...] = ()
    """The player's last choice (or the game's opening), then each scripted or queued one since."""
    notices: tuple[str, ...] = ()
    """What the harness has to tell the player, a line each."""
    chapter: int = 1
    """The first turn of the present chapter. When it is `number`, a fresh chapter starts here."""
    spoken: Mapping[str, int] = field(default_factory=dict)
    """For each speech's key, the turn that last showed it whole."""
    text: str = ""
    """The turn as the runner rendered it: what the player is shown, and what the trace stores."""
    queue_stop: QueueStop | None = None

    def with_notice(self, line: str) -> "Turn":
        """The same turn, with one more line at its end."""
        return replace(self, notices=(*self.notices, line), text=f"{self.text}\n{line}")

    @property
    def rows(self) -> tuple[Row, ...]:
        return self.decision.rows

    @property
    def view(self) -> View:
        return self.decision.view

    @property
    def last(self) -> Outcome | None:
        """What came of the decision just before this one, whoever made it."""
        return self.steps[-1].outcome if self.steps else None
