"""What the game says, from its text printers. Text that appears at once, as in a menu, uses none of them."""

import struct

from cyoa_agent.core.outcome import Speech
from cyoa_agent.games.gen3.memory import Memory
from cyoa_agent.games.gen3.text import END, decode

_PRINTER = struct.Struct("<I23x?B7x")
"""The next character's address, whether it is active, and its state."""
_PRINTERS_SIZE = 32 * _PRINTER.size
_AWAITS_PRESS = (1, 2, 3)
_MAX_LENGTH = 1000
_MAX_ADVANCE = 32
"""More than a printer reads in one frame: a letter, and the commands before it."""


class Gen3Dialogue:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._printers = self._read()
        self.heard: list[Speech] = []
        """Each message, whole, from the frame in which it begins."""

    def _read(self) -> list[tuple[int, bool, int]]:
        return list(_PRINTER.iter_unpack(self._memory.read(self._memory.at.printers, _PRINTERS_SIZE)))

    def listen(self) -> bool:
        """Call after every frame. True if a printer has moved on."""
        before, self._printers = self._printers, self._read()
        if before == self._printers:
            return False
        for (was_at, was_active, _), (at, active, _) in zip(before, self._printers, strict=True):
            if not was_active:
                begins = active or at != was_at
            elif 0 <= at - was_at <= _MAX_ADVANCE:
                begins = active and END in self._memory.read(was_at, at - was_at)[:1]
            else:
                begins = True
            if begins and at:
                start = self._start_of(
                    at if active else at - 1
                )  # One that is done has passed the terminator.
                if text := decode(self._memory.read(start, _MAX_LENGTH)):
                    self.heard.append(Speech("", text, self._memory.in_battle()))
        return True

    def _start_of(self, address: int) -> int:
        """A printer may have read its first letter already, in the frame that started it."""
        memory = self._memory
        for buffer in (memory.at.field_text, memory.at.battle_text):
            if 0 <= address - buffer <= _MAX_ADVANCE:
                return buffer
        earlier = memory.read(address - _MAX_ADVANCE, _MAX_ADVANCE)
        return address - len(earlier.rpartition(bytes([END]))[2]) if END in earlier else address

    @property
    def is_printing(self) -> bool:
        return any(active for _, active, _ in self._printers)

    @property
    def awaits_press(self) -> bool:
        return any(active and state in _AWAITS_PRESS for _, active, state in self._printers)
