"""The rows that write the navigator's labels and progress notes."""

from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.registry import routine
from cyoa_agent.games.gen1.actions.core.task import Result, Task, done
from cyoa_agent.games.gen1.navigator.grid import ScreenGrid
from cyoa_agent.levels.manual.annotations import Annotations


def note_step(ctx: ActionContext) -> None:
    Annotations(ctx.harness_state).note_step(*ctx.known_world.location())


def label_row(ctx: ActionContext, menu: Menu) -> None:
    row, notes = Annotations(ctx.harness_state).label_row(ctx.reader.byte("map"), ScreenGrid(ctx))
    menu.notes += notes
    menu.add(row, label)


@routine("label")
def label(ctx: ActionContext, task: Task) -> Result:
    Annotations(ctx.harness_state).label(ctx.reader.byte("map"), task.value or "")
    return done()


def progress_note_row(ctx: ActionContext, menu: Menu) -> None:
    row, notes = Annotations(ctx.harness_state).progress_note_row()
    menu.notes += notes
    menu.add(row, add_progress_note)


@routine("checkpoint")
def add_progress_note(ctx: ActionContext, task: Task) -> Result:
    Annotations(ctx.harness_state).add_progress_note(task.value or "")
    return done()
