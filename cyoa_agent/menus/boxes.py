"""Keeping Pokémon in the PC. A task changes box by itself when it must."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from cyoa_agent.decision import Row, Value
from cyoa_agent.decision.menu import entries
from cyoa_agent.menus.computer import switch_off, switch_on
from cyoa_agent.menus.confirming import confirm, stranding
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.members import refs_of, slot_of
from cyoa_agent.menus.menu import Menu
from cyoa_agent.menus.overworld import label
from cyoa_agent.menus.party import put_first
from cyoa_agent.menus.registry import routine
from cyoa_agent.menus.task import Halt, Result, Task, done, failed, interrupted
from cyoa_agent.state.monsters import PARTY_LIMIT, Monster

_WITHDRAW, _DEPOSIT, _RELEASE, _CHANGE_BOX = range(4)


class Stored(NamedTuple):
    box: int
    slot: int
    monster: Monster


def stored(driver: Driver) -> dict[str, Stored]:
    """Every boxed Pokémon by a ref that is unique among them. Twins are numbered through the boxes."""
    found = [Stored(box, *pair) for box, held in enumerate(driver.reader.boxes()) for pair in enumerate(held)]
    return dict(zip(refs_of([entry.monster for entry in found]), found, strict=True))


def box_notes(driver: Driver, boxed: dict[str, Stored]) -> list[str]:
    current, size, notes = driver.reader.box_number(), driver.cartridge.profile.sizes["box"], []
    for box in sorted({current, *(entry.box for entry in boxed.values())}):
        inside = [f"{ref} L{entry.monster.level}" for ref, entry in boxed.items() if entry.box == box]
        heading = f"Box {box + 1}{' (open)' * (box == current)}, {len(inside)}/{size}"
        notes.append(f"{heading}: {label(*inside)}" if inside else heading)
    return [*notes, "Using another box opens it, which saves the game."] if len(notes) > 1 else notes


def box_rows(driver: Driver, menu: Menu, **at: Any) -> None:
    party, boxed, count = refs_of(driver.reader.party()), stored(driver), len(driver.reader.boxes())
    menu.notes += box_notes(driver, boxed)
    if len(party) > 1:
        menu.add(
            Row("deposit", "", "value: party members", Value("list", True, tuple(party))), "deposit", **at
        )
    else:
        menu.deny("deposit", "the party cannot be left empty")
    if boxed:
        names = Value("list", options=tuple(boxed))
        if len(party) < PARTY_LIMIT:
            menu.add(Row("withdraw", "", "value: Pokémon from any box", names), "withdraw", **at)
        else:
            menu.deny("withdraw", "the party is full; swap or deposit")
        for slot, ref in enumerate(party):
            words = "" if slot else "value: the boxed Pokémon that takes its place"
            menu.add(Row("swap", ref, words, Value("option", True, tuple(boxed))), "swap", slot=slot, **at)
        menu.add(Row("release", "", "for good; value: Pokémon from any box", names), "release", **at)
    else:
        menu.deny("withdraw", "the boxes are empty")
    if count > 1:
        words = f"open another for new catches, which saves the game; value: 1 to {count}"
        menu.add(Row("box", "", words, Value("count", high=count)), "change_box", **at)


def _open_box(driver: Driver, task: Task, box: int) -> None:
    if box != driver.reader.box_number():
        driver.pick(_CHANGE_BOX)
        driver.answer(yes=True)
        driver.expect("pc_box")
        driver.pick(box)
        if driver.reader.box_number() != box:
            raise Halt(failed(f"box {box + 1} did not open"))
        task.args["saved"] = True


def _move(driver: Driver, entry: int, slot: int) -> None:
    """Deposit, withdraw or release, from the menu of the boxes and back to it."""
    had = len(driver.reader.box())
    driver.pick(entry)
    driver.expect("list")
    driver.pick(slot)
    driver.expect("yes_no" if entry == _RELEASE else "pc_member")
    driver.pick(0)
    if len(driver.reader.box()) != had + (1 if entry == _DEPOSIT else -1):
        raise Halt(failed("the box is as it was"))


def _put(driver: Driver, task: Task, slots: Sequence[int]) -> None:
    for slot in sorted(slots, reverse=True):
        boxes, size = driver.reader.boxes(), driver.cartridge.profile.sizes["box"]
        roomy = (box for box in (driver.reader.box_number(), *range(len(boxes))) if len(boxes[box]) < size)
        if (box := next(roomy, None)) is None:
            raise Halt(interrupted("every box is full"))
        _open_box(driver, task, box)
        _move(driver, _DEPOSIT, slot)


def _remove(driver: Driver, task: Task, entry: int, chosen: Sequence[Stored]) -> None:
    for number, (box, slot, _) in enumerate(chosen):
        _open_box(driver, task, box)
        _move(driver, entry, slot - sum(gone.box == box and gone.slot < slot for gone in chosen[:number]))


def _finish(driver: Driver, task: Task, remark: str = "") -> Result:
    switch_off(driver)
    saved = task.args.get("saved") and f"box {driver.reader.box_number() + 1} is now open; the game was saved"
    return done("; ".join(filter(None, [remark, saved])))


def _refs(task: Task) -> list[str]:
    return list(dict.fromkeys(ref for ref, _ in entries(task.value or "")))


def _check_parting(driver: Driver, task: Task, slots: Sequence[int], joining: Sequence[Monster] = ()) -> None:
    party = driver.reader.party()
    staying = [*(monster for slot, monster in enumerate(party) if slot not in slots), *joining]
    if not any(monster.hp for monster in staying):
        raise Halt(interrupted("one Pokémon that can fight must stay in the party"))
    confirm(driver, task, stranding(driver, [party[slot] for slot in slots], staying))


@routine("deposit", resumes=True, hardy=True)
def deposit(driver: Driver, task: Task) -> Result:
    slots = [slot_of(driver, ref) for ref in _refs(task)]
    _check_parting(driver, task, slots)
    switch_on(driver, task, "pc_boxes")
    _put(driver, task, slots)
    return _finish(driver, task)


@routine("withdraw", resumes=True, hardy=True)
def withdraw(driver: Driver, task: Task) -> Result:
    refs, boxed, room = _refs(task), stored(driver), PARTY_LIMIT - len(driver.reader.party())
    switch_on(driver, task, "pc_boxes")
    _remove(driver, task, _WITHDRAW, [boxed[ref] for ref in refs[:room]])
    return _finish(driver, task, f"the party has no room for {label(*refs[room:])}" if refs[room:] else "")


@routine("swap", resumes=True, hardy=True)
def swap(driver: Driver, task: Task) -> Result:
    slot, joining, size = task.args["slot"], stored(driver)[task.value or ""], len(driver.reader.party())
    _check_parting(driver, task, [slot], [joining.monster])
    switch_on(driver, task, "pc_boxes")
    if size == PARTY_LIMIT:
        _put(driver, task, [slot])
    _remove(driver, task, _WITHDRAW, [joining])
    if size < PARTY_LIMIT:
        _put(driver, task, [slot])
    result = _finish(driver, task)
    put_first(driver, [*range(slot), size - 1])
    return result


@routine("release", resumes=True, hardy=True)
def release(driver: Driver, task: Task) -> Result:
    refs, boxed = _refs(task), stored(driver)
    staying = [*driver.reader.party(), *(entry.monster for ref, entry in boxed.items() if ref not in refs)]
    confirm(driver, task, stranding(driver, [boxed[ref].monster for ref in refs], staying))
    switch_on(driver, task, "pc_boxes")
    _remove(driver, task, _RELEASE, [boxed[ref] for ref in refs])
    return _finish(driver, task)


@routine("change_box", resumes=True, hardy=True)
def change_box(driver: Driver, task: Task) -> Result:
    if (box := int(task.value or 1) - 1) == driver.reader.box_number():
        return done("it was open already")
    switch_on(driver, task, "pc_boxes")
    _open_box(driver, task, box)
    return _finish(driver, task)
