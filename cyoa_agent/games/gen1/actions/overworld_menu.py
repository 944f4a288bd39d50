"""The overworld menu: the sections that add its rows, in the order in which the player sees them."""

from collections.abc import Callable

from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.registry import screen
from cyoa_agent.games.gen1.actions.items.auto_heal import auto_heal_row
from cyoa_agent.games.gen1.actions.items.bag import bag_row
from cyoa_agent.games.gen1.actions.overworld.boulders import push_rows
from cyoa_agent.games.gen1.actions.overworld.exits import exit_rows
from cyoa_agent.games.gen1.actions.overworld.hidden_items import search_row
from cyoa_agent.games.gen1.actions.overworld.objects import object_rows
from cyoa_agent.games.gen1.actions.overworld.onward import trip_rows
from cyoa_agent.games.gen1.actions.overworld.pokecenter import heal_row
from cyoa_agent.games.gen1.actions.overworld.safari import safari_note
from cyoa_agent.games.gen1.actions.overworld.starter import starter_rows
from cyoa_agent.games.gen1.actions.overworld.trash_cans import trash_can_row
from cyoa_agent.games.gen1.actions.party.menu import party_row
from cyoa_agent.games.gen1.actions.party.stranding import confirmation_submenu
from cyoa_agent.games.gen1.actions.pc.items import pc_row
from cyoa_agent.games.gen1.actions.shops.game_corner import game_corner_rows
from cyoa_agent.games.gen1.actions.shops.mart import shop_rows
from cyoa_agent.games.gen1.actions.shops.vending import drink_rows
from cyoa_agent.games.gen1.actions.wild.fish import fish_row
from cyoa_agent.games.gen1.actions.wild.hunt import hunt_row
from cyoa_agent.games.gen1.actions.wild.train import train_row
from cyoa_agent.games.gen1.state import keys

SECTIONS: tuple[Callable[[ActionContext, Menu], None], ...] = (
    starter_rows,
    heal_row,
    auto_heal_row,
    exit_rows,
    shop_rows,
    object_rows,
    drink_rows,
    game_corner_rows,
    trash_can_row,
    push_rows,
    safari_note,
    train_row,
    hunt_row,
    fish_row,
    trip_rows,  # It reads the rows of heal_row and exit_rows.
    bag_row,
    party_row,
    pc_row,
    search_row,
    confirmation_submenu,
)
"""A section adds rows, reasons or notes to the menu. It must press nothing and change nothing."""


@screen("overworld")
def overworld_menu(ctx: ActionContext) -> Menu:
    menu = Menu("overworld")
    for add_section in SECTIONS:
        add_section(ctx, menu)
    return menu.submenus.get(ctx.harness_state.get(keys.SUBMENU, ""), menu)
