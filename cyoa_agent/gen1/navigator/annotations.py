"""What the navigator keeps for the player: its trail, its labels and its progress notes.

The player knows a progress note as the `checkpoint` row. It has nothing to do with a saved `Checkpoint`.
"""

from typing import Literal

from cyoa_agent.decision import Row, Value
from cyoa_agent.decision.values import tile_of, tile_text
from cyoa_agent.gen1.actions.core.context import ActionContext
from cyoa_agent.gen1.actions.core.menu import Menu
from cyoa_agent.gen1.actions.core.registry import routine
from cyoa_agent.gen1.actions.core.task import Result, Task, done
from cyoa_agent.gen1.navigator.grid import ScreenGrid
from cyoa_agent.gen1.rom.geometry import Square
from cyoa_agent.gen1.state import keys
from cyoa_agent.gen1.world.exits import Location

RECENT_STEPS = 40
FULL_TRAIL_AFTER = 30
"""Decisions with no progress and no progress note, after which every tile ever visited is shown."""
MAX_LABELS = 20
"""On one map. A further one takes the place of the oldest."""
_PROGRESS_NOTES_SHOWN = 3
_MAX_LABEL_LENGTH = 24
_MAX_NOTE_LENGTH = 80
Age = Literal["recent", "earlier"]


def note_step(ctx: ActionContext) -> None:
    """Add the player's square to the recent trail, and to its row's bit mask of visited squares."""
    harness_state = ctx.harness_state
    number, (x, y) = ctx.known_world.location()
    others = [step for step in harness_state.get(keys.TRAIL, []) if step != [number, x, y]]
    harness_state.set(keys.TRAIL, [*others[1 - RECENT_STEPS :], [number, x, y]])
    row = keys.TROD(number, y)
    harness_state.set(row, f"{int(harness_state.get(row, '0'), 16) | 1 << x:x}")


def note_progress(ctx: ActionContext, progressed: bool) -> None:
    ctx.harness_state.set(keys.IDLE, 0 if progressed else ctx.harness_state.get(keys.IDLE, 0) + 1)


def visited_squares(ctx: ActionContext) -> dict[Square, Age]:
    """The squares on screen to draw as visited."""
    harness_state = ctx.harness_state
    grid = ScreenGrid(ctx)
    recent = {Location(number, (x, y)) for number, x, y in harness_state.get(keys.TRAIL, [])}
    show_all = harness_state.get(keys.IDLE, 0) >= FULL_TRAIL_AFTER
    found: dict[Square, Age] = {}
    for square in grid.squares:
        number, (x, y) = location = grid.location(square)
        if location in recent:
            found[square] = "recent"
        elif show_all and x >= 0 and int(harness_state.get(keys.TROD(number, y), "0"), 16) >> x & 1:
            found[square] = "earlier"
    return found


def labels(ctx: ActionContext) -> dict[Square, str]:
    stored = ctx.harness_state.get(keys.LABELS(ctx.reader.byte("map")), [])
    return {(x, y): words for x, y, words in stored}


def label_row(ctx: ActionContext, menu: Menu) -> None:
    if known := labels(ctx):
        menu.notes.append("Labels: " + "; ".join(f"{tile_text(at)} {words}" for at, words in known.items()))
    tiles = tuple(map(tile_text, dict.fromkeys([*ScreenGrid(ctx).squares, *known])))
    value = Value("tile_text", options=tiles, high=_MAX_LABEL_LENGTH)
    menu.add(Row("label", label="value: X,Y WORDS", value=value), label)


@routine("label")
def label(ctx: ActionContext, task: Task) -> Result:
    """With no words, the tile's label is removed."""
    tile, _, words = (task.value or "").partition(" ")
    kept = [[*at, text] for at, text in labels(ctx).items() if at != tile_of(tile)]
    added = [[*tile_of(tile), words]] if words else []
    ctx.harness_state.set(keys.LABELS(ctx.reader.byte("map")), (kept + added)[-MAX_LABELS:] or None)
    return done()


def progress_note_row(ctx: ActionContext, menu: Menu) -> None:
    if reached := ctx.harness_state.get(keys.CHECKPOINTS):
        menu.notes.append(f"Last checkpoints: {'; '.join(reached)}")
    value = Value("text", high=_MAX_NOTE_LENGTH)
    menu.add(Row("checkpoint", label="value: what you have achieved", value=value), add_progress_note)


@routine("checkpoint")
def add_progress_note(ctx: ActionContext, task: Task) -> Result:
    reached = [*ctx.harness_state.get(keys.CHECKPOINTS, []), task.value or ""]
    ctx.harness_state.set(keys.CHECKPOINTS, reached[-_PROGRESS_NOTES_SHOWN:])
    ctx.harness_state.set(keys.IDLE, 0)
    return done()
