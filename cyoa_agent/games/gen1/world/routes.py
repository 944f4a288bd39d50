"""Routes between maps, by Dijkstra's algorithm over a graph of regions.

A node is a region: what can be reached from one square of a map, with the switches in one state. An edge
is a walk to an exit, a puzzle move or a jump. A map that ledges, walls or gates divide therefore has
several nodes, and edges are one-way. Nodes are created only when the search reaches them.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

import networkx as nx

from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.rom.geometry import Square
from cyoa_agent.games.gen1.rom.maps import Map
from cyoa_agent.games.gen1.rom.reader import BANK, offset
from cyoa_agent.games.gen1.state import keys
from cyoa_agent.games.gen1.state.ram import RamReader
from cyoa_agent.games.gen1.world.exits import Exit, Location, exits_of
from cyoa_agent.games.gen1.world.known_world import KnownWorld
from cyoa_agent.games.gen1.world.layout import Layout
from cyoa_agent.games.gen1.world.puzzle_moves import PuzzleMove, automatic_moves
from cyoa_agent.games.gen1.world.switches import SwitchesOn, read_switches, reset_on, running_currents
from cyoa_agent.support.caching import owned_cache
from cyoa_agent.support.harness_state import HarnessState

Targets = Callable[[Layout], int]
"""Given a map's layout, the bitboard of the squares to end on."""
Edges = dict[Any, dict[str, Any]]
_EXIT_COSTS = {"edge": 1, "warp": 5, "hole": 12, "elevator": 30}
_JUMP_COSTS = {"Fly": 40, "Dig": 40, "Teleport": 40, "rope": 150}
"""A rope is used up, so it must save a long walk."""
JUMPS = frozenset(_JUMP_COSTS)
_REFUSAL_PENALTY = 5000
"""More than any real route costs, so that an exit where the player was turned back is a last resort."""
_MAX_REGIONS = 4000
_MAX_DETOUR_COST = 300
_GOAL = "goal"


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


@owned_cache(maxsize=2048, via="cartridge")
def reachable_exits(layout: Layout, square: Square) -> list[tuple[Exit, int, Location]]:
    """The open exits within reach of a square, with what each costs and where the walk to it would land.

    An edge must land in the lane that the walk takes. With any other, crossing it and coming straight back
    would seem to move the player sideways for nothing, and a walk would do that for ever.
    """
    distances, terrain, reached = layout.distances_from(square), layout.terrain, []
    for way, sides in layout.exits.items():
        if (found := distances.nearest(terrain.of_squares(sides))) and layout.is_open(way):
            lane = way.lanes[way.squares.index(terrain.square(found[1]))] if way.lanes else way.landing.square
            reached.append((way, found[0] + _EXIT_COSTS[way.kind], Location(way.landing.map, lane)))
    return reached


@owned_cache()
def _jump_landings(cartridge: Cartridge) -> list[Location]:
    """Where a jump sets down: in each town, and then at the Pokémon Centers that are in none."""
    rom, table = cartridge.rom, cartridge.profile.rom.fly_landings
    if table is None:
        return []
    end = offset(table // BANK, rom.word(table + 2))  # The first record follows the table.
    records = ((entry, offset(entry // BANK, rom.word(entry + 2))) for entry in range(table, end, 4))
    return [Location(rom.data[entry], (rom.data[at + 3], rom.data[at + 2])) for entry, at in records]


def fly_landings(cartridge: Cartridge) -> list[Location]:
    """Where Fly sets down in each town."""
    return _jump_landings(cartridge)[: cartridge.profile.towns]


@owned_cache()
def can_escape(cartridge: Cartridge, place: Map) -> bool:
    """Whether an Escape Rope or Dig works on that map."""
    listed = bytes([place.tileset.id]) in cartridge.rom.table(cartridge.rom.offsets.rope_tilesets, 1)
    return listed and place.name not in cartridge.profile.no_rope_maps


def search_lazily(start: Hashable, edges_of: Callable[[Any], Edges], **limits: Any) -> Any:
    """Run networkx's Dijkstra on a graph whose edges are computed on demand. None if there is no path.

    This relies on networkx reading a node's edges only as `adjacency[node]`, which it does not promise. So
    pyproject.toml bounds its version, and a test checks it.
    """

    class Adjacency(dict[Any, Edges]):
        def __getitem__(self, node: Any) -> Edges:
            return edges_of(node)

    class RegionGraph(nx.DiGraph):  # type: ignore[type-arg]
        adjlist_outer_dict_factory = Adjacency

    graph = RegionGraph()
    graph.add_nodes_from([start, _GOAL])
    try:
        return nx.single_source_dijkstra(graph, start, **limits)
    except nx.NetworkXNoPath:
        return None


class Router:
    """Routes through the maps that the player knows."""

    def __init__(self, known_world: KnownWorld, reader: RamReader, harness_state: HarnessState) -> None:
        self._known_world = known_world
        self._reader = reader
        self._harness_state = harness_state
        self._key: object = None
        self._known: dict[int, None] = {}
        self._fly_landings: list[Location] = []
        self._home: Location | None = None
        self._refusals: frozenset[tuple[int, str]] = frozenset()
        self._abilities: frozenset[str] = frozenset()
        self._layouts: dict[tuple[int, SwitchesOn], tuple[Layout, SwitchesOn]] = {}
        self._edges: dict[Region, Edges] = {}

    def _refresh(self) -> None:
        """Forget the graph if anything that it was made from has changed."""
        known_world, reader, revisions = self._known_world, self._reader, self._harness_state.revisions
        abilities, towns = known_world.abilities(), reader.towns_visited()
        memory = [
            revisions[part] for part in (keys.VISITED, keys.RECALLED, keys.BLOCKS.prefix, keys.SWITCHES)
        ]
        home = reader.optional_byte("home_map") if abilities & {"Dig", "Teleport", "rope"} else None
        self._refusals = known_world.refusals()
        world = reader.toggles(), running_currents(reader), known_world.gone()
        key = abilities, world, towns, memory, home, self._refusals
        if key == self._key and len(self._edges) < _MAX_REGIONS:
            return
        self._key, self._abilities, self._known = key, abilities, dict.fromkeys(known_world.known())
        landings = fly_landings(known_world.cartridge) if "Fly" in abilities else ()
        self._fly_landings = [
            location for location in landings if towns >> location.map & 1 and location.map in self._known
        ]
        homes = (at for at in _jump_landings(known_world.cartridge) if at.map == home and home in self._known)
        self._home = next(homes, None)
        self._layouts, self._edges = {}, {}

    def _landing(self, way: Exit, lane: Location) -> Location:
        return lane if way.lanes else self._known_world.landing(way)

    def _jumps(self, place: Map) -> Iterator[Leg]:
        outdoors = place.tileset.outdoors
        yield from (Leg(None, town, jump="Fly") for town in (self._fly_landings if outdoors else ()))
        if self._home and (outdoors or can_escape(self._known_world.cartridge, place)):
            means = ("Teleport",) if outdoors else ("Dig", "rope")
            yield from (Leg(None, self._home, jump=jump) for jump in means if jump in self._abilities)

    def _entered(self, location: Location, switches_on: SwitchesOn) -> Region:
        """The region that the player finds on coming into a map."""
        if (key := (location.map, switches_on)) not in self._layouts:
            place = self._known_world.cartridge.map(location.map)
            left_on = switches_on - reset_on(self._known_world.cartridge, place)
            layout = self._known_world.remembered(place, self._abilities, self._reader.toggles(), left_on)
            self._layouts[key] = layout, left_on
        layout, left_on = self._layouts[key]
        return Region(layout, location.square, left_on)

    def _links(self, region: Region) -> Iterator[tuple[Region, int, Leg]]:
        """The regions that are one leg away, each with the leg and its cost."""
        known_world, (layout, square, switches_on, cleared) = self._known_world, region
        for way, cost, lane in reachable_exits(layout, square):
            if (landing := self._landing(way, lane)).map in self._known:
                yield self._entered(landing, switches_on), cost, Leg(way, landing)
        for puzzle_move in automatic_moves(
            layout, square, switches_on, frozenset(known_world.known_switches()), not cleared
        ):
            after = Region(
                puzzle_move.layout,
                puzzle_move.square,
                puzzle_move.switches_on,
                puzzle_move.switches_on == switches_on,
            )
            yield after, puzzle_move.cost, Leg(None, Location(layout.map.id, puzzle_move.square), puzzle_move)
        for leg in self._jumps(layout.map):
            yield self._entered(leg.landing, switches_on), _JUMP_COSTS[leg.jump], leg

    def _weighted_links(self, region: Region) -> Iterator[tuple[Region, int, int, Leg]]:
        for to, cost, leg in self._links(region):
            refused = leg.way and (region.layout.map.id, leg.way.name) in self._refusals
            yield to, cost + (_REFUSAL_PENALTY if refused else 0), cost, leg

    def _edges_of(self, region: Region) -> Edges:
        """The search minimises `weight`: the `cost`, plus a penalty where the player was turned back."""
        if region not in self._edges:
            edges: Edges = {}
            for to, weight, cost, leg in sorted(self._weighted_links(region), key=lambda link: -link[1]):
                # Of parallel edges, the lightest stays.
                edges[to] = {"weight": weight, "cost": cost, "leg": leg}
            self._edges[region] = edges
        return self._edges[region]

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

        def arrival(region: Region) -> Edges:
            layout = region.layout
            found = layout.map.id in goals and layout.distances_from(region.square).nearest(
                goals[layout.map.id](layout)
            )
            return {_GOAL: {"weight": found[0]}} if found else {}

        def edges_of(region: Region) -> Edges:
            if found := arrival(region):
                return found
            edges = self._edges_of(region)
            if jumps is JUMPS:
                return edges
            return {to: e for to, e in edges.items() if not e["leg"].jump or e["leg"].jump in jumps}

        if start and start.map != self._reader.byte("map"):
            self._refresh()
            here = self._entered(start, read_switches(self._reader))
        else:
            square = start.square if start else self._reader.square()
            here = Region(self._known_world.here(), square, read_switches(self._reader))
        if self._stays_on_safari(goals):
            jumps = ()
        if near := arrival(here):
            return Route([], near[_GOAL]["weight"])
        self._refresh()
        if not (cheapest := search_lazily(here, edges_of, target=_GOAL, cutoff=max_cost)):
            return None
        regions = cheapest[1][:-1]  # The last node is _GOAL.
        edges = [self._edges[a][b] for a, b in pairwise(regions)]
        cost = sum(edge["cost"] for edge in edges) + arrival(regions[-1])[_GOAL]["weight"]
        return Route([edge["leg"] for edge in edges], cost)

    def _stays_on_safari(self, goals: Iterable[int]) -> bool:
        """Whether a jump would end the Safari game that the route needs."""
        profile = self._known_world.cartridge.profile
        zone = profile.safari.zone if profile.safari and self._reader.flag("in_safari") else ()
        return any(profile.map_name(number) in zone for number in goals)

    def detours(self) -> list[Detour]:
        """The short ways out of this map and into it again by exits taken before, the cheapest first."""
        self._refresh()
        known_world = self._known_world
        here = Region(known_world.here(), self._reader.square(), read_switches(self._reader))

        def edges_of(region: Region) -> Edges:
            place = region.layout.map
            ways = (
                found
                for found in reachable_exits(region.layout, region.square)
                if known_world.is_free(place, found[0])
            )
            return {
                self._entered(self._landing(way, lane), region.switches_on): {"weight": cost}
                for way, cost, lane in ways
            }

        costs, paths = search_lazily(here, edges_of, cutoff=_MAX_DETOUR_COST)
        parts = (region for region in costs if region.layout.map is here.layout.map and region != here)
        return [Detour(region, costs[region], paths[region][1].layout.map.name) for region in parts]

    def landings(self, place: int) -> list[Square]:
        """The squares of a map where known exits and jumps arrive."""
        self._refresh()
        cartridge = self._known_world.cartridge
        ways = (way for number in self._known for way in exits_of(cartridge, cartridge.map(number)))
        jumps = [at.square for at in filter(None, [*self._fly_landings, self._home]) if at.map == place]
        arriving = (way.lanes or [way.landing.square] for way in ways if way.landing.map == place)
        return [*(square for squares in arriving for square in squares), *jumps]
