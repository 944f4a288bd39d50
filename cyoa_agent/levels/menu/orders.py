"""Standing orders: what `bag allow` lets the harness do unasked, so that a walk or a queue need not stop.

Each is carried out where its need arises: `steps.py` spends cures and Repels, and `stacks.py` tosses.
"""

from contextlib import suppress

from cyoa_agent.core.decision import Row, Value
from cyoa_agent.core.turn import BADLY_HURT_BELOW_HP
from cyoa_agent.core.values import Entries, Entry
from cyoa_agent.levels import keys
from cyoa_agent.levels.backend import Interrupted
from cyoa_agent.levels.menu import pc
from cyoa_agent.levels.menu.medicine import treat
from cyoa_agent.levels.menu.stacks import spare_items
from cyoa_agent.levels.menu.tasks import AnyTask, Context, Menu, Task
from cyoa_agent.levels.menu.wording import label
from cyoa_agent.levels.pokemon import ItemKind

ORDERS = ("cures", "potions", "revives", "repels", "ropes", "storing", "tossing")
_NOTHING = "nothing"
_ORDER_FOR = {"heal": "potions", "revive": "revives"}
"""By an item's role."""
_FREE_SLOTS = 6
"""As many as a floor of a dungeon may fill."""
_NEWEST = 6
"""So many of the kinds of item that the player came across last are too new to store."""


def allow_row(ctx: Context, menu: Menu) -> None:
    allowed = label(*ctx.harness_state.get(keys.ALLOWED, ())) or _NOTHING
    words = f"standing orders, now {allowed}; value: any of {label(*ORDERS)}, or {_NOTHING}"
    menu.add(Row("allow", label=words, value=Value("list", options=(*ORDERS, _NOTHING))), allow)


def allow(ctx: Context, value: Entries) -> None:
    ctx.harness_state.set(keys.ALLOWED, [order for order in ORDERS if order in value.names] or None)


def mend_as_ordered(ctx: Context) -> None:
    """Heal whoever would otherwise stop a walk or a queue: the fainted, and a badly hurt lead or best."""

    def may_spend(item: ItemKind) -> bool:
        return ctx.allows(_ORDER_FOR.get(item.role, "")) and not item.effect.irreversible

    if not any(map(ctx.allows, _ORDER_FOR.values())):
        return
    party = ctx.state.party()
    standing = [slot for slot, pokemon in enumerate(party) if pokemon.hp]
    able = [slot for slot in standing if not party[slot].is_egg]
    fighters = dict.fromkeys([*able[:1], *sorted(able, key=lambda slot: -party[slot].level)[:1]])
    hurt = [slot for slot in fighters if party[slot].hp < party[slot].max_hp * BADLY_HURT_BELOW_HP]
    fainted = sorted(set(range(len(party))) - set(standing), key=lambda slot: -party[slot].level)
    treat(ctx, [*hurt, *fainted], may_spend)


def store_as_ordered(ctx: Context, task: AnyTask) -> None:
    """In a Pokémon Center: make room in a bag that is nearly full, with old TMs, and stones of no use."""
    state = ctx.state
    lacking = _FREE_SLOTS - (state.bag_size - state.bag_used())
    if not ctx.allows("storing") or lacking <= 0 or not (computer := ctx.challenges.computer_in(state.map())):
        return
    met, withdrawn = ctx.harness_state.get(keys.MET_ITEMS, []), ctx.harness_state.get(keys.WITHDRAWN, [])
    old = set(met[:-_NEWEST]) - set(withdrawn)
    wanted = {evolution.item for member in state.party() for evolution in member.species.evolutions}
    spare = (item for item in spare_items(ctx, "store") if item.role in ("machine", "stone") and not item.key)
    if stored := Entries([Entry(i.name) for i in spare if i.name in old and i.id not in wanted][:lacking]):
        args = pc.PcItemArgs(map=state.map_id(), object_name=computer.name, errand="store")
        with suppress(Interrupted):  # The PC is full.
            pc.move_items.run(ctx, Task(task.action, stored, pc.move_items, args))
