"""The character set, and the tables of species, moves, items and trainers, with names in CamelCase."""

import string
import struct
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import count, takewhile
from pathlib import Path
from typing import Any, Literal

from cyoa_agent.core.view import ItemFacts, KnownMove
from cyoa_agent.games.gen3.battle.effects import effect_of
from cyoa_agent.games.gen3.profile import Gen3Profile
from cyoa_agent.levels.facts import ItemEffect
from cyoa_agent.levels.forecast import known_move
from cyoa_agent.levels.pokemon import Evolution, ItemKind, Move, MoveSlot, Species, Tables
from cyoa_agent.support.data_files import read_data
from cyoa_agent.support.names import camel

END = 0xFF
_COMMAND, _BUTTON, _SYMBOL = 0xFC, 0xF8, 0xF9
_ARGUMENT_COUNTS = dict.fromkeys((1, 2, 3, 5, 6, 8, 12, 13, 14, 17, 18, 19, 20), 1) | {4: 3, 11: 2, 16: 2}
_BUTTONS = dict(enumerate(("A", "B", "L", "R", "START", "SELECT", "↑", "↓", "←", "→", "↕", "↔", "+")))
_SYMBOLS = dict(enumerate(("↑", "↓", "←", "→", "+", "Lv", "PP", "ID", "No", "_", *"123456789()")))
_CHARACTERS = {
    **dict(
        enumerate(f"{string.digits}!?.-·…“”''♂♀₽,×/{string.ascii_uppercase}{string.ascii_lowercase}▶:", 0xA1)
    ),
    **dict(enumerate("ÄÖÜäöü", 0xF1)),
    **dict(enumerate(("PO", "Ké", "BL", "OC", "K"), 0x55)),
    **dict(enumerate("↑↓←→", 0x79)),
    **dict.fromkeys((0x00, 0xFA, 0xFB, 0xFE), " "),
    **{0x06: "É", 0x1B: "é", 0x2D: "&", 0x2E: "+", 0x34: "Lv", 0x35: "=", 0x36: ";", 0x53: "PK", 0x54: "MN"},
    **{0x5B: "%", 0x5C: "(", 0x5D: ")", 0x85: "<", 0x86: ">"},
}


def decode(data: bytes) -> str:
    """The text up to its terminator, on one line, without its colours and pauses."""
    parts, codes = [], iter(data)
    for code in codes:
        if code == END:
            break
        if code == _COMMAND:
            for _ in range(_ARGUMENT_COUNTS.get(next(codes, 0), 0)):
                next(codes, 0)
        elif code in (_BUTTON, _SYMBOL):
            parts.append((_BUTTONS if code == _BUTTON else _SYMBOLS).get(next(codes, 0), ""))
        else:
            parts.append(_CHARACTERS.get(code, ""))
    return " ".join("".join(parts).split())


ROM_START = 0x08000000
STATS = ("hp", "attack", "defense", "speed", "special_attack", "special_defense")
TYPES = (
    *("Normal", "Fighting", "Flying", "Poison", "Ground", "Rock", "Bug", "Ghost", "Steel", "???"),
    *("Fire", "Water", "Grass", "Electric", "Psychic", "Ice", "Dragon", "Dark"),
)
FIRST_SPECIAL_TYPE = TYPES.index("Fire")
_SPECIES_COUNT, _MOVE_COUNT, _MAX_ITEM_COUNT, _TYPE_CHART_ROWS = 412, 355, 377, 111
_MAX_DESCRIPTION = 200
_TM_COUNT, _HM_COUNT = 50, 8
_BOSS_CLASSES = ("Leader", "EliteFour", "Champion")
_ABILITY_COUNT = 78
_REACHES: dict[int, Literal["chosen", "foes", "all"]] = {0: "chosen", 8: "foes", 32: "all"}
_BY_ITEM, _TRADED_WITH, _BY_LEVEL = 7, 6, (4, *range(8, 15))
_OTHER_EVOLUTIONS = {
    1: "by friendship",
    2: "by friendship, by day",
    3: "by friendship, at night",
    15: "by beauty",
}


@cache
def _data(name: str) -> Any:
    return read_data(Path(__file__).parent / "data" / name)


class Gen3Rom:
    def __init__(self, data: bytes, profile: Gen3Profile) -> None:
        self.data, self.profile = data, profile
        self._at = profile.addresses

    def _unpack(self, layout: str, address: int) -> tuple[Any, ...]:
        return struct.unpack_from(f"<{layout}", self.data, address - ROM_START)

    def _name(self, address: int, size: int) -> str:
        return camel(decode(self._unpack(f"{size}s", address)[0]))

    @cached_property
    def tables(self) -> Tables:
        at = self._at
        species = (self._species(number) for number in range(1, _SPECIES_COUNT))
        items, descriptions = self._items, self.profile.symbols["gAbilityDescriptionPointers"]
        chart = (self._unpack("3B", at.type_chart + 3 * row) for row in range(_TYPE_CHART_ROWS))
        return Tables(
            species={each.id: each for each in species if each.name},  # Unused numbers have no name.
            moves=self._moves,
            items=items,
            items_by_name={item.name: item for item in items.values()},
            type_names=dict(enumerate(TYPES)),
            # One row names no type: it sets apart the immunities that Foresight lifts.
            type_chart=tuple(row for row in chart if row[0] < len(TYPES)),
            starters={},
            drinks=[],
            known_move=_known_move,
            abilities={
                name: self._words(descriptions + 4 * n) for n, name in enumerate(self.ability_names) if n
            },
        )

    def _words(self, pointer: int) -> str:
        [address] = self._unpack("I", pointer)
        return decode(self._unpack(f"{_MAX_DESCRIPTION}s", address)[0]).removesuffix(".")

    @cached_property
    def ability_names(self) -> list[str]:
        start = self.profile.symbols["gAbilityNames"]
        return [self._name(start + 13 * number, 13) for number in range(_ABILITY_COUNT)]

    @cached_property
    def _moves(self) -> dict[int, Move]:
        return {number: self._move(number) for number in range(1, _MOVE_COUNT)}

    @cached_property
    def _items(self) -> dict[int, ItemKind]:
        return {n: item for n in range(1, _MAX_ITEM_COUNT) if (item := self._item(n))}

    def _machine_moves(self) -> tuple[int, ...]:
        return self._unpack(f"{_TM_COUNT + _HM_COUNT}H", self._at.machine_moves)

    def hm_moves(self) -> list[Move]:
        return [self.tables.moves[number] for number in self._machine_moves()[_TM_COUNT:]]

    def _species(self, number: int) -> Species:
        at = self._at
        *base, first, second, catch_rate, growth_rate = self._unpack("9B10xB", at.species + 28 * number)
        abilities = self._unpack("22x2B", at.species + 28 * number)
        [learnable] = self._unpack("Q", at.learnsets + 8 * number)
        return Species(
            id=number,
            number=self._unpack("H", at.dex_numbers + 2 * (number - 1))[0],
            name=self._name(at.species_names + 11 * number, 11),
            base=dict(zip(STATS, base, strict=True)),
            types=tuple(dict.fromkeys((first, second))),
            catch_rate=catch_rate,
            growth_rate=growth_rate,
            machines=frozenset(
                move for bit, move in enumerate(self._machine_moves()) if learnable >> bit & 1
            ),
            evolutions=tuple(self._evolutions(number)),
            learnset=self._learnset(number),
            abilities=tuple(dict.fromkeys(self.ability_names[each] for each in abilities if each)),
        )

    def _evolutions(self, number: int) -> Iterator[Evolution]:
        start = self.profile.symbols["gEvolutionTable"] + 40 * number
        for method, detail, into in (self._unpack("3H", start + 8 * n) for n in range(5)):
            if method in _BY_LEVEL:
                yield Evolution(into, level=detail)
            elif method == _BY_ITEM:
                yield Evolution(into, item=detail)
            elif method == _TRADED_WITH:
                yield Evolution(into, how=f"by trade, holding {self._items[detail].name}")
            elif method:
                yield Evolution(into, how=_OTHER_EVOLUTIONS.get(method, "by trade"))

    def _learnset(self, number: int) -> tuple[tuple[int, int], ...]:
        """An entry has the level above nine bits of move."""
        [start] = self._unpack("I", self.profile.symbols["gLevelUpLearnsets"] + 4 * number)
        entries = (self._unpack("H", address)[0] for address in count(start, 2))
        return tuple(divmod(entry, 512) for entry in takewhile(lambda entry: entry != 0xFFFF, entries))

    def wild_items(self, species: Species) -> list[tuple[ItemKind, float]]:
        """What a wild one may hold, with the chance of each."""
        common, rare = self._unpack("12x2H", self._at.species + 28 * species.id)
        chances = {common: 1.0} if common == rare else {common: 0.5, rare: 0.05}
        return [(self._items[number], chance) for number, chance in chances.items() if number]

    def weight(self, species: Species) -> int:
        """In tenths of a kilogram."""
        return int(self._unpack("14xH", self.profile.symbols["gPokedexEntries"] + 36 * species.number)[0])

    def _move(self, number: int) -> Move:
        effect, power, kind, percent, pp, chance, aim, priority = self._unpack(
            "7Bb", self._at.moves + 12 * number
        )
        effects = _data("move_effects.yaml")
        return Move(
            id=number,
            name=self._name(self._at.move_names + 13 * number, 13),
            effect=effects["kinds"][effect],
            power=power,
            type=kind,
            accuracy=round((percent or 100) * 2.55),
            pp=pp,
            does=effects["words"].get(effects["kinds"][effect], ""),
            chance=chance / 100,
            priority=priority,
            reach=_REACHES.get(aim, "unaimed"),
        )

    def move_slots(self, numbers: Sequence[int], pps: Sequence[int], pp_ups: int) -> tuple[MoveSlot, ...]:
        """`pp_ups` has two bits for each move."""
        moves = enumerate(map(self._moves.get, numbers))
        return tuple(MoveSlot(m, pps[n], m.pp * (5 + (pp_ups >> 2 * n & 3)) // 5) for n, m in moves if m)

    def _item(self, number: int) -> ItemKind | None:
        """The record of an item that exists repeats its number."""
        start, known = self._at.items + 44 * number, _data("items.yaml")
        own_number, price, held, amount, pocket_number = self._unpack("14xHHBB6xB", start)
        if own_number != number:
            return None
        name, pocket = self._name(start, 14), self.profile.pockets[pocket_number - 1] or "items"
        effect, teaches = ItemEffect(**known["uses"].get(name, {})), None
        if pocket == "machine":
            index = int(name[2:]) - 1 + _TM_COUNT * name.startswith("HM")
            effect, teaches = ItemEffect(role="machine"), self._moves[self._machine_moves()[index]]
        is_key = pocket == "key" or name.startswith("HM")
        facts = pocket, self._words(start + 20), known["held"][held], amount
        return ItemKind(number, name, price, is_key, effect, teaches, *facts)

    def item_facts(self, item: ItemKind) -> ItemFacts:
        return ItemFacts(item.name, item.price, description=item.description)

    def experience_by_level(self, species: Species) -> tuple[int, ...]:
        """At the start of each level, from the first."""
        return self._unpack("4x100I", self._at.experience + 404 * species.growth_rate)

    def level_at(self, species: Species, experience: int) -> int:
        return max(1, sum(experience >= each for each in self.experience_by_level(species)))

    def _class_and_name(self, trainer: int) -> tuple[str, str]:
        start = self._at.trainers + 40 * trainer
        [class_number] = self._unpack("xB", start)
        return self._name(self._at.trainer_classes + 13 * class_number, 13), self._name(start + 4, 12)

    def trainer(self, number: int) -> tuple[str, bool]:
        """Its title, and whether it is a boss."""
        kind, name = self._class_and_name(number)
        return kind if name == self.profile.rival else f"{kind} {name}", kind in _BOSS_CLASSES

    def trainer_name(self, number: int) -> str:
        """As Generation 1 has it: a boss by name, and anyone else by class."""
        kind, name = self._class_and_name(number)
        if name == self.profile.rival:
            return "Rival"
        return name if kind in (*_BOSS_CLASSES, "Boss") else kind

    def top_level(self, trainer: int) -> int:
        """The highest level in its team. Not for a Battle Tower's trainer, whose team is not in the ROM."""
        flags, size, party = self._unpack("B31xB3xI", self._at.trainers + 40 * trainer)
        stride = 16 if flags & 1 else 8  # With moves of its own, a Pokémon's record is longer.
        return int(max(self._unpack("2xB", party + stride * n)[0] for n in range(size)))


@lru_cache(maxsize=1024)
def _known_move(slot: MoveSlot) -> KnownMove:
    kind = slot.move.type
    return known_move(slot, TYPES[kind], kind >= FIRST_SPECIAL_TYPE, effect_of(slot.move))
