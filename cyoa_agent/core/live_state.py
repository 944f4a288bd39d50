"""The game's state at any frame, for showing beside a replay. A `View` exists only at a decision."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class LiveMember:
    name: str
    species: str
    level: int
    hp: int
    max_hp: int
    status: str | None = None


@dataclass(frozen=True, slots=True)
class LiveFoe:
    species: str
    level: int
    hp_frac: float
    status: str | None


@dataclass(frozen=True, slots=True)
class LiveBattle:
    trainer: str
    """Empty in a wild battle."""
    own: LiveMember | None
    """None until the player has sent one out."""
    foe: LiveFoe | None
    """None while the screen does not name it."""


@dataclass(frozen=True, slots=True)
class LiveState:
    place: str
    position: tuple[int, int]
    money: int
    badges: tuple[str, ...]
    owned: int
    party: tuple[LiveMember, ...]
    battle: LiveBattle | None
    message: str = field(default="", compare=False)
    """The words in the text box. This and the two below change too often to count as a change of state."""
    labels: str = field(default="", compare=False)
    """The words elsewhere on the screen."""
    has_portrait: bool = field(default=False, compare=False)
    """The screen has a large picture of a Pokémon or a trainer."""
