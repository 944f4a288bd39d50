"""What a player is, and what a run gives it."""

# ruff: noqa: B027  The hooks that do nothing are defaults, not forgotten abstract methods.

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal, Self

from cyoa_agent.core.decision import Decision
from cyoa_agent.core.outcome import Outcome
from cyoa_agent.core.turn import Step, Turn
from cyoa_agent.llm.messages import Json
from cyoa_agent.store.charges import RunMeter
from cyoa_agent.store.folder import RunLogs
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import CartridgeInfo, RunSettings, ToolCall
from cyoa_agent.store.stop import Stop, StopReason
from cyoa_agent.store.vfs.filesystem import Filesystem

MAX_CORRECTIONS = 4
"""In one turn. After the next mistake a model is asked the turn again in a fresh chapter."""
MAX_RESTARTS = 2
"""How often one model is asked one turn again, because it could not use its chapter."""
MAX_TRIES = (MAX_CORRECTIONS + 1) * (MAX_RESTARTS + 1)
"""The answers that any player may give to one turn."""


@dataclass(frozen=True, slots=True)
class Choice:
    """An answer to a decision. `action` and `value` must select one of its rows."""

    action: str
    value: str | None = None
    summary: str = ""
    reasoning: str = ""
    tool_calls: tuple[ToolCall, ...] = ()
    source: Literal["player", "script", "queue"] = "player"
    """Who made it. When it comes from the battle script or the queue, the player was not asked."""
    model: str | None = None
    """The model that made it, as the user named it."""
    model_id: str | None = None
    """Its `PROVIDER:ID`, under which its cost is kept."""
    then: tuple[str, ...] = ()
    """Rows to take after it without asking, each with its value, such as `travel PewterCity`."""


class Pause(Exception):
    """Raised by a player that cannot go on now. `resume` asks the same turn again."""

    def __init__(self, stop: Stop) -> None:
        super().__init__(stop.sentence)
        self.stop = stop

    @classmethod
    def because(cls, detail: str) -> Self:
        """For a reason of the player's own, in words for the user."""
        return cls(Stop(reason=StopReason.PLAYER, detail=detail))


class ContextUnusable(Exception):
    """Raised by `choose` when the present chapter cannot go on. The runner asks again in a new one."""

    def __init__(self, cause: str, advice: str, by_service: bool = False) -> None:
        super().__init__(cause)
        self.by_service = by_service
        """The request was rejected, so the player never got to answer."""
        self.advice = advice
        """What the user should do if new chapters fail too."""


@dataclass(frozen=True, slots=True)
class PlayerContext:
    """All that a run gives its player."""

    settings: RunSettings
    cartridge: CartridgeInfo
    filesystem: Filesystem
    """The player's files. The runner keeps its view of the game up to date."""
    meter: RunMeter
    history: RunReader
    logs: RunLogs


@dataclass(frozen=True, slots=True)
class Standing:
    """How the player has been doing, before a turn."""

    turn: int
    progress_turn: int | None
    """The last turn that made progress. None if the cartridge does not show progress."""
    steps: Sequence[Step]
    """What came of its last choice, and of each decision since."""
    bosses_lost: Mapping[str, int]


class Player(ABC):
    """Whoever answers turns. Only `choose` has to be written.

    For each turn the runner calls `before_turn`, `needs_new_chapter`, `start_chapter` if one starts,
    `notices`, `choose`, `on_outcome` and `state`, in that order.
    """

    is_baseline: ClassVar[bool] = False
    """`cyoa compare` lists it apart, as something to measure other players against."""
    is_interactive: ClassVar[bool] = False
    """Somebody has to be there, so it cannot play in a batch, and no progress is printed over its turns."""
    is_external: ClassVar[bool] = False
    """Another process answers for it, so files written from outside are its own and not a person's help."""
    answers_at_once: ClassVar[bool] = False
    """Checkpoints would be a large part of its running time, so it gets fewer."""

    model: str | None = None
    """The model that will answer the next turn. A change of model starts a chapter."""

    @classmethod
    def check(cls, settings: RunSettings, cartridge: CartridgeInfo) -> None:
        """Raise `UserError` if it cannot play such a run. Called before anything is written."""

    @classmethod
    def models(cls, settings: RunSettings) -> dict[str, Json]:
        """For the run's record: the models that it may ask, each with its settings."""
        return {}

    @classmethod
    def default_script(cls, settings: RunSettings) -> str | None:
        """The battle script for a run that has none when this player takes it."""
        return None

    @classmethod
    def create(cls, context: PlayerContext, state: Json) -> Self:
        """Build the player from its last committed `state`, which is empty in a new run."""
        return cls()

    @abstractmethod
    def choose(self, turn: Turn) -> Choice:
        """Answer the turn, or raise `Pause` or `ContextUnusable`."""

    def before_turn(self, standing: Standing) -> None:
        """A turn is about to be put to it, perhaps not for the first time. It may change its `model` here."""

    def needs_new_chapter(self, turn: int) -> bool:
        """Whether its context is too full, or otherwise unfit, to take the turn with this number."""
        return False

    def start_chapter(self, turn: int) -> None:
        """A chapter starts at this turn. It is called again if the run resumes at the same turn."""

    def notices(self, turn: int, decision: Decision) -> Sequence[str]:
        """Lines of its own to add to the turn's text."""
        return ()

    def on_idle(self) -> None:
        """The battle script or the queue has made a choice, so the player may not be asked for a while."""

    def on_outcome(self, choice: Choice, outcome: Outcome) -> None:
        """A choice, its own, a queued one or the script's, was carried out and is about to be committed."""

    def state(self) -> Json:
        """Plain data, committed with each of its turns and given to `create` on a resume."""
        return {}

    def close(self) -> None:
        """Release what it holds open."""
