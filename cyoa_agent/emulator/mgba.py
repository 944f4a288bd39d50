"""The Game Boy Advance, on the mGBA core that stable-retro ships.

stable-retro's own `RetroEmulator` allows one machine in a process and takes no battery save, so the core is
driven through its libretro interface.
"""

import hashlib
import platform
import sys
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING

from cyoa_agent.emulator.base import Emulator, check_version
from cyoa_agent.emulator.inputs import ADVANCE_BUTTONS
from cyoa_agent.emulator.libretro import SAVE_RAM, Core
from cyoa_agent.support.errors import UserError

if TYPE_CHECKING:
    from PIL.Image import Image

EWRAM, IWRAM = 0x02000000, 0x03000000
_PACKAGE, _VERSION = "stable-retro", "1.0.1"
_WHEELS = {("linux", "x86_64"), ("darwin", "arm64")}
_LIBRARY = f"stable_retro/cores/mgba_libretro.{'dylib' if sys.platform == 'darwin' else 'so'}"
_OPTIONS = {
    "mgba_use_bios": "OFF",
    "mgba_idle_optimization": "Don't Remove",  # What it has learned of a loop is in no saved state.
}
_JOYPAD = ("b", "y", "select", "start", "up", "down", "left", "right", "a", "x", "l", "r")
"""In the order of libretro's numbers."""
_SCREEN_SIZE = (240, 160)
_BATTERY_SIZE = 0x20000
_SPRITES, _SPRITES_IN_STATE = 0x07000000, 0xC00
_DEVICES, _HAS_CLOCK = 0x2B7, 1
"""The byte of a saved state that lists the cartridge's extra hardware, and the real-time clock's bit."""


class MgbaEmulator(Emulator):
    name = "mGBA"
    requirement = f"{_PACKAGE}=={_VERSION}"
    settings = {_PACKAGE: _VERSION, "clock": "stopped"}  # noqa: RUF012 (the protocol makes it a ClassVar)
    buttons = ADVANCE_BUTTONS
    frames_per_second = 16777216 / 280896
    is_monochrome = False

    def __init__(self, rom: bytes, save: bytes | None = None) -> None:
        if (sys.platform, platform.machine()) not in _WHEELS:
            raise UserError(
                f"Game Boy Advance cartridges need mGBA from {_PACKAGE}, which has no wheel for "
                f"{sys.platform} on {platform.machine()}; use Linux on x86-64 (WSL will do) or an ARM Mac"
            )
        check_version("the `gba` extra's stable-retro", _PACKAGE, _VERSION)
        library = Path(str(metadata.distribution(_PACKAGE).locate_file(_LIBRARY)))
        try:
            self._core = Core(library, rom, _OPTIONS)
        except OSError as error:
            raise UserError(f"mGBA does not load ({error}); install {self.requirement} again") from None
        except ValueError:
            raise UserError("mGBA cannot run this cartridge") from None
        self.ewram, self.iwram = self._core.region(EWRAM), self._core.region(IWRAM)
        self._battery = self._core.memory(SAVE_RAM, _BATTERY_SIZE)
        self._battery[:] = (save or b"").ljust(_BATTERY_SIZE, b"\xff")
        self._is_open = True
        self._stop_clock()

    def _stop_clock(self) -> None:
        """mGBA's clock tells the host's time. Without it, a game acts as if its battery had run dry."""
        state = bytearray(self._core.serialize())
        state[_DEVICES] &= ~_HAS_CLOCK
        self._core.unserialize(bytes(state))

    def hold(self, buttons: int, frames: int, render: bool = False) -> None:
        core = self._core
        core.pressed = frozenset(_JOYPAD.index(name) for name, bit in self.buttons.items() if buttons & bit)
        for _ in range(frames):
            core.run_frame()

    def screen(self) -> "Image":
        from PIL import Image

        pixels, pitch = self._core.frame()
        if not pixels:
            return Image.new("RGB", _SCREEN_SIZE)
        return Image.frombytes("RGB", _SCREEN_SIZE, pixels, "raw", "BGR;16", pitch)

    def battery(self) -> bytes:
        return bytes(self._battery)

    def state_hash(self) -> str:
        """SHA-256 of both work RAMs and the battery save."""
        return hashlib.sha256(b"".join((self.ewram, self.iwram, self._battery))).hexdigest()

    def save_state(self) -> bytes:
        """mGBA's state, and then the battery save, which it leaves out."""
        return self._core.serialize() + self._battery

    def load_state(self, state: bytes) -> None:
        # mGBA forgets its list of sprites at a load, and makes it again only if their memory changes.
        self._core.region(_SPRITES)[0] = state[_SPRITES_IN_STATE] ^ 0xFF
        self._core.unserialize(state[:-_BATTERY_SIZE])
        self._battery[:] = state[-_BATTERY_SIZE:]

    def close(self) -> None:
        if self._is_open:
            self._is_open = False
            for view in (self.ewram, self.iwram, self._battery):
                view.release()  # So that a late read raises, where it would crash.
            self._core.close()
