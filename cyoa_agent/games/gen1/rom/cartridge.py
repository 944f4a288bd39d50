"""A supported ROM with its profile. Tables are parsed when first asked for."""

from functools import cached_property
from pathlib import Path

from cyoa_agent.core.view import KnownMove
from cyoa_agent.games.gen1.mechanics.effects import effect_of
from cyoa_agent.games.gen1.profile.schema import Profile
from cyoa_agent.games.gen1.profile.sections import MoveRule, PatchName
from cyoa_agent.games.gen1.rom import tables
from cyoa_agent.games.gen1.rom.maps import Gen1Map, Tileset, parse_map, parse_tileset
from cyoa_agent.games.gen1.rom.routines import changed_arithmetic
from cyoa_agent.games.gen1.rom.tables import BANK, Rom, from_bcd, offset
from cyoa_agent.levels.facts import Flag
from cyoa_agent.levels.pokemon import ItemKind, Move, MoveSlot, Species, Tables
from cyoa_agent.levels.world.maps import MapObject
from cyoa_agent.support.caching import owned_cache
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
        self._maps: dict[int, Gen1Map] = {}

    def map(self, which: int | str) -> Gen1Map:
        number = self.map_ids[which] if isinstance(which, str) else which
        if number not in self._maps:
            self._maps[number] = parse_map(self.rom, number, self._tilesets, self.trainer_classes)
        return self._maps[number]

    def script_of(self, place: Gen1Map, thing: MapObject, text_pointers: int = 0) -> str:
        """An object's built-in script, `nurse` or `mart`, if any. `text_pointers` replaces the map's own."""
        if not thing.text:
            return ""
        name: str = self.profile.text_scripts.get(self.data[self._text_of(place, thing, text_pointers)], "")
        return name

    def stock_of(self, place: Gen1Map, clerk: MapObject, text_pointers: int) -> list[ItemKind]:
        """A clerk's text is the mart's code, a count and the items."""
        text = self._text_of(place, clerk, text_pointers)
        return [self.items[item] for item in self.data[text + 2 : text + 2 + self.data[text + 1]]]

    def beaten_flag(self, place: Gen1Map, trainer: MapObject) -> Flag | None:
        """From the trainer header that its text loads. One with a script of its own has none."""
        text = self._text_of(place, trainer)
        if self.data[text : text + 2] != _RUN_AND_LOAD_HL or not BANK <= self.rom.word(text + 2) < 2 * BANK:
            return None
        header = offset(place.bank, self.rom.word(text + 2))
        bit, flags = self.data[header], self.rom.word(header + 2)
        is_header = 0 <= flags - self.profile.ram["events"] < self.profile.sizes.events
        return (flags + bit // 8, 1 << bit % 8) if is_header else None

    def _text_of(self, place: Gen1Map, thing: MapObject, text_pointers: int = 0) -> int:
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
    def starters(self) -> dict[str, Species]:
        """By the map object that holds each."""
        by_name = {species.name: species for species in self.species.values()}
        return {
            ball: by_name[held] if isinstance(held, str) else self.species[self.data[held]]
            for ball, held in self.profile.starters.balls.items()
        }

    def dodges_balls(self, place: Gen1Map, species: Species) -> bool:
        at = self.profile.uncatchable.get(place.name)
        return at is not None and self.data[at] == species.id

    def is_one_time(self, place: Gen1Map, species: Species, level: int) -> bool:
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
    def species(self) -> dict[int, Species]:
        return tables.parse_species(self.rom)

    @cached_property
    def moves(self) -> dict[int, Move]:
        return tables.parse_moves(self.rom)

    @cached_property
    def items(self) -> dict[int, ItemKind]:
        return tables.parse_items(self.rom, self.moves, "sure_catches" in self.patches)

    @cached_property
    def items_by_name(self) -> dict[str, ItemKind]:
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

    @cached_property
    def tables(self) -> Tables:
        start = self.rom.offsets.drinks or 0
        drinks = (self.data[start + 4 * n :][:4] for n in range(self.profile.sizes.drinks))
        return Tables(
            species=self.species,
            moves=self.moves,
            items=self.items,
            items_by_name=self.items_by_name,
            type_names=self.type_names,
            type_chart=self.type_chart,
            starters=self.starters,
            drinks=[(self.items[record[0]], from_bcd(record[1:])) for record in drinks],
            known_move=self.known_move,
        )

    @owned_cache(maxsize=1024)
    def known_move(self, slot: MoveSlot) -> KnownMove:
        move = slot.move
        effect = effect_of(move.effect)
        return KnownMove(
            name=move.name,
            type=self.type_names[move.type],
            power=move.power,
            accuracy=round(move.accuracy / 255, 2),
            pp=slot.pp,
            max_pp=slot.max_pp,
            effect=effect.name,
            is_special=move.type >= self.profile.sizes.first_special_type,
            two_turn=effect.two_turn,
            recharges=effect.recharges,
            recoil=effect.recoil,
            max_hits=effect.hits[-1][0],
        )
