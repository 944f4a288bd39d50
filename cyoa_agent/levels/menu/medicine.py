"""Items that are used on a party member, and `mend`, which heals with those that waste least."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from cyoa_agent.core.decision import Row, Value
from cyoa_agent.core.values import Entries
from cyoa_agent.core.verbs import RowId
from cyoa_agent.levels.backend import Screen
from cyoa_agent.levels.menu.prompts import watch_forced_evolution
from cyoa_agent.levels.menu.stacks import item_counts, with_count
from cyoa_agent.levels.menu.tasks import (
    Args,
    Context,
    ItemArgs,
    Menu,
    Result,
    Task,
    TaskEnded,
    done,
    failed,
    interrupted,
    routine,
)
from cyoa_agent.levels.menu.wording import label
from cyoa_agent.levels.pokemon import MAX_LEVEL, ItemKind, MoveSlot, PartyPokemon, refs_of, shown_name

_MAX_PP_UPS = 3
_MAX_PP_PER_PP_UP = 7
_UNNEEDED = "nobody needs it"
ROLES = frozenset({"heal", "cure", "revive", "pp", "pp_up", "vitamin", "candy", "stone"})


@dataclass(kw_only=True)
class MedicineArgs(ItemArgs):
    default: str
    """The value to use if the player gives none."""
    doses: list[tuple[int, int | None]] | None = None
    """The party slot and the move slot of each use still to come."""
    had: int = 0
    """How many were in the bag at the start."""


def helps(item: ItemKind, pokemon: PartyPokemon) -> bool:
    """Whether the game would take the item, as far as a player can tell."""
    cures = pokemon.status in item.effect.cures
    match item.role:
        case "heal":
            return bool(pokemon.hp) and (pokemon.hp < pokemon.max_hp or cures)
        case "cure":
            return cures
        case "revive":
            return not pokemon.hp
        case "pp" | "pp_up":
            return any(_helps_move(item, slot) for slot in pokemon.moves)
        case "candy":
            return pokemon.level < MAX_LEVEL
        case "stone":
            return any(evolution.item == item.id for evolution in pokemon.species.evolutions)
    return True


def _helps_move(item: ItemKind, slot: MoveSlot) -> bool:
    if item.role == "pp":
        return slot.pp < slot.max_pp
    return slot.max_pp < slot.move.pp + _MAX_PP_UPS * min(_MAX_PP_PER_PP_UP, slot.move.pp // 5)


def _is_for_a_move(item: ItemKind) -> bool:
    return item.role in ("pp", "pp_up") and not item.effect.all_moves


def _effect(item: ItemKind) -> str:
    effect = item.effect
    cures = item.effect.cures
    amount = f"+{effect.amount}" if effect.amount else "full"
    return {
        "heal": f"{amount} HP{' and any status' if cures else ''}",
        "cure": f"cures {cures[0] if len(cures) == 1 else 'any status'}",
        "revive": f"revives with {'full' if effect.share == 1 else 'half'} HP",
        "pp": f"{amount} PP{'' if _is_for_a_move(item) else ' to every move'}",
        "pp_up": "raises a move's most PP",
        "vitamin": f"raises {effect.raises}",
        "candy": "+1 level",
        "stone": "evolves",
    }[item.role]


def medicine_row(ctx: Context, menu: Menu, item: ItemKind, count: int) -> None:
    party = ctx.state.party()
    patients = {ref: m for ref, m in zip(refs_of(party), party, strict=True) if helps(item, m)}
    why = _UNNEEDED
    if item.role == "stone":
        refusing = [ref for ref, member in patients.items() if ctx.state.is_follower(member)]
        patients = {ref: member for ref, member in patients.items() if ref not in refusing}
        why = f"{label(*refusing)} refuses to evolve" if refusing else "it evolves nobody in the party"
    if not patients:
        menu.deny(RowId("use", item.name), why)
        return
    if _is_for_a_move(item):
        moves = [
            f"{ref}/{s.move.name}" for ref, m in patients.items() for s in m.moves if _helps_move(item, s)
        ]
        value = Value("member", len(moves) > 1, tuple(moves))
        whom = "value: Name/Move"
    else:
        value = Value("list", len(patients) > 1, tuple(patients))
        whom = f"for {label(*patients)}" if len(patients) < len(party) else ""
    words = "; ".join(filter(None, [label(count > 1 and f"×{count}", _effect(item)), whom]))
    row = Row("use", item.name, words, value, irreversible=item.effect.irreversible)
    menu.add(row, medicine, MedicineArgs(item=item.name, default=value.options[0]))


def give(ctx: Context, item: ItemKind, slot: int, move: int | None = None) -> bool:
    """Use an item on a member, leaving the bag open. False if the game says that it has no effect."""
    had = ctx.state.count(item.name)
    ctx.controls.use_item(item, slot, move)
    watch_forced_evolution(ctx)
    ctx.expect(Screen.LIST, Screen.OVERWORLD)
    return ctx.state.count(item.name) < had


def _doses(ctx: Context, value: Entries) -> list[tuple[int, int | None]]:
    """For each use that the value asks for: the party slot, and the move slot if a move is named."""
    doses: list[tuple[int, int | None]] = []
    for ref, count, name in value:
        slot = ctx.slot_of(ref)
        moves = [known.move.name for known in ctx.state.party()[slot].moves]
        doses += [(slot, moves.index(name) if name else None)] * (count or 1)
    return doses


@routine("medicine", resumes=True, resume_when_hurt=True)
def medicine(ctx: Context, task: Task[MedicineArgs, Entries | None]) -> Result:
    """A Rare Candy or a stone may lead to a question. The task then resumes with the remaining uses."""
    item = ctx.tables.items_by_name[task.args.item]
    args = task.args
    if args.doses is None:
        args.doses = _doses(ctx, task.value or Entries.parse(args.default))
        args.had = ctx.state.count(item.name)
    remark = ""
    while args.doses:
        slot, move = args.doses.pop(0)
        pokemon = ctx.state.party()[slot]
        if not ctx.state.count(item.name):
            remark = f"no {item.name} is left"
        elif not helps(item, pokemon) or not _dose(ctx, item, slot, move):
            remark = f"{shown_name(pokemon)} can take no more"
            args.doses = [dose for dose in args.doses if dose[0] != slot]
    ctx.controls.back_out()
    return done(remark) if ctx.state.count(item.name) < args.had else interrupted(remark)


def _dose(ctx: Context, item: ItemKind, slot: int, move: int | None) -> bool:
    """Give one. Only a vitamin's limit is hidden from the player, so any other refusal is a failure."""
    if not (taken := give(ctx, item, slot, move)) and item.role != "vitamin":
        refusal = ctx.last_said()
        ctx.controls.back_out()
        raise TaskEnded(failed(f"{item.name} was refused: {refusal}"))
    return taken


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


def treatment(ctx: Context, slots: Sequence[int]) -> Iterator[tuple[int, ItemKind]]:
    """Which item to give to which slot, in order. If items run short, earlier members come first."""
    stock = Counter(
        {item: n for item, n in item_counts(ctx).items() if item.role in ("heal", "cure", "revive")}
    )
    for slot in slots:
        pokemon = ctx.state.party()[slot]
        while item := _next_item(pokemon, stock):
            yield slot, item
            stock[item] -= 1
            cured = pokemon.status in item.effect.cures
            hp = min(pokemon.max_hp, pokemon.hp + _restores(item, pokemon))
            pokemon = replace(pokemon, hp=hp, status=None if cured else pokemon.status)


def auto_heal_row(ctx: Context, menu: Menu) -> None:
    refs = refs_of(ctx.state.party())
    if plan := list(treatment(ctx, range(len(refs)))):
        items = Counter(item.name for _, item in plan)
        patients = tuple(dict.fromkeys(refs[slot] for slot, _ in plan))
        spent = (
            with_count(name, count) + (" (your last)" if count == ctx.state.count(name) else "")
            for name, count in items.items()
        )
        words = f"uses {label(*spent)}"
        menu.add(Row("mend", "", words, Value("list", False, patients), {"items": dict(items)}), auto_heal)


@routine("mend")
def auto_heal(ctx: Context, task: Task[Args, Entries | None]) -> Result:
    refs = task.value.names if task.value else refs_of(ctx.state.party())
    slots = [ctx.slot_of(ref) for ref in refs]
    for slot, item in list(treatment(ctx, slots)):
        if not give(ctx, item, slot):
            ctx.controls.back_out()
            return failed(f"{item.name} was refused")
    ctx.controls.back_out()
    return done(_uncured(ctx, slots))


def _uncured(ctx: Context, slots: Sequence[int]) -> str:
    """Each status and faint that is left, which is one that the bag had no item for."""
    party = ctx.state.party()
    left = [
        f"{ref}'s {member.status if member.hp else 'fainting'}"
        for slot, (ref, member) in enumerate(zip(refs_of(party), party, strict=True))
        if slot in slots and (member.status or not member.hp)
    ]
    return f"nothing in the bag cures {label(*left)}" if left else ""
