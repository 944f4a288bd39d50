"""Questions, and any menu that no capability claims."""

from cyoa_agent.console.inputs import B
from cyoa_agent.decision import Row
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.menu import OPEN, Menu
from cyoa_agent.menus.registry import reflex, routine, screen
from cyoa_agent.menus.task import Result, Task, done
from cyoa_agent.support.names import camel, number_twins


@screen("yes_no")
def question(driver: Driver) -> Menu:
    menu = Menu("question")
    menu.add(Row("yes"), "pick", index=0)
    menu.add(Row("no"), "pick", index=1)
    return menu


@screen("other")
def unforeseen(driver: Driver) -> Menu:
    """A menu of what is on the screen."""
    menu, entries = Menu("menu"), driver.menu_entries()
    names = number_twins([camel(entry) or "Entry" for entry in entries])
    for index, name in enumerate(names):
        if name not in ("Cancel", "Quit"):
            menu.add(Row("choose", name), "pick", index=index)
    menu.add(Row("leave"), "cancel")
    return menu


@reflex("start")
@reflex("list")
@reflex("party")
@reflex("member")
@reflex("use_toss")
@reflex("quantity")
@reflex("fly")
@reflex("town_map")
def close(driver: Driver) -> None:
    """A menu that a routine opened and no longer needs."""
    driver.press(B)


@routine("pick")
def pick(driver: Driver, task: Task) -> Result:
    driver.pick(task.args["index"])
    return done()


@routine("cancel")
def cancel(driver: Driver, task: Task) -> Result:
    driver.press(B)
    return done()


@routine(OPEN)
def open_submenu(driver: Driver, task: Task) -> Result:
    driver.journal.set("submenu", task.args["submenu"])
    return done()
