"""The facts from which a battery save is built. Names are the ones in turns, such as `PewterGym`."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from cyoa_agent.core.view import Status


class _Facts(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class PokemonFacts(_Facts):
    species: str
    level: int = Field(ge=2, le=100)
    moves: tuple[str, ...] = Field(default=(), max_length=4)
    """By default, the last four that it learns by this level."""
    hp: int | None = Field(default=None, ge=0)
    """By default, full."""
    pp: int | None = Field(default=None, ge=0)
    """The most that is left of each move."""
    status: Status | None = None
    stat_exp: int = Field(default=0, ge=0, le=65535)
    """In each stat."""


class SaveFacts(_Facts):
    """A game in progress. What is not stated is as in a new game. Objects are written `MAP.NAME`."""

    place: str
    at: tuple[int, int]
    """x and y. The player faces down, and a script that watches this square starts at once."""
    ride: Literal["foot", "bike", "surf"] = "foot"
    party: tuple[PokemonFacts, ...] = Field(min_length=1, max_length=6)
    box: tuple[PokemonFacts, ...] = ()
    bag: dict[str, Annotated[int, Field(ge=1, le=99)]] = Field(default_factory=dict)
    money: int = Field(default=3000, ge=0, le=999_999)
    badges: tuple[str, ...] = ()
    starter: str = ""
    """It decides the rival's team. By default it is the third on offer, which is Squirtle in Red."""
    events: tuple[str, ...] = ("starter", "pokedex")
    """Names from the profile's `save.story`, in the order in which they happened."""
    towns: tuple[str, ...] = ("PalletTown",)
    """Those visited. A blackout leads to the last."""
    beaten: tuple[str, ...] = ()
    """Ordinary trainers, or maps for all of theirs."""
    hidden: tuple[str, ...] = ()
    shown: tuple[str, ...] = ()
