"""Travelling to a place that the player knows or has seen an exit to, and to someone or something in it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from cyoa_agent.core.decision import Row
from cyoa_agent.core.trip import Trip, TripValue
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.registry import routine
from cyoa_agent.games.gen1.actions.core.task import (
    Args,
    MapArgs,
    Result,
    Task,
    TaskEnded,
    done,
    failed,
    interrupted,
)
from cyoa_agent.games.gen1.actions.core.wording import label
from cyoa_agent.games.gen1.actions.movement.obstacles import Obstacles
from cyoa_agent.games.gen1.actions.movement.route import approach, exit_named, leave_by, walk_to
from cyoa_agent.games.gen1.actions.movement.tolls import cannot_pay
from cyoa_agent.games.gen1.actions.overworld.objects import interact, object_named, script_of, sides_of
from cyoa_agent.games.gen1.actions.overworld.people import one_time_warning, species_of, why_no_catch
from cyoa_agent.games.gen1.actions.overworld.pokecenter import heal_at, nearest_center
from cyoa_agent.games.gen1.actions.party.health import is_fully_healed
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.rom.geometry import DIRECTIONS
from cyoa_agent.games.gen1.rom.maps import Map, MapObject
from cyoa_agent.games.gen1.world.exits import Exit
from cyoa_agent.games.gen1.world.known_world import is_person
from cyoa_agent.games.gen1.world.layout import Layout, MapState, layout_of
from cyoa_agent.games.gen1.world.routes import Route, Targets
from cyoa_agent.games.gen1.world.switches import read_switches
from cyoa_agent.support.caching import owned_cache
from cyoa_agent.support.names import camel, fold, leads_to

_NO_CENTER = "no Pokémon Center that you know can be reached"


@dataclass(kw_only=True)
class TravelProgress(Args):
    map: int | None = None
    exit: str | None = None
    """With `map`, the way into a place that has not been visited."""
    square: Sequence[int] | None = None
    """Where the player last stood in a place that has been."""
    part: bool | None = None
    """Whether the part of the map with that square can be reached."""
    center: int | None = None
    """The Pokémon Center to heal at first, until that is done."""
    begun: bool | None = None
    object_name: str | None = None
    """The trip's person or object, once it has been found."""
    arrived: bool | None = None
    """Whether the place has been reached, so that only its person or object is left."""


def _shown_exits(ctx: ActionContext, number: int) -> dict[str, list[Exit]]:
    """The exits that a map showed, open or not, by the place that they lead to."""
    place = ctx.cartridge.map(number)
    return _exits_by_place(ctx.cartridge, place, ctx.known_world.seen_blocks(place))


@owned_cache()
def _exits_by_place(cartridge: Cartridge, place: Map, blocks: bytes) -> dict[str, list[Exit]]:
    layout, found = layout_of(cartridge, MapState(place, blocks)), dict[str, list[Exit]]()
    for way in layout.with_gates_open().exits | layout.exits:
        found.setdefault(leads_to(way.name), []).append(way)
    return found


@owned_cache()
def _people(cartridge: Cartridge, place: Map) -> list[tuple[MapObject, str]]:
    people = (obj for obj in place.objects if is_person(cartridge.profile, obj))
    return [(obj, _proper_name(cartridge, place, obj)) for obj in people]


def _proper_name(cartridge: Cartridge, place: Map, obj: MapObject) -> str:
    """The name in a person's label, such as `MrFuji`, or else the one in the row's id."""
    name = cartridge.profile.proper_names.get(f"{place.name}.{obj.name}")
    return camel(name.removeprefix("the ")) if name else obj.name


def _known_by_name(ctx: ActionContext) -> tuple[str, ...]:
    """Those of the people seen whose name no other has."""
    known_world, seen = ctx.known_world, list[tuple[str, str]]()
    for place in map(ctx.cartridge.map, known_world.visited()):
        for obj, name in _people(ctx.cartridge, place):
            if obj.visibility_bit is None or obj.name in known_world.tried(place):
                seen.append((place.name, name))
    counts = Counter(name for _, name in seen)
    return tuple(f"{place}/{name}" for place, name in seen if counts[name] == 1 and "." not in name)


def known_places(ctx: ActionContext) -> TripValue:
    visited, recalled = ctx.known_world.visited(), ctx.known_world.recalled()
    shown = [each for number in visited for each in _shown_exits(ctx, number).items()]
    places = [*map(ctx.profile.map_name, (*visited, *recalled)), *(name for name, _ in shown)]
    twins = (way.name for name, ways in shown for way in ways if way.name != name)
    return TripValue("option", options=tuple(dict.fromkeys(places)), exits=tuple(dict.fromkeys(twins)))


def _destinations(ctx: ActionContext, menu: Menu, places: TripValue) -> TripValue:
    """The known places, with the people and PCs that may be named alone."""
    cartridge = ctx.cartridge
    healing = (menu.task(row.id, None).args for row in menu.rows if row.id == "heal")
    centers = (cartridge.map(args.map) for args in healing if isinstance(args, MapArgs))
    pcs = (
        f"{at.name}/{obj.name}" for at in centers for obj in at.objects if obj.name in ctx.profile.computers
    )
    return replace(places, known=(*_known_by_name(ctx), *pcs))


def travel_rows(ctx: ActionContext, menu: Menu, places: TripValue) -> None:
    if len(ctx.known_world.visited()) > 1:
        value = _destinations(ctx, menu, places)
        menu.add(Row("travel", value=value), travel, TravelProgress())
        menu.add(Row("distance", value=value), distance)


def _at(way: Exit, layout: Layout) -> int:
    return layout.terrain.of_squares(layout.exits.get(way, ()) if layout.is_open(way) else ())


def _anywhere(layout: Layout) -> int:
    return layout.terrain.land | layout.terrain.water


def _place_of(ctx: ActionContext, trip: Trip) -> Map:
    return ctx.cartridge.map(leads_to(trip.place))


def _named_way_in(ctx: ActionContext, trip: Trip) -> tuple[Route, int, str] | None:
    """`_nearest_way_in`, if the trip names one exit of several. Ends the task if that is out of reach."""
    place = _place_of(ctx, trip)
    if trip.place == place.name:
        return None
    if way_in := _nearest_way_in(ctx, place, trip.place):
        return way_in
    raise TaskEnded(interrupted(f"no open way leads to go:{trip.place} through places that you have visited"))


def _nearest_way_in(ctx: ActionContext, place: Map, name: str = "") -> tuple[Route, int, str] | None:
    """The route to the nearest exit seen to lead to a place, and that exit's map and name."""
    known_world = ctx.known_world
    ways = [
        (number, way)
        for number in dict.fromkeys([*known_world.visited(), *known_world.recalled()])
        for way in _shown_exits(ctx, number).get(place.name, ())
        if name in ("", way.name)
    ]
    refusals, best = known_world.refusals(), None
    for refused in (False, True):
        for number, way in ways:
            if ((number, way.name) in refusals) == refused:
                route = ctx.router.route({number: partial(_at, way)}, max_cost=best[0].cost if best else None)
                if route and (best is None or route.cost < best[0].cost):
                    best = route, number, way.name
        if best:
            break
    return best


def _same_part(ctx: ActionContext, place: Map, square: Sequence[int]) -> Targets:
    """The squares of a map on which the player can arrive, and then walk to that square."""
    last, ways_in = (square[0], square[1]), ctx.router.landings(place.id)

    def targets(layout: Layout) -> int:
        here = [ctx.reader.square()] if ctx.reader.byte("map") == place.id else []
        near = layout.terrain.of_squares([last, *(direction.of(last) for direction in DIRECTIONS)])
        return layout.terrain.of_squares(
            start for start in [*ways_in, *here] if layout.distances_from(start).reached & near
        )

    return targets


def _route_to(ctx: ActionContext, place: Map) -> Route:
    """The way that `go_to` would take from here. Ends the task if there is none."""
    if (square := ctx.known_world.last_square(place)) is None:
        route = (way_in := _nearest_way_in(ctx, place)) and way_in[0]
    elif route := ctx.router.route({place.id: _anywhere}):
        route = ctx.router.route({place.id: _same_part(ctx, place, square)}) or route
    if route is None:
        raise TaskEnded(interrupted(_why_no_route(ctx, place)))
    return route


def _why_no_route(ctx: ActionContext, place: Map) -> str:
    known_world = ctx.known_world
    in_zone = ctx.profile.safari is not None and place.name in ctx.profile.safari.zone
    if in_zone and "pay" not in known_world.abilities() and not ctx.reader.flag("in_safari"):
        return str(cannot_pay(ctx))
    shut = next(_shut_ways_in(ctx, place), None)
    return "no open way leads there through places that you have visited" + (f" ({shut})" if shut else "")


def _shut_ways_in(ctx: ActionContext, place: Map) -> Iterator[str]:
    """Each exit seen to lead to a place, if something keeps the player from it where it last stood."""
    known_world, reader = ctx.known_world, ctx.reader
    for beside in map(ctx.cartridge.map, known_world.visited()):
        start = known_world.last_square(beside)
        for way in _shown_exits(ctx, beside.id).get(place.name, ()) if start else ():
            layout = known_world.remembered(
                beside, known_world.abilities(), reader.toggles(), read_switches(reader)
            )
            sprites = {obj: obj.square for obj in beside.objects}
            obstacles = Obstacles(ctx, layout, [start] if start else [], sprites)
            obstacle = obstacles.at_exit(way) or obstacles.before(layout.exits[way])
            if not obstacle.is_elsewhere:
                yield f"go:{way.name} in {beside.name}: {obstacle}"


def _begin(ctx: ActionContext, args: TravelProgress, trip: Trip) -> None:
    """Refuse a trip before its first step. The part to go to is fixed now: healing may cross the map."""
    place = _place_of(ctx, trip)
    args.begun = True
    if args.exit is None and (named := _named_way_in(ctx, trip)):
        _, args.map, args.exit = named
    if args.exit is None and args.square is None:
        args.square = ctx.known_world.last_square(place)
        way_in = None if args.square else _nearest_way_in(ctx, place)
        if not (way_in or (args.square and ctx.router.route({place.id: _anywhere}))):
            raise TaskEnded(interrupted(_why_no_route(ctx, place)))
        if way_in and not trip.heal_first:
            _, args.map, args.exit = way_in
    if trip.heal_first and not all(map(is_fully_healed, ctx.reader.party())):
        if not (found := nearest_center(ctx)):
            raise TaskEnded(interrupted(_NO_CENTER))
        args.center = found[0]


def _heal_first(ctx: ActionContext, task: Task[TravelProgress], trip: Trip) -> None:
    args = task.args
    if not args.begun:
        _begin(ctx, args, trip)
    if args.center is not None:
        if not heal_at(ctx, task, args.center):
            raise TaskEnded(failed("the party is not healed"))
        args.center = None


def go_to(ctx: ActionContext, task: Task[TravelProgress], trip: Trip) -> None:
    """Go to a trip's place. If walls or ledges divide it, go to the part that the player last stood in."""
    args, place = task.args, _place_of(ctx, trip)
    _heal_first(ctx, task, trip)
    if args.arrived:
        return
    if args.exit is None and args.square is None and ctx.reader.byte("map") != place.id:
        if not (way_in := _nearest_way_in(ctx, place)):
            raise TaskEnded(interrupted(_why_no_route(ctx, place)))
        _, args.map, args.exit = way_in
    if args.map is not None and args.exit is not None:
        leave_by(ctx, task, *exit_named(ctx, args.map, args.exit))
    elif args.square is not None:
        same_part = _same_part(ctx, place, args.square)
        if args.part is None:
            args.part = ctx.router.route({place.id: same_part}) is not None
        walk_to(ctx, task, {place.id: same_part if args.part else _anywhere})
    args.arrived = True


def _find(ctx: ActionContext, place: Map, name: str) -> MapObject | None:
    """The object of that name, if it is to be seen there now."""
    hidden = ctx.reader.toggles()
    present = (
        obj for obj in place.objects if obj.visibility_bit is None or not hidden >> obj.visibility_bit & 1
    )
    names = (
        (obj, (obj.name, _proper_name(ctx.cartridge, place, obj), species_of(ctx, obj))) for obj in present
    )
    return next((obj for obj, known_as in names if fold(name) in map(fold, known_as)), None)


def _can_meet(ctx: ActionContext, place: Map, obj: MapObject) -> bool:
    goal = {place.id: lambda layout: layout.terrain.of_squares(sides_of(ctx, layout, obj))}
    return ctx.router.route(goal) is not None


def _look_for(ctx: ActionContext, task: Task[TravelProgress], place: Map, trip: Trip) -> MapObject:
    """The trip's target. Unless the player knows a way to it, this first goes to the place and looks."""
    seen = _find(ctx, place, trip.target) if place.id in ctx.known_world.visited() else None
    if seen and _can_meet(ctx, place, seen):
        return seen
    go_to(ctx, task, trip)
    if (obj := _find(ctx, place, trip.target)) is None:
        raise TaskEnded(interrupted(f"there is no {trip.target} in {place.name}"))
    if not _can_meet(ctx, place, obj):
        raise TaskEnded(interrupted(f"no open way leads to {obj.name}"))
    return obj


@routine("travel", resumes=True)
def travel(ctx: ActionContext, task: Task[TravelProgress]) -> Result:
    """A person is talked to. At a counter, a PC, an item or a one-time Pokémon, it only stands ready."""
    args, trip = task.args, Trip.of(task.value or "")
    place = _place_of(ctx, trip)
    if not trip.target:
        go_to(ctx, task, trip)
        return done()
    _heal_first(ctx, task, trip)
    args.object_name = args.object_name or _look_for(ctx, task, place, trip).name
    obj = object_named(place, args.object_name)
    if not _find(ctx, place, obj.name):  # A battle on the way has sent them off.
        return interrupted(f"{obj.name} is no longer there")
    approach(ctx, task, place, partial(sides_of, ctx, obj=obj))
    if species_of(ctx, obj):
        waits = f"you stand before it, and `talk:{obj.name}` starts {one_time_warning(ctx)}"
        return interrupted(waits) if why_no_catch(ctx) else done(waits)
    if is_person(ctx.profile, obj) and not script_of(ctx, obj):
        interact(ctx, task, place, obj)
    return done()


@routine("distance")
def distance(ctx: ActionContext, task: Task) -> Result:
    """Say how `travel` would go, without pressing anything."""
    trip = Trip.of(task.value or "")
    place, named = _place_of(ctx, trip), _named_way_in(ctx, trip)
    route = named[0] if named else _route_to(ctx, place)
    crossed = dict.fromkeys(ctx.profile.map_name(leg.landing.map) for leg in route.legs)
    through = label(*(name for name in crossed if name != place.name))
    jumps = " and ".join(route.jumps)
    return done(label(f"about {route.cost} steps", jumps and f"by {jumps}", through and f"through {through}"))
