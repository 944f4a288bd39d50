"""Depositing, withdrawing and releasing Pokémon. A task changes box by itself when it must."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cyoa_agent.core.decision import Row, Value
from cyoa_agent.core.values import entries
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.registry import routine
from cyoa_agent.games.gen1.actions.core.task import (
    ObjectArgs,
    Result,
    Task,
    TaskEnded,
    done,
    failed,
    interrupted,
)
from cyoa_agent.games.gen1.actions.core.wording import label
from cyoa_agent.games.gen1.actions.party.menu import put_first
from cyoa_agent.games.gen1.actions.party.refs import refs_of, slot_of
from cyoa_agent.games.gen1.actions.party.stranding import confirm, stranding
from cyoa_agent.games.gen1.actions.pc.terminal import switch_off, switch_on
from cyoa_agent.games.gen1.state.pokemon import PARTY_LIMIT, PartyPokemon

_WITHDRAW, _DEPOSIT, _RELEASE, _CHANGE_BOX = range(4)


@dataclass(kw_only=True)
class BoxArgs(ObjectArgs):
    saved: bool | None = None
    """Whether the task has changed box, which saves the game."""


@dataclass(kw_only=True)
class SwapArgs(BoxArgs):
    slot: int


class BoxedPokemon(NamedTuple):
    box: int
    slot: int
    pokemon: PartyPokemon


def boxed_pokemon(ctx: ActionContext) -> dict[str, BoxedPokemon]:
    """Every boxed Pokémon, by a ref that is unique across all boxes."""
    found = [
        BoxedPokemon(box, *pair) for box, held in enumerate(ctx.reader.boxes()) for pair in enumerate(held)
    ]
    return dict(zip(refs_of([entry.pokemon for entry in found]), found, strict=True))


def box_notes(ctx: ActionContext, boxed: dict[str, BoxedPokemon]) -> list[str]:
    current = ctx.reader.box_number()
    size = ctx.profile.sizes.box
    notes = []
    for box in sorted({current, *(entry.box for entry in boxed.values())}):
        inside = [f"{ref} L{entry.pokemon.level}" for ref, entry in boxed.items() if entry.box == box]
        heading = f"Box {box + 1}{' (open)' if box == current else ''}, {len(inside)}/{size}"
        notes.append(f"{heading}: {label(*inside)}" if inside else heading)
    return [*notes, "Using another box opens it, which saves the game."] if len(notes) > 1 else notes


def box_rows(ctx: ActionContext, menu: Menu, computer: ObjectArgs) -> None:
    args = BoxArgs(map=computer.map, object_name=computer.object_name)
    party = refs_of(ctx.reader.party())
    boxed = boxed_pokemon(ctx)
    count = len(ctx.reader.boxes())
    menu.notes += box_notes(ctx, boxed)
    if len(party) > 1:
        menu.add(
            Row("deposit", "", "value: party members", Value("list", True, tuple(party), high=0)),
            deposit,
            args,
        )
    else:
        menu.deny("deposit", "the party cannot be left empty")
    if boxed:
        names = Value("list", options=tuple(boxed), high=0)
        if len(party) < PARTY_LIMIT:
            menu.add(Row("withdraw", "", "value: Pokémon from any box", names), withdraw, args)
        else:
            menu.deny("withdraw", "the party is full; swap or deposit")
        for slot, ref in enumerate(party):
            words = "" if slot else "value: the boxed Pokémon that takes its place"
            menu.add(
                Row("swap", ref, words, Value("option", True, tuple(boxed))),
                swap,
                SwapArgs(map=args.map, object_name=args.object_name, slot=slot),
            )
        menu.add(Row("release", "", "for good; value: Pokémon from any box", names), release, args)
    else:
        menu.deny("withdraw", "the boxes are empty")
    if count > 1:
        words = f"open another for new catches, which saves the game; value: 1 to {count}"
        menu.add(Row("box", "", words, Value("count", high=count)), change_box, args)


def _open_box(ctx: ActionContext, task: Task[BoxArgs], box: int) -> None:
    if box != ctx.reader.box_number():
        ctx.pick(_CHANGE_BOX)
        ctx.answer(yes=True)
        ctx.expect("pc_box")
        ctx.pick(box)
        if ctx.reader.box_number() != box:
            raise TaskEnded(failed(f"box {box + 1} did not open"))
        task.args.saved = True


def _move(ctx: ActionContext, entry: int, slot: int) -> None:
    """Deposit, withdraw or release, from the menu of the boxes and back to it."""
    had = len(ctx.reader.box())
    ctx.pick(entry)
    ctx.expect("list")
    ctx.pick(slot)
    ctx.expect("yes_no" if entry == _RELEASE else "pc_member")
    ctx.pick(0)
    if len(ctx.reader.box()) != had + (1 if entry == _DEPOSIT else -1):
        raise TaskEnded(failed("the box is as it was"))


def _put(ctx: ActionContext, task: Task[BoxArgs], slots: Sequence[int]) -> None:
    for slot in sorted(slots, reverse=True):
        boxes = ctx.reader.boxes()
        size = ctx.profile.sizes.box
        roomy = (box for box in (ctx.reader.box_number(), *range(len(boxes))) if len(boxes[box]) < size)
        if (box := next(roomy, None)) is None:
            raise TaskEnded(interrupted("every box is full"))
        _open_box(ctx, task, box)
        _move(ctx, _DEPOSIT, slot)


def _remove(ctx: ActionContext, task: Task[BoxArgs], entry: int, chosen: Sequence[BoxedPokemon]) -> None:
    for number, (box, slot, _) in enumerate(chosen):
        _open_box(ctx, task, box)
        _move(ctx, entry, slot - sum(gone.box == box and gone.slot < slot for gone in chosen[:number]))


def _finish(ctx: ActionContext, task: Task[BoxArgs], remark: str = "") -> Result:
    switch_off(ctx)
    saved = f"box {ctx.reader.box_number() + 1} is now open; the game was saved" if task.args.saved else ""
    return done("; ".join(filter(None, [remark, saved])))


def _refs(task: Task) -> list[str]:
    return list(dict.fromkeys(ref for ref, _ in entries(task.value or "")))


def _check_leaving(
    ctx: ActionContext, task: Task, slots: Sequence[int], joining: Sequence[PartyPokemon] = ()
) -> None:
    """Before these members leave the party: refuse if nobody could fight, and confirm if it may strand."""
    party = ctx.reader.party()
    staying = [*(pokemon for slot, pokemon in enumerate(party) if slot not in slots), *joining]
    if not any(pokemon.hp for pokemon in staying):
        raise TaskEnded(interrupted("one Pokémon that can fight must stay in the party"))
    confirm(ctx, task, stranding(ctx, [party[slot] for slot in slots], staying))


@routine("deposit", resumes=True, resume_when_hurt=True)
def deposit(ctx: ActionContext, task: Task[BoxArgs]) -> Result:
    slots = [slot_of(ctx, ref) for ref in _refs(task)]
    _check_leaving(ctx, task, slots)
    switch_on(ctx, task, "pc_boxes")
    _put(ctx, task, slots)
    return _finish(ctx, task)


@routine("withdraw", resumes=True, resume_when_hurt=True)
def withdraw(ctx: ActionContext, task: Task[BoxArgs]) -> Result:
    refs = _refs(task)
    boxed = boxed_pokemon(ctx)
    room = PARTY_LIMIT - len(ctx.reader.party())
    switch_on(ctx, task, "pc_boxes")
    _remove(ctx, task, _WITHDRAW, [boxed[ref] for ref in refs[:room]])
    return _finish(ctx, task, f"the party has no room for {label(*refs[room:])}" if refs[room:] else "")


@routine("swap", resumes=True, resume_when_hurt=True)
def swap(ctx: ActionContext, task: Task[SwapArgs]) -> Result:
    slot = task.args.slot
    joining = boxed_pokemon(ctx)[task.value or ""]
    size = len(ctx.reader.party())
    _check_leaving(ctx, task, [slot], [joining.pokemon])
    switch_on(ctx, task, "pc_boxes")
    if size == PARTY_LIMIT:
        _put(ctx, task, [slot])
    _remove(ctx, task, _WITHDRAW, [joining])
    if size < PARTY_LIMIT:
        _put(ctx, task, [slot])
    result = _finish(ctx, task)
    put_first(ctx, [*range(slot), size - 1])
    return result


@routine("release", resumes=True, resume_when_hurt=True)
def release(ctx: ActionContext, task: Task[BoxArgs]) -> Result:
    refs = _refs(task)
    boxed = boxed_pokemon(ctx)
    staying = [*ctx.reader.party(), *(entry.pokemon for ref, entry in boxed.items() if ref not in refs)]
    confirm(ctx, task, stranding(ctx, [boxed[ref].pokemon for ref in refs], staying))
    switch_on(ctx, task, "pc_boxes")
    _remove(ctx, task, _RELEASE, [boxed[ref] for ref in refs])
    return _finish(ctx, task)


@routine("change_box", resumes=True, resume_when_hurt=True)
def change_box(ctx: ActionContext, task: Task[BoxArgs]) -> Result:
    if (box := int(task.value or 1) - 1) == ctx.reader.box_number():
        return done("it was open already")
    switch_on(ctx, task, "pc_boxes")
    _open_box(ctx, task, box)
    return _finish(ctx, task)
