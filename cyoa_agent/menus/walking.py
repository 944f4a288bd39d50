"""Walking: within a map and between maps, round people, and through whatever happens on the way.

Every function plans from where the player really stands, so a routine that was diverted by a battle
just calls it again. What must outlive such a break is kept in the task's `args`, under `walk`.
"""

from collections.abc import Callable, Mapping

from cyoa_agent.cartridge.geometry import DIRECTIONS
from cyoa_agent.cartridge.maps import Map
from cyoa_agent.console.console import Stall
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.field_moves import fly_to
from cyoa_agent.menus.mechanisms import carry_out
from cyoa_agent.menus.safari import pay_only_once
from cyoa_agent.menus.stepping import PADS, face, follow, press_a, settle, step, walk_notes
from cyoa_agent.menus.task import Halt, Task, interrupted
from cyoa_agent.world.exits import Exit, Spot, exits_of
from cyoa_agent.world.layout import Approaches, Layout
from cyoa_agent.world.routes import Route, Targets

__all__ = ["PADS", "approach", "face", "leave_by", "press_a", "settle", "walk_to"]

_MOST_PLANS = 400
_MOST_PASSES = 4


def walk_to(driver: Driver, task: Task, goals: Mapping[int, Targets]) -> None:
    """Walk until the player stands free on a target square of one of these maps, or end the task."""
    for _ in range(_MOST_PLANS):
        route = _plan(driver, task, goals)
        if route.legs:
            _take_leg(driver, task, route)
            continue
        layout = driver.atlas.here()
        if not route.cost:
            task.args.pop("walk", None)
            return
        follow(driver, task, layout, goals[layout.map.id](layout))
    raise Stall("the walk never arrived")


def approach(driver: Driver, task: Task, place: Map, sides: Callable[[Layout], Approaches]) -> None:
    """Walk to one of some squares of a map, and face the way that goes with it."""
    for _ in range(_MOST_PLANS):
        walk_to(driver, task, {place.id: lambda layout: layout.terrain.of_squares(sides(layout))})
        square = driver.reader.square()
        direction = sides(driver.atlas.here())[square]
        face(driver, direction)
        if driver.reader.square() == square and sides(driver.atlas.here()).get(square) is direction:
            return
    raise Stall("whoever it was never stood still")


def leave_by(driver: Driver, task: Task, place: Map, way: Exit) -> None:
    """Walk to an exit of a map and take it."""

    def targets(layout: Layout) -> int:
        return layout.terrain.of_squares(layout.exits.get(way, ()))

    for _ in range(_MOST_PLANS):
        if _has_left(driver, task) is way:
            return
        route = _plan(driver, task, {place.id: targets})
        if route.legs:
            _take_leg(driver, task, route)
        else:
            _go_through(driver, task, way, route.cost)
    raise Stall(f"the way to {way.name} never opened")


def _heading(driver: Driver, task: Task) -> tuple[Map, Exit] | None:
    """The exit that the walk was last making for."""
    if heading := walk_notes(task).get("exit"):
        place = driver.cartridge.map(heading[0])
        return place, next(way for way in exits_of(driver.cartridge, place) if way.name == heading[1])
    return None


def _has_left(driver: Driver, task: Task) -> Exit | None:
    """The exit that the player has just come through, which may have happened in a scene."""
    heading, notes = _heading(driver, task), walk_notes(task)
    if not heading or not _is_beyond(driver, heading[1]):
        return None
    driver.atlas.note_taken(*heading)
    passes = notes.setdefault("passes", [])
    passes.append(notes.pop("exit"))
    if passes.count(passes[-1]) > _MOST_PASSES:
        raise Halt(interrupted("the way leads round in a circle"))
    notes.pop("stopped", None)
    return heading[1]


def _is_beyond(driver: Driver, way: Exit) -> bool:
    return driver.reader.byte("map") in (way.landing.map, driver.atlas.landing(way).map)


def _plan(driver: Driver, task: Task, goals: Mapping[int, Targets]) -> Route:
    """The route from here. A scene that has put the player further from the goal ends the task."""
    driver.expect("overworld")
    _has_left(driver, task)
    route = driver.router.route(goals)
    pay_only_once(driver, task, route)
    stopped = walk_notes(task).pop("stopped", None)
    if stopped and (was := Spot(stopped[0], (stopped[1], stopped[2]))) != driver.atlas.spot():
        earlier = driver.router.route(goals, was)
        if route is None or (earlier and route.cost > earlier.cost):
            raise Halt(interrupted(_turned_back(driver, task, was)))
    if route is None:
        raise Halt(interrupted("the way is no longer open"))
    return route


def _turned_back(driver: Driver, task: Task, was: Spot) -> str:
    if was.map != driver.reader.byte("map"):
        return "you were taken elsewhere"
    if heading := _heading(driver, task):
        driver.atlas.note_refused(*heading)
    return "you were turned back"


def _take_leg(driver: Driver, task: Task, route: Route) -> None:
    way, landing, work = route.legs[0]
    if way:
        _go_through(driver, task, way, route.cost)
        return
    walk_notes(task).pop("exit", None)
    if work:
        carry_out(driver, task, work)
    else:
        fly_to(driver, landing.map)


def _go_through(driver: Driver, task: Task, way: Exit, remaining: int) -> None:
    """Make one try at an exit of this map. The caller looks at where that left the player."""
    layout = driver.atlas.here()
    walk_notes(task)["exit"] = [layout.map.id, way.name]
    if way.kind == "elevator" and driver.reader.byte("warps", 3) != way.landing.map:
        _choose_floor(driver, task, layout, way)
        return
    sides = layout.exits[way]
    if not follow(driver, task, layout, layout.terrain.of_squares(sides), sides, remaining):
        return
    square = driver.reader.square()
    step(driver, task, sides[square], hold=way.kind != "edge", stop=True)
    if driver.atlas.spot() == (layout.map.id, square) and square in way.squares and not way.direction:
        # A warp that the player arrived on may be dead until it is stepped onto again.
        behind = sides[square].of(square, -1)
        in_line = layout.terrain.can_step(behind, sides[square])
        beside = [behind] if in_line else [direction.of(square) for direction in DIRECTIONS]
        follow(driver, task, layout, layout.terrain.of_squares(beside))


def _choose_floor(driver: Driver, task: Task, layout: Layout, way: Exit) -> None:
    panel = next(thing for thing in layout.map.things if thing.kind == "sign")
    sides = layout.beside(panel, panel.square)
    if follow(driver, task, layout, layout.terrain.of_squares(sides)):
        face(driver, sides[driver.reader.square()])
        press_a(driver)
        driver.expect("list")
        driver.pick(way.floor)
