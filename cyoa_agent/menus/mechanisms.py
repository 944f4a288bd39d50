"""The buttons that press a lever or push boulders."""

from cyoa_agent.cartridge.maps import Thing
from cyoa_agent.console.console import Stall
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.field_moves import use_field_move
from cyoa_agent.menus.stepping import face, follow, press_a, step
from cyoa_agent.menus.task import Task
from cyoa_agent.world.boulders import Push
from cyoa_agent.world.works import Work

_MOST_SHOVES = 4


def carry_out(driver: Driver, task: Task, work: Work) -> bool:
    """True if the work is done, and False if something happened on the way and it is time to plan again."""
    if work.lever:
        return _press(driver, task, work.lever)
    return all(_push(driver, task, push) for push in work.pushes)


def _press(driver: Driver, task: Task, lever: Thing) -> bool:
    layout = driver.atlas.here()
    sides = layout.beside(lever, lever.square)
    if not follow(driver, task, layout, layout.terrain.of_squares(sides)):
        return False
    face(driver, sides[driver.reader.square()])
    press_a(driver)
    driver.answer(yes=True)
    return True


def _push(driver: Driver, task: Task, push: Push) -> bool:
    """The first shove may only turn the player, or make the game notice the boulder."""
    layout = driver.atlas.here()
    if not follow(driver, task, layout, layout.terrain.bit(push.stand)):
        return False
    if not driver.reader.flag("strength_active"):
        use_field_move(driver, "Strength")
        driver.expect("overworld")
    for _ in range(_MOST_SHOVES):
        if (push.boulder, push.square) not in driver.atlas.here().situation.boulders:
            return driver.reader.square() == push.stand
        if not step(driver, task, push.direction, stop=True):
            return False
    raise Stall(f"{push.boulder} would not move")
