"""What a chapter head says of things not yet tried, in a room that does not widen as the world does.

Every map's exits and obstacles are named. Room that is left gives their ids, and then the people and items,
from the newest map back.
"""

from collections import Counter
from collections.abc import Sequence

from cyoa_agent.decision import Lead, Place
from cyoa_agent.decision.render import by_reason
from cyoa_agent.decision.view import CUT_OFF
from cyoa_agent.support.names import leads_to
from cyoa_agent.vfs.game_files import leads_line

ROOM = 3_000
"""Characters. Only the briefest form of a world left very much unexplored can pass it."""
NEWEST = 3
"""So many maps always have their ids."""
_REST = "In full, with people and items: /game/world.md"


def untried_lines(places: Sequence[Place]) -> list[str]:
    visited = {place.name for place in places}
    newest_first = [place for place in reversed(places) if place.leads]
    whole = [_line(place, leads_line(place.leads)) for place in newest_first]
    ways = [_line(place, leads_line([*filter(_is_way, place.leads)])) for place in newest_first]
    lines = ways[:NEWEST] + [_line(place, _brief(place, visited)) for place in newest_first[NEWEST:]]
    room = ROOM - sum(map(len, lines))
    for fuller in (ways, whole):
        for index, line in enumerate(fuller):
            if (extra := len(line) - len(lines[index])) <= max(room, 0):
                lines[index], room = line, room - extra
    return [*filter(None, lines), *([] if lines == whole else [_REST])]


def _line(place: Place, leads: str) -> str:
    return f"{place.name}: {leads}" if leads else ""


def _is_way(lead: Lead) -> bool:
    """An exit, or something behind an obstacle."""
    return lead.id.startswith("go:") or lead.obstacle not in ("", CUT_OFF)


def _brief(place: Place, visited: set[str]) -> str:
    """Exits by where they lead, twins counted, and of an obstacle just what it needs.

    An exit from a part of the map that is cut off, to a place visited, is the far end of another lead.
    """
    names = ((leads_to(lead.id), lead) for lead in filter(_is_way, place.leads))
    counts = Counter(
        (name, _short(lead.obstacle))
        for name, lead in names
        if lead.obstacle != CUT_OFF or name not in visited
    )
    return by_reason(
        (name if count == 1 else f"{name} ×{count}", why) for (name, why), count in counts.items()
    )


def _short(obstacle: str) -> str:
    if obstacle == CUT_OFF:
        return "cut off"
    parts = obstacle.split("; ")
    return ", ".join(part for part in parts if "needs " in part) or parts[0]
