"""A level of help: where a game's rows come from, and what is answered without asking."""

from typing import Protocol

from cyoa_agent.decision import Outcome
from cyoa_agent.gen1.actions.core.context import ActionContext
from cyoa_agent.gen1.actions.core.menu import Menu
from cyoa_agent.gen1.actions.core.registry import handler_for
from cyoa_agent.gen1.actions.executor import run_on
from cyoa_agent.gen1.observe.unexplored import note_leads
from cyoa_agent.gen1.state import keys
from cyoa_agent.gen1.sync.dialogue import Message


class Level(Protocol):
    def run_on(self, outcome: Outcome) -> tuple[Menu, Outcome]:
        """After an action, play on to the next decision."""

    def menu(self) -> Menu:
        """The decision at the present wait."""

    def take_messages(self) -> list[Message]: ...

    def saw(self, outcome: Outcome) -> None:
        """Take note of all that came of an action."""

    def image(self) -> bytes | None: ...

    def close(self) -> None: ...


class MenuMode:
    def __init__(self, ctx: ActionContext) -> None:
        self._ctx = ctx

    def run_on(self, outcome: Outcome) -> tuple[Menu, Outcome]:
        menu, outcome = run_on(self._ctx, outcome)
        if menu.kind == "overworld":
            note_leads(self._ctx, menu)
        return menu, outcome

    def menu(self) -> Menu:
        make_menu, _ = handler_for(self._ctx.wait)
        assert make_menu is not None
        return make_menu(self._ctx)

    def take_messages(self) -> list[Message]:
        return self._ctx.console.dialogue.take()

    def saw(self, outcome: Outcome) -> None:
        pass

    def image(self) -> None:
        return None

    def close(self) -> None:
        pass


def level_of(ctx: ActionContext) -> Level:
    """The level that the game's journal names."""
    assist = ctx.harness_state.get(keys.ASSIST, "menu")
    if assist == "menu":
        return MenuMode(ctx)
    from cyoa_agent.gen1.navigator.mode import ManualMode

    return ManualMode(ctx, assist == "navigator", not ctx.harness_state.get(keys.NO_TEXT_ADVANCE))
