"""Carrying out a puzzle move: pressing a switch, or pushing boulders."""

from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.task import Task
from cyoa_agent.games.gen1.actions.movement.field_moves import use_field_move
from cyoa_agent.games.gen1.actions.movement.step import face, follow, press_a, step
from cyoa_agent.games.gen1.rom.maps import MapObject
from cyoa_agent.games.gen1.sync.console import Stall
from cyoa_agent.games.gen1.world.boulders import Push
from cyoa_agent.games.gen1.world.puzzle_moves import PuzzleMove

_MAX_PUSH_TRIES = 4


def carry_out(ctx: ActionContext, task: Task, puzzle_move: PuzzleMove) -> bool:
    """Returns False if something happened on the way, so that the caller must plan again."""
    if puzzle_move.lever:
        return _press(ctx, task, puzzle_move.lever)
    return all(_push(ctx, task, push) for push in puzzle_move.pushes)


def _press(ctx: ActionContext, task: Task, lever: MapObject) -> bool:
    layout = ctx.known_world.here()
    sides = layout.beside(lever, lever.square)
    if not follow(ctx, task, layout, layout.terrain.of_squares(sides)):
        return False
    face(ctx, sides[ctx.reader.square()])
    press_a(ctx)
    ctx.answer(yes=True)
    return True


def _push(ctx: ActionContext, task: Task, push: Push) -> bool:
    """The first shove may only turn the player, or make the game notice the boulder."""
    layout = ctx.known_world.here()
    if not follow(ctx, task, layout, layout.terrain.bit(push.stand)):
        return False
    if not ctx.reader.flag("strength_active"):
        use_field_move(ctx, "Strength")
        ctx.expect("overworld")
    for _ in range(_MAX_PUSH_TRIES):
        if (push.boulder, push.square) not in ctx.known_world.here().state.boulders:
            return ctx.reader.square() == push.stand
        if not step(ctx, task, push.direction, stop=True):
            return False
    raise Stall(f"{push.boulder} would not move")
