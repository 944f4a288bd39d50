"""One press of one button."""

from cyoa_agent.console.inputs import BUTTONS, DOWN, LEFT, RIGHT, SELECT, UP, A, B
from cyoa_agent.decision import Row
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.menu import Menu
from cyoa_agent.menus.registry import routine
from cyoa_agent.menus.task import Result, Task, done

_ORDER = ("A", "B", "Up", "Down", "Left", "Right", "Start", "Select")
_PAD = UP | DOWN | LEFT | RIGHT
_HEEDED = {
    "text": A | B,
    "quantity": A | B | UP | DOWN,
    "fly": A | B | UP | DOWN,
    "options": 0xFF & ~SELECT,
}
"""After any other button, these waits go on without passing their hook again."""


def press_rows(menu: Menu) -> None:
    for name in _ORDER:
        menu.add(Row("press", name), "press", button=name.lower())


@routine("press")
def press(driver: Driver, task: Task) -> Result:
    """In the overworld a direction is held for one whole step, so it never just turns the player."""
    console, button = driver.console, BUTTONS[task.args["button"]]
    if driver.at("overworld") and button & _PAD:
        before = driver.atlas.spot()
        console.step(button)
        console.proceed()
        stayed = driver.at("overworld") and driver.atlas.spot() == before
        return done(f"you face {task.args['button']}, where something is in the way" if stayed else "")
    if button & _HEEDED.get(driver.wait.kind, button):
        console.press(button)
    else:
        console.press_in_vain(button)
    return done()
