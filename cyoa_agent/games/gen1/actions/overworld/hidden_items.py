"""Searching for hidden items as a person does: by pressing A at every square in sight.

The game's table of hidden items is never read, so neither the row nor the walk can give one away.
"""

from dataclasses import dataclass

from cyoa_agent.core.decision import Row
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.registry import on_event, routine
from cyoa_agent.games.gen1.actions.core.task import Args, Result, Task, done, interrupted
from cyoa_agent.games.gen1.actions.movement.route import walk_to
from cyoa_agent.games.gen1.actions.movement.step import press_a, tap, wandering_npcs
from cyoa_agent.games.gen1.rom.geometry import DIRECTIONS, Direction
from cyoa_agent.games.gen1.state import keys
from cyoa_agent.games.gen1.world.exits import teleport_pads
from cyoa_agent.games.gen1.world.layout import Layout
from cyoa_agent.games.gen1.world.pathfinding import DistanceField

_ACROSS, _DOWN = range(-4, 6), range(-4, 5)
"""The offsets of the squares on screen from the player's. The Itemfinder covers the same ones."""
_MAX_TURNS = 600
_MAX_WAITS = 10
_WAIT_FRAMES = 60


@dataclass(kw_only=True)
class SearchProgress(Args):
    map: int | None = None
    stands: str = ""
    """The squares to search from, as a bitboard in hexadecimal."""
    left: str = ""
    """The squares not yet searched, likewise."""


def search_row(ctx: ActionContext, menu: Menu) -> None:
    if ctx.profile.has_hook("mark.found") and ctx.reader.party():
        menu.add(Row("search"), search, SearchProgress())


@on_event("found")
def count_find(ctx: ActionContext) -> None:
    ctx.harness_state.set(keys.FINDS, ctx.harness_state.get(keys.FINDS, 0) + 1)


def _plan(ctx: ActionContext) -> SearchProgress:
    """The squares to search, and the squares to search from: on screen or beside it, with a way back."""
    layout = ctx.known_world.here()
    x, y = ctx.reader.square()
    terrain = layout.terrain
    place = layout.map
    screen = terrain.of_squares((x + dx, y + dy) for dx in _ACROSS for dy in _DOWN)
    currents = layout.state.currents
    carrying = [*(warp.square for warp in place.warps), *place.spinners, *teleport_pads(place), *currents]
    carrying += dict(layout.state.boulders).values()
    start = terrain.bit((x, y))
    ground = terrain.water if terrain.water & start else terrain.land
    free = ground & ~(terrain.of_squares([*carrying, *layout.state.standing]) | terrain.portals)
    steps = [move for move in terrain.step_rules if move.kind in ("walk", "grass")]
    stands = DistanceField(steps, start, ~(free & (screen | _beside(layout, screen)))).reached & free
    objects = terrain.of_squares(  # With any counter that one would speak to them across.
        way.of(side)
        for obj, at in ctx.reader.objects().items()
        for side, way in layout.beside(obj, at).items()
        if not obj.walks
    )
    left = screen & _beside(layout, stands) & ~objects
    return SearchProgress(map=place.id, stands=f"{stands:x}", left=f"{left:x}")


def _beside(layout: Layout, squares: int) -> int:
    beside = 0
    for direction in DIRECTIONS:
        beside |= layout.terrain.before(squares, direction)
    return beside


@routine("search", resumes=True)
def search(ctx: ActionContext, task: Task[SearchProgress]) -> Result:
    """Face each square in turn and press A. Stops at the first find."""
    if task.args.map is None:
        task.args = _plan(ctx)
    args = task.args
    reader = ctx.reader
    for _ in range(_MAX_TURNS):
        if reader.byte("map") != args.map:
            return interrupted("you were taken elsewhere")
        layout = ctx.known_world.here()
        left = int(args.left, 16)
        if not left:
            return done("nothing found")
        if not (stands := _clear_of_walkers(ctx, layout, int(args.stands, 16) & _beside(layout, left))):
            return done("nothing found, but someone is in the way of the last few squares")
        walk_to(ctx, task, {layout.map.id: lambda _, stands=stands: stands})
        square = reader.square()
        direction = next(d for d in (reader.facing(), *DIRECTIONS) if layout.terrain.bit(d.of(square)) & left)
        if _turn(ctx, direction):
            args.left = f"{left & ~layout.terrain.bit(direction.of(square)):x}"
            if found := _try_ahead(ctx):
                return found
    return interrupted("there is no standing still here")


def _clear_of_walkers(ctx: ActionContext, layout: Layout, stands: int) -> int:
    """The squares of `stands` that no wandering NPC cuts off, after waiting a few seconds if need be."""
    for _ in range(_MAX_WAITS):
        if clear := stands & layout.distances_from(ctx.reader.square(), wandering_npcs(ctx)).reached:
            return clear
        ctx.console.idle(_WAIT_FRAMES)
        ctx.advance()
        ctx.expect("overworld")
    return 0


def _turn(ctx: ActionContext, direction: Direction) -> bool:
    """A tap turns the player on the spot, except on a slope or just after a warp."""
    square = ctx.reader.square()
    if ctx.reader.facing() is not direction:
        tap(ctx, direction)
    return (ctx.reader.square(), ctx.reader.facing()) == (square, direction)


def _try_ahead(ctx: ActionContext) -> Result | None:
    reader = ctx.reader
    finds = ctx.harness_state.get(keys.FINDS, 0)
    had = reader.items(), reader.coins()
    press_a(ctx)
    ctx.back_out("town_map")
    ctx.expect("overworld")
    if (reader.items(), reader.coins()) != had:
        return done()
    if ctx.harness_state.get(keys.FINDS, 0) != finds:
        return interrupted("the bag is full, so it is still there")
    return None
