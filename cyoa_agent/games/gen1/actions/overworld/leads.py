"""Recording what the player has seen on this map and not tried."""

from cyoa_agent.core.obstacle import CUT_OFF, TURNED_BACK
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.overworld.exits import exit_rows
from cyoa_agent.games.gen1.actions.overworld.objects import object_rows

LEAD_VERBS = ("go", "talk", "take", "use")


def note_unexplored(ctx: ActionContext, menu: Menu) -> None:
    """Store this map's untried rows. One that was reachable stays so while the player is cut off from it."""
    here = ctx.reader.byte("map")
    earlier, unexplored = dict(ctx.known_world.leads(here)), {}
    for row in menu.rows:
        if row.verb in LEAD_VERBS and row.target and (row.figures.get("new") or row.figures.get("refused")):
            unexplored[row.id] = str(TURNED_BACK) if row.figures.get("refused") else ""
        elif row.verb == "take" and row.target:
            unexplored[row.id] = ""
    for denied in menu.unavailable:
        if denied.id.partition(":")[0] in LEAD_VERBS:
            elsewhere = denied.blocked_by and denied.blocked_by.is_elsewhere
            unexplored[denied.id] = earlier.get(denied.id, str(CUT_OFF)) if elsewhere else denied.reason
    ctx.known_world.note_leads(here, unexplored)


def note_in_passing(ctx: ActionContext) -> None:
    """The same for a map that the player crosses with no turn there."""
    menu = Menu("overworld")
    exit_rows(ctx, menu)
    object_rows(ctx, menu)
    note_unexplored(ctx, menu)
