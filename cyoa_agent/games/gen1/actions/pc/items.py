"""The PC's submenu, and its item storage."""

from dataclasses import dataclass

from cyoa_agent.core.decision import Row
from cyoa_agent.core.values import entries
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.registry import routine
from cyoa_agent.games.gen1.actions.core.task import ObjectArgs, Result, Task, done
from cyoa_agent.games.gen1.actions.core.wording import label
from cyoa_agent.games.gen1.actions.items.stacks import (
    MAX_STACK,
    item_counts,
    list_of,
    no_room,
    orders_result,
    remove_items,
    room_for,
    with_count,
)
from cyoa_agent.games.gen1.actions.movement.reachability import Reachability
from cyoa_agent.games.gen1.actions.pc.boxes import box_rows
from cyoa_agent.games.gen1.actions.pc.terminal import PROGRAMS, is_computer, switch_off, switch_on
from cyoa_agent.games.gen1.state.ram import ItemStore

_BAG: ItemStore = "bag"
_PC: ItemStore = "stored_items"
_OPERATIONS: dict[str, tuple[int, ItemStore, ItemStore | None]] = {
    "take": (0, _PC, _BAG),
    "store": (1, _BAG, _PC),
    "toss": (2, _PC, None),
}
"""The menu's entry, where the items come from, and where they go."""


@dataclass(kw_only=True)
class PcItemArgs(ObjectArgs):
    errand: str
    """`take`, `store` or `toss`."""


def pc_row(ctx: ActionContext, menu: Menu) -> None:
    computer = next((obj for obj in ctx.reader.objects() if is_computer(ctx, obj)), None)
    if computer is None:
        return
    reach = Reachability(ctx)
    keeps = ctx.profile.computers[computer.appearance]
    sides = reach.layout.beside(computer, computer.square)
    if reach.walk(sides) is None:
        menu.deny("pc", reach.obstacle(sides))
        return
    pc = Menu("pc")
    at = ObjectArgs(map=reach.layout.map.id, object_name=computer.name)
    if "pokemon" in keeps:
        box_rows(ctx, pc, at)
    if "items" in keeps:
        _item_rows(ctx, pc, at)
    if "rating" in keeps and ctx.reader.flag("has_pokedex"):
        pc.add(Row("rate", label="have your Pokédex rated"), rate, at)
    menu.add_submenu("pc", "" if "pokemon" in keeps else "items only", pc)


def _item_rows(ctx: ActionContext, menu: Menu, at: ObjectArgs) -> None:
    bag = item_counts(ctx)
    kept = item_counts(ctx, _PC)
    for where, items in (("bag", bag), ("PC", kept)):
        if items:
            menu.notes.append(f"In the {where}: {label(*(with_count(i.name, n) for i, n in items.items()))}")
    operations = {
        "store": ('value: items, as "Item 2, Item"; no count moves all', list(bag)),
        "take": ("value: items from the PC", list(kept)),
        "toss": ("value: items in the PC", [item for item in kept if not item.key]),
    }
    for verb, (words, choices) in operations.items():
        target = _OPERATIONS[verb][2]
        if choices and target and not any(room_for(ctx, item, target) for item in choices):
            menu.deny(verb, no_room(ctx, choices[0], target))
        elif choices:
            menu.add(
                Row(verb, label=words, value=list_of(choices)),
                move_items,
                PcItemArgs(map=at.map, object_name=at.object_name, errand=verb),
            )


@routine("pc_items", resumes=True, resume_when_hurt=True)
def move_items(ctx: ActionContext, task: Task[PcItemArgs]) -> Result:
    entry, source, target = _OPERATIONS[task.args.errand]

    def confirm(count: int) -> None:
        if ctx.at("quantity"):  # Not asked of a key item.
            ctx.pick_quantity(count)
        if target is None:
            ctx.answer(yes=True)

    switch_on(ctx, task, "pc_items")
    ctx.pick(entry)
    shortfalls = []
    moved = 0
    for name, asked in entries(task.value or ""):
        item = ctx.cartridge.items_by_name[name]
        there = item_counts(ctx, source).get(item, 0)
        room = room_for(ctx, item, target) if target else max(there, MAX_STACK)
        if count := min(asked or there, there, room):
            moved += remove_items(ctx, item, count, confirm, source)
        if count < (asked or there):
            why = no_room(ctx, item, target) if target and count < there else "there were no more"
            shortfalls.append(f"{f'only {count}' if count else 'no'} {name} ({why})")
    switch_off(ctx)
    return orders_result(bool(moved), shortfalls)


@routine("rate", resumes=True, resume_when_hurt=True)
def rate(ctx: ActionContext, task: Task[ObjectArgs]) -> Result:
    switch_on(ctx, task)
    ctx.pick(len(PROGRAMS))
    ctx.answer(yes=True)
    switch_off(ctx)
    return done()
