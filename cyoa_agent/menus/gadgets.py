"""Items that act on the world: repellents, the rope, the bicycle, the flute, and things to consult."""

from collections.abc import Callable
from functools import cache

from cyoa_agent.cartridge import Cartridge
from cyoa_agent.cartridge.maps import Map
from cyoa_agent.cartridge.tables import ItemKind
from cyoa_agent.console.inputs import UP
from cyoa_agent.decision import Row
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.field_moves import allows_cycling
from cyoa_agent.menus.inventory import use_item
from cyoa_agent.menus.menu import Menu
from cyoa_agent.menus.overworld import Survey, label
from cyoa_agent.menus.registry import routine
from cyoa_agent.menus.talking import sides_of, thing_named
from cyoa_agent.menus.task import Result, Task, done, failed
from cyoa_agent.menus.walking import approach
from cyoa_agent.state.reader import Ride

Offer = Callable[[Driver, Menu, ItemKind, int], None]
NO_ESCAPE = "only in a cave or a dungeon"
_MOST_PLACES = 100


@cache
def can_escape(cartridge: Cartridge, place: Map) -> bool:
    """Whether a rope or Dig works there."""
    listed = bytes([place.tileset.id]) in cartridge.rom.table("rope_tilesets", 1)
    return listed and place.name not in cartridge.profile.facts.get("no_rope_maps", ())


def home(driver: Driver) -> str:
    """Where a rope, Dig and Teleport lead: outside the Center where the party last healed."""
    return driver.cartridge.map(driver.reader.byte("home_map")).name


def _offer(menu: Menu, item: ItemKind, count: int, words: str, routine_name: str = "gadget") -> None:
    menu.add(Row("use", item.name, label(count > 1 and f"×{count}", words)), routine_name, item=item.name)


def _repel(driver: Driver, menu: Menu, item: ItemKind, count: int) -> None:
    left = driver.reader.byte("repel_steps")
    words = f"keeps off wild Pokémon below the lead's level for {item.facts['amount']} steps"
    _offer(menu, item, count, label(words, left and f"in place of the {left} left"))


def _rope(driver: Driver, menu: Menu, item: ItemKind, count: int) -> None:
    if can_escape(driver.cartridge, driver.reader.map()):
        _offer(menu, item, count, f"out to {home(driver)}")
    else:
        menu.deny(f"use:{item.name}", NO_ESCAPE)


def _bicycle(driver: Driver, menu: Menu, item: ItemKind, count: int) -> None:
    reader = driver.reader
    if reader.flag("forced_bike"):
        menu.deny(f"use:{item.name}", "you cannot get off here")
    elif reader.ride() is Ride.BIKE:
        _offer(menu, item, count, "get off")
    elif reader.ride() is Ride.FOOT and allows_cycling(driver, reader.map()):
        _offer(menu, item, count, "get on; long walks do so anyway")
    else:
        menu.deny(f"use:{item.name}", "no cycling here")


def _flute(driver: Driver, menu: Menu, item: ItemKind, count: int) -> None:
    sleeper = next((t for t in driver.reader.things() if t.look == driver.facts.get("sleeper")), None)
    if sleeper is None:
        menu.deny(f"use:{item.name}", "nothing here to wake")
        return
    survey = Survey(driver)
    sides = sides_of(driver, survey.layout, sleeper)
    if walk := survey.walk(sides):
        row = Row(
            "use", item.name, label(f"play it beside {sleeper.name}", *walk.words()), None, walk.figures()
        )
        menu.add(row, "flute", item=item.name, map=survey.layout.map.id, thing=sleeper.name)
    else:
        menu.deny(f"use:{item.name}", survey.obstacle(sides))


def _plain(words: str, routine_name: str = "gadget") -> Offer:
    return lambda driver, menu, item, count: _offer(menu, item, count, words, routine_name)


OFFERS: dict[str, Offer] = {
    "repel": _repel,
    "rope": _rope,
    "bicycle": _bicycle,
    "flute": _flute,
    "finder": _plain("tells whether an item is hidden nearby"),
    "coin_case": _plain("count your coins"),
    "town_map": _plain("read its names", "town_map"),
}


@routine("gadget")
def gadget(driver: Driver, task: Task) -> Result:
    """Its effect is that it is used up, changes the ride, or says something."""
    reader, item = driver.reader, driver.cartridge.items_by_name[task.args["item"]]
    before = reader.count(item.name), reader.ride()
    use_item(driver, item.name)
    driver.back_out()
    consulted = item.key and item.role != "bicycle"
    worked = driver.last_said() if consulted else (reader.count(item.name), reader.ride()) != before
    return done() if worked else failed(f"{item.name} did nothing")


@routine("flute", resumes=True)
def flute(driver: Driver, task: Task) -> Result:
    place = driver.cartridge.map(task.args["map"])
    sleeper = thing_named(place, task.args["thing"])
    approach(driver, task, place, lambda layout: sides_of(driver, layout, sleeper))
    use_item(driver, task.args["item"])
    driver.back_out()
    return done() if driver.reader.byte("in_battle") else failed(f"{sleeper.name} slept on")


@routine("town_map")
def town_map(driver: Driver, task: Task) -> Result:
    """The map opens on the player's place, and Up then goes round all its places."""
    use_item(driver, task.args["item"])
    driver.expect("town_map")
    names: list[str] = []
    for _ in range(_MOST_PLACES):
        driver.press(UP)
        names.append(driver.reader.screen_row(0).strip())
        if len(names) > 1 and names[-1] == names[0]:
            break
    driver.back_out("town_map")
    driver.back_out()
    return done(label(*dict.fromkeys(names)))
