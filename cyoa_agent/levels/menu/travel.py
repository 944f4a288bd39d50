"""`travel` to a known place and to someone in it, and `onward` for as long as only one way is new."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import field, replace
from functools import partial
from typing import Any

from cyoa_agent.core.decision import Row, Value
from cyoa_agent.core.obstacle import ObstacleKind
from cyoa_agent.core.selecting import Selection
from cyoa_agent.core.values import Destinations, Trip
from cyoa_agent.core.verbs import RowId
from cyoa_agent.levels.backend import Atlas, Failed, Interrupted, UnexpectedScreen
from cyoa_agent.levels.menu.exits import note_in_passing
from cyoa_agent.levels.menu.healing import heal_at, is_fully_healed, nearest_center, nurse_of
from cyoa_agent.levels.menu.reach import Obstacles, Reachability
from cyoa_agent.levels.menu.steps import cannot_pay, toll_words
from cyoa_agent.levels.menu.talking import (
    interact,
    object_named,
    one_time_warning,
    sides_of,
    species_of,
    why_no_catch,
)
from cyoa_agent.levels.menu.tasks import Args, Context, MapArgs, Menu, Task, routine
from cyoa_agent.levels.menu.walking import approach, exit_named, leave_by, walk_to
from cyoa_agent.levels.menu.wording import label
from cyoa_agent.levels.world.known_world import is_person, special_verb
from cyoa_agent.levels.world.layout import Layout, MapState, layout_of
from cyoa_agent.levels.world.maps import DIRECTIONS, Exit, Map, MapObject
from cyoa_agent.levels.world.routes import Route, Targets
from cyoa_agent.support.caching import owned_cache
from cyoa_agent.support.names import camel, fold, without_suffix

_NO_CENTER = "no Pokémon Center that you know can be reached"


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


def _shown_exits(ctx: Context, number: int) -> dict[str, list[Exit]]:
    """The exits that a map showed, open or not, by the place that they lead to."""
    place = ctx.atlas.map(number)
    return _exits_by_place(ctx.atlas, place, ctx.known_world.seen_blocks(place))


@owned_cache()
def _exits_by_place(atlas: Atlas, place: Map, blocks: bytes) -> dict[str, list[Exit]]:
    layout, found = layout_of(atlas, MapState(place, blocks)), dict[str, list[Exit]]()
    for way in layout.shown_exits:
        found.setdefault(way.row_id.subject, []).append(way)
    return found


@owned_cache()
def _people(atlas: Atlas, place: Map) -> list[tuple[MapObject, str]]:
    people = (obj for obj in place.objects if is_person(atlas.facts, obj))
    return [(obj, _proper_name(atlas, place, obj)) for obj in people]


def _proper_name(atlas: Atlas, place: Map, obj: MapObject) -> str:
    """The name in a person's label, such as `MrFuji`, or else the one in the row's id."""
    name = atlas.facts.proper_names.get(f"{place.name}.{obj.name}")
    return camel(name.removeprefix("the ")) if name else obj.name


def _known_by_name(ctx: Context) -> tuple[Trip, ...]:
    """Those of the people seen whose name no other has."""
    known_world, seen = ctx.known_world, list[tuple[str, str]]()
    for place in map(ctx.atlas.map, known_world.visited()):
        for obj, name in _people(ctx.atlas, place):
            if obj.visibility_bit is None or obj.name in known_world.tried(place):
                seen.append((place.name, name))
    counts = Counter(name for _, name in seen)
    return tuple(Trip(place, name) for place, name in seen if counts[name] == 1 and "." not in name)


def known_places(ctx: Context, menu: Menu) -> Value:
    visited, recalled = ctx.known_world.visited(), ctx.known_world.recalled()
    shown = [each for number in visited for each in _shown_exits(ctx, number).items()]
    places = [*(ctx.atlas.map(number).name for number in (*visited, *recalled)), *(name for name, _ in shown)]
    numbered = (way.name for name, ways in shown for way in ways if way.name != name)
    safari = ctx.facts.safari
    zone = safari.zone if safari and not ctx.state.flag("in_safari") else ()
    final = (row.target for row in menu.rows if row.verb == "go" and row.irreversible)
    more = Destinations(exits=tuple(dict.fromkeys(numbered)), costly=(*zone, *ctx.facts.barred_exits, *final))
    return Value("trip", options=tuple(dict.fromkeys(places)), destinations=more)


def trip_rows(ctx: Context, menu: Menu) -> None:
    """`onward`, `travel` and `distance` take the same places. The last two take some people and PCs alone."""
    places = known_places(ctx, menu)
    _onward_row(ctx, menu, places)
    if len(ctx.known_world.visited()) > 1:
        healing = (menu.task(Selection(row)).args for row in menu.rows if row.id == "heal")
        centers = (ctx.atlas.map(args.map) for args in healing if isinstance(args, MapArgs))
        pcs = (
            Trip(at.name, obj.name) for at in centers for obj in at.objects if obj.name in ctx.facts.computers
        )
        value = replace(places, destinations=places.destinations._replace(known=(*_known_by_name(ctx), *pcs)))
        menu.add(Row("travel", value=value), travel, TravelProgress())
        menu.add(Row("distance", value=value), distance)


def _at(way: Exit, layout: Layout) -> int:
    return layout.sides_of(way) if layout.is_open(way) else 0


def _anywhere(layout: Layout) -> int:
    return layout.terrain.land | layout.terrain.water


def _place_of(ctx: Context, trip: Trip) -> Map:
    return ctx.atlas.map(without_suffix(trip.place))


def _named_way_in(ctx: Context, trip: Trip) -> tuple[Route, int, str] | None:
    """`_nearest_way_in`, if the trip names one exit of several. Ends the task if that is out of reach."""
    place = _place_of(ctx, trip)
    if trip.place == place.name:
        return None
    if way_in := _nearest_way_in(ctx, place, trip.place):
        return way_in
    raise Interrupted(f"no open way leads to go:{trip.place} through places that you have visited")


def _nearest_way_in(ctx: Context, place: Map, name: str = "") -> tuple[Route, int, str] | None:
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


def _same_part(ctx: Context, place: Map, square: Sequence[int]) -> Targets:
    """The squares of a map on which the player can arrive, and then walk to that square."""
    last, ways_in = (square[0], square[1]), ctx.router.landings(place.id)

    def targets(layout: Layout) -> int:
        here = [ctx.state.square()] if ctx.state.map_id() == place.id else []
        near = layout.terrain.of_squares([last, *(direction.of(last) for direction in DIRECTIONS)])
        return layout.terrain.of_squares(
            start for start in [*ways_in, *here] if layout.distances_from(start).reached & near
        )

    return targets


def _route_to(ctx: Context, place: Map) -> Route:
    """The way that `go_to` would take from here. Ends the task if there is none."""
    if (square := ctx.known_world.last_square(place)) is None:
        route = (way_in := _nearest_way_in(ctx, place)) and way_in[0]
    elif route := ctx.router.route({place.id: _anywhere}):
        route = ctx.router.route({place.id: _same_part(ctx, place, square)}) or route
    if route is None:
        raise Interrupted(_why_no_route(ctx, place))
    return route


def _why_no_route(ctx: Context, place: Map) -> str:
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
        for way in _shown_exits(ctx, beside.id).get(place.name, ()) if start else ():
            layout = known_world.as_left(beside)
            sprites = {obj: obj.square for obj in beside.objects}
            obstacles = Obstacles(ctx, layout, [start] if start else [], sprites)
            obstacle = obstacles.at_exit(way) or obstacles.before(layout.exits[way])
            if not obstacle.is_elsewhere:
                yield f"go:{way.name} in {beside.name}: {obstacle}"


def _begin(ctx: Context, args: TravelProgress, trip: Trip) -> None:
    """Refuse a trip before its first step. The part to go to is fixed now: healing may cross the map."""
    place = _place_of(ctx, trip)
    args.begun = True
    if args.exit is None and (named := _named_way_in(ctx, trip)):
        _, args.map, args.exit = named
    if args.exit is None and args.square is None:
        args.square = ctx.known_world.last_square(place)
        way_in = None if args.square else _nearest_way_in(ctx, place)
        if not (way_in or (args.square and ctx.router.route({place.id: _anywhere}))):
            raise Interrupted(_why_no_route(ctx, place))
        if way_in and not trip.heal_first:
            _, args.map, args.exit = way_in
    if trip.heal_first and not all(map(is_fully_healed, ctx.state.party())):
        if not (found := nearest_center(ctx)):
            raise Interrupted(_NO_CENTER)
        args.center = found[0]


def _heal_first(ctx: Context, task: Task[TravelProgress, Any], trip: Trip) -> None:
    args = task.args
    if not args.begun:
        _begin(ctx, args, trip)
    if args.center is not None:
        heal_at(ctx, task, args.center)
        args.center = None


def go_to(ctx: Context, task: Task[TravelProgress, Any], trip: Trip) -> None:
    """Go to a trip's place. If walls or ledges divide it, go to the part that the player last stood in."""
    args, place = task.args, _place_of(ctx, trip)
    _heal_first(ctx, task, trip)
    if args.arrived:
        return
    if args.exit is None and args.square is None and ctx.state.map_id() != place.id:
        if not (way_in := _nearest_way_in(ctx, place)):
            raise Interrupted(_why_no_route(ctx, place))
        _, args.map, args.exit = way_in
    if args.map is not None and args.exit is not None:
        leave_by(ctx, task, *exit_named(ctx, args.map, args.exit))
    elif args.square is not None:
        same_part = _same_part(ctx, place, args.square)
        if args.part is None:
            args.part = ctx.router.route({place.id: same_part}) is not None
        walk_to(ctx, task, {place.id: same_part if args.part else _anywhere})
    args.arrived = True


def _find(ctx: Context, place: Map, name: str) -> MapObject | None:
    """The object of that name, if it is to be seen there now."""
    hidden = ctx.state.toggles()
    present = (obj for obj in place.objects if obj.is_shown(hidden))
    names = ((obj, (obj.name, _proper_name(ctx.atlas, place, obj), species_of(ctx, obj))) for obj in present)
    return next((obj for obj, known_as in names if fold(name) in map(fold, known_as)), None)


def _can_meet(ctx: Context, place: Map, obj: MapObject) -> bool:
    goal = {place.id: lambda layout: layout.terrain.of_squares(sides_of(ctx, layout, obj))}
    return ctx.router.route(goal) is not None


def _look_for(ctx: Context, task: Task[TravelProgress, Any], place: Map, trip: Trip) -> MapObject:
    """The trip's target. Unless the player knows a way to it, this first goes to the place and looks."""
    seen = _find(ctx, place, trip.target) if place.id in ctx.known_world.visited() else None
    if seen and _can_meet(ctx, place, seen):
        return seen
    go_to(ctx, task, trip)
    if (obj := _find(ctx, place, trip.target)) is None:
        raise Interrupted(f"there is no {trip.target} in {place.name}")
    if not _can_meet(ctx, place, obj):
        raise Interrupted(f"no open way leads to {obj.name}")
    return obj


@routine("travel", resumes=True)
def travel(ctx: Context, task: Task[TravelProgress, Trip]) -> str:
    """A person is talked to. At a counter, a PC, an item or a one-time Pokémon, it only stands ready."""
    args, trip = task.args, task.value
    place = _place_of(ctx, trip)
    if not trip.target:
        go_to(ctx, task, trip)
        return ""
    _heal_first(ctx, task, trip)
    args.object_name = args.object_name or _look_for(ctx, task, place, trip).name
    obj = object_named(place, args.object_name)
    if not _find(ctx, place, obj.name):  # A battle on the way has sent them off.
        raise Interrupted(f"{obj.name} is no longer there")
    approach(ctx, task, place, partial(sides_of, ctx, obj=obj))
    if species_of(ctx, obj):
        waits = f"you stand before it, and `talk:{obj.name}` starts {one_time_warning(ctx)}"
        if why_no_catch(ctx):
            raise Interrupted(waits)
        return waits
    if is_person(ctx.facts, obj) and not ctx.state.role_of(obj):
        interact(ctx, task, place, obj)
    return ""


def distance(ctx: Context, trip: Trip) -> str:
    """Say how `travel` would go, without pressing anything."""
    place, named = _place_of(ctx, trip), _named_way_in(ctx, trip)
    route = named[0] if named else _route_to(ctx, place)
    crossed = dict.fromkeys(ctx.atlas.map(leg.landing.map).name for leg in route.legs)
    through = label(*(name for name in crossed if name != place.name))
    jumps = " and ".join(route.jumps)
    return label(f"about {route.cost} steps", jumps and f"by {jumps}", through and f"through {through}")


class OnwardProgress(TravelProgress):
    """Once it has `arrived` where the row's value says, `map` and `exit` are the exit that it is taking."""

    first: str | None = None
    """The only untried exit, if the row has one to take with no value."""
    crossed: list[tuple[int, list[str]]] = field(default_factory=list)
    """Each map that it has gone on from, with the people within reach there."""
    speaker: str | None = None
    """Who has spoken first."""


def _untried(ctx: Context, reach: Reachability) -> list[Exit]:
    """The exits of this map that the player has neither taken nor just been turned back at."""
    known_world, place = ctx.known_world, reach.layout.map
    tried = known_world.tried(place)
    return [
        way
        for way in reach.layout.exits
        if way.row_id not in tried and not known_world.is_refused(place, way)
    ]


def _within_reach(reach: Reachability, ways: list[Exit]) -> list[Exit]:
    return [way for way in ways if reach.layout.is_open(way) and reach.can_reach(reach.layout.exits[way])]


def _needs_asking(ctx: Context, place: Map, way: Exit) -> bool:
    """Whether taking an exit costs something, or cannot be undone."""
    return (
        way.kind == "hole" or ctx.known_world.is_final(place, way) or bool(toll_words(ctx, place, way.name))
    )


def _onward_row(ctx: Context, menu: Menu, places: Value) -> None:
    reach = Reachability(ctx)
    ways = _within_reach(reach, _untried(ctx, reach))
    only = ways[0].name if len(ways) == 1 and not _needs_asking(ctx, reach.layout.map, ways[0]) else None
    exits = (row.target for row in menu.rows if row.verb == "go")
    value = replace(places, required=not only, options=tuple(dict.fromkeys([*exits, *places.options])))
    by = (
        f"by row {number}" for number, row in enumerate(menu.rows, 1) if only and row.id == RowId("go", only)
    )
    row = Row("onward", label=next(by, ""), value=value)
    menu.add(row, onward, OnwardProgress(first=only))


def _next_exit(ctx: Context, args: OnwardProgress) -> Exit | str:
    """The exit to go on by, or else why the player should decide."""
    reach = Reachability(ctx)
    layout, place = reach.layout, reach.layout.map
    objects = [obj for obj, at in ctx.state.objects().items() if reach.can_reach(layout.beside(obj, at))]
    untried = _untried(ctx, reach)
    ways = _within_reach(reach, untried)
    if args.speaker:
        return f"{args.speaker} spoke"
    if len(ways) > 1:
        return "the way forks"
    if any(special_verb(ctx.facts, place, obj) == "take" for obj in objects):
        return "an item lies here"
    for way in (way for way in untried if way not in ways):
        blocked_by = reach.obstacles.at_exit(way) or reach.obstacles.before(layout.exits[way])
        if blocked_by.kind is ObstacleKind.SPRITE:
            return str(reach.with_remedy(blocked_by))
    if not ways:
        return "no untried exit is open"
    if nurse_of(ctx.atlas, place):
        return "you can heal here"
    if _needs_asking(ctx, place, ways[0]):
        return f"go:{ways[0].name} is yours to decide"
    note_in_passing(ctx)
    args.crossed.append((place.id, [obj.name for obj in objects if is_person(ctx.facts, obj)]))
    return ways[0]


def _note_speaker(ctx: Context, args: OnwardProgress) -> None:
    """A trainer's challenge does not count: the battle is the decision, and it has been had."""
    for message in ctx.console.dialogue.peek():
        obj = ctx.speaker_of(message)
        nurse = nurse_of(ctx.atlas, ctx.atlas.map(message.map))
        if obj and is_person(ctx.facts, obj) and not obj.trainer and obj != nurse:
            args.speaker = args.speaker or obj.name


def _report(ctx: Context, args: OnwardProgress, why: str) -> str:
    crossed = []
    for number, people in args.crossed:
        place = ctx.atlas.map(number)
        met = [*ctx.known_world.tried(place), args.speaker]
        passed = label(*(name for name in people if name not in met))
        crossed.append(f"{place.name} (passing {passed})" if passed else place.name)
    return f"through {label(*crossed)}; {why}" if crossed else why


def _set_out(ctx: Context, task: Task[OnwardProgress, Any]) -> None:
    """Take the first exit, or travel to the first place. An exit of this map wins over the place's name."""
    args, trip = task.args, task.value or Trip(task.args.first or "")
    if not args.begun:
        reach = Reachability(ctx)
        named = [way for way in reach.layout.exits if way.name == trip.place]
        if _within_reach(reach, named) or (named and trip.place != without_suffix(trip.place)):
            args.map, args.exit = reach.layout.map.id, trip.place
    go_to(ctx, task, trip)
    args.map = args.exit = None


def _go_on(ctx: Context, task: Task[OnwardProgress, Any]) -> str:
    """Returns why it stopped. Each exit is tried once taken, so this ends."""
    args = task.args
    if not args.arrived:
        _set_out(ctx, task)
    while True:
        if args.map is not None and args.exit is not None:
            leave_by(ctx, task, *exit_named(ctx, args.map, args.exit))
            args.map = args.exit = None
        task.notes.walk = None
        _note_speaker(ctx, args)
        if isinstance(way := _next_exit(ctx, args), str):
            return way
        args.map, args.exit = ctx.state.map_id(), way.name


@routine("onward", resumes=True)
def onward(ctx: Context, task: Task[OnwardProgress, Trip | None]) -> str:
    try:
        return _report(ctx, task.args, _go_on(ctx, task))
    except (Interrupted, Failed) as why:
        _note_speaker(ctx, task.args)
        raise type(why)(_report(ctx, task.args, str(why))) from None
    except UnexpectedScreen:
        _note_speaker(ctx, task.args)  # What was said before a battle is gone when the task resumes.
        raise
