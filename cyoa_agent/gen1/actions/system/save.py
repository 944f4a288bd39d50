"""Saving through the Start menu, and continuing a saved game."""

from cyoa_agent.gen1.actions.core.context import ActionContext
from cyoa_agent.gen1.state import keys
from cyoa_agent.gen1.world.routes import fly_landings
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


def recall_towns(ctx: ActionContext) -> None:
    """Mark the towns that Fly can reach as visited. A save file records no other places."""
    flags = ctx.reader.towns_visited()
    for town in fly_landings(ctx.cartridge):
        if flags >> town.map & 1 and town.map not in ctx.known_world.visited():
            ctx.harness_state.add(keys.VISITED, town.map)
            ctx.harness_state.set(keys.LEFT(town.map), town.square)
