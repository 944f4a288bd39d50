"""Things sold outside a mart's list: drinks from a machine, and the bicycle."""

from cyoa_agent.cartridge.maps import Thing
from cyoa_agent.cartridge.rom import from_bcd
from cyoa_agent.cartridge.tables import ItemKind
from cyoa_agent.decision import Row, Value
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.inventory import no_room, room_for
from cyoa_agent.menus.menu import Menu
from cyoa_agent.menus.overworld import Survey
from cyoa_agent.menus.registry import routine, screen, section
from cyoa_agent.menus.talking import claims, thing_named, use_thing
from cyoa_agent.menus.task import Result, Task, done, interrupted
from cyoa_agent.support.names import camel


@claims
def is_machine(driver: Driver, thing: Thing) -> bool:
    return thing.look == "VendingMachine"


def _drinks(driver: Driver) -> list[tuple[ItemKind, int]]:
    cartridge, profile = driver.cartridge, driver.cartridge.profile
    records = (cartridge.data[profile.rom["drinks"] + 4 * n :][:4] for n in range(profile.sizes["drinks"]))
    return [(cartridge.items[record[0]], from_bcd(record[1:])) for record in records]


@section(36)
def drink_rows(driver: Driver, menu: Menu) -> None:
    place = driver.reader.map()
    machines = [thing for thing in place.things if is_machine(driver, thing)]
    if not machines:
        return
    survey = Survey(driver)
    walks = [(survey.walk(survey.layout.beside(thing, thing.square)), thing.name) for thing in machines]
    _, machine = min(((walk, name) for walk, name in walks if walk), default=walks[0])
    for index, (drink, price) in enumerate(_drinks(driver)):
        room = room_for(driver, drink)
        if most := min(room, driver.reader.money() // price):
            words = f"vending machine, ₽{price}, heals {drink.facts['amount']} HP; value: count"
            figures = {"price": price, "new": not _has_bought(driver)}
            row = Row("buy", drink.name, words, Value("count", required=False, high=most), figures)
            menu.add(row, "vend", map=place.id, thing=machine, index=index)
        else:
            menu.deny(f"buy:{drink.name}", f"costs ₽{price}" if room else no_room(driver, drink))


def _has_bought(driver: Driver) -> bool:
    return any(name.startswith("VendingMachine") for name in driver.atlas.tried(driver.reader.map()))


@routine("vend")
def vend(driver: Driver, task: Task) -> Result:
    """The machine sells one can at a time."""
    place, index = driver.cartridge.map(task.args["map"]), task.args["index"]
    drink = _drinks(driver)[index][0].name
    for _ in range(int(task.value or 1)):
        had = driver.reader.count(drink)
        use_thing(driver, task, place, thing_named(place, task.args["thing"]))
        driver.expect("vending")
        driver.pick(index)
        if driver.reader.count(drink) == had:
            return interrupted(driver.last_said())
    return done()


@screen("bike_shop")
def bike_shop(driver: Driver) -> Menu:
    """The price stands under the name. Leaving with B would make all later text print without a pause."""
    menu, reader = Menu("menu"), driver.reader
    price = int("".join(filter(str.isdigit, reader.screen_row(reader.byte("menu_top") + 1))))
    menu.add(Row("buy", camel(driver.menu_entries()[0]), f"₽{price:,}"), "pick", index=0)
    menu.add(Row("leave"), "pick", index=1)
    return menu
