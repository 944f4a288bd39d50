"""A row for each switch or hole that a boulder can be pushed to, and for each boulder in the way."""

from collections.abc import Sequence
from dataclasses import dataclass

from cyoa_agent.core.decision import Row
from cyoa_agent.core.obstacle import STUCK_BOULDER
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.registry import handles_object, routine
from cyoa_agent.games.gen1.actions.core.task import MapArgs, Result, Task, done, failed, interrupted
from cyoa_agent.games.gen1.actions.core.wording import label
from cyoa_agent.games.gen1.actions.movement.obstacles import requirement
from cyoa_agent.games.gen1.actions.movement.puzzles import carry_out
from cyoa_agent.games.gen1.actions.movement.reachability import Reachability, Walk
from cyoa_agent.games.gen1.rom.geometry import Square
from cyoa_agent.games.gen1.rom.maps import MapObject
from cyoa_agent.games.gen1.sync.console import Stall
from cyoa_agent.games.gen1.world.boulders import plan_to_goal
from cyoa_agent.games.gen1.world.layout import Layout
from cyoa_agent.games.gen1.world.puzzle_moves import PuzzleMove, clearing_moves, goal_move, open_goals
from cyoa_agent.games.gen1.world.switches import BoulderGoal, boulder_goals, read_switches

_MAX_PLANS = 100
_MAX_NAMED = 3


@dataclass(kw_only=True)
class PushArgs(MapArgs):
    name: str
    """A switch or a hole, or else the boulder to push aside."""
    opens: Sequence[Sequence[int]] | None = None
    """For a boulder to push aside: squares of which one is then reachable."""


@handles_object
def is_boulder(ctx: ActionContext, obj: MapObject) -> bool:
    return obj.appearance == ctx.profile.boulder


def push_rows(ctx: ActionContext, menu: Menu) -> None:
    reach = Reachability(ctx)
    layout = reach.layout
    start = ctx.reader.square()
    if not layout.state.boulders:
        return
    switches_on = read_switches(ctx.reader)
    tried = ctx.known_world.tried(layout.map)

    def offer(name: str, words: str, puzzle_move: PuzzleMove, opens: Sequence[Square] | None = None) -> None:
        walk = Walk(puzzle_move.steps, ())
        row = Row(
            "push", name, label(words, *walk.words()), figures=walk.figures(new=f"push:{name}" not in tried)
        )
        menu.add(row, push, PushArgs(map=layout.map.id, name=name, opens=opens))

    for goal in open_goals(layout, switches_on):
        if "Strength" not in layout.state.abilities:
            menu.deny(f"push:{goal.name}", str(requirement(ctx, "Strength")))
        elif puzzle_move := goal_move(layout, start, switches_on, goal):
            offer(goal.name, f"a boulder {'down' if goal.takes else 'onto'} it", puzzle_move)
        else:
            stuck = plan_to_goal(layout.with_boulders_back(), start, goal)
            menu.deny(
                f"push:{goal.name}", STUCK_BOULDER if stuck else "no boulder can be pushed there from here"
            )
    for name, puzzle_move in reach.clearings.items():
        opened = _opened(ctx, layout, puzzle_move)
        squares = [square for sides in opened.values() for square in sides]
        offer(name, f"opens the way to {', '.join([*opened][:_MAX_NAMED])}", puzzle_move, opens=squares)


def _opened(ctx: ActionContext, layout: Layout, puzzle_move: PuzzleMove) -> dict[str, list[tuple[int, int]]]:
    """The exits and objects that a puzzle move makes reachable, each with the squares to use it from."""
    objects = ((obj, at) for obj, at in ctx.reader.objects().items() if not is_boulder(ctx, obj))
    places = {way.name: sides for way, sides in layout.exits.items()}
    places.update((obj.name, layout.beside(obj, at)) for obj, at in objects)
    before = layout.distances_from(ctx.reader.square()).reached
    after = puzzle_move.layout.distances_from(puzzle_move.square).reached
    squares = {name: layout.terrain.of_squares(sides) for name, sides in places.items()}
    return {name: list(places[name]) for name, bits in squares.items() if bits & after and not bits & before}


@routine("push", resumes=True)
def push(ctx: ActionContext, task: Task[PushArgs]) -> Result:
    place = ctx.cartridge.map(task.args.map)
    name = task.args.name
    goal = next((goal for goal in boulder_goals(ctx.cartridge, place) if goal.name == name), None)
    finished = False
    for _ in range(_MAX_PLANS):
        ctx.expect("overworld")
        if ctx.reader.byte("map") != place.id:
            return interrupted("you were taken elsewhere")
        if _is_done(ctx, task, goal):
            ctx.known_world.note_tried(place, f"push:{name}")
            return done(_effect(goal))
        if finished:
            return failed("the boulder was pushed, to no effect")
        if not (puzzle_move := _puzzle_move(ctx, task, goal)):
            return interrupted(str(STUCK_BOULDER))
        finished = carry_out(ctx, task, puzzle_move)
    raise Stall("the boulder never got there")


def _effect(goal: BoulderGoal | None) -> str:
    if goal is None:
        return "the way is clear"
    return "the boulder fell to the floor below" if goal.takes else "a barrier on this floor is gone"


def _opens(task: Task[PushArgs], layout: Layout, start: tuple[int, int]) -> bool:
    squares = layout.terrain.of_squares((x, y) for x, y in task.args.opens or ())
    return bool(layout.distances_from(start).reached & squares)


def _is_done(ctx: ActionContext, task: Task[PushArgs], goal: BoulderGoal | None) -> bool:
    layout = ctx.known_world.here()
    if goal:
        return goal not in open_goals(layout, read_switches(ctx.reader))
    return _opens(task, layout, ctx.reader.square())


def _puzzle_move(ctx: ActionContext, task: Task[PushArgs], goal: BoulderGoal | None) -> PuzzleMove | None:
    layout = ctx.known_world.here()
    start = ctx.reader.square()
    switches_on = read_switches(ctx.reader)
    if goal:
        return goal_move(layout, start, switches_on, goal)
    return next(
        (w for w in clearing_moves(layout, start, switches_on) if _opens(task, w.layout, w.square)), None
    )
