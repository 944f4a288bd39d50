"""Putting an `Attack` and a `Matchup` together, for a foe whose stats and HP are known only roughly.

A generation supplies its `Mechanics`, and its own type for a Pokémon in battle, which is never opened here.
"""

from bisect import bisect_left
from collections.abc import Container, Iterable, Sequence
from statistics import fmean
from typing import Generic, NamedTuple, Protocol, TypeVar

from cyoa_agent.core.view import Attack, KnownMove, Matchup
from cyoa_agent.levels.pokemon import Move, MoveSlot

CombatantT = TypeVar("CombatantT")
TWICE = ((2, 1.0),)
TWO_TO_FIVE_TIMES = ((2, 3 / 8), (3, 3 / 8), (4, 1 / 8), (5, 1 / 8))


class Effect(NamedTuple):
    """What a move does besides its damage."""

    name: str = ""
    """As scripts see it: a status, `attack_up`, `speed_down`, `flinch`, `heal` and so on."""
    chance: float = 1.0
    """If the move hits and nothing prevents it."""
    two_turn: bool = False
    recharges: bool = False
    recoil: float = 0.0
    """The share of the damage that the user takes."""
    hits: tuple[tuple[int, float], ...] = ((1, 1.0),)
    """Each number of hits, with its probability."""


def known_move(slot: MoveSlot, type_name: str, is_special: bool, effect: Effect) -> KnownMove:
    move = slot.move
    return KnownMove(
        name=move.name,
        type=type_name,
        power=move.power,
        accuracy=round(move.accuracy / 255, 2),
        pp=slot.pp,
        max_pp=slot.max_pp,
        effect=effect.name,
        is_special=is_special,
        two_turn=effect.two_turn,
        recharges=effect.recharges,
        recoil=effect.recoil,
        max_hits=effect.hits[-1][0],
        hits_ally=move.reach == "all",
    )


class Target(NamedTuple, Generic[CombatantT]):
    """All that a Pokémon might be, and its possible HP, which is in ascending order and equally likely."""

    guesses: tuple[CombatantT, ...]
    hp: tuple[int, ...]


class Estimate(NamedTuple, Generic[CombatantT]):
    """What fits all that is visible of a foe."""

    target: Target[CombatantT]
    hp: int
    """The middle estimate, as is `max_hp`."""
    max_hp: int
    attackers: tuple[CombatantT, ...]
    """The guesses that its threat is worked out from, taken as equally likely."""
    speeds: tuple[int, ...]
    """What its Speed may now be, likewise."""
    moves: tuple[Move, ...]
    """Those seen, and then the latest of its learnset, up to four."""
    taught: tuple[Move, ...]
    """Made-up attacks of its own types, which stand for the TMs that bosses teach."""


class Forecast(NamedTuple):
    effectiveness: float
    min_damage: int
    max_damage: int
    hit_chance: float
    ko_chance: float
    """Of this one use, with misses and critical hits counted."""
    expected_damage: float = 0.0
    """The mean of this one use, with misses and critical hits counted. The target's HP does not cap it."""
    max_crit_damage: int = 0
    """The most that it can do, with a critical hit if it can land one."""


class Mechanics(Protocol[CombatantT]):
    """One generation's rules. It must be hashable, and equal only where its answers are."""

    def forecast(self, move: Move, attacker: CombatantT, target: Target[CombatantT]) -> Forecast: ...

    def damage_per_turn(self, move: Move, expected: Forecast) -> float:
        """The mean damage over the turns that the move takes."""

    def effect_chance(
        self, move: Move, attacker: CombatantT, target: Target[CombatantT], expected: Forecast
    ) -> float:
        """The chance that one use has the move's effect, with misses counted."""

    def speeds(self, combatant: CombatantT) -> tuple[int, ...]:
        """What its Speed may be when the order of a turn is settled, each equally likely."""

    def priority(self, move: Move) -> int: ...
    def known_move(self, slot: MoveSlot) -> KnownMove: ...


Rolls = tuple[Sequence[int], float]
"""Amounts of damage that are equally likely, in ascending order, and the probability of one of them."""


def ko_chance(outcomes: Iterable[Rolls], hps: Sequence[int]) -> float:
    total = 0.0
    for amounts, weight in outcomes:
        if amounts[0] >= hps[-1]:
            total += weight
        elif amounts[-1] >= hps[0]:
            total += weight * (1 - sum([bisect_left(amounts, hp) for hp in hps]) / len(hps) / len(amounts))
    return min(1.0, round(total, 9))


def fixed_damage(amounts: Sequence[Sequence[int]], hps: Sequence[int], hit: float, can_ko: bool) -> Forecast:
    """Of a move that ignores stats. For each of the target's `hps`, it does one of some `amounts`."""
    knockout = fmean([ko_chance([(each, 1.0)], [hp]) for each, hp in zip(amounts, hps, strict=True)])
    low, high, mean = amounts[0][0], amounts[-1][-1], fmean(map(fmean, amounts))
    return Forecast(1.0, low, high, hit, hit * can_ko * knockout, hit * mean, high)


def figures(
    rules: Mechanics[CombatantT],
    member: CombatantT,
    hp: int,
    moves: Sequence[MoveSlot],
    barred: Container[int],
    foe: Estimate[CombatantT] | None,
) -> tuple[tuple[Attack, ...], Matchup]:
    """`barred` has the slots of the moves that cannot be chosen. With no `foe`, none can."""
    if foe is None:
        return tuple(Attack(rules.known_move(slot), False, 0, 0, 0, 0, 0) for slot in moves), Matchup()
    by_speed = faster_chance(rules.speeds(member), foe.speeds)
    priorities = [rules.priority(move) for move in foe.moves] or [0]

    def first_chance(own: int) -> float:
        """The foe is taken to choose its move at random."""
        return round(fmean([by_speed if own == theirs else own > theirs for theirs in priorities]), 3)

    attacks = []
    for index, slot in enumerate(moves):
        expected = rules.forecast(slot.move, member, foe.target)
        attacks.append(
            Attack(
                move=rules.known_move(slot),
                usable=bool(slot.pp and index not in barred),
                **expected._asdict(),
                damage_per_turn=rules.damage_per_turn(slot.move, expected),
                effect_chance=rules.effect_chance(slot.move, member, foe.target, expected),
                first_chance=first_chance(rules.priority(slot.move)),
            )
        )
    return tuple(attacks), Matchup(first_chance(0), *_threat(rules, foe, Target((member,), (max(1, hp),))))


def faster_chance(speeds: Sequence[int], others: Sequence[int]) -> float:
    return fmean([(own > theirs) + (own == theirs) / 2 for own in speeds for theirs in others])


def _threat(
    rules: Mechanics[CombatantT], foe: Estimate[CombatantT], member: Target[CombatantT]
) -> tuple[float, int, float]:
    """The mean damage, the most, and the chance of a KO, each of the foe's move for which it is highest."""
    attacks = [move for move in foe.moves + foe.taught if move.power]
    by_move = [[rules.forecast(move, guess, member) for guess in foe.attackers] for move in attacks]
    return (
        max((fmean([each.expected_damage for each in found]) for found in by_move), default=0.0),
        max((each.max_damage for found in by_move for each in found), default=0),
        max((fmean([each.ko_chance for each in found]) for found in by_move), default=0.0),
    )
