"""Training party members on wild Pokémon. The battles are ordinary ones, and the task goes on after each."""

from cyoa_agent.decision import Row, Value
from cyoa_agent.decision.menu import entries
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.medicine import TOP_LEVEL
from cyoa_agent.menus.members import refs_of, shown_name, slot_of
from cyoa_agent.menus.menu import Menu
from cyoa_agent.menus.party import put_first
from cyoa_agent.menus.registry import routine, section
from cyoa_agent.menus.roaming import ground_of, keep_fit, pace, reachable_habitat
from cyoa_agent.menus.task import Diverted, Halt, Result, Task, done, interrupted

MOST_BATTLES = 100
MOST_FRUITLESS = 4
"""Battles in a row that give the pupil no experience. Running away is thus how a player calls it off."""


@section(50)
def train_row(driver: Driver, menu: Menu) -> None:
    party = driver.reader.party()
    pupils = [(ref, m) for ref, m in zip(refs_of(party), party, strict=True) if m.level < TOP_LEVEL]
    if not pupils or driver.reader.flag("in_safari") or not (habitat := reachable_habitat(driver)):
        return
    example = f"{pupils[0][0]} {min(TOP_LEVEL, pupils[0][1].level + 2)}"
    words = f'on wild Pokémon here, healing as needed; value: who, to what level, as "{example}"'
    value = Value("list", options=tuple(ref for ref, _ in pupils), high=TOP_LEVEL)
    menu.add(Row("train", label=words, value=value), "train", map=driver.reader.byte("map"), habitat=habitat)


def _begin(driver: Driver, task: Task) -> None:
    """`order` follows each member, by the slot that it began in, through changes of lead and of species."""
    party = driver.reader.party()
    goals = [(slot_of(driver, ref), level) for ref, level in entries(task.value or "")]
    task.args.update(
        goals=[(slot, level or party[slot].level + 1) for slot, level in goals],
        order=list(range(len(party))),
        battles=0,
        fruitless=0,
    )


def _lead_with(driver: Driver, task: Task, members: list[int]) -> None:
    """Members that were caught on the way join the end of the order."""
    order = task.args["order"]
    order += range(len(order), len(driver.reader.party()))
    put_first(driver, [order.index(member) for member in members])
    task.args["order"] = list(dict.fromkeys([*members, *order]))


def _count_battle(driver: Driver, task: Task) -> None:
    if (before := task.args.pop("experience", None)) is not None:
        gained = driver.reader.party()[0].experience > before
        task.args["battles"] += 1
        task.args["fruitless"] = 0 if gained else task.args["fruitless"] + 1


def _train(driver: Driver, task: Task, pupil: int, level: int) -> None:
    args = task.args
    while (monster := driver.reader.party()[args["order"].index(pupil)]).level < level:
        if args["battles"] >= MOST_BATTLES:
            raise Halt(interrupted(f"stopped after {MOST_BATTLES} battles"))
        if args["fruitless"] >= MOST_FRUITLESS:
            raise Halt(
                interrupted(f"{shown_name(monster)} gained nothing from {MOST_FRUITLESS} battles running")
            )
        _lead_with(driver, task, [pupil])
        keep_fit(driver, task, ground_of(task))
        try:
            pace(driver, task)
        except Diverted:
            args["experience"] = driver.reader.party()[0].experience
            raise


@routine("train", resumes=True, hardy=True)
def train(driver: Driver, task: Task) -> Result:
    """The party's order is put back at the end."""
    if "goals" not in task.args:
        _begin(driver, task)
    _count_battle(driver, task)
    try:
        for pupil, level in task.args["goals"]:
            _train(driver, task, pupil, level)
        battles = task.args["battles"]
        result = done(f"{battles} battle{'s' * (battles > 1)}" if battles else "no battle was needed")
    except Halt as halt:
        result = halt.result
    if driver.at("overworld"):
        _lead_with(driver, task, sorted(task.args["order"]))
    return result
