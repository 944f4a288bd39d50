"""The map of where a run has been."""

from collections import Counter
from itertools import pairwise

from cyoa_agent.games.cartridge import AnyCartridge, Area, Geography
from cyoa_agent.reports.events import EventIndex
from cyoa_agent.store.trace import Record
from cyoa_agent.support.grouping import grouped

Square = tuple[int, int]
MIN_SIDE = 60
"""The minimum width and height shown, in squares."""


class WorldMap:
    """Where a run has been: the outdoor maps joined edge to edge, and a dot at each door taken."""

    def __init__(self, cartridge: AnyCartridge | None, index: EventIndex, last: Record, place: str) -> None:
        """As it was after the `last` record, or a little later if the player has moved on to `place`."""
        world = cartridge.geography() if cartridge else Geography()
        turn, place = last.turn + 1, place or last.after.place
        visited = {name: first for name, first in index.arrivals.items() if first < turn or name == place}
        self.visited = len(visited)
        outdoors = filter(world.areas.__contains__, visited)
        self.areas = [(name, world.areas[name], max(visited[name], 1)) for name in outdoors]
        """Each with the turn that first led there."""
        self.doors = grouped(filter(world.doors.__contains__, visited), lambda name: world.doors[name])
        here = square_of(world, place, last.after.position)
        self.here = here and (here[0] + 0.5, here[1] + 0.5)
        if here and not self.areas:  # The game starts indoors: show what is around the house.
            self.areas = [(name, each, 1) for name, each in world.areas.items() if _covers(each, here)]
        corners = [at for _, a, _ in self.areas for at in ((a.x, a.y), (a.x + a.width, a.y + a.height))]
        self.box = _box([*corners, *self.doors])
        stays = [stay for stay in index.stays if stay[0] < turn]
        spent: Counter[str] = Counter()
        for (start, name), (end, _) in pairwise([*stays, (turn, "")]):
            spent[name] += end - start
        self.longest = [each for each in spent.most_common(4) if each[0]][:3]
        """The places where most turns were spent, with how many."""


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
