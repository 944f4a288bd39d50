"""Puzzle moves: using a lever or pushing boulders, which changes the paths through a map.

Boulders are solved by A*, where a state is the boulders' squares and the squares that the player can reach.
Two rules keep the search small. The boulder that is heading for the goal never enters a square from which
the goal is unreachable. Any other boulder is pushed only while it blocks the player from some square.
"""

import heapq
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from itertools import count, pairwise
from typing import NamedTuple

from cyoa_agent.levels.facts import BoulderGoal
from cyoa_agent.levels.world.layout import Layout
from cyoa_agent.levels.world.maps import (
    DIRECTIONS,
    Direction,
    MapObject,
    Square,
    SwitchesOn,
    manhattan_distance,
)
from cyoa_agent.levels.world.terrain import DistanceField, shifted
from cyoa_agent.support.caching import owned_cache

_MAX_STATES = 600
"""A search gives up after this many states, and the puzzle counts as unsolvable."""


class Push(NamedTuple):
    """Pushing the boulder that is on `square` by one square."""

    boulder: str
    square: Square
    direction: Direction

    @property
    def stand(self) -> Square:
        """Where the player stands to push."""
        return self.direction.of(self.square, -1)


Plan = tuple[Push, ...]


class _SearchNode(NamedTuple):
    boulders: tuple[int, ...]
    reach: int
    plan: Plan


def plan_to_goal(layout: Layout, start: Square, goal: BoulderGoal) -> Plan | None:
    """The fewest pushes that put a boulder on a switch or down a hole."""
    return _solver(layout, layout.distances_from(start).reached).solve(goal)


def clearing_plans(layout: Layout, start: Square) -> list[Plan]:
    """The fewest pushes that open the way to each exit, person or item that boulders shut off."""
    return _solver(layout, layout.distances_from(start).reached).clearings if layout.state.boulders else []


def after_pushes(layout: Layout, plan: Plan) -> Layout:
    boulders = dict(layout.state.boulders)
    boulders.update((push.boulder, push.direction.of(push.square)) for push in plan)
    return layout.with_changes(boulders=tuple(boulders.items()))


class _BoulderSolver:
    """Solves one floor for a player who can reach the squares in `reach`, and caches the plans."""

    def __init__(self, layout: Layout, reach: int) -> None:
        self._floor = floor = layout.with_changes(boulders=())
        self._terrain = terrain = layout.terrain
        self._names = [name for name, _ in layout.state.boulders]
        self._start = _SearchNode(
            tuple(terrain.bit(square) for _, square in layout.state.boulders), reach, ()
        )
        steps: dict[int, int] = {}
        for rule in floor.step_rules:
            steps[rule.shift] = steps.get(rule.shift, 0) | rule.sources
        self._steps = list(steps.items())
        self._open_reach = self._spread(reach, 0)
        # The game lets no boulder onto a sprite's square, even after the sprite has gone.
        gone = (
            t.square for t in layout.map.objects if t.visibility_bit is not None and not layout.is_boulder(t)
        )
        warps = (warp.square for warp in layout.map.warps)
        self._taken = terrain.of_squares([*layout.state.standing, *gone, *warps]) | terrain.holes

    def _spread(self, squares: int, boulders: int) -> int:
        """Flood fill: every square that can be walked to from these, avoiding boulders."""
        frontier = squares
        while frontier:
            reached = 0
            for shift, sources in self._steps:
                reached |= (frontier & sources) << shift if shift > 0 else (frontier & sources) >> -shift
            frontier = reached & ~(squares | boulders)
            squares |= frontier
        return squares

    def _pushable(self, goal: int = 0) -> dict[Direction, int]:
        """For each direction, the squares from which a boulder can be pushed that way."""
        terrain, free = self._terrain, ~self._taken | goal
        return {
            way: terrain.pushable[way] & terrain.before(free, way) & terrain.before(self._open_reach, way, -1)
            for way in DIRECTIONS
        }

    def _distances(self, goal: int, pushable: Mapping[Direction, int]) -> dict[int, int]:
        """How many pushes the goal is from each square of an empty floor."""
        distances, layer, seen = {}, goal, 0
        for distance in count():
            if not (rest := layer & ~seen):
                break
            seen |= rest
            layer = 0
            for way, sources in pushable.items():
                layer |= self._terrain.before(rest, way) & sources
            while rest:
                distances[rest & -rest] = distance
                rest &= rest - 1
        return distances

    def _blocks(self, boulder: int, reach: int) -> bool:
        """Whether a boulder is next to a useful square that the player cannot reach."""
        return bool(self._terrain.around(boulder) & ~reach & (self._open_reach | self._taken))

    def _pushes(
        self, state: _SearchNode, index: int, pushable: Mapping[Direction, int]
    ) -> Iterator[_SearchNode]:
        """The states that one push of a boulder leads to. Their `reach` is just where the player stands."""
        boulder, all_boulders = state.boulders[index], sum(state.boulders)
        for way, sources in pushable.items():
            shift = self._terrain.shift(way)
            stand, to = shifted(boulder, -shift), shifted(boulder, shift)
            if boulder & sources and stand & state.reach and not to & all_boulders:
                push = Push(self._names[index], self._terrain.square(boulder), way)
                moved = (*state.boulders[:index], to, *state.boulders[index + 1 :])
                yield _SearchNode(moved, stand, (*state.plan, push))

    def _search(self, main: int | None, goal: int) -> Iterator[_SearchNode]:
        """Yield states in A* order. `main` is the index of the boulder heading for `goal`, if any."""
        aside, onward = self._pushable(), self._pushable(goal)
        distances = {} if main is None else self._distances(goal, onward)
        if main is not None and self._start.boulders[main] not in distances:
            return
        order, seen = count(), dict[tuple[int, ...], int]()
        queue = [(0, 0, next(order), self._start)]
        for _ in range(_MAX_STATES):
            while queue and queue[0][3].reach & seen.get(queue[0][3].boulders, 0):
                heapq.heappop(queue)
            if not queue:
                return
            state = heapq.heappop(queue)[3]
            state = state._replace(reach=self._spread(state.reach, sum(state.boulders)))
            seen[state.boulders] = seen.get(state.boulders, 0) | state.reach
            yield state
            for index, boulder in enumerate(state.boulders):
                if index == main or self._blocks(boulder, state.reach):
                    for child in self._pushes(state, index, onward if index == main else aside):
                        left = 0 if main is None else distances.get(child.boulders[main])
                        if left is not None:
                            heapq.heappush(queue, (len(child.plan) + left, left, next(order), child))

    @owned_cache()
    def solve(self, goal: BoulderGoal) -> Plan | None:
        square = self._terrain.bit(goal.at)
        plans = (
            next((s.plan for s in self._search(main, square) if s.boulders[main] == square), None)
            for main, name in enumerate(self._names)
            if goal.takes in (None, name)
        )
        return min(filter(None, plans), key=len, default=None)

    @cached_property
    def clearings(self) -> list[Plan]:
        floor, terrain, plans = self._floor, self._terrain, []
        sprites = (terrain.around(terrain.bit(square)) for square in floor.state.standing)
        sides = [*map(floor.sides_of, floor.exits), *sprites]
        wanted = [each for each in sides if each & self._open_reach and not each & self._start.reach]
        for state in self._search(None, 0):
            if any(squares & state.reach for squares in wanted):
                plans.append(state.plan)
                wanted = [squares for squares in wanted if not squares & state.reach]
            if not wanted:
                break
        return plans


@owned_cache(maxsize=256, via="atlas")
def _solver(layout: Layout, reach: int) -> _BoulderSolver:
    return _BoulderSolver(layout, reach)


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
    def distances(self) -> DistanceField:
        return self.layout.distances_from(self.square)

    @property
    def cost(self) -> int:
        return self.steps + (_LEVER_COST if self.lever else _PUSH_COST * len(self.pushes))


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
                yield PuzzleMove(layout.switched(after), terrain.square(path[1]), after, path[0], lever=obj)


def _pushing(layout: Layout, start: Square, switches_on: SwitchesOn, plan: Plan) -> PuzzleMove:
    first = layout.distances_from(start).path(layout.terrain.bit(plan[0].stand)) or []
    between = sum(manhattan_distance(a.stand, b.stand) for a, b in pairwise(plan))
    return PuzzleMove(
        after_pushes(layout, plan), plan[-1].stand, switches_on, len(first) + between, pushes=plan
    )


def open_goals(layout: Layout, switches_on: SwitchesOn) -> dict[str, BoulderGoal]:
    """By name, the switches that are off, and the holes whose boulder is on this floor."""
    here, goals = dict(layout.state.boulders), layout.atlas.facts.boulder_goals.get(layout.map.name, {})
    return {
        n: goal for n, goal in goals.items() if goal.throws not in switches_on and goal.takes in (None, *here)
    }


def goal_move(layout: Layout, start: Square, switches_on: SwitchesOn, goal: BoulderGoal) -> PuzzleMove | None:
    """The pushes that get a boulder to a goal, or None if there are none."""
    plan = plan_to_goal(layout, start, goal)
    if plan is None:
        return None
    move = _pushing(layout, start, switches_on | {goal.throws} if goal.throws else switches_on, plan)
    left = tuple(boulder for boulder in move.layout.state.boulders if boulder[0] != goal.takes)
    return move._replace(layout=move.layout.switched(move.switches_on).with_changes(boulders=left))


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
        goals = (goal for goal in open_goals(layout, switches_on).values() if goal.throws in known)
        puzzle_moves += filter(None, (goal_move(layout, start, switches_on, goal) for goal in goals))
        puzzle_moves += clearing_moves(layout, start, switches_on)
    return puzzle_moves
