"""What the player is told of the Safari Zone while inside it."""

from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu


def safari_note(ctx: ActionContext, menu: Menu) -> None:
    reader = ctx.reader
    if reader.flag("in_safari"):
        steps = reader.word("safari_steps")
        balls = reader.byte("safari_balls")
        menu.notes.append(f"Safari game: {steps} steps and {balls} balls left; leaving the zone ends it.")
