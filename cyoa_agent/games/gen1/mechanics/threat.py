"""What the foe may do in return, judged from what the player has seen and can look up under /dex/."""

from collections.abc import Sequence
from functools import cache
from statistics import fmean
from typing import NamedTuple

from cyoa_agent.games.gen1.mechanics.combatant import Combatant, Rules
from cyoa_agent.games.gen1.mechanics.forecast import Target, forecast
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.rom.tables import Move, Species
from cyoa_agent.support.caching import owned_cache

_MOVE_SLOTS = 4


class LikelyMoves(NamedTuple):
    known: tuple[Move, ...]
    """Those seen, and then the latest of its learnset, up to four."""
    guessed: tuple[Move, ...]
    """Made-up attacks of its own types, which stand for the TMs that bosses teach."""


class Threat(NamedTuple):
    """Each figure is that of the foe's move for which it is highest."""

    threat: float
    max_threat: int
    faint_chance: float


@owned_cache(maxsize=256)
def likely_moves(
    cartridge: Cartridge, species: Species, level: int, seen: tuple[str, ...], boss: bool
) -> LikelyMoves:
    used = [move for move in cartridge.moves.values() if move.name in seen]
    learned = list(dict.fromkeys(cartridge.moves[move] for at, move in species.learnset if at <= level))
    known = list(dict.fromkeys([*used, *reversed(learned[-_MOVE_SLOTS:])]))[: max(_MOVE_SLOTS, len(used))]
    if not boss or len(used) >= _MOVE_SLOTS:
        return LikelyMoves(tuple(known), ())
    taught = {move.type for move in map(cartridge.moves.__getitem__, species.machines) if move.power > 1}
    taught -= {move.type for move in used if move.power > 1}
    power = min(95, 20 + 2 * level)
    return LikelyMoves(tuple(known), tuple(_attack(kind, power) for kind in species.types if kind in taught))


@cache
def _attack(kind: int, power: int) -> Move:
    return Move(id=0, name="", effect="", power=power, type=kind, accuracy=255, pp=1)


@owned_cache(maxsize=512)
def threat_to(rules: Rules, moves: LikelyMoves, foe: Combatant, member: Combatant, hp: int) -> Threat:
    target = Target((member,), (max(1, hp),))
    attacks = [forecast(rules, move, foe, target) for move in (*moves.known, *moves.guessed) if move.power]
    return Threat(
        threat=max((attack.expected_damage for attack in attacks), default=0.0),
        max_threat=max((attack.max_damage for attack in attacks), default=0),
        faint_chance=max((attack.ko_chance for attack in attacks), default=0.0),
    )


@owned_cache(maxsize=512)
def first_chance(
    rules: Rules, priority: int, speed: int, foe_speeds: Sequence[int], foe_moves: tuple[Move, ...]
) -> float:
    """The chance that a move of this priority goes before the foe's, if that is chosen at random."""
    by_speed = fmean([(speed > theirs) + (speed == theirs) / 2 for theirs in foe_speeds])
    priorities = [rules.rule_for(move).priority for move in foe_moves] or [0]
    return round(fmean([by_speed if priority == theirs else priority > theirs for theirs in priorities]), 3)
