"""Items that are used on a party member: medicine, PP items, vitamins, candy and stones."""

from dataclasses import dataclass

from cyoa_agent.core.decision import Row, Value
from cyoa_agent.core.values import entries
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.registry import routine
from cyoa_agent.games.gen1.actions.core.task import (
    ItemArgs,
    Result,
    Task,
    TaskEnded,
    done,
    failed,
    interrupted,
)
from cyoa_agent.games.gen1.actions.core.wording import label
from cyoa_agent.games.gen1.actions.items.stacks import use_item
from cyoa_agent.games.gen1.actions.party.learn_move import watch_forced_evolution
from cyoa_agent.games.gen1.actions.party.refs import refs_of, shown_name, slot_of
from cyoa_agent.games.gen1.rom.tables import ItemKind
from cyoa_agent.games.gen1.state.pokemon import MoveSlot, PartyPokemon

MAX_LEVEL = 100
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


def medicine_row(ctx: ActionContext, menu: Menu, item: ItemKind, count: int) -> None:
    party = ctx.reader.party()
    patients = {ref: m for ref, m in zip(refs_of(party), party, strict=True) if helps(item, m)}
    if not patients:
        menu.deny(f"use:{item.name}", "it evolves nobody in the party" if item.role == "stone" else _UNNEEDED)
        return
    if _is_for_a_move(item):
        moves = [
            f"{ref}/{s.move.name}" for ref, m in patients.items() for s in m.moves if _helps_move(item, s)
        ]
        value = Value("option", len(moves) > 1, tuple(moves))
        whom = "value: Name/Move"
    else:
        value = Value("list", len(patients) > 1, tuple(patients))
        whom = f"for {label(*patients)}" if len(patients) < len(party) else ""
    words = "; ".join(filter(None, [label(count > 1 and f"×{count}", _effect(item)), whom]))
    row = Row("use", item.name, words, value, irreversible=item.effect.irreversible)
    menu.add(row, medicine, MedicineArgs(item=item.name, default=value.options[0]))


def give(ctx: ActionContext, item: ItemKind, slot: int, move: int | None = None) -> bool:
    """Use an item on a member, leaving the bag open. False if the game says that it has no effect."""
    had = ctx.reader.count(item.name)
    use_item(ctx, item.name)
    ctx.expect("party")
    ctx.pick(slot)
    if move is not None:
        ctx.pick_move(move)
    watch_forced_evolution(ctx)
    ctx.expect("list", "overworld")
    return ctx.reader.count(item.name) < had


def _doses(ctx: ActionContext, value: str) -> list[tuple[int, int | None]]:
    """For each use that the value asks for: the party slot, and the move slot if a move is named."""
    doses: list[tuple[int, int | None]] = []
    for word, count in entries(value):
        ref, _, name = word.partition("/")
        slot = slot_of(ctx, ref)
        moves = [known.move.name for known in ctx.reader.party()[slot].moves]
        doses += [(slot, moves.index(name) if name else None)] * (count or 1)
    return doses


@routine("medicine", resumes=True, resume_when_hurt=True)
def medicine(ctx: ActionContext, task: Task[MedicineArgs]) -> Result:
    """A Rare Candy or a stone may lead to a question. The task then resumes with the remaining uses."""
    item = ctx.cartridge.items_by_name[task.args.item]
    args = task.args
    if args.doses is None:
        args.doses = _doses(ctx, task.value or args.default)
        args.had = ctx.reader.count(item.name)
    remark = ""
    while args.doses:
        slot, move = args.doses.pop(0)
        pokemon = ctx.reader.party()[slot]
        if not ctx.reader.count(item.name):
            remark = f"no {item.name} is left"
        elif not helps(item, pokemon) or not _dose(ctx, item, slot, move):
            remark = f"{shown_name(pokemon)} can take no more"
            args.doses = [dose for dose in args.doses if dose[0] != slot]
    ctx.back_out()
    return done(remark) if ctx.reader.count(item.name) < args.had else interrupted(remark)


def _dose(ctx: ActionContext, item: ItemKind, slot: int, move: int | None) -> bool:
    """Give one. Only a vitamin's limit is hidden from the player, so any other refusal is a failure."""
    if not (taken := give(ctx, item, slot, move)) and item.role != "vitamin":
        refusal = ctx.last_said()
        ctx.back_out()
        raise TaskEnded(failed(f"{item.name} was refused: {refusal}"))
    return taken
