"""Buying and selling."""

from cyoa_agent.cartridge.maps import Thing
from cyoa_agent.cartridge.rom import offset
from cyoa_agent.cartridge.tables import ItemKind
from cyoa_agent.decision import Row, Value
from cyoa_agent.decision.menu import entries
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.inventory import held, list_of, no_room, part_with, room_for, tally, times
from cyoa_agent.menus.menu import Menu
from cyoa_agent.menus.overworld import Survey, label
from cyoa_agent.menus.registry import routine, screen, section
from cyoa_agent.menus.talking import claims, script_of, thing_named, use_thing
from cyoa_agent.menus.task import Halt, Result, Task, done, failed

_BUY, _SELL = 0, 1
Orders = list[tuple[str, int | None]]


@claims
def is_clerk(driver: Driver, thing: Thing) -> bool:
    return "menu.mart" in driver.cartridge.profile.hooks and script_of(driver, thing) == "mart"


def stock_of(driver: Driver, clerk: Thing) -> list[ItemKind]:
    """A clerk's text is the mart's code, a count and the items."""
    cartridge, place = driver.cartridge, driver.reader.map()
    pointers = driver.reader.pointer("text_pointers") or place.text_pointers
    text = offset(place.bank, cartridge.rom.word(offset(place.bank, pointers + 2 * (clerk.text - 1))))
    return [cartridge.items[item] for item in cartridge.data[text + 2 : text + 2 + cartridge.data[text + 1]]]


def _open_stock(driver: Driver) -> list[ItemKind]:
    clerks = [thing for thing in driver.reader.things() if is_clerk(driver, thing)]
    speaking = (clerk for clerk in clerks if clerk.slot == driver.console.dialogue.speaker)
    return stock_of(driver, next(speaking, clerks[0]))


def _named(item: ItemKind) -> str:
    return f"{item.name} ({item.teaches.name})" if item.teaches else item.name


@section(25)
def shop_rows(driver: Driver, menu: Menu) -> None:
    for clerk, square in driver.reader.things().items():
        if not is_clerk(driver, clerk):
            continue
        survey, stock = Survey(driver), stock_of(driver, clerk)
        sides = survey.layout.beside(clerk, square)
        if (walk := survey.walk(sides)) is None:
            menu.deny(f"shop:{clerk.name}", survey.obstacle(sides))
            continue
        prices = label(*(f"{_named(item)} ₽{item.price:,}" for item in stock))
        words = f'{prices}; value: what to buy, as "{stock[0].name} 2, {stock[-1].name} 1", or none to sell'
        new = clerk.name not in driver.atlas.tried(survey.layout.map)
        figures = walk.figures(new=new, prices={item.name: item.price for item in stock})
        row = Row("shop", clerk.name, words, list_of(stock, required=False), figures)
        menu.add(row, "shop", map=survey.layout.map.id, thing=clerk.name)


def _most(driver: Driver, item: ItemKind) -> tuple[int, str]:
    """How many can be bought, and why no more."""
    room, affordable = room_for(driver, item), driver.reader.money() // max(1, item.price)
    return (affordable, "too little money") if affordable < room else (room, no_room(driver, item))


@screen("mart")
def mart(driver: Driver) -> Menu:
    menu = Menu("mart", "A buy: or sell: row takes a count as its value; the default is 1.")
    stock, bag = _open_stock(driver), held(driver)
    for item in stock:
        most, limit = _most(driver, item)
        if not most:
            menu.deny(f"buy:{item.name}", limit)
            continue
        words = label(item.teaches and item.teaches.name, f"₽{item.price:,}")
        row = Row("buy", item.name, words, Value("count", False, high=most), {"price": item.price})
        menu.add(row, "buy", item=item.name)
    if menu.rows:
        menu.add(Row("buy", label="several, then leave; value: a list", value=list_of(stock)), "buy")
    wares = {item: count for item, count in bag.items() if not item.key}
    for item, count in wares.items():
        words = label(item.teaches and item.teaches.name, f"₽{item.price // 2:,}", f"have {count}")
        row = Row("sell", item.name, words, Value("count", False, high=count), {"price": item.price // 2})
        menu.add(row, "sell", item=item.name)
    if wares:
        words = 'several; value: a list, as "Item 2, Item"; no count sells all'
        menu.add(Row("sell", label=words, value=list_of(wares)), "sell")
    else:
        menu.deny("sell", "you have nothing that a mart buys")
    menu.add(Row("leave"), "cancel")
    return menu


def _orders(task: Task) -> Orders:
    return [(task.args["item"], int(task.value or 1))] if "item" in task.args else entries(task.value or "")


def _agree(driver: Driver, count: int) -> None:
    driver.pick_quantity(count)
    driver.answer(yes=True)


def _buy(driver: Driver, orders: Orders) -> Result:
    """From the mart's first menu and back to it. Each order is cut to what money and the bag allow."""
    stock, shortfalls, bought = _open_stock(driver), [], False
    for name, asked in orders:
        item = driver.cartridge.items_by_name[name]
        (most, limit), had = _most(driver, item), driver.reader.count(name)
        if (count := min(most, asked or 1)) < (asked or 1):
            shortfalls.append(f"{f'only {count}' if count else 'no'} {name} ({limit})")
        if not count:
            continue
        if driver.at("mart"):
            driver.pick(_BUY)
        driver.expect("list")
        driver.pick(stock.index(item))
        _agree(driver, count)
        if driver.reader.count(name) != had + count:
            raise Halt(failed(f"the clerk did not hand over {times(name, count)}"))
        bought = True
    driver.back_out("list")
    return tally(bought, shortfalls)


@routine("shop", resumes=True)
def shop(driver: Driver, task: Task) -> Result:
    place = driver.cartridge.map(task.args["map"])
    use_thing(driver, task, place, thing_named(place, task.args["thing"]))
    driver.expect("mart")
    driver.meet(items=(item.name for item in _open_stock(driver)))
    return buy(driver, task) if task.value else done()


@routine("buy")
def buy(driver: Driver, task: Task) -> Result:
    result = _buy(driver, _orders(task))
    if "item" not in task.args:
        driver.back_out("mart")
    return result


@routine("sell")
def sell(driver: Driver, task: Task) -> Result:
    driver.pick(_SELL)
    shortfalls = []
    for name, asked in _orders(task):
        sold = part_with(driver, driver.cartridge.items_by_name[name], asked, lambda n: _agree(driver, n))
        if sold < (asked or 0):
            shortfalls.append(f"you had only {sold} {name}")
    driver.back_out("list")
    return tally(True, shortfalls)
