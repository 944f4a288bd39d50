"""Buying and selling at a Poké Mart."""

from dataclasses import dataclass, replace

from cyoa_agent.core.decision import Row, Value
from cyoa_agent.core.values import entries
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.prompts import cancel
from cyoa_agent.games.gen1.actions.core.registry import handles_object, routine, screen
from cyoa_agent.games.gen1.actions.core.task import Args, ObjectArgs, Result, Task, TaskEnded, done, failed
from cyoa_agent.games.gen1.actions.core.wording import label
from cyoa_agent.games.gen1.actions.items.stacks import (
    item_counts,
    list_of,
    no_room,
    orders_result,
    remove_items,
    room_for,
    with_count,
)
from cyoa_agent.games.gen1.actions.movement.reachability import Reachability
from cyoa_agent.games.gen1.actions.overworld.objects import object_named, script_of, use_object
from cyoa_agent.games.gen1.rom.maps import MapObject
from cyoa_agent.games.gen1.rom.reader import offset
from cyoa_agent.games.gen1.rom.tables import ItemKind

_BUY, _SELL = 0, 1
Orders = list[tuple[str, int | None]]


@dataclass(kw_only=True)
class MartArgs(Args):
    item: str | None = None
    """With an item, the row's value is a count. Without, it is a list of orders."""


@handles_object
def is_clerk(ctx: ActionContext, obj: MapObject) -> bool:
    return ctx.profile.has_hook("menu.mart") and script_of(ctx, obj) == "mart"


def stock_of(ctx: ActionContext, clerk: MapObject) -> list[ItemKind]:
    """A clerk's text is the mart's code, a count and the items."""
    cartridge = ctx.cartridge
    place = ctx.reader.map()
    pointers = ctx.reader.text_pointers()
    text = offset(place.bank, cartridge.rom.word(offset(place.bank, pointers + 2 * (clerk.text - 1))))
    return [cartridge.items[item] for item in cartridge.data[text + 2 : text + 2 + cartridge.data[text + 1]]]


def _open_stock(ctx: ActionContext) -> list[ItemKind]:
    clerks = [obj for obj in ctx.reader.objects() if is_clerk(ctx, obj)]
    speaking = (clerk for clerk in clerks if clerk.slot == ctx.console.dialogue.speaker)
    return stock_of(ctx, next(speaking, clerks[0]))


def _named(item: ItemKind) -> str:
    return f"{item.name} ({item.teaches.name})" if item.teaches else item.name


def shop_rows(ctx: ActionContext, menu: Menu) -> None:
    for clerk, square in ctx.reader.objects().items():
        if not is_clerk(ctx, clerk):
            continue
        reach = Reachability(ctx)
        stock = stock_of(ctx, clerk)
        sides = reach.layout.beside(clerk, square)
        if (walk := reach.walk(sides)) is None:
            menu.deny(f"shop:{clerk.name}", reach.obstacle(sides))
            continue
        prices = label(*(f"{_named(item)} ₽{item.price:,}" for item in stock))
        new = clerk.name not in ctx.known_world.tried(reach.layout.map)
        figures = walk.figures(new=new, prices={item.name: item.price for item in stock})
        sellable = tuple(item.name for item in item_counts(ctx) if not item.key)
        value = replace(list_of(stock, required=False), sellable=sellable)
        row = Row("shop", clerk.name, prices, value, figures)
        menu.add(row, shop, ObjectArgs(map=reach.layout.map.id, object_name=clerk.name))


def _max_purchase(ctx: ActionContext, item: ItemKind) -> tuple[int, str]:
    """How many can be bought, and why no more."""
    room = room_for(ctx, item)
    affordable = ctx.reader.money() // max(1, item.price)
    return (affordable, "too little money") if affordable < room else (room, no_room(ctx, item))


@screen("mart")
def mart(ctx: ActionContext) -> Menu:
    menu = Menu("mart", "A buy: or sell: row takes a count as its value; the default is 1.")
    stock = _open_stock(ctx)
    bag = item_counts(ctx)
    for item in stock:
        most, limit = _max_purchase(ctx, item)
        if not most:
            menu.deny(f"buy:{item.name}", limit)
            continue
        words = label(item.teaches and item.teaches.name, f"₽{item.price:,}")
        row = Row("buy", item.name, words, Value("count", False, high=most), {"price": item.price})
        menu.add(row, buy, MartArgs(item=item.name))
    if menu.rows:
        menu.add(
            Row("buy", label="several, then leave; value: a list", value=list_of(stock)), buy, MartArgs()
        )
    wares = {item: count for item, count in bag.items() if not item.key}
    for item, count in wares.items():
        words = label(item.teaches and item.teaches.name, f"₽{item.price // 2:,}", f"have {count}")
        row = Row("sell", item.name, words, Value("count", False, high=count), {"price": item.price // 2})
        menu.add(row, sell, MartArgs(item=item.name))
    if wares:
        words = 'several; value: a list, as "Item 2, Item"; no count sells all'
        menu.add(Row("sell", label=words, value=list_of(wares)), sell, MartArgs())
    else:
        menu.deny("sell", "you have nothing that a mart buys")
    menu.add(Row("leave"), cancel)
    return menu


def _orders(task: Task[MartArgs]) -> Orders:
    return [(task.args.item, int(task.value or 1))] if task.args.item else entries(task.value or "")


def _agree(ctx: ActionContext, count: int) -> None:
    ctx.pick_quantity(count)
    ctx.answer(yes=True)


def _buy(ctx: ActionContext, orders: Orders) -> Result:
    """From the mart's first menu and back to it. Each order is cut to what money and the bag allow."""
    stock = _open_stock(ctx)
    shortfalls = []
    bought = False
    for name, asked in orders:
        item = ctx.cartridge.items_by_name[name]
        most, limit = _max_purchase(ctx, item)
        had = ctx.reader.count(name)
        if (count := min(most, asked or 1)) < (asked or 1):
            shortfalls.append(f"{f'only {count}' if count else 'no'} {name} ({limit})")
        if not count:
            continue
        if ctx.at("mart"):
            ctx.pick(_BUY)
        ctx.expect("list")
        ctx.pick(stock.index(item))
        _agree(ctx, count)
        if ctx.reader.count(name) != had + count:
            raise TaskEnded(failed(f"the clerk did not hand over {with_count(name, count)}"))
        bought = True
    ctx.back_out("list")
    return orders_result(bought, shortfalls)


@routine("shop", resumes=True)
def shop(ctx: ActionContext, task: Task[ObjectArgs]) -> Result:
    place = ctx.cartridge.map(task.args.map)
    use_object(ctx, task, place, object_named(place, task.args.object_name))
    ctx.expect("mart")
    ctx.meet(items=(item.name for item in _open_stock(ctx)))
    if not task.value:
        return done()
    wanted, _, unwanted = task.value.partition("sell ")
    results = [_sell(ctx, entries(unwanted))] if unwanted else []  # First, for its money and its room.
    results += [_buy(ctx, entries(wanted.rstrip(", ")))] if wanted else []
    ctx.back_out("mart")
    anything = any(result.status == "done" for result in results)
    return orders_result(anything, [result.detail for result in results if result.detail])


@routine("buy")
def buy(ctx: ActionContext, task: Task[MartArgs]) -> Result:
    result = _buy(ctx, _orders(task))
    if task.args.item is None:
        ctx.back_out("mart")
    return result


@routine("sell")
def sell(ctx: ActionContext, task: Task[MartArgs]) -> Result:
    return _sell(ctx, _orders(task))


def _sell(ctx: ActionContext, orders: Orders) -> Result:
    """From the mart's first menu and back to it."""
    ctx.pick(_SELL)
    shortfalls = []
    for name, asked in orders:
        ctx.parted_with[name] = "Sold"
        sold = remove_items(ctx, ctx.cartridge.items_by_name[name], asked, lambda n: _agree(ctx, n))
        if sold < (asked or 0):
            shortfalls.append(f"you had only {sold} {name}")
    ctx.back_out("list")
    return orders_result(True, shortfalls)
