"""What the navigator keeps for the player: its footsteps, its labels and its checkpoints."""

from typing import Literal

from cyoa_agent.decision import Row, Value
from cyoa_agent.decision.values import tile_of, tile_text
from cyoa_agent.gen1.actions.core.context import ActionContext
from cyoa_agent.gen1.actions.core.menu import Menu
from cyoa_agent.gen1.actions.core.registry import routine
from cyoa_agent.gen1.actions.core.task import Result, Task, done
from cyoa_agent.gen1.navigator.grid import Sight
from cyoa_agent.gen1.rom.geometry import Square
from cyoa_agent.gen1.state import keys
from cyoa_agent.gen1.world.exits import Location

RECENT_STEPS = 40
STALLED_AFTER = 30
"""Decisions with no progress and no checkpoint, after which every tile ever visited is shown."""
MAX_LABELS = 20
"""On one map. A further one takes the place of the oldest."""
_CHECKPOINTS_SHOWN = 3
_LABEL_CHARACTERS, _CHECKPOINT_CHARACTERS = 24, 80
Age = Literal["recent", "earlier"]


def note_step(ctx: ActionContext) -> None:
    harness_state, (number, (x, y)) = ctx.harness_state, ctx.known_world.location()
    others = [step for step in harness_state.get(keys.TRAIL, []) if step != [number, x, y]]
    harness_state.set(keys.TRAIL, [*others[1 - RECENT_STEPS :], [number, x, y]])
    row = keys.TROD(number, y)
    harness_state.set(row, f"{int(harness_state.get(row, '0'), 16) | 1 << x:x}")


def note_progress(ctx: ActionContext, progressed: bool) -> None:
    ctx.harness_state.set(keys.IDLE, 0 if progressed else ctx.harness_state.get(keys.IDLE, 0) + 1)


def trodden(ctx: ActionContext) -> dict[Square, Age]:
    """The squares on screen to mark as visited."""
    harness_state, sight = ctx.harness_state, Sight(ctx)
    recent = {Location(number, (x, y)) for number, x, y in harness_state.get(keys.TRAIL, [])}
    stalled, found = harness_state.get(keys.IDLE, 0) >= STALLED_AFTER, dict[Square, Age]()
    for square in sight.squares:
        number, (x, y) = location = sight.location(square)
        if location in recent:
            found[square] = "recent"
        elif stalled and x >= 0 and int(harness_state.get(keys.TROD(number, y), "0"), 16) >> x & 1:
            found[square] = "earlier"
    return found


def labels(ctx: ActionContext) -> dict[Square, str]:
    stored = ctx.harness_state.get(keys.LABELS(ctx.reader.byte("map")), [])
    return {(x, y): words for x, y, words in stored}


def label_row(ctx: ActionContext, menu: Menu) -> None:
    if known := labels(ctx):
        menu.notes.append("Labels: " + "; ".join(f"{tile_text(at)} {words}" for at, words in known.items()))
    tiles = tuple(map(tile_text, dict.fromkeys([*Sight(ctx).squares, *known])))
    value = Value("tile_text", options=tiles, high=_LABEL_CHARACTERS)
    menu.add(Row("label", label="value: X,Y WORDS", value=value), label)


@routine("label")
def label(ctx: ActionContext, task: Task) -> Result:
    """With no words, the tile's label is removed."""
    tile, _, words = (task.value or "").partition(" ")
    kept = [[*at, text] for at, text in labels(ctx).items() if at != tile_of(tile)]
    added = [[*tile_of(tile), words]] if words else []
    ctx.harness_state.set(keys.LABELS(ctx.reader.byte("map")), (kept + added)[-MAX_LABELS:] or None)
    return done()


def checkpoint_row(ctx: ActionContext, menu: Menu) -> None:
    if reached := ctx.harness_state.get(keys.CHECKPOINTS):
        menu.notes.append(f"Last checkpoints: {'; '.join(reached)}")
    value = Value("text", high=_CHECKPOINT_CHARACTERS)
    menu.add(Row("checkpoint", label="value: what you have achieved", value=value), checkpoint)


@routine("checkpoint")
def checkpoint(ctx: ActionContext, task: Task) -> Result:
    reached = [*ctx.harness_state.get(keys.CHECKPOINTS, []), task.value or ""]
    ctx.harness_state.set(keys.CHECKPOINTS, reached[-_CHECKPOINTS_SHOWN:])
    ctx.harness_state.set(keys.IDLE, 0)
    return done()
