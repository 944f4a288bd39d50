"""Giving a Pokémon an item to hold, and taking it back. A game with no held items gets neither row."""

from cyoa_agent.core.decision import Row, Value
from cyoa_agent.core.verbs import RowId
from cyoa_agent.levels.backend import Interrupted
from cyoa_agent.levels.menu.stacks import no_room
from cyoa_agent.levels.menu.tasks import Context, Menu, check
from cyoa_agent.levels.menu.wording import label
from cyoa_agent.levels.pokemon import ItemKind


def equip_row(ctx: Context, menu: Menu, item: ItemKind, count: int) -> None:
    if not item.held:
        return
    party = ctx.party_by_ref()
    if takers := tuple(ref for ref, each in party.items() if not each.is_egg and each.item is not item):
        words = label(count > 1 and f"×{count}", item.description)
        value = Value("option", len(takers) > 1, takers)
        menu.add(Row("equip", item.name, words, value), equip, item, takers[0])
    else:
        menu.deny(RowId("equip", item.name), "everyone holds one" if party else "you have no Pokémon")


def equip(ctx: Context, item: ItemKind, default: str, ref: str = "") -> None:
    """What it held goes back into the bag, which may fit only because the new item has left it."""
    slot = ctx.slot_of(ref or default)
    held = ctx.state.party()[slot].item
    ctx.news.parted_with[item.name] = f"{ref or default} now holds"
    ctx.controls.give_item(item, slot)
    refusal = ctx.last_said()
    ctx.controls.back_out()
    if held and ctx.state.party()[slot].item is held:
        raise Interrupted(refusal)
    check(ctx.state.party()[slot].item is item, f"{ref or default} does not hold the {item.name}")


def unequip_rows(ctx: Context, menu: Menu) -> None:
    for slot, (ref, pokemon) in enumerate(ctx.party_by_ref().items()):
        if pokemon.item and ctx.state.room_for(pokemon.item):
            menu.add(Row("unequip", ref, f"put its {pokemon.item.name} in the bag"), unequip, slot)
        elif pokemon.item:
            menu.deny(RowId("unequip", ref), no_room(ctx, pokemon.item))


def unequip(ctx: Context, slot: int) -> None:
    ctx.controls.take_item(slot)
    ctx.controls.back_out()
    check(ctx.state.party()[slot].item is None, "it still holds its item")
