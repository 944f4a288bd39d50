"""What a player can work out about a foe from its HP bar, the moves that it has used and the Pokédex."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cyoa_agent.core.view import Foe
from cyoa_agent.levels.pokemon import MAX_MOVES, Move, Species, Tables
from cyoa_agent.support.caching import owned_cache

BAR_PIXELS = 48
_HP_GUESSES = 5


class HpEstimate(NamedTuple):
    possible: tuple[int, ...]
    """From the least to the most that it can be, in even steps."""
    hp: int
    """The middle estimate, as is `max_hp`."""
    max_hp: int


def bar_pixels(hp: int, max_hp: int) -> int:
    """The HP bar's filled pixels. It shows 1 until HP is 0."""
    return max(1, hp * BAR_PIXELS // max_hp) if hp else 0


def estimate_hp(pixels: int, max_hps: Sequence[int], draw: Callable[[int, int], int]) -> HpEstimate:
    """`draw` gives the pixels that the game fills for an HP and a maximum."""
    hps = sorted(hp for max_hp in max_hps for hp in _hp_for_bar(pixels, max_hp, draw))
    picks = tuple(hps[(len(hps) - 1) * n // (_HP_GUESSES - 1)] for n in range(_HP_GUESSES))
    max_hp = sum(max_hps) // len(max_hps)
    hp = max_hp if pixels == BAR_PIXELS else min(max_hp, picks[_HP_GUESSES // 2])
    return HpEstimate(picks if hps[0] < hps[-1] else picks[:1], hp, max_hp)


def _hp_for_bar(pixels: int, max_hp: int, draw: Callable[[int, int], int]) -> list[int]:
    """The HP values that would draw this bar. If none would with this maximum, the nearest."""
    middle, reach = pixels * max_hp // BAR_PIXELS, max_hp // BAR_PIXELS + 4
    near = range(max(0, middle - reach), min(max_hp, middle + reach) + 1)
    return [hp for hp in near if draw(hp, max_hp) == pixels] or [max(1, middle)]


@owned_cache(maxsize=256)
def likely_moves(
    tables: Tables, species: Species, level: int, seen: tuple[str, ...], boss: bool
) -> tuple[tuple[Move, ...], tuple[Move, ...]]:
    """The `moves` and the `taught` of an `Estimate`."""
    used = [move for move in tables.moves.values() if move.name in seen]
    learned = reversed(tables.latest_moves(species, level))
    known = tuple(dict.fromkeys([*used, *learned]))[: max(MAX_MOVES, len(used))]
    if not boss or len(used) >= MAX_MOVES:
        return known, ()
    taught = {move.type for move in map(tables.moves.__getitem__, species.machines) if move.power > 1}
    taught -= {move.type for move in used if move.power > 1}
    power = min(95, 20 + 2 * level)
    kinds = [kind for kind in species.types if kind in taught]
    return known, tuple(
        Move(0, f"Unseen{tables.type_names[kind]}", "", power, kind, 255, 1) for kind in kinds
    )


def is_wanted(species: Species, is_owned: bool, wanted: Sequence[str]) -> bool:
    return species.name in wanted or ("new" in wanted and not is_owned)


def ghost(level: int, pixels: int) -> Foe:
    """An unidentified ghost. Real HP would reveal its species, so HP is given in pixels of the bar."""
    return Foe("Ghost", level, pixels, BAR_PIXELS, pixels / BAR_PIXELS, types=(), status=None)
