"""The navigator level: the buttons, and also a grid to walk by, a trail, labels and progress notes.

The player knows a progress note as the `checkpoint` row. It has nothing to do with a saved `Checkpoint`.
"""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from cyoa_agent.core.decision import Decision, Row, Unavailable, Value
from cyoa_agent.core.outcome import Change, Outcome, OutcomeStatus
from cyoa_agent.core.selecting import Selection
from cyoa_agent.core.values import Tile
from cyoa_agent.core.verbs import RowId
from cyoa_agent.levels import keys
from cyoa_agent.levels.backend import PlayerState
from cyoa_agent.levels.buttons import ButtonsBackend, ButtonsLevel
from cyoa_agent.levels.changes import Holdings, changes_between
from cyoa_agent.levels.grid import Age, Grid
from cyoa_agent.levels.picture import draw_overlay
from cyoa_agent.levels.pokemon import Move, Species, Tables
from cyoa_agent.levels.world.maps import Direction, Location, Square

RECENT_STEPS = 40
FULL_TRAIL_AFTER = 30
"""Decisions with no progress and no progress note, after which every tile ever visited is shown."""
MAX_LABELS = 20
"""On one map. A further one takes the place of the oldest."""
_PROGRESS_NOTES_SHOWN = 3
_MAX_LABEL_LENGTH = 24
_MAX_NOTE_LENGTH = 80
_MAX_TRIES = 4
_CARRIED_BACK = "you were carried back to where you stood"


class NavigatorBackend(ButtonsBackend):
    """One that reads the game's memory, and knows when and where the player can walk."""

    state: PlayerState
    tables: Tables
    field_moves: Sequence[Move]
    """For advice: the moves that it is worth catching a Pokémon for."""
    shiny_words = ("is not shiny", "is SHINY")
    events_key = keys.EVENTS
    _before: Holdings | None = None

    @abstractmethod
    def is_free(self) -> bool:
        """Whether the player stands in the overworld, and may walk."""

    @abstractmethod
    def grid(self) -> Grid:
        """Ask only while the player is free."""

    @abstractmethod
    def step(self, direction: Direction) -> bool:
        """Take or try one step, and run to the next wait. True if nothing else happened."""

    def give_way(self) -> bool:
        """After a step that got nowhere, give whoever is there some time. True if nothing else happened."""
        return True

    @abstractmethod
    def tap(self, button: int) -> None:
        """Press a button that takes no step, and run to the next wait."""

    @abstractmethod
    def routes(self) -> Iterable[tuple[str, Iterable[str]]]:
        """For advice: the name of each exit that can be reached, and the presses that lead through it."""

    @abstractmethod
    def level_caps(self) -> Mapping[str, int]:
        """For advice: by badge, in order, the highest level in its leader's team."""

    @abstractmethod
    def wild_foes(self) -> Iterable[tuple[Species, bool]]:
        """For advice: each wild Pokémon that the player can see now, and whether it is shiny."""

    @abstractmethod
    def holdings(self) -> Holdings: ...

    def begin(self) -> None:
        self._before = self.holdings()

    def changes(self, now: Holdings, blacked_out: bool, parted_with: Mapping[str, str]) -> tuple[Change, ...]:
        """Since `begin`. A story flag counts once: flipping a switch back and forth is no progress."""
        changes = tuple(changes_between(self._before, now, self.tables, blacked_out, parted_with))
        events, ever = self.state.events(), int(self.harness_state.get(self.events_key, "0"), 16)
        self.harness_state.set(self.events_key, f"{ever | events:x}")
        fresh = (events & ~ever).bit_count()
        return (*changes, Change("story", "", fresh, "")) if fresh else changes

    def location(self) -> Location:
        return Location(self.state.map_id(), self.state.square())

    def press(self, button: str) -> str:
        """In the overworld a direction is held for one whole step, so it never just turns the player."""
        if button.upper() not in Direction.__members__ or not self.is_free():
            self.tap(self.console.emulator.buttons[button])
            return ""
        before = self.location()
        if not self.step(direction := Direction[button.upper()]) or self.location() != before:
            return ""
        grid = self.grid()
        tried = grid.step(grid.player, grid.elevation, direction)
        return _CARRIED_BACK if tried and tried.stops else f"you face {button}, where something is in the way"


class NavigatorLevel(ButtonsLevel):
    backend: NavigatorBackend

    def decision(self) -> Decision:
        decision = self._with_grid() if self.backend.is_free() else super().decision()
        value = Value("text", high=_MAX_NOTE_LENGTH)
        row = Row("checkpoint", label="value: what you have achieved", value=value)
        notes = _listed("Last checkpoints", self._stored.get(keys.CHECKPOINTS, []))
        return replace(decision, rows=(*decision.rows, row), notes=(*decision.notes, *notes))

    def _with_grid(self) -> Decision:
        grid, labels = self.backend.grid(), self._labels()
        image = draw_overlay(self.backend.screen(), grid, self.visited_squares(grid), labels)
        decision = self._showing(image)
        rows, unavailable = list(decision.rows), []
        if grid.paths:
            rows.append(Row("walk", label="value: X,Y", value=Value("tile", options=_tiles(grid.paths))))
        else:
            unavailable.append(Unavailable(RowId("walk"), "no free tile beside you"))
        value = Value("tile_text", options=_tiles([*grid.squares, *labels]), high=_MAX_LABEL_LENGTH)
        rows.append(Row("label", label="value: X,Y WORDS", value=value))
        doors = _tiles(end for end, path in grid.paths.items() if path[-1].warp)
        notes = (
            *decision.notes,
            f"Location: {Tile(grid.player)}, facing {self.backend.state.facing().name.lower()}",
            *_listed("Doors and stairs to walk to", doors),
            *_listed("Labels", [f"{Tile(at)} {words}" for at, words in labels.items()]),
        )
        return replace(decision, rows=tuple(rows), unavailable=tuple(unavailable), notes=notes)

    def _carry_out(self, chosen: Selection) -> tuple[OutcomeStatus, str]:
        match chosen.row.verb, chosen.value:
            case "walk", Tile() as tile:
                interruption = self._walk(tile.square)
                return "interrupted" if interruption else "done", interruption
            case "label", Tile() as tile:
                self._label(tile)
            case "checkpoint", str(words):
                reached = [*self._stored.get(keys.CHECKPOINTS, []), words]
                self._stored.set(keys.CHECKPOINTS, reached[-_PROGRESS_NOTES_SHOWN:])
                self._stored.set(keys.IDLE, 0)
            case _:
                return super()._carry_out(chosen)
        return "done", ""

    def _walk(self, goal: Square) -> str:
        """Gives what ended it early. Anything does, except that someone who steps in is waited for."""
        backend, grid = self.backend, self.backend.grid()
        path = [(step, grid.location(step.end)) for step in grid.paths[goal]]
        for number, (step, expected) in enumerate(path, 1):
            before = backend.location()
            for _ in range(_MAX_TRIES):
                is_quiet = backend.step(step.direction)
                has_moved = (now := backend.location()) != before
                if step.stops and is_quiet and now.map == expected.map and now != expected:
                    return f"you were carried on to {Tile(now.square)}" if has_moved else _CARRIED_BACK
                if has_moved and number == len(path):
                    return ""
                if not (is_quiet and (has_moved or backend.give_way())):
                    return "a battle began" if backend.state.in_battle() else "something happened on the way"
                if has_moved:
                    break
            else:
                return "someone is in the way"
            if backend.location() != expected:
                break
            self._note_step()
        return "you were taken elsewhere"

    def run_on(self, outcome: Outcome) -> Outcome:
        outcome = super().run_on(outcome)
        has_progressed = any(change.is_progress for change in outcome.changes)
        self._stored.set(keys.IDLE, 0 if has_progressed else self._stored.get(keys.IDLE, 0) + 1)
        if self.backend.is_free():
            self._note_step()
        return outcome

    def _note_step(self) -> None:
        """Add the player's square to the recent trail, and to its row's bit mask of visited squares."""
        map_id, (x, y) = self.backend.location()
        others = [step for step in self._stored.get(keys.TRAIL, []) if step != [map_id, x, y]]
        self._stored.set(keys.TRAIL, [*others[1 - RECENT_STEPS :], [map_id, x, y]])
        row = keys.TROD(map_id, y)
        self._stored.set(row, f"{int(self._stored.get(row, '0'), 16) | 1 << x:x}")

    def visited_squares(self, grid: Grid) -> dict[Square, Age]:
        """The squares on screen to draw as visited."""
        recent = self._stored.get(keys.TRAIL, [])
        show_all = self._stored.get(keys.IDLE, 0) >= FULL_TRAIL_AFTER
        found: dict[Square, Age] = {}
        for square in grid.squares:
            number, (x, y) = grid.location(square)
            if [number, x, y] in recent:
                found[square] = "recent"
            elif show_all and x >= 0 and int(self._stored.get(keys.TROD(number, y), "0"), 16) >> x & 1:
                found[square] = "earlier"
        return found

    def _labels(self) -> dict[Square, str]:
        return {
            (x, y): words for x, y, words in self._stored.get(keys.LABELS(self.backend.state.map_id()), [])
        }

    def _label(self, tile: Tile) -> None:
        """With no words, the tile's label is removed."""
        kept = [[*at, text] for at, text in self._labels().items() if at != tile.square]
        added = [[*tile.square, tile.words]] if tile.words else []
        self._stored.set(keys.LABELS(self.backend.state.map_id()), (kept + added)[-MAX_LABELS:] or None)


def _tiles(squares: Iterable[Square]) -> tuple[str, ...]:
    return tuple(str(Tile(square)) for square in dict.fromkeys(squares))


def _listed(heading: str, entries: Iterable[str]) -> list[str]:
    """A note, unless it would be empty."""
    return [f"{heading}: {text}"] if (text := "; ".join(entries)) else []
