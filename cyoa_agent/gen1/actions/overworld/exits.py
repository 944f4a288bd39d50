"""Leaving the map by an exit, and travelling to a place visited before or to one next to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from cyoa_agent.decision import Row, Value
from cyoa_agent.decision.obstacle import Obstacle, ObstacleKind
from cyoa_agent.gen1.actions.core.context import ActionContext
from cyoa_agent.gen1.actions.core.menu import Menu
from cyoa_agent.gen1.actions.core.registry import routine
from cyoa_agent.gen1.actions.core.task import Args, MapArgs, Result, Task, done, interrupted
from cyoa_agent.gen1.actions.core.wording import label
from cyoa_agent.gen1.actions.movement.reachability import Reachability, Walk
from cyoa_agent.gen1.actions.movement.route import leave_by, walk_to
from cyoa_agent.gen1.actions.movement.tolls import cannot_pay, toll_words
from cyoa_agent.gen1.rom.geometry import DIRECTIONS
from cyoa_agent.gen1.rom.maps import Map
from cyoa_agent.gen1.world.exits import Exit, bearing, exits_of
from cyoa_agent.gen1.world.layout import Layout
from cyoa_agent.support.names import leads_to

_REFUSED = "turned back, and nothing has changed since"


@dataclass(kw_only=True)
class ExitArgs(MapArgs):
    exit: str


@dataclass(kw_only=True)
class TravelProgress(Args):
    map: int | None = None
    exit: str | None = None
    """With `map`, the way into a place that has not been visited."""
    square: Sequence[int] | None = None
    """Where the player last stood in a place that has been."""
    part: bool | None = None
    """Whether the part of the map with that square can be reached."""


def exit_rows(ctx: ActionContext, menu: Menu) -> None:
    reach = Reachability(ctx)
    layout = reach.layout
    tried = ctx.known_world.tried(reach.layout.map)
    for way, sides in (layout.with_gates_open().exits | layout.exits).items():
        if reason := _why_closed(ctx, reach, way):
            menu.deny(f"go:{way.name}", reason)
        elif walk := reach.walk(sides) or (f"go:{way.name}" not in tried and reach.way_round(sides)):
            menu.add(_exit_row(ctx, layout, way, walk), go, ExitArgs(map=layout.map.id, exit=way.name))
        else:
            menu.deny(f"go:{way.name}", reach.obstacle(sides))


def _why_closed(ctx: ActionContext, reach: Reachability, way: Exit) -> Obstacle | None:
    """Why an exit cannot be used even by a player who stands next to it."""
    layout = reach.layout
    if way not in layout.exits:
        return reach.gate()
    if layout.is_open(way):
        return None
    if way.kind == "elevator":
        return Obstacle(ObstacleKind.LOCKED_ELEVATOR)
    if way.name in layout.state.barred:
        reason = ctx.profile.barred_exits.get(layout.map.name, {}).get(way.name)
        return Obstacle(ObstacleKind.CLOSED, description=reason) if reason else cannot_pay(ctx)
    return reach.blocker(way.squares[0])


def _exit_row(ctx: ActionContext, layout: Layout, way: Exit, walk: Walk) -> Row:
    known_world = ctx.known_world
    place = layout.map
    landing = known_world.landing(way)
    refused = known_world.is_refused(place, way)
    unseen = landing.map not in known_world.visited()
    untaken = f"go:{way.name}" not in known_world.tried(place)
    words = label(
        _kind(layout, way),
        bearing(way, layout.exits),
        *walk.words(),
        landing.map != way.landing.map
        and f"a current carries you on to {ctx.cartridge.map(landing.map).name}",
        toll_words(ctx, place, way.name),
        _REFUSED if refused else "new" if unseen else "not taken yet" if untaken else "",
    )
    return Row(
        "go", way.name, words, figures=walk.figures(new=(unseen or untaken) and not refused, refused=refused)
    )


def _kind(layout: Layout, way: Exit) -> str:
    if way.direction:
        return way.direction.compass
    if way.kind != "warp":
        return "one-way drop" if way.kind == "hole" else "elevator"
    pad = layout.cartridge.profile.pad_tiles.get(layout.map.tileset.id)
    if layout.terrain.tile(way.squares[0]) == pad:
        return "teleport pad"
    return "door" if layout.map.tileset.outdoors else ""


def _take_exit(ctx: ActionContext, task: Task, map_id: int, name: str) -> Result:
    place = ctx.cartridge.map(map_id)
    leave_by(ctx, task, place, next(way for way in exits_of(ctx.cartridge, place) if way.name == name))
    return done()


@routine("go", resumes=True)
def go(ctx: ActionContext, task: Task[ExitArgs]) -> Result:
    return _take_exit(ctx, task, task.args.map, task.args.exit)


def travel_row(ctx: ActionContext, menu: Menu) -> None:
    here = ctx.reader.byte("map")
    name_of = ctx.profile.map_name
    if places := [name_of(number) for number in ctx.known_world.visited() if number != here]:
        seen = [*(row.id for row in menu.rows if row.verb == "go"), *(row for _, row in _untaken_exits(ctx))]
        onward = (name for name in map(leads_to, seen) if name != name_of(here))
        value = Value("option", options=tuple(dict.fromkeys([*places, *onward])))
        menu.add(Row("travel", value=value), travel, TravelProgress())


def _untaken_exits(ctx: ActionContext) -> list[tuple[int, str]]:
    """The map and row of each exit elsewhere that the player has seen and has not taken, shut or not."""
    here = ctx.reader.byte("map")
    return [
        (number, row)
        for number in ctx.known_world.visited()
        for row, _ in ctx.known_world.leads(number)
        if number != here and row.startswith("go:")
    ]


def _nearest_way_in(ctx: ActionContext, place: Map) -> tuple[int, str] | None:
    """The map and name of the nearest exit seen to lead to a place not yet visited."""
    cartridge = ctx.cartridge
    found = []
    starts = {number for number, row in _untaken_exits(ctx) if leads_to(row) == place.name}
    for number in sorted({*starts, ctx.reader.byte("map")}):
        for way in exits_of(cartridge, cartridge.map(number)):
            if leads_to(way.name) == place.name and (route := ctx.router.route({number: partial(_at, way)})):
                found.append((route.cost, number, way.name))
    return min(found)[1:] if found else None


def _at(way: Exit, layout: Layout) -> int:
    return layout.terrain.of_squares(layout.exits.get(way, ()) if layout.is_open(way) else ())


@routine("travel", resumes=True)
def travel(ctx: ActionContext, task: Task[TravelProgress]) -> Result:
    """Walk to a map. If walls or ledges divide it, walk to the part that the player last stood in."""
    place = ctx.cartridge.map(task.value or "")
    if task.args.exit is None and task.args.square is None and place.id not in ctx.known_world.visited():
        if not (way_in := _nearest_way_in(ctx, place)):
            return interrupted(_why_no_route(ctx, place))
        task.args.map, task.args.exit = way_in
    if task.args.map is not None and task.args.exit is not None:
        return _take_exit(ctx, task, task.args.map, task.args.exit)
    if task.args.square is None:
        task.args.square = ctx.known_world.last_square(place)
    assert task.args.square is not None
    last = (task.args.square[0], task.args.square[1])

    ways_in = ctx.router.landings(place.id)

    def same_part(layout: Layout) -> int:
        here = [ctx.reader.square()] if ctx.reader.byte("map") == place.id else []
        near = layout.terrain.of_squares([last, *(d.of(last) for d in DIRECTIONS)])
        return layout.terrain.of_squares(
            s for s in [*ways_in, *here] if layout.distances_from(s).reached & near
        )

    def anywhere(layout: Layout) -> int:
        return layout.terrain.land | layout.terrain.water

    if task.args.part is None:
        if ctx.router.route({place.id: anywhere}) is None:
            return interrupted(_why_no_route(ctx, place))
        task.args.part = ctx.router.route({place.id: same_part}) is not None
    walk_to(ctx, task, {place.id: same_part if task.args.part else anywhere})
    return done()


def _why_no_route(ctx: ActionContext, place: Map) -> str:
    in_zone = ctx.profile.safari is not None and place.name in ctx.profile.safari.zone
    if in_zone and "pay" not in ctx.known_world.abilities() and not ctx.reader.flag("in_safari"):
        return str(cannot_pay(ctx))
    return "no open way leads there through places that you have visited"
