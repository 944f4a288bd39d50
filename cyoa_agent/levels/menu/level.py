"""The menu level: which rows each screen has, and playing a chosen one on to the next decision."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from cyoa_agent.core.decision import Decision, Row
from cyoa_agent.core.outcome import Outcome
from cyoa_agent.core.selecting import Selection
from cyoa_agent.emulator.inputs import B
from cyoa_agent.levels import keys
from cyoa_agent.levels.backend import Failed, Interrupted, Screen, Stall, Topic, UnexpectedScreen, Wait
from cyoa_agent.levels.menu import (
    bag,
    battle,
    battle_record,
    challenge_rows,
    everyone,
    exits,
    healing,
    medicine,
    onward,
    party,
    pc,
    places,
    prompts,
    puzzles,
    shops,
    talking,
    travel,
    wild,
)
from cyoa_agent.levels.menu.healing import problems_of
from cyoa_agent.levels.menu.orders import mend_as_ordered
from cyoa_agent.levels.menu.steps import cure_poison
from cyoa_agent.levels.menu.tasks import AnyTask, Context, Menu, load_task, note_on_intent
from cyoa_agent.levels.world.recall import recall_world

if TYPE_CHECKING:
    from cyoa_agent.levels.menu.backend import MenuBackend


def trip_rows(ctx: Context, menu: Menu) -> None:
    """`onward`, `travel` and `distance` take the same places. They read the rows for healing and exits."""
    known = places.known_places(ctx, menu)
    onward.onward_row(ctx, menu, known)
    travel.travel_rows(ctx, menu, known)


SECTIONS: tuple[Callable[[Context, Menu], None], ...] = (
    talking.starter_rows,
    healing.heal_row,
    medicine.auto_heal_row,
    exits.exit_rows,
    shops.shop_rows,
    talking.object_rows,
    everyone.round_rows,
    shops.drink_rows,
    shops.game_corner_rows,
    puzzles.trash_can_row,
    puzzles.push_rows,
    exits.safari_note,
    wild.train_row,
    wild.hunt_row,
    wild.fish_row,
    trip_rows,
    bag.bag_row,
    party.party_row,
    pc.pc_row,
    puzzles.search_row,
    party.confirmation_submenu,
)
"""A section adds rows, reasons or notes to the menu. It must press nothing and change nothing."""


class MenuLevel:
    """A row is a whole job, and the harness answers whatever is no real choice."""

    def __init__(self, backend: "MenuBackend") -> None:
        self._backend, self._ctx = backend, backend.ctx
        self._menu: Menu | None = None

    @property
    def menu_begun(self) -> float:
        return self._ctx.menu_begun

    def _present_menu(self) -> Menu:
        self._menu = self._menu or _completed(self._ctx, _menu_here(self._ctx))
        return self._menu

    def decision(self) -> Decision:
        menu, backend = self._present_menu(), self._backend
        return Decision(
            menu.kind,
            backend.view(menu.battle),
            menu.listed,
            tuple(menu.unavailable),
            menu.prompt,
            tuple(menu.notes),
            vocabulary=backend.vocabulary(),
            unlisted=tuple(row for row in menu.rows if not row.listed),
        )

    def perform(self, chosen: Selection) -> Outcome:
        task = self._present_menu().task(chosen)
        self._ctx.harness_state.set(keys.SUBMENU, None)
        return perform(self._ctx, task)

    def run_on(self, outcome: Outcome) -> Outcome:
        self._menu = None
        self._menu, outcome = run_on(self._ctx, outcome)
        if self._menu.kind == "overworld":
            exits.note_unexplored(self._ctx, self._menu)
        return self._backend.report(outcome)


def overworld_menu(ctx: Context) -> Menu:
    menu = Menu("overworld")
    for add_section in SECTIONS:
        add_section(ctx, menu)
    return menu.submenus.get(ctx.harness_state.get(keys.SUBMENU, ""), menu)


SCREENS: dict[Wait, Callable[[Context], Menu]] = {
    Wait(Screen.OVERWORLD): overworld_menu,
    Wait(Screen.BATTLE): battle.battle_menu,
    Wait(Screen.YES_NO, Topic.USE_NEXT): battle.after_faint,
    Wait(Screen.PARTY, Topic.REPLACE): battle.after_faint,
    Wait(Screen.YES_NO, Topic.SHIFT): battle.shift,
    Wait(Screen.MOVES, Topic.MIMIC): battle.mimic,
    Wait(Screen.YES_NO): prompts.question,
    Wait(Screen.YES_NO, Topic.LEARN): prompts.fifth_move,
    Wait(Screen.YES_NO, Topic.NICKNAME): prompts.nickname,
    Wait(Screen.NAMES, Topic.PLAYER): prompts.person,
    Wait(Screen.NAMES, Topic.RIVAL): prompts.person,
    Wait(Screen.NAMES, Topic.GENDER): prompts.gender,
    Wait(Screen.KEYBOARD): prompts.keyboard,
    Wait(Screen.KEYBOARD, Topic.PLAYER): prompts.person,
    Wait(Screen.EVOLVING): prompts.evolution,
    Wait(Screen.HAND_OVER): prompts.items_wanted,
    Wait(Screen.PARTY, Topic.TRADE): prompts.trade_menu,
    Wait(Screen.PARTY, Topic.DAYCARE): prompts.daycare_menu,
    Wait(Screen.PARTY, Topic.RATER): prompts.rater_menu,
    Wait(Screen.PARTY, Topic.MEMBER): prompts.member_menu,
    Wait(Screen.TOPICS): prompts.topic_menu,
    Wait(Screen.BLACKBOARD): prompts.topic_menu,
    Wait(Screen.LIST, Topic.BADGES): prompts.topic_menu,
    Wait(Screen.MART): shops.mart,
    Wait(Screen.BIKE_SHOP): shops.bike_shop,
    Wait(Screen.PRIZES): shops.prizes,
}
"""What makes the menu at each wait. A screen with no topic here serves every topic that has no line."""
LISTENERS: dict[str, Sequence[Callable[[Context], None]]] = {
    "battle_start": [battle_record.begin_battle, battle_record.note_level],
    "battle_end": [battle_record.end_battle],
    "caught": [battle_record.note_catch],
    "foe_move": [battle_record.see_move],
    "battle_text": [battle_record.see_ability],
    "found": [puzzles.count_find],
    "gift": [talking.note_gift],
    "gift_taken": [talking.note_gift_taken],
}
"""Called after each frame in which the game reported that event. They must not press."""
_FRAMES_PER_TWIN = 10
_LONG_TASKS = frozenset({"hunt", "fish", "train"})
"""The routines that go on from battle to battle, whatever state the party is in."""


def on_event(ctx: Context, name: str) -> None:
    ctx.news.blacked_out |= name == "blackout"
    if name in ("battle_end", "blackout"):
        ctx.challenges.watch()
    for listener in LISTENERS.get(name, ()):
        listener(ctx)


def press_on(ctx: Context) -> bool:
    """Answer the present wait if there is nothing to decide at it. False if there is."""
    if not ctx.at(Screen.MAIN):
        return ctx.console.wait not in SCREENS and ctx.controls.dismiss()
    if not ctx.controls.open_options():
        _leave_main_menu(ctx)
    return True


def _leave_main_menu(ctx: Context) -> None:
    facts, seed = ctx.atlas.facts, ctx.harness_state.get(keys.SEED)
    is_twin = any(facts.twin_seeds) and seed in facts.twin_seeds[len(ctx.controls.entries()) > 2]
    ctx.console.idle(facts.deaf_frames + (seed or 0))
    ctx.harness_state.set(keys.SEED, None)
    ctx.harness_state.set(keys.INTENT, None)  # Whatever was under way ended with the credits.
    recall_world(ctx.state, ctx.harness_state)
    ctx.controls.pick(0)
    if is_twin:
        ctx.console.idle(_FRAMES_PER_TWIN * (1 + (seed or 0)))


def _menu_here(ctx: Context) -> Menu:
    wait = ctx.console.wait
    make = SCREENS.get(wait) or SCREENS.get(Wait(wait.kind), prompts.unknown_menu)
    return challenge_rows.enforce(ctx, make(ctx))


def _obvious_row(ctx: Context, menu: Menu, last_action: str) -> Row | None:
    """The only row, or the one that follows from what the player has already chosen."""
    rows = {row.id.verb: row for row in menu.rows if not row.target}
    if ctx.console.wait == Wait(Screen.YES_NO, Topic.NICKNAME) and ctx.harness_state.get(keys.NO_NICKNAMES):
        return rows["keep"]
    if _runs_unasked(ctx, menu):
        return rows["run"]
    offers = [row for row in menu.rows if row.id != "leave"]
    # The player has agreed to hand something over, and has only one. A label on it is a warning.
    if last_action == "yes" and ctx.at(Screen.HAND_OVER) and len(offers) == 1 and not offers[0].label:
        return offers[0]
    is_forced = len(menu.listed) == 1 and not menu.listed[0].value and menu.kind != "overworld"
    return menu.listed[0] if is_forced else None


def _runs_unasked(ctx: Context, menu: Menu) -> bool:
    """A Poké Doll gets past a ghost that the game has put in the way, so with one there is a choice."""
    if not menu.battle or menu.battle.kind not in ("safari", "ghost"):
        return False
    may_pass = ctx.battle_model.is_scripted() and ctx.state.carried("doll")
    return not (menu.battle.foe.wanted or may_pass)


def stop_row(ctx: Context, menu: Menu) -> None:
    intent = ctx.harness_state.get(keys.INTENT)
    if intent and intent["routine"] in _LONG_TASKS and not intent["args"].get("called_off"):
        menu.add(Row("stop", label=f"call off `{intent['action']}`"), call_off)


def call_off(ctx: Context) -> None:
    """Nothing is pressed. The task ends when it would have resumed."""
    note_on_intent(ctx, called_off=True)


_MAX_STEPS = 1000
_MAX_CANCELS = 40


def perform(ctx: Context, task: AnyTask) -> Outcome:
    """Run a task until it ends or is interrupted. An interrupted task is stored if its routine resumes."""
    outcome = partial(Outcome, task.action, value=task.given or task.value_text)
    ctx.controls.allow_frames()
    if task.routine.resumes:
        task.notes.hurt = sorted({*(task.notes.hurt or ()), *problems_of(ctx.state.party())})
    try:
        return outcome("done", task.routine.run(ctx, task) or "")
    except Interrupted as why:
        return outcome("interrupted", str(why))
    except Failed as why:
        return outcome("failed", str(why))
    except Stall as stall:
        recover(ctx)
        return outcome("failed", f"the harness stalled: {stall}", stalled=True)
    except UnexpectedScreen:
        if ctx.at(Screen.INTRO):
            return outcome("done", "the credits rolled, and the game went on from its save")
        if task.routine.resumes:
            ctx.harness_state.set(keys.INTENT, task.to_data())
        return outcome(
            "interrupted", "a battle began" if ctx.state.in_battle() else "the game asks something first"
        )


def recover(ctx: Context) -> None:
    """Press B back to the overworld or the battle menu. If the game has hung, this raises `Stall` again."""
    ctx.harness_state.set(keys.INTENT, None)
    ctx.controls.allow_frames()
    if ctx.console.walking:
        ctx.console.proceed()
    for _ in range(_MAX_CANCELS):
        if ctx.controls.advance().kind in (Screen.OVERWORLD, Screen.BATTLE):
            return
        ctx.controls.press(B)


def _bears_hurt(task: AnyTask) -> bool:
    return task.routine.resume_when_hurt or bool(task.notes.healing)


def _resume(ctx: Context, task: AnyTask) -> Outcome:
    ctx.harness_state.set(keys.INTENT, None)
    cure_poison(ctx)
    new_problems = [
        problem for problem in problems_of(ctx.state.party()) if problem not in (task.notes.hurt or ())
    ]
    if ctx.news.blacked_out or (new_problems and not _bears_hurt(task)):
        why = "you blacked out" if ctx.news.blacked_out else f"stopped because {' and '.join(new_problems)}"
        outcome = Outcome(task.action, "interrupted", why, task.given or task.value_text)
    else:
        outcome = perform(ctx, task)
    # The battle was what the player chose. Only the word after it has been missed.
    is_over = task.notes.won and outcome.status == "interrupted" and not ctx.harness_state.get(keys.INTENT)
    return replace(outcome, status="done", detail="") if is_over else outcome


def _heals_by_itself(ctx: Context) -> bool:
    """Whether the task that waits to resume is on its way to a nurse, or goes to one when it needs to."""
    intent = ctx.harness_state.get(keys.INTENT)
    return intent is not None and _bears_hurt(load_task(intent))


def run_on(ctx: Context, outcome: Outcome) -> tuple[Menu, Outcome]:
    """Run to the next decision: answer waits that need no choice, and resume an interrupted task."""
    last_action, said_before = outcome.action, 0
    for _ in range(_MAX_STEPS):
        try:
            ctx.controls.allow_frames()
            ctx.controls.advance()
            if press_on(ctx):
                continue
            if ctx.at(Screen.OVERWORLD) and not _heals_by_itself(ctx):
                mend_as_ordered(ctx)
        except UnexpectedScreen:
            continue
        except Failed as why:
            outcome = replace(outcome, status="failed", detail=str(why))
        except Stall as stall:
            outcome = replace(outcome, status="failed", detail=f"the harness stalled: {stall}", stalled=True)
            recover(ctx)
            continue
        if ctx.at(Screen.OVERWORLD) and (intent := ctx.harness_state.get(keys.INTENT)):
            said_before = len(ctx.console.dialogue.peek())
            outcome = _joined(outcome, _resume(ctx, load_task(intent)))
            continue
        _note_trainers(ctx)
        ctx.challenges.watch()
        ctx.challenges.note_encounter()
        ctx.menu_begun = time.process_time()
        menu = _menu_here(ctx)
        if not (row := _obvious_row(ctx, menu, last_action)):
            return _completed(ctx, menu), outcome
        ctx.harness_state.set(keys.SUBMENU, None)
        last_action, is_dull = row.id, _runs_unasked(ctx, menu)
        only = perform(ctx, menu.task(Selection(row)))
        if is_dull:
            ctx.console.dialogue.drop_battle(said_before)
        outcome = replace(outcome, automatic=(*outcome.automatic, only.action))
        if only.failed:
            outcome = replace(outcome, status="failed", detail=only.detail, stalled=only.stalled)
    raise Stall(f"the game never came to a decision; it waits at {ctx.console.wait.kind}")


def _completed(ctx: Context, menu: Menu) -> Menu:
    """Add the rows that belong to no one screen."""
    if not menu.listed:
        menu.add(Row("wait", label="nothing else is possible"), prompts.wait)
    stop_row(ctx, menu)
    return menu


def _joined(outcome: Outcome, later: Outcome) -> Outcome:
    """Combine two outcomes. A task that resumed with no decision in between counts as one action."""
    if later.action == outcome.action and outcome.status == "interrupted":
        return replace(later, automatic=outcome.automatic)
    return replace(outcome, resumed=later, stalled=outcome.stalled or later.stalled)


def _note_trainers(ctx: Context) -> None:
    """A trainer who has challenged the player counts as spoken to."""
    for message in ctx.console.dialogue.peek():
        if (speaker := ctx.speaker_of(message)) and speaker.trainer:
            ctx.known_world.note_tried(ctx.atlas.map(message.map), speaker.name)
