"""Refs: the unique words by which rows and views name the player's Pokémon."""

import re
from collections.abc import Sequence
from functools import lru_cache

from cyoa_agent.core.view import KnownMove, Member
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.mechanics.effects import effect_of
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.state.pokemon import MoveSlot, PartyPokemon
from cyoa_agent.support.caching import owned_cache
from cyoa_agent.support.names import camel, fold, number_duplicates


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


@owned_cache(maxsize=1024)
def known_move(cartridge: Cartridge, slot: MoveSlot) -> KnownMove:
    move = slot.move
    effect = effect_of(move.effect)
    return KnownMove(
        name=move.name,
        type=cartridge.type_names[move.type],
        power=move.power,
        accuracy=round(move.accuracy / 255, 2),
        pp=slot.pp,
        max_pp=slot.max_pp,
        effect=effect.name,
        is_special=move.type >= cartridge.profile.sizes.first_special_type,
        two_turn=effect.two_turn,
        recharges=effect.recharges,
        recoil=effect.recoil,
        max_hits=effect.hits[-1][0],
    )


@owned_cache(maxsize=64)
def members_of(cartridge: Cartridge, party: tuple[PartyPokemon, ...], player_id: int) -> tuple[Member, ...]:
    named = enumerate(zip(party, refs_of(party), strict=True))
    return tuple(_member(cartridge, pokemon, slot, ref, player_id) for slot, (pokemon, ref) in named)


@owned_cache(maxsize=512)
def _member(cartridge: Cartridge, pokemon: PartyPokemon, slot: int, ref: str, player_id: int) -> Member:
    return Member(
        slot=slot,
        ref=ref,
        name=shown_name(pokemon),
        species=pokemon.species.name,
        level=pokemon.level,
        hp=pokemon.hp,
        max_hp=pokemon.max_hp,
        status=pokemon.status,
        types=tuple(cartridge.type_names[number] for number in pokemon.species.types),
        moves=tuple(known_move(cartridge, known) for known in pokemon.moves),
        stats={stat: value for stat, value in pokemon.stats.items() if stat != "hp"},
        traded=pokemon.trainer_id != player_id,
    )


def party_members(ctx: ActionContext) -> tuple[Member, ...]:
    return members_of(ctx.cartridge, ctx.reader.party(), ctx.reader.word("player_id"))


def slot_of(ctx: ActionContext, ref: str) -> int:
    return refs_of(ctx.reader.party()).index(ref)
