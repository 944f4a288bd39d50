"""The places and people that a trip can name, and the way to each that the player knows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from cyoa_agent.core.decision import Value
from cyoa_agent.core.values import Destinations, Trip
from cyoa_agent.levels.backend import Atlas, Interrupted
from cyoa_agent.levels.menu.reach import Obstacles
from cyoa_agent.levels.menu.steps import cannot_pay
from cyoa_agent.levels.menu.tasks import Context, Menu
from cyoa_agent.levels.world.known_world import is_person
from cyoa_agent.levels.world.layout import Layout, MapState, layout_of
from cyoa_agent.levels.world.maps import DIRECTIONS, Exit, Map, MapObject
from cyoa_agent.levels.world.routes import Route, Targets
from cyoa_agent.support.caching import owned_cache
from cyoa_agent.support.names import camel, fold, without_suffix


def _shown_exits(ctx: Context, number: int) -> dict[str, list[Exit]]:
    """The exits that a map showed, open or not, by the place that they lead to or their door's name."""
    place = ctx.atlas.map(number)
    return _exits_by_place(ctx.atlas, place, ctx.known_world.seen_blocks(place))


@owned_cache()
def _exits_by_place(atlas: Atlas, place: Map, blocks: bytes) -> dict[str, list[Exit]]:
    layout, found = layout_of(atlas, MapState(place, blocks)), dict[str, list[Exit]]()
    for way in layout.shown_exits:
        found.setdefault(way.row_id.subject, []).append(way)
    return found


def _ways_into(ctx: Context, number: int, place: Map) -> list[Exit]:
    """Those of a map's shown exits that lead to a place."""
    shown = _shown_exits(ctx, number)
    return shown.get(place.name) or shown.get(ctx.facts.door_names.get(place.name, ""), [])


@owned_cache()
def _people(atlas: Atlas, place: Map) -> list[tuple[MapObject, str]]:
    people = (obj for obj in place.objects if is_person(atlas.facts, obj))
    return [(obj, proper_name(atlas, place, obj)) for obj in people]


def proper_name(atlas: Atlas, place: Map, obj: MapObject) -> str:
    """The name in a person's label, such as `MrFuji`, or else the one in the row's id."""
    name = atlas.facts.proper_names.get(f"{place.name}.{obj.name}")
    return camel(name.removeprefix("the ")) if name else obj.name


def known_by_name(ctx: Context) -> tuple[Trip, ...]:
    """Those of the people seen whose name no other has."""
    known_world, seen = ctx.known_world, list[tuple[str, str]]()
    for place in map(ctx.atlas.map, known_world.visited()):
        for obj, name in _people(ctx.atlas, place):
            if obj.visibility_bit is None or obj.name in known_world.tried(place):
                seen.append((place.name, name))
    counts = Counter(name for _, name in seen)
    return tuple(Trip(place, name) for place, name in seen if counts[name] == 1 and "." not in name)


def _nearby(ctx: Context) -> tuple[str, ...]:
    """The places that this map has exits to, and from indoors, those that the street outside has."""
    here = ctx.state.map()
    ways = [way for way, *_ in _shown_exits(ctx, here.id).values()]
    for beside in () if here.outdoors else [ctx.atlas.map(way.landing.map) for way in ways]:
        if beside.outdoors and beside.id in ctx.known_world.visited():
            ways += (way for way, *_ in _shown_exits(ctx, beside.id).values())
    return tuple(dict.fromkeys(map(ctx.known_world.name_beyond, ways)))


def known_places(ctx: Context, menu: Menu) -> Value:
    visited, recalled = ctx.known_world.visited(), ctx.known_world.recalled()
    shown = [each for number in visited for each in _shown_exits(ctx, number).items()]
    places = [*(ctx.atlas.map(number).name for number in (*visited, *recalled)), *(name for name, _ in shown)]
    numbered = (way.name for name, ways in shown for way in ways if way.name != name)
    safari = ctx.facts.safari
    zone = safari.zone if safari and not ctx.state.flag("in_safari") else ()
    final = (row.target for row in menu.rows if row.verb == "go" and row.irreversible)
    more = Destinations(
        exits=tuple(dict.fromkeys(numbered)),
        costly=(*zone, *ctx.facts.barred_exits, *final),
        near=_nearby(ctx),
    )
    return Value("trip", options=tuple(dict.fromkeys(places)), destinations=more)


def _at(way: Exit, layout: Layout) -> int:
    return layout.sides_of(way) if layout.is_open(way) else 0


def anywhere(layout: Layout) -> int:
    return layout.terrain.land | layout.terrain.water


def place_of(ctx: Context, trip: Trip) -> Map:
    """A trip may name a door in place of its building, which no message may then give away."""
    buildings = {door: building for building, door in ctx.facts.door_names.items()}
    name = without_suffix(trip.place)
    return ctx.atlas.map(buildings.get(name, name))


def named_way_in(ctx: Context, trip: Trip) -> tuple[Route, int, str] | None:
    """`nearest_way_in`, if the trip names a door or one exit of several. Ends the task if there is none."""
    place = place_of(ctx, trip)
    if trip.place == place.name:
        return None
    if way_in := nearest_way_in(ctx, place, trip.place):
        return way_in
    raise Interrupted(f"no open way leads to go:{trip.place} through places that you have visited")


def exit_of(ctx: Context, trip: Trip) -> Exit | None:
    """The exit that a trip names after a visited place. Ends the task if it is out of reach."""
    place = place_of(ctx, trip)
    shown = _shown_exits(ctx, place.id).values() if place.id in ctx.known_world.visited() else ()
    way = next((way for ways in shown for way in ways if fold(way.name) == fold(trip.target)), None)
    if way and not ctx.router.route({place.id: partial(_at, way)}):
        raise Interrupted(f"no open way leads to {way.row_id} in {place.name}")
    return way


def nearest_way_in(ctx: Context, place: Map, name: str = "") -> tuple[Route, int, str] | None:
    """The route to the nearest exit seen to lead to a place, and that exit's map and name."""
    known_world = ctx.known_world
    ways = [
        (number, way)
        for number in dict.fromkeys([*known_world.visited(), *known_world.recalled()])
        for way in _ways_into(ctx, number, place)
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


def same_part(ctx: Context, place: Map, square: Sequence[int]) -> Targets:
    """The squares of a map on which the player can arrive, and then walk to that square."""
    last, ways_in = (square[0], square[1]), ctx.router.landings(place.id)

    def targets(layout: Layout) -> int:
        here = [ctx.state.square()] if ctx.state.map_id() == place.id else []
        near = layout.terrain.of_squares([last, *(direction.of(last) for direction in DIRECTIONS)])
        return layout.terrain.of_squares(
            start for start in [*ways_in, *here] if layout.distances_from(start).reached & near
        )

    return targets


def route_to(ctx: Context, place: Map) -> Route:
    """The way that `go_to` would take from here. Ends the task if there is none."""
    if (square := ctx.known_world.last_square(place)) is None:
        route = (way_in := nearest_way_in(ctx, place)) and way_in[0]
    elif route := ctx.router.route({place.id: anywhere}):
        route = ctx.router.route({place.id: same_part(ctx, place, square)}) or route
    if route is None:
        raise Interrupted(why_no_route(ctx, place))
    return route


def why_no_route(ctx: Context, place: Map) -> str:
    known_world = ctx.known_world
    in_zone = ctx.facts.safari is not None and place.name in ctx.facts.safari.zone
    if in_zone and "pay" not in known_world.abilities() and not ctx.state.flag("in_safari"):
        return str(cannot_pay(ctx))
    shut = next(_shut_ways_in(ctx, place), None)
    return "no open way leads there through places that you have visited" + (f" ({shut})" if shut else "")


def _shut_ways_in(ctx: Context, place: Map) -> Iterator[str]:
    """Each exit seen to lead to a place, if something keeps the player from it where it last stood."""
    known_world = ctx.known_world
    for beside in map(ctx.atlas.map, known_world.visited()):
        start = known_world.last_square(beside)
        for way in _ways_into(ctx, beside.id, place) if start else ():
            layout = known_world.as_left(beside)
            sprites = known_world.squares_on_entering(beside)
            obstacles = Obstacles(ctx, layout, [start] if start else [], sprites)
            obstacle = obstacles.at_exit(way) or obstacles.before(layout.exits[way])
            if not obstacle.is_elsewhere:
                yield f"go:{way.name} in {beside.name}: {obstacle}"
