"""Running the game from one wait for input to the next.

mGBA has no hooks, so a little memory is read after each pass of the game's main loop, which is one frame
unless the game lags. Every pass reads the buttons once, so a press is one pass with the button down.
"""

from collections.abc import Callable
from typing import Any

from cyoa_agent.emulator.inputs import DOWN, UP, A, B
from cyoa_agent.emulator.mgba import IWRAM, MgbaEmulator
from cyoa_agent.games.gen3.memory import OBJECT_SIZE, TASKS_SIZE, Memory
from cyoa_agent.games.gen3.menu.dialogue import Gen3MessageLog
from cyoa_agent.games.gen3.menu.waits import Waits
from cyoa_agent.levels import keys
from cyoa_agent.levels.backend import Screen, Stall, Topic, Wait
from cyoa_agent.levels.buttons import Controller

OVERWORLD = Wait(Screen.OVERWORLD)
MAX_PASSES = 30_000
"""That the game may take to reach a wait. The credits, the longest scene, fit well within."""
_MAX_LAG = 3_000
"""Frames in one pass. Saving takes the most."""
_CALM_PASSES = 2
"""The game looks for a trigger, a trainer or a wild Pokémon in the pass after a step has ended."""
_PASSES_TO_SET_OFF = 24
"""More than a turn on the spot takes."""
_PROBE_EVERY, _PROBES_NEEDED = 90, 2
"""A press also cuts short some scenes that would end by themselves, but none that lasts so long."""
_HURRY_EVERY = 8
_CALLBACK, _VBLANK_SEEN, _HELD_KEYS = 4, 0x1C, 0x28
"""In the game's main structure."""
_LOCAL_ID, _SQUARE, _ACTION, _GROUND = 8, 0x10, 0x1C, 0x1E
"""In an object's record."""
_MOVING, _MOVED, _PLAYER = 0x40, 0x80, 0xFF
_ON_FOOT = 1
_BIKE_STATE, _ON_SLOPE = 8, 2
_PRINT_STRING, _USED_MOVE, _BATTLE_BUFFER_SIZE = 16, 4, 0x200
_MENU_CURSOR = 2


class WaitConsole(Controller):
    key = keys.CONSOLE
    emulator: MgbaEmulator

    def __init__(self, emulator: MgbaEmulator, state: Memory, copy: MgbaEmulator) -> None:
        super().__init__(emulator)
        self.state, self.waits, self.dialogue = state, Waits(state), Gen3MessageLog(state)
        self.wait = Wait(Screen.OTHER)
        self.walking = False
        self.on_event: Callable[[str], None] = lambda name: None
        self._copy, self._copy_state = copy, Memory(state.rom, copy)
        self._symbols = symbols = state.symbols
        self._main, self._lock = symbols["gMain"] - IWRAM, symbols["sLockFieldControls"] - IWRAM
        self._overworld, self._battle = symbols["CB2_Overworld"], symbols["BattleMainCB2"]
        self._battle_events = {
            symbols["BattleIntroDrawPartySummaryScreens"]: "battle_start",
            symbols["FreeResetData_ReturnToOvOrDoEvolutions"]: "battle_end",
        }
        self._never_asks = {self._battle, symbols["CB2_Credits"], symbols["CB2_EvolutionSceneUpdate"]}
        """Screens with long scenes, whose every wait has a name."""
        first_bump = symbols["MOVEMENT_ACTION_WALK_IN_PLACE_SLOW_DOWN"]
        self._bumps = range(first_bump, symbols["MOVEMENT_ACTION_WALK_IN_PLACE_FAST_DOWN"])
        self.attach()

    def attach(self) -> None:
        """Take note of the game as it is now. An event is a change from one pass to the next."""
        self.screen = self._screen()
        self._has_controls = self._is_unlocked()
        self._battle_phase = self.state.routine(self._symbols["gBattleMainFunc"])
        self.dialogue.attach()

    def _screen(self) -> int:
        at = self._main + _CALLBACK
        return int.from_bytes(self.emulator.iwram[at : at + 4], "little") & ~1

    def _is_unlocked(self) -> bool:
        return self.screen == self._overworld and not self.emulator.iwram[self._lock]

    def _pass(self, buttons: int) -> None:
        """Run until the game has finished a pass of its loop, and report what happened in it."""
        iwram, unfinished = self.emulator.iwram, self._main + _VBLANK_SEEN
        for _ in range(_MAX_LAG):
            self.hold(buttons)
            if not iwram[unfinished] & 1:
                break
        before, self.screen = self.screen, self._screen()
        had_controls, self._has_controls = self._has_controls, self._is_unlocked()
        if had_controls and not self._has_controls:
            self._on_script()
        has_spoken = self.dialogue.listen(
            is_deaf=self.screen == self._overworld and self.waits.is_recapping()
        )
        if self.screen == self._battle:
            self._watch_battle(has_spoken)
        elif self.screen != before and self.screen == self._symbols["CB2_WhiteOut"]:
            self.on_event("blackout")

    def _on_script(self) -> None:
        """The game selects whoever is spoken to, or has seen the player. Otherwise it is the player."""
        state, symbols = self.state, self._symbols
        selected = symbols["gObjectEvents"] + OBJECT_SIZE * state.number(symbols["gSelectedObjectEvent"])
        local_id = state.number(selected + _LOCAL_ID)
        self.dialogue.open(0 if local_id == _PLAYER else local_id)
        if self.waits.script() - symbols["EventScript_HiddenItemScript"] in range(8):
            self.on_event("found")

    def _watch_battle(self, has_spoken: bool) -> None:
        state, symbols = self.state, self._symbols
        before, self._battle_phase = self._battle_phase, state.routine(symbols["gBattleMainFunc"])
        if self._battle_phase != before and self._battle_phase in self._battle_events:
            self.on_event(self._battle_events[self._battle_phase])
        if not has_spoken:
            return
        self.on_event("battle_text")
        attacker = state.number(symbols["gBattlerAttacker"])
        is_printing = state.number(symbols["gBattleControllerExecFlags"]) >> attacker & 1
        order = state.unpack("BxH", symbols["gBattleBufferA"] + _BATTLE_BUFFER_SIZE * attacker)
        if attacker & 1 and is_printing and order == (_PRINT_STRING, _USED_MOVE):
            self.on_event("foe_move")
        catching = symbols["BattleScript_SuccessBallThrow"], symbols["BattleScript_CaughtPokemonSkipNewDex"]
        if catching[0] <= state.pointer(symbols["gBattlescriptCurrInstr"]) < catching[1]:
            self.on_event("caught")

    def rest_buttons(self) -> int:
        """On a slope the player rolls away unless B is down. B also hurries the introduction's slow text."""
        if self._has_controls:
            ground = self.state.number(self.state.player_address() + _GROUND)
            return B if ground in self.state.profile.tiles.slopes else 0
        if self.dialogue.is_printing and self.screen == self._symbols["CB2_NewGameScene"]:
            return B if self.frames % _HURRY_EVERY and not self.dialogue.awaits_press else 0
        return 0

    def _is_fading(self) -> bool:
        return bool(self.state.number(self._symbols["gPaletteFade"] + 7) & 0x80)

    def _is_moving(self) -> bool:
        return self.state.number(self.state.player_address()) & (_MOVING | _MOVED) == _MOVING

    def _is_calm(self) -> bool:
        """Whether the player stands still, and nothing is about to move it."""
        if not self._has_controls or any(self.state.unpack("2xBB2xB", self._symbols["gPlayerAvatar"])):
            return False
        return not (self._is_moving() or self._is_fading() or self.waits.is_recapping())

    def _named_wait(self) -> Wait | None:
        if self.dialogue.awaits_press and not self._has_controls:
            return Wait(Screen.TEXT)
        # In a battle, a fade is also what makes a move's targets blink.
        found = None if self.screen != self._battle and self._is_fading() else self.waits.at(self.screen)
        # An evolution goes on by itself, and is asked about once.
        return None if found == self.wait == Wait(Screen.EVOLVING) else found

    def proceed(self, probe_every: int = _PROBE_EVERY) -> Wait:
        calm = silent = answers = 0
        for _ in range(MAX_PASSES):
            screen = self.screen
            self._pass(self.rest_buttons())
            calm = calm + 1 if self._is_calm() else 0
            if found := OVERWORLD if calm >= _CALM_PASSES else self._named_wait():
                break
            is_busy = self.dialogue.is_printing or self.screen != screen or self.screen in self._never_asks
            silent = 0 if is_busy or self._has_controls or self._is_fading() else silent + 1
            if silent % probe_every == 0:
                answers = answers + 1 if silent and self._takes_a_press() else 0
                if answers >= _PROBES_NEEDED:
                    found = Wait(Screen.YES_NO if self._asks_yes_or_no() else Screen.OTHER)
                    break
        else:
            raise Stall(f"the game did not wait for input within {MAX_PASSES} frames")
        self.wait, self.walking = found, False
        if found == OVERWORLD:
            self.dialogue.speaker = 0
        elif found.kind is Screen.TEXT and self.screen == self._overworld and not self.dialogue.is_printing:
            self.dialogue.read_braille(self.waits.script(), self.waits.script_caller())
        return found

    def _on_copy(self, buttons: int) -> Memory:
        """The game as it would be a frame after a press."""
        self._copy.load_state(self.emulator.save_state())
        self._copy.hold(buttons, 1)
        return self._copy_state

    def _takes_a_press(self) -> bool:
        """For a screen that has no name: whether a press would change anything."""
        symbols = self._symbols
        parts = (symbols["gMain"], 8), (symbols["gTasks"], TASKS_SIZE), (symbols["sGlobalScriptContext"], 12)

        def after(buttons: int) -> list[bytes]:
            copy = self._on_copy(buttons)
            return [bytes(self._copy.ewram), *(copy.read(*part) for part in parts)]

        is_whole = not self._on_copy(0).number(symbols["gMain"] + _VBLANK_SEEN) & 1
        unpressed = after(0)
        return is_whole and (after(A) != unpressed or after(B) != unpressed)

    def _asks_yes_or_no(self) -> bool:
        last, window = self.state.unpack("4x2B", self._symbols["menu.sMenu"])
        return (last, window) == (1, self.state.number(self._symbols["sYesNoWindowId"])) and self.has_cursor()

    def has_cursor(self) -> bool:
        """Whether the present screen moves the cursor that the game's plain menus share."""
        cursor = self._symbols["menu.sMenu"] + _MENU_CURSOR
        return (
            len({self._on_copy(button).number(cursor) for button in (UP, DOWN)} | {self.state.number(cursor)})
            > 1
        )

    def press(self, button: int) -> Wait:
        """A screen with no name is still there after its cursor has moved, so it is tried again at once."""
        stays = button in (UP, DOWN) and self.wait.kind in (Screen.OTHER, Screen.YES_NO)
        probe_every = 1 if stays and self._named_wait() is None else _PROBE_EVERY
        if self.state.number(self._symbols["gMain"] + _HELD_KEYS, 2) & button:
            self._pass(0)
        self._pass(button | (self.rest_buttons() if self._has_controls else 0))
        return self.proceed(probe_every)

    def step(self, button: int, hold: bool = False) -> bool:
        """The button is always held to the end of the step. On foot so is B, which runs where it can."""
        state, player = self.state, self.state.player_address()
        start = state.read(player + _SQUARE, 4)
        buttons = button | (B if state.number(self._symbols["gPlayerAvatar"]) & _ON_FOOT else 0)
        self.walking, was_climbing = True, False
        for _ in range(_PASSES_TO_SET_OFF):
            self._pass(buttons)
            if not self._has_controls or (
                self._is_moving() and state.number(player + _ACTION) in self._bumps
            ):
                return False
            if state.read(player + _SQUARE, 4) != start:
                break
            is_climbing = state.number(self._symbols["gPlayerAvatar"] + _BIKE_STATE) == _ON_SLOPE
            if was_climbing and not is_climbing:  # It has turned. Let go any later, it would face downhill.
                return False
            was_climbing = is_climbing
        else:
            return False
        while self._has_controls and self._is_moving():
            self._pass(buttons)
        return self._has_controls

    def idle(self, frames: int) -> None:
        end = self.frames + frames
        while self.frames < end:
            self._pass(self.rest_buttons())
        if frames and not (self._is_calm() if self.wait == OVERWORLD else self._named_wait() == self.wait):
            self.proceed()

    def to_data(self) -> list[Any]:
        """Stored runs depend on this order."""
        return [self.frames, *self.wait, self.dialogue.speaker]

    def frames_in(self, data: Any) -> int:
        return int(data[0])

    def restore(self, data: Any) -> None:
        super().restore(data)
        _, kind, topic, self.dialogue.speaker = data
        self.wait = Wait(Screen(kind), Topic(topic))
