"""A menu under construction: rows, each with the routine that carries it out."""

import copy
from dataclasses import dataclass, field, replace
from typing import Any

from cyoa_agent.decision import Battle, Kind, Row, Unavailable, Value
from cyoa_agent.decision.obstacle import Obstacle
from cyoa_agent.gen1.actions.core.task import Task

OPEN = "open"


@dataclass
class Menu:
    kind: Kind
    prompt: str = ""
    battle: Battle | None = None
    rows: list[Row] = field(default_factory=list)
    unavailable: list[Unavailable] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    submenus: dict[str, "Menu"] = field(default_factory=dict)
    _routines: dict[str, tuple[str, dict[str, Any]]] = field(default_factory=dict)

    def add(self, row: Row, routine: str, **args: Any) -> None:
        """Offer a row. `routine` is a registered name, and `args` is plain data for its task."""
        self.rows.append(row)
        self._routines[row.id] = routine, args

    def deny(self, row_id: str, reason: str | Obstacle) -> None:
        blocked_by = reason if isinstance(reason, Obstacle) else None
        self.unavailable.append(Unavailable(row_id, str(reason), blocked_by))

    def add_submenu(self, verb: str, label: str, submenu: "Menu") -> None:
        """Offer a row that shows another menu, pressing nothing, or answers that menu with its value.

        The other menu closes after one action, so its routines start and end in the overworld.
        """
        if not submenu.rows:  # It would close by itself, before its reasons were read.
            reasons = (f"{row.id}: {row.reason}" for row in submenu.unavailable)
            self.deny(verb, "; ".join(reasons) or "nothing to do there")
            return
        value = Value("row", required=False, rows=tuple(submenu.rows), unavailable=tuple(submenu.unavailable))
        self.add(Row(verb, label=label, value=value), OPEN, submenu=verb)
        submenu.add(Row("leave", label="do nothing"), OPEN, submenu=None)
        self.submenus[verb] = submenu

    def task(self, row_id: str, value: str | None) -> Task:
        if value and row_id in self.submenus:
            inner, _, rest = value.partition(" ")
            return replace(self.submenus[row_id].task(inner, rest or None), action=row_id, given=value)
        routine, args = self._routines[row_id]
        return Task(row_id, value, routine, copy.deepcopy(args))
