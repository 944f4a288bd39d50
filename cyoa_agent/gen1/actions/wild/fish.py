"""Fishing from the nearest shore: until anything bites, or until a wanted Pokémon does."""

from cyoa_agent.decision import Row
from cyoa_agent.decision.decision import entries
from cyoa_agent.gen1.actions.core.context import ActionContext
from cyoa_agent.gen1.actions.core.menu import Menu
from cyoa_agent.gen1.actions.core.registry import routine, section
from cyoa_agent.gen1.actions.core.task import (
    Result,
    Task,
    TaskEnded,
    UnexpectedScreen,
    done,
    failed,
    interrupted,
)
from cyoa_agent.gen1.actions.items.stacks import use_item
from cyoa_agent.gen1.actions.movement.route import face, walk_to
from cyoa_agent.gen1.actions.wild.hunt import NEW, ball_warning, quarry_value, seek
from cyoa_agent.gen1.actions.wild.pacing import keep_fit, plain_squares
from cyoa_agent.gen1.rom.geometry import DIRECTIONS, Direction
from cyoa_agent.gen1.rom.tables import ItemKind
from cyoa_agent.gen1.world.layout import Layout

MAX_CASTS = 16
"""Without a bite. Where there are fish, every second cast brings one."""


def _banks(layout: Layout) -> dict[Direction, int]:
    """By the way to face, the land from which a rod reaches water."""
    terrain = layout.terrain
    water = terrain.water & plain_squares(layout)
    return {way: terrain.land & plain_squares(layout) & terrain.before(water, way) for way in DIRECTIONS}


def _shore(layout: Layout) -> int:
    down, up, left, right = _banks(layout).values()
    return down | up | left | right


def _can_fish(ctx: ActionContext) -> bool:
    """Statues share their tiles with shores, so a map must also have open water."""
    layout = ctx.known_world.here()
    open_water = layout.terrain.water & layout.terrain.of_tiles(ctx.profile.water_tiles[:1])
    reached = layout.flood(ctx.reader.square()).reached
    return bool(ctx.reader.party() and open_water and reached & _shore(layout))


def _rods(ctx: ActionContext) -> list[str]:
    return [rod for rod in ctx.profile.rods if ctx.reader.count(rod)]


@section(52)
def fish_row(ctx: ActionContext, menu: Menu) -> None:
    if (rods := _rods(ctx)) and _can_fish(ctx):
        others = "the species, if others" + (", or a rod" if len(rods) > 1 else "")
        words = (
            f"with the {rods[-1]} until a species you do not own bites; value: {others}{ball_warning(ctx)}"
        )
        menu.add(Row("fish", label=words, value=quarry_value(ctx, *rods)), "fish", map=ctx.reader.byte("map"))


def cast_row(ctx: ActionContext, menu: Menu, item: ItemKind, count: int) -> None:
    if _can_fish(ctx):
        row = Row("use", item.name, "fish until anything bites")
        menu.add(row, "cast", map=ctx.reader.byte("map"), rod=item.name)
    else:
        menu.deny(f"use:{item.name}", "no shore within reach")


def _go_to_shore(ctx: ActionContext, task: Task) -> None:
    walk_to(ctx, task, {task.args["map"]: _shore})
    layout = ctx.known_world.here()
    here = layout.terrain.bit(ctx.reader.square())
    face(ctx, next(way for way, bank in _banks(layout).items() if bank & here))


def _cast(ctx: ActionContext, rod: str) -> None:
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
def cast(ctx: ActionContext, task: Task) -> Result:
    _go_to_shore(ctx, task)
    _cast(ctx, task.args["rod"])
    return done()


@routine("fish", resumes=True, resume_when_hurt=True)
def fish(ctx: ActionContext, task: Task) -> Result:
    words, rods = [word for word, _ in entries(task.value or NEW)], _rods(ctx)
    rod = next((word for word in words if word in rods), rods[-1])

    def search() -> None:
        keep_fit(ctx, task, _shore)
        _go_to_shore(ctx, task)
        _cast(ctx, rod)
        raise UnexpectedScreen

    return seek(ctx, task, [word for word in words if word not in rods] or [NEW], search)
