"""Asking the player to confirm before giving up the last Pokémon that knows a needed field move."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cyoa_agent.core.decision import Row
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.registry import ROUTINES, load_task, routine
from cyoa_agent.games.gen1.actions.core.task import Args, Result, Task, TaskEnded, done, interrupted
from cyoa_agent.games.gen1.actions.party.refs import shown_name
from cyoa_agent.games.gen1.state import keys
from cyoa_agent.games.gen1.state.pokemon import PartyPokemon

_CONFIRM = "confirm"


@dataclass(kw_only=True)
class ConfirmedArgs(Args):
    task: keys.TaskData


def stranding(ctx: ActionContext, leaving: Sequence[PartyPokemon], staying: Iterable[PartyPokemon]) -> str:
    """A warning if a needed field move leaves with those Pokémon. Otherwise empty."""
    kept = {slot.move.name for pokemon in staying for slot in pokemon.moves}
    lost = [
        f"{move} ({shown_name(user)})"
        for move in ctx.profile.needed_moves
        if move not in kept and (user := next((pokemon for pokemon in leaving if pokemon.knows(move)), None))
    ]
    return f"Nobody else knows {' or '.join(lost)}, and you may be stranded without it." if lost else ""


def stranding_without(ctx: ActionContext, slot: int) -> str:
    """`stranding`, for one member who leaves the party."""
    party = ctx.reader.party()
    return stranding(ctx, [party[slot]], party[:slot] + party[slot + 1 :])


def confirm(ctx: ActionContext, task: Task, warning: str) -> None:
    """Call this first in a routine that starts in the overworld.

    Given a warning, it ends the task and asks the player. `yes` runs the routine again, past this call.
    """
    if warning and not task.notes.confirmed:
        task.notes.confirmed = True
        ctx.harness_state.set(keys.CONFIRM, keys.Confirmation(warning=warning, task=task.to_data()))
        ctx.harness_state.set(keys.SUBMENU, _CONFIRM)
        raise TaskEnded(interrupted("not yet done"))


def confirmation_submenu(ctx: ActionContext, menu: Menu) -> None:
    if asked := ctx.harness_state.get(keys.CONFIRM):
        asking = menu.submenus[_CONFIRM] = Menu("question", f"{asked['warning']} Go ahead?")
        asking.add(
            Row("yes", irreversible=asked["task"]["routine"] == "release"),
            confirmed,
            ConfirmedArgs(task=asked["task"]),
        )
        asking.add(Row("no"), declined)


@routine("confirmed", resumes=True, resume_when_hurt=True)
def confirmed(ctx: ActionContext, task: Task[ConfirmedArgs]) -> Result:
    ctx.harness_state.set(keys.CONFIRM, None)
    asked = load_task(task.args.task)
    try:
        return ROUTINES[asked.routine].run(ctx, asked)
    finally:
        task.args.task = asked.to_data()  # If this task is interrupted, that one's progress is stored in it.


@routine("declined")
def declined(ctx: ActionContext, task: Task) -> Result:
    ctx.harness_state.set(keys.CONFIRM, None)
    return done()
