"""The character set, and the tables of species, moves, items and trainers, with names in CamelCase."""

import string
import struct
from functools import cached_property
from typing import Any

from cyoa_agent.core.view import ItemFacts, KnownMove
from cyoa_agent.games.gen3.profile import Gen3Profile
from cyoa_agent.levels.facts import ItemEffect
from cyoa_agent.levels.pokemon import ItemKind, Move, MoveSlot, Species, Tables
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
_TYPES = (
    *("Normal", "Fighting", "Flying", "Poison", "Ground", "Rock", "Bug", "Ghost", "Steel", "???"),
    *("Fire", "Water", "Grass", "Electric", "Psychic", "Ice", "Dragon", "Dark"),
)
_FIRST_SPECIAL_TYPE = _TYPES.index("Fire")
_SPECIES_COUNT, _MOVE_COUNT, _MAX_ITEM_COUNT, _TYPE_CHART_ROWS = 412, 355, 377, 111
_MAX_DESCRIPTION = 200
_TM_COUNT, _HM_COUNT = 50, 8
_BOSS_CLASSES = ("Leader", "EliteFour", "Champion")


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
        """The effects of moves and items, evolutions and learnsets are not read."""
        at = self._at
        species = (self._species(number) for number in range(1, _SPECIES_COUNT))
        items = {n: item for n in range(1, _MAX_ITEM_COUNT) if (item := self._item(n))}
        chart = (self._unpack("3B", at.type_chart + 3 * row) for row in range(_TYPE_CHART_ROWS))
        return Tables(
            species={each.id: each for each in species if each.name},  # Unused numbers have no name.
            moves={number: self._move(number) for number in range(1, _MOVE_COUNT)},
            items=items,
            items_by_name={item.name: item for item in items.values()},
            type_names=dict(enumerate(_TYPES)),
            # One row names no type: it sets apart the immunities that Foresight lifts.
            type_chart=tuple(row for row in chart if row[0] < len(_TYPES)),
            starters={},
            drinks=[],
            known_move=_known_move,
        )

    def _machine_moves(self) -> tuple[int, ...]:
        return self._unpack(f"{_TM_COUNT + _HM_COUNT}H", self._at.machine_moves)

    def hm_moves(self) -> list[Move]:
        return [self.tables.moves[number] for number in self._machine_moves()[_TM_COUNT:]]

    def _species(self, number: int) -> Species:
        at = self._at
        *base, first, second, catch_rate, growth_rate = self._unpack("9B10xB", at.species + 28 * number)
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
            evolutions=(),
            learnset=(),
        )

    def _move(self, number: int) -> Move:
        power, kind, percent, pp = self._unpack("x4B", self._at.moves + 12 * number)
        name = self._name(self._at.move_names + 13 * number, 13)
        return Move(number, name, "", power, kind, round((percent or 100) * 2.55), pp)

    def _item(self, number: int) -> ItemKind | None:
        """The record of an item that exists repeats its number."""
        start = self._at.items + 44 * number
        own_number, price, pocket = self._unpack("14xHH8xB", start)
        if own_number != number:
            return None
        is_key = self.profile.pockets[pocket - 1] == "key"
        return ItemKind(number, self._name(start, 14), price, is_key, ItemEffect())

    def item_facts(self, item: ItemKind) -> ItemFacts:
        [words] = self._unpack("20xI", self._at.items + 44 * item.id)
        description = decode(self._unpack(f"{_MAX_DESCRIPTION}s", words)[0])
        return ItemFacts(item.name, item.price, description=description.removesuffix("."))

    def level_at(self, species: Species, experience: int) -> int:
        needed = self._unpack("4x100I", self._at.experience + 404 * species.growth_rate)
        return max(1, sum(experience >= each for each in needed))

    def trainer(self, number: int) -> tuple[str, bool]:
        """Its title, and whether it is a boss."""
        start = self._at.trainers + 40 * number
        [class_number] = self._unpack("xB", start)
        kind, name = self._name(self._at.trainer_classes + 13 * class_number, 13), self._name(start + 4, 12)
        return kind if name == self.profile.rival else f"{kind} {name}", kind in _BOSS_CLASSES

    def top_level(self, trainer: int) -> int:
        """The highest level in its team. Not for a Battle Tower's trainer, whose team is not in the ROM."""
        flags, size, party = self._unpack("B31xB3xI", self._at.trainers + 40 * trainer)
        stride = 16 if flags & 1 else 8  # With moves of its own, a Pokémon's record is longer.
        return int(max(self._unpack("2xB", party + stride * n)[0] for n in range(size)))


def _known_move(slot: MoveSlot) -> KnownMove:
    move = slot.move
    facts = move.name, _TYPES[move.type], move.power, round(move.accuracy / 255, 2), slot.pp, slot.max_pp
    return KnownMove(*facts, is_special=move.type >= _FIRST_SPECIAL_TYPE)
