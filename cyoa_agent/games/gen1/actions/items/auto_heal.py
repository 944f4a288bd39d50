"""Healing the party from the bag, with the items that waste least."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cyoa_agent.core.decision import Row, Value
from cyoa_agent.core.values import entries
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.registry import routine
from cyoa_agent.games.gen1.actions.core.task import Result, Task, done, failed
from cyoa_agent.games.gen1.actions.core.wording import label
from cyoa_agent.games.gen1.actions.items.medicine import give, helps
from cyoa_agent.games.gen1.actions.items.stacks import item_counts, with_count
from cyoa_agent.games.gen1.actions.party.refs import refs_of, slot_of
from cyoa_agent.games.gen1.rom.tables import ItemKind
from cyoa_agent.games.gen1.state.pokemon import PartyPokemon


def _restores(item: ItemKind, pokemon: PartyPokemon) -> int:
    """The HP that the item can restore, whether or not that much is missing."""
    if item.role == "cure":
        return 0
    return int(item.effect.amount or pokemon.max_hp * item.effect.share)


def _next_item(pokemon: PartyPokemon, stock: Counter[ItemKind]) -> ItemKind | None:
    """A revive, then a status heal, then the cheapest HP. No potion is spent on a small loss of HP.

    The last of an item is taken only if no other would do.
    """
    useful = [item for item in +stock if helps(item, pokemon)]
    missing = pokemon.max_hp - pokemon.hp
    cures = [item for item in useful if pokemon.status in item.effect.cures]
    if urgent := cures if pokemon.hp else [item for item in useful if item.role == "revive"]:
        return min(urgent, key=lambda item: (stock[item] == 1, _restores(item, pokemon), item.price))
    potions = [
        item
        for item in useful
        if item.role == "heal" and (2 * missing >= _restores(item, pokemon) or 4 * missing >= pokemon.max_hp)
    ]

    def waste(item: ItemKind) -> tuple[bool, float]:
        return stock[item] == 1, item.price / min(missing, _restores(item, pokemon))

    return min(potions, key=waste, default=None)


def treatment(ctx: ActionContext, slots: Sequence[int]) -> Iterator[tuple[int, ItemKind]]:
    """Which item to give to which slot, in order. If items run short, earlier members come first."""
    stock = Counter(
        {item: n for item, n in item_counts(ctx).items() if item.role in ("heal", "cure", "revive")}
    )
    for slot in slots:
        pokemon = ctx.reader.party()[slot]
        while item := _next_item(pokemon, stock):
            yield slot, item
            stock[item] -= 1
            cured = pokemon.status in item.effect.cures
            hp = min(pokemon.max_hp, pokemon.hp + _restores(item, pokemon))
            pokemon = replace(pokemon, hp=hp, status=None if cured else pokemon.status)


def auto_heal_row(ctx: ActionContext, menu: Menu) -> None:
    refs = refs_of(ctx.reader.party())
    if plan := list(treatment(ctx, range(len(refs)))):
        items = Counter(item.name for _, item in plan)
        patients = tuple(dict.fromkeys(refs[slot] for slot, _ in plan))
        spent = (
            with_count(name, count) + (" (your last)" if count == ctx.reader.count(name) else "")
            for name, count in items.items()
        )
        words = f"uses {label(*spent)}"
        menu.add(Row("mend", "", words, Value("list", False, patients), {"items": dict(items)}), auto_heal)


@routine("mend")
def auto_heal(ctx: ActionContext, task: Task) -> Result:
    refs = [ref for ref, _ in entries(task.value)] if task.value else refs_of(ctx.reader.party())
    slots = [slot_of(ctx, ref) for ref in dict.fromkeys(refs)]
    for slot, item in list(treatment(ctx, slots)):
        if not give(ctx, item, slot):
            ctx.back_out()
            return failed(f"{item.name} was refused")
    ctx.back_out()
    return done(_uncured(ctx, slots))


def _uncured(ctx: ActionContext, slots: Sequence[int]) -> str:
    """Each status and faint that is left, which is one that the bag had no item for."""
    party = ctx.reader.party()
    left = [
        f"{ref}'s {member.status if member.hp else 'fainting'}"
        for slot, (ref, member) in enumerate(zip(refs_of(party), party, strict=True))
        if slot in slots and (member.status or not member.hp)
    ]
    return f"nothing in the bag cures {label(*left)}" if left else ""
