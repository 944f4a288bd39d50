"""Stacks of items in the bag or the PC: counting them, and choosing them in the game's lists."""

from collections.abc import Callable, Iterable

from cyoa_agent.core.decision import Value
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.task import Result, TaskEnded, done, failed, interrupted
from cyoa_agent.games.gen1.rom.tables import ItemKind
from cyoa_agent.games.gen1.state.ram import ItemStore

MAX_STACK = 99


def item_counts(ctx: ActionContext, role: ItemStore = "bag") -> dict[ItemKind, int]:
    """The total of each item, which may be spread over several stacks."""
    counts: dict[ItemKind, int] = {}
    for item, count in ctx.reader.items(role):
        counts[item] = counts.get(item, 0) + count
    return counts


def room_for(ctx: ActionContext, item: ItemKind, role: ItemStore = "bag") -> int:
    """How many more fit. Never enough to overflow a stack: the game then reads past the end of its list."""
    stacks = ctx.reader.items(role)
    if first := next((stack for stack in stacks if stack.item is item), None):
        return MAX_STACK - first.count
    capacity = ctx.profile.sizes.bag if role == "bag" else ctx.profile.sizes.stored_items
    return MAX_STACK if len(stacks) < capacity else 0


def no_room(ctx: ActionContext, item: ItemKind, role: ItemStore = "bag") -> str:
    """Why no more of the item fit."""
    if item in item_counts(ctx, role):
        return f"a slot holds {MAX_STACK}"
    return f"the {'bag' if role == 'bag' else 'PC'} is full"


def with_count(name: str, count: int) -> str:
    return name if count == 1 else f"{name} ×{count}"


def list_of(items: Iterable[ItemKind], required: bool = True) -> Value:
    """The value of a row that takes a list of items with counts. A count may span several stacks."""
    return Value("list", required, tuple(item.name for item in items), high=999)


def remove_items(
    ctx: ActionContext,
    item: ItemKind,
    count: int | None,
    confirm: Callable[[int], object],
    role: ItemStore = "bag",
) -> int:
    """In an open item list, sell, toss or move `count` of an item, or all if None. Returns how many went.

    `confirm` takes the game from the chosen stack back to the list, given the quantity to enter.
    """
    had = item_counts(ctx, role).get(item, 0)
    left = wanted = min(had, count or had)
    while left:
        ctx.expect("list")
        stacks = ctx.reader.items(role)
        index = [stack.item for stack in stacks].index(item)
        ctx.pick(index)
        confirm(min(left, stacks[index].count))
        left -= min(left, stacks[index].count)
    if item_counts(ctx, role).get(item, 0) != had - wanted:
        raise TaskEnded(failed(f"the game kept the {item.name}"))
    return wanted


def orders_result(anything: bool, shortfalls: list[str]) -> Result:
    """The result of a list of orders. It names only shortfalls, as the outcome lists what changed hands."""
    return (done if anything else interrupted)("; ".join(shortfalls))


def use_item(ctx: ActionContext, name: str) -> None:
    """Use an item, from the overworld or the open bag, and read on to what the game asks next."""
    if ctx.at("list"):
        ctx.pick_item(name)
    else:
        ctx.open_item(name)
    if ctx.at("use_toss"):
        ctx.pick(0)
