"""The plain data that goes into the sandbox and comes out of it."""

from typing import Literal, NamedTuple, TypedDict


class MoveData(TypedDict):
    name: str
    type: str
    power: int
    accuracy: float
    pp: int
    max_pp: int
    effectiveness: float
    min_damage: int
    max_damage: int
    hit_chance: float
    ko_chance: float
    usable: bool


class MemberData(TypedDict):
    slot: int
    name: str
    species: str
    level: int
    hp: int
    max_hp: int
    types: list[str]
    status: str | None
    moves: list[MoveData]


class FoeData(TypedDict):
    species: str
    level: int
    hp: int
    max_hp: int
    hp_frac: float
    types: list[str]
    status: str | None
    is_legendary: bool
    is_owned: bool
    is_one_time: bool
    is_wanted: bool
    catch_chances: dict[str, float]


Use = tuple[int | None, str]
"""One legal way to use an item: the member's slot, if it takes one, and the move, if it takes one."""


class ItemData(TypedDict):
    name: str
    count: int
    role: str
    uses: list[Use]


class Situation(TypedDict):
    """One decision of a battle, with all that makes an action legal."""

    turn: int
    is_wild: bool
    is_boss: bool
    opponent: str
    foes_left: int
    escape_chance: float
    must_switch: bool
    can_choose_move: bool
    active: int
    switches: list[int]
    party: list[MemberData]
    foe: FoeData
    bag: list[ItemData]


class Action(NamedTuple):
    """`name` is the move, the item or the member's nickname; for `ask`, the reason."""

    verb: Literal["fight", "switch", "use", "run", "ask"]
    name: str = ""
    slot: int | None = None
    move: str = ""

    def __str__(self) -> str:
        return (
            f"ask ({self.name})" if self.verb == "ask" and self.name else f"{self.verb} {self.name}".strip()
        )


class Result(NamedTuple):
    """A legal action, or else an `error`, which is a limit that was hit if `stopped`."""

    action: Action | None = None
    error: str = ""
    stopped: bool = False
    printed: str = ""
    memory: str = ""
    """`battle.memory`, to pass to the next decision of the same battle."""
    guard: str = ""
    """What `battle.allow` lacked, when that turned the script's action into `ask`."""
    doubts: tuple[str, ...] = ()
    """Names in the source that look misspelled, whether or not their lines ran."""
