"""Walking to a tile on screen."""

from cyoa_agent.assist.marks import note_step
from cyoa_agent.assist.sight import Sight
from cyoa_agent.decision import Row, Value
from cyoa_agent.decision.tiles import tile_of, tile_text
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.menu import Menu
from cyoa_agent.menus.registry import routine
from cyoa_agent.menus.stepping import PADS
from cyoa_agent.menus.task import Result, Task, done, interrupted

_MOST_TRIES = 4
_WAIT_FRAMES = 24


def walk_row(driver: Driver, menu: Menu) -> None:
    if tiles := tuple(tile_text(square) for square, path in Sight(driver).paths.items() if path):
        menu.add(Row("walk", label="value: X,Y", value=Value("tile", options=tiles)), "walk_to_tile")
    else:
        menu.deny("walk", "no free tile beside you")


@routine("walk_to_tile")
def walk(driver: Driver, task: Task) -> Result:
    """Whatever happens on the way ends the walk, except that someone who steps in is waited for."""
    sight = Sight(driver)
    path = sight.paths[tile_of(task.value or "")]
    for number, (direction, square) in enumerate(path, 1):
        before, last = driver.atlas.spot(), number == len(path)
        for _ in range(_MOST_TRIES):
            driver.console.step(PADS[direction])
            if driver.console.proceed().kind != "overworld":
                return done() if last and driver.atlas.spot() != before else _broken_off(driver)
            if driver.atlas.spot() != before:
                break
            driver.console.idle(_WAIT_FRAMES)
            if not driver.at("overworld"):
                return _broken_off(driver)
        else:
            return interrupted("someone is in the way")
        driver.advance()
        note_step(driver)
        if driver.atlas.spot() != sight.spot(square) and not last:
            return interrupted("you were taken elsewhere")
    return done()


def _broken_off(driver: Driver) -> Result:
    return interrupted(
        "a battle began" if driver.reader.byte("in_battle") else "something happened on the way"
    )
