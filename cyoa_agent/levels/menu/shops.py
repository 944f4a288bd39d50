"""Buying and selling: marts, vending machines, the bicycle, and the Game Corner."""

import math
from dataclasses import replace

from cyoa_agent.core.decision import Row, RowFigures, Value
from cyoa_agent.core.values import Entries, Entry, Orders
from cyoa_agent.core.verbs import RowId
from cyoa_agent.emulator.inputs import B
from cyoa_agent.levels.backend import Interrupted, Screen, Topic
from cyoa_agent.levels.menu.prompts import cancel, pick
from cyoa_agent.levels.menu.reach import Reachability
from cyoa_agent.levels.menu.stacks import give_up, list_of, no_room, orders_result, spare_items, with_count
from cyoa_agent.levels.menu.talking import use_named, use_object
from cyoa_agent.levels.menu.tasks import Args, Context, Menu, ObjectArgs, Task, check, routine
from cyoa_agent.levels.menu.wording import label
from cyoa_agent.levels.pokemon import ItemKind


def _open_stock(ctx: Context) -> list[ItemKind]:
    clerks = [obj for obj in ctx.state.objects() if ctx.state.role_of(obj) == "mart"]
    speaking = (clerk for clerk in clerks if clerk.slot == ctx.console.dialogue.speaker)
    return ctx.state.stock_of(next(speaking, clerks[0]))


def _named(item: ItemKind) -> str:
    return f"{item.name} ({item.teaches.name})" if item.teaches else item.name


def shop_rows(ctx: Context, menu: Menu) -> None:
    for clerk, square in ctx.state.objects().items():
        if ctx.state.role_of(clerk) != "mart":
            continue
        reach = Reachability(ctx)
        stock = ctx.state.stock_of(clerk)
        sides = reach.layout.beside(clerk, square)
        if (walk := reach.walk(sides)) is None:
            menu.deny(RowId("shop", clerk.name), reach.obstacle(sides))
            continue
        prices = label(*(f"{_named(item)} ₽{item.price:,}" for item in stock))
        new = clerk.name not in ctx.known_world.tried(reach.layout.map)
        figures = walk.figures(new=new, prices={item.name: item.price for item in stock})
        sellable = tuple(item.name for item in spare_items(ctx, "sell"))
        value = replace(list_of(stock), kind="orders", required=False, sellable=sellable)
        row = Row("shop", clerk.name, prices, value, figures)
        menu.add(row, shop, ObjectArgs(map=reach.layout.map.id, object_name=clerk.name))


def _max_purchase(ctx: Context, item: ItemKind) -> tuple[int, str]:
    """How many can be bought, and why no more."""
    room = ctx.state.room_for(item)
    affordable = ctx.state.money() // max(1, item.price)
    return (affordable, "too little money") if affordable < room else (room, no_room(ctx, item))


def mart(ctx: Context) -> Menu:
    menu = Menu("mart", "A buy: or sell: row takes a count as its value; the default is 1.")
    stock = _open_stock(ctx)
    for item in stock:
        most, limit = _max_purchase(ctx, item)
        if not most:
            menu.deny(RowId("buy", item.name), limit)
            continue
        words = label(item.teaches and item.teaches.name, f"₽{item.price:,}")
        row = Row("buy", item.name, words, Value("count", False, high=most), {"price": item.price})
        menu.add(row, buy_one, item.name)
    if menu.rows:
        menu.add(Row("buy", label="several, then leave; value: a list", value=list_of(stock)), buy_and_leave)
    wares = spare_items(ctx, "sell")
    for item, count in wares.items():
        words = label(item.teaches and item.teaches.name, f"₽{item.price // 2:,}", f"have {count}")
        row = Row("sell", item.name, words, Value("count", False, high=count), {"price": item.price // 2})
        menu.add(row, sell_one, item.name)
    if wares:
        words = 'several; value: a list, as "Item 2, Item"; no count sells all'
        menu.add(Row("sell", label=words, value=list_of(wares)), give_up, "Sold", ctx.controls.sell)
    else:
        menu.deny(RowId("sell"), "you have nothing that a mart buys")
    menu.add(Row("leave"), cancel)
    return menu


def _deal(ctx: Context, orders: Orders, leave: bool = False) -> str:
    """From the mart's first menu. It sells first, and cuts each purchase to what money and the bag allow."""
    wanted, unwanted = orders
    stock, anything = _open_stock(ctx), bool(unwanted)
    shortfalls = [give_up(ctx, "Sold", ctx.controls.sell, unwanted)] if unwanted else []
    for name, asked, _ in wanted:
        item, had = ctx.tables.items_by_name[name], ctx.state.count(name)
        most, limit = _max_purchase(ctx, item)
        if (count := min(most, asked or 1)) < (asked or 1):
            shortfalls.append(f"{f'only {count}' if count else 'no'} {name} ({limit})")
        if count:
            ctx.controls.buy(stock.index(item), count)
            check(
                ctx.state.count(name) == had + count, f"the clerk did not hand over {with_count(name, count)}"
            )
            anything = True
    ctx.controls.back_out()
    if leave and ctx.at(Screen.MART):
        ctx.controls.press(B)
    return orders_result(anything, list(filter(None, shortfalls)))


@routine("shop", resumes=True)
def shop(ctx: Context, task: Task[ObjectArgs, Orders | None]) -> str:
    use_named(ctx, task)
    ctx.expect(Screen.MART)
    ctx.meet(items=(item.name for item in _open_stock(ctx)))
    return _deal(ctx, task.value, leave=True) if task.value else ""


def buy_one(ctx: Context, item: str, count: int = 1) -> str:
    return _deal(ctx, Orders(Entries([Entry(item, count)]), Entries()))


def buy_and_leave(ctx: Context, wanted: Entries) -> str:
    return _deal(ctx, Orders(wanted, Entries()), leave=True)


def sell_one(ctx: Context, item: str, count: int = 1) -> str:
    return give_up(ctx, "Sold", ctx.controls.sell, Entries([Entry(item, count)]))


class VendArgs(ObjectArgs):
    index: int


def drink_rows(ctx: Context, menu: Menu) -> None:
    place = ctx.state.map()
    machines = [obj for obj in place.objects if obj.appearance == "VendingMachine"]
    if not machines:
        return
    reach = Reachability(ctx)
    walks = [(reach.walk(reach.layout.beside(obj, obj.square)), obj.name) for obj in machines]
    _, machine = min(((walk, name) for walk, name in walks if walk), default=walks[0])
    is_new = not any(name.startswith("VendingMachine") for name in ctx.known_world.tried(place))
    for index, (drink, price) in enumerate(ctx.tables.drinks):
        room = ctx.state.room_for(drink)
        if most := min(room, ctx.state.money() // price):
            words = f"vending machine, ₽{price}, heals {drink.effect.amount} HP; value: count"
            figures: RowFigures = {"price": price, "new": is_new}
            row = Row("buy", drink.name, words, Value("count", required=False, high=most), figures)
            menu.add(row, vend, VendArgs(map=place.id, object_name=machine, index=index))
        else:
            menu.deny(RowId("buy", drink.name), f"costs ₽{price}" if room else no_room(ctx, drink))


@routine("vend")
def vend(ctx: Context, task: Task[VendArgs, int | None]) -> None:
    """The machine sells one can at a time. In some games it then asks again."""
    drink = ctx.tables.drinks[task.args.index][0].name
    for _ in range(task.value or 1):
        had = ctx.state.count(drink)
        if not ctx.at(Screen.VENDING):
            use_named(ctx, task)
        ctx.expect(Screen.VENDING)
        ctx.controls.pick(task.args.index)
        if ctx.state.count(drink) == had:
            raise Interrupted(ctx.last_said())


def bike_shop(ctx: Context) -> Menu:
    """Leaving with B would make all later text print without a pause."""
    menu, [bicycle] = Menu("menu"), ctx.controls.offers()
    menu.add(Row("buy", bicycle.name, f"₽{bicycle.price:,}"), pick, 0)
    menu.add(Row("leave"), pick, 1)
    return menu


MAX_SPINS = 50
_MAX_BET = 3


def game_corner_rows(ctx: Context, menu: Menu) -> None:
    corner = ctx.facts.game_corner
    state = ctx.state
    if not corner or state.map().name != corner.map:
        return
    if not state.carried("coin_case"):
        menu.deny(RowId("play", "Slots"), "needs a coin case")
        return
    coins = state.coins()
    menu.notes.append(f"Coins: {coins:,}")
    room = math.ceil((corner.case_full - coins) / corner.lot)
    if most := min(room, state.money() // corner.price):
        words = f"{corner.lot} for ₽{corner.price:,}; value: how many times"
        seller = ObjectArgs(map=state.map_id(), object_name=corner.seller)
        menu.add(Row("buy", "Coins", words, Value("count", required=False, high=most)), buy_coins, seller)
    else:
        why = f"{corner.lot} cost ₽{corner.price:,}" if room else "the coin case is full"
        menu.deny(RowId("buy", "Coins"), why)
    if coins:
        words = f"{_MAX_BET} coins a spin; value: spins, up to {MAX_SPINS}"
        menu.add(Row("play", "Slots", words, Value("count", required=False, high=MAX_SPINS)), play_slots)
    else:
        menu.deny(RowId("play", "Slots"), "no coins")


@routine("buy_coins")
def buy_coins(ctx: Context, task: Task[ObjectArgs, int | None]) -> None:
    for _ in range(task.value or 1):
        had = ctx.state.coins()
        use_named(ctx, task)
        ctx.expect(Screen.YES_NO, Screen.OTHER)
        ctx.controls.pick(0)
        check(ctx.state.coins() != had, "no coins were sold")


@routine("slots")
def play_slots(ctx: Context, task: Task[Args, int | None]) -> None:
    """Play at the nearest machine that works. The reels are stopped at once, with no attempt at timing."""
    place = ctx.state.map()
    reach = Reachability(ctx)
    machines = (obj for obj in place.objects if obj.appearance == "Slots")
    walks = {obj: reach.walk(reach.layout.beside(obj, obj.square)) for obj in machines}
    steps = {obj: walk.steps for obj, walk in walks.items() if walk}
    for machine in sorted(steps, key=steps.__getitem__):
        use_object(ctx, task, place, machine)
        if not ctx.at(Screen.OVERWORLD):
            break
    ctx.controls.answer(yes=True)
    spins, wanted = 0, task.value or 1
    while ctx.at(Screen.BET) and spins < wanted:
        ctx.controls.spin(min(_MAX_BET, ctx.state.coins()))
        spins += 1
        if ctx.at(Screen.YES_NO):
            ctx.controls.answer(yes=spins < wanted)
    if spins != wanted:
        raise Interrupted(f"out of coins after {spins} of {wanted} spins")


def prizes(ctx: Context) -> Menu:
    state = ctx.state
    menu = Menu("menu", f"You have {state.coins():,} coins.")
    for index, (name, price, item) in enumerate(ctx.controls.offers()):
        words = item.teaches.name if item and item.teaches else ""
        if item:
            refusal = "" if state.room_for(item) else no_room(ctx, item)
        else:
            refusal = "" if state.has_room() else "the party and the box are full"
        refusal = "too few coins" if price > state.coins() else refusal
        row = Row("buy", name, label(words, f"{price:,} coins", refusal), figures={"coins": price})
        menu.add(row, take_prize, index, refusal)
    menu.add(Row("leave"), cancel)
    return menu


def take_prize(ctx: Context, index: int, refusal: str) -> None:
    """A prize that the player cannot afford is a row too: otherwise its price would never be shown."""
    had = ctx.state.coins()
    ctx.controls.pick(index)
    ctx.controls.answer(yes=True)
    if refusal:
        raise Interrupted(refusal)
    # A Pokémon is paid for once named.
    paid = ctx.console.wait.topic is Topic.NICKNAME or ctx.state.coins() < had
    check(paid, "no prize was given")
