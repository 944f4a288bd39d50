"""What the player has seen and not tried, on every map visited."""

from cyoa_agent.decision import Lead, Place
from cyoa_agent.decision.obstacle import CUT_OFF, LEDGE, TURNED_BACK, obstacle_from_format_1
from cyoa_agent.gen1.actions.core.context import ActionContext
from cyoa_agent.gen1.actions.core.menu import Menu
from cyoa_agent.gen1.world.exits import exits_of
from cyoa_agent.gen1.world.known_world import KnownWorld
from cyoa_agent.support.names import leads_to

_VERBS = ("go", "talk", "take", "use")


def note_unexplored(ctx: ActionContext, menu: Menu) -> None:
    """Store this map's untried rows. One that was reachable stays so while the player is cut off from it."""
    here = ctx.reader.byte("map")
    earlier, unexplored = dict(ctx.known_world.leads(here)), {}
    for row in menu.rows:
        if row.verb in _VERBS and row.target and (row.figures.get("new") or row.figures.get("refused")):
            unexplored[row.id] = str(TURNED_BACK) if row.figures.get("refused") else ""
    for denied in menu.unavailable:
        if denied.id.partition(":")[0] in _VERBS:
            in_another_part = denied.blocked_by in (CUT_OFF, LEDGE)
            unexplored[denied.id] = (
                earlier.get(denied.id, denied.reason) if in_another_part else denied.reason
            )
    ctx.known_world.note_leads(here, unexplored)


class Places:
    """The maps visited, each rebuilt only when what is known of it changes."""

    def __init__(self, known_world: KnownWorld) -> None:
        self._known_world = known_world
        self._cache: dict[int, tuple[object, Place]] = {}

    def all(self) -> tuple[Place, ...]:
        return tuple(map(self._place, self._known_world.visited()))

    def _place(self, number: int) -> Place:
        cartridge = self._known_world.cartridge
        place = cartridge.map(number)
        known = noted, tried = self._known_world.leads(number), self._known_world.tried(place)
        if number not in self._cache or self._cache[number][0] != known:
            unexplored = tuple(
                Lead(row_id, sentence, obstacle_from_format_1(sentence) if sentence else None)
                for row_id, sentence in noted
                if row_id.startswith("take:")
                or (row_id not in tried and row_id.partition(":")[2] not in tried)
            )
            shown = {
                name[3:] for name in [*tried, *(entry.id for entry in unexplored)] if name.startswith("go:")
            }
            neighbours = (leads_to(way.name) for way in exits_of(cartridge, place) if way.name in shown)
            self._cache[number] = known, Place(place.name, tuple(dict.fromkeys(neighbours)), unexplored)
        return self._cache[number][1]
