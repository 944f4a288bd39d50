"""The text that lists what the player has seen and not tried.

It has three lengths: one map in full (`/game/world.md`), the frontier within a character budget (a chapter's
head), and the few most promising (the notice to a player that is stuck).
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from cyoa_agent.core.obstacle import TURNED_BACK_EARLIER
from cyoa_agent.core.render import by_reason
from cyoa_agent.core.verbs import RowId
from cyoa_agent.core.view import Lead, Place, View
from cyoa_agent.support.grouping import grouped

RECENT_MAPS = 4
"""The exits of this many maps, the present one and the newest, come before those of the rest."""
MAX_SUGGESTIONS = 10
_FULL_LIST = "/game/world.md"

_GIFTS = "Gifts that your full bag refused"
_OPENED = "Open now, and blocked when you last saw it"
_FRONTIER = "Ways to somewhere new"
_RETRY = "Turned back, but things have changed since"
_BLOCKED = "Blocked"
_OTHER = "Items and people"
_SECTIONS = (_GIFTS, _OPENED, _FRONTIER, _RETRY, _BLOCKED, _OTHER)
_BLOCKED_SHARE = 0.25
"""Of the budget, the most that blocked exits may take."""


class _Entry(NamedTuple):
    rank: int
    """The lowest is the last to be left out."""
    section: str
    place: str
    lead: Lead

    @property
    def text(self) -> str:
        blocked_by = self.lead.blocked_by if self.section == _BLOCKED else None
        return f"{self.lead.id} ({blocked_by.summary()})" if blocked_by else self.lead.id


def leads_line(leads: Iterable[Lead]) -> str:
    """Every row id, grouped by obstacle."""
    return by_reason((lead.id, str(lead.blocked_by or "")) for lead in leads)


def untried_lines(view: View, budget: int) -> list[str]:
    """A line for each kind of lead, of as many as fit in `budget` characters, and where to find the rest."""
    rest = f"In full: {_FULL_LIST}"
    chosen: list[_Entry] = []
    left, left_for_blocked = budget - len(rest), budget * _BLOCKED_SHARE
    for entry in _ranked(view):
        places = {other.place for other in chosen if other.section == entry.section}
        cost = len(entry.text) + len(", ")
        cost += 0 if entry.place in places else len(f" {entry.place}: ")
        cost += 0 if places else len(f"{entry.section}:\n")
        if cost <= (min(left, left_for_blocked) if entry.section == _BLOCKED else left):
            chosen.append(entry)
            left -= cost
            left_for_blocked -= cost if entry.section == _BLOCKED else 0
    lines = []
    for section in _SECTIONS:
        if by_place := _by_place(entry for entry in chosen if entry.section == section):
            lines += [f"{section}:", *(f"- {place}: {ids}" for place, ids in by_place)]
    return [*lines, rest] if len(chosen) < sum(len(place.leads) for place in view.places) else lines


def untried_suggestions(view: View) -> str:
    """The leads here, then the best of the rest. Blocked ones come last, and so are cut first."""
    entries = sorted(_ranked(view), key=lambda entry: (entry.section == _BLOCKED, entry.place != view.place))
    parts = [f"in {place}, {ids}" for place, ids in _by_place(entries[:MAX_SUGGESTIONS])]
    if len(entries) > MAX_SUGGESTIONS:
        parts.append(f"{len(entries) - MAX_SUGGESTIONS} more in {_FULL_LIST}")
    return " · ".join(parts)


def ways_on(view: View) -> list[tuple[str, RowId]]:
    """The exits that may lead somewhere new now, each after its place. The best come first."""
    exits = (entry for entry in _ranked(view) if entry.lead.id.verb == "go" and entry.section != _BLOCKED)
    return [(entry.place, entry.lead.id) for entry in exits]


def _by_place(entries: Iterable[_Entry]) -> list[tuple[str, str]]:
    places = grouped(entries, lambda entry: entry.place)
    return [(place, ", ".join(entry.text for entry in there)) for place, there in places.items()]


def _ranked(view: View) -> list[_Entry]:
    """The best leads first. Within a rank, those of the present map, and then of the newest."""
    newest_first = view.places[::-1]
    places = sorted(newest_first, key=lambda place: place.name != view.place)
    entries = sorted(_entries(places), key=lambda entry: entry.rank)
    visited = {place.name for place in places}
    once: dict[object, _Entry] = {}
    for entry in entries:  # One way into a new place is enough.
        is_new_place = entry.lead.id.verb == "go" and entry.lead.id.subject not in visited
        once.setdefault(entry.lead.id.subject if is_new_place else (entry.place, entry.lead.id), entry)
    return list(once.values())


def _entries(places: Sequence[Place]) -> Iterator[_Entry]:
    visited = {place.name for place in places}
    far_ends = {(lead.id.subject, place.name) for place in places for lead in place.leads if lead.blocked_by}
    """An exit to a visited map leads to a new part of it if the way back is out of reach there."""
    for age, place in enumerate(places):
        for lead in place.leads:
            to = lead.id.subject
            leads_on = lead.id.verb == "go" and (to not in visited or (place.name, to) in far_ends)
            if lead.gift:
                rank, section = 0, _GIFTS
            elif lead.blocked_by:
                if not leads_on or lead.blocked_by.is_elsewhere:
                    continue
                rank = 6 if to in visited else 4
                section = _RETRY if lead.blocked_by == TURNED_BACK_EARLIER else _BLOCKED
            elif lead.opened and lead.id.verb != "talk":
                rank, section = 1 if leads_on else 6, _OPENED
            elif leads_on:
                rank = 2 if age < RECENT_MAPS else 3 if lead.outdoors or to in visited else 5
                section = _FRONTIER
            elif lead.id.verb == "go" or age >= RECENT_MAPS:
                continue
            else:
                rank, section = 8 if lead.id.verb == "talk" else 7, _OTHER
            yield _Entry(rank, section, place.name, lead)
