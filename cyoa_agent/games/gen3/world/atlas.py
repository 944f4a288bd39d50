"""Generation 3's maps and their exits. Exits come from the ROM alone, so their rows' ids never change."""

from collections.abc import Iterator
from functools import cached_property

from cyoa_agent.games.gen3.rom import Gen3Rom
from cyoa_agent.games.gen3.world.facts import Gen3Facts, facts_of
from cyoa_agent.games.gen3.world.ground import Blocks, Cover, Gen3Terrain
from cyoa_agent.games.gen3.world.maps import FIRST_LASTING_FLAG, Edit, Gen3Map, MapReader, unpack
from cyoa_agent.games.gen3.world.scripts import Op, Scripts
from cyoa_agent.levels.backend import Atlas
from cyoa_agent.levels.world.exits import border, doorways, edges, ferries, named
from cyoa_agent.levels.world.maps import (
    Connection,
    Direction,
    Exit,
    Location,
    Map,
    MapObject,
    Square,
    SwitchesOn,
)
from cyoa_agent.support.caching import owned_cache

_ANY_MAP = 0x7F7F
"""As a warp's map: the one that the game has noted, such as an elevator's floor."""


class Gen3Atlas(Atlas):
    facts: Gen3Facts

    def __init__(self, rom: Gen3Rom) -> None:
        self._rom = rom
        self.facts = facts_of(rom.profile)
        self.scripts = Scripts(rom.data)
        groups = enumerate(rom.profile.maps)
        self.map_ids = {name: group << 8 | n for group, names in groups for n, name in enumerate(names)}
        start = rom.profile.symbols["sHealLocations"]
        towns = (unpack(rom, "2B2h", start + 8 * town) for town in range(self.facts.towns))
        self.landings = [Location(group << 8 | number, (x, y)) for group, number, x, y in towns]

    @owned_cache()
    def reader(self, number: int) -> MapReader:
        return MapReader(self._rom, self.facts, self.scripts, number)

    def map(self, which: int | str) -> Gen3Map:
        return self._map(self.map_ids[which] if isinstance(which, str) else which)

    @owned_cache()
    def _map(self, number: int) -> Gen3Map:
        return self.reader(number).read()

    @owned_cache(maxsize=512)
    def terrain(self, place: Map, blocks: bytes) -> Gen3Terrain:
        return Gen3Terrain(place, blocks, self._rom.profile.tiles, self.facts.behaviours)

    def role_of(self, place: Map, obj: MapObject) -> str:
        script = self.map(place.id).scripts[obj]
        if obj.kind != "sprite":
            return ""
        if not script:
            return "scenery"
        return (
            "nurse" if obj.appearance == "Nurse" else "mart" if self.scripts.find(script, Op.pokemart) else ""
        )

    @cached_property
    def hiding_flags(self) -> int:
        """A bit for each flag that hides a sprite for longer than one visit."""
        flags = {each.hidden_by for number in self.map_ids.values() for each in self.reader(number).templates}
        return sum(1 << flag for flag in flags if flag >= FIRST_LASTING_FLAG)

    @cached_property
    def placing_scripts(self) -> dict[int, int]:
        """By map, the script that may put its people elsewhere as the player enters."""
        scripts = {number: self.reader(number).entry_script for number in self.map_ids.values()}
        return {n: script for n, script in scripts.items() if self.scripts.find(script, Op.setobjectxyperm)}

    @cached_property
    def town_flags(self) -> dict[int, int]:
        """By map, the flag that lets Fly go there. On a route it is set inside the Pokémon Center."""
        flags = {}
        for town, (x, y) in self.landings:
            reader = self.reader(town)
            inside = (self.reader(warp.map) for warp in reader.warps if warp.square == (x, y - 1))
            flags[town] = next(flag for each in (reader, *inside) for flag in each.town_flags)
        return flags

    @owned_cache(maxsize=256)
    def with_gates(self, place: Map, blocks: bytes, switches_on: SwitchesOn | None) -> bytes:
        if place.name not in self.facts.gates:
            return blocks
        if switches_on is None:
            return self._opened(self.map(place.id), blocks)
        changed = Blocks(blocks, place.width)
        for name, squares in self._switched(place).items():
            for square, states in squares.items():
                changed.put(square, *states[name in switches_on])
        return bytes(changed)

    def _opened(self, place: Gen3Map, blocks: bytes) -> bytes:
        changed, opened = Blocks(blocks, place.width), Blocks(place.opened, place.width)
        for square in self.reader(place.id).edited:
            if opened.cover(square) == Cover.NONE or opened.behaviour(square) == self.facts.behaviours.door:
                changed.put(square, opened.cover(square), opened.behaviour(square))
        return bytes(changed)

    @owned_cache()
    def _switched(self, place: Map) -> dict[str, dict[Square, tuple[Edit, Edit]]]:
        """By switch, the squares that the map's script makes differ: as they are with it off, and on."""
        reader, found = self.reader(place.id), {}
        for name, switch in self.facts.switches.items():
            off, on = reader.loaded({}), reader.loaded(dict([switch.flag]))
            states = {
                square: ((off.cover(square), off.behaviour(square)), (on.cover(square), on.behaviour(square)))
                for square in reader.edited
            }
            found[name] = {square: both for square, both in states.items() if both[0] != both[1]}
        return found

    def grows_back(self, place: Map, index: int) -> bool:
        is_height = index >= len(place.blocks) // 2
        if is_height:
            return place.blocks[index] & 15 in (Cover.TREE, Cover.ROCK)
        return place.blocks[index] == self.facts.behaviours.thin_ice

    @owned_cache()
    def exits(self, place: Map) -> tuple[Exit, ...]:
        place = self.map(place.id)
        found = [
            *(edge for connection in place.connections for edge in self._edges(place, connection)),
            *(self._floors(place) if place.stops else doorways(self._warps(place))),
            *self._thin_ice(place),
            *ferries(self, place),
        ]
        return named(self, place, found)

    def _arrival(self, number: int, square: Square) -> Location:
        """Where the player has control again, after a warp to that square."""
        place = self.map(number)
        blocks = Blocks(place.opened, place.width)
        if way := self.facts.behaviours.steps_out.get(blocks.behaviour(square)):
            return Location(number, way.of(square))
        while blocks.cover(square) and square[1]:  # A script walks the player in.
            square = Direction.UP.of(square)
        return Location(number, square)

    def _warps(self, place: Gen3Map) -> Iterator[Exit]:
        """Not those to the rooms of the Cable Club, whose way out is not in the ROM."""
        terrain = self.terrain(place, place.opened)
        for warp in place.warps:
            if warp.map in (-1, place.id, _ANY_MAP) or not terrain.is_warp(warp.square):
                continue
            beyond = self.map(warp.map)
            if (end := beyond.warps[warp.index]).map != _ANY_MAP or beyond.stops:
                is_hole = terrain.bit(warp.square) & terrain.holes
                yield Exit(
                    "", "hole" if is_hole else "warp", (warp.square,), self._arrival(warp.map, end.square)
                )

    def _floors(self, place: Gen3Map) -> Iterator[Exit]:
        terrain = self.terrain(place, place.opened)
        door = tuple(warp.square for warp in place.warps if terrain.is_warp(warp.square))
        for floor, stop in place.stops.items():
            yield Exit("", "elevator", door, self._arrival(*stop), floor=floor)

    def _thin_ice(self, place: Gen3Map) -> Iterator[Exit]:
        if below := self.facts.thin_ice.get(place.name):
            for square in Blocks(place.blocks, place.width).squares(self.facts.behaviours.thin_ice):
                yield Exit("", "hole", (square,), Location(self.map_ids[below], square))

    def _edges(self, place: Gen3Map, connection: Connection) -> Iterator[Exit]:
        beyond = self.map(connection.map)
        near, far = self.terrain(place, place.opened), self.terrain(beyond, beyond.opened)
        return edges(near, far, connection.direction, _crossings(near, far, connection))


@owned_cache()
def atlas_of(rom: Gen3Rom) -> Gen3Atlas:
    return Gen3Atlas(rom)


def _crossings(
    near: Gen3Terrain, far: Gen3Terrain, connection: Connection
) -> Iterator[tuple[Square, Square]]:
    """Each square from which the edge can be crossed, with where that lands. A ledge may be jumped."""
    direction = connection.direction
    near_ledges, far_ledges = near.ledges(direction), far.ledges(direction)
    for square in border(near.map, direction):
        if not far.bit(landing := connection.landing(square)):
            continue
        if near.bit(square) & near_ledges:
            if near.bit(top := direction.of(square, -1)) & near.land and far.bit(landing) & far.land:
                yield top, landing
        elif far.bit(landing) & far_ledges:
            yield from [(square, direction.of(landing))] if near.bit(square) & near.land else []
        elif near.can_cross(square, direction, far, landing):
            yield square, landing
