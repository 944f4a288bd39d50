"""Yes-or-no questions, and the fallback for a menu that no capability handles."""

from dataclasses import dataclass

from cyoa_agent.core.decision import Row
from cyoa_agent.emulator.inputs import B
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.registry import auto_answer, routine, screen
from cyoa_agent.games.gen1.actions.core.task import Args, Result, Task, done
from cyoa_agent.support.names import camel, number_duplicates

_WAIT_FRAMES = 120


@dataclass(kw_only=True)
class PickArgs(Args):
    index: int


@screen("yes_no")
def question(ctx: ActionContext) -> Menu:
    menu = Menu("question")
    menu.add(Row("yes"), pick, PickArgs(index=0))
    menu.add(Row("no"), pick, PickArgs(index=1))
    return menu


@screen("other")
def unknown_menu(ctx: ActionContext) -> Menu:
    """A row for each entry on the screen."""
    menu = Menu("menu")
    entries = ctx.menu_entries()
    names = number_duplicates([camel(entry) or "Entry" for entry in entries])
    for index, name in enumerate(names):
        if name not in ("Cancel", "Quit"):
            menu.add(Row("choose", name), pick, PickArgs(index=index))
    menu.add(Row("leave"), cancel)
    return menu


@auto_answer("start")
@auto_answer("list")
@auto_answer("party")
@auto_answer("member")
@auto_answer("use_toss")
@auto_answer("quantity")
@auto_answer("fly")
@auto_answer("town_map")
def close(ctx: ActionContext) -> None:
    """Close a menu that a routine left open."""
    ctx.press(B)


@routine("pick")
def pick(ctx: ActionContext, task: Task[PickArgs]) -> Result:
    ctx.pick(task.args.index)
    return done()


@routine("wait")
def wait(ctx: ActionContext, task: Task) -> Result:
    ctx.console.idle(_WAIT_FRAMES)
    return done()


@routine("cancel")
def cancel(ctx: ActionContext, task: Task) -> Result:
    ctx.press(B)
    return done()
