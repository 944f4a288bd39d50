"""A supported ROM's maps, species, moves, types and items. Each is parsed when first asked for."""

from collections.abc import Iterator
from functools import cached_property

from cyoa_agent.core.view import KnownMove
from cyoa_agent.games.gen1.mechanics.damage import STATS, Rules, effect_of
from cyoa_agent.games.gen1.profile.schema import Profile
from cyoa_agent.games.gen1.profile.sections import MoveRule, PatchName
from cyoa_agent.games.gen1.rom.maps import Gen1Map, Tileset, parse_map
from cyoa_agent.games.gen1.rom.reader import BANK, Rom, chunks, from_bcd, offset
from cyoa_agent.levels.facts import Flag, ItemEffect
from cyoa_agent.levels.forecast import known_move
from cyoa_agent.levels.pokemon import Evolution, ItemKind, Move, MoveSlot, Species, Tables
from cyoa_agent.levels.world.maps import MapObject
from cyoa_agent.support.caching import owned_cache
from cyoa_agent.support.names import camel

_RUN_AND_LOAD_HL = b"\x08\x21"
"""The text command that runs code, and the opcode of `ld hl`."""
_BASE_STATS_SIZE, _SPECIES_NAME_SIZE = 28, 10
_BY_LEVEL, _BY_ITEM = 1, 2


class Cartridge(Rom):
    def __init__(self, data: bytes, profile: Profile) -> None:
        super().__init__(data, profile)
        self.map_ids: dict[str, int] = {name: n for n, name in enumerate(profile.map_names) if name}
        self._maps: dict[int, Gen1Map] = {}

    def map(self, which: int | str) -> Gen1Map:
        number = self.map_ids[which] if isinstance(which, str) else which
        if number not in self._maps:
            self._maps[number] = parse_map(self, number, self._tilesets, self.trainer_classes)
        return self._maps[number]

    @cached_property
    def _tilesets(self) -> list[Tileset]:
        return [Tileset(self, number) for number in range(self.sizes.tilesets)]

    def text_of(self, place: Gen1Map, thing: MapObject, text_pointers: int = 0) -> int:
        """The offset of an object's text. `text_pointers` replaces the map's own table."""
        bank, table = place.record.bank, text_pointers or place.record.text_pointers
        return offset(bank, self.word(offset(bank, table + 2 * (thing.text - 1))))

    def script_of(self, place: Gen1Map, thing: MapObject, text_pointers: int = 0) -> str:
        """An object's built-in script, `nurse` or `mart`, if any."""
        if not thing.text:
            return ""
        return self.profile.text_scripts.get(self.data[self.text_of(place, thing, text_pointers)]) or ""

    def beaten_flag(self, place: Gen1Map, trainer: MapObject) -> Flag | None:
        """From the trainer header that its text loads. One with a script of its own has none."""
        text = self.text_of(place, trainer)
        if self.read(text, 2) != _RUN_AND_LOAD_HL or not BANK <= self.word(text + 2) < 2 * BANK:
            return None
        header = offset(place.record.bank, self.word(text + 2))
        bit, flags = self.data[header], self.word(header + 2)
        is_header = 0 <= flags - self.profile.ram["events"] < self.sizes.events
        return (flags + bit // 8, 1 << bit % 8) if is_header else None

    def dodges_balls(self, place: Gen1Map, species: Species) -> bool:
        return species.id in self.read(self.profile.uncatchable.get(place.name), 1)

    def is_one_time(self, place: Gen1Map, species: Species, level: int) -> bool:
        """Whether this is the Pokémon that waits on that map. Another of its species may be common."""
        return [self.data[at] for at in self.profile.one_time.get(place.name, ())] == [species.id, level]

    def wild_table(self, number: int) -> int:
        """The ROM offset of a map's wild Pokémon. Maps may share them."""
        assert self.profile.save
        return self.follow(self.profile.save.wild_pokemon + 2 * number)

    def wild_pokemon(self, number: int) -> list[bytes]:
        """A map's grass and its water: the encounter rate and, unless that is 0, ten levels and species."""
        place, tables = self.wild_table(number), []
        for _ in ("grass", "water"):
            tables.append(self.read(place, 21 if self.data[place] else 1))
            place += len(tables[-1])
        return tables

    @cached_property
    def trainer_classes(self) -> list[str]:
        """Their names, starting with class 1."""
        names = self.strings(self.offsets.trainer_names, self.sizes.trainer_classes)
        return list(self.profile.trainer_names or map(camel, names))

    def teams_of(self, trainer_class: int) -> int:
        """The ROM offset of the first team of a class, which counts from 1."""
        assert self.offsets.trainer_teams is not None
        return self.follow(self.offsets.trainer_teams + 2 * (trainer_class - 1))

    @cached_property
    def changed_arithmetic(self) -> dict[str, PatchName | None]:
        """Each battle routine that is not the original's, with the patch that it is, if that is known."""
        if not (known := self.profile.fingerprint):
            return {}
        patches = {(patch.routine, patch.digest): name for name, patch in known.patches.items()}
        changed = known.changed(known.arithmetic, self.data)
        return {routine: patches.get((routine, digest)) for routine, digest in changed.items()}

    @cached_property
    def patches(self) -> frozenset[PatchName]:
        return frozenset(filter(None, self.changed_arithmetic.values()))

    @cached_property
    def battle_rules(self) -> Rules:
        moves = {move.name: self._move_rule(move) for move in self.moves.values()}
        return Rules(self.type_chart, self.sizes.first_special_type, self.type_names, moves, self.patches)

    def _move_rule(self, move: Move) -> MoveRule:
        """A move with the effect `special_damage` that the game does not know by its id acts as Psywave."""
        rule = self.profile.move_rules.get(move.id) or MoveRule()
        fixed = rule.fixed
        if fixed != "counter":
            fixed = (fixed or "random") if move.effect == "special_damage" else None
        high_critical = move.id in self.until(self.offsets.high_critical_moves)
        return rule.model_copy(update={"high_critical": high_critical, "fixed": fixed})

    @cached_property
    def moves(self) -> dict[int, Move]:
        effects, moves = self.profile.move_effects, {}
        for number, name in enumerate(self.strings(self.offsets.move_names, self.sizes.moves), 1):
            _, effect, power, move_type, accuracy, pp = self.read(self.offsets.moves + 6 * (number - 1), 6)
            if effects[effect] == "special_damage":  # Night Shade is listed with none, as if it did no harm.
                power = max(power, 1)
            moves[number] = Move(number, camel(name), effects[effect] or "", power, move_type, accuracy, pp)
        return moves

    @cached_property
    def type_chart(self) -> tuple[tuple[int, int, int], ...]:
        return tuple((row[0], row[1], row[2]) for row in self.table(self.offsets.type_chart, 3))

    @cached_property
    def type_names(self) -> dict[int, str]:
        used = {move.type for move in self.moves.values()}
        used.update(number for species in self.species.values() for number in species.types)
        used.update(number for row in self.type_chart for number in row[:2])
        places = {number: self.follow(self.offsets.type_names + 2 * number) for number in sorted(used)}
        return {number: camel(self.strings(place, 1)[0]) for number, place in places.items()}

    @cached_property
    def _machine_moves(self) -> bytes:
        """The moves of the TMs and then of the HMs."""
        return self.read(self.offsets.machines, self.sizes.tms + self.sizes.hms)

    @cached_property
    def species(self) -> dict[int, Species]:
        """By the game's internal id, which is not the Pokédex number."""
        numbers = enumerate(self.read(self.offsets.dex_order, self.sizes.species), 1)
        return {species_id: self._species(species_id, number) for species_id, number in numbers if number}

    def species_name(self, species_id: int) -> bytes:
        """In the game's character set."""
        place = self.offsets.species_names + _SPECIES_NAME_SIZE * (species_id - 1)
        return self.read(place, _SPECIES_NAME_SIZE)

    def _species(self, species_id: int, number: int) -> Species:
        place = self.offsets.base_stats + _BASE_STATS_SIZE * (number - 1)
        if number == self.sizes.dex:
            place = self.offsets.last_base_stats or place
        record = self.read(place, _BASE_STATS_SIZE)
        teachable = int.from_bytes(record[20:27], "little")
        evolutions, learnset = self._growth(self.follow(self.offsets.growth + 2 * (species_id - 1)))
        return Species(
            id=species_id,
            number=number,
            name=camel(self.string(self.species_name(species_id))),
            base=dict(zip(STATS, record[1:6], strict=True)),
            types=tuple(dict.fromkeys(record[6:8])),
            catch_rate=record[8],
            growth_rate=record[19],
            machines=frozenset(move for bit, move in enumerate(self._machine_moves) if teachable >> bit & 1),
            evolutions=evolutions,
            learnset=(*((1, move) for move in record[15:19] if move), *learnset),
        )

    def _growth(self, place: int) -> tuple[tuple[Evolution, ...], list[tuple[int, int]]]:
        evolutions = []
        while method := self.data[place]:
            size = 4 if method == _BY_ITEM else 3
            detail, into = self.data[place + 1], self.data[place + size - 1]
            level, item = (detail if method == _BY_LEVEL else None), (detail if method == _BY_ITEM else None)
            evolutions.append(Evolution(into, level, item))
            place += size
        pairs = self.until(place + 1, 0)
        return tuple(evolutions), list(zip(pairs[::2], pairs[1::2], strict=True))

    @cached_property
    def items(self) -> dict[int, ItemKind]:
        return {item.id: item for item in (*self._named_items(), *self._machines())}

    def _named_items(self) -> Iterator[ItemKind]:
        for index, name in enumerate(map(camel, self.strings(self.offsets.item_names, self.sizes.items))):
            effect = self.profile.items.get(name) or ItemEffect()
            if effect.role == "ball" and "sure_catches" in self.patches:
                effect = effect.model_copy(update={"sure": True})
            key = bool(self.data[self.offsets.key_items + index // 8] >> index % 8 & 1)
            price = from_bcd(self.read(self.offsets.item_prices + 3 * index, 3))
            yield ItemKind(index + 1, name or "Unknown", price, key, effect)

    def _machines(self) -> Iterator[ItemKind]:
        """The TMs' prices are in thousands, with two to a byte."""
        sizes, effect = self.sizes, ItemEffect(role="machine")
        moves = [self.moves[number] for number in self._machine_moves]
        digits = self.read(self.offsets.machine_prices, sizes.tms).hex().ljust(sizes.tms, "0")
        for index, move in enumerate(moves[: sizes.tms]):
            number, price = sizes.first_hm + sizes.hms + index, 1000 * int(digits[index], 16)
            yield ItemKind(number, f"TM{index + 1:02}", price, False, effect, move)
        for index, move in enumerate(moves[sizes.tms :]):
            yield ItemKind(sizes.first_hm + index, f"HM{index + 1:02}", 0, True, effect, move)

    @cached_property
    def species_by_name(self) -> dict[str, Species]:
        return {species.name: species for species in self.species.values()}

    @cached_property
    def tables(self) -> Tables:
        drinks = chunks(self.read(self.offsets.drinks, 4 * self.sizes.drinks), 4)
        return Tables(
            species=self.species,
            moves=self.moves,
            items=self.items,
            items_by_name={item.name: item for item in self.items.values()},
            type_names=self.type_names,
            type_chart=self.type_chart,
            starters={
                ball: self.species_by_name[held] if isinstance(held, str) else self.species[self.data[held]]
                for ball, held in self.profile.starters.balls.items()
            },
            drinks=[(self.items[record[0]], from_bcd(record[1:])) for record in drinks],
            known_move=self.known_move,
        )

    @owned_cache(maxsize=1024)
    def known_move(self, slot: MoveSlot) -> KnownMove:
        kind, effect = slot.move.type, effect_of(slot.move.effect)
        if effect.two_turn and self.battle_rules.rule_for(slot.move).dodges:
            effect = effect._replace(dodges=True)
        return known_move(slot, self.type_names[kind], kind >= self.sizes.first_special_type, effect)
