"""`travel` to a known place and to someone in it, and `distance`, which only tells the way."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from cyoa_agent.core.decision import Row, Value
from cyoa_agent.core.selecting import Selection
from cyoa_agent.core.values import Trip
from cyoa_agent.levels.backend import Interrupted
from cyoa_agent.levels.menu.challenge_rows import heal_the_living_at
from cyoa_agent.levels.menu.healing import is_fully_healed, nearest_center
from cyoa_agent.levels.menu.places import (
    anywhere,
    exit_of,
    known_by_name,
    named_way_in,
    nearest_way_in,
    place_of,
    proper_name,
    route_to,
    same_part,
    why_no_route,
)
from cyoa_agent.levels.menu.talking import (
    interact,
    leader_aliases,
    object_named,
    one_time_warning,
    sides_of,
    species_of,
    why_no_catch,
)
from cyoa_agent.levels.menu.tasks import Args, Context, MapArgs, Menu, Task, routine
from cyoa_agent.levels.menu.walking import approach, exit_named, leave_by, walk_to
from cyoa_agent.levels.menu.wording import label
from cyoa_agent.levels.world.known_world import is_person
from cyoa_agent.levels.world.maps import Map, MapObject
from cyoa_agent.support.names import fold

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
    leaves: bool | None = None
    """Whether the trip's target is an exit of its place, which `map` and `exit` then are."""
    object_name: str | None = None
    """The trip's person or object, once it has been found."""
    arrived: bool | None = None
    """Whether the place has been reached, so that only its person or object is left."""


def travel_rows(ctx: Context, menu: Menu, places: Value) -> None:
    """Besides the places, `travel` and `distance` take some people and PCs alone."""
    if len(ctx.known_world.visited()) > 1:
        healing = (menu.task(Selection(row)).args for row in menu.rows if row.id == "heal")
        centers = (ctx.atlas.map(args.map) for args in healing if isinstance(args, MapArgs))
        pcs = (
            Trip(at.name, obj.name) for at in centers for obj in at.objects if obj.name in ctx.facts.computers
        )
        value = replace(places, destinations=places.destinations._replace(known=(*known_by_name(ctx), *pcs)))
        menu.add(Row("travel", value=value), travel, TravelProgress())
        menu.add(Row("distance", value=value, listed=False), distance)


def _begin(ctx: Context, args: TravelProgress, trip: Trip) -> None:
    """Refuse a trip before its first step. The part to go to is fixed now: healing may cross the map."""
    place = place_of(ctx, trip)
    args.begun = True
    if args.exit is None and (named := named_way_in(ctx, trip)):
        _, args.map, args.exit = named
    if args.exit is None and args.square is None:
        args.square = ctx.known_world.last_square(place)
        way_in = None if args.square else nearest_way_in(ctx, place)
        if not (way_in or (args.square and ctx.router.route({place.id: anywhere}))):
            raise Interrupted(why_no_route(ctx, place))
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
        heal_the_living_at(ctx, task, args.center)
        args.center = None


def go_to(ctx: Context, task: Task[TravelProgress, Any], trip: Trip) -> None:
    """Go to a trip's place. If walls or ledges divide it, go to the part that the player last stood in."""
    args, place = task.args, place_of(ctx, trip)
    _heal_first(ctx, task, trip)
    if args.arrived:
        return
    if args.exit is None and args.square is None and ctx.state.map_id() != place.id:
        if not (way_in := nearest_way_in(ctx, place)):
            raise Interrupted(why_no_route(ctx, place))
        _, args.map, args.exit = way_in
    if args.map is not None and args.exit is not None:
        leave_by(ctx, task, *exit_named(ctx, args.map, args.exit))
    elif args.square is not None:
        part = same_part(ctx, place, args.square)
        if args.part is None:
            args.part = ctx.router.route({place.id: part}) is not None
        walk_to(ctx, task, {place.id: part if args.part else anywhere})
    args.arrived = True


def _find(ctx: Context, place: Map, name: str) -> MapObject | None:
    """The object of that name, if it is to be seen there now."""
    hidden = ctx.state.toggles()
    present = (obj for obj in place.objects if obj.is_shown(hidden))

    def names(obj: MapObject) -> list[str]:
        titles = (alias.target for alias in leader_aliases(ctx, obj))
        return [obj.name, proper_name(ctx.atlas, place, obj), species_of(ctx, obj), *titles]

    return next((obj for obj in present if fold(name) in map(fold, names(obj))), None)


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
    """A person is talked to, and an exit taken. At anything else, and at a counter, it only stands ready."""
    args, trip = task.args, task.value
    place = place_of(ctx, trip)
    if trip.target and not args.begun and (way := exit_of(ctx, trip)):
        args.map, args.exit, args.leaves = place.id, way.name, True
    if args.leaves or not trip.target:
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
    place, named = place_of(ctx, trip), named_way_in(ctx, trip)
    route = named[0] if named else route_to(ctx, place)
    crossed = dict.fromkeys(ctx.atlas.map(leg.landing.map).name for leg in route.legs)
    through = label(*(name for name in crossed if name != place.name))
    jumps = " and ".join(route.jumps)
    return label(f"about {route.cost} steps", jumps and f"by {jumps}", through and f"through {through}")
