"""Routes between maps, over a graph of walkable regions.

A node is the region that opens from the square where an exit lands. An edge is the walk through that
region to another exit, so a map that ledges or walls divide has several nodes and one-way edges.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from cyoa_agent.cartridge import Cartridge
from cyoa_agent.cartridge.geometry import Square
from cyoa_agent.cartridge.rom import BANK, offset
from cyoa_agent.state.journal import Journal
from cyoa_agent.state.reader import Reader
from cyoa_agent.world.atlas import Atlas
from cyoa_agent.world.exits import Exit, Spot
from cyoa_agent.world.layout import Layout

if TYPE_CHECKING:
    import networkx as nx

Targets = Callable[[Layout], int]
"""The squares to end on, in a map as it stands."""
_EXIT_COSTS = {"edge": 1, "warp": 5, "hole": 12, "elevator": 30}
_FLY_COST, _REFUSED_COST = 40, 5000
_START, _GOAL, _SKY = "start", "goal", "sky"


class Leg(NamedTuple):
    """Leave by an exit, or with no exit, fly to the landing."""

    way: Exit | None
    landing: Spot


class Route(NamedTuple):
    legs: list[Leg]
    cost: int


@lru_cache(maxsize=2048)
def _ways_out(layout: Layout, square: Square) -> list[tuple[Exit, int]]:
    flood = layout.flood(square)
    reached = ((way, flood.nearest(layout.terrain.of_squares(sides))) for way, sides in layout.exits.items())
    return [
        (way, found[0] + _EXIT_COSTS[way.kind]) for way, found in reached if found and layout.is_open(way)
    ]


def fly_landings(cartridge: Cartridge) -> Iterator[Spot]:
    """Where Fly sets down in each town."""
    rom, table = cartridge.rom, cartridge.profile.rom.get("fly_landings")
    for town in range(0 if table is None else cartridge.profile.facts["towns"]):
        entry = cartridge.profile.rom["fly_landings"] + 4 * town
        record = offset(entry // BANK, rom.word(entry + 2))
        yield Spot(rom.data[entry], (rom.data[record + 3], rom.data[record + 2]))


def region_graph(layouts: Mapping[int, Layout], airfields: list[Spot]) -> "nx.DiGraph[Any]":
    """The regions of these maps and the ways between them. Edges hold `weight` and their `way`."""
    import networkx as nx

    graph: nx.DiGraph[Any] = nx.DiGraph()
    landings = [way.landing for layout in layouts.values() for way in layout.exits]
    graph.add_nodes_from(spot for spot in [*landings, *airfields] if spot.map in layouts)
    for spot in list(graph):
        _link(graph, spot, layouts[spot.map], spot.square, flies=bool(airfields))
    graph.add_edges_from(((_SKY, spot) for spot in airfields), weight=0, way=None)
    return graph


def _link(graph: "nx.DiGraph[Any]", node: Any, layout: Layout, square: Square, flies: bool) -> None:
    for way, cost in sorted(_ways_out(layout, square), key=lambda found: -found[1]):  # The cheapest stays.
        if way.landing in graph:
            graph.add_edge(node, way.landing, weight=cost, way=way, map=layout.map)
    if flies and layout.map.tileset.outdoors:
        graph.add_edge(node, _SKY, weight=_FLY_COST, way=None)


class Router:
    """Routes through the maps that the player has visited."""

    def __init__(self, atlas: Atlas, reader: Reader, journal: Journal) -> None:
        self._atlas = atlas
        self._reader = reader
        self._journal = journal
        self._key: object = None
        self._layouts: dict[int, Layout] = {}
        self._airfields: list[Spot] = []
        self._graph: Any = None

    def _refresh(self) -> None:
        """Bring the graph up to date: whole, so that equal routes tie the same way after a resume."""
        atlas, reader, revisions = self._atlas, self._reader, self._journal.revisions
        abilities, hidden, towns = atlas.abilities(), reader.toggles(), reader.bits("towns_visited", 2)
        key = abilities, hidden, towns, revisions["visited"], revisions["blocks"]
        if key == self._key:
            return
        cartridge = atlas.cartridge
        layouts = {n: atlas.remembered(cartridge.map(n), abilities, hidden) for n in atlas.known()}
        known = (spot for spot in fly_landings(cartridge) if towns >> spot.map & 1 and spot.map in layouts)
        airfields = list(known) if "Fly" in abilities else []
        if (layouts, airfields) != (self._layouts, self._airfields):
            self._graph = region_graph(layouts, airfields)
        self._key, self._layouts, self._airfields = key, layouts, airfields

    def route(self, goals: Mapping[int, Targets], start: Spot | None = None) -> Route | None:
        """The cheapest way to a target on any of these maps, from where the player stands or from `start`.

        A target that can be reached without leaving the map is reached that way.
        """
        import networkx as nx

        here, square = self._atlas.here(), (start or self._atlas.spot()).square
        if start and start.map != here.map.id:
            self._refresh()
            here = self._layouts[start.map]
        if here.map.id in goals and (found := here.flood(square).nearest(goals[here.map.id](here))):
            return Route([], found[0])
        self._refresh()
        graph = self._graph
        try:
            self._add_ends(here, square, goals)
            found_route: Any = nx.single_source_dijkstra(graph, _START, _GOAL, weight=self._weight())
            cost, nodes = found_route
            legs = [Leg(graph.edges[a, b]["way"], b) for a, b in pairwise(nodes[:-1]) if b != _SKY]
        except nx.NetworkXNoPath:
            return None
        finally:
            graph.remove_nodes_from([_START, _GOAL])
        return Route(legs, cost % _REFUSED_COST)

    def landings(self, place: int) -> list[Square]:
        """The squares of a map where the known ways into it arrive."""
        self._refresh()
        return [spot.square for spot in self._graph if isinstance(spot, Spot) and spot.map == place]

    def _add_ends(self, here: Layout, square: Square, goals: Mapping[int, Targets]) -> None:
        graph = self._graph
        ends = [spot for spot in graph if spot != _SKY and spot.map in goals]
        graph.add_nodes_from([_START, _GOAL])
        _link(graph, _START, here, square, flies=bool(self._airfields))
        for spot in ends:
            layout = self._layouts[spot.map]
            if found := layout.flood(spot.square).nearest(goals[spot.map](layout)):
                graph.add_edge(spot, _GOAL, weight=found[0], way=None)

    def _weight(self) -> Callable[[Any, Any, dict[str, Any]], int]:
        """An exit where the player was turned back is a last resort, until it has been passed."""
        refused = {n for n in self._layouts if self._journal.get(f"refused:{n}")}

        def weight(_: Any, __: Any, edge: dict[str, Any]) -> int:
            shunned = (
                edge["way"]
                and edge["map"].id in refused
                and self._atlas.was_refused(edge["map"], edge["way"])
            )
            return int(edge["weight"]) + (_REFUSED_COST if shunned else 0)

        return weight
