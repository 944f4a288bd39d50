"""Healing the party at the nearest Pokémon Center that the player has been to."""

from functools import cache, partial

from cyoa_agent.cartridge import Cartridge
from cyoa_agent.cartridge.maps import Map, Thing
from cyoa_agent.decision import Row
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.menu import Menu
from cyoa_agent.menus.registry import routine, section
from cyoa_agent.menus.talking import claims, script_of, use_thing
from cyoa_agent.menus.task import Result, Task, done, failed
from cyoa_agent.state.monsters import Monster
from cyoa_agent.world.layout import Layout
from cyoa_agent.world.routes import Route

_DETOUR = 50
"""Steps."""
_STEPS_A_POISON_HP = 4


@cache
def nurse_of(cartridge: Cartridge, place: Map) -> Thing | None:
    return next((thing for thing in place.things if cartridge.script_of(place, thing) == "nurse"), None)


@claims
def is_nurse(driver: Driver, thing: Thing) -> bool:
    return script_of(driver, thing) == "nurse"


def is_fit(monster: Monster) -> bool:
    return (
        monster.hp == monster.max_hp and not monster.status and all(m.pp == m.max_pp for m in monster.moves)
    )


def _counter(driver: Driver, layout: Layout) -> int:
    nurse = nurse_of(driver.cartridge, layout.map)
    return layout.terrain.of_squares(layout.beside(nurse, nurse.square) if nurse else ())


def nearest_center(driver: Driver) -> tuple[int, Route] | None:
    """The map of the nearest nurse, and the route. A Center whose door the player has seen counts.

    Fly puts every town equally near, so it is used only to save a long walk, and goes to the last Center
    that healed the party: that is where a blackout would lead, and healing should not move it at random.
    """

    def route_to(centers: list[int], flying: bool = True, most: int | None = None) -> Route | None:
        goals = dict.fromkeys(centers, partial(_counter, driver))
        return driver.router.route(goals, flying=flying, most=most)

    def end_of(route: Route) -> int:
        return route.legs[-1].landing.map if route.legs else driver.reader.byte("map")

    cartridge = driver.cartridge
    centers = [number for number in driver.atlas.known() if nurse_of(cartridge, cartridge.map(number))]
    route = route_to(centers)
    if route and route.flies:
        most, last = route.cost + _DETOUR, driver.journal.get("healed_at", centers[0])
        chosen = route_to(centers, flying=False, most=most) or route_to([last], most=most) or route
        route = chosen if chosen.flies else route_to([end_of(chosen)])  # The way that will be taken.
    return route and (end_of(route), route)


def _poison_warning(driver: Driver, steps: int) -> str:
    loss = steps // _STEPS_A_POISON_HP
    doomed = [m.nickname for m in driver.reader.party() if m.status == "poison" and 0 < m.hp <= loss]
    return f"; {' and '.join(doomed)} would faint of poison on the way" if doomed else ""


@section(10)
def heal_row(driver: Driver, menu: Menu) -> None:
    if not driver.reader.party():
        return
    if found := nearest_center(driver):
        center, route = found
        words = f"{driver.cartridge.map(center).name}, {'by Fly' if route.flies else f'{route.cost} steps'}"
        words += "" if route.flies else _poison_warning(driver, route.cost)
        needed = not all(map(is_fit, driver.reader.party()))
        menu.add(
            Row("heal", label=words, figures={"steps": route.cost, "needed": needed}), "heal", map=center
        )
    else:
        menu.deny("heal", "no Pokémon Center that you know can be reached")


def heal_at(driver: Driver, task: Task, center: int) -> bool:
    """Walk to a Center's nurse and have the party healed. True if it then is."""
    place = driver.cartridge.map(center)
    nurse = nurse_of(driver.cartridge, place)
    assert nurse is not None
    use_thing(driver, task, place, nurse)
    driver.answer(yes=True)
    driver.journal.set("healed_at", center)
    return all(map(is_fit, driver.reader.party()))


@routine("heal", resumes=True, hardy=True)
def heal(driver: Driver, task: Task) -> Result:
    return done() if heal_at(driver, task, task.args["map"]) else failed("the party is not healed")
