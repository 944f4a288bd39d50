"""The backend of Generation 1 and the practice cartridge."""

from collections.abc import Sequence

from PIL.Image import Image

from cyoa_agent.emulator.inputs import DOWN, SELECT, UP, A, B
from cyoa_agent.games.gen1.advice import GEN1_ADVICE, check_advice
from cyoa_agent.games.gen1.battle_model import Gen1BattleModel
from cyoa_agent.games.gen1.cartridge import Gen1Cartridge
from cyoa_agent.games.gen1.console import Gen1Console
from cyoa_agent.games.gen1.controls import Gen1Controls
from cyoa_agent.games.gen1.state.ram import RamReader
from cyoa_agent.levels import keys
from cyoa_agent.levels.advice import route_text
from cyoa_agent.levels.backend import Backend, Message, Screen
from cyoa_agent.levels.menu.backend import MenuBackend

_ACCEPTED_BUTTONS = {
    "text": A | B,
    "quantity": A | B | UP | DOWN,
    "fly": A | B | UP | DOWN,
    "options": 0xFF & ~SELECT,
}
"""After any other button, these waits go on without passing their hook again."""


class Gen1Backend(MenuBackend):
    cartridge: Gen1Cartridge
    console: Gen1Console
    state: RamReader
    frames_to_draw = 4
    """The game copies a third of its tiles to the screen in each frame."""

    def __init__(self, cartridge: Gen1Cartridge, save: bytes | None) -> None:
        self.console = Gen1Console(cartridge, save)
        self.state = RamReader(cartridge, self.console.emulator)
        parts = Backend(
            console=self.console,
            state=self.state,
            atlas=self.state.atlas,
            tables=cartridge.tables,
            battle_model=Gen1BattleModel(self.state),
            controls=Gen1Controls(self.console, self.state),
            capabilities=frozenset(["hidden_items"] if cartridge.profile.has_hook("mark.found") else []),
        )
        super().__init__(cartridge, parts)

    def attach(self) -> None:
        super().attach()
        if unfinished := self.harness_state.get(keys.DIALOGUE):
            self.console.dialogue.restore(unfinished)
        self.console.attach()

    def tap(self, button: int) -> None:
        console = self.console
        if button & _ACCEPTED_BUTTONS.get(console.wait.kind, button):
            console.press(button, may_be_ignored=console.is_at_menu and not button & (A | B))
        else:
            console.tap(button)

    def take_messages(self) -> list[Message]:
        """For a player who presses through text, a message on the screen is held until it is whole."""
        dialogue = self.console.dialogue
        if not self.is_played_by_hand:
            return dialogue.take()
        messages = dialogue.take_finished() if self.ctx.at(Screen.TEXT) else dialogue.take()
        self.harness_state.set(keys.DIALOGUE, dialogue.to_data())
        return messages

    def screen(self, held: int = 0) -> Image:
        return super().screen(B if self.is_free() else held)  # On a slope the player would roll away.

    def battery(self) -> bytes:
        self.save_game()
        return self.console.emulator.battery()

    def check_advice(self, names: Sequence[str]) -> None:
        check_advice(self.cartridge, names)

    def advise(self, names: Sequence[str]) -> list[str]:
        lines: list[str] = []
        for name in names:
            if name != "route":
                lines += GEN1_ADVICE[name](self.ctx, self.state)
            elif self.is_free() and (routes := [f"{way}: {route_text(keys)}" for way, keys in self.routes()]):
                lines.append(f"Routes: {' · '.join(routes)}")
        return lines
