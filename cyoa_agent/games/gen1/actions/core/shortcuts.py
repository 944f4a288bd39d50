"""The questions that are no decision, and calling off a task that asks none."""

from cyoa_agent.core.decision import Row
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.registry import note_on_intent, routine
from cyoa_agent.games.gen1.actions.core.task import Result, Task, done
from cyoa_agent.games.gen1.state import keys
from cyoa_agent.games.gen1.sync.console import Wait

_LONG_TASKS = frozenset({"hunt", "fish", "train"})
"""The routines that go on from battle to battle, whatever state the party is in."""


def obvious_row(ctx: ActionContext, menu: Menu, last_action: str) -> str | None:
    """The row that follows from what the player has already chosen, if one does."""
    if ctx.wait == Wait("yes_no", "nickname"):
        return "keep" if ctx.harness_state.get(keys.NO_NICKNAMES) else None
    if battle := menu.battle:
        # A ghost that the game has put in the player's way is news, and a Poké Doll gets past it.
        by_chance = not ctx.reader.optional_byte("set_opponent")
        return "run" if battle.kind in ("safari", "ghost") and by_chance and not battle.foe.wanted else None
    offers = [row for row in menu.rows if row.id != "leave"]
    if last_action != "yes" or len(offers) != 1 or offers[0].value:
        return None
    # The player has agreed to part with something, and has only one. A label on a gift is a warning.
    return offers[0].id if ctx.at("hand_over") and not offers[0].label else None


def stop_row(ctx: ActionContext, menu: Menu) -> None:
    intent = ctx.harness_state.get(keys.INTENT)
    if intent and intent["routine"] in _LONG_TASKS and not intent["args"].get("called_off"):
        menu.add(Row("stop", label=f"call off `{intent['action']}`"), call_off)


@routine("call_off")
def call_off(ctx: ActionContext, task: Task) -> Result:
    """Nothing is pressed. The task ends when it would have resumed."""
    note_on_intent(ctx, called_off=True)
    return done()
