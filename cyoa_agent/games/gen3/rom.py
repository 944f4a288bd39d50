"""The ROM's tables of species, moves, types, items and trainers. Names are the game's own, in CamelCase."""

import struct
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cyoa_agent.core.view import ItemFacts, KnownMove
from cyoa_agent.games.gen3.profile import Gen3Profile
from cyoa_agent.games.gen3.text import decode
from cyoa_agent.support.names import camel

ROM_START = 0x08000000
STATS = ("hp", "attack", "defense", "speed", "special_attack", "special_defense")
_TYPES = (
    *("Normal", "Fighting", "Flying", "Poison", "Ground", "Rock", "Bug", "Ghost", "Steel", "???"),
    *("Fire", "Water", "Grass", "Electric", "Psychic", "Ice", "Dragon", "Dark"),
)
_FIRST_SPECIAL_TYPE = _TYPES.index("Fire")
_SPECIES_COUNT, _MOVE_COUNT, _MAX_ITEM_COUNT, _TYPE_CHART_ROWS = 412, 355, 377, 111
_MAX_DESCRIPTION = 200
_HMS = range(50, 58)
_BOSS_CLASSES = ("Leader", "EliteFour", "Champion")


@dataclass(frozen=True, slots=True)
class Gen3Species:
    name: str
    number: int
    """In the National Pokédex."""
    types: tuple[str, ...]
    base: dict[str, int]
    growth: int
    hms: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Trainer:
    title: str
    is_boss: bool
    levels: tuple[int, ...]


class Gen3Rom:
    def __init__(self, data: bytes, profile: Gen3Profile) -> None:
        self.data, self.profile = data, profile
        self._at = profile.addresses

    def _unpack(self, layout: str, address: int) -> tuple[Any, ...]:
        return struct.unpack_from(f"<{layout}", self.data, address - ROM_START)

    def _name(self, address: int, size: int) -> str:
        return camel(decode(self._unpack(f"{size}s", address)[0]))

    @cached_property
    def species(self) -> dict[int, Gen3Species]:
        """By the game's own number. The unused numbers between the generations have no name."""
        found = {number: self._species(number) for number in range(1, _SPECIES_COUNT)}
        return {number: species for number, species in found.items() if species.name}

    def _species(self, number: int) -> Gen3Species:
        at = self._at
        *base, first, second, growth = self._unpack("8B11xB", at.species + 28 * number)
        [learnset] = self._unpack("Q", at.learnsets + 8 * number)
        hms = (self._unpack("H", at.machine_moves + 2 * bit)[0] for bit in _HMS if learnset >> bit & 1)
        return Gen3Species(
            name=self._name(at.species_names + 11 * number, 11),
            number=self._unpack("H", at.dex_numbers + 2 * (number - 1))[0],
            types=tuple(dict.fromkeys((_TYPES[first], _TYPES[second]))),
            base=dict(zip(STATS, base, strict=True)),
            growth=growth,
            hms=tuple(self.moves[move].name for move in hms),
        )

    @cached_property
    def moves(self) -> dict[int, KnownMove]:
        """Each with all of its PP."""
        return {number: self._move(number) for number in range(1, _MOVE_COUNT)}

    def _move(self, number: int) -> KnownMove:
        power, kind, accuracy, pp = self._unpack("x4B", self._at.moves + 12 * number)
        name = self._name(self._at.move_names + 13 * number, 13)
        chance = (accuracy or 100) / 100
        return KnownMove(name, _TYPES[kind], power, chance, pp, pp, is_special=kind >= _FIRST_SPECIAL_TYPE)

    @cached_property
    def type_chart(self) -> tuple[tuple[str, str, float], ...]:
        """One row names no type: it sets apart the immunities that Foresight lifts."""
        rows = (self._unpack("3B", self._at.type_chart + 3 * row) for row in range(_TYPE_CHART_ROWS))
        return tuple((_TYPES[a], _TYPES[b], tenths / 10) for a, b, tenths in rows if a < len(_TYPES))

    @cached_property
    def items(self) -> dict[str, ItemFacts]:
        """By name. The record of an item that exists repeats its number."""
        found = {}
        for number in range(1, _MAX_ITEM_COUNT):
            own_number, price, words = self._unpack("14xHH2xI", self._at.items + 44 * number)
            if own_number == number:
                name, description = self.item_name(number), self._unpack(f"{_MAX_DESCRIPTION}s", words)[0]
                found[name] = ItemFacts(name, price, description=decode(description).removesuffix("."))
        return found

    def item_name(self, number: int) -> str:
        return self._name(self._at.items + 44 * number, 14)

    def level_at(self, species: Gen3Species, experience: int) -> int:
        needed = self._unpack("4x100I", self._at.experience + 404 * species.growth)
        return max(1, sum(experience >= each for each in needed))

    def trainer(self, number: int) -> Trainer:
        start = self._at.trainers + 40 * number
        flags, class_number, size, party = self._unpack("BB30xB3xI", start)
        kind, name = self._name(self._at.trainer_classes + 13 * class_number, 13), self._name(start + 4, 12)
        stride = 16 if flags & 1 else 8  # With moves of its own, a Pokémon's record is longer.
        is_in_rom = ROM_START <= party < ROM_START + len(self.data)  # A Battle Tower's trainer is not.
        levels = tuple(self._unpack("2xB", party + stride * n)[0] for n in range(size if is_in_rom else 0))
        return Trainer(
            kind if name == self.profile.rival else f"{kind} {name}", kind in _BOSS_CLASSES, levels
        )
