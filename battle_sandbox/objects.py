"""The moves, Pokémon and items that a script sees. `script.pyi` lists their fields.

Each takes its attributes from the fields that it is sent. Only those that the sandbox itself reads are
declared here.
"""

from functools import cached_property

from battle_sandbox.data import Fields
from battle_sandbox.names import fold, suggestion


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


class Move(ScriptObject):
    name: str
    pp: int
    usable: bool
    max_damage: int
    ko_chance: float
    damage_per_turn: float
    effect: str
    two_turn: bool


class Member(ScriptObject):
    _key = "slot"
    slot: int
    name: str
    species: str
    hp: int

    def __init__(self, data: Fields) -> None:
        super().__init__(data)
        self.types = list(data["types"])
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
        del self.__dict__["catch_chances"]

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
