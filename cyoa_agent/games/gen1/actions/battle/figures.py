"""The figures of one member against the present foe: what its moves would do, and what it risks."""

from dataclasses import replace
from typing import NamedTuple

from cyoa_agent.core.view import STAGES, Attack, Matchup
from cyoa_agent.games.gen1.actions.party.refs import known_move
from cyoa_agent.games.gen1.mechanics.combatant import Combatant
from cyoa_agent.games.gen1.mechanics.estimate import combatant_of, rules_of, sent_out, unmodified_stats
from cyoa_agent.games.gen1.mechanics.forecast import Target, damage_per_turn, effect_chance, forecast
from cyoa_agent.games.gen1.mechanics.threat import LikelyMoves, first_chance, threat_to
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.state.battle import BattlePokemon
from cyoa_agent.games.gen1.state.pokemon import MoveSlot, PartyPokemon
from cyoa_agent.support.caching import owned_cache

Figures = tuple[tuple[Attack, ...], Matchup]


class Opponent(NamedTuple):
    """The foe, as far as the player can estimate it. There is none where no move can be used."""

    target: Target
    speeds: tuple[int, ...]
    moves: LikelyMoves


def active_figures(
    cartridge: Cartridge, pokemon: PartyPokemon, own: BattlePokemon, disabled: int, foe: Opponent | None
) -> Figures:
    member = combatant_of(own, unmodified_stats(pokemon))
    attacks, matchup = _figures(cartridge, member, own.hp, own.moves, disabled, foe)
    stages = dict(zip(STAGES, own.stages, strict=True))
    return attacks, replace(matchup, stages=stages, conditions=tuple(sorted(own.conditions)))


@owned_cache(maxsize=256)
def benched_figures(
    cartridge: Cartridge, pokemon: PartyPokemon, badges: tuple[str, ...], foe: Opponent | None
) -> Figures:
    return _figures(cartridge, sent_out(cartridge, pokemon, badges), pokemon.hp, pokemon.moves, -1, foe)


def _figures(
    cartridge: Cartridge,
    member: Combatant,
    hp: int,
    moves: tuple[MoveSlot, ...],
    disabled: int,
    foe: Opponent | None,
) -> Figures:
    if foe is None:
        return tuple(Attack(known_move(cartridge, slot), False, 0, 0, 0, 0, 0) for slot in moves), Matchup()
    rules, guesses = rules_of(cartridge), foe.target.guesses

    def goes_first(priority: int) -> float:
        return first_chance(rules, priority, member.stats.speed, foe.speeds, foe.moves.known)

    attacks = []
    for index, slot in enumerate(moves):
        expected = forecast(rules, slot.move, member, foe.target)
        attacks.append(
            Attack(
                move=known_move(cartridge, slot),
                usable=bool(slot.pp and index != disabled),
                **expected._asdict(),
                damage_per_turn=damage_per_turn(slot.move, expected),
                effect_chance=effect_chance(rules, slot.move, expected, foe.target),
                first_chance=goes_first(rules.rule_for(slot.move).priority),
            )
        )
    threat = threat_to(rules, foe.moves, guesses[len(guesses) // 2], member, hp)
    return tuple(attacks), Matchup(first_chance=goes_first(0), **threat._asdict())
