"""Menus of things to read about: the blackboard, the link cable help, Bill's list, the badges."""

from dataclasses import dataclass

from cyoa_agent.core.decision import Row
from cyoa_agent.emulator.inputs import LEFT, RIGHT, B
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.prompts import cancel
from cyoa_agent.games.gen1.actions.core.registry import auto_answer, routine, screen
from cyoa_agent.games.gen1.actions.core.task import Args, Result, Task, done
from cyoa_agent.support.names import camel

_BOARD_COLUMNS = (1, 6)
_BOARD_WORD = 4


@dataclass(kw_only=True)
class TopicArgs(Args):
    topics: list[int]


def _topic_menu(topics: list[str]) -> Menu:
    """The game asks again after each topic. A row reads and then leaves, so that one decision does."""
    menu = Menu("menu")
    menu.add(Row("read", label="all of them"), read_topics, TopicArgs(topics=list(range(len(topics)))))
    for index, topic in enumerate(topics):
        menu.add(Row("read", camel(topic)), read_topics, TopicArgs(topics=[index]))
    menu.add(Row("leave"), cancel)
    return menu


@auto_answer("yes_no", "pages")
def turn_page(ctx: ActionContext) -> None:
    ctx.answer(yes=True)


@screen("topics")
def topics(ctx: ActionContext) -> Menu:
    return _topic_menu(ctx.menu_entries()[:-1])


@screen("list", "badges")
def badges(ctx: ActionContext) -> Menu:
    return _topic_menu(list(ctx.profile.badges))


@screen("blackboard")
def blackboard(ctx: ActionContext) -> Menu:
    reader = ctx.reader
    rows = [reader.byte("menu_top") + 2 * entry for entry in range(reader.byte("cursor_last") + 1)]
    words = [reader.screen_row(row, x + 1, x + 1 + _BOARD_WORD) for x in _BOARD_COLUMNS for row in rows]
    return _topic_menu(words[:-1])


@routine("read_topics")
def read_topics(ctx: ActionContext, task: Task[TopicArgs]) -> Result:
    kind = ctx.wait.kind
    for index in task.args.topics:
        ctx.pick(_reach_column(ctx, index) if kind == "blackboard" else index)
        ctx.expect(kind)
    ctx.press(B)
    return done()


def _reach_column(ctx: ActionContext, index: int) -> int:
    column, entry = divmod(index, ctx.reader.byte("cursor_last") + 1)
    if ctx.reader.byte("menu_left") != _BOARD_COLUMNS[column]:
        ctx.press(RIGHT if column else LEFT)
    return entry
