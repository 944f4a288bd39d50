"""What a player is, and what a run hands it."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, MutableMapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from cyoa_agent.decision.outcome import Speech
from cyoa_agent.decision.turn import Turn
from cyoa_agent.llm.usage import Charge, Spending
from cyoa_agent.vfs import Filesystem

Json = dict[str, Any]
Author = Literal["player", "person", "option"]
"""Who wrote a file: the player itself, a person who helps it, or an option such as `--script`."""

SCRIPT_PATH = "/battle-script.py"


@dataclass(frozen=True, slots=True)
class ToolCall:
    name: str
    arguments: Json
    result: str = ""


@dataclass(frozen=True, slots=True)
class Choice:
    """An answer to a turn. It must select a row: check it with `Decision.select`."""

    action: str
    value: str | None = None
    summary: str = ""
    reasoning: str = ""
    tool_calls: tuple[ToolCall, ...] = ()
    scripted: bool = False
    """A battle script made it, so the player was not asked."""
    shown: Turn | None = None
    """The turn as it was shown, if a wrapper added notices or the player started a fresh chapter."""


class Pause(Exception):
    """Raised by a player that cannot go on now. The message says why; `resume` asks this turn again."""


class Player(Protocol):
    def choose(self, turn: Turn) -> Choice: ...

    def state(self) -> Json:
        """Plain data, committed with each decision and handed back on resume. Changed keys are stored."""

    def close(self) -> None: ...


class Stateless:
    """A base for players that remember nothing and hold nothing open."""

    def state(self) -> Json:
        return {}

    def close(self) -> None:
        pass


class Meter(Protocol):
    """The run's spending. Both calls are on disk when they return."""

    @property
    def spending(self) -> Spending: ...

    def reserve(self, model: str, worst: Charge) -> None:
        """Call before a request. Unless `settle` follows, the request counts as lost, at this price."""

    def settle(self, charge: Charge | None) -> None:
        """Replace the last reservation by what was really charged, or by nothing."""


@dataclass(frozen=True, slots=True)
class Write:
    path: str
    content: str
    """Empty when the file was deleted."""
    by: Author


class Files(MutableMapping[str, str]):
    """The writable files, by checked paths such as `/notes/gyms.md`. A write is on disk when it returns."""

    @abstractmethod
    def pending(self) -> Sequence[Write]:
        """The writes since the last committed decision, also those of a process that died."""


class Log(Protocol):
    """An append-only file of JSON objects. A fork gets those from before its turn, at the same offsets.

    Entries outlive a decision that was never committed, so keep in `state` the offsets that matter.
    """

    @property
    def size(self) -> int: ...

    def append(self, entry: Json) -> int:
        """Write the entry, and return its offset."""

    def read(self, offset: int = 0) -> Iterator[Json]:
        """The entries from that offset on."""


class History(Protocol):
    def summaries(self, count: int) -> Sequence[tuple[int, str]]:
        """The player's last choices with their summaries, by turn, oldest first."""

    def dialogue(self, count: int) -> Sequence[tuple[int, Speech]]:
        """The last speech heard outside battles, by turn, oldest first."""


@dataclass(frozen=True, slots=True)
class Options:
    """The run's settings that bear on a player."""

    player: str = "walkthrough"
    seed: int = 1
    model: str | None = None
    base_url: str | None = None
    max_cost: float | None = None
    """None when the user has waived the cap."""
    assist: str = "menu"
    cartridge: str = ""
    """The game's title."""
    walkthrough: str = ""
    goal: str = ""
    """The milestone that finishes this cartridge's game."""


@dataclass(slots=True)
class PlayerContext:
    """All that a run hands its player."""

    options: Options
    files: Files
    filesystem: Filesystem
    """`files` with the read-only folders. The run keeps its view; the script wrapper sets its own hooks."""
    meter: Meter
    history: History
    log: Callable[[str], Log]
    """The log of that name, such as `messages` or `battles`."""
    warn: Callable[[str], None]
    """Tell the person who started the run."""


PlayerFactory = Callable[[PlayerContext, Mapping[str, Any]], Player]
"""Makes a player from its seat and its last committed state, which is empty in a new run."""
