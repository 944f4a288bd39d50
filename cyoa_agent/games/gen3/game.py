"""The `Game` of FireRed and Emerald, assembled from the parts in `gen3`."""

from collections.abc import Sequence
from dataclasses import replace

from cyoa_agent.core.decision import Decision, Row, Unavailable
from cyoa_agent.core.outcome import Change, Outcome, OutcomeStatus, Speech
from cyoa_agent.core.values import Tile
from cyoa_agent.core.verbs import RowId
from cyoa_agent.emulator.mgba import MgbaEmulator
from cyoa_agent.games.gen3.advice import advise, check_advice
from cyoa_agent.games.gen3.cartridge import Gen3Cartridge
from cyoa_agent.games.gen3.console import Gen3Console
from cyoa_agent.games.gen3.terrain import DIRECTIONS, Gen3ScreenGrid, Gen3Terrain
from cyoa_agent.games.gen3.view import Gen3Holdings, battle_notes, holdings, note_changes, view_of
from cyoa_agent.games.recorded import RecordedGame
from cyoa_agent.levels import keys
from cyoa_agent.levels.manual.annotations import Annotations
from cyoa_agent.levels.manual.grid import NOWHERE_TO_WALK, location_note, press_rows, walk_row
from cyoa_agent.levels.manual.overlay import draw_overlay, enlarged
from cyoa_agent.levels.world.maps import Square
from cyoa_agent.support.harness_state import Key

UNFINISHED = Key[Sequence[tuple[str, bool]]]("unfinished")
"""The message that the player has not pressed through yet, and whether it was said in battle."""
WAIT_FRAMES = 20
"""Short enough to notice a bite on the rod in time."""
_MAX_TRIES = 4
_NAMING_NOTE = (
    "Start moves the cursor to OK, and A then accepts. With no letters, the game gives its own name."
)
Result = tuple[OutcomeStatus, str]


class Gen3Game(RecordedGame):
    def __init__(self, cartridge: Gen3Cartridge, save: bytes | None) -> None:
        super().__init__(cartridge, save)
        assert isinstance(self._emulator, MgbaEmulator)
        assert isinstance(self._copy, MgbaEmulator)
        self._console = Gen3Console(
            cartridge, self._emulator, self._copy, self._controller, self._harness_state
        )
        self._memory = self._console.memory
        self._annotations = Annotations(self._harness_state)
        self._decision: Decision | None = None

    def _start(self, seed: int, assist: str, advice: Sequence[str], text_advance: bool) -> None:
        check_advice(advice)
        self._harness_state.set(keys.ASSIST, assist)
        self._harness_state.set(keys.ADVICE, list(advice))
        self._harness_state.set(keys.NO_TEXT_ADVANCE, not text_advance)
        self._console.start(seed)
        self._begin()
        self._console.settle()
        self.opening = self._conclude(self.opening, None)

    @property
    def _navigates(self) -> bool:
        return self._harness_state.get(keys.ASSIST) == "navigator"

    def decision(self) -> Decision:
        if self._decision is None:
            self._decision = self._build_decision()
        return self._decision

    def _build_decision(self) -> Decision:
        memory, state, annotations = self._memory, self._harness_state, self._annotations
        kind = self._console.kind()
        terrain = Gen3Terrain(memory) if kind == "overworld" else None
        rows = [*press_rows(self._emulator.buttons), Row("wait", label="let a moment pass")]
        notes = [_NAMING_NOTE] if kind == "naming" else list(battle_notes(memory))
        unavailable = []
        if terrain and self._navigates:
            grid = Gen3ScreenGrid(terrain)
            notes.append(location_note(grid.player, terrain.player.facing))
            if exits := [str(Tile(end)) for end, path in grid.paths.items() if path[-1].warp]:
                notes.append(f"Doors and stairs to walk to: {'; '.join(exits)}")
            if walk := walk_row(grid.paths):
                rows.append(walk)
            else:
                unavailable.append(Unavailable(RowId("walk"), NOWHERE_TO_WALK))
            row, lines = annotations.label_row(terrain.map_id, grid)
            rows, notes = [*rows, row], notes + lines
            visited, labels = annotations.visited_squares(grid), annotations.labels(terrain.map_id)
            image = draw_overlay(self._screen(), grid, visited, labels)
        else:
            image = enlarged(self._screen())
        if self._navigates:
            row, lines = annotations.progress_note_row()
            rows, notes = [*rows, row], notes + lines
        notes += advise(memory, terrain, state.get(keys.ADVICE, ()))
        view = view_of(memory, state, terrain)
        return Decision(kind, view, tuple(rows), tuple(unavailable), notes=tuple(notes), image=image)

    def choose(self, action: str | int, value: str | int | None = None) -> Outcome:
        row, given = found = self.decision().select(action, value)
        before = self._begin()
        result: Result = "done", ""
        match row.verb:
            case "press":
                result = self._press(row.target.lower())
            case "wait":
                self._console.idle(WAIT_FRAMES)
                result = self._settle()
            case "walk" if isinstance(given, Tile):
                result = self._walk(given.square)
            case "label" if isinstance(given, Tile):
                self._annotations.label(self._memory.map_id(), given)
            case "checkpoint":
                self._annotations.add_progress_note(found.text or "")
        return self._conclude(Outcome(row.id, *result, value=found.text), before)

    def idle(self, frames: int) -> None:
        before = self._begin()
        self._console.idle(frames)
        self._console.settle()
        self._conclude(self.opening, before)

    def _begin(self) -> Gen3Holdings | None:
        self._console.begin(advances_text=not self._harness_state.get(keys.NO_TEXT_ADVANCE))
        return holdings(self._memory)

    def _settle(self) -> Result:
        return "done", "" if self._console.settle() else "the game is still busy"

    def _location(self) -> tuple[int, Square]:
        return self._memory.map_id(), self._memory.square()

    def _was_interrupted(self) -> bool:
        return bool(self._console.dialogue.heard) or not self._console.is_free()

    def _press(self, button: str) -> Result:
        """In the overworld a direction is held for one whole step, so it never just turns the player."""
        direction = next((each for each in DIRECTIONS if each == button), None)
        if not (direction and self._console.is_free()):
            self._console.press(self._emulator.buttons[button])
            return self._settle()
        before = self._location()
        self._console.step(direction)
        result = self._settle()
        if self._location() == before and not self._was_interrupted():
            return "done", f"you face {direction}, where something is in the way"
        return result

    def _walk(self, goal: Square) -> Result:
        """Whatever happens on the way ends the walk, except that someone who steps in is waited for."""
        grid = Gen3ScreenGrid(Gen3Terrain(self._memory))
        path = [(step.direction, grid.location(step.end)) for step in grid.paths[goal]]
        for number, (direction, expected) in enumerate(path, 1):
            before = self._location()
            for _ in range(_MAX_TRIES):
                self._console.step(direction)
                self._console.settle()
                if self._location() != before or self._was_interrupted():
                    break
            else:
                return "interrupted", "someone is in the way"
            if number == len(path) and self._location() != before:
                break
            if self._was_interrupted():
                return (
                    "interrupted",
                    "a battle began" if self._memory.in_battle() else "something happened on the way",
                )
            if self._location() != expected:
                return "interrupted", "you were taken elsewhere"
            self._annotations.note_step(*expected)
        return "done", ""

    def _conclude(self, outcome: Outcome, before: Gen3Holdings | None) -> Outcome:
        """Add to the outcome what was heard, gained and lost."""
        console, state = self._console, self._harness_state
        self._decision = None
        changes = tuple(note_changes(self._memory, state, before))
        if console.blacked_out:
            changes = (
                Change("blackout", "", -1, "You blacked out, and woke where you last healed"),
                *changes,
            )
        if self._navigates:
            self._annotations.note_progress(any(change.is_progress for change in changes))
            if console.is_free():
                self._annotations.note_step(*self._location())
        heard = [Speech("", *held) for held in state.get(UNFINISHED, ())] + console.dialogue.heard
        unfinished = [heard.pop()] if heard and console.dialogue.awaits_press else []
        state.set(UNFINISHED, [(speech.text, speech.in_battle) for speech in unfinished] or None)
        return replace(outcome, heard=tuple(heard), changes=changes, battles=tuple(console.battles))
