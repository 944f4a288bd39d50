"""What the navigator keeps for the player: its footsteps, its labels and its checkpoints."""

from typing import Literal

from cyoa_agent.assist.sight import Sight
from cyoa_agent.cartridge.geometry import Square
from cyoa_agent.decision import Row, Value
from cyoa_agent.decision.tiles import tile_of, tile_text
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.menu import Menu
from cyoa_agent.menus.registry import routine
from cyoa_agent.menus.task import Result, Task, done
from cyoa_agent.world.exits import Spot

RECENT_STEPS = 40
STALLED_AFTER = 30
"""Decisions with no progress and no checkpoint, after which every tile ever visited is shown."""
MOST_LABELS = 20
"""On one map. A further one takes the place of the oldest."""
_CHECKPOINTS_SHOWN = 3
_LABEL_CHARACTERS, _CHECKPOINT_CHARACTERS = 24, 80
Age = Literal["recent", "earlier"]


def note_step(driver: Driver) -> None:
    journal, (number, (x, y)) = driver.journal, driver.atlas.spot()
    others = [step for step in journal.get("trail", []) if step != [number, x, y]]
    journal.set("trail", [*others[1 - RECENT_STEPS :], [number, x, y]])
    row = f"trod:{number}:{y}"
    journal.set(row, f"{int(journal.get(row, '0'), 16) | 1 << x:x}")


def note_progress(driver: Driver, progressed: bool) -> None:
    driver.journal.set("idle", 0 if progressed else driver.journal.get("idle", 0) + 1)


def trodden(driver: Driver) -> dict[Square, Age]:
    """The squares on screen to mark as visited."""
    journal, sight = driver.journal, Sight(driver)
    recent = {Spot(number, (x, y)) for number, x, y in journal.get("trail", [])}
    stalled, found = journal.get("idle", 0) >= STALLED_AFTER, dict[Square, Age]()
    for square in sight.squares:
        number, (x, y) = spot = sight.spot(square)
        if spot in recent:
            found[square] = "recent"
        elif stalled and x >= 0 and int(journal.get(f"trod:{number}:{y}", "0"), 16) >> x & 1:
            found[square] = "earlier"
    return found


def labels(driver: Driver) -> dict[Square, str]:
    stored = driver.journal.get(f"labels:{driver.reader.byte('map')}", [])
    return {(x, y): words for x, y, words in stored}


def label_row(driver: Driver, menu: Menu) -> None:
    if known := labels(driver):
        menu.notes.append("Labels: " + "; ".join(f"{tile_text(at)} {words}" for at, words in known.items()))
    tiles = tuple(map(tile_text, dict.fromkeys([*Sight(driver).squares, *known])))
    value = Value("tile_text", options=tiles, high=_LABEL_CHARACTERS)
    menu.add(Row("label", label="value: X,Y WORDS", value=value), "label")


@routine("label")
def label(driver: Driver, task: Task) -> Result:
    """With no words, the tile's label is removed."""
    tile, _, words = (task.value or "").partition(" ")
    kept = [[*at, text] for at, text in labels(driver).items() if at != tile_of(tile)]
    added = [[*tile_of(tile), words]] if words else []
    driver.journal.set(f"labels:{driver.reader.byte('map')}", (kept + added)[-MOST_LABELS:] or None)
    return done()


def checkpoint_row(driver: Driver, menu: Menu) -> None:
    if reached := driver.journal.get("checkpoints"):
        menu.notes.append(f"Last checkpoints: {'; '.join(reached)}")
    value = Value("text", high=_CHECKPOINT_CHARACTERS)
    menu.add(Row("checkpoint", label="value: what you have achieved", value=value), "checkpoint")


@routine("checkpoint")
def checkpoint(driver: Driver, task: Task) -> Result:
    reached = [*driver.journal.get("checkpoints", []), task.value]
    driver.journal.set("checkpoints", reached[-_CHECKPOINTS_SHOWN:])
    driver.journal.set("idle", 0)
    return done()
