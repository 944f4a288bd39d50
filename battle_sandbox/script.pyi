"""What a battle script sees, for editors and type checkers.

Begin a script with `from battle_sandbox.script import battle`. The sandbox ignores that line.
"""

from typing import Any, Literal, NoReturn

Status = Literal["sleep", "poison", "burn", "freeze", "paralysis"]

class Move:
    """A move, with what it is estimated to do to the present foe."""

    name: str
    type: str
    power: int
    accuracy: float
    """The move's own, from 0 to 1."""
    hit_chance: float
    """After changes to accuracy and evasion."""
    pp: int
    max_pp: int
    usable: bool
    effectiveness: float
    min_damage: int
    max_damage: int
    expected_damage: float
    """The middle of the range, times `hit_chance`."""
    ko_chance: float

class Member:
    """A Pokémon of the party."""

    slot: int
    """Its index in `battle.party`, from 0."""
    name: str
    species: str
    level: int
    hp: int
    max_hp: int
    hp_frac: float
    types: list[str]
    status: Status | None
    moves: list[Move]
    best_move: Move | None

class Item:
    name: str
    count: int
    role: str
    """Such as ball, heal, cure, revive, pp or boost."""

class Foe:
    species: str
    level: int
    hp: int
    """Estimated from the bar, as is `max_hp`."""
    max_hp: int
    hp_frac: float
    types: list[str]
    status: Status | None
    is_legendary: bool
    is_owned: bool
    is_one_time: bool
    is_wanted: bool
    """The player went looking for this species."""
    def catch_chance(self, ball: Item | str = "PokeBall") -> float: ...

class Battle:
    me: Member
    foe: Foe
    party: list[Member]
    bench: list[Member]
    """The members that can be switched in."""
    bag: list[Item]
    best_move: Move | None
    """None without a usable move that does damage."""
    turn: int
    is_wild: bool
    is_boss: bool
    opponent: str
    foes_left: int
    escape_chance: float
    must_switch: bool
    """After a faint. Any action but `switch` or `ask` then sends in the first healthy member."""
    can_choose_move: bool
    """False when asleep, frozen, trapped or out of PP. Any `fight` is legal then."""
    memory: dict[Any, Any]
    """Lasts one battle."""
    def has(self, name: Item | str) -> bool: ...
    def can_use(self, item: Item | str, target: Member | Move | int | str | None = None) -> bool:
        """Whether `use_item` would be legal."""
    def allow(self, *what: Literal["one_time", "wanted", "master_ball"]) -> None:
        """Let this decision's action stand where it would go to the player."""
    def fight(self, move: Move | str | None = None) -> NoReturn: ...
    def switch(self, member: Member | int | str) -> NoReturn: ...
    def use_item(self, item: Item | str, target: Member | Move | int | str | None = None) -> NoReturn: ...
    def run(self) -> NoReturn: ...
    def ask(self, reason: str = "") -> NoReturn:
        """Hand this decision to the player."""

battle: Battle
