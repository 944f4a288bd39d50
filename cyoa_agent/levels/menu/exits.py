"""The rows that leave a map, and the record of what the player has seen on it and not tried."""

from cyoa_agent.core.decision import Row
from cyoa_agent.core.obstacle import CUT_OFF, TURNED_BACK
from cyoa_agent.core.values import Trip
from cyoa_agent.core.verbs import RowId
from cyoa_agent.levels.menu.reach import Reachability, Walk
from cyoa_agent.levels.menu.steps import toll_words
from cyoa_agent.levels.menu.talking import object_rows
from cyoa_agent.levels.menu.tasks import Context, MapArgs, Menu, Task, routine
from cyoa_agent.levels.menu.walking import exit_named, leave_by
from cyoa_agent.levels.menu.wording import label
from cyoa_agent.levels.world.layout import Layout
from cyoa_agent.levels.world.maps import Exit, Map, bearing

_REFUSED = "turned back, and nothing has changed since"


class ExitArgs(MapArgs):
    exit: str


def exit_rows(ctx: Context, menu: Menu) -> None:
    reach = Reachability(ctx)
    layout = reach.layout
    tried = ctx.known_world.tried(reach.layout.map)
    for way, sides in layout.shown_exits.items():
        if reason := reach.obstacles.at_exit(way):
            menu.deny(way.row_id, reason)
        elif walk := reach.walk(sides) or (way.row_id not in tried and reach.way_round(sides)):
            menu.add(_exit_row(ctx, layout, way, walk), go, ExitArgs(map=layout.map.id, exit=way.name))
        else:
            is_only = sum(other.landing.map == way.landing.map for other in layout.exits) == 1
            instead = Trip(way.row_id.subject) if is_only and reach.way_round(sides) else None
            menu.deny(way.row_id, reach.obstacle(sides), instead)


def _exit_row(ctx: Context, layout: Layout, way: Exit, walk: Walk) -> Row:
    known_world = ctx.known_world
    place = layout.map
    landing = known_world.landing(way)
    refused = known_world.is_refused(place, way)
    unseen = landing.map not in known_world.visited()
    untaken = way.row_id not in known_world.tried(place)
    toll, is_final = toll_words(ctx, place, way.name), known_world.is_final(place, way)
    is_swept = landing.map != way.landing.map and not is_final
    inside = [name for name in [known_world.name_beyond(way)] if name != way.row_id.subject]
    words = label(
        *inside,
        _kind(layout, way),
        bearing(way, layout.exits),
        *walk.words(),
        is_swept and f"a current carries you on to {ctx.atlas.map(landing.map).name}",
        toll,
        is_final and "no way back",
        _REFUSED if refused else "new" if unseen else _why_untried(ctx, place, way) if untaken else "",
    )
    figures = walk.figures(new=(unseen or untaken) and not refused, refused=refused)
    aliases, is_costly = tuple(RowId("go", name) for name in inside), gives_up_something(ctx, place, way)
    return Row("go", way.name, words, figures=figures, aliases=aliases, irreversible=is_costly)


def _why_untried(ctx: Context, place: Map, way: Exit) -> str:
    goals, tried = ctx.facts.boulder_goals.get(place.name, {}), ctx.known_world.tried(place)
    has_fallen = any(goal.at in way.squares and f"push:{name}" in tried for name, goal in goals.items())
    return "a boulder fell here" if has_fallen else "untaken"


def gives_up_something(ctx: Context, place: Map, way: Exit) -> bool:
    """Whether an exit costs money, or shuts the way back. The only way out of a room gives up nothing."""
    barred = ctx.facts.barred_exits.get(place.name, ())
    is_only = all(other is way or other.name in barred for other in ctx.atlas.exits(place))
    return bool(toll_words(ctx, place, way.name)) or (ctx.known_world.is_final(place, way) and not is_only)


def _kind(layout: Layout, way: Exit) -> str:
    if way.kind == "ferry":
        return "ferry"
    if way.direction:
        return way.direction.compass
    if way.kind != "warp":
        return "one-way drop" if way.kind == "hole" else "elevator"
    return "warp" if layout.terrain.bit(way.squares[0]) & layout.terrain.pads else ""


@routine("go", resumes=True)
def go(ctx: Context, task: Task[ExitArgs]) -> None:
    leave_by(ctx, task, *exit_named(ctx, task.args.map, task.args.exit))


LEAD_VERBS = ("go", "talk", "take", "use")


def note_unexplored(ctx: Context, menu: Menu) -> None:
    """Store this map's untried rows. One that was reachable stays so while the player is cut off from it."""
    here = ctx.state.map_id()
    earlier, unexplored = dict(ctx.known_world.leads(here)), {}
    for row in menu.rows:
        if row.verb in LEAD_VERBS and row.target and (row.figures.get("new") or row.figures.get("refused")):
            unexplored[row.id] = str(TURNED_BACK) if row.figures.get("refused") else ""
        elif row.verb == "take" and row.target:
            unexplored[row.id] = ""
    for denied in menu.unavailable:
        if denied.id.verb in LEAD_VERBS:
            elsewhere = denied.blocked_by and denied.blocked_by.is_elsewhere
            unexplored[denied.id] = earlier.get(denied.id, str(CUT_OFF)) if elsewhere else denied.reason
    ctx.known_world.note_leads(here, unexplored)


def note_in_passing(ctx: Context) -> None:
    """The same for a map that the player crosses with no turn there."""
    menu = Menu("overworld")
    exit_rows(ctx, menu)
    object_rows(ctx, menu)
    note_unexplored(ctx, menu)


def safari_note(ctx: Context, menu: Menu) -> None:
    state = ctx.state
    if state.flag("in_safari"):
        steps, balls = state.safari_left()
        menu.notes.append(f"Safari game: {steps} steps and {balls} balls left; leaving the zone ends it.")
