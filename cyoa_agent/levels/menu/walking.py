"""Walking to a goal, on this map or across several.

Every function plans from where the player really stands, so a routine that a battle interrupted just
calls it again. What must survive the interruption is kept in `task.notes.walk`.
"""

from collections.abc import Callable, Mapping

from cyoa_agent.levels.backend import Failed, Interrupted, Screen, Stall, TurnedBack
from cyoa_agent.levels.menu.steps import (
    PADS,
    face,
    follow,
    jump,
    pay_only_once,
    press_a,
    step,
    turn,
    use_ahead,
    walk_notes,
)
from cyoa_agent.levels.menu.tasks import AnyTask, Context, check
from cyoa_agent.levels.world.layout import Approaches, Layout
from cyoa_agent.levels.world.maps import DIRECTIONS, Direction, Exit, Location, Map, MapObject
from cyoa_agent.levels.world.puzzles import Push, PuzzleMove
from cyoa_agent.levels.world.routes import Route, Targets

_MAX_PLANS = 400
_MAX_PASSES = 4
_MAX_CHASES = 6
_MAX_LOOKS, _FRAMES_BETWEEN_LOOKS = 30, 24
"""A step takes less than the time between two looks."""


def walk_to(ctx: Context, task: AnyTask, goals: Mapping[int, Targets]) -> None:
    """Walk until the player stands on a target square of one of these maps. Ends the task if it cannot."""
    for _ in range(_MAX_PLANS):
        route = _plan(ctx, task, goals)
        if route.legs:
            _take_leg(ctx, task, route)
            continue
        layout = ctx.known_world.here()
        if not route.cost:
            task.notes.walk = None
            return
        follow(ctx, task, layout, goals[layout.map.id](layout))
    raise Stall("the walk never arrived")


def approach(ctx: Context, task: AnyTask, place: Map, sides: Callable[[Layout], Approaches]) -> None:
    """Walk to one of the squares that `sides` gives, and face the direction that it gives for that square."""
    for tries in range(_MAX_PLANS):
        if tries and not tries % _MAX_CHASES:
            _stand_in_the_way(ctx, task, sides)
        walk_to(ctx, task, {place.id: lambda layout: layout.terrain.of_squares(sides(layout))})
        square = ctx.state.square()
        direction = sides(ctx.known_world.here())[square]
        face(ctx, direction)
        if ctx.state.square() == square and sides(ctx.known_world.here()).get(square) is direction:
            return
    raise Stall("whoever it was never stood still")


def _stand_in_the_way(ctx: Context, task: AnyTask, sides: Callable[[Layout], Approaches]) -> None:
    """Someone who never stops walking comes round to the square just left, and then cannot pass."""
    layout, was_beside = ctx.known_world.here(), False
    follow(ctx, task, layout, layout.terrain.bit(ctx.state.facing().of(ctx.state.square())))
    for _ in range(_MAX_LOOKS):
        ctx.console.idle(_FRAMES_BETWEEN_LOOKS)
        ctx.expect(Screen.OVERWORLD)
        is_beside = ctx.state.square() in sides(ctx.known_world.here())
        if is_beside and was_beside:
            return
        was_beside = is_beside


def leave_by(ctx: Context, task: AnyTask, place: Map, way: Exit) -> None:
    """Walk to an exit of a map and take it."""
    for _ in range(_MAX_PLANS):
        if _has_left(ctx, task) is way:
            return
        route = _plan(ctx, task, {place.id: lambda layout: layout.sides_of(way)})
        if route.legs:
            _take_leg(ctx, task, route)
        else:
            _go_through(ctx, task, way, route.cost)
    raise Stall(f"the way to {way.name} never opened")


def _heading(ctx: Context, task: AnyTask) -> tuple[Map, Exit] | None:
    """The exit that the walk was last heading for."""
    if heading := walk_notes(task).get("exit"):
        return exit_named(ctx, *heading)
    return None


def exit_named(ctx: Context, map_id: int, name: str) -> tuple[Map, Exit]:
    place = ctx.atlas.map(map_id)
    return place, next(way for way in ctx.atlas.exits(place) if way.name == name)


def _has_left(ctx: Context, task: AnyTask) -> Exit | None:
    """The exit that the player has just come through, perhaps during a cutscene."""
    heading = _heading(ctx, task)
    notes = walk_notes(task)
    if not heading or not _is_beyond(ctx, heading[1]):
        return None
    ctx.known_world.note_taken(*heading)
    passes = notes.setdefault("passes", [])
    passes.append(notes.pop("exit"))
    if passes.count(passes[-1]) > _MAX_PASSES:
        raise Failed("the way leads round in a circle")
    notes.pop("stopped", None)
    return heading[1]


def _is_beyond(ctx: Context, way: Exit) -> bool:
    return ctx.state.map_id() in (way.landing.map, ctx.known_world.landing(way).map)


def _plan(ctx: Context, task: AnyTask, goals: Mapping[int, Targets]) -> Route:
    """The route from here. Ends the task if a cutscene has moved the player further from the goal."""
    ctx.expect(Screen.OVERWORLD)
    _has_left(ctx, task)
    for refused in walk_notes(task).get("refused", ()):  # A trainer beaten since changes no guard's mind.
        ctx.known_world.note_refused(*exit_named(ctx, *refused))
    route = ctx.router.route(goals)
    pay_only_once(ctx, task, route)
    stopped = walk_notes(task).pop("stopped", None)
    if stopped and (was := Location(stopped[0], (stopped[1], stopped[2]))) != ctx.known_world.location():
        earlier = ctx.router.route(goals, was)
        is_let_by = was.map == ctx.state.map_id() and not ctx.state.may_stop_at(was)
        if not is_let_by and (route is None or (earlier and route.cost > earlier.cost)):
            route = _after_being_turned_back(ctx, task, goals, was)
    if route is None:
        raise Interrupted("the way is no longer open")
    return route


def _after_being_turned_back(
    ctx: Context, task: AnyTask, goals: Mapping[int, Targets], was: Location
) -> Route:
    """Another route, if the walk was only trying a short cut that the player had never passed."""
    known_world = ctx.known_world
    if was.map != ctx.state.map_id():
        raise Interrupted("you were taken elsewhere")
    if heading := _heading(ctx, task):
        place, way = heading
        was_a_try = way.row_id not in known_world.tried(place) or known_world.was_refused(place, way)
        known_world.note_refused(place, way)
        known_world.note_turned_back(was)
        walk_notes(task).setdefault("refused", []).append([place.id, way.name])
        if was_a_try and (route := ctx.router.route(goals)) and route.legs:
            maps = [was.map, *(leg.landing.map for leg in route.legs)]
            exits = {(n, leg.way.name) for n, leg in zip(maps, route.legs, strict=False) if leg.way}
            if not exits & known_world.refusals():
                return route
    raise TurnedBack("you were turned back")


def _take_leg(ctx: Context, task: AnyTask, route: Route) -> None:
    leg = route.legs[0]
    if leg.way:
        _go_through(ctx, task, leg.way, route.cost)
        return
    walk_notes(task).pop("exit", None)
    if leg.puzzle_move:
        carry_out(ctx, task, leg.puzzle_move)
    else:
        jump(ctx, leg)


def _go_through(ctx: Context, task: AnyTask, way: Exit, remaining: int) -> None:
    """Try once to take an exit of this map. The caller checks where the player ended up."""
    layout = ctx.known_world.here()
    walk_notes(task)["exit"] = [layout.map.id, way.name]
    if way.kind == "elevator" and ctx.state.elevator_floor() != way.landing.map:
        _choose_floor(ctx, task, layout, way)
        return
    sides = layout.exits[way]
    if not follow(ctx, task, layout, layout.terrain.of_squares(sides), sides, remaining):
        return
    square = ctx.state.square()
    if way.kind == "ferry":
        _board(ctx, way, sides[square])
        return
    step(ctx, task, sides[square], hold=way.kind != "edge", stop=True)
    if ctx.known_world.location() == (layout.map.id, square) and square in way.squares and not way.direction:
        # A warp that the player arrived on may be dead until it is stepped onto again.
        behind = sides[square].of(square, -1)
        in_line = layout.terrain.can_step(behind, sides[square])
        beside = [behind] if in_line else [direction.of(square) for direction in DIRECTIONS]
        follow(ctx, task, layout, layout.terrain.of_squares(beside))


def _choose_floor(ctx: Context, task: AnyTask, layout: Layout, way: Exit) -> None:
    if _press(ctx, task, next(obj for obj in layout.map.objects if obj.kind == "sign")):
        ctx.expect(Screen.LIST, Screen.OTHER)
        ctx.controls.pick(way.floor)


def _board(ctx: Context, way: Exit, direction: Direction) -> None:
    """The sailor asks where to, either as the player steps up or when spoken to."""
    ctx.console.step(PADS[direction])
    ctx.console.proceed()
    if ctx.controls.advance().kind is Screen.OVERWORLD:
        press_a(ctx)
    entry = ctx.facts.ports[ctx.atlas.map(way.landing.map).name].entry
    ctx.expect(Screen.LIST, Screen.OTHER)
    for page in ctx.facts.more_ports:
        if entry not in (entries := ctx.controls.entries()) and page in entries:
            ctx.controls.pick(entries.index(page))
    check(entry in ctx.controls.entries(), f"the sailor does not offer {entry}")
    ctx.controls.pick(ctx.controls.entries().index(entry))


_MAX_PUSH_TRIES = 4


def carry_out(ctx: Context, task: AnyTask, puzzle_move: PuzzleMove) -> bool:
    """Returns False if something happened on the way, so that the caller must plan again."""
    if not puzzle_move.lever:
        return all(_push(ctx, task, push) for push in puzzle_move.pushes)
    if pressed := _press(ctx, task, puzzle_move.lever):
        ctx.controls.answer(yes=True)
    return pressed


def _press(ctx: Context, task: AnyTask, panel: MapObject) -> bool:
    layout = ctx.known_world.here()
    sides = layout.beside(panel, panel.square)
    if not follow(ctx, task, layout, layout.terrain.of_squares(sides)):
        return False
    face(ctx, sides[ctx.state.square()])
    press_a(ctx)
    return True


def _push(ctx: Context, task: AnyTask, push: Push) -> bool:
    """The first shove may only turn the player, or make the game notice the boulder."""
    layout = ctx.known_world.here()
    if not follow(ctx, task, layout, layout.terrain.bit(push.stand)):
        return False
    if not ctx.state.flag("strength_active"):
        if ctx.facts.obstacles_ask:
            turn(ctx, push.direction)
        use_ahead(ctx, "Strength")
        ctx.expect(Screen.OVERWORLD)
    for _ in range(_MAX_PUSH_TRIES):
        if (push.boulder, push.square) not in ctx.known_world.here().state.boulders:
            return ctx.state.square() == push.stand
        if not step(ctx, task, push.direction, stop=True):
            return False
    raise Stall(f"{push.boulder} would not move")
