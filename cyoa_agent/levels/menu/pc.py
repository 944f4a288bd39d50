"""The PC's submenu: its boxes, which a task changes by itself when it must, and its items."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Literal, NamedTuple

from cyoa_agent.core.decision import Row, Value
from cyoa_agent.core.values import Entries, Entry
from cyoa_agent.core.verbs import RowId
from cyoa_agent.levels import keys
from cyoa_agent.levels.backend import Interrupted, ItemStore, PcProgram
from cyoa_agent.levels.menu.party import confirm, put_first, stranding
from cyoa_agent.levels.menu.reach import Reachability
from cyoa_agent.levels.menu.stacks import (
    item_counts,
    list_of,
    no_room,
    orders_result,
    part_with,
    spare_items,
    with_count,
)
from cyoa_agent.levels.menu.talking import role_of, use_named
from cyoa_agent.levels.menu.tasks import AnyTask, Context, Menu, ObjectArgs, Task, check, routine
from cyoa_agent.levels.menu.wording import label
from cyoa_agent.levels.pokemon import PARTY_LIMIT, PartyPokemon, refs_of


def _switch_on(ctx: Context, task: Task[ObjectArgs, Any], program: PcProgram) -> None:
    use_named(ctx, task)
    ctx.controls.open_pc(program)


class BoxArgs(ObjectArgs):
    saved: bool | None = None
    """Whether the task has changed box, which in some games saves."""


class SwapArgs(BoxArgs):
    slot: int


BoxTask = Task[BoxArgs, Any]


class BoxedPokemon(NamedTuple):
    box: int
    slot: int
    pokemon: PartyPokemon


def _boxed_pokemon(ctx: Context) -> dict[str, BoxedPokemon]:
    """Every boxed Pokémon, by a ref that is unique across all boxes."""
    boxes = enumerate(ctx.state.boxes())
    found = [BoxedPokemon(box, slot, pokemon) for box, held in boxes for slot, pokemon in enumerate(held)]
    return dict(zip(refs_of([entry.pokemon for entry in found]), found, strict=True))


def _box_notes(ctx: Context, boxed: dict[str, BoxedPokemon]) -> list[str]:
    current = ctx.state.box_number()
    notes = []
    for box in sorted({current, *(entry.box for entry in boxed.values())}):
        inside = [f"{ref} L{entry.pokemon.level}" for ref, entry in boxed.items() if entry.box == box]
        heading = f"Box {box + 1}{' (open)' if box == current else ''}, {len(inside)}/{ctx.state.box_size}"
        notes.append(f"{heading}: {label(*inside)}" if inside else heading)
    warns = len(notes) > 1 and ctx.state.box_change_saves
    return [*notes, "Using another box opens it, which saves the game."] if warns else notes


def _box_rows(ctx: Context, menu: Menu, computer: ObjectArgs) -> None:
    args = BoxArgs(map=computer.map, object_name=computer.object_name)
    party = refs_of(ctx.state.party())
    boxed = _boxed_pokemon(ctx)
    count = len(ctx.state.boxes())
    menu.notes += _box_notes(ctx, boxed)
    if len(party) > 1:
        members = Value("list", options=tuple(party), high=0)
        menu.add(Row("deposit", "", "value: party members", members), deposit, args)
    else:
        menu.deny(RowId("deposit"), "the party cannot be left empty")
    if boxed:
        names = Value("list", options=tuple(boxed), high=0)
        if len(party) < PARTY_LIMIT:
            menu.add(Row("withdraw", "", "value: Pokémon from any box", names), withdraw, args)
        else:
            menu.deny(RowId("withdraw"), "the party is full; swap or deposit")
        for slot, ref in enumerate(party):
            words = "" if slot else "value: the boxed Pokémon that takes its place"
            row = Row("swap", ref, words, Value("option", options=tuple(boxed)))
            menu.add(row, swap, SwapArgs(map=args.map, object_name=args.object_name, slot=slot))
        if willing := tuple(ref for ref, each in boxed.items() if not ctx.state.is_follower(each.pokemon)):
            words = "for good; value: Pokémon from any box"
            menu.add(Row("release", "", words, replace(names, options=willing)), release, args)
        else:
            menu.deny(RowId("release"), f"{label(*boxed)} will not leave you")
    else:
        menu.deny(RowId("withdraw"), "the boxes are empty")
    if count > 1:
        saves = ctx.state.box_change_saves and "which saves the game"
        words = f"{label('open another for new catches', saves)}; value: 1 to {count}"
        menu.add(Row("box", "", words, Value("count", high=count)), change_box, args)


def _open_box(ctx: Context, task: BoxTask, box: int) -> None:
    if box != ctx.state.box_number():
        ctx.controls.change_box(box)
        check(ctx.state.box_number() == box, f"box {box + 1} did not open")
        task.args.saved = True


def _move(ctx: Context, errand: Literal["deposit", "withdraw", "release"], slot: int) -> None:
    box = ctx.state.box_number()
    had = len(ctx.state.boxes()[box])
    ctx.controls.move_pokemon(errand, slot)
    check(len(ctx.state.boxes()[box]) == had + (1 if errand == "deposit" else -1), "the box is as it was")


def _put(ctx: Context, task: BoxTask, slots: Sequence[int]) -> None:
    for slot in sorted(slots, reverse=True):
        boxes = ctx.state.boxes()
        size = ctx.state.box_size
        roomy = (box for box in (ctx.state.box_number(), *range(len(boxes))) if len(boxes[box]) < size)
        if (box := next(roomy, None)) is None:
            raise Interrupted("every box is full")
        _open_box(ctx, task, box)
        _move(ctx, "deposit", slot)


def _remove(
    ctx: Context, task: BoxTask, errand: Literal["withdraw", "release"], chosen: Sequence[BoxedPokemon]
) -> None:
    for number, (box, slot, _) in enumerate(chosen):
        _open_box(ctx, task, box)
        _move(ctx, errand, slot - sum(gone.box == box and gone.slot < slot for gone in chosen[:number]))


def _finish(ctx: Context, task: BoxTask, remark: str = "") -> str:
    ctx.controls.close_pc()
    remarks = [remark]
    if task.args.saved:
        remarks.append(f"box {ctx.state.box_number() + 1} is now open")
        remarks += ["the game was saved"] if ctx.state.box_change_saves else []
    return "; ".join(filter(None, remarks))


def _check_leaving(
    ctx: Context, task: AnyTask, slots: Sequence[int], joining: Sequence[PartyPokemon] = ()
) -> None:
    """Before these members leave the party: refuse if nobody could fight, and confirm if it may strand."""
    party = ctx.state.party()
    staying = [*(pokemon for slot, pokemon in enumerate(party) if slot not in slots), *joining]
    if not any(each.hp and not each.is_egg and ctx.challenges.can_fight(each) for each in staying):
        raise Interrupted("one Pokémon that can fight must stay in the party")
    confirm(ctx, task, stranding(ctx, [party[slot] for slot in slots], staying))


@routine("deposit", resumes=True, resume_when_hurt=True)
def deposit(ctx: Context, task: Task[BoxArgs, Entries]) -> str:
    slots = [ctx.slot_of(ref) for ref in task.value.names]
    _check_leaving(ctx, task, slots)
    _switch_on(ctx, task, "boxes")
    _put(ctx, task, slots)
    return _finish(ctx, task)


@routine("withdraw", resumes=True, resume_when_hurt=True)
def withdraw(ctx: Context, task: Task[BoxArgs, Entries]) -> str:
    refs = task.value.names
    boxed = _boxed_pokemon(ctx)
    room = PARTY_LIMIT - len(ctx.state.party())
    _switch_on(ctx, task, "boxes")
    _remove(ctx, task, "withdraw", [boxed[ref] for ref in refs[:room]])
    return _finish(ctx, task, f"the party has no room for {label(*refs[room:])}" if refs[room:] else "")


@routine("swap", resumes=True, resume_when_hurt=True)
def swap(ctx: Context, task: Task[SwapArgs, str]) -> str:
    slot = task.args.slot
    joining = _boxed_pokemon(ctx)[task.value]
    size = len(ctx.state.party())
    _check_leaving(ctx, task, [slot], [joining.pokemon])
    _switch_on(ctx, task, "boxes")
    if size == PARTY_LIMIT:
        _put(ctx, task, [slot])
        if ctx.state.boxes()[joining.box][joining.slot].identity != joining.pokemon.identity:
            joining = joining._replace(slot=joining.slot + 1)  # The other has filled a gap before it.
    _remove(ctx, task, "withdraw", [joining])
    if size < PARTY_LIMIT:
        _put(ctx, task, [slot])
    remark = _finish(ctx, task)
    put_first(ctx, [*range(slot), size - 1])
    return remark


@routine("release", resumes=True, resume_when_hurt=True)
def release(ctx: Context, task: Task[BoxArgs, Entries]) -> str:
    refs = task.value.names
    boxed = _boxed_pokemon(ctx)
    staying = [*ctx.state.party(), *(entry.pokemon for ref, entry in boxed.items() if ref not in refs)]
    confirm(ctx, task, stranding(ctx, [boxed[ref].pokemon for ref in refs], staying))
    _switch_on(ctx, task, "boxes")
    _remove(ctx, task, "release", [boxed[ref] for ref in refs])
    return _finish(ctx, task)


@routine("change_box", resumes=True, resume_when_hurt=True)
def change_box(ctx: Context, task: Task[BoxArgs, int]) -> str:
    if (box := task.value - 1) == ctx.state.box_number():
        return "it was open already"
    _switch_on(ctx, task, "boxes")
    _open_box(ctx, task, box)
    return _finish(ctx, task)


_ERRANDS: dict[PcProgram, tuple[ItemStore, ItemStore | None, str]] = {
    "store": ("bag", "stored_items", 'value: items, as "Item 2, Item"; no count moves all'),
    "take": ("stored_items", "bag", "value: items from the PC"),
    "toss": ("stored_items", None, "value: items in the PC"),
}
"""Where the items of each errand come from, where they go, and its row's label."""


class PcItemArgs(ObjectArgs):
    errand: PcProgram


def pc_row(ctx: Context, menu: Menu) -> None:
    computer = next((obj for obj in ctx.state.objects() if role_of(ctx, obj) == "pc"), None)
    if computer is None:
        return
    if ctx.state.are_pcs_off():
        menu.deny(RowId("pc"), "it is out of service for now")
        return
    reach = Reachability(ctx)
    keeps = ctx.facts.computers[computer.appearance]
    sides = reach.layout.beside(computer, computer.square)
    if reach.walk(sides) is None:
        menu.deny(RowId("pc"), reach.obstacle(sides))
        return
    pc = Menu("pc")
    at = ObjectArgs(map=reach.layout.map.id, object_name=computer.name)
    if "pokemon" in keeps:
        _box_rows(ctx, pc, at)
    if "items" in keeps:
        _item_rows(ctx, pc, at)
    if "rating" in keeps and ctx.state.flag("has_pokedex"):
        pc.add(Row("rate", label="have your Pokédex rated"), rate, at)
    menu.add_submenu("pc", "" if "pokemon" in keeps else "items only", pc)


def _item_rows(ctx: Context, menu: Menu, at: ObjectArgs) -> None:
    for where, items in (("bag", item_counts(ctx)), ("PC", item_counts(ctx, "stored_items"))):
        if items:
            menu.notes.append(f"In the {where}: {label(*(with_count(i.name, n) for i, n in items.items()))}")
    for verb, (source, target, words) in _ERRANDS.items():
        if not target and not ctx.state.pc_tosses:
            continue
        choices = list(spare_items(ctx, "store" if target else "toss", source))
        if choices and target and not any(ctx.state.room_for(item, target) for item in choices):
            menu.deny(RowId(verb), no_room(ctx, choices[0], target))
        elif choices:
            args = PcItemArgs(map=at.map, object_name=at.object_name, errand=verb)
            menu.add(Row(verb, label=words, value=list_of(choices)), move_items, args)


@routine("pc_items", resumes=True, resume_when_hurt=True)
def move_items(ctx: Context, task: Task[PcItemArgs, Entries]) -> str:
    source, target, _ = _ERRANDS[task.args.errand]
    press = partial(ctx.controls.move_item, task.args.errand)
    _switch_on(ctx, task, task.args.errand)
    shortfalls = []
    moved = 0
    for name, asked, _ in task.value:
        item = ctx.tables.items_by_name[name]
        there = item_counts(ctx, source).get(item, 0)
        room = ctx.state.room_for(item, target) if target else there
        if count := min(asked or there, there, room):
            moved += part_with(ctx, Entry(name, count), press, source)
            if target == "bag":
                ctx.harness_state.add(keys.WITHDRAWN, name)
        if count < (asked or there):
            why = no_room(ctx, item, target) if target and count < there else "there were no more"
            shortfalls.append(f"{f'only {count}' if count else 'no'} {name} ({why})")
    ctx.controls.close_pc()
    return orders_result(bool(moved), shortfalls)


@routine("rate", resumes=True, resume_when_hurt=True)
def rate(ctx: Context, task: Task[ObjectArgs]) -> None:
    _switch_on(ctx, task, "rating")
    ctx.controls.close_pc()
