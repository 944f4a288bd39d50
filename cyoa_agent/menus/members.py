"""The player's Pokémon as rows and views name them."""

import re
from collections.abc import Sequence
from functools import lru_cache

from cyoa_agent.cartridge import Cartridge
from cyoa_agent.decision import KnownMove, Member
from cyoa_agent.menus.driver import Driver
from cyoa_agent.state.monsters import Monster, MoveSlot
from cyoa_agent.support.names import camel, fold, number_twins


@lru_cache(maxsize=512)
def shown_name(monster: Monster) -> str:
    """The nickname, or the species as ids spell it if there is none."""
    return monster.species.name if camel(monster.nickname) == monster.species.name else monster.nickname


def refs_of(monsters: Sequence[Monster]) -> list[str]:
    """A word for each, unique among them. A nickname of signs alone gives way to the species."""
    words = (re.sub(r"[^A-Za-z0-9]", "", shown_name(monster)) for monster in monsters)
    return number_twins(
        [word if fold(word) else m.species.name for word, m in zip(words, monsters, strict=True)]
    )


@lru_cache(maxsize=1024)
def known_move(cartridge: Cartridge, slot: MoveSlot) -> KnownMove:
    move = slot.move
    accuracy = round(move.accuracy / 255, 2)
    return KnownMove(move.name, cartridge.type_names[move.type], move.power, accuracy, slot.pp, slot.max_pp)


@lru_cache(maxsize=64)
def members_of(cartridge: Cartridge, monsters: tuple[Monster, ...], player_id: int) -> tuple[Member, ...]:
    named = enumerate(zip(monsters, refs_of(monsters), strict=True))
    return tuple(_member(cartridge, monster, slot, ref, player_id) for slot, (monster, ref) in named)


@lru_cache(maxsize=512)
def _member(cartridge: Cartridge, monster: Monster, slot: int, ref: str, player_id: int) -> Member:
    return Member(
        slot=slot,
        ref=ref,
        name=shown_name(monster),
        species=monster.species.name,
        level=monster.level,
        hp=monster.hp,
        max_hp=monster.max_hp,
        status=monster.status,
        types=tuple(cartridge.type_names[number] for number in monster.species.types),
        moves=tuple(known_move(cartridge, known) for known in monster.moves),
        stats={stat: value for stat, value in monster.stats.items() if stat != "hp"},
        traded=monster.trainer_id != player_id,
    )


def party_members(driver: Driver) -> tuple[Member, ...]:
    return members_of(driver.cartridge, driver.reader.party(), driver.reader.word("player_id"))


def slot_of(driver: Driver, ref: str) -> int:
    return refs_of(driver.reader.party()).index(ref)
