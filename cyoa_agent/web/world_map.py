"""The map of where a run has been: the outdoor maps joined edge to edge, and a dot at each door taken."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from cyoa_agent.games.cartridge import AnyCartridge, Area, Geography
from cyoa_agent.reports.events import EventIndex

Square = tuple[int, int]
MIN_SIDE = 60
"""The minimum width and height shown, in squares."""


@dataclass(frozen=True, slots=True)
class WorldMap:
    box: tuple[float, float, float, float]
    areas: list[tuple[str, Area, int]]
    """Each with the turn that first led there."""
    doors: list[tuple[Square, list[str]]]
    here: tuple[float, float] | None
    visited: int
    longest: list[tuple[str, int]]
    """The places where most turns were spent, with how many."""


def world_map(
    cartridge: AnyCartridge | None, event_index: EventIndex, turn: int, place: str, position: Square
) -> WorldMap:
    """As it was when that turn was shown, or just after it if the player has moved on to `place`."""
    world = cartridge.geography() if cartridge else Geography()
    visited = {name: first for name, first in event_index.arrivals.items() if first < turn or name == place}
    areas = [
        (name, world.areas[name], max(first, 1)) for name, first in visited.items() if name in world.areas
    ]
    doors: dict[Square, list[str]] = {}
    for name in filter(world.doors.__contains__, visited):
        doors.setdefault(world.doors[name], []).append(name)
    here = square_of(world, place, position)
    if here and not areas:  # The game starts indoors: show what is around the house.
        areas = [(name, each, 1) for name, each in world.areas.items() if _covers(each, here)]
    corners = [at for _, a, _ in areas for at in ((a.x, a.y), (a.x + a.width, a.y + a.height))]
    spent: Counter[str] = Counter()
    for (start, name), (end, _) in pairwise(
        [*(s for s in event_index.stays if s[0] <= turn), (turn + 1, "")]
    ):
        spent[name] += end - start
    return WorldMap(
        box=_box([*corners, *doors]),
        areas=areas,
        doors=list(doors.items()),
        here=here and (here[0] + 0.5, here[1] + 0.5),
        visited=len(visited),
        longest=[each for each in spent.most_common(4) if each[0]][:3],
    )


def square_of(world: Geography, place: str, position: Square) -> Square | None:
    """Where the player is on the world's map. Indoors, that is the door."""
    if area := world.areas.get(place):
        return area.x + position[0], area.y + position[1]
    return world.doors.get(place)


def _covers(area: Area, square: Square) -> bool:
    return 0 <= square[0] - area.x < area.width and 0 <= square[1] - area.y < area.height


def _box(points: list[Square]) -> tuple[float, float, float, float]:
    xs, ys = [x for x, _ in points] or [0], [y for _, y in points] or [0]
    side = max(max(xs) - min(xs), max(ys) - min(ys), MIN_SIDE) * 1.12
    return (min(xs) + max(xs) - side) / 2, (min(ys) + max(ys) - side) / 2, side, side
