"""The moves, Pokémon and items that a script sees. `script.pyi` lists their fields.

Each takes its attributes from the fields that it is sent. Only those that the sandbox itself reads are
declared here.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

from battle_sandbox.data import Fields
from battle_sandbox.names import fold, suggestion
from battle_sandbox.questions import UNCHANGED, Change, item_changes, move_changes, stated_changes

_BY_STAT = ("stages", "stats", "stats_now", "base_stats")
_SAME_STAGE = {
    "special": ("special_attack",),
    "special_attack": ("special",),
    "special_defense": ("special",),
}


class ScriptObject:
    """Compares equal to its name, so that `"Potion" in battle.bag` means what it says."""

    __slots__ = ("__dict__", "_data")
    _key = "name"
    _lists: tuple[str, ...] = ()
    """The fields that are sent as tuples."""

    def __init__(self, data: Fields) -> None:
        self._data = data
        self.__dict__ = fields = data.copy()
        for name in self._lists:
            if name in fields:
                fields[name] = list(fields[name])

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
    """Or stats. Generation 1 has one Special, and later games two. Each answers to the other's names too."""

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
    expected_damage: float
    damage_per_turn: float
    effect: str
    two_turn: bool
    _aim: int | None = None

    def __init__(self, data: Fields) -> None:
        self._data = self.__dict__ = data  # A script can change neither, and a decision has many moves.
        if "aims" in data:
            self.__dict__ = {name: value for name, value in data.items() if name != "aims"}
            self._aim = self.__dict__.pop("aim", None)

    def against(self, foe: object) -> "Move":
        if not isinstance(foe, Foe):
            raise TypeError(f"against() takes one of battle.foes, not {repr(foe)[:40]}")
        aims = self._data.get("aims")
        return Move(aims[foe._place] | {"aims": aims, "aim": foe._place}) if aims else self


class Context(NamedTuple):
    """What a member needs of the present decision. One that was kept in `memory` has none."""

    ask: Callable[..., Any]
    move_columns: list[str]
    bag: list[Fields]
    foe_max_hp: int
    changes: tuple[Change, ...] = ()
    """Those that `what_if` has supposed for it."""

    def moves(self, table: list[list[Any]]) -> list[Fields]:
        return [dict(zip(self.move_columns, move, strict=False)) for move in table]

    def unpacked(self, fields: Fields) -> Fields:
        """A member's fields, with its tables of moves as dicts."""
        moves, fields = self.moves(fields["moves"]), fields.copy()
        if others := self.moves(fields.pop("other_moves", [])):
            moves = [one | {"aims": [one, other]} for one, other in zip(moves, others, strict=True)]
        return fields | {"moves": moves}


class Member(ScriptObject):
    _key = "slot"
    _lists = ("types", "conditions")
    slot: int
    name: str
    species: str
    hp: int
    max_hp: int
    status: str | None

    def __init__(self, data: Fields, context: Context | None = None) -> None:
        super().__init__(data)
        self._context = context
        self._faint_is_final: bool = self.__dict__.pop("faint_is_final", False)
        self.__dict__.update({name: Stages(data.get(name, {})) for name in _BY_STAT})
        self.hp_frac = data["hp"] / max(1, data["max_hp"])
        self.moves = list(map(Move, data["moves"]))
        self._moves = tuple(self.moves)

    @cached_property
    def best_move(self) -> Move | None:
        damaging = [move for move in self._moves if move.usable and move.max_damage > 0]
        return max((move for move in damaging if not self._is_fatal(move)), key=_preference, default=None)

    def _is_fatal(self, move: Move) -> bool:
        """Whether using it loses this Pokémon for good."""
        return self._faint_is_final and move.effect == "explode"

    @cached_property
    def foe_moves(self) -> list[Move]:
        return list(map(Move, self._present().moves(self._ask("foe_moves"))))

    @cached_property
    def threat_move(self) -> Move | None:
        damaging = [move for move in self.foe_moves if move.max_damage]
        return max(damaging, key=lambda move: move.expected_damage, default=None)

    def what_if(
        self,
        *uses: object,
        stages: object = None,
        status: object = UNCHANGED,
        conditions: object = (),
        hp: object = None,
        foe_stages: object = None,
        foe_status: object = UNCHANGED,
        foe_conditions: object = (),
        foe_hp: object = None,
    ) -> "Member":
        member, foe_max_hp = self, self._present().foe_max_hp
        for use in uses:
            member = member._after(*member._changes_by(use))
        return member._after(
            *stated_changes("own", self.max_hp, stages or {}, status, conditions, hp),
            *stated_changes("foe", foe_max_hp, foe_stages or {}, foe_status, foe_conditions, foe_hp),
        )

    def _changes_by(self, use: object) -> list[Change]:
        name, bag = fold(str(use)), self._present().bag
        if not isinstance(use, Move | Item | str):
            raise TypeError(
                f"what_if() takes items and moves, not {repr(use)[:40]}; for a switch, ask that member"
            )
        for move in self._moves:
            if fold(move.name) == name:
                return list(move_changes(move._data, self.hp, self.max_hp))
        for item in bag:
            if fold(item["name"]) == name:
                return list(item_changes(item, self.hp, self.max_hp, self.status))
        near = suggestion(str(use), [*map(str, self._moves), *(item["name"] for item in bag)], 0.6)
        raise ValueError(f"{str(use)[:40]!r} is not in the bag or a move of {self}'s; check first{near}")

    def _after(self, *changes: Change) -> "Member":
        if not changes:
            return self
        context = self._present()._replace(changes=(*self._present().changes, *changes))
        changed = context.unpacked(context.ask("what_if", self.slot, context.changes))
        return Member(self._data | changed, context)

    def _ask(self, topic: str) -> Any:
        return self._present().ask(topic, self.slot, self._present().changes)

    def _present(self) -> Context:
        if self._context is None:
            raise ValueError(f"{self} is from an earlier decision; use battle.party[{self.slot}]")
        return self._context


def _preference(move: Move) -> tuple[bool, float, float]:
    """A likely knockout this turn, and of two sure ones the move with PP to spare; else the most damage."""
    knockout = round(move.ko_chance, 2) if move.ko_chance >= 0.5 and not move.two_turn else 0
    return move.effect != "explode", knockout, move.pp if knockout >= 0.99 else move.damage_per_turn


class Foe(ScriptObject):
    _key = "species"
    _lists = ("types", "conditions", "seen_moves", "abilities")
    is_one_time: bool
    is_wanted: bool

    def __init__(self, data: Fields) -> None:
        super().__init__(data)
        self.__dict__.update({name: Stages(data.get(name, {})) for name in _BY_STAT})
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
    _lists = ("cures",)
    name: str
    role: str


class Species(ScriptObject):
    def __init__(self, data: Fields) -> None:
        super().__init__(data)
        self.base_stats = Stages(data["base_stats"])
