"""Operating the battle menu."""

from typing import Literal

from cyoa_agent.emulator.inputs import LEFT, RIGHT, B
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.registry import auto_answer
from cyoa_agent.games.gen1.actions.core.task import Result, failed

Command = Literal["fight", "item", "party", "run"]
_PLACES = {"fight": (False, 0), "item": (False, 1), "party": (True, 0), "run": (True, 1)}


def command(ctx: ActionContext, name: Command) -> None:
    """Choose a corner of the battle menu. The Safari Zone has ball, rock, bait and run in these places."""
    ctx.expect("battle")
    right, row = _PLACES[name]
    if right != (ctx.reader.byte("menu_left") >= ctx.profile.sizes.battle_right_column):
        ctx.press(RIGHT if right else LEFT)
    ctx.pick(row)


def refused(ctx: ActionContext) -> Result:
    """The game turned down a row that was offered. Go back to the battle menu."""
    said = ctx.last_said()
    ctx.back_out("moves", "list", "party", "switch_stats")
    return failed(f"the game refused: {said}")


@auto_answer("moves")
@auto_answer("switch_stats")
def close(ctx: ActionContext) -> None:
    ctx.press(B)
