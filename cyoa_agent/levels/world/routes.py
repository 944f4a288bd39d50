"""Routes between maps, by Dijkstra's algorithm over a graph of regions.

A node is a region: what can be reached from one square of a map, with the switches in one state. An edge
is a walk to an exit, a puzzle move or a jump. A map that ledges, walls or gates divide therefore has
several nodes, and edges are one-way. The graph grows as far as a search needs it.
"""

import heapq
import math
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import count
from typing import Any, NamedTuple

import networkx as nx

from cyoa_agent.levels import keys
from cyoa_agent.levels.backend import Atlas, GameState
from cyoa_agent.levels.world.known_world import KnownWorld
from cyoa_agent.levels.world.layout import Layout
from cyoa_agent.levels.world.maps import Exit, Location, Map, Square, SwitchesOn
from cyoa_agent.levels.world.puzzles import PuzzleMove, automatic_moves
from cyoa_agent.support.caching import owned_cache
from cyoa_agent.support.harness_state import HarnessState

Targets = Callable[[Layout], int]
"""Given a map's layout, the bitboard of the squares to end on."""
_Edge = dict[str, Any]
_EXIT_COSTS = {"edge": 1, "warp": 5, "hole": 12, "elevator": 30, "ferry": 100}
_JUMP_COSTS = {"Fly": 40, "Dig": 40, "Teleport": 40, "rope": 150}
"""A rope is used up, so it must save a long walk."""
JUMPS = frozenset(_JUMP_COSTS)
_REFUSAL_PENALTY = 5000
"""More than any real route costs, so that an exit where the player was turned back is a last resort."""
_MAX_REGIONS = 4000
_MAX_DETOUR_COST = 300


class Leg(NamedTuple):
    """One part of a route: take the exit `way`, make a `puzzle_move`, or `jump` to `landing`."""

    way: Exit | None
    landing: Location
    puzzle_move: PuzzleMove | None = None
    jump: str = ""
    """`Fly`, `Dig`, `Teleport` or `rope`."""


class Route(NamedTuple):
    legs: list[Leg]
    cost: int

    @property
    def jumps(self) -> list[str]:
        return [leg.jump for leg in self.legs if leg.jump]


class Region(NamedTuple):
    layout: Layout
    square: Square
    switches_on: SwitchesOn
    cleared: bool = False
    """Boulders were just pushed aside. The solver has already considered further pushes from here."""


class Detour(NamedTuple):
    """A route to another part of the current map, which starts by entering the map `through`."""

    region: Region
    cost: int
    through: str


@owned_cache(maxsize=2048, via="atlas")
def reachable_exits(layout: Layout, square: Square) -> list[tuple[Exit, int, Location]]:
    """The open exits within reach of a square, with what each costs and where the walk to it would land.

    An edge must land in the lane that the walk takes. With any other, crossing it and coming straight back
    would seem to move the player sideways for nothing, and a walk would do that for ever.
    """
    distances, terrain, reached = layout.distances_from(square), layout.terrain, []
    for way in layout.exits:
        if (found := distances.nearest(layout.sides_of(way))) and layout.is_open(way):
            lane = way.lanes[way.squares.index(terrain.square(found[1]))] if way.lanes else way.landing.square
            reached.append((way, found[0] + _EXIT_COSTS[way.kind], Location(way.landing.map, lane)))
    return reached


def fly_landings(atlas: Atlas) -> list[Location]:
    """Where Fly sets down in each town."""
    return atlas.landings[: atlas.facts.towns]


class Router:
    """Routes through the maps that the player knows."""

    def __init__(self, known_world: KnownWorld, state: GameState, harness_state: HarnessState) -> None:
        self._known_world = known_world
        self._state = state
        self._harness_state = harness_state
        self._key: object = None
        self._known: dict[int, None] = {}
        self._fly_landings: list[Location] = []
        self._home: Location | None = None
        self._escape: Location | None = None
        self._refusals: frozenset[tuple[int, str]] = frozenset()
        self._abilities: frozenset[str] = frozenset()
        self._layouts: dict[tuple[int, SwitchesOn], tuple[Layout, SwitchesOn]] = {}
        self._graph: nx.MultiDiGraph[Region] = nx.MultiDiGraph()
        """An edge's key is its jump, since a route that may not jump needs the walk to the same region."""
        self._expanded: set[Region] = set()
        """The regions whose edges are in the graph."""

    def _refresh(self) -> None:
        """Forget the graph if anything that it was made from has changed."""
        known_world, state, revisions = self._known_world, self._state, self._harness_state.revisions
        abilities, towns = known_world.abilities(), state.towns_visited()
        memory = [
            revisions[part] for part in (keys.VISITED, keys.RECALLED, keys.BLOCKS.prefix, keys.SWITCHES)
        ]
        home = state.home_map() if "Teleport" in abilities else None
        self._escape = state.escape_landing(state.map()) if abilities & {"Dig", "rope"} else None
        self._refusals = known_world.refusals()
        world = (
            state.toggles(),
            state.placements(),
            list(map(known_world.currents, state.atlas.facts.currents)),
            known_world.gone(),
        )
        key = abilities, world, towns, memory, home, self._escape, self._refusals
        if key == self._key and len(self._expanded) < _MAX_REGIONS:
            return
        self._key, self._abilities, self._known = key, abilities, dict.fromkeys(known_world.known())
        landings = fly_landings(known_world.atlas) if "Fly" in abilities else ()
        self._fly_landings = [
            location for location in landings if towns >> location.map & 1 and location.map in self._known
        ]
        homes = (at for at in known_world.atlas.landings if at.map == home and home in self._known)
        self._home = next(homes, None)
        self._layouts, self._graph, self._expanded = {}, nx.MultiDiGraph(), set()

    def _landing(self, way: Exit, lane: Location) -> Location:
        return lane if way.lanes else self._known_world.landing(way)

    def _jumps(self, place: Map) -> Iterator[Leg]:
        if place.outdoors:
            for town in self._fly_landings:
                if self._known_world.atlas.map(town.map).region == place.region:
                    yield Leg(None, town, jump="Fly")
            if self._home:
                yield Leg(None, self._home, jump="Teleport")
        elif self._escape and place.allows_escape:
            outside = self._state.escape_landing(place)
            for jump in ("Dig", "rope"):
                if outside and outside.map in self._known and jump in self._abilities:
                    yield Leg(None, outside, jump=jump)

    def _entered(self, location: Location, switches_on: SwitchesOn) -> Region:
        """The region that the player finds on coming into a map."""
        if (key := (location.map, switches_on)) not in self._layouts:
            place = self._known_world.atlas.map(location.map)
            switches = self._known_world.atlas.facts.switches
            left_on = frozenset(name for name in switches_on if place.name not in switches[name].reset_on)
            layout = self._known_world.remembered(place, self._abilities, self._state.toggles(), left_on)
            self._layouts[key] = layout, left_on
        layout, left_on = self._layouts[key]
        return Region(layout, location.square, left_on)

    def _links(self, region: Region) -> Iterator[tuple[Region, int, Leg]]:
        """The regions that are one leg away, each with the leg and its cost."""
        known_world, (layout, square, switches_on, cleared) = self._known_world, region
        for way, cost, lane in reachable_exits(layout, square):
            if (landing := self._landing(way, lane)).map in self._known:
                yield self._entered(landing, switches_on), cost, Leg(way, landing)
        known = frozenset(known_world.known_switches())
        for move in automatic_moves(layout, square, switches_on, known, not cleared):
            after = Region(move.layout, move.square, move.switches_on, move.switches_on == switches_on)
            yield after, move.cost, Leg(None, Location(layout.map.id, move.square), move)
        for leg in self._jumps(layout.map):
            yield self._entered(leg.landing, switches_on), _JUMP_COSTS[leg.jump], leg

    def _expand(self, region: Region) -> None:
        """An edge's `weight` is its `cost`, plus a penalty where the player was turned back."""
        edges: list[tuple[int, Region, _Edge]] = []
        for to, cost, leg in self._links(region):
            refused = leg.way and (region.layout.map.id, leg.way.name) in self._refusals
            weight = cost + (_REFUSAL_PENALTY if refused else 0)
            edges.append((weight, to, {"weight": weight, "cost": cost, "leg": leg}))
        edges.sort(key=lambda edge: -edge[0])  # Of two with the same ends and key, the last one stays.
        self._graph.add_node(region)
        for _, to, data in edges:
            self._graph.add_edge(region, to, data["leg"].jump, **data)
        self._expanded.add(region)

    def _search(
        self, start: Region, jumps: Collection[str], is_end: Callable[[Region], bool] = lambda _: False
    ) -> Iterator[tuple[int, Region, list[_Edge]]]:
        """Each region that can be reached, the cheapest first, with its weight and the edges to it.

        networkx's own searches need the whole graph, and this one adds a region's edges as it gets there.
        """
        order, settled = count(), set[Region]()
        frontier = [(0, next(order), start, list[_Edge]())]
        while frontier:
            weight, _, region, edges = heapq.heappop(frontier)
            if region in settled:
                continue
            settled.add(region)
            yield weight, region, edges
            if is_end(region):
                continue
            if region not in self._expanded:
                self._expand(region)
            for _, to, jump, edge in self._graph.out_edges([region], keys=True, data=True):
                if to not in settled and (not jump or jump in jumps):
                    heapq.heappush(frontier, (weight + edge["weight"], next(order), to, [*edges, edge]))

    def route(
        self,
        goals: Mapping[int, Targets],
        start: Location | None = None,
        jumps: Collection[str] = JUMPS,
        max_cost: int | None = None,
    ) -> Route | None:
        """The cheapest way to a target on any of these maps, from where the player stands or from `start`.

        It makes only these `jumps`. A target that can be walked to without leaving the map is reached that
        way. The search of other maps stops at a cost of `max_cost`.
        """

        @cache
        def arrival(region: Region) -> int | None:
            layout = region.layout
            if layout.map.id not in goals:
                return None
            found = layout.distances_from(region.square).nearest(goals[layout.map.id](layout))
            return found[0] if found else None

        here = self._region_at(start)
        if self._stays_on_safari(goals):
            jumps = ()
        if (steps := arrival(here)) is not None:
            return Route([], steps)
        self._refresh()
        best, bound = None, math.inf if max_cost is None else max_cost
        for weight, region, edges in self._search(here, jumps, lambda at: arrival(at) is not None):
            if weight > bound:
                break
            if (last := arrival(region)) is not None and weight + last <= bound:
                best = Route([edge["leg"] for edge in edges], sum(edge["cost"] for edge in edges) + last)
                bound = weight + last - 1
        return best

    def _region_at(self, start: Location | None) -> Region:
        if start and start.map != self._state.map_id():
            self._refresh()
            return self._entered(start, self._state.switches_on())
        square = start.square if start else self._state.square()
        return Region(self._known_world.here(), square, self._state.switches_on())

    def legs_to_each(self, ends: Sequence[Location], start: Location) -> list[Leg]:
        """The legs of the cheapest route to each of these squares, which are on different maps.

        One search serves them all, where `route` would cross the same regions again for each.
        """
        self._refresh()
        squares = dict(ends)
        best: dict[int, tuple[int, list[_Edge]]] = {}
        for weight, (layout, square, *_), edges in self._search(self._region_at(start), JUMPS):
            if len(best) == len(ends) and all(weight >= each[0] for each in best.values()):
                break
            number = layout.map.id
            end = layout.terrain.bit(squares[number]) if number in squares else 0
            found = end and layout.distances_from(square).nearest(end)
            if found and (number not in best or weight + found[0] < best[number][0]):
                best[number] = weight + found[0], edges
        return [edge["leg"] for end in ends if end.map in best for edge in best[end.map][1]]

    def _stays_on_safari(self, goals: Iterable[int]) -> bool:
        """Whether a jump would end the Safari game that the route needs."""
        facts = self._known_world.atlas.facts
        zone = facts.safari.zone if facts.safari and self._state.flag("in_safari") else ()
        return any(self._known_world.atlas.map(number).name in zone for number in goals)

    def detours(self) -> list[Detour]:
        """The short ways out of this map and into it again by exits taken before, the cheapest first."""
        self._refresh()
        known_world = self._known_world
        here = Region(known_world.here(), self._state.square(), self._state.switches_on())

        graph: nx.DiGraph[Region] = nx.DiGraph()
        graph.add_node(here)
        waiting, cheapest = [here], {here: 0}
        for region in waiting:
            for way, cost, lane in reachable_exits(region.layout, region.square):
                if known_world.is_free(region.layout.map, way):
                    to = self._entered(self._landing(way, lane), region.switches_on)
                    graph.add_edge(region, to, weight=cost)
                    if (total := cheapest[region] + cost) < cheapest.get(to, _MAX_DETOUR_COST + 1):
                        cheapest[to] = total
                        waiting.append(to)
        found: Any = nx.single_source_dijkstra(graph, here, cutoff=_MAX_DETOUR_COST)
        costs, paths = found
        parts = (region for region in costs if region.layout.map is here.layout.map and region != here)
        return [Detour(region, costs[region], paths[region][1].layout.map.name) for region in parts]

    def landings(self, place: int) -> list[Square]:
        """The squares of a map where known exits and jumps arrive."""
        self._refresh()
        atlas = self._known_world.atlas
        ways = (way for number in self._known for way in atlas.exits(atlas.map(number)))
        ends = filter(None, [*self._fly_landings, self._home, self._escape])
        jumps = [at.square for at in ends if at.map == place]
        arriving = (way.lanes or [way.landing.square] for way in ways if way.landing.map == place)
        return [*(square for squares in arriving for square in squares), *jumps]
