"""Pushing boulders, and searching the bins and the ground.

A search knows only what a player does. In the bins, that is whether a switch has just clicked, and that
the second is said to be next to the first. The game's table of hidden items is never read.
"""

from collections.abc import Sequence

from cyoa_agent.core.decision import Row
from cyoa_agent.core.obstacle import STUCK_BOULDER
from cyoa_agent.core.verbs import RowId
from cyoa_agent.levels import keys
from cyoa_agent.levels.backend import Failed, Interrupted, Screen, Stall
from cyoa_agent.levels.facts import BoulderGoal
from cyoa_agent.levels.grid import Grid
from cyoa_agent.levels.menu.reach import Reachability, Walk, requirement
from cyoa_agent.levels.menu.steps import decline, press_a, turn, wandering_npcs
from cyoa_agent.levels.menu.talking import use_object
from cyoa_agent.levels.menu.tasks import Args, Context, MapArgs, Menu, Task, routine
from cyoa_agent.levels.menu.walking import carry_out, walk_to
from cyoa_agent.levels.menu.wording import label
from cyoa_agent.levels.world.layout import Layout
from cyoa_agent.levels.world.maps import (
    DIRECTIONS,
    Direction,
    Map,
    MapObject,
    Square,
    manhattan_distance,
)
from cyoa_agent.levels.world.puzzles import PuzzleMove, clearing_moves, goal_move, open_goals, plan_to_goal
from cyoa_agent.levels.world.terrain import DistanceField

_MAX_PLANS = 100
_MAX_NAMED = 3


class PushArgs(MapArgs):
    name: str
    """A switch or a hole, or else the boulder to push aside."""
    opens: Sequence[Sequence[int]] | None = None
    """For a boulder to push aside: squares of which one is then reachable."""


def push_rows(ctx: Context, menu: Menu) -> None:
    reach = Reachability(ctx)
    layout = reach.layout
    start = ctx.state.square()
    if not layout.state.boulders:
        return
    switches_on = ctx.state.switches_on()
    tried = ctx.known_world.tried(layout.map)

    def offer(name: str, words: str, puzzle_move: PuzzleMove, opens: Sequence[Square] | None = None) -> None:
        walk = Walk(puzzle_move.steps, ())
        row = Row(
            "push", name, label(words, *walk.words()), figures=walk.figures(new=f"push:{name}" not in tried)
        )
        menu.add(row, push, PushArgs(map=layout.map.id, name=name, opens=opens))

    for name, goal in open_goals(layout, switches_on).items():
        if "Strength" not in layout.state.abilities:
            menu.deny(RowId("push", name), str(requirement(ctx, "Strength")))
        elif puzzle_move := goal_move(layout, start, switches_on, goal):
            offer(name, f"a boulder {'down' if goal.takes else 'onto'} it", puzzle_move)
        else:
            stuck = plan_to_goal(layout.with_boulders_back(), start, goal)
            why = STUCK_BOULDER if stuck else "no boulder can be pushed there from here"
            menu.deny(RowId("push", name), why)
    for name, puzzle_move in reach.clearings.items():
        opened = _opened(ctx, layout, puzzle_move)
        squares = [square for sides in opened.values() for square in sides]
        offer(name, f"opens the way to {', '.join([*opened][:_MAX_NAMED])}", puzzle_move, opens=squares)


def _opened(ctx: Context, layout: Layout, puzzle_move: PuzzleMove) -> dict[str, list[tuple[int, int]]]:
    """The exits and objects that a puzzle move makes reachable, each with the squares to use it from."""
    objects = ((obj, at) for obj, at in ctx.state.objects().items() if not layout.is_boulder(obj))
    places = {way.name: sides for way, sides in layout.exits.items()}
    places.update((obj.name, layout.beside(obj, at)) for obj, at in objects)
    before = layout.distances_from(ctx.state.square()).reached
    after = puzzle_move.distances.reached
    squares = {name: layout.terrain.of_squares(sides) for name, sides in places.items()}
    return {name: list(places[name]) for name, bits in squares.items() if bits & after and not bits & before}


@routine("push", resumes=True)
def push(ctx: Context, task: Task[PushArgs]) -> str:
    place, name = ctx.atlas.map(task.args.map), task.args.name
    goal = ctx.facts.boulder_goals.get(place.name, {}).get(name)
    finished = False
    for _ in range(_MAX_PLANS):
        ctx.expect(Screen.OVERWORLD)
        if ctx.state.map_id() != place.id:
            raise Interrupted("you were taken elsewhere")
        layout, start, switches_on = ctx.known_world.here(), ctx.state.square(), ctx.state.switches_on()
        opens = layout.terrain.of_squares((x, y) for x, y in task.args.opens or ())
        is_open = layout.distances_from(start).reached & opens
        if is_open or (goal and name not in open_goals(layout, switches_on)):
            ctx.known_world.note_tried(place, f"push:{name}")
            for way in ctx.atlas.exits(place):
                if goal and goal.takes and goal.at in way.squares:  # What lies below has changed.
                    ctx.known_world.note_untried(place, way.row_id)
            return _effect(goal)
        if finished:
            raise Failed("the boulder was pushed, to no effect")
        if goal:
            move = goal_move(layout, start, switches_on, goal)
        else:
            move = next(
                (m for m in clearing_moves(layout, start, switches_on) if m.distances.reached & opens), None
            )
        if not move:
            raise Interrupted(str(STUCK_BOULDER))
        finished = carry_out(ctx, task, move)
    raise Stall("the boulder never got there")


def _effect(goal: BoulderGoal | None) -> str:
    if goal is None:
        return "the way is clear"
    return "the boulder fell to the floor below" if goal.takes else "a barrier on this floor is gone"


_MAX_ROUNDS = 40


class TrashCanArgs(MapArgs):
    empty: list[str]
    """The cans tried in this round."""
    firsts: list[str]
    """Where each round's first switch was."""


def _trash_cans(ctx: Context, place: Map) -> list[MapObject]:
    return [obj for obj in place.objects if obj.appearance == ctx.facts.bin]


def trash_can_row(ctx: Context, menu: Menu) -> None:
    cans = _trash_cans(ctx, ctx.state.map())
    if not cans or ctx.state.flag("second_lock_open"):
        return
    reach = Reachability(ctx)
    if walk := reach.walk(side for can in cans for side in reach.layout.beside(can, can.square)):
        row = Row(
            "search", "Bins", label("look through them all", *walk.words()), figures=walk.figures(new=True)
        )
        menu.add(row, search_trash_cans, TrashCanArgs(map=reach.layout.map.id, empty=[], firsts=[]))


@routine("search_bins", resumes=True)
def search_trash_cans(ctx: Context, task: Task[TrashCanArgs]) -> str:
    state = ctx.state
    place = ctx.atlas.map(task.args.map)
    cans = _trash_cans(ctx, place)
    empty = task.args.empty
    firsts = task.args.firsts
    while not state.flag("second_lock_open"):
        had_first = state.flag("first_lock_open")
        untried = [can for can in cans if can.name not in empty]
        if not had_first and (len(firsts) >= _MAX_ROUNDS or not untried):
            raise Interrupted("the second switch has not turned up yet")
        can = _next_to_first(cans, firsts) if had_first and firsts else _nearest(ctx, untried)
        use_object(ctx, task, place, can)
        if had_first:
            empty.clear()
        elif state.flag("first_lock_open"):
            firsts.append(can.name)
        else:
            empty.append(can.name)
    return "both switches were found, and the door is open"


def _nearest(ctx: Context, cans: list[MapObject]) -> MapObject:
    here = ctx.state.square()
    return min(cans, key=lambda can: manhattan_distance(can.square, here))


def _next_to_first(cans: list[MapObject], firsts: list[str]) -> MapObject:
    """A neighbour of the first switch: a different one each time that it turns up in the same can."""
    first = next(can.square for can in cans if can.name == firsts[-1])
    gaps = {can: gap for can in cans if (gap := manhattan_distance(can.square, first))}
    neighbours = [can for can, gap in gaps.items() if gap == min(gaps.values())]
    return neighbours[firsts.count(firsts[-1]) % len(neighbours)]


_MAX_TURNS = 600
_MAX_SLIPS = 40
"""Turns in a row that become steps."""
_MAX_WAITS = 10
_WAIT_FRAMES = 60


class SearchProgress(Args):
    map: int | None = None
    stands: str = ""
    """The squares to search from, as a bitboard in hexadecimal."""
    left: str = ""
    """The squares not yet searched, likewise."""


def search_row(ctx: Context, menu: Menu) -> None:
    if ctx.state.has_hidden_items and ctx.state.party():
        menu.add(Row("search"), search, SearchProgress())


def count_find(ctx: Context) -> None:
    ctx.harness_state.set(keys.FINDS, ctx.harness_state.get(keys.FINDS, 0) + 1)


def _plan(ctx: Context) -> SearchProgress:
    """The squares to search, and the squares to search from: on screen or beside it, with a way back.

    The Itemfinder covers the same squares.
    """
    layout = ctx.known_world.here()
    x, y = ctx.state.square()
    terrain = layout.terrain
    screen = terrain.of_squares((x + dx, y + dy) for dx in Grid.columns for dy in Grid.rows)
    start = terrain.bit((x, y))
    free = (terrain.water if terrain.water & start else terrain.land) & layout.plain
    steps = [rule for rule in terrain.step_rules if rule.is_ordinary]
    stands = DistanceField(steps, start, ~(free & (screen | layout.terrain.around(screen)))).reached & free
    objects = terrain.of_squares(  # With any counter that one would speak to them across.
        way.of(side)
        for obj, at in ctx.state.objects().items()
        for side, way in layout.beside(obj, at).items()
        if not obj.walks
    )
    left = screen & layout.terrain.around(stands) & ~objects
    return SearchProgress(map=layout.map.id, stands=f"{stands:x}", left=f"{left:x}")


@routine("search", resumes=True)
def search(ctx: Context, task: Task[SearchProgress]) -> str:
    """Face each square in turn and press A. Stops at the first find."""
    if task.args.map is None:
        task.args = _plan(ctx)
    args = task.args
    state, slips = ctx.state, 0
    for _ in range(_MAX_TURNS):
        if state.map_id() != args.map:
            raise Interrupted("you were taken elsewhere")
        layout = ctx.known_world.here()
        left = int(args.left, 16)
        if not left:
            return "nothing found"
        if not (stands := _clear_of_walkers(ctx, layout, int(args.stands, 16) & layout.terrain.around(left))):
            return "nothing found, but someone is in the way of the last few squares"
        walk_to(ctx, task, {layout.map.id: lambda _, stands=stands: stands})
        square = state.square()
        direction = next(d for d in (state.facing(), *DIRECTIONS) if layout.terrain.bit(d.of(square)) & left)
        slips = 0 if _turn(ctx, direction) else slips + 1
        if slips > _MAX_SLIPS:
            break
        if not slips:
            args.left = f"{left & ~layout.terrain.bit(direction.of(square)):x}"
            if _finds_ahead(ctx):
                return ""
    raise Interrupted("there is no standing still here")


def _clear_of_walkers(ctx: Context, layout: Layout, stands: int) -> int:
    """The squares of `stands` that no wandering NPC cuts off, after waiting a few seconds if need be."""
    for _ in range(_MAX_WAITS):
        if clear := stands & layout.distances_from(ctx.state.square(), wandering_npcs(ctx)).reached:
            return clear
        ctx.console.idle(_WAIT_FRAMES)
        ctx.controls.advance()
        ctx.expect(Screen.OVERWORLD)
    return 0


def _turn(ctx: Context, direction: Direction) -> bool:
    """A tap turns the player on the spot, except on a slope or just after a warp."""
    square = ctx.state.square()
    turn(ctx, direction)
    return (ctx.state.square(), ctx.state.facing()) == (square, direction)


def _finds_ahead(ctx: Context) -> bool:
    state = ctx.state
    finds = ctx.harness_state.get(keys.FINDS, 0)
    had = state.items(), state.coins()
    press_a(ctx)
    decline(ctx)  # Water and trees may offer a field move.
    ctx.controls.back_out()
    ctx.expect(Screen.OVERWORLD)
    if (state.items(), state.coins()) != had:
        return True
    if ctx.harness_state.get(keys.FINDS, 0) != finds:
        raise Interrupted("the bag is full, so it is still there")
    return False
