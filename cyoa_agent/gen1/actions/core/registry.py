"""How a capability joins in: screens, overworld rows, routines and marks."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from cyoa_agent.gen1.actions.core.context import ActionContext
from cyoa_agent.gen1.actions.core.menu import Menu
from cyoa_agent.gen1.actions.core.task import Result, Task
from cyoa_agent.gen1.sync.console import Wait

Screen = Callable[[ActionContext], Menu]
AutoAnswer = Callable[[ActionContext], object]
Section = Callable[[ActionContext, Menu], None]
Listener = Callable[[ActionContext], None]
Routine = Callable[[ActionContext, Task], Result]
F = TypeVar("F")
K = TypeVar("K")


class RoutineEntry(NamedTuple):
    run: Routine
    resumes: bool
    resume_when_hurt: bool


SCREENS: dict[Wait, Screen] = {}
AUTO_ANSWERS: dict[Wait, AutoAnswer] = {}
SECTIONS: dict[int, Section] = {}
ROUTINES: dict[str, RoutineEntry] = {}
LISTENERS: dict[str, list[Listener]] = defaultdict(list)


def _registering(store: Callable[[F], object]) -> Callable[[F], F]:
    def register(function: F) -> F:
        store(function)
        return function

    return register


def _put(table: dict[K, F], key: K, value: F) -> None:
    if table.setdefault(key, value) is not value:
        raise ValueError(f"{key} is registered twice")


def screen(kind: str, topic: str = "") -> Callable[[Screen], Screen]:
    """The decision at a wait. Making it must press nothing and change nothing."""
    return _registering(lambda function: _put(SCREENS, Wait(kind, topic), function))


def auto_answer(kind: str, topic: str = "") -> Callable[[AutoAnswer], AutoAnswer]:
    """What to press at a wait that holds no decision."""
    return _registering(lambda function: _put(AUTO_ANSWERS, Wait(kind, topic), function))


def section(order: int) -> Callable[[Section], Section]:
    """Rows of the overworld menu, the lowest order first. As with a screen, it only looks."""
    return _registering(lambda function: _put(SECTIONS, order, function))


def routine(
    name: str, *, resumes: bool = False, resume_when_hurt: bool = False
) -> Callable[[Routine], Routine]:
    """The buttons behind a row. Runs store the name and the task's `args`, so both must stay valid.

    One that `resumes` is called afresh, in the overworld, after whatever diverted it; that does not
    happen after a blackout nor, unless it is `resume_when_hurt`, when the party was newly hurt.
    """
    return _registering(lambda run: _put(ROUTINES, name, RoutineEntry(run, resumes, resume_when_hurt)))


def on_event(name: str) -> Callable[[Listener], Listener]:
    """Called at the end of each frame in which the game passed that mark. It may note things, not press."""
    return _registering(lambda function: LISTENERS[name].append(function))


def handler_for(wait: Wait) -> tuple[Screen | None, AutoAnswer | None]:
    """The most specific handler: for the wait with its topic, for its kind, or for any unknown menu."""
    key = next(key for key in (wait, Wait(wait.kind), Wait("other")) if key in SCREENS or key in AUTO_ANSWERS)
    return SCREENS.get(key), AUTO_ANSWERS.get(key)
