"""What the player has seen and not tried, on every map visited, and what is in its way now."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from cyoa_agent.core.obstacle import CUT_OFF, LEDGE, TURNED_BACK, TURNED_BACK_EARLIER, Obstacle
from cyoa_agent.core.verbs import RowId
from cyoa_agent.core.view import Lead, Place
from cyoa_agent.levels import keys
from cyoa_agent.levels.menu.exits import LEAD_VERBS
from cyoa_agent.levels.menu.reach import Obstacles, requirement
from cyoa_agent.levels.menu.talking import has_gift, is_unheard_since_battle
from cyoa_agent.levels.menu.tasks import Context
from cyoa_agent.levels.world.maps import Exit, Map, MapObject, Square
from cyoa_agent.support.caching import owned_cache
from cyoa_agent.support.harness_state import Key

_NOTHING_TO_CLEAR = ("", str(CUT_OFF), str(LEDGE), str(TURNED_BACK))
"""What is stored for a row that no item or move would open."""
_RECORDS = (keys.TRIED, keys.LEADS, keys.BLOCKS, keys.REFUSED, keys.GIFTS)
"""What the harness stores about a map that bears on its leads."""


class Places:
    """The maps visited, each worked out again only when something that bears on it has changed."""

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._all: tuple[object, tuple[Place, ...]] = None, ()
        self._each: dict[int, tuple[object, Place]] = {}

    def all(self) -> tuple[Place, ...]:
        ctx, state = self._ctx, self._ctx.state
        revisions = ctx.harness_state.revisions
        stored = [revisions[keys.VISITED], *(revisions[family.prefix] for family in _RECORDS)]
        hidden = state.toggles()
        refusals = ctx.known_world.refusals()
        story = hidden, state.events(), state.placements()
        key = stored, story, state.items(), ctx.known_world.abilities(), refusals
        if key != self._all[0]:
            means = self._means()
            places = (
                self._place(number, hidden, (means, {way for at, way in refusals if at == number}))
                for number in ctx.known_world.visited()
            )
            self._all = key, tuple(places)
        return self._all[1]

    def _means(self) -> object:
        """All that the player has that may clear an obstacle, and the state of what it has no say in."""
        ctx, facts = self._ctx, self._ctx.facts
        door_keys = {lock.key for lock in [facts.locked_doors, *facts.elevators.values()] if lock}
        return (
            ctx.known_world.abilities() & {*door_keys, "pay", "take", "battle"},
            [requirement(ctx, move) for move in facts.needed_moves],
            [stack.item for stack in ctx.state.items("stored_items") if stack.item.name in door_keys],
            ctx.known_world.gone(),
            ctx.state.placements(),
        )

    def _place(self, number: int, hidden: int, means: object) -> Place:
        ctx = self._ctx
        place = ctx.atlas.map(number)
        stored = list(map(ctx.harness_state.get, _record_keys(place)))
        has_puzzle = place.name in ctx.facts.gates or place.name in ctx.facts.currents
        key = stored, hidden & place.visibility_bits, means, has_puzzle and ctx.state.events()
        if number not in self._each or self._each[number][0] != key:
            leads = () if place.name in ctx.known_world.gone() else tuple(_Survey(ctx, place).leads())
            shown = {*ctx.known_world.tried(place), *(lead.id for lead in leads)}
            ways = (way for way in ctx.atlas.exits(place) if way.row_id in shown)
            beyond = tuple(dict.fromkeys(map(ctx.known_world.name_beyond, ways)))
            self._each[number] = key, Place(place.name, beyond, leads)
        return self._each[number][1]


@owned_cache()
def _record_keys(place: Map) -> list[Key[Any]]:
    return [family(place.id) for family in _RECORDS]


class _Survey:
    """One map as it was last seen, for a player who came back to it with what it has now."""

    def __init__(self, ctx: Context, place: Map) -> None:
        self._ctx = ctx
        self._place = place
        known_world, hidden = ctx.known_world, ctx.state.toggles()
        self._tried = known_world.tried(place)
        self._noted = dict(known_world.leads(place.id))
        self._layout = known_world.as_left(place)
        self._squares = known_world.squares_on_entering(place)
        self._objects = {obj: square for obj, square in self._squares.items() if obj.is_shown(hidden)}
        taken = (sides for way, sides in self._layout.exits.items() if way.row_id in self._tried)
        self._starts = [square for sides in taken for square in sides]

    def leads(self) -> Iterator[Lead]:
        if not self._starts and not self._noted:  # A town of a battery save, which this player has not seen.
            return
        layout, gone = self._layout, self._ctx.known_world.gone()
        for way, sides in layout.shown_exits.items():
            if way.row_id not in self._tried and way.row_id.subject not in gone:
                yield self._exit_lead(way, sides)
        for obj, square in self._objects.items():
            if row_id := self._untried_row(obj):
                obstacle = self._obstacle(row_id, layout.beside(obj, square))
                yield self._lead(row_id, obstacle, gift=has_gift(self._ctx, self._place, obj))

    def _untried_row(self, obj: MapObject) -> RowId | None:
        """Only what the player saw as a row, so that nobody who has since arrived is given away."""
        ctx, place = self._ctx, self._place
        if has_gift(ctx, place, obj) or (
            obj.name in self._tried and is_unheard_since_battle(ctx, place, obj)
        ):
            return RowId("talk", obj.name)
        verbs = ("take",) if obj.name in self._tried else LEAD_VERBS[1:]
        return next((row_id for verb in verbs if (row_id := RowId(verb, obj.name)) in self._noted), None)

    def _exit_lead(self, way: Exit, sides: Mapping[Square, object]) -> Lead:
        row_id, layout = way.row_id, self._layout
        obstacle: Obstacle | None
        if self._ctx.known_world.is_refused(self._place, way):
            obstacle = TURNED_BACK
        elif self._ctx.known_world.was_refused(self._place, way):
            obstacle = TURNED_BACK_EARLIER
        elif way in layout.exits and layout.is_open(way):
            obstacle = self._obstacle(row_id, sides)
        else:
            obstacle = self._obstacles.at_exit(way)
        return self._lead(row_id, obstacle, outdoors=way.kind == "edge")

    def _obstacle(self, row_id: RowId, sides: Mapping[Square, object]) -> Obstacle | None:
        """What was in reach when last seen still is, unless that took something that the player lacks now."""
        if self._reached & self._layout.terrain.of_squares(sides):
            return None
        obstacle = self._obstacles.before(sides)
        return None if self._noted.get(row_id) == "" and not obstacle.requirement else obstacle

    def _lead(
        self, row_id: RowId, obstacle: Obstacle | None, gift: bool = False, outdoors: bool = False
    ) -> Lead:
        opened = not obstacle and self._noted.get(row_id, "") not in _NOTHING_TO_CLEAR
        return Lead(row_id, obstacle, opened=opened, gift=gift, outdoors=outdoors)

    @cached_property
    def _reached(self) -> int:
        return self._layout.distances_from_any(self._layout.terrain.of_squares(self._starts)).reached

    @cached_property
    def _obstacles(self) -> Obstacles:
        return Obstacles(self._ctx, self._layout, self._starts, dict(reversed(self._squares.items())))
