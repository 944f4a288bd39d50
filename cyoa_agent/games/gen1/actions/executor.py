"""Carrying out a task, and then running the game on to its next decision."""

import time
from dataclasses import replace

from cyoa_agent.core.decision import Row
from cyoa_agent.core.outcome import Outcome
from cyoa_agent.emulator.inputs import B
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.prompts import wait
from cyoa_agent.games.gen1.actions.core.registry import ROUTINES, handler_for, load_task
from cyoa_agent.games.gen1.actions.core.shortcuts import obvious_row, stop_row
from cyoa_agent.games.gen1.actions.core.task import (
    Result,
    Task,
    TaskEnded,
    UnexpectedScreen,
    done,
    failed,
    interrupted,
)
from cyoa_agent.games.gen1.actions.movement.supplies import cure_poison
from cyoa_agent.games.gen1.actions.party.health import problems_of
from cyoa_agent.games.gen1.state import keys
from cyoa_agent.games.gen1.sync.console import Stall

_MAX_STEPS = 1000
_MAX_CANCELS = 40


def perform(ctx: ActionContext, task: Task) -> Outcome:
    """Run a task until it ends or is interrupted. An interrupted task is stored if its routine resumes."""
    entry = ROUTINES[task.routine]
    stalled = False
    ctx.allow_frames()
    if entry.resumes:
        task.notes.hurt = sorted({*(task.notes.hurt or ()), *problems_of(ctx.reader.party())})
    try:
        result = entry.run(ctx, task)
    except TaskEnded as ended:
        result = ended.result
    except UnexpectedScreen:
        result = _on_unexpected_screen(ctx, task, entry.resumes)
    except Stall as stall:
        result = failed(f"the harness stalled: {stall}")
        stalled = True
        _recover(ctx)
    return Outcome(task.action, result.status, result.detail, task.given or task.value, stalled)


def _on_unexpected_screen(ctx: ActionContext, task: Task, resumes: bool) -> Result:
    if ctx.at("intro"):
        return done("the credits rolled, and the game went on from its save")
    if resumes:
        ctx.harness_state.set(keys.INTENT, task.to_data())
    return interrupted("a battle began" if ctx.reader.byte("in_battle") else "the game asks something first")


def _recover(ctx: ActionContext) -> None:
    """Press B back to the overworld or the battle menu. If the game has hung, this raises `Stall` again."""
    ctx.harness_state.set(keys.INTENT, None)
    ctx.allow_frames()
    if ctx.console.walking:
        ctx.console.proceed()
    for _ in range(_MAX_CANCELS):
        if ctx.advance().kind in ("overworld", "battle"):
            return
        ctx.press(B)


def _resume(ctx: ActionContext, task: Task) -> Outcome:
    ctx.harness_state.set(keys.INTENT, None)
    cure_poison(ctx)
    bears_it = ROUTINES[task.routine].resume_when_hurt or task.notes.healing
    new_problems = [
        problem for problem in problems_of(ctx.reader.party()) if problem not in (task.notes.hurt or ())
    ]
    if ctx.blacked_out or (new_problems and not bears_it):
        why = "you blacked out" if ctx.blacked_out else f"stopped because {' and '.join(new_problems)}"
        outcome = Outcome(task.action, "interrupted", why, task.given or task.value)
    else:
        outcome = perform(ctx, task)
    # The battle was what the player chose. Only the word after it has been missed.
    is_over = task.notes.won and outcome.status == "interrupted" and not ctx.harness_state.get(keys.INTENT)
    return replace(outcome, status="done", detail="") if is_over else outcome


def run_on(ctx: ActionContext, outcome: Outcome) -> tuple[Menu, Outcome]:
    """Run to the next decision: answer waits that need no choice, and resume an interrupted task."""
    last_action, said_before = outcome.action, 0
    for _ in range(_MAX_STEPS):
        try:
            ctx.allow_frames()
            make_menu, answer = handler_for(ctx.advance())
            if answer:
                answer(ctx)
                continue
        except (Stall, UnexpectedScreen) as error:
            if isinstance(error, Stall):
                outcome = replace(
                    outcome, status="failed", detail=f"the harness stalled: {error}", stalled=True
                )
                _recover(ctx)
            continue
        assert make_menu is not None
        if ctx.at("overworld") and (intent := ctx.harness_state.get(keys.INTENT)):
            said_before = len(ctx.console.dialogue.peek())
            outcome = _joined(outcome, _resume(ctx, load_task(intent)))
            continue
        _note_trainers(ctx)
        ctx.menu_begun = time.process_time()
        menu = make_menu(ctx)
        obvious = obvious_row(ctx, menu, last_action)
        if not (last_action := obvious or _only_row(menu)):
            return _completed(ctx, menu), outcome
        ctx.harness_state.set(keys.SUBMENU, None)
        only = perform(ctx, menu.task(last_action, None))
        if obvious and menu.battle:
            ctx.console.dialogue.drop_battle(said_before)
        outcome = replace(outcome, automatic=(*outcome.automatic, only.action))
        if only.failed:
            outcome = replace(outcome, status="failed", detail=only.detail, stalled=only.stalled)
    raise Stall(f"the game never came to a decision; it waits at {ctx.wait.kind}")


def present_menu(ctx: ActionContext) -> Menu:
    """The decision at a wait that `run_on` has stopped at."""
    make_menu, _ = handler_for(ctx.wait)
    assert make_menu is not None
    return _completed(ctx, make_menu(ctx))


def _only_row(menu: Menu) -> str:
    is_forced = len(menu.rows) == 1 and not menu.rows[0].value and menu.kind != "overworld"
    return menu.rows[0].id if is_forced else ""


def _completed(ctx: ActionContext, menu: Menu) -> Menu:
    """Add the rows that belong to no one screen."""
    if not menu.rows:
        menu.add(Row("wait", label="nothing else is possible"), wait)
    stop_row(ctx, menu)
    return menu


def _joined(outcome: Outcome, later: Outcome) -> Outcome:
    """Combine two outcomes. A task that resumed with no decision in between counts as one action."""
    if later.action == outcome.action and outcome.status == "interrupted":
        return replace(later, automatic=outcome.automatic)
    return replace(outcome, resumed=later, stalled=outcome.stalled or later.stalled)


def _note_trainers(ctx: ActionContext) -> None:
    """A trainer who has challenged the player counts as spoken to."""
    for message in ctx.console.dialogue.peek():
        if (speaker := ctx.speaker_of(message)) and speaker.trainer:
            ctx.known_world.note_tried(ctx.cartridge.map(message.map), speaker.name)
