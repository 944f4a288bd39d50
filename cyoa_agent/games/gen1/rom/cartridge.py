"""A supported ROM with its profile. Tables are parsed when first asked for."""

from functools import cached_property
from pathlib import Path

from cyoa_agent.games.gen1.profile.roles import Flag
from cyoa_agent.games.gen1.profile.schema import Profile
from cyoa_agent.games.gen1.profile.sections import MoveRule, PatchName
from cyoa_agent.games.gen1.rom import tables
from cyoa_agent.games.gen1.rom.maps import Map, MapObject, parse_map
from cyoa_agent.games.gen1.rom.reader import BANK, Rom, offset
from cyoa_agent.games.gen1.rom.routines import changed_arithmetic
from cyoa_agent.games.gen1.rom.tilesets import Tileset, parse_tileset
from cyoa_agent.support.names import camel

_RUN_AND_LOAD_HL = b"\x08\x21"
"""The text command that runs code, and the opcode of `ld hl`."""


class Cartridge:
    def __init__(self, data: bytes, path: Path, profile: Profile, sha1: str = "") -> None:
        """`sha1` is that of the file, if it is not the profile's original."""
        self.data = data
        self.path = path
        self.profile = profile
        self.sha1 = sha1 or profile.sha1
        self.rom = Rom(data, profile)
        self.charmap = self.rom.charmap
        self.map_ids: dict[str, int] = {name: n for n, name in enumerate(profile.map_names) if name}
        self._maps: dict[int, Map] = {}

    def map(self, which: int | str) -> Map:
        number = self.map_ids[which] if isinstance(which, str) else which
        if number not in self._maps:
            self._maps[number] = parse_map(self.rom, number, self._tilesets, self.trainer_classes)
        return self._maps[number]

    def script_of(self, place: Map, thing: MapObject, text_pointers: int = 0) -> str:
        """An object's built-in script, `nurse` or `mart`, if any. `text_pointers` replaces the map's own."""
        if not thing.text:
            return ""
        name: str = self.profile.text_scripts.get(self.data[self._text_of(place, thing, text_pointers)], "")
        return name

    def beaten_flag(self, place: Map, trainer: MapObject) -> Flag | None:
        """From the trainer header that its text loads. One with a script of its own has none."""
        text = self._text_of(place, trainer)
        if self.data[text : text + 2] != _RUN_AND_LOAD_HL or not BANK <= self.rom.word(text + 2) < 2 * BANK:
            return None
        header = offset(place.bank, self.rom.word(text + 2))
        bit, flags = self.data[header], self.rom.word(header + 2)
        is_header = 0 <= flags - self.profile.ram["events"] < self.profile.sizes.events
        return (flags + bit // 8, 1 << bit % 8) if is_header else None

    def _text_of(self, place: Map, thing: MapObject, text_pointers: int = 0) -> int:
        entry = offset(place.bank, (text_pointers or place.text_pointers) + 2 * (thing.text - 1))
        return offset(place.bank, self.rom.word(entry))

    @cached_property
    def _tilesets(self) -> list[Tileset]:
        return [parse_tileset(self.rom, number) for number in range(self.profile.sizes.tilesets)]

    @cached_property
    def trainer_classes(self) -> list[str]:
        """Their names, starting with class 1."""
        names = self.rom.strings(self.rom.offsets.trainer_names, self.profile.sizes.trainer_classes)
        return list(self.profile.trainer_names or map(camel, names))

    def teams_of(self, trainer_class: int) -> int:
        """The ROM offset of the first team of a class, which counts from 1."""
        assert self.rom.offsets.trainer_teams is not None
        return self.rom.follow(self.rom.offsets.trainer_teams + 2 * (trainer_class - 1))

    @cached_property
    def starters(self) -> dict[str, tables.Species]:
        """By the map object that holds each."""
        by_name = {species.name: species for species in self.species.values()}
        return {
            ball: by_name[held] if isinstance(held, str) else self.species[self.data[held]]
            for ball, held in self.profile.starters.balls.items()
        }

    def dodges_balls(self, place: Map, species: tables.Species) -> bool:
        at = self.profile.uncatchable.get(place.name)
        return at is not None and self.data[at] == species.id

    def is_one_time(self, place: Map, species: tables.Species, level: int) -> bool:
        """Whether this is the Pokémon that waits on that map. Another of its species may be common."""
        return [self.data[at] for at in self.profile.one_time.get(place.name, ())] == [species.id, level]

    @cached_property
    def patches(self) -> frozenset[PatchName]:
        return frozenset(filter(None, changed_arithmetic(self.rom).values()))

    @cached_property
    def move_rules(self) -> dict[str, MoveRule]:
        """By the move's name."""
        return {move.name: tables.parse_move_rule(self.rom, move) for move in self.moves.values()}

    @cached_property
    def species(self) -> dict[int, tables.Species]:
        return tables.parse_species(self.rom)

    @cached_property
    def moves(self) -> dict[int, tables.Move]:
        return tables.parse_moves(self.rom)

    @cached_property
    def items(self) -> dict[int, tables.ItemKind]:
        return tables.parse_items(self.rom, self.moves, "sure_catches" in self.patches)

    @cached_property
    def items_by_name(self) -> dict[str, tables.ItemKind]:
        return {item.name: item for item in self.items.values()}

    @cached_property
    def type_chart(self) -> tuple[tuple[int, int, int], ...]:
        return tables.parse_type_chart(self.rom)

    @cached_property
    def type_names(self) -> dict[int, str]:
        used = {move.type for move in self.moves.values()}
        used.update(number for species in self.species.values() for number in species.types)
        used.update(number for row in self.type_chart for number in row[:2])
        return {number: tables.parse_type_name(self.rom, number) for number in sorted(used)}
