"""The inputs to the damage formula: a Pokémon in battle, and the cartridge's type chart and move rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from cyoa_agent.games.gen1.profile.sections import MoveRule, PatchName
from cyoa_agent.games.gen1.rom.tables import Move
from cyoa_agent.games.gen1.state.battle import Stats

MAX_STAT = 999
_ORDINARY_MOVE = MoveRule()
_STAGE_PERCENT = (25, 28, 33, 40, 50, 66, 100, 150, 200, 250, 300, 350, 400)


class Combatant(NamedTuple):
    level: int
    types: tuple[int, ...]
    base_speed: int
    """The species' base Speed, which sets the critical-hit rate."""
    stats: Stats
    """With stat stages, badge boosts, burn and paralysis applied."""
    unmodified: Stats
    """Without those modifiers. Critical hits use these."""
    status: str | None = None
    accuracy: int = 0
    """A stage from -6 to 6, as is `evasion`."""
    evasion: int = 0
    conditions: frozenset[str] = frozenset()
    """Volatile statuses, such as `reflect`, `light_screen`, `focused` and `sure_aim`."""


@dataclass(frozen=True, eq=False)
class Rules:
    chart: tuple[tuple[int, int, int], ...]
    """Attacking type, defending type and tenths of damage, in the order that the game applies them."""
    first_special_type: int
    type_names: Mapping[int, str] = field(default_factory=dict)
    moves: Mapping[str, MoveRule] = field(default_factory=dict)
    patches: frozenset[PatchName] = frozenset()

    def rule_for(self, move: Move) -> MoveRule:
        return self.moves.get(move.name, _ORDINARY_MOVE)


def staged(value: int, stage: int) -> int:
    """A stat after it was raised or lowered by this many stages."""
    return max(1, min(MAX_STAT, value * _STAGE_PERCENT[stage + 6] // 100))


def with_status_penalty(stats: Stats, status: str | None) -> Stats:
    """A burn halves Attack, and paralysis quarters Speed."""
    if status == "burn":
        return stats._replace(attack=max(1, stats.attack // 2))
    return stats._replace(speed=max(1, stats.speed // 4)) if status == "paralysis" else stats


def with_badges(stats: Stats, boosted: frozenset[str]) -> Stats:
    """A badge adds an eighth to one stat."""
    pairs = zip(Stats._fields, stats, strict=True)
    return Stats(*(min(MAX_STAT, n + n // 8) if name in boosted else n for name, n in pairs))
