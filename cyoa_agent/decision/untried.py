"""The text that lists what the player has seen and not tried.

It has three lengths: one map in full (`/game/world.md`), every map within a character budget (a chapter's
head), and the few most promising (the notice to a player that is stuck).
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from cyoa_agent.decision.obstacle import CUT_OFF
from cyoa_agent.decision.render import by_reason
from cyoa_agent.decision.view import Lead, Place, View
from cyoa_agent.support.names import leads_to

MAX_CHARACTERS = 3_000
"""The budget of `untried_lines`. It is exceeded only when even the briefest form does not fit."""
MAPS_WITH_IDS = 3
"""This many of the newest maps always show their row ids."""
MAX_SUGGESTIONS = 10
_FULL_LIST = "/game/world.md"


def leads_line(leads: Iterable[Lead]) -> str:
    """Every row id, grouped by obstacle."""
    return by_reason((lead.id, lead.obstacle) for lead in leads)


def untried_lines(places: Sequence[Place]) -> list[str]:
    """A line for each map, newest first, within `MAX_CHARACTERS`.

    Every map's exits and obstacles are named. What is left of the budget goes to their row ids, and then to
    the people and items.
    """
    visited = {place.name for place in places}
    newest_first = [place for place in reversed(places) if place.leads]
    whole = [_line(place, leads_line(place.leads)) for place in newest_first]
    ways = [_line(place, leads_line(filter(_is_way, place.leads))) for place in newest_first]
    briefs = [_line(place, _brief(place, visited)) for place in newest_first[MAPS_WITH_IDS:]]
    lines = ways[:MAPS_WITH_IDS] + briefs
    budget = MAX_CHARACTERS - sum(map(len, lines))
    for fuller in (ways, whole):
        for index, line in enumerate(fuller):
            if (extra := len(line) - len(lines[index])) <= max(budget, 0):
                lines[index] = line
                budget -= extra
    if lines != whole:
        lines.append(f"In full, with people and items: {_FULL_LIST}")
    return [line for line in lines if line]


def untried_suggestions(view: View) -> str:
    """The leads here, then those of the newest maps. Blocked ones come last, and so are cut first."""
    newest_first = view.places[::-1]
    places = sorted(newest_first, key=lambda place: place.name != view.place)
    leads = [(place.name, lead) for place in places for lead in place.leads]
    leads.sort(key=lambda entry: bool(entry[1].obstacle))
    by_place: dict[str, list[str]] = {}
    for name, lead in leads[:MAX_SUGGESTIONS]:
        by_place.setdefault(name, []).append(leads_line([lead]))
    parts = [f"in {name}, {', '.join(ids)}" for name, ids in by_place.items()]
    if len(leads) > MAX_SUGGESTIONS:
        parts.append(f"{len(leads) - MAX_SUGGESTIONS} more in {_FULL_LIST}")
    return " · ".join(parts)


def _line(place: Place, leads: str) -> str:
    return f"{place.name}: {leads}" if leads else ""


def _is_way(lead: Lead) -> bool:
    """An exit, or something behind an obstacle that may be cleared."""
    return lead.id.startswith("go:") or lead.blocked_by not in (None, CUT_OFF)


def _brief(place: Place, visited: set[str]) -> str:
    """Exits counted by the map that they lead to, each with the summary of its obstacle.

    An exit that is cut off and leads to a visited map is left out: it is the far end of another lead.
    """
    named = ((leads_to(lead.id), lead.blocked_by) for lead in filter(_is_way, place.leads))
    counts = Counter(
        (name, obstacle.summary() if obstacle else "")
        for name, obstacle in named
        if obstacle != CUT_OFF or name not in visited
    )
    return by_reason(
        (name if count == 1 else f"{name} ×{count}", why) for (name, why), count in counts.items()
    )
