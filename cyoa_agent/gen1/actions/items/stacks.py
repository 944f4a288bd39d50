"""Stacks of items, in the bag or the PC: counting them, and working the game's lists of them."""

from collections.abc import Callable, Iterable

from cyoa_agent.decision import Value
from cyoa_agent.gen1.actions.core.context import ActionContext
from cyoa_agent.gen1.actions.core.task import Result, TaskEnded, done, failed, interrupted
from cyoa_agent.gen1.rom.tables import ItemKind
from cyoa_agent.gen1.state.ram import ItemStore

STACK_LIMIT = 99


def held(ctx: ActionContext, role: ItemStore = "bag") -> dict[ItemKind, int]:
    """How many there are of each item. More than a stack's worth lies in several slots."""
    counts: dict[ItemKind, int] = {}
    for item, count in ctx.reader.items(role):
        counts[item] = counts.get(item, 0) + count
    return counts


def room_for(ctx: ActionContext, item: ItemKind, role: ItemStore = "bag") -> int:
    """Never enough to overflow a stack: the game then searches past the end of its list."""
    stacks = ctx.reader.items(role)
    if first := next((stack for stack in stacks if stack.item is item), None):
        return STACK_LIMIT - first.count
    capacity = ctx.profile.sizes.bag if role == "bag" else ctx.profile.sizes.stored_items
    return STACK_LIMIT if len(stacks) < capacity else 0


def no_room(ctx: ActionContext, item: ItemKind, role: ItemStore = "bag") -> str:
    if item in held(ctx, role):
        return f"a slot holds {STACK_LIMIT}"
    return f"the {'bag' if role == 'bag' else 'PC'} is full"


def times(name: str, count: int) -> str:
    return name if count == 1 else f"{name} ×{count}"


def list_of(items: Iterable[ItemKind], required: bool = True) -> Value:
    """A count may span several stacks."""
    return Value("list", required, tuple(item.name for item in items), high=999)


def part_with(
    ctx: ActionContext,
    item: ItemKind,
    count: int | None,
    confirm: Callable[[int], object],
    role: ItemStore = "bag",
) -> int:
    """In an open list of the bag or the PC, give up so many of an item, or all. Gives how many went.

    `confirm` takes the game from the chosen stack back to the list, given the number to ask for.
    """
    had = held(ctx, role).get(item, 0)
    left = wanted = min(had, count or had)
    while left:
        ctx.expect("list")
        stacks = ctx.reader.items(role)
        index = [stack.item for stack in stacks].index(item)
        ctx.pick(index)
        confirm(min(left, stacks[index].count))
        left -= min(left, stacks[index].count)
    if held(ctx, role).get(item, 0) != had - wanted:
        raise TaskEnded(failed(f"the game kept the {item.name}"))
    return wanted


def tally(anything: bool, shortfalls: list[str]) -> Result:
    """How a list of orders went. The outcome's changes already say what was gained and lost."""
    return (done if anything else interrupted)("; ".join(shortfalls))


def use_item(ctx: ActionContext, name: str) -> None:
    """Use an item, from the overworld or the open bag, and read on to what the game asks next."""
    if ctx.at("list"):
        ctx.pick_item(name)
    else:
        ctx.open_item(name)
    if ctx.at("use_toss"):
        ctx.pick(0)
