"""Menus of things to read about: the blackboard, the link cable help, Bill's list, the badges."""

from cyoa_agent.console.inputs import LEFT, RIGHT, B
from cyoa_agent.decision import Row
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.menu import Menu
from cyoa_agent.menus.registry import reflex, routine, screen
from cyoa_agent.menus.task import Result, Task, done
from cyoa_agent.support.names import camel

_BOARD_COLUMNS = (1, 6)
_BOARD_WORD = 4


def _topic_menu(topics: list[str]) -> Menu:
    """The game asks again after each topic. A row reads and then leaves, so that one decision does."""
    menu = Menu("menu")
    menu.add(Row("read", label="all of them"), "read_topics", topics=list(range(len(topics))))
    for index, topic in enumerate(topics):
        menu.add(Row("read", camel(topic)), "read_topics", topics=[index])
    menu.add(Row("leave"), "cancel")
    return menu


@reflex("yes_no", "pages")
def turn_page(driver: Driver) -> None:
    driver.answer(yes=True)


@screen("topics")
def topics(driver: Driver) -> Menu:
    return _topic_menu(driver.menu_entries()[:-1])


@screen("list", "badges")
def badges(driver: Driver) -> Menu:
    return _topic_menu(driver.facts["badges"])


@screen("blackboard")
def blackboard(driver: Driver) -> Menu:
    reader = driver.reader
    rows = [reader.byte("menu_top") + 2 * entry for entry in range(reader.byte("cursor_last") + 1)]
    words = [reader.screen_row(row, x + 1, x + 1 + _BOARD_WORD) for x in _BOARD_COLUMNS for row in rows]
    return _topic_menu(words[:-1])


@routine("read_topics")
def read_topics(driver: Driver, task: Task) -> Result:
    kind = driver.wait.kind
    for index in task.args["topics"]:
        driver.pick(_reach_column(driver, index) if kind == "blackboard" else index)
        driver.expect(kind)
    driver.press(B)
    return done()


def _reach_column(driver: Driver, index: int) -> int:
    column, entry = divmod(index, driver.reader.byte("cursor_last") + 1)
    if driver.reader.byte("menu_left") != _BOARD_COLUMNS[column]:
        driver.press(RIGHT if column else LEFT)
    return entry
