"""A menu under construction: rows, each with the routine that carries it out."""

import copy
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Generic, NamedTuple, TypeVar, overload

from cyoa_agent.core.decision import Kind, Row, Unavailable, Value
from cyoa_agent.core.obstacle import Obstacle
from cyoa_agent.core.view import Battle
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.task import Args, Result, Task, done
from cyoa_agent.games.gen1.state import keys

ArgsT = TypeVar("ArgsT", bound=Args)


class Routine(NamedTuple, Generic[ArgsT]):
    """The button presses behind a row. `registry.routine` makes one, and explains the fields."""

    name: str
    run: Callable[[ActionContext, Task[ArgsT]], Result]
    args_type: type[ArgsT]
    resumes: bool = False
    resume_when_hurt: bool = False


@dataclass(kw_only=True)
class SubmenuArgs(Args):
    submenu: str | None


def _open_submenu(ctx: ActionContext, task: Task[SubmenuArgs]) -> Result:
    ctx.harness_state.set(keys.SUBMENU, task.args.submenu)
    return done()


OPEN_SUBMENU = Routine("open", _open_submenu, SubmenuArgs)


@dataclass
class Menu:
    kind: Kind
    prompt: str = ""
    battle: Battle | None = None
    rows: list[Row] = field(default_factory=list)
    unavailable: list[Unavailable] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    submenus: dict[str, "Menu"] = field(default_factory=dict)
    _routines: dict[str, tuple[str, Args]] = field(default_factory=dict)

    @overload
    def add(self, row: Row, routine: Routine[Args]) -> None: ...

    @overload
    def add(self, row: Row, routine: Routine[ArgsT], args: ArgsT) -> None: ...

    def add(self, row: Row, routine: Routine[Any], args: Args | None = None) -> None:
        """Offer a row. If it is chosen, the routine runs with a copy of `args`."""
        args = args or Args()
        if type(args) is not routine.args_type:  # A subclass passes mypy, but could not be loaded again.
            raise TypeError(f"{routine.name} takes {routine.args_type.__name__}, not {type(args).__name__}")
        self.rows.append(row)
        self._routines[row.id] = routine.name, args

    def add_alias(self, row_id: str, alias: str) -> None:
        self.rows = [replace(r, aliases=(*r.aliases, alias)) if r.id == row_id else r for r in self.rows]

    def deny(self, row_id: str, reason: str | Obstacle, instead: str = "") -> None:
        """List a row as unavailable, with the reason."""
        blocked_by = reason if isinstance(reason, Obstacle) else None
        self.unavailable.append(Unavailable(row_id, str(reason), blocked_by, instead))

    def add_submenu(self, verb: str, label: str, submenu: "Menu") -> None:
        """Offer a row that opens another menu without pressing anything, or picks from it by its value.

        The submenu closes after one action, so its routines start and end in the overworld.
        """
        if not submenu.rows:  # It would close by itself, before its reasons were read.
            reasons = (f"{row.id}: {row.reason}" for row in submenu.unavailable)
            self.deny(verb, "; ".join(reasons) or "nothing to do there")
            return
        value = Value("row", required=False, rows=tuple(submenu.rows), unavailable=tuple(submenu.unavailable))
        self.add(Row(verb, label=label, value=value), OPEN_SUBMENU, SubmenuArgs(submenu=verb))
        submenu.add(Row("leave", label="do nothing"), OPEN_SUBMENU, SubmenuArgs(submenu=None))
        self.submenus[verb] = submenu

    def task(self, row_id: str, value: str | None) -> Task:
        """The task for a chosen row. A submenu's row takes the inner row's id and value as its value."""
        if value and row_id in self.submenus:
            inner, _, rest = value.partition(" ")
            return replace(self.submenus[row_id].task(inner, rest or None), action=row_id, given=value)
        routine, args = self._routines[row_id]
        return Task(row_id, value, routine, copy.deepcopy(args))
