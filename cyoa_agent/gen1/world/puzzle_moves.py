"""What the player can do to a map that changes the ways through it: press a switch, or push boulders."""

from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import NamedTuple

from cyoa_agent.gen1.rom.geometry import Square
from cyoa_agent.gen1.rom.maps import MapObject
from cyoa_agent.gen1.world.boulders import Plan, after_pushes, clearing_plans, plan_to_goal
from cyoa_agent.gen1.world.layout import Layout
from cyoa_agent.gen1.world.switches import BoulderGoal, SwitchesOn, boulder_goals, gates_set
from cyoa_agent.support.caching import owned_cache

_LEVER_COST, _PUSH_COST = 15, 5


class PuzzleMove(NamedTuple):
    """Use a `lever` or make `pushes`. That leaves the player on `square` of `layout`."""

    layout: Layout
    square: Square
    thrown: SwitchesOn
    steps: int
    lever: MapObject | None = None
    pushes: Plan = ()

    @property
    def cost(self) -> int:
        return self.steps + (_LEVER_COST if self.lever else _PUSH_COST * len(self.pushes))


def _switched(layout: Layout, thrown: SwitchesOn) -> Layout:
    return layout.but(blocks=gates_set(layout.cartridge, layout.map, layout.situation.blocks, thrown))


def lever_works(
    layout: Layout, start: Square, thrown: SwitchesOn, known: Collection[str]
) -> Iterator[PuzzleMove]:
    """Each lever within reach whose switch is one of those `known` to the player."""
    levers, terrain = layout.cartridge.profile.levers, layout.terrain
    for thing in layout.map.objects:
        if (switch := levers.get(thing.appearance)) and switch in known:
            sides = terrain.of_squares(layout.beside(thing, thing.square))
            if path := layout.flood(start).nearest(sides):
                after = thrown ^ {switch}
                yield PuzzleMove(
                    _switched(layout, after), terrain.square(path[1]), after, path[0], lever=thing
                )


def _pushing(layout: Layout, start: Square, thrown: SwitchesOn, plan: Plan) -> PuzzleMove:
    first = layout.flood(start).path(layout.terrain.bit(plan[0].stand)) or []
    between = sum(abs(a.stand[0] - b.stand[0]) + abs(a.stand[1] - b.stand[1]) for a, b in pairwise(plan))
    return PuzzleMove(after_pushes(layout, plan), plan[-1].stand, thrown, len(first) + between, pushes=plan)


def open_goals(layout: Layout, thrown: SwitchesOn) -> list[BoulderGoal]:
    """The switches that are off, and the holes whose boulder is on this floor."""
    here = dict(layout.situation.boulders)
    goals = boulder_goals(layout.cartridge, layout.map)
    return [goal for goal in goals if goal.throws not in thrown and goal.takes in (None, *here)]


def goal_work(layout: Layout, start: Square, thrown: SwitchesOn, goal: BoulderGoal) -> PuzzleMove | None:
    plan = plan_to_goal(layout, start, goal)
    if plan is None:
        return None
    work = _pushing(layout, start, thrown | {goal.throws} if goal.throws else thrown, plan)
    left = tuple(boulder for boulder in work.layout.situation.boulders if boulder[0] != goal.takes)
    return work._replace(layout=_switched(work.layout, work.thrown).but(boulders=left))


def clearing_works(layout: Layout, start: Square, thrown: SwitchesOn) -> list[PuzzleMove]:
    return [_pushing(layout, start, thrown, plan) for plan in clearing_plans(layout, start)]


@owned_cache(maxsize=2048, via="cartridge")
def route_works(
    layout: Layout, start: Square, thrown: SwitchesOn, known: frozenset[str], pushing: bool
) -> list[PuzzleMove]:
    """What a route may do unasked: move a boulder aside, or throw a switch that the player threw before."""
    works = list(lever_works(layout, start, thrown, known))
    if pushing and "Strength" in layout.situation.abilities:
        goals = (goal for goal in open_goals(layout, thrown) if goal.throws in known)
        works += filter(None, (goal_work(layout, start, thrown, goal) for goal in goals))
        works += clearing_works(layout, start, thrown)
    return works
