"""The navigator and buttons levels, where every wait of the game but plain text is the player's."""

from cyoa_agent.decision import Kind, Outcome
from cyoa_agent.emulator.screenshot import Camera
from cyoa_agent.gen1.actions.core.context import ActionContext
from cyoa_agent.gen1.actions.core.menu import Menu
from cyoa_agent.gen1.actions.core.registry import handler_for
from cyoa_agent.gen1.navigator import annotations as marks
from cyoa_agent.gen1.navigator.grid import Sight
from cyoa_agent.gen1.navigator.overlay import draw_overlay, enlarged
from cyoa_agent.gen1.navigator.press import press_rows
from cyoa_agent.gen1.navigator.walk import walk_row
from cyoa_agent.gen1.state import keys
from cyoa_agent.gen1.sync.dialogue import Message

_BEFORE_THE_GAME = ("intro", "main", "options", "continue")
_KINDS: dict[str, Kind] = {"overworld": "overworld", "yes_no": "question", "keyboard": "naming"}
_BUTTONS_ZOOM = 3


class ManualMode:
    def __init__(self, ctx: ActionContext, navigates: bool, advances_text: bool) -> None:
        self._ctx = ctx
        self._navigates = navigates
        self._camera = Camera(ctx.cartridge)
        console = ctx.console
        if flowing := ctx.harness_state.get(keys.DIALOGUE):
            console.dialogue.restore(flowing)
        # A status page waits as text does, and is no use unless it is seen.
        ctx.at_text = lambda: advances_text and ctx.at("text") and console.dialogue.is_open()

    def run_on(self, outcome: Outcome) -> tuple[Menu, Outcome]:
        """The harness starts the game, so that a seed means the same at every level."""
        ctx = self._ctx
        ctx.allow_frames()
        while ctx.harness_state.get(keys.STARTED) is None and ctx.at(*_BEFORE_THE_GAME):
            _, react = handler_for(ctx.wait)
            assert react is not None
            react(ctx)
        ctx.harness_state.set(keys.STARTED, True)
        ctx.advance()
        if self._navigates and ctx.at("overworld"):
            marks.note_step(ctx)
        return self.menu(), outcome

    def menu(self) -> Menu:
        ctx, reader = self._ctx, self._ctx.reader
        menu = Menu("battle" if reader.byte("in_battle") else _KINDS.get(ctx.wait.kind, "menu"))
        press_rows(menu)
        if self._navigates:
            if ctx.at("overworld"):
                x, y = reader.square()
                menu.notes.append(f"Location: {x},{y}, facing {reader.facing().name.lower()}")
                walk_row(ctx, menu)
                marks.label_row(ctx, menu)
            marks.checkpoint_row(ctx, menu)
        return menu

    def take_messages(self) -> list[Message]:
        """A message that is still on the screen is held back until it is whole."""
        dialogue = self._ctx.console.dialogue
        messages = dialogue.take_finished() if self._ctx.at("text") else dialogue.take()
        self._ctx.harness_state.set(keys.DIALOGUE, dialogue.to_data())
        return messages

    def saw(self, outcome: Outcome) -> None:
        if self._navigates:
            marks.note_progress(self._ctx, any(change.is_progress for change in outcome.changes))

    def image(self) -> bytes:
        ctx = self._ctx
        frame = self._camera.look(ctx.console)
        if self._navigates and ctx.at("overworld"):
            return draw_overlay(frame, Sight(ctx), marks.trodden(ctx), marks.labels(ctx))
        return enlarged(frame, _BUTTONS_ZOOM)

    def close(self) -> None:
        self._camera.close()
