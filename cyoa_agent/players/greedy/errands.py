"""What `greedy` might do next in the world, each with a cost. It does the cheapest.

A cost is a guess at the walk, times how unlikely the errand is to bring anything. So it tries what is new
and near, and only then goes back to what it has tried, the likeliest first.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import networkx as nx

from cyoa_agent.core.decision import Decision
from cyoa_agent.core.goals import ace_of
from cyoa_agent.core.obstacle import TURNED_BACK, TURNED_BACK_EARLIER, ObstacleKind
from cyoa_agent.core.values import Trip
from cyoa_agent.core.verbs import RowId
from cyoa_agent.core.view import Lead, Member, Place
from cyoa_agent.players.base import Choice
from cyoa_agent.players.greedy.chores import boxed_learner, room_in_bag, storable, suppliers
from cyoa_agent.players.greedy.memory import GIVE_UP, PLACE_VERBS, Experience, Notes, tools_in
from cyoa_agent.players.greedy.moves import is_needed, lacking, learners, understudy
from cyoa_agent.support.names import without_floor

NEW, SIDE_DOOR, BLOCKED, UNDONE, ASKED, LOOP, SPOKEN, AIMLESS = 1, 1.2, 2, 3, 8, 30, 100, 10_000
"""How many times its walk each kind of errand costs."""
_WHY = {
    NEW: "It is new.",
    SIDE_DOOR: "It may lead to another part of that place.",
    BLOCKED: "The way may be open now.",
    UNDONE: "It has come undone, and a way here is still shut.",
    ASKED: "Things have changed since.",
    LOOP: "It has not been taken yet.",
    SPOKEN: "Nothing new is left, so try this again.",
    AIMLESS: "Nothing else is left.",
}
_NO_NEW_MEANS, _NO_NEWS = 10, 1000
"""How many times more it costs to try again when so little has changed."""
_CROWD = 200
_RUNNING_OUT = {"heal": 3, "repel": 1}
"""With fewer than so many items of a role, it goes shopping."""
_DOOR, _ERRAND = 10, 30
"""What passing a door costs, and what any errand does, in steps."""
_DELAYS = {"use": 20, "go": 80}
"""In steps, so that it talks to people before it touches their things, and does both before it leaves."""
_FEAR = 500
"""In steps, doubled by each defeat: how far it goes for something else, beyond what training would take."""
_LEVELS_AT_ONCE = 6
_TRAINING = 90
"""In steps: a few levels take this times the square of the trainee's level, over the foes' level."""
_MAX_TOIL = 10**6
"""In steps, and more than the slowest training: the most that having to train first adds to an errand."""
_UNKNOWN_GROUND, _NO_KNOWN_WAY = 300, 10**12
"""In steps. The second puts a place that no known exit leads to after all else."""
_VISIT = RowId("")


@dataclass(frozen=True)
class Errand:
    cost: float
    place: str
    row: RowId
    choice: Choice
    is_fresh: bool
    """It is expected to bring something, and so gets a few tries before it waits for a change."""
    defeats: int

    @property
    def is_trip(self) -> bool:
        return self.choice.action == "travel"


class Errands:
    """Those of one overworld turn."""

    def __init__(self, decision: Decision, memory: Experience) -> None:
        self._decision, self._view, self._memory = decision, decision.view, memory
        self._rows = {row.id: row for row in decision.rows}
        self._tools = {row.id: row for row in tools_in(self._rows.get(RowId("bag")))}
        self._places = {place.name: place for place in decision.view.places}
        graph: nx.Graph[str] = nx.Graph()
        graph.add_node(here := decision.view.place)
        for place in decision.view.places:
            for other in filter(self._places.__contains__, place.neighbours):
                size = memory.at(place.name).size + memory.at(other).size
                graph.add_edge(place.name, other, weight=_DOOR + size / 2)
        found: Any = nx.single_source_dijkstra(graph, here)
        self._distances, self._paths = found
        self._defeats = Counter[str]()
        """By place, with all its floors as one. A loss at an exit tells only of that exit."""
        for name, notes in memory.places.items():
            for lost, count in notes.defeats.items():
                self._defeats[without_floor(name)] += count if RowId.parse(lost).verb != "go" else 0
        people = sum(len(notes.asked) for notes in memory.places.values())
        self._crowding = min(1, max(2 * ASKED / SPOKEN, people / _CROWD))
        """The fewer it has spoken to, the likelier each is to be the one with something new to say."""

    def cheapest_first(self) -> Iterator[Errand]:
        """One that it has lost at gives way to training, until it is stronger.

        When trip after trip finds no way it may be shut in, and turns to what is here.
        """
        errands = [*self._here(), *self._for_the_party()]
        for place in self._view.places:
            errands += self._in(place, self._memory.at(place.name))
        training = self._due_training() if any(errand.defeats for errand in errands) else []
        toil = min(training[0].cost, _MAX_TOIL) if training else 0
        doubt = min(2 ** max(0, self._memory.dead_ends - GIVE_UP), _NO_KNOWN_WAY)

        def cost(errand: Errand) -> float:
            total = errand.cost + (errand.defeats and toil + (_FEAR << errand.defeats))
            return total * doubt if errand.is_trip else total

        for errand in sorted(errands, key=cost):
            if errand.defeats:
                yield from (each for each in training if doubt == 1 or errand.is_trip or not each.is_trip)
            yield errand

    def _errand(self, place: str, row_id: RowId, odds: float, delay: int = 0, value: str = "") -> Errand:
        """To take a row of a place, or with no target to go there, at a cost that earlier tries raise."""
        notes = self._memory.at(place)
        row = self._rows.get(row_id, self._tools.get(row_id)) if place == self._view.place else None
        if row:
            steps = row.figures.get("steps", 0) / (1 if row.verb == "go" else 2)
            choice = Choice(row_id, value or None, summary=_WHY[odds])
        else:
            steps = self._distances.get(place, _NO_KNOWN_WAY) + notes.size / 2
            choice = Choice("travel", str(Trip(place, row_id.target)), summary=_WHY[odds])
        is_fresh = odds in (NEW, SIDE_DOOR, UNDONE, LOOP)
        records = filter(None, [notes.tries.get(row_id), None if row else notes.shut.get(row_id)])
        waits = [self._staleness(notes, turn, n, odds) for turn, n in records if n >= GIVE_UP or not is_fresh]
        factor = max(odds, BLOCKED) * max(waits) if waits else odds
        if odds == SPOKEN:
            factor *= self._crowding
        cost = (_ERRAND + steps) * factor + delay + _DELAYS.get(row_id.verb, 0)
        at_exit = notes.defeats.get(row_id, 0) if row_id.verb == "go" else 0
        return Errand(cost, place, row_id, choice, is_fresh, at_exit + self._defeats[without_floor(place)])

    def _staleness(self, notes: Notes, turn: int, misses: int, odds: float) -> float:
        """People have news when the player has something new to show, or something has happened there.

        If nothing has changed, each try costs far more than the last, so that what is far off gets its turn.
        """
        memory, tries = self._memory, 1 + misses / GIVE_UP
        if turn < memory.means_turn:
            return tries
        if turn < (memory.news_turn if odds < ASKED else notes.news_turn):
            return _NO_NEW_MEANS * tries
        return _NO_NEWS * tries**3

    def _here(self) -> Iterator[Errand]:
        """The rows of this turn that are no leads."""
        here = self._view.place
        floors = (place for name, place in self._places.items() if without_floor(name) == without_floor(here))
        is_shut = any(lead.blocked_by and lead.id.verb == "go" for place in floors for lead in place.leads)
        for row in self._rows.values():
            if row.figures.get("new" if row.verb in PLACE_VERBS else "trainer"):
                yield self._errand(here, row.id, NEW)
            elif row.verb == "push" and is_shut:
                yield self._errand(here, row.id, UNDONE)
            elif row.verb in ("go", "push", "talk", "use"):
                yield self._errand(here, row.id, AIMLESS)
        for row_id in self._tools:
            choice = Choice("bag", row_id, summary="It can be used here.")
            yield replace(self._errand(here, row_id, NEW, -_DELAYS["use"]), choice=choice)

    def _in(self, place: Place, notes: Notes) -> Iterator[Errand]:
        name = place.name
        for lead in place.leads:
            yield from self._for_lead(name, lead)
        for row, asked in notes.asked.items():
            yield self._errand(name, RowId.parse(row), ASKED if asked else SPOKEN)
        for row in notes.defeats:
            yield from self._rematch(name, RowId.parse(row))
        if name != self._view.place and "new" in notes.offers:
            yield self._errand(name, _VISIT, NEW)
        samples = {RowId.parse(offer).target for offer in notes.offers} - {""}
        if samples and samples.isdisjoint(item.name for item in self._view.bag):
            yield from self._visit(name, ASKED)

    def _for_lead(self, place: str, lead: Lead) -> Iterator[Errand]:
        obstacle, is_here = lead.blocked_by, place == self._view.place
        row = self._rows.get(lead.id) if is_here else None
        delay = (100 if lead.outdoors else 0) + (300 if lead.id in self._memory.at(place).final else 0)
        if obstacle in (TURNED_BACK, TURNED_BACK_EARLIER):
            yield self._errand(place, lead.id, SPOKEN if obstacle == TURNED_BACK else BLOCKED)
        elif row or not obstacle:
            yield self._errand(place, lead.id, self._odds_of(lead), delay)
        elif obstacle.is_elsewhere or any(obstacle.requirements()):
            return
        elif obstacle.kind is ObstacleKind.SPRITE:
            yield self._errand(place, RowId("talk", obstacle.name), BLOCKED)
        elif is_here:  # A trip may know a way, by a switch that it has seen work.
            yield self._errand(place, lead.id, BLOCKED, 100)
        else:
            yield from self._visit(place, BLOCKED)

    def _odds_of(self, lead: Lead) -> float:
        """An exit to a known place is worth taking only if part of that place has been out of reach."""
        if lead.id.verb != "go" or not (known := self._places.get(lead.id.subject)):
            return NEW
        obstacles = (each.blocked_by for each in known.leads if each.blocked_by)
        return SIDE_DOOR if any(o.kind is not ObstacleKind.TURNED_BACK for o in obstacles) else LOOP

    def _visit(self, place: str, odds: float) -> Iterator[Errand]:
        """To look at a place again. Having been there counts as a try."""
        if place != self._view.place:
            errand, notes = self._errand(place, _VISIT, odds), self._memory.at(place)
            wait = min(self._staleness(notes, notes.seen, 0, odds), _NO_NEW_MEANS * odds)
            yield replace(errand, cost=errand.cost * wait)

    def _rematch(self, place: str, row_id: RowId) -> Iterator[Errand]:
        """Doors may have shut again since the defeat. It then goes as far as it can."""
        notes, errand = self._memory.at(place), self._errand(place, row_id, NEW)
        if not errand.is_trip or row_id not in notes.shut:
            yield errand
            return
        cost = self._distances.get(place, 0) + _DOOR * notes.shut[row_id][1]
        stops = [(place, row_id), *((name, _VISIT) for name in self._paths.get(place, [])[:0:-1])]
        for order, (name, row) in enumerate(stops):
            if self._memory.at(name).shut.get(row, [0])[0] < self._memory.news_turn:
                yield replace(self._errand(name, row, NEW), cost=cost + order, defeats=errand.defeats)

    def _offering(self, offer: str) -> list[str]:
        return [name for name in self._places if offer in self._memory.at(name).offers]

    def _due_training(self) -> list[Errand]:
        """The second Pokémon goes up a few levels at a time, so that it moves on to stronger foes."""
        ace, second, memory = ace_of(self._view), understudy(self._view), self._memory
        if ace.level < memory.level:
            return list(self._training(ace, memory.level))
        if second and second.level < memory.second_level:
            return list(self._training(second, min(second.level + _LEVELS_AT_ONCE, memory.second_level)))
        return []

    def _training(self, trainee: Member, goal: int) -> Iterator[Errand]:
        """Where it is quickest. A place where it has met nothing is taken to be like the one found before."""
        value, level, errands = f"{trainee.ref} {goal}", 1, []
        for place in self._offering("train"):
            notes = self._memory.at(place)
            level = notes.wild_level or level
            turn, misses = max(notes.tries.get("train", [0, 0]), notes.shut.get("train", [0, 0]))
            if misses < GIVE_UP or turn < self._memory.means_turn:
                delay = _TRAINING * trainee.level**2 // (level if level < trainee.level else 1)
                errands.append(self._errand(place, RowId("train"), NEW, delay, value))
        for errand in sorted(errands, key=lambda errand: errand.cost):
            yield replace(errand, choice=replace(errand.choice, summary="Train, after a defeat."))

    def _for_the_party(self) -> Iterator[Errand]:
        """Getting supplies, a Pokémon that can learn from an HM, and room in a bag full of key items."""
        view = self._view
        for role, least in _RUNNING_OUT.items():
            if sum(item.count for item in view.bag if item.role == role) < least:
                yield from self._shopping(role, SIDE_DOOR)
        is_full = room_in_bag(self._decision) < 2 and len(storable(view)) > 1
        if is_full or boxed_learner(view) or any(item.name in lacking(view) for item in view.stored_items):
            for place in self._offering("pc"):
                if place != view.place:
                    yield replace(self._errand(place, RowId("pc"), NEW), is_fresh=False)
            return
        for machine, move in lacking(view).items():
            able = learners([machine], view)
            if not any(member.species in able for member in view.party):
                yield from self._hunts(able, is_needed(move, view))

    def _shopping(self, role: str, odds: float) -> Iterator[Errand]:
        """It goes further for better wares. The purchase is a chore."""
        prices = suppliers(role, self._decision, self._memory)
        for place, price in prices.items():
            if place != self._view.place:
                errand = self._errand(place, RowId(role), odds)
                choice = replace(errand.choice, summary="Supplies are short.")
                yield replace(errand, cost=errand.cost * max(prices.values()) / price, choice=choice)

    def _hunts(self, species: list[str], is_needed: bool) -> Iterator[Errand]:
        odds = NEW if is_needed else SIDE_DOOR
        if not any(item.role == "ball" for item in self._view.bag):
            yield from self._shopping("ball", odds)
            return
        for place in self._offering("train"):
            is_known = not set(species).isdisjoint(self._memory.at(place).wild)
            if is_known or is_needed:
                delay = 0 if is_known else _UNKNOWN_GROUND
                errand = self._errand(place, RowId("hunt"), odds, delay, ", ".join(species) or "new")
                yield replace(errand, is_fresh=is_known or errand.is_trip)
