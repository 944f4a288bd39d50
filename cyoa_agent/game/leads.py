"""What the player has seen and not tried, on every map visited."""

from cyoa_agent.decision import Lead, Place
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.menu import Menu
from cyoa_agent.menus.overworld import CUT_OFF
from cyoa_agent.world.exits import exits_of

_VERBS = ("go", "talk", "take", "use")


def note_leads(driver: Driver, menu: Menu) -> None:
    """Keep this map's untried rows. What was once within reach stays a lead from its other parts too."""
    key = f"leads:{driver.reader.byte('map')}"
    earlier, leads = dict(driver.journal.get(key, ())), {}
    for row in menu.rows:
        if row.verb in _VERBS and row.target and (row.figures.get("new") or row.figures.get("refused")):
            leads[row.id] = "turned back" if row.figures.get("refused") else ""
    for row_id, reason in ((denied.id, denied.reason) for denied in menu.unavailable):
        if row_id.partition(":")[0] in _VERBS:
            leads[row_id] = earlier.get(row_id, reason) if reason in (CUT_OFF, "one-way ledge") else reason
    driver.journal.set(key, list(leads.items()) or None)


def places(driver: Driver) -> tuple[Place, ...]:
    cartridge, found = driver.cartridge, []
    for place in map(cartridge.map, driver.atlas.visited()):
        tried = driver.atlas.tried(place)
        leads = [
            Lead(row_id, obstacle)
            for row_id, obstacle in driver.journal.get(f"leads:{place.id}", ())
            if row_id.startswith("take:") or (row_id not in tried and row_id.partition(":")[2] not in tried)
        ]
        shown = {name[3:] for name in [*tried, *(lead.id for lead in leads)] if name.startswith("go:")}
        neighbours = (way.name.partition(".")[0] for way in exits_of(cartridge, place) if way.name in shown)
        found.append(Place(place.name, tuple(dict.fromkeys(neighbours)), tuple(leads)))
    return tuple(found)
