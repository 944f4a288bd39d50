"""Following a path within a map, a step at a time, round people and past trees, water and doors."""

from typing import Any

from cyoa_agent.cartridge.geometry import DIRECTIONS, Direction, Square
from cyoa_agent.console.inputs import BUTTONS, START, A
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.field_moves import mount_bicycle, use_field_move
from cyoa_agent.menus.safari import answer_gatekeeper
from cyoa_agent.menus.task import Halt, Task, interrupted
from cyoa_agent.world.flood import Move
from cyoa_agent.world.layout import Approaches, Layout

PADS = {direction: BUTTONS[direction.name.lower()] for direction in DIRECTIONS}
_WORTH_CYCLING = 30
"""Steps. On a shorter walk, opening the bag takes longer than the bicycle saves."""
_WAIT_FRAMES = 24
_PATIENT_WAITS = 20
"""Someone who stands in the way for this many waits may have nowhere to go but the player's square."""
_MOST_WAITS = 120
_MOST_BUMPS = 6


def walk_notes(task: Task) -> dict[str, Any]:
    notes: dict[str, Any] = task.args.setdefault("walk", {})
    return notes


def settle(driver: Driver) -> None:
    """After a step, let the game come to rest and read what it says."""
    driver.console.proceed()
    driver.advance()
    driver.expect("overworld")


def walkers_of(driver: Driver) -> list[Square]:
    """Where the passers-by are now."""
    return [square for thing, square in driver.reader.things().items() if thing.walks]


def tap(driver: Driver, direction: Direction) -> None:
    driver.press(PADS[direction])
    driver.expect("overworld")


def face(driver: Driver, direction: Direction) -> None:
    """Turn on the spot. Towards open floor that takes a tap, since a held button would walk on."""
    if driver.reader.facing() is direction:
        return
    terrain, ahead = driver.atlas.here().terrain, direction.of(driver.reader.square())
    taken = (square for thing, square in driver.reader.things().items() if thing.kind == "sprite")
    if terrain.bit(ahead) & terrain.land and ahead not in taken:
        tap(driver, direction)
    else:
        driver.console.step(PADS[direction])
        settle(driver)


def press_a(driver: Driver) -> bool:
    """Press A at what is ahead and read on. True if the game answered."""
    before = driver.console.dialogue.openings
    driver.press(A)
    return driver.console.dialogue.openings != before or not driver.at("overworld")


def follow(
    driver: Driver,
    task: Task,
    layout: Layout,
    targets: int,
    onward: Approaches | None = None,
    remaining: int = 0,
) -> bool:
    """Walk a path on this map. True if that reached a target, and False if it is time to plan again."""
    reader, start = driver.reader, driver.reader.square()
    walkers = walkers_of(driver)
    path = layout.flood(start).path(targets)
    if path and any(layout.terrain.square(bit) in walkers for _, bit in path):
        detour = layout.flood(start, walkers).path(targets)
        path = detour if detour and len(detour) <= len(path) + _WAIT_FRAMES else path
    if path is None:
        return False
    if max(len(path), remaining if len(path) > 4 else 0) >= _WORTH_CYCLING:
        mount_bicycle(driver)
        if reader.square() != start:
            return False
    warps = {warp.square for warp in layout.map.warps}
    for number, (move, bit) in enumerate(path, 1):
        square, last = layout.terrain.square(bit), number == len(path)
        into_warp = last and onward is not None and square in warps and onward[square] is move.direction
        rest = last or square in warps or path[number][0].kind not in ("walk", "grass")
        calm = _make(driver, task, move, hold=into_warp, stop=rest)
        if driver.atlas.spot() != (layout.map.id, square) or not calm:
            _pause_for_walkers(driver, task, square)
            return False
    return True


def _pause_for_walkers(driver: Driver, task: Task, square: Square) -> None:
    if driver.console.walking:
        settle(driver)
    if not _wait_for(driver, square):
        _redraw_if_stuck(driver, task, square)
        return
    notes = walk_notes(task)
    notes["waits"] = notes.get("waits", 0) + 1
    if notes["waits"] > _MOST_WAITS:
        raise Halt(interrupted("someone keeps walking into the way; try again later"))
    if notes["waits"] % _PATIENT_WAITS == 0 and _stand_aside(driver, task, square):
        for _ in range(_PATIENT_WAITS):
            if not _wait_for(driver, square):
                return


def _redraw_if_stuck(driver: Driver, task: Task, square: Square) -> None:
    """Open and close the menu, if one step keeps failing with nothing in the way.

    With over ten sprites in sight, the game writes over the tiles that it checks each step against.
    """
    notes, tried = walk_notes(task), [driver.reader.byte("map"), *driver.reader.square(), *square]
    before, count = notes.get("bumps", (None, 0))
    notes["bumps"] = [tried, count + 1 if before == tried else 1]
    if notes["bumps"][1] % _MOST_BUMPS == 0 and driver.at("overworld"):
        driver.press(START)
        driver.back_out()


def _wait_for(driver: Driver, square: Square) -> bool:
    """Wait a moment if a passer-by is on that square. False if nobody was."""
    if square not in walkers_of(driver):
        return False
    driver.console.idle(_WAIT_FRAMES)
    driver.advance()
    return True


def _stand_aside(driver: Driver, task: Task, square: Square) -> bool:
    """Step onto plain ground, out of line with `square` if there is room. False if that did not go calmly."""
    layout, here = driver.atlas.here(), driver.reader.square()
    place = layout.map
    unfit = {*driver.reader.things().values(), *(warp.square for warp in place.warps), *place.spinners}
    ways = [way for way in DIRECTIONS if layout.terrain.can_step(here, way) and way.of(here) not in unfit]
    ways.sort(key=lambda way: way.of(here, -1) == square)
    return bool(ways) and driver.at("overworld") and step(driver, task, ways[0], stop=True)


def _make(driver: Driver, task: Task, move: Move, hold: bool, stop: bool) -> bool:
    """Make one move. False if more happened than the move."""
    if move.kind in ("Cut", "Surf", "unlock"):
        if driver.reader.facing() is not move.direction:
            step(driver, task, move.direction, stop=True)
        if move.kind == "unlock":
            press_a(driver)
        else:
            use_field_move(driver, move.kind)
        driver.expect("overworld")
        return False
    return step(driver, task, move.direction, hold, stop or move.kind not in ("walk", "grass"))


def step(driver: Driver, task: Task, direction: Direction, hold: bool = False, stop: bool = False) -> bool:
    """Take a step, noting where it was if someone speaks up. False if someone did."""
    console, before = driver.console, driver.atlas.spot()
    free = console.step(PADS[direction], hold)
    if free and not stop:
        return True
    stepped_to = driver.atlas.spot()
    if console.proceed().kind == "overworld":
        driver.advance()
        return True
    stopped = stepped_to if stepped_to.map in driver.atlas.visited() else before
    walk_notes(task)["stopped"] = [stopped.map, *stopped.square]
    driver.advance()
    if answer_gatekeeper(driver, walk_notes(task).get("exit")):
        del walk_notes(task)["stopped"]
    driver.expect("overworld")
    return False
