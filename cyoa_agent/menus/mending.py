"""Healing the party from the bag, with the items that waste least."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cyoa_agent.cartridge.tables import ItemKind
from cyoa_agent.decision import Row, Value
from cyoa_agent.decision.menu import entries
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.inventory import held, times
from cyoa_agent.menus.medicine import give, helps
from cyoa_agent.menus.members import refs_of, slot_of
from cyoa_agent.menus.menu import Menu
from cyoa_agent.menus.overworld import label
from cyoa_agent.menus.registry import routine, section
from cyoa_agent.menus.task import Result, Task, done, failed
from cyoa_agent.state.monsters import Monster


def _restores(item: ItemKind, monster: Monster) -> int:
    """The HP that it can give, needed or not."""
    if item.role == "cure":
        return 0
    return int(item.facts.get("amount") or monster.max_hp * item.facts.get("share", 1))


def _next_item(monster: Monster, stock: Counter[ItemKind]) -> ItemKind | None:
    """A revive, then a cure, then the cheapest HP. A scratch is not worth a potion that is mostly wasted."""
    useful = [item for item in +stock if helps(item, monster)]
    missing = monster.max_hp - monster.hp
    cures = [item for item in useful if monster.status in item.facts.get("cures", ())]
    if urgent := cures if monster.hp else [item for item in useful if item.role == "revive"]:
        return min(urgent, key=lambda item: (_restores(item, monster), item.price))
    potions = [
        item
        for item in useful
        if item.role == "heal" and (2 * missing >= _restores(item, monster) or 4 * missing >= monster.max_hp)
    ]
    return min(potions, key=lambda item: item.price / min(missing, _restores(item, monster)), default=None)


def treatment(driver: Driver, slots: Sequence[int]) -> Iterator[tuple[int, ItemKind]]:
    """What to give to whom, in order. When items run short, the earlier members have had theirs."""
    stock = Counter({item: n for item, n in held(driver).items() if item.role in ("heal", "cure", "revive")})
    for slot in slots:
        monster = driver.reader.party()[slot]
        while item := _next_item(monster, stock):
            yield slot, item
            stock[item] -= 1
            cured = monster.status in item.facts.get("cures", ())
            hp = min(monster.max_hp, monster.hp + _restores(item, monster))
            monster = replace(monster, hp=hp, status=None if cured else monster.status)


@section(12)
def mend_row(driver: Driver, menu: Menu) -> None:
    refs = refs_of(driver.reader.party())
    if plan := list(treatment(driver, range(len(refs)))):
        items = Counter(item.name for _, item in plan)
        patients = tuple(dict.fromkeys(refs[slot] for slot, _ in plan))
        words = f"heal from the bag with {label(*(times(*pair) for pair in items.items()))}"
        words += "; value: whom, if not all" if len(patients) > 1 else ""
        menu.add(Row("mend", "", words, Value("list", False, patients), {"items": dict(items)}), "mend")


@routine("mend")
def mend(driver: Driver, task: Task) -> Result:
    refs = [ref for ref, _ in entries(task.value)] if task.value else refs_of(driver.reader.party())
    for slot, item in list(treatment(driver, [slot_of(driver, ref) for ref in dict.fromkeys(refs)])):
        if not give(driver, item, slot):
            driver.back_out()
            return failed(f"{item.name} was refused")
    driver.back_out()
    return done()
