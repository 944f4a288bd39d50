"""FireRed's backend for the menu level. The two lower levels have their own, on which their runs depend."""

from dataclasses import replace

from PIL.Image import Image

from cyoa_agent.emulator.mgba import MgbaEmulator
from cyoa_agent.games.gen3.backend import Gen3Advice
from cyoa_agent.games.gen3.battle.model import Gen3BattleModel
from cyoa_agent.games.gen3.cartridge import Gen3Cartridge
from cyoa_agent.games.gen3.menu.console import WaitConsole
from cyoa_agent.games.gen3.menu.controls import Gen3Controls
from cyoa_agent.games.gen3.menu.entries import choices
from cyoa_agent.games.gen3.menu.prompts import offers_in
from cyoa_agent.games.gen3.menu.state import Gen3State
from cyoa_agent.levels.backend import Screen
from cyoa_agent.levels.menu.backend import MenuBackend
from cyoa_agent.levels.pokemon import Tables
from cyoa_agent.support.harness_state import Key

NAMING_SEED = Key[int]("naming_seed")
"""Frames to idle before the player is named. The game seeds its random numbers again by that time."""
_TIMER_PERIOD = 1024
"""In frames."""


def _tables(state: Gen3State) -> Tables:
    """The cartridge's, with what only its maps and menus say."""
    tables = state.rom.tables
    species = {each.name: each for each in tables.species.values()}
    starters = {ball: species[str(name)] for ball, name in state.atlas.facts.starters.balls.items()}
    cans = offers_in(choices(state, state.symbols["MULTICHOICE_CELADON_VENDING_MACHINE"]), tables)
    return replace(tables, starters=starters, drinks=[(can.item, can.price) for can in cans if can.item])


class Gen3MenuBackend(Gen3Advice, MenuBackend):
    console: WaitConsole
    state: Gen3State

    def __init__(self, cartridge: Gen3Cartridge, save: bytes | None) -> None:
        emulator, copy = MgbaEmulator(cartridge.data, save), MgbaEmulator(cartridge.data)
        self.state = Gen3State(cartridge, emulator)
        self.tables = _tables(self.state)
        self.console = WaitConsole(emulator, self.state, copy)
        super().__init__(cartridge, Gen3Controls(self.console), Gen3BattleModel(self.state))
        self._copy, self._is_new = copy, save is None
        self.field_moves = cartridge.hm_moves()

    def start(self, seed: int) -> None:
        self.harness_state.set(NAMING_SEED, seed % _TIMER_PERIOD if self._is_new else None)
        super().start(seed)

    def begin(self) -> None:
        if self.ctx.at(Screen.KEYBOARD) and (frames := self.harness_state.get(NAMING_SEED)) is not None:
            self.harness_state.set(NAMING_SEED, None)
            self.idle(frames)
        super().begin()

    def attach(self) -> None:
        super().attach()
        self.console.attach()

    def tap(self, button: int) -> None:
        self.console.press(button)

    def screen(self, held: int = 0) -> Image:
        return super().screen(held | self.console.rest_buttons())

    def battery(self) -> bytes:
        self.save_game()
        return self.console.emulator.battery()
