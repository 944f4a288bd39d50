"""The Game Boy Advance, on the mGBA core that stable-retro ships.

stable-retro's own `RetroEmulator` allows one machine in a process and takes no battery save, so the core is
driven through its libretro interface, with no window and no sound.
"""

import _ctypes
import ctypes
import hashlib
import platform
import shutil
import sys
import tempfile
from ctypes import CFUNCTYPE, POINTER, c_bool, c_char_p, c_int16, c_size_t, c_uint, c_uint64, c_void_p
from importlib import metadata
from typing import TYPE_CHECKING, Any

from cyoa_agent.emulator.base import Emulator, check_version
from cyoa_agent.emulator.inputs import ADVANCE_BUTTONS
from cyoa_agent.support.errors import UserError

if TYPE_CHECKING:
    from PIL.Image import Image


_SAVE_RAM = 0
_SET_PIXEL_FORMAT, _GET_VARIABLE, _GET_LOG_INTERFACE, _SET_MEMORY_MAPS = 10, 15, 27, 0x10024
EWRAM, IWRAM = 0x02000000, 0x03000000
_PACKAGE, _VERSION = "stable-retro", "1.0.1"
_WHEELS = {("linux", "x86_64"), ("darwin", "arm64")}
_LIBRARY = f"stable_retro/cores/mgba_libretro.{'dylib' if sys.platform == 'darwin' else 'so'}"
_OPTIONS = {
    b"mgba_use_bios": b"OFF",
    b"mgba_idle_optimization": b"Don't Remove",  # What it has learned of a loop is in no saved state.
}
_JOYPAD = ("b", "y", "select", "start", "up", "down", "left", "right", "a", "x", "l", "r")
"""In the order of libretro's numbers."""
_SCREEN_SIZE = (240, 160)
_BATTERY_SIZE = 0x20000
_SPRITES, _SPRITES_IN_STATE = 0x07000000, 0xC00
_DEVICES, _HAS_CLOCK = 0x2B7, 1
"""The byte of a saved state that lists the cartridge's extra hardware, and the real-time clock's bit."""


class _GameInfo(ctypes.Structure):
    _fields_ = (("path", c_char_p), ("data", c_char_p), ("size", c_size_t), ("meta", c_char_p))


class _Variable(ctypes.Structure):
    _fields_ = (("key", c_char_p), ("value", c_char_p))


class _MemoryDescriptor(ctypes.Structure):
    _fields_ = (
        ("flags", c_uint64),
        ("pointer", c_void_p),
        *((name, c_size_t) for name in ("offset", "start", "select", "disconnect", "size")),
        ("space", c_char_p),
    )


class _MemoryMap(ctypes.Structure):
    _fields_ = (("descriptors", POINTER(_MemoryDescriptor)), ("count", c_uint))


def _view(address: int, size: int) -> memoryview:
    return memoryview((ctypes.c_ubyte * size).from_address(address)).cast("B")


class MgbaEmulator(Emulator):
    """A core keeps its machine in global variables, so each of these loads its own copy of the library.

    `ewram` and `iwram` are the core's own memory, and are gone after `close`.
    """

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
        try:
            with tempfile.TemporaryDirectory() as folder:
                library = str(metadata.distribution(_PACKAGE).locate_file(_LIBRARY))
                self._core = ctypes.CDLL(shutil.copy(library, folder))
        except OSError as error:
            raise UserError(f"mGBA does not load ({error}); install {self.requirement} again") from None
        self._pressed: frozenset[int] = frozenset()
        """The joypad's buttons that are down, by libretro's numbers."""
        self._regions: dict[int, tuple[int, int]] = {}
        """By its address in the machine: where a block of memory is in this process, and its size."""
        self._frame = (0, 0, 0)
        self._start_core(rom)
        self.ewram, self.iwram = _view(*self._regions[EWRAM]), _view(*self._regions[IWRAM])
        self._battery = _view(self._core.retro_get_memory_data(_SAVE_RAM), _BATTERY_SIZE)
        self._battery[:] = (save or b"").ljust(_BATTERY_SIZE, b"\xff")
        self._is_open = True
        self._stop_clock()

    def _start_core(self, rom: bytes) -> None:
        core = self._core
        core.retro_get_memory_data.restype = c_void_p
        core.retro_serialize_size.restype = c_size_t
        core.retro_load_game.restype = core.retro_serialize.restype = core.retro_unserialize.restype = c_bool
        self._log = CFUNCTYPE(None)(lambda: None)  # Without one, a core prints.
        self._callbacks = {
            "environment": CFUNCTYPE(c_bool, c_uint, c_void_p)(self._on_environment),
            "video_refresh": CFUNCTYPE(None, c_void_p, c_uint, c_uint, c_size_t)(self._on_frame),
            "audio_sample_batch": CFUNCTYPE(c_size_t, c_void_p, c_size_t)(lambda _, frames: frames),
            "input_poll": CFUNCTYPE(None)(lambda: None),
            "input_state": CFUNCTYPE(c_int16, c_uint, c_uint, c_uint, c_uint)(self._is_pressed),
        }
        for name, callback in self._callbacks.items():
            core[f"retro_set_{name}"](callback)
        core.retro_init()
        if not core.retro_load_game(ctypes.byref(_GameInfo(None, rom, len(rom), None))):
            raise UserError("mGBA cannot run this cartridge")

    def _on_environment(self, command: int, data: int) -> bool:
        if command == _GET_VARIABLE:
            variable = _Variable.from_address(data)
            variable.value = _OPTIONS.get(variable.key)
            return variable.value is not None
        if command == _GET_LOG_INTERFACE:
            c_void_p.from_address(data).value = ctypes.cast(self._log, c_void_p).value
        elif command == _SET_MEMORY_MAPS:
            found = _MemoryMap.from_address(data)
            self._regions = {d.start: (d.pointer, d.size) for d in found.descriptors[: found.count]}
        return command in (_SET_PIXEL_FORMAT, _GET_LOG_INTERFACE, _SET_MEMORY_MAPS)

    def _on_frame(self, pixels: int | None, _width: int, height: int, pitch: int) -> None:
        if pixels:
            self._frame = pixels, height, pitch

    def _is_pressed(self, _port: int, _device: int, _index: int, button: int) -> bool:
        return button in self._pressed

    def _serialize(self) -> bytes:
        state = ctypes.create_string_buffer(self._core.retro_serialize_size())
        self._core.retro_serialize(state, c_size_t(len(state)))
        return state.raw

    def _unserialize(self, state: bytes) -> None:
        if not self._core.retro_unserialize(state, c_size_t(len(state))):
            raise ValueError("the core does not take this state")

    def _stop_clock(self) -> None:
        """mGBA's clock tells the host's time. Without it, a game acts as if its battery had run dry."""
        state = bytearray(self._serialize())
        state[_DEVICES] &= ~_HAS_CLOCK
        self._unserialize(bytes(state))

    def hold(self, buttons: int, frames: int, render: bool = False) -> None:
        self._pressed = frozenset(_JOYPAD.index(name) for name, bit in self.buttons.items() if buttons & bit)
        for _ in range(frames):
            self._core.retro_run()

    def screen(self) -> "Image":
        from PIL import Image

        pixels, height, pitch = self._frame
        if not pixels:
            return Image.new("RGB", _SCREEN_SIZE)
        data = ctypes.string_at(pixels, height * pitch)
        return Image.frombytes("RGB", _SCREEN_SIZE, data, "raw", "BGR;16", pitch)

    def battery(self) -> bytes:
        return bytes(self._battery)

    def state_hash(self) -> str:
        """SHA-256 of both work RAMs and the battery save."""
        return hashlib.sha256(b"".join((self.ewram, self.iwram, self._battery))).hexdigest()

    def save_state(self) -> bytes:
        """mGBA's state, and then the battery save, which it leaves out."""
        return self._serialize() + self._battery

    def load_state(self, state: bytes) -> None:
        # mGBA forgets its list of sprites at a load, and makes it again only if their memory changes.
        _view(*self._regions[_SPRITES])[0] = state[_SPRITES_IN_STATE] ^ 0xFF
        self._unserialize(state[:-_BATTERY_SIZE])
        self._battery[:] = state[-_BATTERY_SIZE:]

    def close(self) -> None:
        if self._is_open:
            self._is_open = False
            for view in (self.ewram, self.iwram, self._battery):
                view.release()  # So that a late read raises, where it would crash.
            self._core.retro_unload_game()
            self._core.retro_deinit()
            unload: Any = _ctypes
            unload.dlclose(self._core._handle)
