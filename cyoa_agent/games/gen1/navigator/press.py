"""One press of one button."""

from dataclasses import dataclass

from cyoa_agent.emulator.inputs import BUTTONS, DOWN, LEFT, RIGHT, SELECT, UP, A, B
from cyoa_agent.games.gen1.console import Gen1Console
from cyoa_agent.levels.backend import Screen
from cyoa_agent.levels.manual.grid import press_rows
from cyoa_agent.levels.menu.tasks import Args, Context, Menu, Result, Task, done, routine

_PAD = UP | DOWN | LEFT | RIGHT
_ACCEPTED_BUTTONS = {
    "text": A | B,
    "quantity": A | B | UP | DOWN,
    "fly": A | B | UP | DOWN,
    "options": 0xFF & ~SELECT,
}
"""After any other button, these waits go on without passing their hook again."""


@dataclass(kw_only=True)
class PressArgs(Args):
    button: str


def console_of(ctx: Context) -> Gen1Console:
    assert isinstance(ctx.console, Gen1Console)
    return ctx.console


def add_press_rows(menu: Menu) -> None:
    for row in press_rows(BUTTONS):
        menu.add(row, press, PressArgs(button=row.target.lower()))


@routine("press")
def press(ctx: Context, task: Task[PressArgs]) -> Result:
    """In the overworld a direction is held for one whole step, so it never just turns the player."""
    console, button = console_of(ctx), BUTTONS[task.args.button]
    if ctx.at(Screen.OVERWORLD) and button & _PAD:
        before = ctx.known_world.location()
        console.step(button)
        console.proceed()
        stayed = ctx.at(Screen.OVERWORLD) and ctx.known_world.location() == before
        return done(f"you face {task.args.button}, where something is in the way" if stayed else "")
    if button & _ACCEPTED_BUTTONS.get(ctx.console.wait.kind, button):
        console.press(button, may_be_ignored=console.is_at_menu and not button & (A | B))
    else:
        console.tap(button)
    return done()
