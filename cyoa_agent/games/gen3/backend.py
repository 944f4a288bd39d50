"""The backend of FireRed and Emerald."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from PIL.Image import Image

from cyoa_agent.core.decision import Kind
from cyoa_agent.core.outcome import Change, Outcome, Speech
from cyoa_agent.core.view import View
from cyoa_agent.emulator.inputs import BUTTONS, DOWN, START, A
from cyoa_agent.emulator.mgba import MgbaEmulator
from cyoa_agent.games.gen3.cartridge import Gen3Cartridge
from cyoa_agent.games.gen3.console import Gen3Console
from cyoa_agent.games.gen3.memory import Memory, is_shiny
from cyoa_agent.games.gen3.terrain import Gen3Grid, live_triggers
from cyoa_agent.games.gen3.view import NEIGHBOURS, battle_notes, view_of
from cyoa_agent.levels import keys
from cyoa_agent.levels.changes import Holdings
from cyoa_agent.levels.navigator import NavigatorBackend
from cyoa_agent.levels.pokemon import Species
from cyoa_agent.levels.world.maps import Direction, Square
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.harness_state import Key, KeyFamily

UNFINISHED = Key[Sequence[tuple[str, bool]]]("unfinished")
"""The message that the player has not pressed through yet, and whether it was said in battle."""
TURNED_BACK = KeyFamily[Sequence[Sequence[int]]]("turned_back")
"""By map, the x and y of each square from which a script sent the player back, and the progress by then."""
WAIT_FRAMES = 20
_MAX_QUESTIONS = 4
_BITE_NOTE = "A reels it in."
_EVOLUTION_NOTE = "B stops the evolution, and anything else lets it go on."
_NAMING_NOTE = (
    "Start moves the cursor to OK, and A then accepts. With no letters, the game gives its own name."
)


class Gen3Advice(NavigatorBackend):
    """The facts behind advice, at any level of help."""

    state: Memory

    def level_caps(self) -> dict[str, int]:
        return {gym.badge: self.state.rom.top_level(gym.trainer) for gym in self.state.profile.gyms}

    def wild_foes(self) -> list[tuple[Species, bool]]:
        state = self.state
        foes = state.fighters(foes=True) if state.battle_kind() in ("wild", "safari") else []
        return [(foe.species, is_shiny(foe)) for foe in foes if foe.hp]


class Gen3Backend(Gen3Advice):
    console: Gen3Console
    events_key = Key[str]("flags")
    wait_label, wait_frames = "let a moment pass", WAIT_FRAMES

    def __init__(self, cartridge: Gen3Cartridge, save: bytes | None) -> None:
        super().__init__(cartridge)
        self._copy = copy = MgbaEmulator(cartridge.data)
        self.console = Gen3Console(cartridge, save, copy, self.harness_state)
        self.state = self.console.memory
        self.tables = cartridge.tables
        self.field_moves = cartridge.hm_moves()
        self._map_before = 0
        self._grid: Gen3Grid | None = None
        self._is_busy = False

    def start(self, seed: int) -> None:
        self.console.start(seed)
        self.begin()
        self.console.settle()

    def begin(self) -> None:
        self.console.begin(advances_text=not self.harness_state.get(keys.NO_TEXT_ADVANCE))
        super().begin()
        self._map_before = self.state.map_id()
        self._is_busy = False

    def holdings(self) -> Holdings:
        visited = self.harness_state.get(keys.VISITED, [])
        return Holdings(self.state, map(self.state.profile.map_name, visited))

    def _settle(self) -> None:
        self._grid, self._is_busy = None, not self.console.settle()

    def idle(self, frames: int) -> None:
        self.console.idle(frames)
        self._settle()

    def tap(self, button: int) -> None:
        self.console.press(button)
        self._settle()

    def step(self, direction: Direction) -> bool:
        here, square = self.state.map_id(), self.console.step(BUTTONS[direction.name.lower()])
        self._settle()
        if not (self.is_free() and self.console.dialogue.heard):
            return self.is_free()
        is_elsewhere = self.state.map_id() == here and self.state.square() != square
        if is_elsewhere and square in live_triggers(self.state):
            squares = [*self._turned_back_at(), square]
            self.harness_state.set(
                TURNED_BACK(here), [[*each, self._progress()] for each in dict.fromkeys(squares)]
            )
        return False

    def _progress(self) -> int:
        """A script that turned the player back may relent after any new badge or key item."""
        return len(self.state.badges()) + sum(item.id << 4 for item, _ in self.state.items() if item.key)

    def _turned_back_at(self) -> list[Square]:
        stored = self.harness_state.get(TURNED_BACK(self.state.map_id()), ())
        return [(x, y) for x, y, progress in stored if progress == self._progress()]

    def screen(self, held: int = 0) -> Image:
        return super().screen(held | self.console.rest_buttons())

    def report(self, outcome: Outcome) -> Outcome:
        console, stored = self.console, self.harness_state
        changes: tuple[Change, ...] = ()
        if self.state.has_begun():
            stored.add(keys.VISITED, here := self.state.map_id())
            if self._before and self._before.places and self._map_before != here and not console.blacked_out:
                stored.add(NEIGHBOURS(self._map_before), here)
            changes = self.changes(self.holdings(), console.blacked_out, {})
        heard = [Speech("", *held) for held in stored.get(UNFINISHED, ())] + console.dialogue.heard
        unfinished = [heard.pop()] if heard and console.dialogue.awaits_press else []
        stored.set(UNFINISHED, [(speech.text, speech.in_battle) for speech in unfinished] or None)
        if self._is_busy and outcome.action != "walk":
            outcome = replace(outcome, detail="the game is still busy")
        return replace(outcome, heard=tuple(heard), changes=changes, battles=tuple(console.battles))

    def battery(self) -> bytes:
        """SAVE is third from the end of the start menu, unless the Safari Zone leaves it out."""
        state, at, emulator = self.state, self.state.at, self.console.emulator
        before = emulator.battery()
        if not self.is_free() or state.profile.map_name(state.map_id()).startswith("SafariZone"):
            raise UserError(
                "the game cannot be saved here; give a --turn in the overworld, outside the Safari Zone"
            )
        self.console.begin(advances_text=True)
        self.tap(START)
        entries = state.number(at.start_entries)
        for _ in range((entries - 3 - state.number(at.start_cursor)) % entries):
            self.tap(DOWN)
        for _ in range(_MAX_QUESTIONS):
            self.tap(A)
            if self.is_free() and emulator.battery() != before:
                return emulator.battery()
        raise UserError("the game did not save; try another --turn")

    def is_free(self) -> bool:
        return self.console.is_free()

    def kind(self) -> Kind:
        state = self.state
        if state.screen() == state.at.naming:
            return "naming"
        if state.in_battle():
            return "battle"
        if self.is_free():
            return "overworld"
        return "question" if state.has_task(state.at.yes_no) else "menu"

    def grid(self) -> Gen3Grid:
        self._grid = self._grid or Gen3Grid(self.state, self._turned_back_at())
        return self._grid

    def view(self) -> View:
        return view_of(self.state, self.harness_state, self.grid() if self.is_free() else None)

    def notes(self) -> list[str]:
        if self.console.has_bite():
            return [_BITE_NOTE]
        if self.console.can_stop_evolution():
            return [_EVOLUTION_NOTE]
        return [_NAMING_NOTE] if self.kind() == "naming" else list(battle_notes(self.state))

    def routes(self) -> Iterable[tuple[str, Iterable[str]]]:
        return self.grid().routes()
