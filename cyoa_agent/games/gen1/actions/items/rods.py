"""Using a rod from the nearest shore, until anything bites."""

from dataclasses import dataclass

from cyoa_agent.core.decision import Row
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.registry import routine
from cyoa_agent.games.gen1.actions.core.task import (
    MapArgs,
    Result,
    Task,
    TaskEnded,
    done,
    failed,
    interrupted,
)
from cyoa_agent.games.gen1.actions.items.stacks import use_item
from cyoa_agent.games.gen1.actions.movement.reachability import plain_squares
from cyoa_agent.games.gen1.actions.movement.route import walk_to
from cyoa_agent.games.gen1.actions.movement.step import face
from cyoa_agent.games.gen1.rom.geometry import DIRECTIONS, Direction
from cyoa_agent.games.gen1.rom.tables import ItemKind
from cyoa_agent.games.gen1.world.layout import Layout

MAX_CASTS = 16
"""Without a bite. Where there are fish, every second cast brings one."""


@dataclass(kw_only=True)
class CastArgs(MapArgs):
    rod: str


def _banks(layout: Layout) -> dict[Direction, int]:
    """For each direction, the land squares that have water on that side."""
    terrain = layout.terrain
    water = terrain.water & plain_squares(layout)
    return {way: terrain.land & plain_squares(layout) & terrain.before(water, way) for way in DIRECTIONS}


def shore(layout: Layout) -> int:
    """The squares from which the player can fish."""
    down, up, left, right = _banks(layout).values()
    return down | up | left | right


def can_fish(ctx: ActionContext) -> bool:
    """Statues share their tiles with shores, so a map must also have open water."""
    layout = ctx.known_world.here()
    open_water = layout.terrain.water & layout.terrain.of_tiles(ctx.profile.water_tiles[:1])
    reached = layout.distances_from(ctx.reader.square()).reached
    return bool(ctx.reader.party() and open_water and reached & shore(layout))


def cast_row(ctx: ActionContext, menu: Menu, item: ItemKind, count: int) -> None:
    if can_fish(ctx):
        row = Row("use", item.name, "fish until anything bites")
        menu.add(row, cast, CastArgs(map=ctx.reader.byte("map"), rod=item.name))
    else:
        menu.deny(f"use:{item.name}", "no shore within reach")


def go_to_shore(ctx: ActionContext, task: Task[MapArgs]) -> None:
    walk_to(ctx, task, {task.args.map: shore})
    layout = ctx.known_world.here()
    here = layout.terrain.bit(ctx.reader.square())
    face(ctx, next(way for way, bank in _banks(layout).items() if bank & here))


def cast_until_bite(ctx: ActionContext, rod: str) -> None:
    """Cast until a bite, which starts a battle."""
    for _ in range(MAX_CASTS):
        use_item(ctx, rod)
        if ctx.at("list"):
            ctx.back_out()
            raise TaskEnded(failed(f"the {rod} was refused"))
        if ctx.reader.byte("in_battle"):
            return
    raise TaskEnded(interrupted(f"nothing bit in {MAX_CASTS} casts"))


@routine("cast", resumes=True)
def cast(ctx: ActionContext, task: Task[CastArgs]) -> Result:
    go_to_shore(ctx, task)
    cast_until_bite(ctx, task.args.rod)
    return done()
