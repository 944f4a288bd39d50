"""From power-on to a game in progress, which is also the way back in after the credits."""

from cyoa_agent.emulator.inputs import BUTTONS, A, B
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.registry import auto_answer
from cyoa_agent.games.gen1.state import keys
from cyoa_agent.games.gen1.sync.console import Stall
from cyoa_agent.games.gen1.world.recall import recall_world


@auto_answer("intro")
@auto_answer("continue")
def skip(ctx: ActionContext) -> None:
    ctx.press(A)


@auto_answer("main")
def begin(ctx: ActionContext) -> None:
    """The entries are Continue if there is a save, New Game, and Option."""
    if ctx.profile.options and ctx.reader.byte("options") != ctx.profile.options.result:
        ctx.pick(ctx.reader.byte("cursor_last"))
        return
    ctx.console.idle(ctx.harness_state.get(keys.SEED, 0))
    ctx.harness_state.set(keys.SEED, None)
    ctx.harness_state.set(keys.INTENT, None)  # Whatever was under way ended with the credits.
    recall_world(ctx.reader, ctx.harness_state)
    ctx.pick(0)


@auto_answer("options")
def set_options(ctx: ActionContext) -> None:
    """Set the options as the profile says. A press with a mask is made only if those bits are wrong."""
    assert ctx.profile.options is not None, "`begin` opens this screen only if the profile describes it"
    wanted = ctx.profile.options.result
    for name, mask in ctx.profile.options.presses:
        if not mask or (ctx.reader.byte("options") ^ wanted) & mask:
            ctx.press(BUTTONS[name])
    if ctx.reader.byte("options") != wanted:
        raise Stall("the options did not take")
    ctx.press(B)
