"""A chosen row while it is carried out, its arguments, and the ways in which it ends."""

from copy import deepcopy
from dataclasses import asdict, dataclass, field, fields
from typing import Any, ClassVar, Generic, NamedTuple, TypedDict

from typing_extensions import TypeVar

from cyoa_agent.core.outcome import OutcomeStatus
from cyoa_agent.games.gen1.state.keys import TaskData

_STORED_NAMES = {"object_name": "thing", "object_names": "things"}
"""The fields that runs store under another name."""


@dataclass(kw_only=True)
class Args:
    """What a row passes to its routine, and the progress that the routine records. This base has neither.

    An interrupted task is stored, so fields hold JSON values and keep their names. A new field needs a
    default. Fields that are None are not stored, and a tuple is read back as a list.
    """

    wants_encounters: ClassVar[bool] = False
    """Whether the task looks for wild Pokémon, so that its walks spend no Repel."""


@dataclass(kw_only=True)
class MapArgs(Args):
    map: int


@dataclass(kw_only=True)
class ObjectArgs(MapArgs):
    object_name: str


@dataclass(kw_only=True)
class ItemArgs(Args):
    item: str


@dataclass(kw_only=True)
class SlotArgs(Args):
    slot: int


@dataclass(kw_only=True)
class MoveArgs(Args):
    move: str


class WalkProgress(TypedDict, total=False):
    """What a walk must remember across a battle or a cutscene."""

    exit: list[Any]
    """The map number and the name of the exit that it is heading for."""
    passes: list[list[Any]]
    """The exits taken so far, to detect a loop."""
    stopped: list[int]
    """The map, x and y at which someone stopped the player."""
    refused: list[list[Any]]
    """The exits at which this walk was turned back."""
    waits: int
    """How often it has waited for someone to move."""
    bumps: list[Any]
    """The last step that failed with nothing in the way, and how often in a row it has."""


@dataclass
class TaskNotes:
    """What the executor and shared helpers record about any task. It is stored among the arguments."""

    hurt: list[str] | None = None
    """The party's problems that the player already knew of. A new one stops the task from resuming."""
    walk: WalkProgress | None = None
    healing: bool | None = None
    """Whether it is on its way to a Pokémon Center, so that a new problem is no reason to stop."""
    safari: bool | None = None
    """Whether the task has been inside a Safari game."""
    confirmed: bool | None = None
    """Whether the player has been warned of what it risks."""
    won: bool | None = None
    """Whether the trainer that it was walking to has been beaten on the way, having challenged first."""
    called_off: bool | None = None
    """Whether the player has asked, during one of its battles, that it not go on."""


ArgsT_co = TypeVar("ArgsT_co", bound=Args, covariant=True, default=Args)


@dataclass
class Task(Generic[ArgsT_co]):
    """Plain data, so that a task that a battle interrupts can resume in another process."""

    action: str
    """The row's id."""
    value: str | None
    routine: str
    args: ArgsT_co
    given: str | None = None
    """The value as the player gave it, where that answered a submenu and `value` is only its end."""
    notes: TaskNotes = field(default_factory=TaskNotes)

    def to_data(self) -> TaskData:
        values = asdict(self.args) | asdict(self.notes)
        args = {_STORED_NAMES.get(name, name): value for name, value in values.items() if value is not None}
        return TaskData(
            action=self.action, value=self.value, routine=self.routine, args=args, given=self.given
        )

    @staticmethod
    def from_data(data: TaskData, args_type: type[Args]) -> "Task":
        field_names = {stored: name for name, stored in _STORED_NAMES.items()}
        values = {field_names.get(name, name): value for name, value in deepcopy(data["args"]).items()}
        notes = TaskNotes(**{note.name: values.pop(note.name, None) for note in fields(TaskNotes)})
        return Task(
            data["action"], data["value"], data["routine"], args_type(**values), data.get("given"), notes
        )


class Result(NamedTuple):
    status: OutcomeStatus
    detail: str = ""


def done(detail: str = "") -> Result:
    """The routine has checked that the action had its effect."""
    return Result("done", detail)


def interrupted(detail: str) -> Result:
    """The action did not have its effect, because of a battle, a cutscene or a refusal by the game."""
    return Result("interrupted", detail)


def failed(detail: str) -> Result:
    """The action did not have its effect, for no known reason. This is always a bug in the harness."""
    return Result("failed", detail)


class TaskEnded(Exception):
    """Ends a task with this result, from any depth."""

    def __init__(self, result: Result) -> None:
        super().__init__(result.detail)
        self.result = result


class UnexpectedScreen(Exception):
    """The game is at a wait that the routine does not handle, such as the battle menu during a walk."""
