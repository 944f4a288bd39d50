"""The outcome of a choice: what was said, what changed and how battles ended."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from cyoa_agent.core.verbs import RowId

OutcomeStatus = Literal["done", "interrupted", "failed"]
ChangeKind = Literal[
    "item",
    "money",
    "coins",
    "pokemon",
    "level",
    "evolution",
    "move",
    "badge",
    "place",
    "story",
    "blackout",
    "loss",
    "wipeout",
]
"""In a Nuzlocke, a `loss` is a Pokémon that is gone for good, and a `wipeout` ends the run."""
PROGRESS: frozenset[ChangeKind] = frozenset({"place", "item", "story", "level", "badge", "pokemon"})


@dataclass(frozen=True, slots=True)
class Speech:
    """One complete message of the game. `speaker` is empty when the game does not say who speaks."""

    speaker: str
    text: str
    in_battle: bool = False
    stock: bool = False
    """A line that a menu, a nurse or a clerk always says. A turn leaves it out."""
    after_battle: bool = False
    """It is `in_battle`, but came after the end of the outcome's first battle, and so is no part of that."""
    place: str = field(default="", compare=False)
    """The map of a `speaker`, whose name another map may have too. Earlier releases did not store it."""


@dataclass(frozen=True, slots=True)
class Change:
    """Something gained (`amount` above 0) or lost. A change with no `text` is not shown."""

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
    fled_by: Literal["player", "foe"] | None = None
    """With the result `fled`. Runs of the first release do not say."""
    fainted: tuple[str, ...] = ()
    """The refs of the members that had no HP at its end. Earlier releases do not say."""

    @property
    def ending(self) -> str:
        """The result in words."""
        return {"player": "you fled", "foe": "it fled", None: self.result}[self.fled_by]


@dataclass(frozen=True, slots=True)
class Outcome:
    """A choice, and all that happened from then until the next decision."""

    action: RowId
    status: OutcomeStatus
    detail: str = ""
    value: str | None = None
    stalled: bool = False
    heard: tuple[Speech, ...] = ()
    changes: tuple[Change, ...] = ()
    battles: tuple[BattleResult, ...] = ()
    automatic: tuple[RowId, ...] = ()
    """Rows taken without asking, each the only one of its menu or the obvious one."""
    resumed: "Outcome | None" = None
    """An earlier action that a battle or a question had interrupted, if it was resumed or dropped."""

    def chain(self) -> Iterator["Outcome"]:
        """This outcome, then those of the interrupted actions that resumed after it."""
        yield self
        if self.resumed:
            yield from self.resumed.chain()

    @property
    def all_heard(self) -> tuple[Speech, ...]:
        """`heard`, including that of resumed actions."""
        return tuple(speech for outcome in self.chain() for speech in outcome.heard)

    @property
    def all_changes(self) -> tuple[Change, ...]:
        """`changes`, including those of resumed actions."""
        return tuple(change for outcome in self.chain() for change in outcome.changes)

    @property
    def all_battles(self) -> tuple[BattleResult, ...]:
        """`battles`, including those of resumed actions."""
        return tuple(battle for outcome in self.chain() for battle in outcome.battles)

    @property
    def failed(self) -> bool:
        """Whether this action or a resumed one failed."""
        return any(outcome.status == "failed" for outcome in self.chain())
