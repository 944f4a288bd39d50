"""What the navigator keeps for the player: its trail, its labels and its progress notes.

The player knows a progress note as the `checkpoint` row. It has nothing to do with a saved `Checkpoint`.
"""

from typing import Literal

from cyoa_agent.core.decision import Row, Value
from cyoa_agent.core.values import Tile
from cyoa_agent.levels import keys
from cyoa_agent.levels.manual.grid import Grid
from cyoa_agent.levels.world.maps import Square
from cyoa_agent.support.harness_state import HarnessState

RECENT_STEPS = 40
FULL_TRAIL_AFTER = 30
"""Decisions with no progress and no progress note, after which every tile ever visited is shown."""
MAX_LABELS = 20
"""On one map. A further one takes the place of the oldest."""
_PROGRESS_NOTES_SHOWN = 3
_MAX_LABEL_LENGTH = 24
_MAX_NOTE_LENGTH = 80
Age = Literal["recent", "earlier"]


class Annotations:
    def __init__(self, harness_state: HarnessState) -> None:
        self._state = harness_state

    def note_step(self, map_id: int, square: Square) -> None:
        """Add a square to the recent trail, and to its row's bit mask of visited squares."""
        x, y = square
        others = [step for step in self._state.get(keys.TRAIL, []) if step != [map_id, x, y]]
        self._state.set(keys.TRAIL, [*others[1 - RECENT_STEPS :], [map_id, x, y]])
        row = keys.TROD(map_id, y)
        self._state.set(row, f"{int(self._state.get(row, '0'), 16) | 1 << x:x}")

    def note_progress(self, progressed: bool) -> None:
        self._state.set(keys.IDLE, 0 if progressed else self._state.get(keys.IDLE, 0) + 1)

    def visited_squares(self, grid: Grid) -> dict[Square, Age]:
        """The squares on screen to draw as visited."""
        recent = self._state.get(keys.TRAIL, [])
        show_all = self._state.get(keys.IDLE, 0) >= FULL_TRAIL_AFTER
        found: dict[Square, Age] = {}
        for square in grid.squares:
            number, (x, y) = grid.location(square)
            if [number, x, y] in recent:
                found[square] = "recent"
            elif show_all and x >= 0 and int(self._state.get(keys.TROD(number, y), "0"), 16) >> x & 1:
                found[square] = "earlier"
        return found

    def labels(self, map_id: int) -> dict[Square, str]:
        return {(x, y): words for x, y, words in self._state.get(keys.LABELS(map_id), [])}

    def label_row(self, map_id: int, grid: Grid) -> tuple[Row, list[str]]:
        """The row, and the note that lists the map's labels."""
        known = self.labels(map_id)
        listed = "; ".join(f"{Tile(at)} {words}" for at, words in known.items())
        tiles = tuple(str(Tile(square)) for square in dict.fromkeys([*grid.squares, *known]))
        value = Value("tile_text", options=tiles, high=_MAX_LABEL_LENGTH)
        return Row("label", label="value: X,Y WORDS", value=value), [f"Labels: {listed}"] if known else []

    def label(self, map_id: int, tile: Tile) -> None:
        """With no words, the tile's label is removed."""
        kept = [[*at, text] for at, text in self.labels(map_id).items() if at != tile.square]
        added = [[*tile.square, tile.words]] if tile.words else []
        self._state.set(keys.LABELS(map_id), (kept + added)[-MAX_LABELS:] or None)

    def progress_note_row(self) -> tuple[Row, list[str]]:
        """The row, and the note that lists the latest progress notes."""
        reached = self._state.get(keys.CHECKPOINTS)
        value = Value("text", high=_MAX_NOTE_LENGTH)
        row = Row("checkpoint", label="value: what you have achieved", value=value)
        return row, [f"Last checkpoints: {'; '.join(reached)}"] if reached else []

    def add_progress_note(self, words: str) -> None:
        reached = [*self._state.get(keys.CHECKPOINTS, []), words]
        self._state.set(keys.CHECKPOINTS, reached[-_PROGRESS_NOTES_SHOWN:])
        self._state.set(keys.IDLE, 0)
