"""What a player is, and what a run gives it."""

# ruff: noqa: B027  The hooks that do nothing are defaults, not forgotten abstract methods.

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from cyoa_agent.core.decision import Decision
from cyoa_agent.core.turn import Step, Turn
from cyoa_agent.core.values import read_queue
from cyoa_agent.llm.client import LLMClient
from cyoa_agent.llm.messages import Json
from cyoa_agent.llm.model import Model
from cyoa_agent.llm.tiers import find_tier
from cyoa_agent.players.asking import Client
from cyoa_agent.store.charges import RunMeter
from cyoa_agent.store.folder import RunLogs
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import CartridgeInfo, RunSettings
from cyoa_agent.store.stop import Stop, StopReason
from cyoa_agent.store.trace import ToolCall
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
    typed: tuple[str, str | None] | None = None
    """The action and value as they were first given, if the harness has since put them in its own words."""

    def as_typed(self) -> tuple[str, str | None]:
        return self.typed or (str(self.action), None if self.value is None else str(self.value))

    def as_read(self, decision: Decision) -> Self:
        """In the harness's own words. Raises `InvalidChoice` if it selects no row."""
        found, then = decision.select(self.action, self.value), read_queue(self.then)
        return replace(self, action=found.row.id, value=found.text, then=then, typed=self.as_typed())


def corrected(turn: Turn, mistake: str) -> Turn:
    """The turn to ask again after an answer that could not be taken."""
    return turn.with_notice(f"Error: {mistake}")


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
    """Raised by `choose` when the present chapter cannot go on. The session asks again in a new one."""

    def __init__(self, cause: str, advice: str, by_service: bool = False) -> None:
        super().__init__(cause)
        self.by_service = by_service
        """The request was rejected, so the player never got to answer."""
        self.advice = advice
        """What the user should do if new chapters fail too."""


@dataclass(slots=True)
class PlayerContext:
    """All that a run gives its player."""

    settings: RunSettings
    cartridge: CartridgeInfo
    filesystem: Filesystem
    """The player's files. The runner keeps its view of the game up to date."""
    meter: RunMeter
    history: RunReader
    logs: RunLogs
    on_model: Callable[[str, Model], None]
    """Tells the run of each tier that its player may ask."""
    model_state: Json = field(default_factory=dict)
    """The last committed state of the run's `ModelPlayer`."""
    model_player: "ChapterPlayer | None" = None
    """That player, once it is built. It may be inside one of the user's own."""
    _connections: dict[str, LLMClient] = field(default_factory=dict)
    _clients: dict[str, Client] = field(default_factory=dict)

    def client(self, tier: str) -> Client:
        """For asking a tier of `cyoa tiers`, or `PROVIDER:ID`, at the run's cost."""
        if tier not in self._clients:
            system = f"You are playing {self.cartridge.title}."
            self._clients[tier] = Client(tier, self.connect(tier), self.logs, self.history, system)
        return self._clients[tier]

    def connect(self, tier: str, role: str = "") -> LLMClient:
        """Raises `UserError` if the tier cannot be asked. `role` tells apart the uses of one tier."""
        model = Model(find_tier(tier), self.settings.address)
        model.check(capped=self.settings.max_cost is not None)
        if (key := f"{role} {tier}") not in self._connections:
            self._connections[key] = LLMClient(model, self.meter, self.settings.max_cost)
            self.on_model(tier, model)
        return self._connections[key]

    def close(self) -> None:
        for connection in self._connections.values():
            connection.close()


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
    """Whoever answers turns. Only `choose` has to be written."""

    @abstractmethod
    def choose(self, turn: Turn) -> Choice:
        """Answer the turn, or raise `Pause`."""

    @classmethod
    def create(cls, context: PlayerContext, state: Json) -> Self:
        """Build the player from its last committed `state`, which is empty in a new run."""
        return cls()

    def state(self) -> Json:
        """Plain data, committed with each of its turns and given to `create` on a resume."""
        return {}

    def close(self) -> None:
        """Release what it holds open."""


class Needs:
    """For a player that cannot play every run, or that brings a battle script."""

    @classmethod
    def check(cls, settings: RunSettings, cartridge: CartridgeInfo) -> None:
        """Raise `UserError` if it cannot play such a run."""

    @classmethod
    def default_script(cls, settings: RunSettings, cartridge: CartridgeInfo) -> str | None:
        """The battle script for a run that has none when this player takes it."""
        return None


class ChapterPlayer(Player):
    """A player with a context, which is dropped when a chapter ends. `choose` may raise `ContextUnusable`.

    For each turn the session calls `before_turn`, `start_chapter` if one starts, `notices` and `choose`.
    """

    model: str | None = None
    """The model that will answer the next turn. A change of model starts a chapter."""
    wants_short_turns = False
    """That model is a small one."""

    def before_turn(self, standing: Standing) -> bool:
        """A turn is coming, perhaps again. It may change its `model` here. True asks for a new chapter."""
        return False

    def start_chapter(self, turn: int) -> None:
        """A chapter starts at this turn. It is called again if the run resumes at the same turn."""

    def notices(self, turn: int, decision: Decision) -> Sequence[str]:
        """Lines of its own to add to the turn's text."""
        return ()

    def taken(self, turn: Turn, choice: Choice) -> Choice:
        """A user's player around it has made this choice, whether or not it asked. Gives that to record."""
        return choice

    def chapter_state(self) -> Json:
        """What `PlayerContext.model_state` will be after a resume."""
        return {}

    def on_idle(self) -> None:
        """The battle script or the queue has made a choice, so the player may not be asked for a while."""
