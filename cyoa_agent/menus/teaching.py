"""Teaching a move from a TM or an HM."""

from collections.abc import Iterator

from cyoa_agent.cartridge import Cartridge
from cyoa_agent.cartridge.tables import ItemKind, Move
from cyoa_agent.decision import Row, Value
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.inventory import use_item
from cyoa_agent.menus.members import refs_of, slot_of
from cyoa_agent.menus.menu import Menu
from cyoa_agent.menus.overworld import label
from cyoa_agent.menus.registry import routine
from cyoa_agent.menus.task import Result, Task, done, failed
from cyoa_agent.state.monsters import Monster

MOVE_LIMIT = 4


def _forgettable(cartridge: Cartridge, monster: Monster) -> list[str]:
    kept = {item.teaches for item in cartridge.items.values() if item.key and item.teaches}
    return [slot.move.name for slot in monster.moves if slot.move not in kept]


def _can_learn(monster: Monster, move: Move) -> bool:
    return move.id in monster.species.machines and not monster.knows(move.name)


def teach_row(driver: Driver, menu: Menu, item: ItemKind, count: int) -> None:
    cartridge, party, move = driver.cartridge, driver.reader.party(), item.teaches
    assert move is not None
    members = dict(zip(refs_of(party), party, strict=True))
    knowing = [ref for ref, monster in members.items() if monster.knows(move.name)]
    able = {ref: _forgettable(cartridge, m) for ref, m in members.items() if _can_learn(m, move)}
    able = {ref: moves for ref, moves in able.items() if moves or len(members[ref].moves) < MOVE_LIMIT}
    if not able:
        menu.deny(f"teach:{item.name}", f"nobody {'else ' if knowing else ''}can learn {move.name}")
        return
    unable = [ref for ref in members if ref not in able and ref not in knowing]
    whom = f"only for {label(*able)}"
    if len(unable) < len(able) and not knowing:
        whom = f"for all but {label(*unable)}" if unable else "for all"
    kind = cartridge.type_names[move.type] + (f" {move.power}" if move.power > 1 else "")
    words = f"{label(count > 1 and f'×{count}', move.name, kind)}; {whom}"
    options = (*able, *(f"{ref}/{old}" for ref, moves in able.items() for old in moves))
    figures = {"move": move.name, "can": tuple(able), "cannot": tuple(unable)}
    row = Row("teach", item.name, words, Value("option", len(able) > 1, options), figures)
    menu.add(row, "teach", item=item.name, default=options[0])


def teaching_notes(driver: Driver, menu: Menu) -> Iterator[str]:
    """The moves of each pupil who would have to forget one, so that the player can name it at once."""
    party = driver.reader.party()
    pupils = {ref for row in menu.rows if row.verb == "teach" for ref in row.figures["can"]}
    full = [
        f"{ref}: {label(*_forgettable(driver.cartridge, monster))}"
        for ref, monster in zip(refs_of(party), party, strict=True)
        if ref in pupils and len(monster.moves) == MOVE_LIMIT
    ]
    if full:
        yield f"To teach over a move, give Name/Move. {'; '.join(full)}."


@routine("teach")
def teach(driver: Driver, task: Task) -> Result:
    item = driver.cartridge.items_by_name[task.args["item"]]
    assert item.teaches is not None
    ref, _, forgotten = (task.value or task.args["default"]).partition("/")
    slot = slot_of(driver, ref)
    known = [known.move.name for known in driver.reader.party()[slot].moves]
    use_item(driver, item.name)
    driver.answer(yes=True)
    driver.expect("party")
    driver.pick(slot)
    if len(known) == MOVE_LIMIT:
        if not forgotten:
            return done("a move must make room")
        driver.answer(yes=True)
        driver.expect("forget")
        driver.pick(known.index(forgotten))
    driver.back_out()
    if not driver.reader.party()[slot].knows(item.teaches.name):
        return failed(f"{ref} did not learn {item.teaches.name}")
    return done("there was room, so nothing was forgotten" if forgotten and len(known) < MOVE_LIMIT else "")
