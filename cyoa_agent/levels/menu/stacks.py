"""Stacks of items in the bag or the PC: counting them, and parting with them."""

from collections.abc import Callable, Iterable

from cyoa_agent.core.decision import Value
from cyoa_agent.core.values import Entries, Entry
from cyoa_agent.levels.backend import Interrupted, ItemStore, Parting
from cyoa_agent.levels.menu.tasks import Context, check
from cyoa_agent.levels.pokemon import ItemKind

_CHEAP = 2_000
"""The most that a stack may have cost, for `tossing` to part with it."""
_IN_SHOPS = ("heal", "cure", "revive", "boost", "doll", "repel", "rope")


def item_counts(ctx: Context, role: ItemStore = "bag") -> dict[ItemKind, int]:
    """The total of each item, which may be spread over several stacks."""
    counts: dict[ItemKind, int] = {}
    for item, count in ctx.state.items(role):
        counts[item] = counts.get(item, 0) + count
    return counts


def spare_items(ctx: Context, how: Parting, role: ItemStore = "bag") -> dict[ItemKind, int]:
    """Those of `item_counts` that the game lets go in that way."""
    return {item: n for item, n in item_counts(ctx, role).items() if ctx.state.can_part_with(item, how)}


def no_room(ctx: Context, item: ItemKind, role: ItemStore = "bag") -> str:
    """Why no more of the item fit."""
    if item in item_counts(ctx, role):
        return f"a slot holds {ctx.state.stack_size}"
    return f"the {'bag' if role == 'bag' else 'PC'} is full"


def with_count(name: str, count: int) -> str:
    return name if count == 1 else f"{name} ×{count}"


def list_of(items: Iterable[ItemKind]) -> Value:
    """The value of a row that takes a list of items with counts. A count may span several stacks."""
    return Value("list", options=tuple(item.name for item in items), high=999)


def part_with(
    ctx: Context, order: Entry, press: Callable[[ItemKind, int], None], role: ItemStore = "bag"
) -> int:
    """Sell, toss or move as many of an item as ordered, or with no number all. Returns how many went."""
    item = ctx.tables.items_by_name[order.name]
    had = item_counts(ctx, role).get(item, 0)
    press(item, count := min(had, order.number or had))
    check(item_counts(ctx, role).get(item, 0) == had - count, f"the game kept the {item.name}")
    return count


def give_up(ctx: Context, verb: str, press: Callable[[ItemKind, int], None], orders: Entries) -> str:
    """`part_with` each item in the bag's list, and close it. The turn will say so with that `verb`."""
    shortfalls = []
    for order in orders:
        ctx.news.parted_with[order.name] = verb
        if (gone := part_with(ctx, order, press)) < (order.number or 0):
            shortfalls.append(f"you had only {gone} {order.name}")
    ctx.controls.back_out()
    return "; ".join(shortfalls)


def stack_to_toss(ctx: Context) -> ItemKind | None:
    """What the order `tossing` would part with: the cheapest of the supplies that can be bought again."""
    costs = {
        item: item.price * count
        for item, count in (spare_items(ctx, "toss") if ctx.allows("tossing") else {}).items()
        if item.role in _IN_SHOPS and item.pocket == "items" and not item.effect.irreversible
    }
    return min((item for item in costs if 0 < costs[item] <= _CHEAP), key=costs.__getitem__, default=None)


def make_room(ctx: Context) -> bool:
    """Free a slot of a full bag, if the player has allowed that. Returns whether it did."""
    if item := ctx.state.is_bag_full() and stack_to_toss(ctx):
        give_up(ctx, "Tossed", ctx.controls.toss, Entries([Entry(item.name)]))
    return bool(item)


def orders_result(anything: bool, shortfalls: list[str]) -> str:
    """The remark on a list of orders. It names only shortfalls, as the outcome lists what changed hands."""
    if not anything:
        raise Interrupted("; ".join(shortfalls))
    return "; ".join(shortfalls)
