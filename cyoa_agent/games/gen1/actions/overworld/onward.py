"""Going on through gates, tunnels and stairs, for as long as there is only one way that is new."""

from dataclasses import dataclass, field, replace

from cyoa_agent.core.decision import Row
from cyoa_agent.core.obstacle import ObstacleKind
from cyoa_agent.core.trip import Trip, TripValue
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.registry import routine
from cyoa_agent.games.gen1.actions.core.task import Result, Task, TaskEnded, done
from cyoa_agent.games.gen1.actions.core.wording import label
from cyoa_agent.games.gen1.actions.movement.reachability import Reachability
from cyoa_agent.games.gen1.actions.movement.route import exit_named, leave_by
from cyoa_agent.games.gen1.actions.movement.tolls import toll_words
from cyoa_agent.games.gen1.actions.overworld.leads import note_in_passing
from cyoa_agent.games.gen1.actions.overworld.pokecenter import nurse_of
from cyoa_agent.games.gen1.actions.overworld.travel import TravelProgress, go_to, known_places, travel_rows
from cyoa_agent.games.gen1.rom.maps import Map
from cyoa_agent.games.gen1.world.exits import Exit
from cyoa_agent.games.gen1.world.known_world import is_item, is_person
from cyoa_agent.support.names import leads_to


@dataclass(kw_only=True)
class OnwardProgress(TravelProgress):
    """Once it has `arrived` where the row's value says, `map` and `exit` are the exit that it is taking."""

    first: str | None = None
    """The only untried exit, if the row has one to take with no value."""
    crossed: list[tuple[int, list[str]]] = field(default_factory=list)
    """Each map that it has gone on from, with the people within reach there."""
    speaker: str | None = None
    """Who has spoken first."""


def _untried(ctx: ActionContext, reach: Reachability) -> list[Exit]:
    """The exits of this map that the player has neither taken nor just been turned back at."""
    known_world, place = ctx.known_world, reach.layout.map
    tried = known_world.tried(place)
    return [
        way
        for way in reach.layout.exits
        if f"go:{way.name}" not in tried and not known_world.is_refused(place, way)
    ]


def _within_reach(reach: Reachability, ways: list[Exit]) -> list[Exit]:
    return [way for way in ways if reach.layout.is_open(way) and reach.can_reach(reach.layout.exits[way])]


def _needs_asking(ctx: ActionContext, place: Map, way: Exit) -> bool:
    """Whether taking an exit costs something, or cannot be undone."""
    return (
        way.kind == "hole" or ctx.known_world.is_final(place, way) or bool(toll_words(ctx, place, way.name))
    )


def trip_rows(ctx: ActionContext, menu: Menu) -> None:
    """`onward`, `travel` and `distance`, which take the same places."""
    safari = ctx.profile.safari
    zone = safari.zone if safari and not ctx.reader.flag("in_safari") else ()
    final = (row.target for row in menu.rows if row.verb == "go" and row.irreversible)
    places = replace(known_places(ctx), costly=(*zone, *ctx.profile.barred_exits, *final))
    _onward_row(ctx, menu, places)
    travel_rows(ctx, menu, places)


def _onward_row(ctx: ActionContext, menu: Menu, places: TripValue) -> None:
    reach = Reachability(ctx)
    ways = _within_reach(reach, _untried(ctx, reach))
    only = ways[0].name if len(ways) == 1 and not _needs_asking(ctx, reach.layout.map, ways[0]) else None
    exits = (row.target for row in menu.rows if row.verb == "go")
    value = replace(places, required=not only, options=tuple(dict.fromkeys([*exits, *places.options])))
    by = (f"by row {number}" for number, row in enumerate(menu.rows, 1) if row.id == f"go:{only}")
    row = Row("onward", label=next(by, ""), value=value)
    menu.add(row, onward, OnwardProgress(first=only))


def _next_exit(ctx: ActionContext, args: OnwardProgress) -> Exit | str:
    """The exit to go on by, or else why the player should decide."""
    reach = Reachability(ctx)
    layout, place = reach.layout, reach.layout.map
    objects = [obj for obj, at in ctx.reader.objects().items() if reach.can_reach(layout.beside(obj, at))]
    untried = _untried(ctx, reach)
    ways = _within_reach(reach, untried)
    if args.speaker:
        return f"{args.speaker} spoke"
    if len(ways) > 1:
        return "the way forks"
    if any(is_item(ctx.profile, place, obj) for obj in objects):
        return "an item lies here"
    for way in (way for way in untried if way not in ways):
        blocked_by = reach.obstacles.at_exit(way) or reach.obstacles.before(layout.exits[way])
        if blocked_by.kind is ObstacleKind.SPRITE:
            return str(reach.with_remedy(blocked_by))
    if not ways:
        return "no untried exit is open"
    if nurse_of(ctx.cartridge, place):
        return "you can heal here"
    if _needs_asking(ctx, place, ways[0]):
        return f"go:{ways[0].name} is yours to decide"
    note_in_passing(ctx)
    args.crossed.append((place.id, [obj.name for obj in objects if is_person(ctx.profile, obj)]))
    return ways[0]


def _note_speaker(ctx: ActionContext, args: OnwardProgress) -> None:
    """A trainer's challenge does not count: the battle is the decision, and it has been had."""
    for message in ctx.console.dialogue.peek():
        obj = ctx.speaker_of(message)
        nurse = nurse_of(ctx.cartridge, ctx.cartridge.map(message.map))
        if obj and is_person(ctx.profile, obj) and not obj.trainer and obj != nurse:
            args.speaker = args.speaker or obj.name


def _report(ctx: ActionContext, args: OnwardProgress, why: str) -> str:
    crossed = []
    for number, people in args.crossed:
        place = ctx.cartridge.map(number)
        met = [*ctx.known_world.tried(place), args.speaker]
        passed = label(*(name for name in people if name not in met))
        crossed.append(f"{place.name} (passing {passed})" if passed else place.name)
    return f"through {label(*crossed)}; {why}" if crossed else why


def _set_out(ctx: ActionContext, task: Task[OnwardProgress]) -> None:
    """Take the first exit, or travel to the first place. An exit of this map wins over the place's name."""
    args, trip = task.args, Trip.of(task.value or task.args.first or "")
    if not args.begun:
        reach = Reachability(ctx)
        named = [way for way in reach.layout.exits if way.name == trip.place]
        if _within_reach(reach, named) or (named and trip.place != leads_to(trip.place)):
            args.map, args.exit = reach.layout.map.id, trip.place
    go_to(ctx, task, trip)
    args.map = args.exit = None


def _go_on(ctx: ActionContext, task: Task[OnwardProgress]) -> str:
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
        args.map, args.exit = ctx.reader.byte("map"), way.name


@routine("onward", resumes=True)
def onward(ctx: ActionContext, task: Task[OnwardProgress]) -> Result:
    try:
        result = done(_go_on(ctx, task))
    except TaskEnded as ended:
        result = ended.result
    finally:
        _note_speaker(ctx, task.args)  # What was said before a battle is gone when the task resumes.
    return result._replace(detail=_report(ctx, task.args, result.detail))
