"""Working the battle menu and the list of moves."""

from typing import Literal

from cyoa_agent.console.inputs import DOWN, LEFT, RIGHT, UP, A, B
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.registry import reflex
from cyoa_agent.menus.task import Result, failed

Command = Literal["fight", "item", "party", "run"]
_PLACES = {"fight": (False, 0), "item": (False, 1), "party": (True, 0), "run": (True, 1)}


def command(driver: Driver, name: Command) -> None:
    """Choose a corner of the battle menu. The Safari Zone has ball, rock, bait and run in these places."""
    driver.expect("battle")
    right, row = _PLACES[name]
    if right != (driver.reader.byte("menu_left") >= driver.cartridge.profile.sizes["battle_right_column"]):
        driver.press(RIGHT if right else LEFT)
    driver.pick(row)


def pick_move(driver: Driver, slot: int) -> None:
    """The cursor counts from 1 and wraps round, so from the first move the last is one press away."""
    driver.expect("moves")
    count = driver.reader.byte("cursor_last") - 1
    if count > 2 and {driver.cursor(), slot + 1} == {1, count}:
        driver.press(UP if slot else DOWN)
    driver.point(slot + 1)
    driver.press(A)


def refused(driver: Driver) -> Result:
    """The game turned down a row that was offered. Go back to the battle menu."""
    said = driver.last_said()
    driver.back_out("moves", "list", "party", "switch_stats")
    return failed(f"the game refused: {said}")


@reflex("moves")
@reflex("switch_stats")
def close(driver: Driver) -> None:
    driver.press(B)
