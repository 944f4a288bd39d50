"""Items that are used in the overworld: Repels, the Escape Rope, the Bicycle, the Poké Flute and others."""

from collections.abc import Callable
from dataclasses import dataclass

from cyoa_agent.core.decision import Row, Value
from cyoa_agent.core.values import entries
from cyoa_agent.emulator.inputs import UP
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.registry import routine
from cyoa_agent.games.gen1.actions.core.task import ItemArgs, ObjectArgs, Result, Task, done, failed
from cyoa_agent.games.gen1.actions.core.wording import label
from cyoa_agent.games.gen1.actions.items.stacks import use_item
from cyoa_agent.games.gen1.actions.movement.field_moves import NO_ESCAPE, allows_cycling, home
from cyoa_agent.games.gen1.actions.movement.reachability import Reachability
from cyoa_agent.games.gen1.actions.movement.route import approach
from cyoa_agent.games.gen1.actions.movement.supplies import SUPPLIES
from cyoa_agent.games.gen1.actions.overworld.objects import object_named, sides_of
from cyoa_agent.games.gen1.actions.overworld.people import one_time_warning, why_no_catch
from cyoa_agent.games.gen1.rom.tables import ItemKind
from cyoa_agent.games.gen1.state import keys
from cyoa_agent.games.gen1.state.ram import Ride
from cyoa_agent.games.gen1.world.routes import can_escape

Offer = Callable[[ActionContext, Menu, ItemKind, int], None]
_MAX_PLACES = 100
_NOTHING = "nothing"


@dataclass(kw_only=True)
class FluteArgs(ObjectArgs):
    item: str


def _offer(menu: Menu, item: ItemKind, count: int, words: str) -> None:
    menu.add(
        Row("use", item.name, label(count > 1 and f"×{count}", words)),
        use_field_item,
        ItemArgs(item=item.name),
    )


def _repel(ctx: ActionContext, menu: Menu, item: ItemKind, count: int) -> None:
    left = ctx.reader.byte("repel_steps")
    words = f"keeps off wild Pokémon below the lead's level for {item.effect.amount} steps"
    _offer(menu, item, count, label(words, left and f"in place of the {left} left"))


def _rope(ctx: ActionContext, menu: Menu, item: ItemKind, count: int) -> None:
    if can_escape(ctx.cartridge, ctx.reader.map()):
        _offer(menu, item, count, f"out to {home(ctx)}")
    else:
        menu.deny(f"use:{item.name}", NO_ESCAPE)


def _bicycle(ctx: ActionContext, menu: Menu, item: ItemKind, count: int) -> None:
    reader = ctx.reader
    if reader.flag("forced_bike"):
        menu.deny(f"use:{item.name}", "you cannot get off here")
    elif reader.ride() is Ride.BIKE:
        _offer(menu, item, count, "get off")
    elif reader.ride() is Ride.FOOT and allows_cycling(ctx, reader.map()):
        _offer(menu, item, count, "get on; long walks do so anyway")
    else:
        menu.deny(f"use:{item.name}", "no cycling here")


def _flute(ctx: ActionContext, menu: Menu, item: ItemKind, count: int) -> None:
    sleeper = next((t for t in ctx.reader.objects() if t.appearance == ctx.profile.sleeper), None)
    if sleeper is None:
        menu.deny(f"use:{item.name}", "nothing here to wake")
        return
    reach = Reachability(ctx)
    sides = sides_of(ctx, reach.layout, sleeper)
    if walk := reach.walk(sides) or reach.way_round(sides):
        words = label(f"play it beside {sleeper.name}", *walk.words(), one_time_warning(ctx))
        figures = walk.figures(wasteful=bool(why_no_catch(ctx)))
        row = Row("use", item.name, words, figures=figures, irreversible=True)
        menu.add(row, flute, FluteArgs(item=item.name, map=reach.layout.map.id, object_name=sleeper.name))
    else:
        menu.deny(f"use:{item.name}", reach.obstacle(sides))


def _town_map(ctx: ActionContext, menu: Menu, item: ItemKind, count: int) -> None:
    row = Row("use", item.name, label(count > 1 and f"×{count}", "read its names"))
    menu.add(row, read_town_map, ItemArgs(item=item.name))


def _always(words: str) -> Offer:
    return lambda ctx, menu, item, count: _offer(menu, item, count, words)


OFFERS: dict[str, Offer] = {
    "repel": _repel,
    "rope": _rope,
    "bicycle": _bicycle,
    "flute": _flute,
    "finder": _always("tells whether an item is hidden nearby"),
    "coin_case": _always("count your coins"),
    "town_map": _town_map,
}


def allow_row(ctx: ActionContext, menu: Menu) -> None:
    allowed = label(*ctx.harness_state.get(keys.ALLOWED, ())) or _NOTHING
    words = f"what walks may spend, now {allowed}; value: any of {label(*SUPPLIES)}, or {_NOTHING}"
    menu.add(Row("allow", label=words, value=Value("list", options=(*SUPPLIES, _NOTHING))), allow)


@routine("allow")
def allow(ctx: ActionContext, task: Task) -> Result:
    named = dict(entries(task.value or ""))
    ctx.harness_state.set(keys.ALLOWED, [supply for supply in SUPPLIES if supply in named] or None)
    return done()


@routine("gadget")
def use_field_item(ctx: ActionContext, task: Task[ItemArgs]) -> Result:
    """It worked if the item was used up, the player got on or off the bicycle, or a key item showed text."""
    reader = ctx.reader
    item = ctx.cartridge.items_by_name[task.args.item]
    before = reader.count(item.name), reader.ride()
    use_item(ctx, item.name)
    ctx.back_out()
    consulted = item.key and item.role != "bicycle"
    worked = ctx.last_said() if consulted else (reader.count(item.name), reader.ride()) != before
    return done(ctx.last_said() if consulted else "") if worked else failed(f"{item.name} did nothing")


@routine("flute", resumes=True)
def flute(ctx: ActionContext, task: Task[FluteArgs]) -> Result:
    place = ctx.cartridge.map(task.args.map)
    sleeper = object_named(place, task.args.object_name)
    approach(ctx, task, place, lambda layout: sides_of(ctx, layout, sleeper))
    use_item(ctx, task.args.item)
    ctx.back_out()
    return done() if ctx.reader.byte("in_battle") else failed(f"{sleeper.name} slept on")


@routine("town_map")
def read_town_map(ctx: ActionContext, task: Task[ItemArgs]) -> Result:
    """Read every name on the Town Map. Up cycles through its places."""
    use_item(ctx, task.args.item)
    ctx.expect("town_map")
    names: list[str] = []
    for _ in range(_MAX_PLACES):
        ctx.press(UP)
        names.append(ctx.reader.screen_row(0).strip())
        if len(names) > 1 and names[-1] == names[0]:
            break
    ctx.back_out("town_map")
    ctx.back_out()
    return done(label(*dict.fromkeys(names)))
