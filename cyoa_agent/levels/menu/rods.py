"""Using a rod from the nearest shore, until anything bites."""

from dataclasses import dataclass
from typing import Any

from cyoa_agent.core.decision import Row
from cyoa_agent.core.verbs import RowId
from cyoa_agent.levels.backend import Screen
from cyoa_agent.levels.menu.reach import plain_squares
from cyoa_agent.levels.menu.steps import face
from cyoa_agent.levels.menu.tasks import (
    Context,
    MapArgs,
    Menu,
    Result,
    Task,
    TaskEnded,
    done,
    failed,
    interrupted,
    routine,
)
from cyoa_agent.levels.menu.walking import walk_to
from cyoa_agent.levels.pokemon import ItemKind
from cyoa_agent.levels.world.layout import Layout
from cyoa_agent.levels.world.maps import DIRECTIONS, Direction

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


def can_fish(ctx: Context) -> bool:
    """Statues share their tiles with shores, so a map must also have open water."""
    layout = ctx.known_world.here()
    reached = layout.distances_from(ctx.state.square()).reached
    return bool(ctx.state.party() and layout.terrain.open_water and reached & shore(layout))


def cast_row(ctx: Context, menu: Menu, item: ItemKind, count: int) -> None:
    if can_fish(ctx):
        row = Row("use", item.name, "fish until anything bites")
        menu.add(row, cast, CastArgs(map=ctx.state.map_id(), rod=item.name))
    else:
        menu.deny(RowId("use", item.name), "no shore within reach")


def go_to_shore(ctx: Context, task: Task[MapArgs, Any]) -> None:
    walk_to(ctx, task, {task.args.map: shore})
    layout = ctx.known_world.here()
    here = layout.terrain.bit(ctx.state.square())
    face(ctx, next(way for way, bank in _banks(layout).items() if bank & here))


def cast_until_bite(ctx: Context, rod: str) -> None:
    """Cast until a bite, which starts a battle."""
    for _ in range(MAX_CASTS):
        ctx.controls.use_item(ctx.tables.items_by_name[rod])
        if ctx.at(Screen.LIST):
            ctx.controls.back_out()
            raise TaskEnded(failed(f"the {rod} was refused"))
        if ctx.state.in_battle():
            return
    raise TaskEnded(interrupted(f"nothing bit in {MAX_CASTS} casts"))


@routine("cast", resumes=True)
def cast(ctx: Context, task: Task[CastArgs]) -> Result:
    go_to_shore(ctx, task)
    cast_until_bite(ctx, task.args.rod)
    return done()
