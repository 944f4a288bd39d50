"""The moves, Pokémon and items that a script sees. `script.pyi` lists their fields.

Each takes its attributes from the fields that it is sent. Only those that the sandbox itself reads are
declared here.
"""

from functools import cached_property
from typing import Any

from battle_sandbox.data import Fields
from battle_sandbox.names import fold, suggestion

_SAME_STAGE = {
    "special": ("special_attack",),
    "special_attack": ("special",),
    "special_defense": ("special",),
}


class ScriptObject:
    """Compares equal to its name, so that `"Potion" in battle.bag` means what it says."""

    __slots__ = ("__dict__", "_data")
    _key = "name"

    def __init__(self, data: Fields) -> None:
        self._data = data
        self.__dict__ = data.copy()

    def __str__(self) -> str:
        return str(self._data.get("name") or self._data["species"])

    __repr__ = __str__

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, str):
            return fold(other) == fold(str(self))
        return type(other) is type(self) and other._data[self._key] == self._data[self._key]

    def __hash__(self) -> int:
        return hash(str(self))

    def __lt__(self, other: "ScriptObject") -> bool:
        """Breaks ties in `max((score, move) for ...)`."""
        if type(other) is not type(self):
            return NotImplemented
        return bool(self._data[self._key] < other._data[self._key])


class Stages(dict[str, int]):
    """Generation 1 has one Special, and later games two. Each game answers to the other's names too."""

    def __missing__(self, stat: str) -> int:
        for name in _SAME_STAGE.get(stat, ()):
            if name in self:
                return self[name]
        raise KeyError(stat)

    def get(self, stat: str, default: Any = None) -> Any:
        return self[stat] if stat in self or stat in _SAME_STAGE else default


class Move(ScriptObject):
    name: str
    pp: int
    usable: bool
    max_damage: int
    ko_chance: float
    damage_per_turn: float
    effect: str
    two_turn: bool

    def __init__(self, data: Fields) -> None:
        super().__init__(data)
        self.__dict__.pop("aims", None)
        self._aim: int | None = self.__dict__.pop("aim", None)

    def against(self, foe: object) -> "Move":
        if not isinstance(foe, Foe):
            raise TypeError(f"against() takes one of battle.foes, not {repr(foe)[:40]}")
        aims = self._data.get("aims")
        return Move(aims[foe._place] | {"aims": aims, "aim": foe._place}) if aims else self


class Member(ScriptObject):
    _key = "slot"
    slot: int
    name: str
    species: str
    hp: int

    def __init__(self, data: Fields) -> None:
        super().__init__(data)
        self.types = list(data["types"])
        self.stages = Stages(data.get("stages", {}))
        self.hp_frac = data["hp"] / max(1, data["max_hp"])
        self.moves = [Move(move) for move in data["moves"]]
        self._moves = tuple(self.moves)

    @cached_property
    def best_move(self) -> Move | None:
        damaging = [move for move in self._moves if move.usable and move.max_damage > 0]
        return max(damaging, key=_preference, default=None)


def _preference(move: Move) -> tuple[bool, float, float]:
    """A likely knockout this turn, and of two sure ones the move with PP to spare; else the most damage."""
    knockout = round(move.ko_chance, 2) if move.ko_chance >= 0.5 and not move.two_turn else 0
    return move.effect != "explode", knockout, move.pp if knockout >= 0.99 else move.damage_per_turn


class Foe(ScriptObject):
    _key = "species"
    is_one_time: bool
    is_wanted: bool

    def __init__(self, data: Fields) -> None:
        super().__init__(data)
        self.types = list(data["types"])
        self.stages = Stages(data.get("stages", {}))
        self._place: int = self.__dict__.pop("place", 0)
        del self.__dict__["catch_chances"]

    def __eq__(self, other: object) -> bool:
        return super().__eq__(other) and (not isinstance(other, Foe) or other._place == self._place)

    __hash__ = ScriptObject.__hash__

    def catch_chance(self, ball: object = "PokeBall") -> float:
        chances: dict[str, float] = self._data["catch_chances"]
        for name, chance in chances.items():
            if fold(name) == fold(str(ball)):
                return chance
        if chances:
            raise ValueError(f"{str(ball)[:40]!r} is not a ball{suggestion(str(ball), chances)}")
        return 0.0


class Item(ScriptObject):
    name: str
    role: str
