"""The few rows that a small model is offered in the overworld. docs/local-models.md states the rules.

What is untried on another map is a row too, such as `travel:Hall`, which the game reads as `travel Hall`.
So no choice leads away from anything: whatever can be gained is always one row off.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

from cyoa_agent.core.decision import Decision, Row
from cyoa_agent.core.goals import ace_of
from cyoa_agent.core.render import is_low_on_pp
from cyoa_agent.core.untried import ways_on
from cyoa_agent.core.values import Trip
from cyoa_agent.core.verbs import RowId
from cyoa_agent.core.view import Member
from cyoa_agent.runs.trail import TRIES_KEPT, Trail, aim
from cyoa_agent.support.grouping import grouped
from cyoa_agent.support.names import spaced, without_suffix

MOST_ROWS, FEWEST_ROWS = 4, 2
CURES = ("heal", "mend")
"""The party may be hurt again with no progress."""
_FIT_FROM_HP = 0.75
_HARMLESS = ("go", "talk", "use", "read")
"""The verbs that fill a list up while something can be gained. The others open menus, or take long."""
_NEVER = ("onward", "search", "travel", *CURES)
"""Never a long shot. The game can be won without the first two, and the others have their own rules."""


def shortlist(decision: Decision, trail: Trail) -> list[Row]:
    """Those that can gain something, the likeliest first. If they are too few, some long shots."""
    if starters := [row for row in decision.rows if row.verb == "starter"]:
        return starters
    prospects = _Prospects(decision, trail)
    best = prospects.distinct(prospects.best_first())
    rest = [row for row in decision.rows if row.id not in _NEVER]
    rows = list(filter(prospects.is_due, best))[:MOST_ROWS]
    others = (row for row in rest if not rows or row.verb in _HARMLESS)
    long_shots = chain(
        filter(prospects.has_tries_left, best), filter(prospects.is_fresh, chain(prospects.people(), others))
    )
    rows = prospects.distinct(chain(rows, long_shots))[: max(len(rows), FEWEST_ROWS) if rows else MOST_ROWS]
    return rows or sorted(prospects.distinct([*best, *rest]), key=prospects.last_miss)[:MOST_ROWS]


def _is_fit(member: Member) -> bool:
    return member.hp >= member.max_hp * _FIT_FROM_HP and not member.status and not is_low_on_pp(member)


class _Prospects:
    """What may be gained from one turn, on this map and on the others that the player has visited."""

    def __init__(self, decision: Decision, trail: Trail) -> None:
        self._view, self._trail = decision.view, trail
        self._rows = {row.id: row for row in decision.rows}
        self._changed = trail.changed(decision.view)
        self._after_loss = {trail.ground, *trail.victors.values()}

    def best_first(self) -> Iterator[Row]:
        if not all(map(_is_fit, self._view.party)):
            yield from (replace(row, label="your party is hurt") for row in self._with_verb(*CURES))
        training = list(filter(self.is_due, self._training()))
        yield from training
        yield from islice(filter(self.is_fresh, self._errands()), 1)
        if not training:
            yield from self._rematches()
        for row in self._new():
            if not (row.figures.get("wasteful") or (training and row.figures.get("trainer"))):
                yield row

    def people(self) -> Iterator[Row]:
        """Those who last spoke before things changed."""
        for person in self._unheard_since_change():
            yield from self._talk(person, "may have news")

    def distinct(self, rows: Iterable[Row]) -> list[Row]:
        return [same[0] for same in grouped(rows, self._aim).values()]

    def is_due(self, row: Row) -> bool:
        """What follows a loss gets several tries, since healing may take the player away again."""
        follows_loss = row.verb == "train" or self._aim(row) in self._after_loss
        return row.id in CURES or (self.has_tries_left(row) if follows_loss else self.is_fresh(row))

    def is_fresh(self, row: Row) -> bool:
        """It has not been tried in vain since things last changed."""
        return self.last_miss(row) <= self._changed

    def has_tries_left(self, row: Row) -> bool:
        since = max(self._changed, self._trail.loss_turn)
        return sum(turn > since for turn in self._trail.misses.get(self._aim(row), ())) < TRIES_KEPT

    def last_miss(self, row: Row) -> int:
        return max(self._trail.misses.get(self._aim(row), ()), default=0)

    def _aim(self, row: Row) -> str:
        return aim(self._view.place, row.id)

    def _training(self) -> Iterator[Row]:
        level = self._trail.level
        if not self._view.party or (ace := ace_of(self._view)).level >= level:
            return
        if any(row.value and ace.ref in row.value.options for row in self._with_verb("train")):
            yield Row("train", f"{ace.ref} {level}", "get stronger, to win next time")
        else:
            yield from self._trip(Trip(self._trail.ground), "train there, to win next time")

    def _rematches(self) -> Iterator[Row]:
        for name, place in self._trail.victors.items():
            yield from self._trip(Trip(place), f"fight {name} again")

    def _errands(self) -> Iterator[Row]:
        """The people who were named when the newest key item was gained."""
        if not (item := self._trail.newest_key_item(self._view)):
            return
        words = self._trail.gains[item][1]
        unmet = (Trip(place, row_id.target) for place, row_id in self._leads("talk"))
        for person in (*unmet, *self._unheard_since_change()):
            if re.search(rf"\b{re.escape(spaced(without_suffix(person.target)))}\b", words, re.IGNORECASE):
                yield from self._talk(person, f"was named when you got {item}")

    def _new(self) -> Iterator[Row]:
        yield from (row for row in self._with_verb("take") if row.figures.get("new"))
        here, ways = self._view.place, ways_on(self._view)
        yield from (self._rows[way] for place, way in ways if place == here and way in self._rows)
        for row in self._rows.values():
            if row.figures.get("trainer"):
                yield replace(row, label="a trainer to beat")
        visited = {place.name for place in self._view.places}
        for place, way in ways:
            if place != here:
                trip = Trip(place, way.target) if way.subject in visited else Trip(way.target)
                yield from self._trip(trip, "new")
        everyone = list(filter(self.is_fresh, self._with_verb("everyone")))
        yield from (replace(row, label="talk to the new people here") for row in everyone)
        for row in self._with_verb("use", "push", *([] if everyone else ["talk"])):
            if row.figures.get("new"):
                yield row
        for place, row_id in chain(self._leads("take"), self._leads("talk"), self._leads("use")):
            if place != here:
                yield from self._trip(Trip(place, row_id.target), "new")
        yield from (row for row in self._with_verb("go") if row.figures.get("new"))

    def _unheard_since_change(self) -> list[Trip]:
        """The last heard first."""
        heard = self._trail.heard
        latest_first = sorted(heard, key=heard.__getitem__, reverse=True)
        return [Trip.parse(key) for key in latest_first if heard[key] < self._changed]

    def _leads(self, verb: str) -> Iterator[tuple[str, RowId]]:
        """Those within reach, on the newest maps first."""
        for place in reversed(self._view.places):
            leads = (lead for lead in place.leads if lead.id.verb == verb and not lead.blocked_by)
            yield from ((place.name, lead.id) for lead in leads)

    def _with_verb(self, *verbs: str) -> Iterator[Row]:
        return (row for row in self._rows.values() if row.verb in verbs)

    def _talk(self, person: Trip, why: str) -> Iterator[Row]:
        if person.place != self._view.place:
            yield from self._trip(person, why)
        elif row := self._rows.get(RowId("talk", person.target)):
            yield replace(row, label=why)

    def _trip(self, trip: Trip, why: str) -> Iterator[Row]:
        travel = self._rows.get(RowId("travel"))
        places = (*travel.value.options, *travel.value.destinations.exits) if travel and travel.value else ()
        if trip.place in places and trip.place != self._view.place:
            yield Row("travel", str(trip), why)
