"""Choosing the first Pokémon."""

from cyoa_agent.cartridge.maps import Thing
from cyoa_agent.decision import Row
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.menu import Menu
from cyoa_agent.menus.registry import routine, section
from cyoa_agent.menus.talking import claims, thing_named, use_thing
from cyoa_agent.menus.task import Result, Task, done, failed


def _on_offer(driver: Driver) -> dict[str, str]:
    """The species in each ball, while the player is asked to choose one."""
    starters, reader = driver.facts["starters"], driver.reader
    choosing = reader.map().name == starters["map"] and reader.flag("choosing_starter") and not reader.party()
    return starters["balls"] if choosing else {}


@claims
def is_starter(driver: Driver, thing: Thing) -> bool:
    return thing.name in _on_offer(driver)


@section(5)
def starter_rows(driver: Driver, menu: Menu) -> None:
    cartridge = driver.cartridge
    for ball, name in _on_offer(driver).items():
        species = next(species for species in cartridge.species.values() if species.name == name)
        types = "/".join(cartridge.type_names[number] for number in species.types)
        row = Row("starter", name, f"{types}; the choice is final", figures={"new": True})
        menu.add(row, "starter", thing=ball)


@routine("starter", resumes=True)
def choose(driver: Driver, task: Task) -> Result:
    place = driver.cartridge.map(driver.facts["starters"]["map"])
    use_thing(driver, task, place, thing_named(place, task.args["thing"]))
    driver.answer(yes=True)
    return done() if driver.reader.byte("party") else failed("no Pokémon was given")
