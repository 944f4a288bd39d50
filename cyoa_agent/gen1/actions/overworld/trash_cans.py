"""Searching a room's bins for the two switches that open its door.

The search knows only what a person does: whether a switch has just clicked, and that the second is
said to be next to the first. A wrong second bin locks both again and moves the first.
"""

from dataclasses import dataclass

from cyoa_agent.decision import Row
from cyoa_agent.gen1.actions.core.context import ActionContext
from cyoa_agent.gen1.actions.core.menu import Menu
from cyoa_agent.gen1.actions.core.registry import handles_object, routine
from cyoa_agent.gen1.actions.core.task import MapArgs, Result, Task, done, interrupted
from cyoa_agent.gen1.actions.core.wording import label
from cyoa_agent.gen1.actions.movement.reachability import Reachability
from cyoa_agent.gen1.actions.overworld.objects import use_thing
from cyoa_agent.gen1.rom.maps import Map, MapObject

_MAX_ROUNDS = 40


@dataclass(kw_only=True)
class TrashCanArgs(MapArgs):
    empty: list[str]
    """The cans tried in this round."""
    firsts: list[str]
    """Where each round's first switch was."""


@handles_object
def is_bin(ctx: ActionContext, thing: MapObject) -> bool:
    return thing.appearance == ctx.profile.bin


def _bins(ctx: ActionContext, place: Map) -> list[MapObject]:
    return [thing for thing in place.objects if is_bin(ctx, thing)]


def trash_can_row(ctx: ActionContext, menu: Menu) -> None:
    bins = _bins(ctx, ctx.reader.map())
    if not bins or ctx.reader.flag("second_lock_open"):
        return
    survey = Reachability(ctx)
    if walk := survey.walk(side for can in bins for side in survey.layout.beside(can, can.square)):
        row = Row(
            "search", "Bins", label("look through them all", *walk.words()), figures=walk.figures(new=True)
        )
        menu.add(row, search_bins, TrashCanArgs(map=survey.layout.map.id, empty=[], firsts=[]))


@routine("search_bins", resumes=True)
def search_bins(ctx: ActionContext, task: Task[TrashCanArgs]) -> Result:
    reader, place = ctx.reader, ctx.cartridge.map(task.args.map)
    bins, empty, firsts = _bins(ctx, place), task.args.empty, task.args.firsts
    while not reader.flag("second_lock_open"):
        had_first = reader.flag("first_lock_open")
        untried = [can for can in bins if can.name not in empty]
        if not had_first and (len(firsts) >= _MAX_ROUNDS or not untried):
            return interrupted("the second switch has not turned up yet")
        can = _next_to_first(bins, firsts) if had_first and firsts else _nearest(ctx, untried)
        use_thing(ctx, task, place, can)
        if had_first:
            empty.clear()
        elif reader.flag("first_lock_open"):
            firsts.append(can.name)
        else:
            empty.append(can.name)
    return done("both switches were found, and the door is open")


def _nearest(ctx: ActionContext, bins: list[MapObject]) -> MapObject:
    x, y = ctx.reader.square()
    return min(bins, key=lambda can: abs(can.square[0] - x) + abs(can.square[1] - y))


def _next_to_first(bins: list[MapObject], firsts: list[str]) -> MapObject:
    """A neighbour of the first switch, and another one each time that it is found in the same bin."""
    x, y = next(can.square for can in bins if can.name == firsts[-1])
    gaps = {can: gap for can in bins if (gap := abs(can.square[0] - x) + abs(can.square[1] - y))}
    neighbours = [can for can, gap in gaps.items() if gap == min(gaps.values())]
    return neighbours[firsts.count(firsts[-1]) % len(neighbours)]
