"""Fishing from the nearest shore: until anything bites, or until a wanted Pokémon does."""

from cyoa_agent.cartridge.geometry import DIRECTIONS, Direction
from cyoa_agent.cartridge.tables import ItemKind
from cyoa_agent.decision import Row
from cyoa_agent.decision.menu import entries
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.hunting import NEW, ball_warning, quarry_value, seek
from cyoa_agent.menus.inventory import use_item
from cyoa_agent.menus.menu import Menu
from cyoa_agent.menus.registry import routine, section
from cyoa_agent.menus.roaming import keep_fit, plain_squares
from cyoa_agent.menus.task import Diverted, Halt, Result, Task, done, failed, interrupted
from cyoa_agent.menus.walking import face, walk_to
from cyoa_agent.world.layout import Layout

MOST_CASTS = 16
"""Without a bite. Where there are fish, every second cast brings one."""


def _banks(layout: Layout) -> dict[Direction, int]:
    """By the way to face, the land from which a rod reaches water."""
    terrain = layout.terrain
    water = terrain.water & plain_squares(layout)
    return {way: terrain.land & plain_squares(layout) & terrain.before(water, way) for way in DIRECTIONS}


def _shore(layout: Layout) -> int:
    down, up, left, right = _banks(layout).values()
    return down | up | left | right


def _can_fish(driver: Driver) -> bool:
    """Statues share their tiles with shores, so a map must also have open water."""
    layout = driver.atlas.here()
    open_water = layout.terrain.water & layout.terrain.of_tiles(driver.facts.get("water_tiles", ())[:1])
    reached = layout.flood(driver.reader.square()).reached
    return bool(driver.reader.party() and open_water and reached & _shore(layout))


def _rods(driver: Driver) -> list[str]:
    return [rod for rod in driver.facts.get("rods", ()) if driver.reader.count(rod)]


@section(52)
def fish_row(driver: Driver, menu: Menu) -> None:
    if (rods := _rods(driver)) and _can_fish(driver):
        others = "the species, if others" + (", or a rod" if len(rods) > 1 else "")
        words = (
            f"with the {rods[-1]} until a species you do not own bites; value: {others}{ball_warning(driver)}"
        )
        menu.add(
            Row("fish", label=words, value=quarry_value(driver, *rods)), "fish", map=driver.reader.byte("map")
        )


def cast_row(driver: Driver, menu: Menu, item: ItemKind, count: int) -> None:
    if _can_fish(driver):
        row = Row("use", item.name, "fish until anything bites")
        menu.add(row, "cast", map=driver.reader.byte("map"), rod=item.name)
    else:
        menu.deny(f"use:{item.name}", "no shore within reach")


def _go_to_shore(driver: Driver, task: Task) -> None:
    walk_to(driver, task, {task.args["map"]: _shore})
    layout = driver.atlas.here()
    here = layout.terrain.bit(driver.reader.square())
    face(driver, next(way for way, bank in _banks(layout).items() if bank & here))


def _cast(driver: Driver, rod: str) -> None:
    """Cast until a bite, which starts a battle."""
    for _ in range(MOST_CASTS):
        use_item(driver, rod)
        if driver.at("list"):
            driver.back_out()
            raise Halt(failed(f"the {rod} was refused"))
        if driver.reader.byte("in_battle"):
            return
    raise Halt(interrupted(f"nothing bit in {MOST_CASTS} casts"))


@routine("cast", resumes=True)
def cast(driver: Driver, task: Task) -> Result:
    _go_to_shore(driver, task)
    _cast(driver, task.args["rod"])
    return done()


@routine("fish", resumes=True, hardy=True)
def fish(driver: Driver, task: Task) -> Result:
    words, rods = [word for word, _ in entries(task.value or NEW)], _rods(driver)
    rod = next((word for word in words if word in rods), rods[-1])

    def search() -> None:
        keep_fit(driver, task, _shore)
        _go_to_shore(driver, task)
        _cast(driver, rod)
        raise Diverted

    return seek(driver, task, [word for word in words if word not in rods] or [NEW], search)
