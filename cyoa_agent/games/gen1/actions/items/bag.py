"""The bag's submenu: a row for each item that can be used now, and one for tossing."""

from cyoa_agent.core.decision import Row
from cyoa_agent.core.values import entries
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.registry import routine
from cyoa_agent.games.gen1.actions.core.task import Result, Task
from cyoa_agent.games.gen1.actions.items.field_items import OFFERS, Offer, allow_row
from cyoa_agent.games.gen1.actions.items.medicine import ROLES, medicine_row
from cyoa_agent.games.gen1.actions.items.rods import cast_row
from cyoa_agent.games.gen1.actions.items.stacks import item_counts, list_of, orders_result, remove_items
from cyoa_agent.games.gen1.actions.items.tms import teach_row, teaching_notes
from cyoa_agent.games.gen1.rom.tables import ItemKind

_TOSS = 1
_OFFERS: dict[str, Offer] = {
    **dict.fromkeys(ROLES, medicine_row),
    **OFFERS,
    "machine": teach_row,
    "rod": cast_row,
}


def _unusable(ctx: ActionContext, menu: Menu, item: ItemKind, count: int) -> None:
    in_battle = item.role in ("ball", "boost", "doll")
    menu.deny(f"use:{item.name}", "only in battle" if in_battle else "not used from the bag")


def bag_row(ctx: ActionContext, menu: Menu) -> None:
    if not (items := item_counts(ctx)):
        return
    slots = f"{len(ctx.reader.items())}/{ctx.profile.sizes.bag}"
    bag = Menu("bag")
    for item, count in items.items():
        _OFFERS.get(item.role, _unusable)(ctx, bag, item, count)
    if any(row.value for row in bag.rows):
        bag.notes.append('The value is who gets the item; "Name 3" uses three.')
    bag.notes += teaching_notes(ctx, bag)
    if spare := [item for item in items if not item.key]:
        words = 'value: a list, as "Item 2, Item"; no count tosses all'
        bag.add(Row("toss", label=words, value=list_of(spare)), toss)
    allow_row(ctx, bag)
    menu.add_submenu("bag", slots, bag)


@routine("toss")
def toss(ctx: ActionContext, task: Task) -> Result:
    def confirm(count: int) -> None:
        ctx.expect("use_toss")
        ctx.pick(_TOSS)
        ctx.pick_quantity(count)
        ctx.answer(yes=True)

    ctx.open_start_menu("bag")
    shortfalls = []
    for name, asked in entries(task.value or ""):
        ctx.parted_with[name] = "Tossed"
        if (gone := remove_items(ctx, ctx.cartridge.items_by_name[name], asked, confirm)) < (asked or 0):
            shortfalls.append(f"you had only {gone} {name}")
    ctx.back_out()
    return orders_result(True, shortfalls)
