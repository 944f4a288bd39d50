"""The Game Boy, on PyBoy. Beyond the protocol, it offers the memory and the hooks that `gen1` needs."""

import hashlib
import io
import warnings
from collections.abc import Callable, Generator
from typing import TYPE_CHECKING, Any

from cyoa_agent.emulator.base import Emulator, check_version
from cyoa_agent.emulator.inputs import BUTTONS
from cyoa_agent.support.errors import UserError

if TYPE_CHECKING:
    from PIL.Image import Image

_VERSION = "2.8.1"
_ROM_BANK = 0x4000
_RAM_BANK = 0x2000
_CONTROLLER, _WITH_CLOCK = 0x147, (0x0F, 0x10)
_RAM_SIZE_CODE = 0x149
_RAM_BANKS = {0: 0, 1: 1, 2: 1, 3: 4, 4: 16, 5: 8}
"""By the size code in the ROM's header."""


class PyBoyEmulator(Emulator):
    name = "PyBoy"
    requirement = f"pyboy=={_VERSION}"
    buttons = BUTTONS
    frames_per_second = 4194304 / 70224
    is_monochrome = True

    def __init__(self, rom: bytes, save: bytes | None = None) -> None:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Using SDL2 binaries")
            check_version(self.name, "pyboy", _VERSION)
            from pyboy import PyBoy
            from pyboy.utils import PyBoyException

        # File objects, not paths: PyBoy reads and writes beside a ROM that it is given by path.
        try:
            self._pyboy: Any = PyBoy(
                io.BytesIO(rom),
                ram_file=io.BytesIO(save) if save else None,
                window="null",
                cgb=self.settings()["cgb"],
                sound_emulated=self.settings()["sound_emulated"],
                log_level="ERROR",
            )
        except PyBoyException as error:
            raise UserError(f"PyBoy cannot run this cartridge: {error}") from None
        if rom[_CONTROLLER] in _WITH_CLOCK:
            self._pyboy.rtc_lock_experimental(True)  # Otherwise it catches up with the host's time.
        self._pyboy.set_emulation_speed(0)
        _disable_game_wrapper(self._pyboy)
        _mark_image_unchanged(self._pyboy.screen.image)
        self._ram_banks = _RAM_BANKS.get(rom[_RAM_SIZE_CODE], 0)
        self.memory: Any = self._pyboy.memory
        self.held = 0
        self._raised: list[BaseException] = []
        self._hooks = _run_hooks(self._pyboy, self._raised)
        self._may_end_early = False
        next(self._hooks)

    def set_buttons(self, buttons: int) -> None:
        for name, bit in BUTTONS.items():
            if (buttons ^ self.held) & bit:
                (self._pyboy.button_press if buttons & bit else self._pyboy.button_release)(name)
        self.held = buttons

    @classmethod
    def settings(cls) -> dict[str, Any]:
        return {"pyboy": _VERSION, "cgb": not cls.is_monochrome, "sound_emulated": False}

    def hold(self, buttons: int, frames: int, render: bool = False) -> None:
        self.set_buttons(buttons)
        self.run(frames, render, may_end_early=False)

    def run(self, frames: int, render: bool = False, may_end_early: bool = True) -> int:
        """Run this many frames, or fewer if a hook calls `end_run`, and say how many.

        Coming back to Python after every frame would add a fourteenth to the emulator's time.
        """
        pyboy, self._may_end_early = self._pyboy, may_end_early
        before: int = pyboy.frame_count
        pyboy.tick(frames, render, False)
        pyboy._unpause()
        if self._raised:
            raise self._raised.pop()
        return int(pyboy.frame_count) - before

    def end_run(self) -> None:
        """For a hook: make the present frame the last of `run`."""
        if self._may_end_early:
            _skip_frames_left(self._pyboy)

    def hook(self, offset: int, callback: Callable[[Any], None], argument: Any) -> None:
        """Call back whenever the CPU reaches an offset in the ROM. What it raises comes after that frame."""
        bank, address = divmod(offset, _ROM_BANK)
        address += _ROM_BANK if bank else 0
        self._pyboy.hook_register(bank, address, self._hooks.send, (callback, argument))

    def screen(self) -> "Image":
        image: Image = self._pyboy.screen.image
        return image.convert("RGB")

    def battery(self, start: int = 0, size: int | None = None) -> bytes:
        """The cartridge's RAM, or a part of it that lies within one bank."""
        if size is None:
            return b"".join(self.battery(bank * _RAM_BANK, _RAM_BANK) for bank in range(self._ram_banks))
        bank, first = divmod(start, _RAM_BANK)
        last = 0xA000 + first + size - 1  # PyBoy refuses a slice that reaches the end of a bank.
        return _as_bytes(self.memory[bank, 0xA000 + first : last]) + bytes([self.memory[bank, last]])

    def state_hash(self) -> str:
        """SHA-256 of work, high and cartridge RAM."""
        work, high = _as_bytes(self.memory[0xC000:0xE000]), bytes(self.memory[0xFF80:0xFFFF])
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
        """Another thread may be stuck on an illegal opcode, which takes no cycles. A loop ends its frame."""
        self.memory[0xFFFF] = 0  # No interrupts.
        self.memory[0xFF80:0xFF82] = [0x18, 0xFE]  # jr -2
        self._pyboy.register_file.PC = 0xFF80
        self._pyboy.stop(save=False)


class PyBoyColorEmulator(PyBoyEmulator):
    """The Game Boy Color."""

    is_monochrome = False

    def state_hash(self) -> str:
        """With the banks of work RAM that only this machine has."""
        banks = (_as_bytes(self.memory[bank, 0xD000:0xDFFF]) for bank in range(1, 8))
        return hashlib.sha256(super().state_hash().encode() + b"".join(banks)).hexdigest()


def _run_hooks(pyboy: Any, raised: list[BaseException]) -> Generator[None, Any, None]:
    """Call each hook that is sent in, and keep what it raises, which PyBoy would swallow.

    Ctrl-C strikes at the first line of Python after the emulator's own code. In a function that line comes
    before any `try`, and in a generator it can be inside one.
    """
    while True:
        try:
            while True:
                callback, argument = yield
                callback(argument)
        except GeneratorExit:
            return
        except BaseException as error:
            raised[:] = [error]
            _skip_frames_left(pyboy)


def _skip_frames_left(pyboy: Any) -> None:
    """A paused PyBoy ends its frame and plays no more of that `tick`. Pausing also limits its speed."""
    pyboy._pause()
    pyboy.set_emulation_speed(0)


def _as_bytes(values: list[int]) -> bytes:
    """`bytearray` reads a long list in less than half the time that `bytes` takes."""
    return bytes(bytearray(values))


def _disable_game_wrapper(pyboy: Any) -> None:
    """Disable PyBoy's Gen 1 game wrapper, which scans the screen after every `tick` and has no switch.

    Nothing here uses it, and at one frame a tick it adds a seventh to the emulator's time.
    """
    plugins = pyboy._plugin_manager
    wrapper: Any = type(plugins.game_wrapper_pokemon_gen1)
    disabled = type("Disabled", (wrapper,), {"post_tick": tuple})  # The cheapest call that does nothing.
    plugins.game_wrapper_pokemon_gen1 = wrapper.__new__(disabled)  # `__init__` needs PyBoy's internals.


def _mark_image_unchanged(image: Any) -> None:
    """After every `tick`, PyBoy asks a Python property whether its image was written to. It never is here."""
    image.__class__ = type("Unchanged", (type(image),), {"readonly": True})
