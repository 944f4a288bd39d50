"""The bag's menu, made of a row for each item that can be used now, and tossing."""

from cyoa_agent.cartridge.tables import ItemKind
from cyoa_agent.decision import Row
from cyoa_agent.decision.menu import entries
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.fishing import cast_row
from cyoa_agent.menus.gadgets import OFFERS, Offer
from cyoa_agent.menus.inventory import held, list_of, part_with, tally
from cyoa_agent.menus.medicine import ROLES, medicine_row
from cyoa_agent.menus.menu import Menu
from cyoa_agent.menus.registry import routine, section
from cyoa_agent.menus.task import Result, Task
from cyoa_agent.menus.teaching import teach_row, teaching_notes

_TOSS = 1
_OFFERS: dict[str, Offer] = {
    **dict.fromkeys(ROLES, medicine_row),
    **OFFERS,
    "machine": teach_row,
    "rod": cast_row,
}


def _unusable(driver: Driver, menu: Menu, item: ItemKind, count: int) -> None:
    in_battle = item.role in ("ball", "boost", "doll")
    menu.deny(f"use:{item.name}", "only in battle" if in_battle else "not used from the bag")


@section(70)
def bag_row(driver: Driver, menu: Menu) -> None:
    if not (items := held(driver)):
        return
    slots = f"{len(driver.reader.items())}/{driver.cartridge.profile.sizes['bag']}"
    bag = Menu("bag")
    for item, count in items.items():
        _OFFERS.get(item.role, _unusable)(driver, bag, item, count)
    if any(row.value for row in bag.rows):
        bag.notes.append('The value is who gets the item; "Name 3" uses three.')
    bag.notes += teaching_notes(driver, bag)
    if spare := [item for item in items if not item.key]:
        words = 'value: a list, as "Item 2, Item"; no count tosses all'
        bag.add(Row("toss", label=words, value=list_of(spare)), "toss")
    teach = ' or "teach:TM01 Name"' if any(row.verb == "teach" for row in bag.rows) else ""
    menu.add_submenu("bag", f'{slots} full; value: none to look, or as "use:Item Name"{teach}', bag)


@routine("toss")
def toss(driver: Driver, task: Task) -> Result:
    def confirm(count: int) -> None:
        driver.expect("use_toss")
        driver.pick(_TOSS)
        driver.pick_quantity(count)
        driver.answer(yes=True)

    driver.open_start_menu("bag")
    shortfalls = []
    for name, asked in entries(task.value or ""):
        if (gone := part_with(driver, driver.cartridge.items_by_name[name], asked, confirm)) < (asked or 0):
            shortfalls.append(f"you had only {gone} {name}")
    driver.back_out()
    return tally(True, shortfalls)
