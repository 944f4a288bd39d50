"""The field moves and the bicycle, as a walk uses them."""

from cyoa_agent.cartridge.maps import Map
from cyoa_agent.console.console import Stall
from cyoa_agent.console.inputs import UP, A
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.task import Halt, failed, interrupted
from cyoa_agent.state.reader import Ride


def use_field_move(driver: Driver, move: str) -> None:
    """Use it from the overworld. If the game refuses, the task ends with what it said."""
    slot = driver.atlas.field_move_user(move)
    if slot is None:
        raise Halt(interrupted(f"nobody can use {move}"))
    driver.open_member(slot, move)
    if driver.at("party"):
        refusal = driver.last_said()
        driver.back_out()
        raise Halt(interrupted(f"{move} was refused: {refusal}"))


def fly_to(driver: Driver, town: int) -> None:
    """The list starts at the first town, and Up goes to the next one visited."""
    use_field_move(driver, "Fly")
    driver.expect("fly")
    for _ in range((driver.reader.bits("towns_visited", 2) & ((1 << town) - 1)).bit_count()):
        driver.press(UP)
    driver.press(A)
    if driver.reader.byte("map") != town:
        raise Halt(failed("Fly went elsewhere"))


def bicycle(driver: Driver) -> str | None:
    """The name of the bicycle in the bag, if there is one."""
    return next((stack.item.name for stack in driver.reader.items() if stack.item.role == "bicycle"), None)


def allows_cycling(driver: Driver, place: Map) -> bool:
    return place.tileset.allows_bike or place.name in driver.facts.get("bike_maps", ())


def mount_bicycle(driver: Driver) -> None:
    """Get on, if there is a bicycle and this is the place for it."""
    reader = driver.reader
    if reader.ride() is Ride.FOOT and allows_cycling(driver, reader.map()) and (name := bicycle(driver)):
        driver.open_item(name)
        driver.back_out()
        if reader.ride() is not Ride.BIKE:
            raise Stall("the bicycle was not mounted")
