"""Maps as the ROM describes them: their ground, connections, warps, gates and objects."""

import struct
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from cyoa_agent.games.gen3.rom import ROM_START, Gen3Rom
from cyoa_agent.games.gen3.world.facts import Gen3Facts
from cyoa_agent.games.gen3.world.ground import Blocks, Cover
from cyoa_agent.games.gen3.world.scripts import FIRST_SCRATCH_VARIABLE, Op, Scripts
from cyoa_agent.levels.world.maps import (
    DIRECTIONS,
    Connection,
    Direction,
    Location,
    Map,
    MapObject,
    Square,
    Warp,
    manhattan_distance,
)
from cyoa_agent.support.caching import owned_cache
from cyoa_agent.support.names import number_duplicates

FIRST_LASTING_FLAG = 0x20
"""The flags below it are cleared whenever a map is entered."""
_METATILES = 1024
_HEIGHTS = bytes(high & 0xF0 | bool(high & 0x0C) for high in range(256))
"""From the high byte of the game's block to its elevation and `Cover`."""
_ON_LOAD, _ON_ENTERING = 1, 3
_OUTDOOR_TYPES = (1, 2, 3, 5, 6)
WALKING = {*range(0x02, 0x07), *range(0x19, 0x39), 0x50}
_INVISIBLE = 0x4C
"""Types of movement."""
_FACINGS = (None, Direction.UP, Direction.DOWN, Direction.RIGHT, Direction.LEFT)
"""By the kind of a sign. The other kinds are hidden items."""
_OBSTACLES = {"Tree": Cover.TREE, "Rock": Cover.ROCK}
_FIND_ITEM = 1


class Template(NamedTuple):
    """A sprite as its map lists it."""

    slot: int
    picture: int
    is_copy: int
    """It stands on the next map, and is listed to be seen from this one."""
    x: int
    y: int
    movement: int
    script: int
    hidden_by: int


TEMPLATE = "3Bx2hxB6xIH2x"
Edit = tuple[int, int]
"""The cover and the behaviour that a script gives a square."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Gen3Map(Map):
    """Its `blocks` are as its script leaves them in a new game."""

    section: int
    """Its place on the Town Map."""
    scripts: Mapping[MapObject, int]
    covers: tuple[tuple[Square, Cover, int], ...]
    """Each tree, rock and locked door, with the flag that removes it, if one does."""
    opened: bytes
    """The blocks with every way open that its script can open."""
    stops: Mapping[int, Location]
    """For an elevator, where each entry of its panel leads."""


class MapReader:
    """Reads one map."""

    def __init__(self, rom: Gen3Rom, facts: Gen3Facts, scripts: Scripts, number: int) -> None:
        self._rom, self._facts, self._scripts = rom, facts, scripts
        self.id, self.name = number, rom.profile.map_name(number)
        [group] = self._unpack("I", rom.profile.addresses.map_groups + 4 * (number >> 8))
        [self._header] = self._unpack("I", group + 4 * (number & 0xFF))
        layout, events, self._map_scripts, self._connections = self._unpack("4I", self._header)
        self.width, self.height, self._words, *self._tilesets = self._unpack("2i4x3I", layout)
        self._events = self._unpack("4B4I", events)

    def _unpack(self, layout: str, address: int) -> tuple[Any, ...]:
        return unpack(self._rom, layout, address)

    def _records(self, layout: str, table: int) -> list[tuple[Any, ...]]:
        """Those of the map's sprites, warps, triggers or signs."""
        size, count, start = struct.calcsize(f"<{layout}"), self._events[table], self._events[4 + table]
        return [self._unpack(layout, start + size * index) for index in range(count)]

    @cached_property
    def templates(self) -> list[Template]:
        return [each for each in map(Template._make, self._records(TEMPLATE, 0)) if not each.is_copy]

    @cached_property
    def warps(self) -> tuple[Warp, ...]:
        return tuple(Warp((x, y), to, index) for x, y, index, to in self._records("2hxBH", 1))

    @cached_property
    def triggers(self) -> list[tuple[Square, int, int]]:
        """Each square that starts a scene while a variable has a value."""
        return [((x, y), variable, value) for x, y, variable, value in self._records("2H2x2H6x", 2)]

    def _script(self, kind: int) -> int:
        at = self._map_scripts
        while at and (entry := self._unpack("BI", at))[0]:
            if entry[0] == kind:
                return int(entry[1])
            at += 5
        return 0

    @property
    def entry_script(self) -> int:
        return self._script(_ON_ENTERING)

    @property
    def town_flags(self) -> list[int]:
        """What entering it sets for the Town Map."""
        return [flag for (flag,) in self._scripts.find(self.entry_script, Op.setworldmapflag)]

    def blocks_of(self, words: bytes) -> Blocks:
        """From the game's own, in the ROM or in memory."""
        behaviours = _behaviours(self._rom, *self._tilesets)
        planes = (
            (bytes([behaviours[word & 0x3FF] for word in memoryview(words).cast("H")]), b"\0"),
            (words[1::2].translate(_HEIGHTS), bytes([Cover.WALL])),
        )
        starts = range(0, self.width * self.height, self.width)
        rows = (plane[start : start + self.width] + spare for plane, spare in planes for start in starts)
        return Blocks(b"".join(rows), self.width)

    def _edit(self, args: tuple[int, ...]) -> tuple[Square, Edit]:
        x, y, metatile, is_solid = args
        return (x, y), (Cover(bool(is_solid)), _behaviours(self._rom, *self._tilesets)[metatile])

    @cached_property
    def _edits(self) -> list[tuple[Square, Edit]]:
        """All that its script may do to the ground on loading."""
        return list(map(self._edit, self._scripts.find(self._script(_ON_LOAD), Op.setmetatile)))

    @property
    def edited(self) -> set[Square]:
        return {square for square, _ in self._edits}

    @cached_property
    def _built(self) -> bytes:
        return bytes(self.blocks_of(self._unpack(f"{2 * self.width * self.height}s", self._words)[0]))

    def loaded(self, values: Mapping[int, int]) -> Blocks:
        """The blocks as its script leaves them, if all other flags and variables are 0."""
        blocks = Blocks(self._built, self.width)
        for command in self._scripts.run(self._script(_ON_LOAD), lambda number: values.get(number, 0)):
            if command.op == Op.setmetatile:
                square, edit = self._edit(command.args)
                blocks.put(square, *edit)
        return blocks

    def read(self) -> Gen3Map:
        blocks, opened = self.loaded({}), Blocks(self._built, self.width)
        for square, (cover, behaviour) in self._edits:
            if behaviour == self._facts.behaviours.door or (not cover and opened.cover(square)):
                opened.put(square, cover, behaviour)
        locks = [(at, Cover.LOCK, 0) for at, *_ in self._signs if blocks.cover(at) and not opened.cover(at)]
        covers = [*self._obstacles(), *([] if self.name in self._facts.gates else locks)]
        for square, cover, _ in covers:
            blocks.put(square, cover)
            opened.put(square, cover)
        found = [*self._sprites(), *self._fixtures(opened)]
        names = number_duplicates([obj.name for obj, _ in found])
        scripts = {replace(obj, name=name): script for (obj, script), name in zip(found, names, strict=True)}
        section, kind, allows_bike, allows = self._unpack("20xB2x3B", self._header)
        stops = dict(self._stops())
        return Gen3Map(
            id=self.id,
            name=self.name,
            width=self.width,
            height=self.height,
            blocks=bytes(blocks),
            connections=tuple(self._read_connections()),
            warps=tuple(self._usable(warp, opened) for warp in self.warps),
            objects=tuple(scripts),
            spinners=dict(self._spinners(blocks)),
            floors=tuple((stop.map, 0) for stop in stops.values()),
            outdoors=kind in _OUTDOOR_TYPES,
            allows_bike=bool(allows_bike),
            allows_escape=bool(allows & 1),
            is_gate=self.name in self._facts.gatehouses,
            region=_region(self._rom, section),
            section=section,
            scripts=scripts,
            covers=tuple(covers),
            opened=bytes(opened),
            stops=stops,
        )

    def _usable(self, warp: Warp, blocks: Blocks) -> Warp:
        """A warp within the map is taken for a pad. Any other such is made to lead nowhere."""
        is_stepped_on = blocks.behaviour(warp.square) in self._rom.profile.tiles.warps
        return warp if warp.map != self.id or is_stepped_on else replace(warp, map=-1)

    def _read_connections(self) -> Iterator[Connection]:
        count, start = self._unpack("iI", self._connections) if self._connections else (0, 0)
        for side, offset, group, number in (self._unpack("B3xi2B", start + 12 * n) for n in range(count)):
            if side <= len(DIRECTIONS):
                way = DIRECTIONS[side - 1]
                beyond = MapReader(self._rom, self._facts, self._scripts, group << 8 | number)
                x, y = (beyond.width - 1) * (way.dx < 0), (beyond.height - 1) * (way.dy < 0)
                yield Connection(way, beyond.id, (x, -offset) if way.dx else (-offset, y))

    def _appearance(self, template: Template) -> str:
        if template.movement == _INVISIBLE:
            return "Journal"
        sprites = self._facts.sprites
        is_fixed = template.picture < len(sprites)
        return sprites[template.picture] if is_fixed else self._facts.disguises.get(self.name, "Person")

    def _obstacles(self) -> Iterator[tuple[Square, Cover, int]]:
        for template in self.templates:
            if cover := _OBSTACLES.get(self._appearance(template)):
                yield (template.x, template.y), cover, template.hidden_by

    def _sprites(self) -> Iterator[tuple[MapObject, int]]:
        scripts = self._scripts
        for template in self.templates:
            if (name := self._appearance(template)) in _OBSTACLES:
                continue
            script = template.script
            wild = next((species for (species,) in scripts.find(script, Op.setwildbattle)), 0)
            is_wild = wild and name in ("ItemBall", self._rom.tables.species[wild].name)
            is_item = (_FIND_ITEM,) in scripts.find(script, Op.callstd)
            obj = MapObject(
                name=name,
                kind="sprite",
                square=(template.x, template.y),
                slot=template.slot,
                walks=template.movement in WALKING,
                trainer=bool(scripts.trainers(script)),
                species=wild if is_wild and name != self._facts.sleeper else 0,
                item=scripts.find(script, Op.setorcopyvar)[0][1] if is_item else 0,
                visibility_bit=template.hidden_by if template.hidden_by >= FIRST_LASTING_FLAG else None,
            )
            yield obj, script

    @cached_property
    def _signs(self) -> list[tuple[Square, Direction | None, int]]:
        signs = self._records("2HxB2xI", 3)
        return [((x, y), _FACINGS[kind], script) for x, y, kind, script in signs if kind < len(_FACINGS)]

    def _fixtures(self, blocks: Blocks) -> Iterator[tuple[MapObject, int]]:
        """The signs and PCs that one can stand at. One that covers several squares is listed once."""
        devices, listed = self._facts.devices.get(self.name, {}), list[tuple[Square, object]]()
        computers = ((square, None, 0) for square in blocks.squares(self._facts.behaviours.pc))
        for square, facing, script in (*self._signs, *computers):
            commands = {command.op for command in self._scripts.reachable(script)}
            name = next(
                (name for op, name in devices.items() if Op[op] in commands), "Sign" if script else "PC"
            )
            thing = script if name == "Sign" else name
            is_repeat = any(other == thing and manhattan_distance(at, square) == 1 for at, other in listed)
            sides = (way.of(square, -1) for way in ([facing] if facing else DIRECTIONS))
            if blocks.cover(square) == Cover.LOCK or all(map(blocks.cover, sides)):
                continue
            listed.append((square, thing))
            if not is_repeat:
                is_pc = name in self._facts.computers
                yield MapObject(name, "hidden_object" if is_pc else "sign", square, facing=facing), script

    def _stops(self) -> Iterator[tuple[int, Location]]:
        """A panel's script compares the entry chosen with each number, and jumps to where the door is set."""
        for *_, script in self._signs:
            for test, jump in pairwise(self._scripts.reachable(script)):
                if (test.op, jump.op) == (Op.compare, Op.goto_if) and test.args[0] == FIRST_SCRATCH_VARIABLE:
                    doors = self._scripts.find(jump.args[-1], Op.setdynamicwarp)
                    if doors and not self._scripts.find(jump.args[-1], Op.copyvar):  # That chooses again.
                        group, number, x, y = doors[0]
                        yield test.args[1], Location(group << 8 | number, (x, y))

    def _spinners(self, blocks: Blocks) -> Iterator[tuple[Square, Square]]:
        """The player spins on over plain floor, up to a wall or a square that stops it."""
        kinds = self._facts.behaviours
        for kind, way in kinds.spinners.items():
            for start in blocks.squares(kind):
                end, heading = start, way
                for _ in range(self.width * self.height):
                    if blocks.behaviour(end) == kinds.stop_spinning or blocks.cover(heading.of(end)):
                        break
                    end = heading.of(end)
                    heading = kinds.spinners.get(blocks.behaviour(end), heading)
                yield start, end


def unpack(rom: Gen3Rom, layout: str, address: int) -> tuple[Any, ...]:
    return struct.unpack_from(f"<{layout}", rom.data, address - ROM_START)


@owned_cache()
def _behaviours(rom: Gen3Rom, primary: int, secondary: int) -> bytes:
    """By metatile."""
    tiles, found = rom.profile.tiles, b""
    for tileset, count in ((primary, tiles.primary_count), (secondary, _METATILES - tiles.primary_count)):
        [start] = unpack(rom, "I", tileset + tiles.attributes_offset) if tileset else [ROM_START]
        found += unpack(rom, f"{count * tiles.attribute_size}s", start)[0][:: tiles.attribute_size]
    return found


def _region(rom: Gen3Rom, section: int) -> int:
    """Kanto is 0, and each page of the Sevii Islands has a list of its sections."""
    pages = unpack(rom, "30s30s30s", rom.profile.symbols["sSeviiMapsecs"])
    return next((number for number, page in enumerate(pages, 1) if section in page.rstrip(b"\0")), 0)
