"""A level of help: where a game's rows come from, and what is answered without asking."""

from typing import Protocol

from cyoa_agent.console.dialogue import Message
from cyoa_agent.decision import Outcome
from cyoa_agent.game.leads import note_leads
from cyoa_agent.game.session import run_on
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.menu import Menu
from cyoa_agent.menus.registry import handler_for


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


class ByMenu:
    def __init__(self, driver: Driver) -> None:
        self._driver = driver

    def run_on(self, outcome: Outcome) -> tuple[Menu, Outcome]:
        menu, outcome = run_on(self._driver, outcome)
        if menu.kind == "overworld":
            note_leads(self._driver, menu)
        return menu, outcome

    def menu(self) -> Menu:
        make_menu, _ = handler_for(self._driver.wait)
        assert make_menu is not None
        return make_menu(self._driver)

    def take_messages(self) -> list[Message]:
        return self._driver.console.dialogue.take()

    def saw(self, outcome: Outcome) -> None:
        pass

    def image(self) -> None:
        return None

    def close(self) -> None:
        pass


def level_of(driver: Driver) -> Level:
    """The level that the game's journal names."""
    assist = driver.journal.get("assist", "menu")
    if assist == "menu":
        return ByMenu(driver)
    from cyoa_agent.assist.level import ByHand

    return ByHand(driver, assist == "navigator", not driver.journal.get("no_text_advance"))
