"""Cheapest paths from one square to every other square of a map.

A set of squares is an integer with a bit for each, so one `&` and one shift try a move from a whole
frontier at once. This is Dijkstra's algorithm, with all squares of equal cost taken together.
"""

import heapq
from collections.abc import Sequence
from typing import NamedTuple

from cyoa_agent.cartridge.geometry import Direction


class Move(NamedTuple):
    """From any square of `sources`, pressing `direction` ends `shift` bits away."""

    sources: int
    shift: int
    direction: Direction
    kind: str
    cost: int

    def reversed(self) -> "Move":
        return self._replace(sources=shifted(self.sources, self.shift), shift=-self.shift)


def shifted(squares: int, shift: int) -> int:
    return squares << shift if shift >= 0 else squares >> -shift


class Flood:
    def __init__(self, moves: Sequence[Move], start: int, avoid: int = 0) -> None:
        self._moves = moves
        self._layers: dict[int, int] = {}
        self.reached = 0
        pending, costs = {0: start}, [0]
        while costs:
            cost = heapq.heappop(costs)
            frontier = pending.pop(cost) & ~(self.reached | (avoid & ~start))
            if not frontier:
                continue
            self._layers[cost] = frontier
            self.reached |= frontier
            for sources, shift, _, _, price in moves:
                if able := frontier & sources:
                    if cost + price not in pending:
                        pending[cost + price] = 0
                        heapq.heappush(costs, cost + price)
                    pending[cost + price] |= able << shift if shift >= 0 else able >> -shift

    def nearest(self, squares: int) -> tuple[int, int] | None:
        """The cost of the cheapest of these squares, and that square."""
        if squares & self.reached:
            for cost, layer in self._layers.items():
                if hit := layer & squares:
                    return cost, hit & -hit
        return None

    def path(self, squares: int) -> list[tuple[Move, int]] | None:
        """The moves to the cheapest of these squares, each with the square that it ends on."""
        found = self.nearest(squares)
        if found is None:
            return None
        (cost, square), path = found, []
        while cost:
            for move in self._moves:
                layer = self._layers.get(cost - move.cost)
                if layer and (source := shifted(square, -move.shift) & layer & move.sources):
                    path.append((move, square))
                    cost, square = cost - move.cost, source
                    break
        return path[::-1]
