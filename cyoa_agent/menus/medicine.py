"""Items that are used on a party member: medicine, PP items, vitamins, candy and stones."""

from cyoa_agent.cartridge.tables import ItemKind
from cyoa_agent.decision import Row, Value
from cyoa_agent.decision.menu import entries
from cyoa_agent.menus.battle.buttons import pick_move
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.inventory import use_item
from cyoa_agent.menus.learning import watch_forced_evolution
from cyoa_agent.menus.members import refs_of, shown_name, slot_of
from cyoa_agent.menus.menu import Menu
from cyoa_agent.menus.overworld import label
from cyoa_agent.menus.registry import routine
from cyoa_agent.menus.task import Halt, Result, Task, done, failed, interrupted
from cyoa_agent.state.monsters import Monster, MoveSlot

TOP_LEVEL = 100
_MOST_PP_UPS, _MOST_PP_A_STEP = 3, 7
_UNNEEDED = "nobody needs it"
ROLES = frozenset({"heal", "cure", "revive", "pp", "pp_up", "vitamin", "candy", "stone"})


def helps(item: ItemKind, monster: Monster) -> bool:
    """Whether the game would take the item, as far as a player can tell."""
    cures = monster.status in item.facts.get("cures", ())
    match item.role:
        case "heal":
            return bool(monster.hp) and (monster.hp < monster.max_hp or cures)
        case "cure":
            return cures
        case "revive":
            return not monster.hp
        case "pp" | "pp_up":
            return any(_helps_move(item, slot) for slot in monster.moves)
        case "candy":
            return monster.level < TOP_LEVEL
        case "stone":
            return any(evolution.item == item.id for evolution in monster.species.evolutions)
    return True


def _helps_move(item: ItemKind, slot: MoveSlot) -> bool:
    if item.role == "pp":
        return slot.pp < slot.max_pp
    return slot.max_pp < slot.move.pp + _MOST_PP_UPS * min(_MOST_PP_A_STEP, slot.move.pp // 5)


def _is_for_a_move(item: ItemKind) -> bool:
    return item.role in ("pp", "pp_up") and not item.facts.get("all_moves")


def _effect(item: ItemKind) -> str:
    facts, cures = item.facts, item.facts.get("cures", ())
    amount = f"+{facts['amount']}" if facts.get("amount") else "full"
    return {
        "heal": f"{amount} HP{' and any status' if cures else ''}",
        "cure": f"cures {cures[0] if len(cures) == 1 else 'any status'}",
        "revive": f"revives with {'full' if facts.get('share') == 1 else 'half'} HP",
        "pp": f"{amount} PP{'' if _is_for_a_move(item) else ' to every move'}",
        "pp_up": "raises a move's most PP",
        "vitamin": f"raises {facts.get('raises')}",
        "candy": "+1 level",
        "stone": "evolves",
    }[item.role]


def medicine_row(driver: Driver, menu: Menu, item: ItemKind, count: int) -> None:
    party = driver.reader.party()
    patients = {ref: m for ref, m in zip(refs_of(party), party, strict=True) if helps(item, m)}
    if not patients:
        menu.deny(f"use:{item.name}", "it evolves nobody in the party" if item.role == "stone" else _UNNEEDED)
        return
    if _is_for_a_move(item):
        moves = [
            f"{ref}/{s.move.name}" for ref, m in patients.items() for s in m.moves if _helps_move(item, s)
        ]
        value, whom = Value("option", len(moves) > 1, tuple(moves)), "value: Name/Move"
    else:
        value = Value("list", len(patients) > 1, tuple(patients))
        whom = f"for {label(*patients)}" if len(patients) < len(party) else ""
    words = "; ".join(filter(None, [label(count > 1 and f"×{count}", _effect(item)), whom]))
    menu.add(Row("use", item.name, words, value), "medicine", item=item.name, default=value.options[0])


def give(driver: Driver, item: ItemKind, slot: int, move: int | None = None) -> bool:
    """Use an item on a member, leaving the bag open. False if the game says that it has no effect."""
    had = driver.reader.count(item.name)
    use_item(driver, item.name)
    driver.expect("party")
    driver.pick(slot)
    if move is not None:
        pick_move(driver, move)
    watch_forced_evolution(driver)
    driver.expect("list", "overworld")
    return driver.reader.count(item.name) < had


def _doses(driver: Driver, value: str) -> list[tuple[int, int | None]]:
    """The slot, and the move if one is named, for each use."""
    doses: list[tuple[int, int | None]] = []
    for word, count in entries(value):
        ref, _, name = word.partition("/")
        slot = slot_of(driver, ref)
        moves = [known.move.name for known in driver.reader.party()[slot].moves]
        doses += [(slot, moves.index(name) if name else None)] * (count or 1)
    return doses


@routine("medicine", resumes=True, hardy=True)
def medicine(driver: Driver, task: Task) -> Result:
    """A candy or a stone may lead to a question, after which the remaining doses follow."""
    item, args = driver.cartridge.items_by_name[task.args["item"]], task.args
    if "doses" not in args:
        args.update(doses=_doses(driver, task.value or args["default"]), had=driver.reader.count(item.name))
    remark = ""
    while args["doses"]:
        slot, move = args["doses"].pop(0)
        monster = driver.reader.party()[slot]
        if not driver.reader.count(item.name):
            remark = f"no {item.name} is left"
        elif not helps(item, monster) or not _dose(driver, item, slot, move):
            remark = f"{shown_name(monster)} can take no more"
            args["doses"] = [dose for dose in args["doses"] if dose[0] != slot]
    driver.back_out()
    return done(remark) if driver.reader.count(item.name) < args["had"] else interrupted(remark)


def _dose(driver: Driver, item: ItemKind, slot: int, move: int | None) -> bool:
    """Only a vitamin's limit is hidden from the player, so any other refusal is a fault."""
    if not (taken := give(driver, item, slot, move)) and item.role != "vitamin":
        refusal = driver.last_said()
        driver.back_out()
        raise Halt(failed(f"{item.name} was refused: {refusal}"))
    return taken
