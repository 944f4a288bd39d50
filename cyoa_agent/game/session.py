"""Carrying out a task, and then running the game on to its next decision."""

import time
from copy import deepcopy
from dataclasses import asdict, replace

from cyoa_agent.console.console import Stall
from cyoa_agent.console.inputs import B
from cyoa_agent.decision import Outcome
from cyoa_agent.decision.text import LOW_PP
from cyoa_agent.game.speech import note_speakers
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.menu import Menu
from cyoa_agent.menus.registry import ROUTINES, handler_for
from cyoa_agent.menus.task import Diverted, Halt, Result, Task, done, failed, interrupted

_MOST_STEPS = 1000
_MOST_CANCELS = 40
_LOW_HP = 1 / 3


def perform(driver: Driver, task: Task) -> Outcome:
    """Run a task until it ends or the game asks for something else. If it can go on then, it is kept."""
    entry, stalled = ROUTINES[task.routine], False
    driver.allow_frames()
    if entry.resumes:
        task.args["hurt"] = sorted({*task.args.get("hurt", ()), *_hurt(driver)})
    try:
        result = entry.run(driver, task)
    except Halt as halt:
        result = halt.result
    except Diverted:
        result = _diverted(driver, task, entry.resumes)
    except Stall as stall:
        result, stalled = failed(f"the harness stalled: {stall}"), True
        _recover(driver)
    return Outcome(task.action, result.status, result.detail, task.given or task.value, stalled)


def _diverted(driver: Driver, task: Task, resumes: bool) -> Result:
    if driver.at("intro"):
        return done("the credits rolled, and the game went on from its save")
    if resumes:
        driver.journal.set("intent", asdict(task))
    return interrupted(
        "a battle began" if driver.reader.byte("in_battle") else "the game asks something first"
    )


def _hurt(driver: Driver) -> list[str]:
    """Who has fainted, and whether the first who can fight is poisoned or low on HP or PP."""
    party = driver.reader.party()
    lead = next((monster for monster in party if monster.hp), None)
    found = [f"{monster.nickname} fainted" for monster in party if not monster.hp]
    if lead and lead.status == "poison":
        found.append(f"{lead.nickname} is poisoned")
    if lead and lead.hp < lead.max_hp * _LOW_HP:
        found.append(f"{lead.nickname} is low on HP")
    if lead and sum(slot.pp for slot in lead.moves if slot.move.power) <= LOW_PP:
        found.append(f"{lead.nickname} is low on PP")
    return found


def _recover(driver: Driver) -> None:
    """Cancel back to the overworld or the battle menu. If the game has hung, this stalls for good."""
    driver.journal.set("intent", None)
    driver.allow_frames()
    if driver.console.walking:
        driver.console.proceed()
    for _ in range(_MOST_CANCELS):
        if driver.advance().kind in ("overworld", "battle"):
            return
        driver.press(B)


def _resume(driver: Driver, task: Task) -> Outcome:
    driver.journal.set("intent", None)
    news = [hurt for hurt in _hurt(driver) if hurt not in task.args["hurt"]]
    if driver.blacked_out or (news and not ROUTINES[task.routine].hardy):
        why = "you blacked out" if driver.blacked_out else f"stopped because {' and '.join(news)}"
        return Outcome(task.action, "interrupted", why, task.given or task.value)
    return perform(driver, task)


def run_on(driver: Driver, outcome: Outcome) -> tuple[Menu, Outcome]:
    """Answer whatever needs no decision, go on with an interrupted task, and give the next real menu."""
    for _ in range(_MOST_STEPS):
        try:
            driver.allow_frames()
            make_menu, react = handler_for(driver.advance())
            if react:
                react(driver)
                continue
        except (Stall, Diverted) as error:
            if isinstance(error, Stall):
                outcome = replace(
                    outcome, status="failed", detail=f"the harness stalled: {error}", stalled=True
                )
                _recover(driver)
            continue
        assert make_menu is not None
        if driver.at("overworld") and (intent := driver.journal.get("intent")):
            outcome = _joined(outcome, _resume(driver, Task(**deepcopy(intent))))
            continue
        note_speakers(driver)
        driver.menu_begun = time.process_time()
        menu = make_menu(driver)
        if len(menu.rows) != 1 or menu.rows[0].value or menu.kind == "overworld":
            return menu, outcome
        driver.journal.set("submenu", None)
        only = perform(driver, menu.task(menu.rows[0].id, None))
        outcome = replace(outcome, automatic=(*outcome.automatic, only.action))
        if only.failed:
            outcome = replace(outcome, status="failed", detail=only.detail, stalled=only.stalled)
    raise Stall(f"the game never came to a decision; it waits at {driver.wait.kind}")


def _joined(outcome: Outcome, later: Outcome) -> Outcome:
    """A task that went on without a decision in between is still the same action."""
    if later.action == outcome.action and outcome.status == "interrupted":
        return replace(later, automatic=outcome.automatic)
    return replace(outcome, resumed=later, stalled=outcome.stalled or later.stalled)
