"""What a running game's memory says of its maps: their ground, their people and the story's flags."""

from collections.abc import Mapping

from cyoa_agent.emulator.mgba import MgbaEmulator
from cyoa_agent.games.gen3.memory import OBJECT_SIZE, Memory
from cyoa_agent.games.gen3.rom import Gen3Rom
from cyoa_agent.games.gen3.world.atlas import Gen3Atlas, atlas_of
from cyoa_agent.games.gen3.world.ground import Cover
from cyoa_agent.games.gen3.world.maps import TEMPLATE, WALKING, Gen3Map, Template, unpack
from cyoa_agent.games.gen3.world.scripts import (
    FIRST_SCRATCH_VARIABLE,
    FIRST_TRAINER_FLAG,
    FIRST_VARIABLE,
    Op,
)
from cyoa_agent.levels.backend import GameState, Ride, StoryFlag
from cyoa_agent.levels.facts import Flag
from cyoa_agent.levels.pokemon import ItemKind
from cyoa_agent.levels.world.maps import Location, Map, MapObject, Square
from cyoa_agent.support.caching import owned_cache

_ELEVATOR_WARP, _HOME_WARP, _ESCAPE_WARP, _FLASH_LEVEL = 0x14, 0x1C, 0x24, 0x30
"""In the first save block."""
_MARGIN = 7
"""The game keeps this much of the next maps round the present one, and counts sprites' squares from there."""
_SPRITE, _SPRITES = f"B5xBxBH5x4h{OBJECT_SIZE - 24}x", 16
_BIKES, _SURFING = 0x06, 0x08
_MAX_STOCK, _VARIABLES = 64, 256


class WorldState(Memory, GameState):
    atlas: Gen3Atlas
    has_hidden_items = True

    def __init__(self, rom: Gen3Rom, emulator: MgbaEmulator) -> None:
        super().__init__(rom, emulator)
        self.atlas = atlas_of(rom)

    def value(self, number: int) -> int:
        """Of a flag or a variable. Those that last only for one script read as 0."""
        layout = self.profile.save_layout
        if number >= FIRST_SCRATCH_VARIABLE:
            return 0
        if number >= FIRST_VARIABLE:
            return self.number(
                self.saved(layout.flags + layout.flag_bytes + 2 * (number - FIRST_VARIABLE)), 2
            )
        return self.number(self.saved(layout.flags + number // 8)) >> number % 8 & 1

    def is_set(self, flag: Flag) -> bool:
        number, mask = flag
        return bool(self.value(number) & mask) if mask else not self.value(number)

    def flag(self, role: StoryFlag) -> bool:
        return self.is_set(self.atlas.facts.flags[role])

    def milestones(self) -> tuple[str, ...]:
        return GameState.milestones(self)

    def toggles(self) -> int:
        return self.events() & self.atlas.hiding_flags

    def placements(self) -> dict[MapObject, Square]:
        layout = self.profile.save_layout
        return self._placements(self.read(self.saved(layout.flags), layout.flag_bytes + 2 * _VARIABLES))

    @owned_cache(maxsize=1)
    def _placements(self, flags_and_variables: bytes) -> dict[MapObject, Square]:
        placed: dict[MapObject, Square] = {}
        for number, script in self.atlas.placing_scripts.items():
            for op, args, _ in self.atlas.scripts.run(script, self.value):
                if op == Op.setobjectxyperm:
                    slot, x, y = args
                    placed |= {obj: (x, y) for obj in self.atlas.map(number).objects if obj.slot == slot}
        return placed

    def map(self) -> Gen3Map:
        return self.atlas.map(self.map_id())

    def ride(self) -> Ride:
        avatar = self.number(self.at.avatar)
        return Ride.SURF if avatar & _SURFING else Ride.BIKE if avatar & _BIKES else Ride.FOOT

    def is_dark(self) -> bool:
        return bool(self.number(self.saved(_FLASH_LEVEL)))

    def has_wild(self, on_water: bool) -> bool:
        return _habitats(self.rom).get(self.map_id(), (False, False))[on_water]

    def _warp(self, offset: int) -> Location:
        group, number, x, y = self.unpack("2B2x2h", self.saved(offset))
        return Location(group << 8 | number, (x, y))

    def home_map(self) -> int:
        return self._warp(_HOME_WARP).map

    def escape_landing(self, place: Map) -> Location | None:
        """Outside the entrance that the player came in by, which is known only of the cave that it is in."""
        here, landing = self.map(), self._warp(_ESCAPE_WARP)
        is_inside = here.allows_escape and self.atlas.map(place.id).section == here.section
        return landing if is_inside and self.profile.map_name(landing.map) else None

    def may_stop_at(self, where: Location) -> bool:
        triggers = self.atlas.reader(where.map).triggers
        return any(at == where.square and self.value(variable) == value for at, variable, value in triggers)

    def elevator_floor(self) -> int:
        return self._warp(_ELEVATOR_WARP).map

    def towns_visited(self) -> int:
        flags = self.events()
        return sum(1 << town for town, flag in self.atlas.town_flags.items() if flags >> flag & 1)

    def blocks(self) -> bytes:
        here = self.map()
        stride, _, start = self.unpack("iiI", self.at.map_blocks)
        padded = self.read(start + 2 * _MARGIN * (stride + 1), 2 * stride * here.height)
        words = b"".join(padded[at : at + 2 * here.width] for at in range(0, len(padded), 2 * stride))
        gone = tuple(bool(flag and self.value(flag)) for _, _, flag in here.covers)
        return _blocks(self.atlas, here, words, gone)

    def _sprites(self) -> dict[int, tuple[int, Square, Square]]:
        """By slot: its type of movement, its square, and the one that it is stepping from.

        Only the sprites near the screen are alive. The rest are where the game would put them.
        """
        map_id, flags = self.map_id(), self.events()
        start = self.saved(self.profile.save_layout.objects)
        count = self.number(self.pointer(self.at.map_header + 4))
        templates = map(Template._make, self.records(TEMPLATE, start, count))
        shown = (each for each in templates if not (each.hidden_by and flags >> each.hidden_by & 1))
        found = {each.slot: (each.movement, (each.x, each.y), (each.x, each.y)) for each in shown}
        for state, movement, slot, place, *squares in self.records(_SPRITE, self.at.objects, _SPRITES):
            if state & 1 and place == map_id:
                x, y, from_x, from_y = (coordinate - _MARGIN for coordinate in squares)
                found[slot] = movement, (x, y), (from_x, from_y)
        return found

    def objects(self) -> dict[MapObject, Square]:
        sprites = self._sprites()
        present = (obj for obj in self.map().objects if obj.kind != "sprite" or obj.slot in sprites)
        return {obj: sprites[obj.slot][1] if obj.kind == "sprite" else obj.square for obj in present}

    def wanderers(self, objects: Mapping[MapObject, Square]) -> dict[MapObject, tuple[Square, ...]]:
        """A script may have stopped one, and a trainer stands still after the battle."""
        sprites = self._sprites()
        found = {obj: sprites[obj.slot] for obj in objects if obj.slot in sprites}
        return {obj: (at, before) for obj, (movement, at, before) in found.items() if movement in WALKING}

    def _stock(self, clerk: MapObject) -> int:
        """The address of what a clerk would sell now, or 0."""
        commands = self.atlas.scripts.run(self.map().scripts[clerk], self.value)
        return next((command.args[0] for command in commands if command.op == Op.pokemart), 0)

    def role_of(self, obj: MapObject) -> str:
        role = self.atlas.role_of(self.map(), obj)
        return "" if role == "mart" and not self._stock(obj) else role

    def stock_of(self, clerk: MapObject) -> list[ItemKind]:
        numbers = self.unpack(f"{_MAX_STOCK}H", self._stock(clerk))
        return [self.rom.tables.items[number] for number in numbers[: numbers.index(0)]]

    def is_beaten(self, place: Map, trainer: MapObject) -> bool:
        """The Elite Four keep their flags, and fight again all the same."""
        scripts, script = self.atlas.scripts, self.atlas.map(place.id).scripts[trainer]
        has_lost = any(self.value(FIRST_TRAINER_FLAG + number) for number in scripts.trainers(script))
        return has_lost and all(command.op != Op.trainerbattle for command in scripts.run(script, self.value))


@owned_cache(maxsize=32)
def _blocks(atlas: Gen3Atlas, place: Gen3Map, words: bytes, gone: tuple[bool, ...]) -> bytes:
    blocks = atlas.reader(place.id).blocks_of(words)
    for (square, cover, _), is_gone in zip(place.covers, gone, strict=True):
        if blocks.cover(square) if cover is Cover.LOCK else not is_gone:
            blocks.put(square, cover)
    return bytes(blocks)


@owned_cache()
def _habitats(rom: Gen3Rom) -> dict[int, tuple[bool, bool]]:
    """By map, whether wild Pokémon live on its land, and in its water."""
    found, at = {}, rom.profile.symbols["gWildMonHeaders"]
    while (header := unpack(rom, "2B2x2I", at))[0] != 0xFF:
        found[header[0] << 8 | header[1]] = bool(header[2]), bool(header[3])
        at += 20
    return found
