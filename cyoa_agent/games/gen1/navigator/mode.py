"""`--assist navigator` and `buttons`: the player answers every wait of the game, except plain text."""

from cyoa_agent.core.decision import Kind
from cyoa_agent.core.outcome import Change, Outcome
from cyoa_agent.games.gen1.navigator import annotations
from cyoa_agent.games.gen1.navigator.press import add_press_rows, console_of
from cyoa_agent.games.gen1.navigator.walk import add_walk_row
from cyoa_agent.levels import keys
from cyoa_agent.levels.backend import Message, Screen
from cyoa_agent.levels.manual.annotations import Annotations
from cyoa_agent.levels.manual.grid import location_note
from cyoa_agent.levels.menu.level import press_on
from cyoa_agent.levels.menu.tasks import Context, Menu

_BEFORE_THE_GAME = (Screen.INTRO, Screen.MAIN, Screen.OPTIONS, Screen.CONTINUE)
_KINDS: dict[str, Kind] = {"overworld": "overworld", "yes_no": "question", "keyboard": "naming"}


class ManualMode:
    def __init__(self, ctx: Context, navigates: bool, advances_text: bool) -> None:
        self._ctx = ctx
        self._navigates = navigates
        if unfinished := ctx.harness_state.get(keys.DIALOGUE):
            console_of(ctx).dialogue.restore(unfinished)
        ctx.controls.text_advance = "dialogue" if advances_text else "none"

    def run_on(self, outcome: Outcome) -> tuple[Menu, Outcome]:
        """The harness starts the game, so that a seed means the same at every level."""
        ctx = self._ctx
        ctx.controls.allow_frames()
        while ctx.harness_state.get(keys.STARTED) is None and ctx.at(*_BEFORE_THE_GAME):
            press_on(ctx)
        ctx.harness_state.set(keys.STARTED, True)
        ctx.controls.advance()
        if self._navigates and ctx.at(Screen.OVERWORLD):
            annotations.note_step(ctx)
        return self.menu(), outcome

    def menu(self) -> Menu:
        ctx, state = self._ctx, self._ctx.state
        menu = Menu("battle" if state.in_battle() else _KINDS.get(ctx.console.wait.kind, "menu"))
        add_press_rows(menu)
        if self._navigates:
            if ctx.at(Screen.OVERWORLD):
                menu.notes.append(location_note(state.square(), state.facing().name.lower()))
                add_walk_row(ctx, menu)
                annotations.label_row(ctx, menu)
            annotations.progress_note_row(ctx, menu)
        return menu

    def end_action(self, changes: tuple[Change, ...]) -> list[Message]:
        """A message that is still on the screen is held back until it is whole."""
        dialogue = console_of(self._ctx).dialogue
        messages = dialogue.take_finished() if self._ctx.at(Screen.TEXT) else dialogue.take()
        self._ctx.harness_state.set(keys.DIALOGUE, dialogue.to_data())
        if self._navigates:
            Annotations(self._ctx.harness_state).note_progress(any(change.is_progress for change in changes))
        return messages
