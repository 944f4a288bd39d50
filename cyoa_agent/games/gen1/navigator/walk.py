"""Walking to a tile on screen."""

from cyoa_agent.core.values import Tile
from cyoa_agent.core.verbs import RowId
from cyoa_agent.games.gen1.navigator.annotations import note_step
from cyoa_agent.games.gen1.navigator.grid import ScreenGrid
from cyoa_agent.levels.backend import Screen
from cyoa_agent.levels.manual.grid import NOWHERE_TO_WALK, walk_row
from cyoa_agent.levels.menu.steps import PADS
from cyoa_agent.levels.menu.tasks import Args, Context, Menu, Result, Task, done, interrupted, routine

_MAX_TRIES = 4
_WAIT_FRAMES = 24


def add_walk_row(ctx: Context, menu: Menu) -> None:
    if row := walk_row(square for square, path in ScreenGrid(ctx).paths.items() if path):
        menu.add(row, walk)
    else:
        menu.deny(RowId("walk"), NOWHERE_TO_WALK)


@routine("walk_to_tile")
def walk(ctx: Context, task: Task[Args, Tile]) -> Result:
    """Whatever happens on the way ends the walk, except that someone who steps in is waited for."""
    grid = ScreenGrid(ctx)
    path = grid.paths[task.value.square]
    for number, (direction, square) in enumerate(path, 1):
        before, last = ctx.known_world.location(), number == len(path)
        for _ in range(_MAX_TRIES):
            ctx.console.step(PADS[direction])
            if ctx.console.proceed().kind != "overworld":
                return done() if last and ctx.known_world.location() != before else _interruption(ctx)
            if ctx.known_world.location() != before:
                break
            ctx.console.idle(_WAIT_FRAMES)
            if not ctx.at(Screen.OVERWORLD):
                return _interruption(ctx)
        else:
            return interrupted("someone is in the way")
        ctx.controls.advance()
        note_step(ctx)
        if ctx.known_world.location() != grid.location(square) and not last:
            return interrupted("you were taken elsewhere")
    return done()


def _interruption(ctx: Context) -> Result:
    return interrupted("a battle began" if ctx.state.in_battle() else "something happened on the way")
