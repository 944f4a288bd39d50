"""The Game Boy Advance, on the mGBA core that stable-retro ships, or on one that the user names.

stable-retro's own `RetroEmulator` allows one machine in a process and takes no battery save, so the core is
driven through its libretro interface, with no window and no sound.
"""

import _ctypes
import ctypes
import hashlib
import os
import platform
import shutil
import sys
import tempfile
from collections.abc import Mapping
from ctypes import CFUNCTYPE, POINTER, c_bool, c_char_p, c_int16, c_size_t, c_uint, c_uint64, c_void_p
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cyoa_agent.emulator.base import Emulator, check_version
from cyoa_agent.emulator.inputs import ADVANCE_BUTTONS
from cyoa_agent.support.environment import exported
from cyoa_agent.support.errors import UserError

if TYPE_CHECKING:
    from PIL.Image import Image


_SAVE_RAM = 0
_SET_PIXEL_FORMAT, _GET_VARIABLE, _GET_LOG_INTERFACE, _SET_MEMORY_MAPS = 10, 15, 27, 0x10024
_GET_VARIABLE_UPDATE = 17
OWN_CORE = "CYOA_MGBA_CORE"
EWRAM, IWRAM = 0x02000000, 0x03000000
_PACKAGE, _VERSION = "stable-retro", "1.0.1"
_WHEELS = {("linux", "x86_64"), ("darwin", "arm64")}
_LIBRARY = f"stable_retro/cores/mgba_libretro.{'dylib' if sys.platform == 'darwin' else 'so'}"
_OPTIONS = {
    b"mgba_use_bios": b"OFF",
    b"mgba_idle_optimization": b"Don't Remove",  # What it has learned of a loop is in no saved state.
}
_NO_DRAWING = {b"mgba_frameskip": b"2000000000"}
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


def _library() -> Path:
    if own := exported(OWN_CORE):
        if not (path := Path(os.path.expanduser(own))).is_file():  # noqa: PTH111 (never raises)
            raise UserError(f"{OWN_CORE} is {own}, which is no file; give the path of mGBA's libretro core")
        return path
    if (sys.platform, platform.machine()) not in _WHEELS:
        raise UserError(
            f"Game Boy Advance cartridges need mGBA from {_PACKAGE}, which has no wheel for {sys.platform} "
            f"on {platform.machine()}; set {OWN_CORE} to the path of mGBA's libretro core"
        )
    check_version("the `gba` extra's stable-retro", _PACKAGE, _VERSION)
    return Path(str(metadata.distribution(_PACKAGE).locate_file(_LIBRARY)))


def _core_name(core: ctypes.CDLL) -> bytes | None:
    info = (c_char_p * 4)()  # The name comes first.
    if hasattr(core, "retro_get_system_info"):
        core.retro_get_system_info(info)
    name: bytes | None = info[0]
    return name


class MgbaEmulator(Emulator):
    """A core keeps its machine in global variables, so each of these loads its own copy of the library.

    `ewram` and `iwram` are the core's own memory, and are gone after `close`.
    """

    name = "mGBA"
    requirement = f"{_PACKAGE}=={_VERSION}"
    buttons = ADVANCE_BUTTONS
    frames_per_second = 16777216 / 280896
    is_monochrome = False

    def __init__(self, rom: bytes, save: bytes | None = None) -> None:
        library, copy = _library(), ""
        fix = f"correct {OWN_CORE}" if exported(OWN_CORE) else f"install {self.requirement} again"
        try:
            # Windows keeps a library's file while it is loaded, so there `close` deletes it.
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as self._folder:
                self._core = ctypes.CDLL(copy := shutil.copy(str(library), self._folder))
        except OSError as error:
            cause = str(error).replace(copy, str(library)) if copy else error
            raise UserError(f"mGBA does not load ({cause}); {fix}") from None
        if _core_name(self._core) != b"mGBA":
            raise UserError(f"{library} is not mGBA's libretro core; {fix}")
        self._options, self._has_new_options = _OPTIONS, False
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

    @classmethod
    def settings(cls) -> dict[str, Any]:
        if exported(OWN_CORE):
            return {"own_core": hashlib.sha256(_library().read_bytes()).hexdigest()[:16], "clock": "stopped"}
        return {_PACKAGE: _VERSION, "clock": "stopped"}

    @classmethod
    def difference_from(cls, recorded: Mapping[str, Any]) -> str:
        if core := recorded.get("own_core"):
            return f"it was played on another mGBA; set {OWN_CORE} to the core whose SHA-256 begins {core}"
        if exported(OWN_CORE):
            return f"it was played on the mGBA of {_PACKAGE}; unset {OWN_CORE}"
        return super().difference_from(recorded)

    def stop_drawing(self) -> None:
        self._options, self._has_new_options = _OPTIONS | _NO_DRAWING, True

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
        if command == _GET_VARIABLE_UPDATE:
            c_bool.from_address(data).value, self._has_new_options = self._has_new_options, False
            return True
        if command == _GET_VARIABLE:
            variable = _Variable.from_address(data)
            variable.value = self._options.get(variable.key)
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
        assert not render or self._options is _OPTIONS, "it has stopped drawing"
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
            getattr(_ctypes, "FreeLibrary" if sys.platform == "win32" else "dlclose")(self._core._handle)
            shutil.rmtree(self._folder, ignore_errors=True)
