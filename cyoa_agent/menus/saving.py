"""Saving through the Start menu, and taking up a saved game."""

from cyoa_agent.menus.driver import Driver
from cyoa_agent.support.errors import UserError
from cyoa_agent.world.routes import fly_landings


def save_game(driver: Driver) -> None:
    """A second question comes if the battery holds another player's game."""
    profile = driver.cartridge.profile
    if "save" not in profile.facts:
        raise UserError(f"{profile.title} keeps no battery save; export the run without --save")
    if not driver.at("overworld"):
        raise UserError("the game saves only while the player is free to walk; choose an overworld turn")
    driver.open_start_menu("save")
    while driver.at("yes_no"):
        driver.answer(yes=True)
    driver.back_out()


def recall_towns(driver: Driver) -> None:
    """Of the places visited, a save records only the towns."""
    flags = driver.reader.bits("towns_visited", 2)
    for town in fly_landings(driver.cartridge):
        if flags >> town.map & 1 and town.map not in driver.atlas.visited():
            driver.journal.add("visited", town.map)
            driver.journal.set(f"left:{town.map}", town.square)
