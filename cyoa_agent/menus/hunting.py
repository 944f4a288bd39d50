"""Looking for wild Pokémon until a wanted one appears.

The journal's `wanted` holds the species sought, or `new`, for just the battle with one that matches.
"""

from collections import Counter
from collections.abc import Callable

from cyoa_agent.decision import Row, Value
from cyoa_agent.decision.menu import entries
from cyoa_agent.menus.battle.record import present
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.inventory import times
from cyoa_agent.menus.menu import Menu
from cyoa_agent.menus.overworld import label
from cyoa_agent.menus.registry import on_mark, routine, section
from cyoa_agent.menus.roaming import ground_of, keep_fit, pace, reachable_habitat
from cyoa_agent.menus.task import Diverted, Result, Task, done, interrupted

NEW = "new"
MOST_MEETINGS = 30
_WILD = 1


def quarry_value(driver: Driver, *more: str) -> Value:
    """Any species may be named, so that the options tell nothing of what lives here."""
    return Value(
        "list", False, (NEW, *more, *(species.name for species in driver.cartridge.species.values()))
    )


def ball_warning(driver: Driver) -> str:
    reader = driver.reader
    armed = reader.flag("in_safari") or any(stack.item.role == "ball" for stack in reader.items())
    return "" if armed else "; you have no balls"


@section(51)
def hunt_row(driver: Driver, menu: Menu) -> None:
    if driver.reader.party() and (habitat := reachable_habitat(driver)):
        words = f"until a species you do not own appears; value: the species, if others{ball_warning(driver)}"
        row = Row("hunt", label=words, value=quarry_value(driver))
        menu.add(row, "hunt", map=driver.reader.byte("map"), habitat=habitat)


def _is_wanted(driver: Driver, name: str, wanted: list[str]) -> bool:
    """A ghost's name is that of no species."""
    species = next((species for species in driver.cartridge.species.values() if species.name == name), None)
    new = species is not None and not driver.reader.pokedex("owned") >> species.number - 1 & 1
    return name in wanted or (NEW in wanted and new)


def seek(driver: Driver, task: Task, wanted: list[str], search: Callable[[], None]) -> Result:
    """Search again and again. A wanted Pokémon ends the task, and any other battle only diverts it."""
    met = task.args.setdefault("met", [])
    try:
        while len(met) < MOST_MEETINGS:
            search()
    except Diverted:
        if driver.reader.byte("in_battle") != _WILD:
            raise
        met.append(present(driver)["opponent"])
        if not _is_wanted(driver, met[-1], wanted):
            raise
        driver.journal.set("wanted", wanted)
        return done(f"{met[-1]} appeared")
    return interrupted(f"met only {label(*(times(*pair) for pair in Counter(met).most_common()))}")


@routine("hunt", resumes=True, hardy=True)
def hunt(driver: Driver, task: Task) -> Result:
    def search() -> None:
        keep_fit(driver, task, ground_of(task))
        pace(driver, task)

    return seek(driver, task, [name for name, _ in entries(task.value or NEW)], search)


@on_mark("battle_end")
def forget_quarry(driver: Driver) -> None:
    driver.journal.set("wanted", None)
