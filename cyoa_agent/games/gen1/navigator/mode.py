"""`--assist navigator` and `buttons`: the player answers every wait of the game, except plain text."""

from cyoa_agent.core.decision import Kind
from cyoa_agent.core.outcome import Change, Outcome
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.registry import handler_for
from cyoa_agent.games.gen1.navigator import annotations
from cyoa_agent.games.gen1.navigator.press import add_press_rows
from cyoa_agent.games.gen1.navigator.walk import add_walk_row
from cyoa_agent.games.gen1.state import keys
from cyoa_agent.games.gen1.sync.dialogue import Message
from cyoa_agent.levels.manual.annotations import Annotations
from cyoa_agent.levels.manual.grid import location_note

_BEFORE_THE_GAME = ("intro", "main", "options", "continue")
_KINDS: dict[str, Kind] = {"overworld": "overworld", "yes_no": "question", "keyboard": "naming"}


class ManualMode:
    def __init__(self, ctx: ActionContext, navigates: bool, advances_text: bool) -> None:
        self._ctx = ctx
        self._navigates = navigates
        if unfinished := ctx.harness_state.get(keys.DIALOGUE):
            ctx.console.dialogue.restore(unfinished)
        ctx.text_advance = "dialogue" if advances_text else "none"

    def run_on(self, outcome: Outcome) -> tuple[Menu, Outcome]:
        """The harness starts the game, so that a seed means the same at every level."""
        ctx = self._ctx
        ctx.allow_frames()
        while ctx.harness_state.get(keys.STARTED) is None and ctx.at(*_BEFORE_THE_GAME):
            _, auto_answer = handler_for(ctx.wait)
            assert auto_answer is not None
            auto_answer(ctx)
        ctx.harness_state.set(keys.STARTED, True)
        ctx.advance()
        if self._navigates and ctx.at("overworld"):
            annotations.note_step(ctx)
        return self.menu(), outcome

    def menu(self) -> Menu:
        ctx, reader = self._ctx, self._ctx.reader
        menu = Menu("battle" if reader.byte("in_battle") else _KINDS.get(ctx.wait.kind, "menu"))
        add_press_rows(menu)
        if self._navigates:
            if ctx.at("overworld"):
                menu.notes.append(location_note(reader.square(), reader.facing().name.lower()))
                add_walk_row(ctx, menu)
                annotations.label_row(ctx, menu)
            annotations.progress_note_row(ctx, menu)
        return menu

    def end_action(self, changes: tuple[Change, ...]) -> list[Message]:
        """A message that is still on the screen is held back until it is whole."""
        dialogue = self._ctx.console.dialogue
        messages = dialogue.take_finished() if self._ctx.at("text") else dialogue.take()
        self._ctx.harness_state.set(keys.DIALOGUE, dialogue.to_data())
        if self._navigates:
            Annotations(self._ctx.harness_state).note_progress(any(change.is_progress for change in changes))
        return messages
