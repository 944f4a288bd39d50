"""Puzzle moves: using a lever or pushing boulders, which changes the paths through a map."""

from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import NamedTuple

from cyoa_agent.levels.world.boulders import Plan, after_pushes, clearing_plans, plan_to_goal
from cyoa_agent.levels.world.layout import Layout
from cyoa_agent.levels.world.maps import MapObject, Square, SwitchesOn
from cyoa_agent.levels.world.switches import BoulderGoal, boulder_goals
from cyoa_agent.support.caching import owned_cache

_LEVER_COST, _PUSH_COST = 15, 5


class PuzzleMove(NamedTuple):
    """Using a `lever` or making `pushes`. It leaves the player on `square` of the new `layout`."""

    layout: Layout
    square: Square
    switches_on: SwitchesOn
    steps: int
    lever: MapObject | None = None
    pushes: Plan = ()

    @property
    def cost(self) -> int:
        return self.steps + (_LEVER_COST if self.lever else _PUSH_COST * len(self.pushes))


def _switched(layout: Layout, switches_on: SwitchesOn) -> Layout:
    return layout.with_changes(blocks=layout.atlas.with_gates(layout.map, layout.state.blocks, switches_on))


def lever_moves(
    layout: Layout, start: Square, switches_on: SwitchesOn, known: Collection[str]
) -> Iterator[PuzzleMove]:
    """A move for each reachable lever whose switch is in `known`."""
    levers, terrain = layout.atlas.facts.levers, layout.terrain
    for obj in layout.map.objects:
        if (switch := levers.get(obj.appearance)) and switch in known:
            sides = terrain.of_squares(layout.beside(obj, obj.square))
            if path := layout.distances_from(start).nearest(sides):
                after = switches_on ^ {switch}
                yield PuzzleMove(_switched(layout, after), terrain.square(path[1]), after, path[0], lever=obj)


def _pushing(layout: Layout, start: Square, switches_on: SwitchesOn, plan: Plan) -> PuzzleMove:
    first = layout.distances_from(start).path(layout.terrain.bit(plan[0].stand)) or []
    between = sum(abs(a.stand[0] - b.stand[0]) + abs(a.stand[1] - b.stand[1]) for a, b in pairwise(plan))
    return PuzzleMove(
        after_pushes(layout, plan), plan[-1].stand, switches_on, len(first) + between, pushes=plan
    )


def open_goals(layout: Layout, switches_on: SwitchesOn) -> list[BoulderGoal]:
    """The switches that are off, and the holes whose boulder is on this floor."""
    here = dict(layout.state.boulders)
    goals = boulder_goals(layout.atlas, layout.map)
    return [goal for goal in goals if goal.throws not in switches_on and goal.takes in (None, *here)]


def goal_move(layout: Layout, start: Square, switches_on: SwitchesOn, goal: BoulderGoal) -> PuzzleMove | None:
    """The pushes that get a boulder to a goal, or None if there are none."""
    plan = plan_to_goal(layout, start, goal)
    if plan is None:
        return None
    puzzle_move = _pushing(layout, start, switches_on | {goal.throws} if goal.throws else switches_on, plan)
    left = tuple(boulder for boulder in puzzle_move.layout.state.boulders if boulder[0] != goal.takes)
    return puzzle_move._replace(
        layout=_switched(puzzle_move.layout, puzzle_move.switches_on).with_changes(boulders=left)
    )


def clearing_moves(layout: Layout, start: Square, switches_on: SwitchesOn) -> list[PuzzleMove]:
    """A move for each exit, person or item that pushing boulders aside would make reachable."""
    return [_pushing(layout, start, switches_on, plan) for plan in clearing_plans(layout, start)]


@owned_cache(maxsize=2048, via="atlas")
def automatic_moves(
    layout: Layout, start: Square, switches_on: SwitchesOn, known: frozenset[str], pushing: bool
) -> list[PuzzleMove]:
    """The moves that a route may make unasked: clearing boulders, and using `known` switches."""
    puzzle_moves = list(lever_moves(layout, start, switches_on, known))
    if pushing and "Strength" in layout.state.abilities:
        goals = (goal for goal in open_goals(layout, switches_on) if goal.throws in known)
        puzzle_moves += filter(None, (goal_move(layout, start, switches_on, goal) for goal in goals))
        puzzle_moves += clearing_moves(layout, start, switches_on)
    return puzzle_moves
