"""The rows that write the navigator's labels and progress notes."""

from cyoa_agent.core.values import Tile
from cyoa_agent.games.gen1.navigator.grid import ScreenGrid
from cyoa_agent.levels.manual.annotations import Annotations
from cyoa_agent.levels.menu.tasks import Args, Context, Menu, Result, Task, done, routine


def note_step(ctx: Context) -> None:
    Annotations(ctx.harness_state).note_step(*ctx.known_world.location())


def label_row(ctx: Context, menu: Menu) -> None:
    row, notes = Annotations(ctx.harness_state).label_row(ctx.state.map_id(), ScreenGrid(ctx))
    menu.notes += notes
    menu.add(row, label)


@routine("label")
def label(ctx: Context, task: Task[Args, Tile]) -> Result:
    Annotations(ctx.harness_state).label(ctx.state.map_id(), task.value)
    return done()


def progress_note_row(ctx: Context, menu: Menu) -> None:
    row, notes = Annotations(ctx.harness_state).progress_note_row()
    menu.notes += notes
    menu.add(row, add_progress_note)


@routine("checkpoint")
def add_progress_note(ctx: Context, task: Task[Args, str]) -> Result:
    Annotations(ctx.harness_state).add_progress_note(task.value)
    return done()
