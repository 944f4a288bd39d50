"""What came of a choice."""

from dataclasses import dataclass
from typing import Literal

OutcomeStatus = Literal["done", "interrupted", "failed"]
ChangeKind = Literal[
    "item", "money", "coins", "pokemon", "level", "evolution", "move", "badge", "place", "story", "blackout"
]
PROGRESS: frozenset[ChangeKind] = frozenset({"place", "item", "story", "level", "badge", "pokemon"})


@dataclass(frozen=True, slots=True)
class Speech:
    """One message of the game, whole. `speaker` is empty when the game does not say who speaks."""

    speaker: str
    text: str
    in_battle: bool = False


@dataclass(frozen=True, slots=True)
class Change:
    """Something gained (`amount` above 0) or lost. `text` words it; a change with none is not shown."""

    kind: ChangeKind
    subject: str
    amount: int
    text: str

    @property
    def is_progress(self) -> bool:
        return self.kind in PROGRESS and self.amount > 0


@dataclass(frozen=True, slots=True)
class BattleResult:
    """How a battle ended. `number` is its `Battle.number`."""

    number: int
    kind: str
    opponent: str
    boss: bool
    result: Literal["won", "lost", "caught", "fled"]


@dataclass(frozen=True, slots=True)
class Outcome:
    """A choice, and all that happened from then until the next decision."""

    action: str
    status: OutcomeStatus
    detail: str = ""
    value: str | None = None
    stalled: bool = False
    heard: tuple[Speech, ...] = ()
    changes: tuple[Change, ...] = ()
    battles: tuple[BattleResult, ...] = ()
    automatic: tuple[str, ...] = ()
    """Rows taken without asking, each the only one of its menu."""
    resumed: "Outcome | None" = None
    """An earlier action that a battle or a question had interrupted, if it went on or was dropped."""

    @property
    def failed(self) -> bool:
        return self.status == "failed" or (self.resumed is not None and self.resumed.failed)
