"""What `--assist` changes: where a decision's rows come from, and what is answered without asking."""

from typing import TYPE_CHECKING, Protocol

from cyoa_agent.core.outcome import Change, Outcome
from cyoa_agent.games.gen1.navigator.mode import ManualMode
from cyoa_agent.levels import keys
from cyoa_agent.levels.backend import Message
from cyoa_agent.levels.menu.exits import note_unexplored
from cyoa_agent.levels.menu.level import present_menu, run_on
from cyoa_agent.levels.menu.tasks import Context, Menu

if TYPE_CHECKING:
    from cyoa_agent.games.gen1.navigator.screenshot import Camera


class Mode(Protocol):
    def run_on(self, outcome: Outcome) -> tuple[Menu, Outcome]:
        """After an action, play on to the next decision."""

    def menu(self) -> Menu:
        """The decision at the present wait."""

    def end_action(self, changes: tuple[Change, ...]) -> list[Message]:
        """Given what an action changed, return the dialogue to report with it."""


class MenuMode:
    """`--assist menu`: a row is a whole job, and the harness answers whatever is no real choice."""

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx

    def run_on(self, outcome: Outcome) -> tuple[Menu, Outcome]:
        menu, outcome = run_on(self._ctx, outcome)
        if menu.kind == "overworld":
            note_unexplored(self._ctx, menu)
        return menu, outcome

    def menu(self) -> Menu:
        return present_menu(self._ctx)

    def end_action(self, changes: tuple[Change, ...]) -> list[Message]:
        return self._ctx.console.dialogue.take()


def mode_of(ctx: Context) -> Mode:
    assist = ctx.harness_state.get(keys.ASSIST, "menu")
    if assist == "menu":
        return MenuMode(ctx)

    return ManualMode(ctx, assist == "navigator", not ctx.harness_state.get(keys.NO_TEXT_ADVANCE))


def camera_of(ctx: Context, data: bytes) -> "Camera | None":
    """None with `--assist menu`, which shows no picture, and so needs no second emulator."""
    assist = ctx.harness_state.get(keys.ASSIST, "menu")
    if assist == "menu":
        return None
    from cyoa_agent.games.gen1.navigator.screenshot import Camera

    return Camera(ctx, data, draws_grid=assist == "navigator")
