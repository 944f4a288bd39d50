"""What a row is made of: a `Menu` offers it, and a function carries it out in a `Context`.

A function that walks, or that resumes after a battle, is a `Routine`, and keeps its progress in a `Task`.
Either kind returns, perhaps with a remark, once it has checked its effect. Otherwise it raises `Interrupted`
or `Failed`.
"""

from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypedDict, get_args, get_type_hints, overload

from typing_extensions import TypeVar, TypeVarTuple, Unpack, dataclass_transform

from cyoa_agent.core.decision import Kind, Row, RowFigures, Unavailable, Value
from cyoa_agent.core.obstacle import Obstacle
from cyoa_agent.core.outcome import BattleResult
from cyoa_agent.core.selecting import Selection
from cyoa_agent.core.values import Trip
from cyoa_agent.core.verbs import RowId
from cyoa_agent.core.view import Battle, Member
from cyoa_agent.levels import keys
from cyoa_agent.levels.backend import Controls, Failed, GameState, Message, Screen, Wait
from cyoa_agent.levels.battle_model import BattleModel
from cyoa_agent.levels.challenges import Challenges
from cyoa_agent.levels.keys import TaskData
from cyoa_agent.levels.pokemon import PartyPokemon, Tables, members_of, refs_of
from cyoa_agent.levels.world.known_world import KnownWorld
from cyoa_agent.levels.world.maps import MapObject
from cyoa_agent.levels.world.routes import Router
from cyoa_agent.support.harness_state import HarnessState

_STORED_NAMES = {"object_name": "thing", "object_names": "things"}
"""The fields that runs store under another name."""
_DROPPED = {("onward", "speaker")}
"""Each routine and argument that an earlier release stored, and that is no longer read."""


@dataclass_transform(kw_only_default=True)
class _DataclassBase:
    def __init_subclass__(cls) -> None:
        dataclass(cls, kw_only=True)


class Args(_DataclassBase):
    """A dataclass of what a row passes to its routine, and of the progress that the routine records.

    An interrupted task is stored, so fields hold JSON values and keep their names. A new field needs a
    default. Fields that are None are not stored, and a tuple is read back as a list.
    """

    wants_encounters: ClassVar[bool] = False
    """Whether the task looks for wild Pokémon, so that its walks spend no Repel."""


class MapArgs(Args):
    map: int


class ObjectArgs(MapArgs):
    object_name: str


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
ValueT_co = TypeVar("ValueT_co", covariant=True, default=None)


@dataclass
class Task(Generic[ArgsT_co, ValueT_co]):
    """Plain data, so that a task that a battle interrupts can resume in another process."""

    action: RowId
    value: ValueT_co
    """What the player gave with the row, as its `Value` reads it."""
    routine: "Routine[Any]"
    args: ArgsT_co
    given: str | None = None
    """The value as the player gave it, where that answered a submenu and `value` is only its end."""
    notes: TaskNotes = field(default_factory=TaskNotes)

    @property
    def value_text(self) -> str | None:
        return None if self.value is None else str(self.value)

    def to_data(self) -> TaskData:
        values = asdict(self.args) | asdict(self.notes)
        args = {_STORED_NAMES.get(name, name): value for name, value in values.items() if value is not None}
        return TaskData(
            action=self.action, value=self.value_text, routine=self.routine.name, args=args, given=self.given
        )


AnyTask = Task[Args, Any]


def check(has_effect: object, otherwise: str) -> None:
    """End the action as failed unless the game shows its effect."""
    if not has_effect:
        raise Failed(otherwise)


@dataclass
class News:
    """What has happened since the last decision, beyond what memory shows."""

    battles: list[BattleResult] = field(default_factory=list)
    answered: list[RowId] = field(default_factory=list)
    """The rows that a routine has answered for the player."""
    parted_with: dict[str, str] = field(default_factory=dict)
    """By item, the verb for how it left the bag, where that was `Sold` or `Tossed`."""
    blacked_out: bool = False


@dataclass(eq=False)
class Context:
    """The parts of a running game's backend, and what the harness knows beside them."""

    state: GameState
    controls: Controls
    battle_model: BattleModel
    tables: Tables
    harness_state: HarnessState

    def __post_init__(self) -> None:
        self.console, self.atlas, self.facts = self.controls.console, self.state.atlas, self.state.atlas.facts
        self.at, self.expect = self.controls.at, self.controls.expect
        self.known_world = KnownWorld(self.state, self.harness_state)
        self.router = Router(self.known_world, self.state, self.harness_state)
        self.challenges = Challenges(self.state, self.tables, self.harness_state)
        self.controls.on_overworld = self._on_overworld
        self.news = News()
        self.leaver: Literal["player", "foe"] = "player"
        """Who will have fled, if the battle ends now with both sides standing."""
        self.menu_begun = 0.0
        """The CPU clock when the last menu was begun, for the benchmark."""

    def _on_overworld(self) -> None:
        self.known_world.note_here()
        self.challenges.watch()

    def allows(self, order: str) -> bool:
        """Whether the player has given that standing order."""
        return order in self.harness_state.get(keys.ALLOWED, ())

    def party_members(self) -> tuple[Member, ...]:
        return members_of(self.tables, self.state.party(), self.state.player_id())

    def party_by_ref(self) -> dict[str, PartyPokemon]:
        party = self.state.party()
        return dict(zip(refs_of(party), party, strict=True))

    def slot_of(self, ref: str) -> int:
        return refs_of(self.state.party()).index(ref)

    def last_said(self) -> str:
        """The game's latest message in this action, which after a refusal says why."""
        messages = self.console.dialogue.peek()
        return messages[-1].text if messages else ""

    def speaker_of(self, message: Message) -> MapObject | None:
        objects = self.atlas.map(message.map).objects if message.speaker else ()
        return next((obj for obj in objects if obj.slot == message.speaker), None)

    def confirm(self) -> None:
        """Say yes if the game now asks whether to do what the row has named."""
        if self.console.wait == Wait(Screen.YES_NO):
            self.controls.answer(yes=True)
            self.news.answered.append(RowId("yes"))

    def meet(self, *, moves: Iterable[str] = (), items: Iterable[str] = ()) -> None:
        """Record that the player has seen these moves and items, which adds them to /dex/."""
        self.harness_state.add(keys.MET_MOVES, *moves)
        self.harness_state.add(keys.MET_ITEMS, *items)


ArgsT = TypeVar("ArgsT", bound=Args)
Ts = TypeVarTuple("Ts")


class Routine(NamedTuple, Generic[ArgsT]):
    """What is done for a row. `routine` makes one, and explains the fields."""

    name: str
    run: Callable[[Context, Task[ArgsT, Any]], str | None]
    args_type: type[ArgsT]
    parse_value: Callable[[str], object] = str
    resumes: bool = False
    resume_when_hurt: bool = False


ROUTINES: dict[str, Routine[Any]] = {}
"""By the name that a stored task has."""


def routine(
    name: str, *, resumes: bool = False, resume_when_hurt: bool = False
) -> Callable[[Callable[[Context, Task[ArgsT, Any]], str | None]], Routine[ArgsT]]:
    """Make a function a row's routine. The annotation of its `task` gives the types of arguments and value.

    Runs store the name, so it must never change. A routine that `resumes` is called again, in the overworld,
    after whatever interrupted it. That does not happen after a blackout, nor when the party was newly hurt,
    unless it has `resume_when_hurt`.
    """

    def register(run: Callable[[Context, Task[ArgsT, Any]], str | None]) -> Routine[ArgsT]:
        args_type, value_type, *_ = (*get_args(get_type_hints(run)["task"]), Args, str)
        value_type = (*get_args(value_type), value_type)[0]  # Without `| None`.
        parse = getattr(value_type, "parse", int if value_type is int else str)
        if name in ROUTINES:
            raise ValueError(f"there are two routines called {name}")
        ROUTINES[name] = entry = Routine(name, run, args_type, parse, resumes, resume_when_hurt)
        return entry

    return register


def load_task(data: TaskData) -> AnyTask:
    """The inverse of `Task.to_data`."""
    entry = ROUTINES[data["routine"]]
    field_names = {stored: name for name, stored in _STORED_NAMES.items()}
    kept = {name: value for name, value in data["args"].items() if (entry.name, name) not in _DROPPED}
    values = {field_names.get(name, name): value for name, value in deepcopy(kept).items()}
    notes = TaskNotes(**{note.name: values.pop(note.name, None) for note in fields(TaskNotes)})
    value = None if data["value"] is None else entry.parse_value(data["value"])
    return Task(
        RowId.parse(data["action"]), value, entry, entry.args_type(**values), data.get("given"), notes
    )


def note_on_intent(ctx: Context, **notes: Any) -> None:
    """Set fields of the `notes` of the task that waits to resume."""
    intent = ctx.harness_state.get(keys.INTENT)
    assert intent is not None
    task = load_task(intent)
    task.notes = replace(task.notes, **notes)
    ctx.harness_state.set(keys.INTENT, task.to_data())


def open_submenu(ctx: Context, name: str | None) -> None:
    ctx.harness_state.set(keys.SUBMENU, name)


def _as_routine(function: Callable[..., str | None], args: tuple[object, ...]) -> Routine[Args]:
    """It never resumes, so it is never stored, and `args` may be anything."""

    def run(ctx: Context, task: AnyTask) -> str | None:
        return function(ctx, *args) if task.value is None else function(ctx, *args, task.value)

    return Routine(function.__name__, run, Args)


@dataclass
class Menu:
    kind: Kind
    prompt: str = ""
    battle: Battle | None = None
    rows: list[Row] = field(default_factory=list)
    unavailable: list[Unavailable] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    submenus: dict[str, "Menu"] = field(default_factory=dict)
    _routines: dict[str, tuple[Routine[Any], Args]] = field(default_factory=dict)

    @overload
    def add(self, row: Row, routine: Routine[Args], /) -> None: ...

    @overload
    def add(self, row: Row, routine: Routine[ArgsT], args: ArgsT, /) -> None: ...

    @overload
    def add(self, row: Row, routine: Callable[[Context, *Ts], str | None], /, *args: *Ts) -> None: ...

    @overload
    def add(self, row: Row, routine: Callable[[Context, *Ts, Any], str | None], /, *args: *Ts) -> None: ...

    def add(self, row: Row, routine: Any, /, *args: Any) -> None:  # type: ignore[misc]
        """Offer a row. If it is chosen, a `Routine` runs with a copy of its `Args`.

        A plain function is called with the context, `args`, and the row's value if the player gave one.
        """
        if not isinstance(routine, Routine):
            routine, args = _as_routine(routine, args), ()
        [given] = args or [Args()]
        if type(given) is not routine.args_type:  # A subclass passes mypy, but could not be loaded again.
            raise TypeError(f"{routine.name} takes {routine.args_type.__name__}, not {type(given).__name__}")
        self.rows.append(row)
        self._routines[row.id] = routine, given

    @property
    def listed(self) -> tuple[Row, ...]:
        return tuple(row for row in self.rows if row.listed)

    def reroute(self, row_id: RowId, routine: Routine[Any]) -> None:
        """Have another routine carry out a row, with the same arguments."""
        self._routines[row_id] = routine, self._routines[row_id][1]

    def add_alias(self, row_id: RowId, alias: RowId) -> None:
        self.rows = [replace(r, aliases=(*r.aliases, alias)) if r.id == row_id else r for r in self.rows]

    def deny(
        self,
        row_id: RowId,
        reason: str | Obstacle,
        instead: Trip | None = None,
        aliases: tuple[RowId, ...] = (),
    ) -> None:
        """List a row as unavailable, with the reason."""
        blocked_by = reason if isinstance(reason, Obstacle) else None
        self.unavailable.append(Unavailable(row_id, str(reason), blocked_by, instead, aliases))

    def add_submenu(
        self, verb: str, label: str, submenu: "Menu", listed: bool = True, **figures: Unpack[RowFigures]
    ) -> None:
        """Offer a row that opens another menu without pressing anything, or picks from it by its value.

        The submenu closes after one action, so its routines start and end in the overworld.
        """
        if not submenu.rows:  # It would close by itself, before its reasons were read.
            reasons = (f"{row.id}: {row.reason}" for row in submenu.unavailable)
            self.deny(RowId(verb), "; ".join(reasons) or "nothing to do there")
            return
        value = Value("row", required=False, rows=tuple(submenu.rows), unavailable=tuple(submenu.unavailable))
        self.add(Row(verb, label=label, value=value, figures=figures, listed=listed), open_submenu, verb)
        submenu.add(Row("leave", label="do nothing"), open_submenu, None)
        self.submenus[verb] = submenu

    def task(self, chosen: Selection) -> AnyTask:
        """The task for a chosen row, which may be one of a submenu."""
        row, value = chosen
        if isinstance(value, Selection):
            return replace(self.submenus[row.id].task(value), action=row.id, given=chosen.text)
        entry, args = self._routines[row.id]
        return Task(row.id, value, entry, deepcopy(args))
