"""`onward`: from exit to exit, for as long as only one way is new."""

from dataclasses import field, replace
from typing import Any

from cyoa_agent.core.decision import Row, Value
from cyoa_agent.core.obstacle import ObstacleKind
from cyoa_agent.core.values import Trip
from cyoa_agent.levels.backend import Failed, Interrupted
from cyoa_agent.levels.menu.exits import gives_up_something, note_in_passing
from cyoa_agent.levels.menu.healing import nurse_of
from cyoa_agent.levels.menu.reach import Reachability
from cyoa_agent.levels.menu.tasks import Context, Menu, Task, routine
from cyoa_agent.levels.menu.travel import TravelProgress, go_to
from cyoa_agent.levels.menu.walking import exit_named, leave_by
from cyoa_agent.levels.menu.wording import label
from cyoa_agent.levels.world.known_world import is_person, special_verb
from cyoa_agent.levels.world.maps import Exit, Map
from cyoa_agent.support.names import without_suffix


class OnwardProgress(TravelProgress):
    """Once it has `arrived` where the row's value says, `map` and `exit` are the exit that it is taking."""

    first: str | None = None
    """The only untried exit, if the row has one to take with no value."""
    crossed: list[tuple[int, list[str]]] = field(default_factory=list)
    """Each map that it has gone on from, with the people within reach there."""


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
    return way.kind == "hole" or gives_up_something(ctx, place, way)


def onward_row(ctx: Context, menu: Menu, places: Value) -> None:
    reach = Reachability(ctx)
    ways = _within_reach(reach, _untried(ctx, reach))
    only = ways[0].name if len(ways) == 1 and not _needs_asking(ctx, reach.layout.map, ways[0]) else None
    exits = [*(way.name for way in ways), *(row.target for row in menu.rows if row.verb == "go")]
    value = replace(places, required=not only, options=tuple(dict.fromkeys([*exits, *places.options])))
    row = Row("onward", label=f"by go:{only}" if only else "", value=value)
    menu.add(row, onward, OnwardProgress(first=only))


def _next_exit(ctx: Context, args: OnwardProgress) -> Exit | str:
    """The exit to go on by, or else why the player should decide."""
    reach = Reachability(ctx)
    layout, place = reach.layout, reach.layout.map
    objects = [obj for obj, at in ctx.state.objects().items() if reach.can_reach(layout.beside(obj, at))]
    untried = _untried(ctx, reach)
    ways = _within_reach(reach, untried)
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
    if _needs_asking(ctx, place, ways[0]) or ctx.known_world.is_final(place, ways[0]):
        return f"go:{ways[0].name} is yours to decide"
    note_in_passing(ctx)
    args.crossed.append((place.id, [obj.name for obj in objects if is_person(ctx.facts, obj)]))
    return ways[0]


def _report(ctx: Context, args: OnwardProgress, why: str) -> str:
    crossed = []
    for number, people in args.crossed:
        place = ctx.atlas.map(number)
        met = ctx.known_world.tried(place)
        passed = label(*(name for name in people if name not in met and f"beat:{name}" not in met))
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
        if isinstance(way := _next_exit(ctx, args), str):
            return way
        args.map, args.exit = ctx.state.map_id(), way.name


@routine("onward", resumes=True)
def onward(ctx: Context, task: Task[OnwardProgress, Trip | None]) -> str:
    try:
        return _report(ctx, task.args, _go_on(ctx, task))
    except (Interrupted, Failed) as why:
        raise type(why)(_report(ctx, task.args, str(why))) from None
