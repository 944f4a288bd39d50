"""The records of a run's trace, in format 1."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from pydantic import BaseModel, Field

from cyoa_agent.core.live_state import LiveMember
from cyoa_agent.core.outcome import Outcome
from cyoa_agent.core.turn import QueueStop, Step, Turn
from cyoa_agent.core.view import View
from cyoa_agent.llm.messages import Json
from cyoa_agent.llm.usage import Charge

BY_SCRIPT = "script"
"""`Record.by` for a decision that the battle script made, and the owner of its state."""
BY_QUEUE = "queue"
"""`Record.by` for a row that the player had queued, and so was not asked about."""
BY_OPENING = "opening"
"""`Record.by` for the first record, which holds all from power-on to the first decision."""
CHOOSE = "choose_action"
"""The tool with which a player answers."""


class ShownRow(BaseModel):
    number: int
    id: str
    label: str


class ShownUnavailable(BaseModel):
    id: str
    reason: str


class Shown(BaseModel):
    """A turn as the player saw it."""

    turn: int
    kind: str
    text: str
    rows: list[ShownRow]
    unavailable: list[ShownUnavailable]
    chapter: int
    screenshot: str | None = None
    """The picture's path inside the run's folder."""
    queue_stop: QueueStop | None = None
    """Why the queue of the turn before this one did not run to its end."""

    @classmethod
    def of(cls, turn: Turn) -> "Shown":
        decision = turn.decision
        return cls(
            turn=turn.number,
            kind=decision.kind,
            text=turn.text,
            rows=[ShownRow(number=n, id=row.id, label=row.label) for n, row in enumerate(decision.rows, 1)],
            unavailable=[ShownUnavailable(id=row.id, reason=row.reason) for row in decision.unavailable],
            chapter=turn.chapter,
            screenshot=screenshot_name(turn.number) if decision.image else None,
            queue_stop=turn.queue_stop,
        )


def screenshot_name(turn: int) -> str:
    return f"screens/{turn:06}.png"


class Snapshot(BaseModel):
    """The game's state in brief."""

    place: str
    position: tuple[int, int]
    money: int
    badges: tuple[str, ...]
    owned: int
    party: list[LiveMember]

    @classmethod
    def of(cls, view: View, wiped_out: bool = False) -> "Snapshot":
        """The game heals the party after a blackout, but those of a lost Nuzlocke stay fainted."""
        party = [replace(m, hp=0, status=None) for m in view.party] if wiped_out else view.party
        return cls(
            place=view.place,
            position=view.position,
            money=view.money,
            badges=view.badges,
            owned=sum(species.owned for species in view.dex.species),
            party=[LiveMember(m.name, m.species, m.level, m.hp, m.max_hp, m.status) for m in party],
        )


class Milestone(BaseModel):
    turn: int
    play_seconds: float


class Loss(BaseModel):
    """A Pokémon that is gone for good."""

    turn: int
    place: str
    species: str
    text: str


class Totals(BaseModel):
    turns: int
    scripted: int
    queued: int = 0
    frames: int
    idle_frames: int = 0
    """Those of `frames` that only changed the luck. `play_seconds` leaves them out."""
    play_seconds: float
    wall_seconds: float
    blackouts: int
    bosses_lost: int
    failed_actions: int
    stalls: int
    player_presses: int
    harness_presses: int
    milestones: dict[str, Milestone]
    losses: list[Loss] = []
    """Those of a Nuzlocke."""
    wiped_out: bool = False
    """The Nuzlocke is lost."""

    @classmethod
    def zero(cls) -> "Totals":
        return cls.model_validate({**dict.fromkeys(cls.model_fields, 0), "milestones": {}, "losses": []})

    def reach(self, names: Iterable[str]) -> None:
        """Note those that are new. The mapping is replaced, since earlier records share it."""
        now = Milestone(turn=self.turns, play_seconds=self.play_seconds)
        self.milestones = self.milestones | {name: now for name in names if name not in self.milestones}


@dataclass(frozen=True, slots=True)
class ToolCall:
    name: str
    arguments: Json
    result: str = ""


class Record(BaseModel):
    """One line of the trace, which commits one decision. Fields at their default are left out."""

    decision: int
    """Counts every decision. The opening is 0."""
    turn: int
    """The player's turns so far: a scripted or queued decision has the number of the turn that it follows."""
    by: str
    """The player's name, `script`, `queue` or `opening`."""
    model: str | None = None
    model_id: str | None = None
    """The `PROVIDER:ID` that `model` stood for."""
    time: float
    kind: str = ""
    shown: Shown | None = None
    typed: tuple[str, str | None] | None = None
    """A turn's action and value in the player's words. Earlier releases stored only the outcome's."""
    then: tuple[str, ...] = ()
    """The rows still queued after this one, as the player wrote them. A scripted decision has none."""
    summary: str = ""
    reasoning: str = ""
    tool_calls: tuple[ToolCall, ...] = ()
    usage: dict[str, Charge] = Field(default_factory=dict)
    """By model: what was charged since the last record."""
    helped: list[str] = Field(default_factory=list)
    """The files that a person wrote since the last record."""
    outcome: Outcome
    inputs: str
    before: Snapshot | None = None
    after: Snapshot
    state_hash: str
    totals: Totals
    spoken: list[str] = Field(default_factory=list)
    """The keys of the speech that the turn showed in full, which later turns of its chapter cite."""
    memory: Json = Field(default_factory=dict)
    """The keys of the harness state that changed."""
    states: dict[str, Json] = Field(default_factory=dict)
    """By owner: the keys of its state that changed."""
    dropped: dict[str, list[str]] = Field(default_factory=dict)
    """By owner: the keys of its state that were removed."""
    logs: dict[str, int] = Field(default_factory=dict)
    """The size of each file in `logs/`."""

    @property
    def scripted(self) -> bool:
        return self.by == BY_SCRIPT

    @property
    def queued(self) -> bool:
        return self.by == BY_QUEUE

    @property
    def step(self) -> Step:
        return Step(self.outcome, self.scripted, self.queued)


class RecordKey(BaseModel):
    """The fields by which records are searched and counted. They are much quicker to read than all of one."""

    decision: int
    turn: int
    by: str
    model: str | None = None
    model_id: str | None = None
    usage: Json = Field(default_factory=dict)
    states: dict[str, Json] = Field(default_factory=dict)

    @property
    def is_turn(self) -> bool:
        return self.by not in (BY_SCRIPT, BY_QUEUE, BY_OPENING)
