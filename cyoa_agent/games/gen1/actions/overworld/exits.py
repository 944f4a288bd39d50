"""Leaving the map by an exit."""

from dataclasses import dataclass

from cyoa_agent.core.decision import Row
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.registry import routine
from cyoa_agent.games.gen1.actions.core.task import MapArgs, Result, Task, done
from cyoa_agent.games.gen1.actions.core.wording import label
from cyoa_agent.games.gen1.actions.movement.reachability import Reachability, Walk
from cyoa_agent.games.gen1.actions.movement.route import exit_named, leave_by
from cyoa_agent.games.gen1.actions.movement.tolls import toll_words
from cyoa_agent.games.gen1.world.exits import Exit, bearing
from cyoa_agent.games.gen1.world.layout import Layout
from cyoa_agent.support.names import leads_to

_REFUSED = "turned back, and nothing has changed since"


@dataclass(kw_only=True)
class ExitArgs(MapArgs):
    exit: str


def exit_rows(ctx: ActionContext, menu: Menu) -> None:
    reach = Reachability(ctx)
    layout = reach.layout
    tried = ctx.known_world.tried(reach.layout.map)
    for way, sides in (layout.with_gates_open().exits | layout.exits).items():
        if reason := reach.obstacles.at_exit(way):
            menu.deny(f"go:{way.name}", reason)
        elif walk := reach.walk(sides) or (f"go:{way.name}" not in tried and reach.way_round(sides)):
            menu.add(_exit_row(ctx, layout, way, walk), go, ExitArgs(map=layout.map.id, exit=way.name))
        else:
            is_only = sum(other.landing.map == way.landing.map for other in layout.exits) == 1
            instead = f"travel {leads_to(way.name)}" if is_only and reach.way_round(sides) else ""
            menu.deny(f"go:{way.name}", reach.obstacle(sides), instead)


def _exit_row(ctx: ActionContext, layout: Layout, way: Exit, walk: Walk) -> Row:
    known_world = ctx.known_world
    place = layout.map
    landing = known_world.landing(way)
    refused = known_world.is_refused(place, way)
    unseen = landing.map not in known_world.visited()
    untaken = f"go:{way.name}" not in known_world.tried(place)
    toll, is_final = toll_words(ctx, place, way.name), known_world.is_final(place, way)
    words = label(
        _kind(layout, way),
        bearing(way, layout.exits),
        *walk.words(),
        landing.map != way.landing.map
        and f"a current carries you on to {ctx.cartridge.map(landing.map).name}",
        toll,
        is_final and "no way back",
        _REFUSED if refused else "new" if unseen else "not taken yet" if untaken else "",
    )
    figures = walk.figures(new=(unseen or untaken) and not refused, refused=refused)
    return Row("go", way.name, words, figures=figures, irreversible=bool(toll or is_final))


def _kind(layout: Layout, way: Exit) -> str:
    if way.direction:
        return way.direction.compass
    if way.kind != "warp":
        return "one-way drop" if way.kind == "hole" else "elevator"
    pad = layout.cartridge.profile.pad_tiles.get(layout.map.tileset.id)
    return "teleport pad" if layout.terrain.tile(way.squares[0]) == pad else ""


@routine("go", resumes=True)
def go(ctx: ActionContext, task: Task[ExitArgs]) -> Result:
    leave_by(ctx, task, *exit_named(ctx, task.args.map, task.args.exit))
    return done()
