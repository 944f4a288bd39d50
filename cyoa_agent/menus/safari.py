"""The Safari Zone's gate and its limits. A walk through the gate pays, or ends the game, by itself."""

from cyoa_agent.cartridge.maps import Map
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.menu import Menu
from cyoa_agent.menus.registry import section
from cyoa_agent.menus.task import Halt, Task, interrupted
from cyoa_agent.world.routes import Route

_MOST_NAMED = 5


def _passes(driver: Driver, place: str, way: str, start: str, end: str) -> bool:
    safari = driver.facts.get("safari")
    return safari is not None and (place, way) == (safari[start], safari[end])


def _enters(driver: Driver, place: str, way: str) -> bool:
    return _passes(driver, place, way, "gate", "entrance")


def _leaves(driver: Driver, place: str, way: str) -> bool:
    return _passes(driver, place, way, "entrance", "gate")


def toll_words(driver: Driver, place: Map, way: str) -> str:
    """What an exit's row must say, because the gatekeeper's question is answered for the player."""
    if _enters(driver, place.name, way):
        return f"pays ₽{driver.facts['safari']['fee']} for a Safari game"
    return "ends the Safari game" if _leaves(driver, place.name, way) else ""


def answer_gatekeeper(driver: Driver, heading: tuple[int, str] | None) -> bool:
    """Say yes if the player is asked on the way through the gate. True if that was so."""
    if not heading or not driver.at("yes_no"):
        return False
    place = driver.cartridge.map(heading[0]).name
    if asked := _enters(driver, place, heading[1]) or _leaves(driver, place, heading[1]):
        driver.answer(yes=True)
    return asked


def pay_only_once(driver: Driver, task: Task, route: Route | None) -> None:
    """End a task that would have to pay for another game, because the one that it was in is over."""
    if driver.reader.flag("in_safari"):
        task.args["safari"] = True
    elif task.args.get("safari"):
        entrance = driver.cartridge.map_ids[driver.facts["safari"]["entrance"]]
        if route is None or any(leg.landing.map == entrance for leg in route.legs):
            raise Halt(interrupted("the Safari game is over"))


def cannot_pay(driver: Driver) -> str:
    """Why the gate is shut to the player, and what in the bag or the PC would raise the fee."""
    reader = driver.reader
    stacks = [(stack, "") for stack in reader.items()] + [
        (s, " in the PC") for s in reader.items("stored_items")
    ]
    worth = [
        (stack.item.price // 2 * stack.count, f"{stack.item.name} ×{stack.count}{where}")
        for stack, where in stacks
        if stack.item.price and not stack.item.key
    ]
    wares = [f"{name} for ₽{value:,}" for value, name in sorted(worth, reverse=True)[:_MOST_NAMED]]
    cure = (
        f"a mart would buy {', '.join(wares)}"
        if wares
        else "you have nothing to sell; trainers pay when beaten"
    )
    return f"the fee is ₽{driver.facts['safari']['fee']} and you have ₽{reader.money()}; {cure}"


@section(43)
def limits(driver: Driver, menu: Menu) -> None:
    reader = driver.reader
    if reader.flag("in_safari"):
        steps, balls = reader.word("safari_steps"), reader.byte("safari_balls")
        menu.notes.append(f"Safari game: {steps} steps and {balls} balls left; leaving the zone ends it.")
