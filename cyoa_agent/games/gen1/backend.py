"""The backend of Generation 1 and the practice cartridge."""

from collections.abc import Iterator

from PIL.Image import Image

from cyoa_agent.emulator.inputs import B
from cyoa_agent.games.gen1.battle_model import Gen1BattleModel
from cyoa_agent.games.gen1.cartridge import Gen1Cartridge
from cyoa_agent.games.gen1.console import Gen1Console
from cyoa_agent.games.gen1.controls import Gen1Controls
from cyoa_agent.games.gen1.state.battle import battle_kind, visible_foe
from cyoa_agent.games.gen1.state.ram import RamReader
from cyoa_agent.levels import keys
from cyoa_agent.levels.backend import Message, Screen
from cyoa_agent.levels.menu.backend import MenuBackend
from cyoa_agent.levels.pokemon import Species

_SEPARATE_LEVELS = 0xFF
"""Begins a trainer's team in which each Pokémon has a level of its own."""
_DVS_OFFSET = 12
"""In the record of a Pokémon that is in battle."""
_SHINY_DV = 10


class Gen1Backend(MenuBackend):
    cartridge: Gen1Cartridge
    console: Gen1Console
    state: RamReader
    shiny_words = ("would not be shiny in later games", "would be SHINY in later games")
    frames_to_draw = 4
    """The game copies a third of its tiles to the screen in each frame."""

    def __init__(self, cartridge: Gen1Cartridge, save: bytes | None) -> None:
        self.console = Gen1Console(cartridge, save)
        self.state, self.tables = self.console.reader, cartridge.tables
        super().__init__(cartridge, Gen1Controls(self.console), Gen1BattleModel(self.state))
        needed = cartridge.profile.needed_moves
        self.field_moves = [move for move in self.tables.moves.values() if move.name in needed]

    def attach(self) -> None:
        super().attach()
        if unfinished := self.harness_state.get(keys.DIALOGUE):
            self.console.dialogue.restore(unfinished)
        self.console.attach()

    def tap(self, button: int) -> None:
        self.console.tap(button)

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

    def level_caps(self) -> dict[str, int]:
        cartridge, caps = self.cartridge, {}
        for badge in cartridge.profile.badges if cartridge.profile.leaders else ():
            leader, number = cartridge.profile.leaders[badge]
            teams = cartridge.teams_of(cartridge.trainer_classes.index(leader) + 1)
            team = cartridge.read(teams, 512).split(b"\0")[number - 1]
            caps[badge] = max(team[1::2]) if team[0] == _SEPARATE_LEVELS else team[0]
        return caps

    def wild_foes(self) -> Iterator[tuple[Species, bool]]:
        """The foe's data is right only at the battle's menu."""
        state = self.state
        if self.ctx.at(Screen.BATTLE) and battle_kind(state) in ("wild", "safari"):
            yield visible_foe(state).species, would_be_shiny(state.read("foe_fighter", 2, _DVS_OFFSET))


def would_be_shiny(dvs: bytes) -> bool:
    """Gold and Silver's rule: Defense, Speed and Special DVs of 10, and bit 1 of the Attack DV set."""
    attack, *others = (*divmod(dvs[0], 16), *divmod(dvs[1], 16))
    return bool(attack & 2) and set(others) == {_SHINY_DV}
