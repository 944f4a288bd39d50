"""Handing someone an item or a Pokémon: a drink, a fossil, a trade, the day care, the name rater."""

from dataclasses import replace

from cyoa_agent.decision import Member, Row, Value
from cyoa_agent.menus.confirming import stranding_without
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.members import party_members
from cyoa_agent.menus.menu import Menu
from cyoa_agent.menus.naming import NICKNAME, name, name_row
from cyoa_agent.menus.overworld import label
from cyoa_agent.menus.registry import routine, screen
from cyoa_agent.menus.task import Result, Task, done, failed, interrupted

_TRADED = "traded, so it will be refused"


@screen("hand_over")
def items_wanted(driver: Driver) -> Menu:
    menu, reader = Menu("menu"), driver.reader
    for index, number in enumerate(reader.read("offered_items", reader.byte("cursor_last") + 1)):
        item = driver.cartridge.items[number].name
        stays_full = len(reader.items()) >= driver.cartridge.profile.sizes["bag"] and reader.count(item) > 1
        menu.add(Row("give", item, "the bag has no room for a reward" * stays_full), "pick", index=index)
    menu.add(Row("leave"), "cancel")
    return menu


def _described(member: Member, *more: object) -> str:
    return label(f"{member.species} L{member.level}", *more)


@screen("party", "trade")
def trade_menu(driver: Driver) -> Menu:
    """With nobody to trade, each member is a row, so that the trader can say what is wrong."""
    wants, gives = (
        driver.cartridge.species[driver.reader.byte(role)].name for role in ("trade_wants", "trade_gives")
    )
    menu, party = Menu("party", f"Trade which {wants} for {gives}?"), party_members(driver)
    for member in [member for member in party if member.species == wants] or party:
        row = Row("trade", member.ref, _described(member, member.species != wants and "will be refused"))
        if member.species == wants and (warning := stranding_without(driver, member.slot)):
            words = f"{row.label}. {warning} To confirm, give the value: anyway"
            row = replace(row, label=words, value=Value("option", options=("anyway",)))
        menu.add(row, "trade", slot=member.slot, fits=member.species == wants)
    menu.add(Row("leave"), "cancel")
    return menu


@routine("trade")
def trade(driver: Driver, task: Task) -> Result:
    given = driver.reader.party()[task.args["slot"]]
    driver.pick(task.args["slot"])
    if not task.args["fits"]:
        return interrupted("that is not the Pokémon asked for")
    return failed("no trade was made") if given in driver.reader.party() else done()


@screen("party", "daycare")
def daycare_menu(driver: Driver) -> Menu:
    menu = Menu("party", "It gains 1 experience a step, and may forget moves. Fetching it costs money.")
    hidden = {item.teaches.name for item in driver.cartridge.items.values() if item.teaches and item.key}
    for member in party_members(driver):
        refused = any(move.name in hidden for move in member.moves)
        words = _described(member, refused and "knows an HM move, so it will be refused")
        menu.add(Row("give", member.ref, words), "daycare", slot=member.slot)
    menu.add(Row("leave"), "cancel")
    return menu


@routine("daycare")
def daycare(driver: Driver, task: Task) -> Result:
    size = len(driver.reader.party())
    driver.pick(task.args["slot"])
    if len(driver.reader.party()) == size:
        return interrupted("it was refused")
    return done("it stays here until you fetch it")


@screen("party", "rater")
def rater_menu(driver: Driver) -> Menu:
    menu, keys = Menu("party"), name_row(driver, NICKNAME)
    menu.prompt = f"Rename whom? {keys.label.capitalize()}."
    for member in party_members(driver):
        row = Row("rename", member.ref, _described(member, member.traded and _TRADED), keys.value)
        menu.add(row, "rename", slot=member.slot)
    menu.add(Row("leave"), "cancel")
    return menu


@routine("rename")
def rename(driver: Driver, task: Task) -> Result:
    driver.pick(task.args["slot"])
    if not driver.at("yes_no"):
        return interrupted("a traded Pokémon keeps its name")
    driver.answer(yes=True)
    return name(driver, task)
