"""Asking the player again before a choice that could strand them."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict

from cyoa_agent.decision import Row
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.members import shown_name
from cyoa_agent.menus.menu import Menu
from cyoa_agent.menus.registry import ROUTINES, routine, section
from cyoa_agent.menus.task import Halt, Result, Task, done, interrupted
from cyoa_agent.state.monsters import Monster

_CONFIRM = "confirm"


def stranding(driver: Driver, leaving: Sequence[Monster], staying: Iterable[Monster]) -> str:
    """A warning if those who leave take with them a move that the player needs to get about; else empty."""
    kept = {slot.move.name for monster in staying for slot in monster.moves}
    lost = [
        f"{move} ({shown_name(user)})"
        for move in driver.facts.get("needed_moves", ())
        if move not in kept and (user := next((monster for monster in leaving if monster.knows(move)), None))
    ]
    return f"Nobody else knows {' or '.join(lost)}, and you may be stranded without it." if lost else ""


def stranding_without(driver: Driver, slot: int) -> str:
    """`stranding`, for one member who leaves the party."""
    party = driver.reader.party()
    return stranding(driver, [party[slot]], party[:slot] + party[slot + 1 :])


def confirm(driver: Driver, task: Task, warning: str) -> None:
    """Call this first in a routine that starts in the overworld.

    With a warning it ends the task and puts a question; `yes` runs the routine again, and then it returns.
    """
    if warning and not task.args.get("confirmed"):
        task.args["confirmed"] = True
        driver.journal.set(_CONFIRM, {"warning": warning, "task": asdict(task)})
        driver.journal.set("submenu", _CONFIRM)
        raise Halt(interrupted("not yet done"))


@section(99)
def question(driver: Driver, menu: Menu) -> None:
    if asked := driver.journal.get(_CONFIRM):
        asking = menu.submenus[_CONFIRM] = Menu("question", f"{asked['warning']} Go ahead?")
        asking.add(Row("yes"), "confirmed", task=asked["task"])
        asking.add(Row("no"), "declined")


@routine("confirmed", resumes=True, hardy=True)
def confirmed(driver: Driver, task: Task) -> Result:
    driver.journal.set(_CONFIRM, None)
    asked = Task(**task.args["task"])  # It shares `args` with this task, so its progress is kept too.
    return ROUTINES[asked.routine].run(driver, asked)


@routine("declined")
def declined(driver: Driver, task: Task) -> Result:
    driver.journal.set(_CONFIRM, None)
    return done()
