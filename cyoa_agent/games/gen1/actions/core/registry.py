"""The tables that capabilities add to, and the decorators that do it.

The rows of the overworld menu are not registered: `overworld_menu.SECTIONS` lists them in order.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar, get_args, get_type_hints

from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import OPEN_SUBMENU, ArgsT, Menu, Routine
from cyoa_agent.games.gen1.actions.core.task import Args, Result, Task
from cyoa_agent.games.gen1.rom.maps import MapObject
from cyoa_agent.games.gen1.state.keys import INTENT, TaskData
from cyoa_agent.games.gen1.sync.console import Wait

Screen = Callable[[ActionContext], Menu]
AutoAnswer = Callable[[ActionContext], object]
Listener = Callable[[ActionContext], None]
ObjectTest = Callable[[ActionContext, MapObject], bool]
F = TypeVar("F")
K = TypeVar("K")


SCREENS: dict[Wait, Screen] = {}
AUTO_ANSWERS: dict[Wait, AutoAnswer] = {}
OBJECT_HANDLERS: list[ObjectTest] = []
ROUTINES: dict[str, Routine[Any]] = {OPEN_SUBMENU.name: OPEN_SUBMENU}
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
    """Register the function that builds the menu at a wait. It must press nothing and change nothing."""
    return _registering(lambda function: _put(SCREENS, Wait(kind, topic), function))


def auto_answer(kind: str, topic: str = "") -> Callable[[AutoAnswer], AutoAnswer]:
    """Register the function that presses on at a wait where the player has nothing to decide."""
    return _registering(lambda function: _put(AUTO_ANSWERS, Wait(kind, topic), function))


def routine(
    name: str, *, resumes: bool = False, resume_when_hurt: bool = False
) -> Callable[[Callable[[ActionContext, Task[ArgsT]], Result]], Routine[ArgsT]]:
    """Make a function the routine behind a row. The annotation of its `task` gives the type of its arguments.

    Runs store the name, so it must never change. A routine that `resumes` is called again, in the overworld,
    after whatever interrupted it. That does not happen after a blackout, nor when the party was newly hurt,
    unless it has `resume_when_hurt`.
    """

    def register(run: Callable[[ActionContext, Task[ArgsT]], Result]) -> Routine[ArgsT]:
        declared: tuple[Any, ...] = get_args(get_type_hints(run)["task"]) or (Args,)
        entry = Routine(name, run, declared[0], resumes, resume_when_hurt)
        _put(ROUTINES, name, entry)
        return entry

    return register


def load_task(data: TaskData) -> Task:
    """A stored task, with the type of arguments that its routine takes."""
    return Task.from_data(data, ROUTINES[data["routine"]].args_type)


def note_on_intent(ctx: ActionContext, **notes: Any) -> None:
    """Set fields of the `notes` of the task that waits to resume."""
    intent = ctx.harness_state.get(INTENT)
    assert intent is not None
    task = load_task(intent)
    task.notes = replace(task.notes, **notes)
    ctx.harness_state.set(INTENT, task.to_data())


def handles_object(test: ObjectTest) -> ObjectTest:
    """Register a test for the map objects that a capability has its own rows for. They get no generic row."""
    OBJECT_HANDLERS.append(test)
    return test


def on_event(name: str) -> Callable[[Listener], Listener]:
    """Register a listener, called after each frame in which the game passed that hook. It must not press."""
    return _registering(lambda function: LISTENERS[name].append(function))


def handler_for(wait: Wait) -> tuple[Screen | None, AutoAnswer | None]:
    """The most specific handler: for the wait with its topic, for its kind, or for any unknown menu."""
    key = next(key for key in (wait, Wait(wait.kind), Wait("other")) if key in SCREENS or key in AUTO_ANSWERS)
    return SCREENS.get(key), AUTO_ANSWERS.get(key)
