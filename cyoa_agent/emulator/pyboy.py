"""A bare Game Boy. The ROM, `SETTINGS` and the buttons determine all that it does."""

import hashlib
import io
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from cyoa_agent.emulator.inputs import BUTTONS, parse_inputs
from cyoa_agent.gen1.rom.reader import banked

if TYPE_CHECKING:
    from PIL.Image import Image

SETTINGS = {"pyboy": "2.8.1", "cgb": False, "sound_emulated": False}
FRAMES_PER_SECOND = 4194304 / 70224
_RAM_BANK = 0x2000
_RAM_BANKS = {0: 0, 1: 1, 2: 1, 3: 4}  # By the size code in the ROM's header.


class Emulator:
    def __init__(self, rom: bytes, save: bytes | None = None) -> None:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Using SDL2 binaries")
            from pyboy import PyBoy

        # File objects, not paths: PyBoy reads and writes beside a ROM that it is given by path.
        self._pyboy: Any = PyBoy(
            io.BytesIO(rom),
            ram_file=io.BytesIO(save) if save else None,
            window="null",
            cgb=SETTINGS["cgb"],
            sound_emulated=SETTINGS["sound_emulated"],
            log_level="ERROR",
        )
        self._pyboy.set_emulation_speed(0)
        _rest_game_wrapper(self._pyboy)
        self._ram_banks = _RAM_BANKS[rom[0x149]]
        self.memory: Any = self._pyboy.memory
        self.tick: Callable[[int, bool, bool], bool] = self._pyboy.tick
        self.held = 0

    def set_buttons(self, buttons: int) -> None:
        for name, bit in BUTTONS.items():
            if (buttons ^ self.held) & bit:
                (self._pyboy.button_press if buttons & bit else self._pyboy.button_release)(name)
        self.held = buttons

    def hold(self, buttons: int, frames: int, render: bool = False) -> None:
        """Run with exactly these buttons down. With `render`, the last frame is drawn."""
        self.set_buttons(buttons)
        self.tick(frames, render, False)

    def play(self, inputs: str) -> None:
        for buttons, frames in parse_inputs(inputs):
            self.hold(buttons, frames)

    def hook(self, place: int, callback: Callable[[Any], None], argument: Any) -> None:
        """Call back whenever the CPU reaches a place in the ROM. PyBoy swallows what a callback raises."""
        self._pyboy.hook_register(*banked(place), callback, argument)

    def screen(self) -> "Image":
        image: Image = self._pyboy.screen.image
        return image.convert("RGB")

    def battery(self, start: int = 0, size: int | None = None) -> bytes:
        """The cartridge's RAM, or a part of it that lies within one bank."""
        if size is None:
            return b"".join(self.battery(bank * _RAM_BANK, _RAM_BANK) for bank in range(self._ram_banks))
        bank, first = divmod(start, _RAM_BANK)
        last = 0xA000 + first + size - 1  # PyBoy refuses a slice that reaches the end of a bank.
        return bytes(self.memory[bank, 0xA000 + first : last]) + bytes([self.memory[bank, last]])

    def state_hash(self) -> str:
        work, high = bytes(self.memory[0xC000:0xE000]), bytes(self.memory[0xFF80:0xFFFF])
        return hashlib.sha256(work + high + self.battery()).hexdigest()

    def save_state(self) -> bytes:
        """PyBoy's state, and then a byte for the buttons that are down."""
        file = io.BytesIO()
        self._pyboy.save_state(file)
        return file.getvalue() + bytes([self.held])

    def load_state(self, state: bytes) -> None:
        self._pyboy.load_state(io.BytesIO(state[:-1]))
        self.held = state[-1]

    def close(self) -> None:
        self._pyboy.stop(save=False)


def _rest_game_wrapper(pyboy: Any) -> None:
    """PyBoy's own helper for these games surveys the screen after every `tick`, and has no switch.

    Nothing here uses it, and at one frame a tick it adds a seventh to the emulator's time.
    """
    plugins = pyboy._plugin_manager
    wrapper: Any = type(plugins.game_wrapper_pokemon_gen1)
    resting = type("Resting", (wrapper,), {"post_tick": lambda self: None})
    plugins.game_wrapper_pokemon_gen1 = wrapper.__new__(resting)  # `__init__` needs PyBoy's insides.
