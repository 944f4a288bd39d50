"""A picture of the screen, which the game itself never draws."""

from typing import TYPE_CHECKING

from cyoa_agent.cartridge import Cartridge
from cyoa_agent.emulator.inputs import B
from cyoa_agent.emulator.pyboy import Emulator
from cyoa_agent.gen1.sync.console import OVERWORLD, Console

if TYPE_CHECKING:
    from PIL.Image import Image

_FRAMES_TO_SHOW = 4
"""The game copies a third of its tiles to the screen in each frame."""


class Camera:
    """It runs a copy of the game on, so looking changes nothing, and a restored game looks the same."""

    def __init__(self, cartridge: Cartridge) -> None:
        self._copy = Emulator(cartridge.data)

    def look(self, console: Console) -> "Image":
        self._copy.load_state(console.emulator.save_state())
        self._copy.hold(
            B if console.wait == OVERWORLD else 0, _FRAMES_TO_SHOW, render=True
        )  # B is the brake.
        return self._copy.screen()

    def close(self) -> None:
        self._copy.close()
