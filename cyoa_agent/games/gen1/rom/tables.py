"""Reading a ROM's bytes, and its tables of species, moves, types and items."""

from collections.abc import Iterable, Iterator, Mapping

from cyoa_agent.games.gen1.profile.schema import Profile
from cyoa_agent.games.gen1.profile.sections import MoveRule
from cyoa_agent.levels.facts import ItemEffect
from cyoa_agent.levels.pokemon import Evolution, ItemKind, Move, Species
from cyoa_agent.support.names import camel

BANK = 0x4000
END = 0xFF


def offset(bank: int, address: int) -> int:
    """The file offset of an address, as seen with `bank` switched in."""
    return address if address < BANK else max(bank, 1) * BANK + address - BANK


def from_bcd(digits: bytes) -> int:
    return sum((byte // 16 * 10 + byte % 16) * 100**power for power, byte in enumerate(reversed(digits)))


class Charmap:
    def __init__(self, profile: Profile) -> None:
        charmap = profile.charmap
        self.end = charmap.end
        self._table = dict.fromkeys(range(256), " ")
        for first, characters in charmap.runs.items():
            self._table.update(enumerate(characters, first))

    def decode(self, codes: Iterable[int]) -> str:
        """The text of a row of tiles."""
        return bytes(codes).decode("latin-1").translate(self._table)

    def string(self, codes: bytes) -> str:
        """The text up to the terminator."""
        return self.decode(codes.partition(bytes([self.end]))[0])


class Rom:
    def __init__(self, data: bytes, profile: Profile) -> None:
        self.data = data
        self.profile = profile
        self.offsets = profile.rom
        self.charmap = Charmap(profile)

    def word(self, place: int) -> int:
        return self.data[place] | self.data[place + 1] << 8

    def follow(self, place: int) -> int:
        """Where the pointer at `place` leads, within its own bank."""
        return offset(place // BANK, self.word(place))

    def until(self, place: int, end: int = END) -> bytes:
        return self.data[place : self.data.index(end, place)]

    def records(self, place: int | None, size: int) -> Iterator[bytes]:
        """The fixed-size records of a list that ends at 0xFF. A table that the cartridge lacks is empty."""
        while place is not None and self.data[place] != END:
            yield self.data[place : place + size]
            place += size

    def table(self, place: int | None, size: int) -> list[bytes]:
        return list(self.records(place, size))

    def strings(self, place: int, count: int) -> list[str]:
        found = []
        for _ in range(count):
            codes = self.until(place, self.charmap.end)
            found.append(self.charmap.decode(codes))
            place += len(codes) + 1
        return found


STATS: tuple[str, ...] = ("hp", "attack", "defense", "speed", "special")
_BASE_STATS_SIZE = 28
_SPECIES_NAME_SIZE = 10
_BY_LEVEL, _BY_ITEM = 1, 2
_ORDINARY_MOVE = MoveRule()
_NO_EFFECT = ItemEffect()
_MACHINE = ItemEffect(role="machine")


def parse_moves(rom: Rom) -> dict[int, Move]:
    effects = rom.profile.move_effects
    moves = {}
    for index, name in enumerate(rom.strings(rom.offsets.move_names, rom.profile.sizes.moves)):
        place = rom.offsets.moves + 6 * index
        _, effect, power, move_type, accuracy, pp = rom.data[place : place + 6]
        moves[index + 1] = Move(index + 1, camel(name), effects[effect] or "", power, move_type, accuracy, pp)
    return moves


def parse_move_rule(rom: Rom, move: Move) -> MoveRule:
    """A move with the effect `special_damage` that the game does not know by its id acts as Psywave."""
    rule = rom.profile.move_rules.get(move.id, _ORDINARY_MOVE)
    fixed = rule.fixed
    if fixed != "counter":
        fixed = (fixed or "random") if move.effect == "special_damage" else None
    high_critical = bytes([move.id]) in rom.table(rom.offsets.high_critical_moves, 1)
    return MoveRule(high_critical=high_critical, priority=rule.priority, fixed=fixed)


def parse_type_name(rom: Rom, number: int) -> str:
    place = rom.follow(rom.offsets.type_names + 2 * number)
    return camel(rom.charmap.decode(rom.until(place, rom.charmap.end)))


def parse_type_chart(rom: Rom) -> tuple[tuple[int, int, int], ...]:
    """Attacking type, defending type and tenths of damage, in the order that the game applies them."""
    return tuple((row[0], row[1], row[2]) for row in rom.table(rom.offsets.type_chart, 3))


def _machine_moves(rom: Rom) -> bytes:
    """The moves of the TMs and then of the HMs."""
    place = rom.offsets.machines
    if place is None:
        return b""
    return rom.data[place : place + rom.profile.sizes.tms + rom.profile.sizes.hms]


def parse_species(rom: Rom) -> dict[int, Species]:
    """By the game's internal id, which is not the Pokédex number."""
    tables, machines, found = rom.offsets, _machine_moves(rom), {}
    for index in range(rom.profile.sizes.species):
        number = rom.data[tables.dex_order + index]
        if not number:
            continue
        place = tables.base_stats + _BASE_STATS_SIZE * (number - 1)
        if number == rom.profile.sizes.dex:
            place = tables.last_base_stats or place
        record = rom.data[place : place + _BASE_STATS_SIZE]
        name = tables.species_names + _SPECIES_NAME_SIZE * index
        teachable = int.from_bytes(record[20:27], "little")
        evolutions, learnset = _parse_growth(rom, rom.follow(tables.growth + 2 * index))
        found[index + 1] = Species(
            id=index + 1,
            number=number,
            name=camel(rom.charmap.string(rom.data[name : name + _SPECIES_NAME_SIZE])),
            base=dict(zip(STATS, record[1:6], strict=True)),
            types=tuple(dict.fromkeys(record[6:8])),
            catch_rate=record[8],
            growth_rate=record[19],
            machines=frozenset(move for bit, move in enumerate(machines) if teachable >> bit & 1),
            evolutions=evolutions,
            learnset=(*((1, move) for move in record[15:19] if move), *learnset),
        )
    return found


def _parse_growth(rom: Rom, place: int) -> tuple[tuple[Evolution, ...], list[tuple[int, int]]]:
    evolutions = []
    while method := rom.data[place]:
        size = 4 if method == _BY_ITEM else 3
        detail, into = rom.data[place + 1], rom.data[place + size - 1]
        level, item = (detail if method == _BY_LEVEL else None), (detail if method == _BY_ITEM else None)
        evolutions.append(Evolution(into, level, item))
        place += size
    pairs = rom.until(place + 1, 0)
    return tuple(evolutions), list(zip(pairs[::2], pairs[1::2], strict=True))


def parse_items(rom: Rom, moves: Mapping[int, Move], sure_catches: bool) -> dict[int, ItemKind]:
    tables, items = rom.offsets, {}
    for index, text in enumerate(rom.strings(rom.offsets.item_names, rom.profile.sizes.items)):
        name, price = camel(text), tables.item_prices + 3 * index
        effect = rom.profile.items.get(name, _NO_EFFECT)
        if sure_catches and effect.role == "ball":
            effect = effect.model_copy(update={"sure": True})
        key = bool(rom.data[tables.key_items + index // 8] >> index % 8 & 1)
        cost = from_bcd(rom.data[price : price + 3])
        items[index + 1] = ItemKind(index + 1, name or "Unknown", cost, key, effect)
    return items | {item.id: item for item in _parse_machines(rom, moves)}


def _parse_machines(rom: Rom, moves: Mapping[int, Move]) -> Iterator[ItemKind]:
    sizes, prices = rom.profile.sizes, rom.offsets.machine_prices
    for index, move in enumerate(_machine_moves(rom)):
        if index < sizes.tms:
            thousands = 0 if prices is None else rom.data[prices + index // 2] >> (0 if index % 2 else 4) & 15
            number, name = sizes.first_hm + sizes.hms + index, f"TM{index + 1:02}"
            yield ItemKind(number, name, 1000 * thousands, False, _MACHINE, teaches=moves[move])
        else:
            hm = index - sizes.tms
            yield ItemKind(sizes.first_hm + hm, f"HM{hm + 1:02}", 0, True, _MACHINE, teaches=moves[move])
