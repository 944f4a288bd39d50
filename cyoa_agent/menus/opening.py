"""From power-on to a game in progress, which is also the way back in after the credits."""

from cyoa_agent.console.console import Stall
from cyoa_agent.console.inputs import BUTTONS, A, B
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.registry import reflex
from cyoa_agent.menus.saving import recall_towns


@reflex("intro")
@reflex("continue")
def skip(driver: Driver) -> None:
    driver.press(A)


@reflex("main")
def begin(driver: Driver) -> None:
    """The entries are Continue if there is a save, New Game, and Option."""
    if driver.reader.has("options") and driver.reader.byte("options") != driver.facts["options"]["result"]:
        driver.pick(driver.reader.byte("cursor_last"))
        return
    driver.console.idle(driver.journal.get("seed", 0))
    driver.journal.set("seed", None)
    driver.journal.set("intent", None)  # Whatever was under way ended with the credits.
    recall_towns(driver)
    driver.pick(0)


@reflex("options")
def set_options(driver: Driver) -> None:
    """A press with a mask is made only while those bits of the options are not as wanted."""
    wanted = driver.facts["options"]["result"]
    for name, mask in driver.facts["options"]["presses"]:
        if not mask or (driver.reader.byte("options") ^ wanted) & mask:
            driver.press(BUTTONS[name])
    if driver.reader.byte("options") != wanted:
        raise Stall("the options did not take")
    driver.press(B)
