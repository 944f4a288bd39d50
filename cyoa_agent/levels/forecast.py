"""Putting an `Attack` and a `Matchup` together, for a foe whose stats and HP are known only roughly.

A generation supplies its `Mechanics`, and its own type for a Pokémon in battle, which is never opened here.
"""

import re
from bisect import bisect_left
from collections.abc import Container, Iterable, Mapping, Sequence
from statistics import fmean
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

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
    own_stages: Mapping[str, int] = {}
    foe_stages: Mapping[str, int] = {}
    dodges: bool = False


def stage_effect(kind: str) -> dict[str, Any]:
    """The `own_stages` or the `foe_stages` of a kind of effect such as `attack_up2` or `speed_down_side`."""
    if not (found := re.fullmatch(r"([a-z_]+)_(up|down)(\d|_side)", kind)):
        return {}
    stat, way, size = found[1], found[2], 2 if found[3] == "2" else 1
    return {"own_stages": {stat: size}} if way == "up" else {"foe_stages": {stat: -size}}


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
        own_stages=effect.own_stages,
        foe_stages=effect.foe_stages,
        heals=0.0 if effect.name != "heal" else 1.0 if move.name == "Rest" else 0.5,
        dodges=effect.dodges,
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

    def with_hp(self, hp: int | None) -> "Estimate[CombatantT]":
        """As if its HP were known, unless `hp` is None."""
        return self if hp is None else self._replace(target=Target(self.target.guesses, (hp,)), hp=hp)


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
    crit_chance: float = 0.0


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
                priority=rules.priority(slot.move),
            )
        )
    target = Target((member,), (max(1, hp),))
    threats = [_foe_forecast(rules, move, foe, target) for move in foe.moves + foe.taught if move.power]
    most = max((each.max_damage for each in threats), default=0)
    return tuple(attacks), Matchup(
        first_chance=first_chance(0),
        threat=min(float(most), max((each.expected_damage for each in threats), default=0.0)),
        max_threat=most,
        max_crit_threat=max((each.max_crit_damage for each in threats), default=0),
        faint_chance=max((each.ko_chance for each in threats), default=0.0),
    )


def foe_attacks(
    rules: Mechanics[CombatantT], member: CombatantT, hp: int, foe: Estimate[CombatantT]
) -> tuple[Attack, ...]:
    """The foe's likely moves against the member, which is taken to use one of ordinary priority."""
    target, by_speed = Target((member,), (max(1, hp),)), faster_chance(foe.speeds, rules.speeds(member))
    attacks = []
    for move in foe.moves + foe.taught:
        expected, priority = _foe_forecast(rules, move, foe, target), rules.priority(move)
        attacks.append(
            Attack(
                move=rules.known_move(MoveSlot(move, move.pp, move.pp)),
                usable=True,
                **expected._asdict(),
                damage_per_turn=rules.damage_per_turn(move, expected),
                effect_chance=rules.effect_chance(move, foe.attackers[0], target, expected),
                first_chance=float(priority > 0) if priority else round(by_speed, 3),
                priority=priority,
            )
        )
    return tuple(attacks)


def faster_chance(speeds: Sequence[int], others: Sequence[int]) -> float:
    return fmean([(own > theirs) + (own == theirs) / 2 for own in speeds for theirs in others])


def _foe_forecast(
    rules: Mechanics[CombatantT], move: Move, foe: Estimate[CombatantT], member: Target[CombatantT]
) -> Forecast:
    found = [rules.forecast(move, guess, member) for guess in foe.attackers]
    return found[0] if len(found) == 1 else merged([(each, 1 / len(found)) for each in found])


def merged(found: Sequence[tuple[Forecast, float]]) -> Forecast:
    """Of several guesses, each with its odds. The range covers them all, and the chances go by the odds."""

    def mean(name: str) -> float:
        return round(sum(float(getattr(each, name)) * odds for each, odds in found), 9)

    return Forecast(
        effectiveness=max(each.effectiveness for each, _ in found),
        min_damage=min(each.min_damage for each, _ in found),
        max_damage=max(each.max_damage for each, _ in found),
        hit_chance=mean("hit_chance"),
        ko_chance=mean("ko_chance"),
        expected_damage=mean("expected_damage"),
        max_crit_damage=max(each.max_crit_damage for each, _ in found),
        crit_chance=mean("crit_chance"),
    )
