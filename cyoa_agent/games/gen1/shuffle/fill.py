"""Placing things so that none is behind itself, by assumed fill. It knows nothing of a ROM."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import NamedTuple, TypeVar

T = TypeVar("T")
Need = tuple[frozenset[str], ...]
"""The ways to meet it, each with the names that it takes."""
_MAX_TRIES = 200


class Dice:
    """It uses only `Random.random`, the one method whose sequence Python promises never to change."""

    def __init__(self, seed: str) -> None:
        self._random = Random(seed).random

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self._random() * len(options))]

    def shuffled(self, options: Iterable[T]) -> list[T]:
        return sorted(options, key=lambda _: self._random())


def parse_need(text: str) -> Need:
    return tuple(frozenset(way.split()) for way in text.split("|"))


def is_met(need: Need, had: set[str]) -> bool:
    return any(way <= had for way in need)


class Pool(NamedTuple):
    """Things of one kind, and the spots that can hold one each: buildings and doors, or items and balls."""

    things: Sequence[str]
    spots: Mapping[str, Need]


class Logic(NamedTuple):
    rules: Sequence[tuple[str, Need]]
    """What is had once its need is met. That includes each thing that is not shuffled."""
    badges: frozenset[str]
    goal: Need

    def reached(self, assumed: Iterable[str], placed: Iterable[tuple[str, Need]]) -> set[str]:
        """All that a player can get who starts with the `assumed` things."""
        had, waiting = set(assumed), [*self.rules, *placed]
        while gained := {name for name, need in waiting if is_met(need, had)}:
            had |= gained
            had.update(f"{count + 1}:Badges" for count in range(len(had & self.badges)))
            waiting = [rule for rule in waiting if rule[0] not in had]
        return had


def fill(logic: Logic, pools: Sequence[Pool], dice: Dice) -> dict[str, str] | None:
    """The thing in each spot that gets one. None if no placement lets the game be finished."""
    return next((held for _ in range(_MAX_TRIES) if (held := _try(logic, pools, dice)) is not None), None)


def _try(logic: Logic, pools: Sequence[Pool], dice: Dice) -> dict[str, str] | None:
    """Each thing goes where a player can get without it, who has all those that are still to be placed.

    So the last one is in reach from the start, and each earlier one with the help of those after it.
    It fails if all such spots are taken.
    """
    unplaced = dice.shuffled((thing, pool.spots) for pool in pools for thing in pool.things)
    held: dict[str, str] = {}
    placed: list[tuple[str, Need]] = []
    while unplaced:
        thing, spots = unplaced.pop()
        had = logic.reached((other for other, _ in unplaced), placed)
        if not (free := [spot for spot, need in spots.items() if spot not in held and is_met(need, had)]):
            return None
        held[spot := dice.pick(free)] = thing
        placed.append((thing, spots[spot]))
    return held if is_met(logic.goal, logic.reached((), placed)) else None
