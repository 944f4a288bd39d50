"""Saving through the Start menu."""

from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.support.errors import UserError


def save_game(ctx: ActionContext) -> None:
    """Save the game. It asks a second question if the save file belongs to another player."""
    profile = ctx.profile
    if profile.save is None:
        raise UserError(f"{profile.title} keeps no battery save; export the run without --save")
    if not ctx.at("overworld"):
        raise UserError("the game saves only while the player is free to walk; choose an overworld turn")
    ctx.open_start_menu("save")
    while ctx.at("yes_no"):
        ctx.answer(yes=True)
    ctx.back_out()
