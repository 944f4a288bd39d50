"""Searching Vermilion Gym's trash cans for the two switches that open its door.

The search knows only what a player does: whether a switch has just clicked, and that the second is
said to be next to the first. A wrong second can resets both and moves the first.
"""

from dataclasses import dataclass

from cyoa_agent.core.decision import Row
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.registry import handles_object, routine
from cyoa_agent.games.gen1.actions.core.task import MapArgs, Result, Task, done, interrupted
from cyoa_agent.games.gen1.actions.core.wording import label
from cyoa_agent.games.gen1.actions.movement.reachability import Reachability
from cyoa_agent.games.gen1.actions.overworld.objects import use_object
from cyoa_agent.games.gen1.rom.geometry import manhattan_distance
from cyoa_agent.games.gen1.rom.maps import Map, MapObject

_MAX_ROUNDS = 40


@dataclass(kw_only=True)
class TrashCanArgs(MapArgs):
    empty: list[str]
    """The cans tried in this round."""
    firsts: list[str]
    """Where each round's first switch was."""


@handles_object
def is_trash_can(ctx: ActionContext, obj: MapObject) -> bool:
    return obj.appearance == ctx.profile.bin


def _trash_cans(ctx: ActionContext, place: Map) -> list[MapObject]:
    return [obj for obj in place.objects if is_trash_can(ctx, obj)]


def trash_can_row(ctx: ActionContext, menu: Menu) -> None:
    cans = _trash_cans(ctx, ctx.reader.map())
    if not cans or ctx.reader.flag("second_lock_open"):
        return
    reach = Reachability(ctx)
    if walk := reach.walk(side for can in cans for side in reach.layout.beside(can, can.square)):
        row = Row(
            "search", "Bins", label("look through them all", *walk.words()), figures=walk.figures(new=True)
        )
        menu.add(row, search_trash_cans, TrashCanArgs(map=reach.layout.map.id, empty=[], firsts=[]))


@routine("search_bins", resumes=True)
def search_trash_cans(ctx: ActionContext, task: Task[TrashCanArgs]) -> Result:
    reader = ctx.reader
    place = ctx.cartridge.map(task.args.map)
    cans = _trash_cans(ctx, place)
    empty = task.args.empty
    firsts = task.args.firsts
    while not reader.flag("second_lock_open"):
        had_first = reader.flag("first_lock_open")
        untried = [can for can in cans if can.name not in empty]
        if not had_first and (len(firsts) >= _MAX_ROUNDS or not untried):
            return interrupted("the second switch has not turned up yet")
        can = _next_to_first(cans, firsts) if had_first and firsts else _nearest(ctx, untried)
        use_object(ctx, task, place, can)
        if had_first:
            empty.clear()
        elif reader.flag("first_lock_open"):
            firsts.append(can.name)
        else:
            empty.append(can.name)
    return done("both switches were found, and the door is open")


def _nearest(ctx: ActionContext, cans: list[MapObject]) -> MapObject:
    here = ctx.reader.square()
    return min(cans, key=lambda can: manhattan_distance(can.square, here))


def _next_to_first(cans: list[MapObject], firsts: list[str]) -> MapObject:
    """A neighbour of the first switch: a different one each time that it turns up in the same can."""
    first = next(can.square for can in cans if can.name == firsts[-1])
    gaps = {can: gap for can in cans if (gap := manhattan_distance(can.square, first))}
    neighbours = [can for can, gap in gaps.items() if gap == min(gaps.values())]
    return neighbours[firsts.count(firsts[-1]) % len(neighbours)]
