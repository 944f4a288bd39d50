"""Small worlds drawn as text, for testing route-finding with no cartridge and no emulator.

Each character is one square:

    #  wall         .  ground       ,  grass         ~  water        T  tree
    v  < >  ledges  ^  high ground  =  counter       D  locked door  G  gate
    @  the player   P  a person     W  a walking person              B  a boulder    L  a lever

A digit is a warp to the same digit on another map, or else on its own map. Any other small letter is
ground that a test can look up with `World.square`.
"""

from dataclasses import dataclass, field
from functools import cache
from types import SimpleNamespace

from cyoa_agent.games.gen1.atlas import atlas_of
from cyoa_agent.games.gen1.profile.loader import PROFILES, read_profile
from cyoa_agent.games.gen1.profile.schema import Profile
from cyoa_agent.games.gen1.rom.maps import LAST_MAP, Gen1Map
from cyoa_agent.levels.backend import GameState
from cyoa_agent.levels.pokemon import Stack
from cyoa_agent.levels.world.known_world import KnownWorld
from cyoa_agent.levels.world.maps import DIRECTIONS, Connection, Direction, Location, MapObject, Warp
from cyoa_agent.levels.world.routes import Router
from cyoa_agent.support.harness_state import HarnessState
from cyoa_agent.support.names import number_duplicates

LEDGES = {"v": Direction.DOWN, "<": Direction.LEFT, ">": Direction.RIGHT}
_OBJECTS = {"P": "Person", "W": "Walker", "B": "Boulder", "L": "Lever"}
_WARP_TILE = "*"
_KANTO_SECTIONS = (
    "safari holes slopes landmarks elevators barred_exits dead_exits switches levers gates boulder_goals "
    "boulder_stops currents carpet_tilesets carpet_maps edge_maps own_carpets used_facing"
)


@dataclass
class Drawing:
    """A map's text, and what the text cannot show."""

    text: str
    outdoors: bool = False
    mats: str = ""
    """The warps that are taken by walking on from their square, and not by stepping onto it."""
    leads_back: bool = False
    """Its warps name no map, as a house's door does: they lead to the last outdoor map."""
    spinners: dict = field(default_factory=dict)
    """From letter to letter."""
    gate: dict = field(default_factory=dict)
    """`opened_by` or `shut_by` a switch, for each `G`."""
    floors: tuple = ()
    """For an elevator, the map and the index of the warp of each floor."""

    @property
    def rows(self):
        """Padded with walls to whole blocks, which are two squares each way."""
        rows = [row + "#" * (len(row) % 2) for row in self.text.split()]
        return rows + ["#" * len(rows[0])] * (len(rows) % 2)

    def find(self, characters):
        return [(x, y) for y, row in enumerate(self.rows) for x, seen in enumerate(row) if seen in characters]

    def at(self, square):
        return self.rows[square[1]][square[0]]

    def tile(self, character):
        if character.isdigit():
            return "." if character in self.mats else _WARP_TILE
        return character if character in "#,~Tv<>^=DG" else "#" if character == "L" else "."


class TextCartridge:
    """The part of `Cartridge` that route-finding reads. `sections` go into its profile."""

    def __init__(self, drawings, connections, sections):
        self._drawings, self._connections = drawings, connections
        self.map_ids = {name: number for number, name in enumerate(drawings)}
        self._gates = {}
        self._maps = [self._build(name) for name in drawings]
        red = _red_profile()
        empty = {
            name: Profile.model_fields[name].get_default(call_default_factory=True)
            for name in _KANTO_SECTIONS.split()
        }
        towns = [drawing.find("f")[0] for drawing in drawings.values() if drawing.find("f")]
        self.data = _fly_table(towns)
        self.offsets = SimpleNamespace(fly_landings=0 if towns else None)
        own = {
            "towns": len(towns),
            "gates": self._gates,
            "locked_doors": {"key": "CardKey", "tiles": {name: [ord("D")] for name in drawings}},
        }
        self.profile = Profile.model_validate(dict(red) | empty | own | sections)

    def map(self, which):
        return self._maps[self.map_ids.get(which, which)]

    def follow(self, place):
        return int.from_bytes(self.data[place : place + 2], "little")

    def _build(self, name):
        drawing = self._drawings[name]
        rows = ["".join(map(drawing.tile, row)) for row in drawing.rows]
        shapes = {
            (x // 2, y // 2): rows[y][x : x + 2] + rows[y + 1][x : x + 2]
            for y in range(0, len(rows), 2)
            for x in range(0, len(rows[0]), 2)
        }
        opened = {at: shape.replace("G", ".") for at, shape in shapes.items() if "G" in shape}
        cut = [shape.replace("T", ".") for shape in shapes.values()]
        blockset = list(dict.fromkeys([*shapes.values(), *opened.values(), *cut]))
        if opened:
            blocks = [
                {"at": at, "open": blockset.index(shape), **drawing.gate} for at, shape in opened.items()
            ]
            self._gates[name] = {"reason": "a gate is shut", "blocks": blocks}
        return Gen1Map(
            id=self.map_ids[name],
            name=name,
            tileset=_tileset(blockset),
            width=len(rows[0]),
            height=len(rows),
            blocks=bytes(map(blockset.index, shapes.values())),
            outdoors=drawing.outdoors,
            record=None,
            connections=tuple(self._edges(name)),
            warps=tuple(self._warp(name, square) for square in drawing.find("0123456789")),
            objects=tuple(_objects(drawing)),
            spinners={drawing.find(a)[0]: drawing.find(b)[0] for a, b in drawing.spinners.items()},
            floors=tuple((self.map_ids[floor], index) for floor, index in drawing.floors),
        )

    def _warp(self, name, square):
        digit = self._drawings[name].at(square)
        for other in sorted(self._drawings, key=lambda other: other == name):
            drawing = self._drawings[other]
            for index, end in enumerate(drawing.find("0123456789")):
                if drawing.at(end) == digit and (other, end) != (name, square):
                    return Warp(
                        square, LAST_MAP if self._drawings[name].leads_back else self.map_ids[other], index
                    )
        raise AssertionError(f"warp {digit} of {name} has no other end")

    def _edges(self, name):
        for first, direction, second in self._connections:
            for start, way, end in ((first, direction, second), (second, direction.opposite, first)):
                if start == name:
                    rows = self._drawings[end].rows
                    align = (len(rows[0]) - 1 if way.dx < 0 else 0, len(rows) - 1 if way.dy < 0 else 0)
                    yield Connection(way, self.map_ids[end], align)


@cache
def _red_profile():
    return read_profile(PROFILES / "red_blue", "red")


def _fly_table(towns):
    """The first maps that have an `f` are towns, where Fly lands on it."""
    entries = b"".join(bytes([town, 0, 4 * (len(towns) + town), 0]) for town in range(len(towns)))
    return entries + b"".join(bytes([0, 0, y, x]) for x, y in towns)


def _tileset(blockset):
    return SimpleNamespace(
        id=0,
        corners=tuple(
            bytes(ord(shape[corner]) for shape in blockset).ljust(256, b"#") for corner in range(4)
        ),
        passable=frozenset(f".,^{_WARP_TILE}".encode()),
        water=frozenset(b"~"),
        grass=frozenset(b","),
        trees=frozenset(b"T"),
        counters=frozenset(b"="),
        warps=frozenset(_WARP_TILE.encode()),
        carpets=dict.fromkeys(DIRECTIONS, frozenset()),
        ledges=tuple((way, ord(top), ord(ledge)) for ledge, way in LEDGES.items() for top in ".,"),
        land_pairs=((ord("^"), ord(".")),),
        water_pairs=((ord("^"), ord("~")),),
    )


def _objects(drawing):
    squares = drawing.find(_OBJECTS)
    names = number_duplicates([_OBJECTS[drawing.at(square)] for square in squares])
    for name, square in zip(names, squares, strict=True):
        kind = "sign" if drawing.at(square) == "L" else "sprite"
        yield MapObject(name, kind, square, walks=drawing.at(square) == "W")


class FakeRam:
    """The part of `GameState` that route-finding reads. Tests set its attributes."""

    carried, switches_on = GameState.carried, GameState.switches_on
    wanderers = GameState.wanderers
    is_bag_full, escape_landing = GameState.is_bag_full, GameState.escape_landing
    bag_used = GameState.bag_used

    def __init__(self, cartridge, location):
        self.cartridge = cartridge
        self.atlas = atlas_of(cartridge)
        self.bag_size = 20
        self.location = location
        self.moves = []
        self.key_items = []
        self.won = cartridge.profile.badges
        self.cash = 0
        self.flags = set()
        self.changed_blocks = {}

    def map_id(self):
        return self.location.map

    def elevator_floor(self):
        return 0

    def map(self):
        return self.cartridge.map(self.location.map)

    def square(self):
        return self.location.square

    def blocks(self):
        return self.changed_blocks.get(self.map().name, self.map().blocks)

    def objects(self):
        return {each: each.square for each in self.map().objects}

    def party(self):
        slots = [SimpleNamespace(move=SimpleNamespace(name=name)) for name in self.moves]
        return [SimpleNamespace(moves=slots, knows=self.moves.__contains__)]

    def items(self):
        kinds = (
            SimpleNamespace(id=number, name=name, key=True, role="")
            for number, name in enumerate(self.key_items)
        )
        return [Stack(kind, 1) for kind in kinds]

    def badges(self):
        return self.won

    def money(self):
        return self.cash

    def is_set(self, flag):
        return flag in self.flags

    def flag(self, role):
        return role in self.flags

    def events(self):
        return 0

    def placements(self):
        return {}

    def toggles(self):
        return 0

    def towns_visited(self):
        return 0xFFFF


class World:
    """Maps by name, with the player on the `@`. Only that map has been visited."""

    def __init__(self, maps, connections=(), moves=(), **sections):
        maps = {"Room": maps} if not isinstance(maps, dict) else maps
        self.drawings = {
            name: Drawing(each) if isinstance(each, str) else each for name, each in maps.items()
        }
        self.cartridge = TextCartridge(self.drawings, connections, sections)
        self.ram = FakeRam(self.cartridge, self.location("@"))
        self.ram.moves = list(moves)
        harness_state = HarnessState()
        self.known = KnownWorld(self.ram, harness_state)
        self.router = Router(self.known, self.ram, harness_state)
        self.known.note_here()

    def location(self, character):
        """Where a character is first drawn."""
        found = ((name, square) for name, each in self.drawings.items() for square in each.find(character))
        name, square = next(found)
        return Location(self.cartridge.map_ids[name], square)

    def square(self, character):
        return self.location(character).square

    def visit(self, *names):
        """Stand on each of these maps, and come back."""
        start = self.ram.location
        for name in names:
            self.ram.location = Location(self.cartridge.map_ids[name], (0, 0))
            self.known.note_here()
        self.ram.location = start
        return self

    def exit(self, name):
        return next(way for way in self.known.here().exits if way.name == name)

    def cost(self, character):
        """The cost of walking to a character on the player's map, or None."""
        layout = self.known.here()
        found = layout.distances_from(self.ram.square()).nearest(layout.terrain.bit(self.square(character)))
        return found and found[0]

    def route(self, character, **options):
        goal = self.location(character)
        return self.router.route({goal.map: lambda layout: layout.terrain.bit(goal.square)}, **options)
