"""Things sold outside a mart's list: drinks from a machine, and the bicycle."""

from dataclasses import dataclass

from cyoa_agent.core.decision import Row, RowFigures, Value
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.prompts import PickArgs, pick
from cyoa_agent.games.gen1.actions.core.registry import handles_object, routine, screen
from cyoa_agent.games.gen1.actions.core.task import ObjectArgs, Result, Task, done, interrupted
from cyoa_agent.games.gen1.actions.items.stacks import no_room, room_for
from cyoa_agent.games.gen1.actions.movement.reachability import Reachability
from cyoa_agent.games.gen1.actions.overworld.objects import object_named, use_object
from cyoa_agent.games.gen1.rom.maps import MapObject
from cyoa_agent.games.gen1.rom.reader import from_bcd
from cyoa_agent.games.gen1.rom.tables import ItemKind
from cyoa_agent.support.names import camel


@dataclass(kw_only=True)
class VendArgs(ObjectArgs):
    index: int


@handles_object
def is_machine(ctx: ActionContext, obj: MapObject) -> bool:
    return obj.appearance == "VendingMachine"


def _drinks(ctx: ActionContext) -> list[tuple[ItemKind, int]]:
    cartridge = ctx.cartridge
    profile = ctx.profile
    assert profile.rom.drinks is not None, "only a game with drinks has vending machines"
    records = (cartridge.data[profile.rom.drinks + 4 * n :][:4] for n in range(profile.sizes.drinks))
    return [(cartridge.items[record[0]], from_bcd(record[1:])) for record in records]


def drink_rows(ctx: ActionContext, menu: Menu) -> None:
    place = ctx.reader.map()
    machines = [obj for obj in place.objects if is_machine(ctx, obj)]
    if not machines:
        return
    reach = Reachability(ctx)
    walks = [(reach.walk(reach.layout.beside(obj, obj.square)), obj.name) for obj in machines]
    _, machine = min(((walk, name) for walk, name in walks if walk), default=walks[0])
    for index, (drink, price) in enumerate(_drinks(ctx)):
        room = room_for(ctx, drink)
        if most := min(room, ctx.reader.money() // price):
            words = f"vending machine, ₽{price}, heals {drink.effect.amount} HP; value: count"
            figures: RowFigures = {"price": price, "new": not _has_bought(ctx)}
            row = Row("buy", drink.name, words, Value("count", required=False, high=most), figures)
            menu.add(row, vend, VendArgs(map=place.id, object_name=machine, index=index))
        else:
            menu.deny(f"buy:{drink.name}", f"costs ₽{price}" if room else no_room(ctx, drink))


def _has_bought(ctx: ActionContext) -> bool:
    return any(name.startswith("VendingMachine") for name in ctx.known_world.tried(ctx.reader.map()))


@routine("vend")
def vend(ctx: ActionContext, task: Task[VendArgs]) -> Result:
    """The machine sells one can at a time."""
    place = ctx.cartridge.map(task.args.map)
    index = task.args.index
    drink = _drinks(ctx)[index][0].name
    for _ in range(int(task.value or 1)):
        had = ctx.reader.count(drink)
        use_object(ctx, task, place, object_named(place, task.args.object_name))
        ctx.expect("vending")
        ctx.pick(index)
        if ctx.reader.count(drink) == had:
            return interrupted(ctx.last_said())
    return done()


@screen("bike_shop")
def bike_shop(ctx: ActionContext) -> Menu:
    """The price stands under the name. Leaving with B would make all later text print without a pause."""
    menu = Menu("menu")
    reader = ctx.reader
    price = int("".join(filter(str.isdigit, reader.screen_row(reader.byte("menu_top") + 1))))
    menu.add(Row("buy", camel(ctx.menu_entries()[0]), f"₽{price:,}"), pick, PickArgs(index=0))
    menu.add(Row("leave"), pick, PickArgs(index=1))
    return menu
