"""What a battery save is built from, in any generation. Each generation's builder adds facts of its own."""

from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, Generic, TypeVar

from pydantic import BeforeValidator, ConfigDict, Field, field_validator

from cyoa_agent.core.view import Status
from cyoa_agent.levels.pokemon import MoveSlot, Species, Tables
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import find, fold, nearest
from cyoa_agent.support.userfiles import UserSettings

T = TypeVar("T")
ANY_CASE = BeforeValidator(lambda word: word.lower() if isinstance(word, str) else word)
"""For a field that takes one of a few words."""


class _Facts(UserSettings):
    model_config = ConfigDict(frozen=True, defer_build=True)


class PokemonFacts(_Facts):
    species: str
    level: int = Field(ge=2, le=100)
    moves: tuple[str, ...] = Field(default=(), max_length=4)
    """By default, the last four that it learns by this level."""
    hp: int | None = Field(default=None, ge=0)
    """By default, full."""
    pp: int | None = Field(default=None, ge=0)
    """The most that is left of each move."""
    status: Annotated[Status | None, ANY_CASE] = None

    def look_up(self, tables: Tables) -> tuple[Species, list[MoveSlot]]:
        species = named(self.species, {each.name: each for each in tables.species.values()}, "species")
        by_name = {move.name: move for move in tables.moves.values()}
        moves = [named(name, by_name, "move") for name in self.moves]
        moves = moves or tables.latest_moves(species, self.level)
        return species, [MoveSlot(move, _at_most(self.pp, move.pp), move.pp) for move in moves]

    def hp_of(self, most: int) -> int:
        return _at_most(self.hp, most)


Member = TypeVar("Member", bound=PokemonFacts)


class GameFacts(_Facts, Generic[Member]):
    """A game in progress. What is not stated is as in a new game."""

    place: str
    at: tuple[int, int]
    """x and y. The player faces down."""
    party: tuple[Member, ...] = Field(min_length=1, max_length=6)
    box: tuple[Member, ...] = ()
    bag: dict[str, Annotated[int, Field(ge=1, le=99)]] = Field(default_factory=dict)
    money: int = Field(default=3000, ge=0, le=999_999)
    badges: tuple[str, ...] = ()
    starter: str = ""
    """It decides the rival's team, in a game that offers a choice. By default it is Squirtle."""
    events: tuple[str, ...] = ("starter", "pokedex")
    """Names from the profile's story, in the order in which they happened."""
    towns: tuple[str, ...] = ("PalletTown",)
    """Those visited. A blackout leads to the last."""
    beaten: tuple[str, ...] = ()
    """Maps, for all their ordinary trainers."""

    @field_validator("bag")
    @classmethod
    def _has_each_item_once(cls, bag: dict[str, int]) -> dict[str, int]:
        if len({fold(name).replace(".", "") for name in bag}) < len(bag):
            raise ValueError("an item is given twice; give it once, with its count")
        return bag

    def check_square(self, width: int, height: int) -> None:
        if not (0 <= self.at[0] < width and 0 <= self.at[1] < height):
            raise UserError(f"{self.at} is outside {self.place}, which is {width} by {height}")


def spelled(name: str, known: Collection[str], kind: str) -> str:
    """The known name that this is, in any case and spacing."""
    found = name if name in known else find(name, known) or find(name.replace(".", ""), known)
    if found is None:
        raise UserError(f"{name!r} is no {kind}; nearest: {', '.join(nearest(name, known)) or 'none'}")
    return found


def named(name: str, known: Mapping[str, T], kind: str) -> T:
    return known[spelled(name, known, kind)]


def bit_array(bits: Iterable[int], size: int) -> bytes:
    return sum(1 << bit for bit in set(bits)).to_bytes(size, "little")


def _at_most(limit: int | None, full: int) -> int:
    return full if limit is None else min(limit, full)
