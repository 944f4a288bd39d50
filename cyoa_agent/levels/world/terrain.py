"""What a map's ground allows, and the cheapest paths over it.

A set of squares is a bitboard: an integer with one bit for each square. One `&` and one shift then apply
a step to a whole frontier. The search is Dijkstra's algorithm, taking all squares of equal cost together.
"""

import heapq
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from cyoa_agent.levels.world.maps import DIRECTIONS, Direction, Map, Square

COSTS = {
    "walk": 1, "grass": 2, "ledge": 2, "slide": 6, "Surf": 14, "Cut": 20, "RockSmash": 20, "Waterfall": 20,
    "unlock": 8, "take": 40,
}  # fmt: skip
"""The time that each kind of step takes, in ordinary steps. Grass costs more because of wild battles,
and picking up an item costs enough that a walk goes round one if it can."""


class StepRule(NamedTuple):
    """One kind of step: from any square in `sources`, pressing `direction` ends `shift` bits away."""

    sources: int
    shift: int
    direction: Direction
    kind: str
    cost: int

    @property
    def is_ordinary(self) -> bool:
        return self.kind in ("walk", "grass")

    def reversed(self) -> "StepRule":
        """The same step taken backwards, such as up a ledge."""
        return self._replace(sources=shifted(self.sources, self.shift), shift=-self.shift)


def shifted(squares: int, shift: int) -> int:
    """A bitboard moved by a number of bits, which may be negative."""
    return squares << shift if shift >= 0 else squares >> -shift


class Terrain(ABC):
    """What a map's ground allows, ignoring sprites. Each row has one spare bit, so no step wraps round.

    A backend fills in the bitboards and the rules of a step. Those rules carry all that is particular to it,
    such as heights.
    """

    land: int
    water: int
    open_water: int
    """Where a rod can be cast."""
    grass: int
    trees: int
    rocks: int = 0
    """Those that Rock Smash breaks."""
    currents: int = 0
    """Water that can be seen to run too fast to enter."""
    doors: int
    """Locked ones."""
    counters: int
    """One speaks across these."""
    pads: int
    """Warps that look like teleport pads."""
    holes: int
    portals: int
    """Warps and holes that trigger as soon as the player steps on them."""
    step_rules: tuple[StepRule, ...]
    """Every step that is open to a player who has all field moves and keys."""
    pushable: dict[Direction, int]
    """For each direction, the squares from which the ground lets a boulder be pushed that way."""

    def __init__(self, place: Map) -> None:
        self.map = place
        self.stride = place.width + 1

    @abstractmethod
    def takes_warp(self, square: Square, direction: Direction) -> bool:
        """Whether pressing `direction` while standing on a warp's square triggers the warp."""

    def banks(self, direction: Direction) -> int:
        """The land from which a rod reaches the water on that side."""
        return self.land & self.before(self.water, direction)

    def is_level(self, one: Square, other: Square) -> bool:
        """Whether their heights let the player speak from one to somebody on the other."""
        return True

    def bit(self, square: Square) -> int:
        """A square's bitboard, which is 0 if the square is off the map."""
        x, y = square
        return 1 << y * self.stride + x if 0 <= x < self.map.width and 0 <= y < self.map.height else 0

    def square(self, bit: int) -> Square:
        y, x = divmod(bit.bit_length() - 1, self.stride)
        return x, y

    def squares(self, bits: int) -> Iterator[Square]:
        while bits:
            yield self.square(lowest := bits & -bits)
            bits ^= lowest

    def of_squares(self, squares: Iterable[Square]) -> int:
        return sum(set(map(self.bit, squares)))

    def shift(self, direction: Direction) -> int:
        return direction.dy * self.stride + direction.dx

    def before(self, squares: int, direction: Direction, distance: int = 1) -> int:
        """The squares from which `direction` leads to one of these."""
        return shifted(squares, -distance * self.shift(direction))

    def around(self, squares: int) -> int:
        """The squares that are next to one of these."""
        return reduce(or_, (self.before(squares, direction) for direction in DIRECTIONS))

    def can_step(self, square: Square, direction: Direction) -> bool:
        """Whether an ordinary step, walking or already surfing, is possible from a square."""
        bit, rules = self.bit(square), self.step_rules
        return any(rule.sources & bit for rule in rules if rule.direction is direction and rule.is_ordinary)


class DistanceField:
    """The cost of reaching each square from `start`, without entering `avoid`. All three are bitboards."""

    def __init__(self, step_rules: Sequence[StepRule], start: int, avoid: int = 0) -> None:
        self._step_rules = step_rules
        self._layers: dict[int, int] = {}
        """By cost, in rising order, the squares first reached at that cost."""
        self._steps_to: dict[int, tuple[StepRule, int]] = {}
        """Kept, since the paths to a map's many objects share most of their steps."""
        self.reached = 0
        by_price: dict[int, list[tuple[int, int]]] = {}
        for sources, shift, _, _, price in step_rules:
            by_price.setdefault(price, []).append((sources, shift))
        groups = [
            (price, reduce(or_, (sources for sources, _ in alike)), alike)
            for price, alike in by_price.items()
        ]
        pending, costs = {0: start}, [0]
        while costs:
            cost = heapq.heappop(costs)
            frontier = pending.pop(cost) & ~(self.reached | (avoid & ~start))
            if not frontier:
                continue
            self._layers[cost] = frontier
            self.reached |= frontier
            for price, any_source, alike in groups:
                if frontier & any_source:
                    if (onward := pending.get(cost + price)) is None:
                        onward = 0
                        heapq.heappush(costs, cost + price)
                    for sources, shift in alike:
                        onward |= (
                            (frontier & sources) << shift if shift >= 0 else (frontier & sources) >> -shift
                        )
                    pending[cost + price] = onward

    def nearest(self, squares: int) -> tuple[int, int] | None:
        """The cost of the cheapest of these squares, and its bit. None if none can be reached."""
        if squares & self.reached:
            for cost, layer in self._layers.items():
                if hit := layer & squares:
                    return cost, hit & -hit
        return None

    def path(self, squares: int) -> list[tuple[StepRule, int]] | None:
        """The steps to the cheapest of these squares, each with the bit that it ends on."""
        found = self.nearest(squares)
        if found is None:
            return None
        (cost, square), path = found, []
        while cost:
            if square not in self._steps_to:
                self._steps_to[square] = self._step_to(square, cost)
            rule, source = self._steps_to[square]
            path.append((rule, square))
            cost, square = cost - rule.cost, source
        return path[::-1]

    def _step_to(self, square: int, cost: int) -> tuple[StepRule, int]:
        """The last step of the cheapest path to a square, and the bit that it starts from."""
        for rule in self._step_rules:
            layer = self._layers.get(cost - rule.cost)
            if layer and (source := shifted(square, -rule.shift) & layer & rule.sources):
                return rule, source
        raise AssertionError("a square was reached by no step")
