"""The navigator and buttons levels, where every wait of the game but plain text is the player's."""

from cyoa_agent.assist import marks
from cyoa_agent.assist.camera import Camera
from cyoa_agent.assist.navigating import walk_row
from cyoa_agent.assist.overlay import draw_overlay, enlarged
from cyoa_agent.assist.pressing import press_rows
from cyoa_agent.assist.sight import Sight
from cyoa_agent.console.dialogue import Message
from cyoa_agent.decision import Kind, Outcome
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.menu import Menu
from cyoa_agent.menus.registry import handler_for

_BEFORE_THE_GAME = ("intro", "main", "options", "continue")
_KINDS: dict[str, Kind] = {"overworld": "overworld", "yes_no": "question", "keyboard": "naming"}
_BUTTONS_ZOOM = 3


class ByHand:
    def __init__(self, driver: Driver, navigates: bool, advances_text: bool) -> None:
        self._driver = driver
        self._navigates = navigates
        self._camera = Camera(driver.cartridge)
        console = driver.console
        if flowing := driver.journal.get("dialogue"):
            console.dialogue.restore(flowing)
        # A status page waits as text does, and is no use unless it is seen.
        driver.at_text = lambda: advances_text and driver.at("text") and console.dialogue.is_open()

    def run_on(self, outcome: Outcome) -> tuple[Menu, Outcome]:
        """The harness starts the game, so that a seed means the same at every level."""
        driver = self._driver
        driver.allow_frames()
        while driver.journal.get("started") is None and driver.at(*_BEFORE_THE_GAME):
            _, react = handler_for(driver.wait)
            assert react is not None
            react(driver)
        driver.journal.set("started", True)
        driver.advance()
        if self._navigates and driver.at("overworld"):
            marks.note_step(driver)
        return self.menu(), outcome

    def menu(self) -> Menu:
        driver, reader = self._driver, self._driver.reader
        menu = Menu("battle" if reader.byte("in_battle") else _KINDS.get(driver.wait.kind, "menu"))
        press_rows(menu)
        if self._navigates:
            if driver.at("overworld"):
                x, y = reader.square()
                menu.notes.append(f"Location: {x},{y}, facing {reader.facing().name.lower()}")
                walk_row(driver, menu)
                marks.label_row(driver, menu)
            marks.checkpoint_row(driver, menu)
        return menu

    def take_messages(self) -> list[Message]:
        """A message that is still on the screen is held back until it is whole."""
        dialogue = self._driver.console.dialogue
        messages = dialogue.take_finished() if self._driver.at("text") else dialogue.take()
        self._driver.journal.set("dialogue", dialogue.to_data())
        return messages

    def saw(self, outcome: Outcome) -> None:
        if self._navigates:
            marks.note_progress(self._driver, any(change.is_progress for change in outcome.changes))

    def image(self) -> bytes:
        driver = self._driver
        frame = self._camera.look(driver.console)
        if self._navigates and driver.at("overworld"):
            return draw_overlay(frame, Sight(driver), marks.trodden(driver), marks.labels(driver))
        return enlarged(frame, _BUTTONS_ZOOM)

    def close(self) -> None:
        self._camera.close()
