"""Running the game from one decision to the next, and hearing what it says.

mGBA offers no hooks, so memory is read after every frame. The overworld and text are known by their
variables. Any other screen is waiting for the player if a press, tried on a copy of the game, changes it.
"""

import struct
from collections.abc import Callable
from typing import Any

from cyoa_agent.core.outcome import BattleResult, Speech
from cyoa_agent.emulator.inputs import UP, A, B
from cyoa_agent.emulator.mgba import MgbaEmulator
from cyoa_agent.games.gen3.memory import TASKS_SIZE, Memory
from cyoa_agent.games.gen3.rom import END, Gen3Rom, decode
from cyoa_agent.games.gen3.terrain import ground_at, read_person, top_of_slope
from cyoa_agent.levels.buttons import Controller
from cyoa_agent.levels.keys import BATTLES
from cyoa_agent.levels.world.maps import Square
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.harness_state import HarnessState

_PRINTER = struct.Struct("<I23x?B7x")
"""The next character's address, whether it is active, and its state."""
_PRINTERS_SIZE = 32 * _PRINTER.size
_AWAITS_PRESS = (1, 2, 3)
_MAX_LENGTH = 1000
_MAX_ADVANCE = 32
"""More than a printer reads in one frame: a letter, and the commands before it."""


class Gen3Dialogue:
    """Reads the text printers. Text that appears at once, as in a menu, uses none of them."""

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
                # One that is done has passed the terminator.
                start = self._start_of(at if active else at - 1)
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


MAX_FRAMES = 20_000
MAX_SILENT_FRAMES = 1_800
"""After this long with no text and no use for a press, the player gets a turn all the same."""
_FREE_FRAMES = 3
"""Scripts hand over to each other, so one frame with the controls free does not end a scene."""
_PROBE_EVERY = 10
_STILL_PRINTING_FRAMES = 90
"""A printer that has not moved for this long may have been left behind by its screen."""
_TURN_AND_STEP_FRAMES = 14
_MAX_CLIMB_FRAMES = 90
_MAX_LAG_FRAMES = 60
_B_KEY = 0x02
_AWAITS_REEL, _AWAITS_B, _CAN_BE_STOPPED = 7, 8, 1
"""A state of the fishing task, one of the evolution's, and a bit of its fourth number."""
_VBLANK_SEEN, _HELD_KEYS = 0x1C, 0x28
"""In the game's main structure."""
_SCRIPT_RUNNING, _SCRIPT_NATIVE, _RECAP_PLAYING = 0, 2, 2
_MOVING, _MOVED = 0x40, 0x80
_RESULTS: dict[int, Any] = {1: "won", 2: "lost", 3: "lost", 7: "caught", 9: "lost"}
_FOE_FLED = (6, 10)


class Gen3Console(Controller):
    """Call `begin` before each action. It then gathers what is heard, and how battles end."""

    emulator: MgbaEmulator

    def __init__(self, rom: Gen3Rom, save: bytes | None, copy: MgbaEmulator, state: HarnessState) -> None:
        super().__init__(MgbaEmulator(rom.data, save))
        self.memory, self._copy_memory = Memory(rom, self.emulator), Memory(rom, copy)
        self._copy, self._state = copy, state
        self._at = rom.profile.addresses
        self.begin(advances_text=True)

    def begin(self, advances_text: bool) -> None:
        self._advances_text = advances_text
        self.dialogue = Gen3Dialogue(self.memory)
        self.battles: list[BattleResult] = []
        self.blacked_out = False
        self._in_battle = self.memory.in_battle()
        self._silent_frames = 0
        self._has_offered_stop = self.can_stop_evolution()

    def start(self, seed: int) -> None:
        """From power-on to the introduction, or to the overworld of a saved game."""
        memory, at = self.memory, self._at
        self._tap_until(A, lambda: memory.has_task(at.title_screen))
        self.hold(0, seed)
        self._tap_until(A, lambda: memory.has_task(at.introduction) or memory.screen() == at.overworld)
        self._tap_until(B, lambda: not self._is_recapping())

    def _tap_until(self, button: int, is_there: Callable[[], bool]) -> None:
        for frame in range(MAX_FRAMES):
            if is_there():
                return
            self.hold(0 if frame % _PROBE_EVERY else button)
        raise UserError(f"{self.memory.profile.title} did not start")

    def _tick(self, buttons: int) -> None:
        memory = self.memory
        self.hold(buttons)
        self._silent_frames = 0 if self.dialogue.listen() else self._silent_frames + 1
        self.blacked_out |= memory.screen() == self._at.white_out
        if memory.in_battle() != self._in_battle:
            self._in_battle = not self._in_battle
            if memory.is_lesson():
                return
            if self._in_battle:
                self._state.set(BATTLES, self._state.get(BATTLES, 0) + 1)
            else:
                self.battles.append(self._battle_result())

    def _battle_result(self) -> BattleResult:
        memory = self.memory
        battle = self._state.get(BATTLES, 0), memory.battle_kind(), *memory.opponent()
        outcome = memory.number(self._at.battle_outcome)
        if outcome in _RESULTS:
            return BattleResult(*battle, _RESULTS[outcome])
        return BattleResult(*battle, "fled", "foe" if outcome in _FOE_FLED else "player")

    def idle(self, frames: int) -> None:
        for _ in range(frames):
            self._tick(self.rest_buttons())

    def _held_keys(self) -> int:
        return self.memory.number(self._at.main + _HELD_KEYS, 2)

    def press(self, button: int) -> None:
        """Hold a button until the game has read it, after it has seen the last one let go."""
        rest = self.rest_buttons()
        for buttons in (0, button & ~rest):
            for _ in range(_MAX_LAG_FRAMES):
                if bool(self._held_keys() & ~(_B_KEY if rest else 0)) == bool(buttons):
                    break
                self._tick(buttons | rest)

    def step(self, direction: int) -> Square:
        """Hold a direction until a step or a scene begins, or long enough to turn and bump.

        Gives the square that the player is stepping to. A muddy slope is climbed in one go.
        """
        start = self._square()
        top = top_of_slope(self.memory, start) if direction == UP else None
        for _ in range(_MAX_CLIMB_FRAMES if top else _TURN_AND_STEP_FRAMES):
            self._tick(direction)
            if not self._has_controls() or (self._square() == top if top else self._square() != start):
                break
        return self._square()

    def _square(self) -> Square:
        """It changes as a step begins."""
        return read_person(self.memory, self.memory.player_address()).square

    def settle(self) -> bool:
        """Run to the next decision, reading text through. False if the game is still busy."""
        free = since_text = self._silent_frames = 0
        for _ in range(MAX_FRAMES):
            free = free + self._is_between_frames() if self.is_free() else 0
            if free >= _FREE_FRAMES or (not free and self._is_urgent()):
                return True
            if self._silent_frames >= MAX_SILENT_FRAMES:
                break
            printing = not free and self.dialogue.is_printing and self._silent_frames < _STILL_PRINTING_FRAMES
            since_text = 0 if printing or self._has_controls() else since_text + 1
            if (printing and self.dialogue.awaits_press) or self._ends_message():
                if not self._advances_text:
                    self.idle(_PROBE_EVERY)
                    return True
                self.press(A)
            elif printing:
                self._tick(A if self._advances_text else 0)  # Text is printed faster while A is down.
            elif since_text and since_text % _PROBE_EVERY == 0:
                if self._takes_a_press(A if since_text // _PROBE_EVERY % 2 else B):
                    return True
            else:
                self.idle(1)
        return False

    def _ends_message(self) -> bool:
        """Whether a script waits for a press after words. After a picture or Braille, the player presses."""
        memory, at = self.memory, self._at
        return (
            bool(self.dialogue.heard)
            and memory.number(at.script_status) == _SCRIPT_RUNNING
            and memory.number(at.script + 1) == _SCRIPT_NATIVE
            and memory.routine(at.script + 4) == at.wait_for_press
        )

    def has_bite(self) -> bool:
        rod = self.memory.task_data(self._at.fishing)
        return rod is not None and rod[0] == _AWAITS_REEL

    def can_stop_evolution(self) -> bool:
        scene = self.memory.task_data(self._at.evolution)
        return scene is not None and scene[0] == _AWAITS_B and bool(scene[3] & _CAN_BE_STOPPED)

    def _is_urgent(self) -> bool:
        """Whether a chance has come that the game gives for a moment only. An evolution gets one turn."""
        if self.memory.screen() == self._at.overworld:
            return self.has_bite()
        had_offered, self._has_offered_stop = self._has_offered_stop, self.can_stop_evolution()
        return self._has_offered_stop and not had_offered

    def _takes_a_press(self, button: int) -> bool:
        """Run a frame, and the same frame on the copy with the button down. Some menus ignore two at once."""
        is_watching = self._has_offered_stop or self.memory.has_task(self._at.fishing)
        if is_watching or self._is_fading() or self._held_keys() or not self._is_between_frames():
            self.idle(1)
            return False
        self._copy.load_state(self.emulator.save_state())
        self._copy.hold(button, 1)
        self._tick(0)
        if not self._is_between_frames() or (self.dialogue.is_printing and not self._silent_frames):
            return False
        at = self._at
        watched = ((at.main, 8), (at.tasks, TASKS_SIZE), (at.battle_controllers, 16), (at.script, 12))
        return bytes(self._copy.ewram) != bytes(self.emulator.ewram) or any(
            self._copy_memory.read(*part) != self.memory.read(*part) for part in watched
        )

    def _is_between_frames(self) -> bool:
        """Whether the game finished its work for the frame. If not, a press changes how far it got."""
        return not self.memory.number(self._at.main + _VBLANK_SEEN) & 1

    def _is_fading(self) -> bool:
        """Not counting sprites alone, as when a double battle's list of moves makes its targets blink."""
        backgrounds, state = self.memory.unpack("H5xB", self._at.palette_fade)
        return bool(state & 0x80 and (backgrounds or not self.memory.in_battle()))

    def _is_recapping(self) -> bool:
        return self.memory.number(self._at.recap) >= _RECAP_PLAYING

    def _has_controls(self) -> bool:
        memory, at = self.memory, self._at
        is_taken = memory.number(at.controls_locked) or memory.number(at.in_help) or self._is_recapping()
        return memory.screen() == at.overworld and not is_taken

    def is_free(self) -> bool:
        """Whether the player stands still in the overworld, and may walk."""
        memory = self.memory
        if not self._has_controls() or self._is_fading():
            return False
        is_stepping, is_held_back = memory.unpack("3xB2xB", self._at.avatar)
        is_moving = memory.number(memory.player_address()) & (_MOVING | _MOVED) == _MOVING
        return not (is_stepping or is_held_back or is_moving)

    def rest_buttons(self) -> int:
        """What is held when nothing is pressed."""
        slopes = self.memory.profile.tiles.slopes
        is_on_slope = slopes and self._has_controls() and ground_at(self.memory, self._square())[1] in slopes
        return B if is_on_slope else 0
