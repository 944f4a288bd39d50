"""A libretro core with no window and no sound, of which a process may have any number."""

import _ctypes
import ctypes
import shutil
import tempfile
from collections.abc import Callable, Mapping
from ctypes import CFUNCTYPE, POINTER, c_bool, c_char_p, c_int16, c_size_t, c_uint, c_uint64, c_void_p
from pathlib import Path
from typing import Any

SAVE_RAM = 0
_SET_PIXEL_FORMAT, _GET_VARIABLE, _GET_LOG_INTERFACE, _SET_MEMORY_MAPS = 10, 15, 27, 0x10024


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


class Core:
    """A core keeps its machine in global variables, so each of these loads its own copy of the library.

    The memory that `region` and `memory` give is the core's own, and is gone after `close`.
    """

    def __init__(self, library: Path, rom: bytes, options: Mapping[str, str]) -> None:
        self.pressed: frozenset[int] = frozenset()
        """The joypad's buttons that are down, by libretro's numbers."""
        self._options = {key.encode(): value.encode() for key, value in options.items()}
        self._regions: dict[int, tuple[int, int]] = {}
        self._frame = (0, 0, 0)
        with tempfile.TemporaryDirectory() as folder:
            self._library = core = ctypes.CDLL(str(shutil.copy(library, folder)))
        core.retro_get_memory_data.restype = c_void_p
        core.retro_get_memory_size.restype = core.retro_serialize_size.restype = c_size_t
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
            raise ValueError("the core does not take this ROM")
        self.run_frame: Callable[[], object] = core.retro_run

    def _on_environment(self, command: int, data: int) -> bool:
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
        return button in self.pressed

    def frame(self) -> tuple[bytes, int]:
        """The last frame's pixels, and the bytes in a line. Both are empty before the first."""
        pixels, height, pitch = self._frame
        return ctypes.string_at(pixels, height * pitch), pitch

    def region(self, start: int) -> memoryview:
        """The block of memory that starts at an address of the machine."""
        return _view(*self._regions[start])

    def memory(self, kind: int, size: int) -> memoryview:
        return _view(self._library.retro_get_memory_data(kind), size)

    def serialize(self) -> bytes:
        state = ctypes.create_string_buffer(self._library.retro_serialize_size())
        self._library.retro_serialize(state, c_size_t(len(state)))
        return state.raw

    def unserialize(self, state: bytes) -> None:
        if not self._library.retro_unserialize(state, c_size_t(len(state))):
            raise ValueError("the core does not take this state")

    def close(self) -> None:
        self._library.retro_unload_game()
        self._library.retro_deinit()
        unload: Any = _ctypes
        unload.dlclose(self._library._handle)


def _view(address: int, size: int) -> memoryview:
    return memoryview((ctypes.c_ubyte * size).from_address(address)).cast("B")
