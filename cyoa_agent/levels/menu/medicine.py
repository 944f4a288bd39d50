"""Items that are used on a party member, and `mend`, which heals with those that waste least."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from cyoa_agent.core.decision import Row, Value
from cyoa_agent.core.values import Entries, Entry
from cyoa_agent.core.verbs import RowId
from cyoa_agent.levels.backend import Failed, Interrupted, Screen
from cyoa_agent.levels.menu.stacks import item_counts, with_count
from cyoa_agent.levels.menu.tasks import Args, Context, Menu, Task, routine
from cyoa_agent.levels.menu.wording import label
from cyoa_agent.levels.pokemon import MAX_LEVEL, ItemKind, MoveSlot, PartyPokemon, refs_of, shown_name

_MAX_PP_UPS = 3
_MAX_PP_PER_PP_UP = 7
_MENDING = ("heal", "cure", "revive")
BATTLE_MEDICINES = (*_MENDING, "pp")
MEDICINES = (*BATTLE_MEDICINES, "pp_up", "vitamin", "candy", "stone")
"""The roles of the items that are used on a party member."""


class MedicineArgs(Args):
    item: str
    default: str
    """The value to use if the player gives none."""
    doses: list[tuple[int, int | None]] | None = None
    """The party slot and the move slot of each use still to come."""
    had: int = 0
    """How many were in the bag at the start."""


def _helps(item: ItemKind, pokemon: PartyPokemon) -> bool:
    """Whether the game would take the item, as far as a player can tell."""
    if pokemon.is_egg:
        return False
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
    effect, cures = item.effect, item.effect.cures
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


def uses_of(ctx: Context, item: ItemKind) -> tuple[str, ...]:
    """Whom the item would help: each as `NAME`, or as `NAME/MOVE` if it is used on one move."""
    party = {ref: each for ref, each in ctx.party_by_ref().items() if not ctx.challenges.is_gone(each)}
    if _is_for_a_move(item):
        moves = ((ref, slot) for ref, pokemon in party.items() for slot in pokemon.moves)
        return tuple(f"{ref}/{slot.move.name}" for ref, slot in moves if _helps_move(item, slot))
    return tuple(ref for ref, pokemon in party.items() if _helps(item, pokemon))


def medicine_row(ctx: Context, menu: Menu, item: ItemKind, count: int) -> None:
    party, options = ctx.party_by_ref(), uses_of(ctx, item)
    why = "nobody needs it"
    if item.role == "stone":
        refusing = [ref for ref in options if ctx.state.is_follower(party[ref])]
        options = tuple(ref for ref in options if ref not in refusing)
        why = f"{label(*refusing)} refuses to evolve" if refusing else "it evolves nobody in the party"
    if not options:
        menu.deny(RowId("use", item.name), why)
        return
    value = Value("member" if _is_for_a_move(item) else "list", len(options) > 1, options)
    if _is_for_a_move(item):
        whom = "value: Name/Move"
    else:
        whom = f"for {label(*options)}" if len(options) < len(party) else ""
    words = "; ".join(filter(None, [label(count > 1 and f"×{count}", _effect(item)), whom]))
    row = Row("use", item.name, words, value, irreversible=item.effect.irreversible)
    menu.add(row, medicine, MedicineArgs(item=item.name, default=options[0]))


def _give(ctx: Context, item: ItemKind, slot: int, move: int | None = None) -> bool:
    """Use an item on a member, leaving the bag open. False if the game says that it has no effect."""
    had = ctx.state.count(item.name)
    ctx.controls.use_item(item, slot, move)
    if ctx.at(Screen.EVOLVING) and ctx.controls.is_evolution_forced():  # A stone's cannot be called off.
        ctx.console.proceed()
        ctx.controls.advance()
    ctx.expect(Screen.LIST, Screen.OVERWORLD)
    return ctx.state.count(item.name) < had


def slots_of(ctx: Context, whom: Entry) -> tuple[int, int | None]:
    """The party slot that a value names, and the move slot if it names a move."""
    slot = ctx.slot_of(whom.name)
    moves = [known.move.name for known in ctx.state.party()[slot].moves]
    return slot, moves.index(whom.move) if whom.move else None


@routine("medicine", resumes=True, resume_when_hurt=True)
def medicine(ctx: Context, task: Task[MedicineArgs, Entries | None]) -> str:
    """A Rare Candy or a stone may lead to a question. The task then resumes with the remaining uses."""
    item = ctx.tables.items_by_name[task.args.item]
    args = task.args
    if args.doses is None:
        patients = task.value or Entries.parse(args.default)
        args.doses = [slots_of(ctx, whom) for whom in patients for _ in range(whom.number or 1)]
        args.had = ctx.state.count(item.name)
    remark = ""
    while args.doses:
        slot, move = args.doses.pop(0)
        pokemon = ctx.state.party()[slot]
        if not ctx.state.count(item.name):
            remark = f"no {item.name} is left"
        elif not _helps(item, pokemon) or not _dose(ctx, item, slot, move):
            remark = f"{shown_name(pokemon)} can take no more"
            args.doses = [dose for dose in args.doses if dose[0] != slot]
    ctx.controls.back_out()
    if ctx.state.count(item.name) >= args.had:
        raise Interrupted(remark)
    return remark


def _dose(ctx: Context, item: ItemKind, slot: int, move: int | None) -> bool:
    """Give one. Only a vitamin's limit is hidden from the player, so any other refusal is a failure."""
    if not (taken := _give(ctx, item, slot, move)) and item.role != "vitamin":
        refusal = ctx.last_said()
        ctx.controls.back_out()
        raise Failed(f"{item.name} was refused: {refusal}")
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
    useful = [item for item in +stock if _helps(item, pokemon)]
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


def _treatment(
    ctx: Context, slots: Sequence[int], may_spend: Callable[[ItemKind], bool] = bool
) -> Iterator[tuple[int, ItemKind]]:
    """Which item to give to which slot, in order. If items run short, earlier members come first."""
    stock = Counter(
        {item: count for item, count in item_counts(ctx).items() if item.role in _MENDING and may_spend(item)}
    )
    for slot in slots:
        pokemon = ctx.state.party()[slot]
        while not ctx.challenges.is_gone(pokemon) and (item := _next_item(pokemon, stock)):
            yield slot, item
            stock[item] -= 1
            cured = pokemon.status in item.effect.cures
            hp = min(pokemon.max_hp, pokemon.hp + _restores(item, pokemon))
            pokemon = replace(pokemon, hp=hp, status=None if cured else pokemon.status)


def treat(ctx: Context, slots: Sequence[int], may_spend: Callable[[ItemKind], bool] = bool) -> bool:
    """Heal these members from the bag. Returns whether that took any item."""
    plan = list(_treatment(ctx, slots, may_spend))
    for slot, item in plan:
        if not _give(ctx, item, slot):
            ctx.controls.back_out()
            raise Failed(f"{item.name} was refused")
    if plan:
        ctx.controls.back_out()
    return bool(plan)


def auto_heal_row(ctx: Context, menu: Menu) -> None:
    refs = refs_of(ctx.state.party())
    items = Counter(item.name for _, item in _treatment(ctx, range(len(refs))))
    spent = (
        with_count(name, count) + (" (your last)" if count == ctx.state.count(name) else "")
        for name, count in items.items()
    )
    words, value = f"uses {label(*spent)}", Value("list", False, tuple(refs))
    menu.add(Row("mend", "", words, value, {"items": dict(items)}, listed=bool(items)), auto_heal)


def auto_heal(ctx: Context, value: Entries | None = None) -> str:
    refs = value.names if value else refs_of(ctx.state.party())
    has_spent = treat(ctx, [ctx.slot_of(ref) for ref in refs])
    left = [
        f"{ref}'s {pokemon.status if pokemon.hp else 'fainting'}"
        for ref, pokemon in ctx.party_by_ref().items()
        if ref in refs and (pokemon.status or not pokemon.hp)
    ]
    return f"nothing in the bag cures {label(*left)}" if left else "" if has_spent else "nothing was used"
