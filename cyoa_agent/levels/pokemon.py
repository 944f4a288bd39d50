"""Species, moves, items and the player's Pokémon as a backend reads them, and their names in rows."""

import re
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

from cyoa_agent.core.view import KnownMove, Member, Status
from cyoa_agent.levels.facts import ItemEffect, ItemRole
from cyoa_agent.support.caching import owned_cache
from cyoa_agent.support.names import camel, fold, number_duplicates

PARTY_LIMIT = 6
MAX_MOVES = 4
MAX_LEVEL = 100
MAX_STACK = 99


@dataclass(frozen=True, eq=False)
class Move:
    id: int
    name: str
    effect: str
    """Its kind of effect, such as `burn_side1`."""
    power: int
    type: int
    accuracy: int
    """Out of 255."""
    pp: int
    does: str = ""
    """The effect in words, where the shared words for that kind of effect lack it or would be wrong."""
    chance: float = 0.0
    """Of its side effect. With `priority`, it is set only where the cartridge's table of moves has it."""
    priority: int = 0
    reach: Literal["chosen", "foes", "all", "unaimed"] = "chosen"
    """Whom it is used on in a double battle. `all` takes in the user's partner."""


@dataclass(frozen=True)
class Evolution:
    """With neither `level` nor `item`, it evolves as `how` says."""

    into: int
    level: int | None = None
    item: int | None = None
    how: str = "by trade"


@dataclass(frozen=True, eq=False)
class Species:
    id: int
    number: int
    name: str
    base: Mapping[str, int]
    types: tuple[int, ...]
    catch_rate: int
    growth_rate: int
    machines: frozenset[int]
    """The moves that it can learn from TMs and HMs."""
    evolutions: tuple[Evolution, ...]
    learnset: tuple[tuple[int, int], ...]
    """Pairs of level and move. Its starting moves are listed at level 1."""
    abilities: tuple[str, ...] = ()
    """Each of its kind has one of these."""


@dataclass(frozen=True, eq=False)
class ItemKind:
    id: int
    name: str
    price: int
    key: bool
    """A key item, which cannot be sold or tossed."""
    effect: ItemEffect
    teaches: Move | None = None
    pocket: str = "items"
    description: str = ""
    """In the game's own words."""
    held: str = ""
    """What kind of effect it has while a Pokémon holds it, such as `leftovers`, with `held_amount`."""
    held_amount: int = 0

    @property
    def role(self) -> ItemRole:
        return self.effect.role


@dataclass(frozen=True, slots=True)
class MoveSlot:
    move: Move
    pp: int
    max_pp: int


@dataclass(frozen=True, slots=True, eq=False)
class PartyPokemon:
    species: Species
    nickname: str
    level: int
    hp: int
    status: Status | None
    moves: tuple[MoveSlot, ...]
    stats: Mapping[str, int]
    trainer_id: int
    experience: int
    identity: bytes
    """Its trainer id and DVs, which survive levelling, evolving and renaming. Never shown to the player."""
    item: ItemKind | None = None
    """What it holds."""
    ability: str = ""
    nature: str = ""
    friendship: int = 0
    next_level_at: int = 0
    """The experience at which it grows. 0 if that is not known, or it can grow no more."""

    @property
    def max_hp(self) -> int:
        return self.stats["hp"]

    @property
    def is_egg(self) -> bool:
        return not self.species.number

    def knows(self, move: str) -> bool:
        return any(slot.move.name == move for slot in self.moves)


class Stack(NamedTuple):
    item: ItemKind
    count: int  # type: ignore[assignment]


@dataclass(frozen=True, eq=False)
class Tables:
    """The cartridge's tables, each by the game's own ids."""

    species: dict[int, Species]
    moves: dict[int, Move]
    items: dict[int, ItemKind]
    items_by_name: dict[str, ItemKind]
    type_names: dict[int, str]
    type_chart: tuple[tuple[int, int, int], ...]
    """Attacking type, defending type and tenths of damage."""
    starters: dict[str, Species]
    """By the map object that holds each."""
    drinks: list[tuple[ItemKind, int]]
    """What a vending machine sells, with its price."""
    known_move: Callable[[MoveSlot], KnownMove]
    abilities: Mapping[str, str] = field(default_factory=dict)
    """What each does, in the game's own words."""

    def latest_moves(self, species: Species, level: int) -> list[Move]:
        """Those that the game gives it at this level. One that was pushed out may be learned again."""
        known: deque[int] = deque(maxlen=MAX_MOVES)
        for at, move in species.learnset:
            if at <= level and move not in known:
                known.append(move)
        return [self.moves[move] for move in known]


@lru_cache(maxsize=512)
def shown_name(pokemon: PartyPokemon) -> str:
    """The nickname, or the species as ids spell it if there is none."""
    return pokemon.species.name if camel(pokemon.nickname) == pokemon.species.name else pokemon.nickname


def refs_of(party: Sequence[PartyPokemon]) -> list[str]:
    """A unique word for each. A nickname with no letters or digits is replaced by the species."""
    words = (re.sub(r"[^A-Za-z0-9]", "", shown_name(pokemon)) for pokemon in party)
    return number_duplicates(
        [word if fold(word) else m.species.name for word, m in zip(words, party, strict=True)]
    )


@owned_cache(maxsize=64)
def members_of(tables: Tables, party: tuple[PartyPokemon, ...], player_id: int) -> tuple[Member, ...]:
    named = enumerate(zip(party, refs_of(party), strict=True))
    return tuple(_member(tables, pokemon, slot, ref, player_id) for slot, (pokemon, ref) in named)


@owned_cache(maxsize=512)
def _member(tables: Tables, pokemon: PartyPokemon, slot: int, ref: str, player_id: int) -> Member:
    return Member(
        slot=slot,
        ref=ref,
        name=shown_name(pokemon),
        species=pokemon.species.name,
        level=pokemon.level,
        hp=pokemon.hp,
        max_hp=pokemon.max_hp,
        status=pokemon.status,
        types=tuple(tables.type_names[number] for number in pokemon.species.types),
        moves=tuple(tables.known_move(known) for known in pokemon.moves),
        stats={stat: value for stat, value in pokemon.stats.items() if stat != "hp"},
        traded=pokemon.trainer_id != player_id,
        ability=pokemon.ability,
        nature=pokemon.nature,
        item=pokemon.item.name if pokemon.item else "",
        base_stats=pokemon.species.base,
        experience=pokemon.experience,
        to_next_level=max(0, pokemon.next_level_at - pokemon.experience),
    )
