"""What a move does besides its damage, from the kind of effect that the ROM gives it."""

import re
from functools import cache
from typing import NamedTuple


class Effect(NamedTuple):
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


_TWICE = ((2, 1.0),)
_EFFECTS = {
    "attack_twice": Effect(hits=_TWICE),
    "burn_side1": Effect("burn", 26 / 256),
    "burn_side2": Effect("burn", 77 / 256),
    "charge": Effect(two_turn=True),
    "confusion_side": Effect("confusion", 25 / 256),
    "drain_hp": Effect("drain"),
    "dream_eater": Effect("drain"),
    "flinch_side1": Effect("flinch", 26 / 256),
    "flinch_side2": Effect("flinch", 77 / 256),
    "fly": Effect(two_turn=True),
    "freeze_side1": Effect("freeze", 26 / 256),
    "freeze_side2": Effect("freeze", 77 / 256),
    "hyper_beam": Effect(recharges=True),
    "paralyze": Effect("paralysis"),
    "paralyze_side1": Effect("paralysis", 26 / 256),
    "paralyze_side2": Effect("paralysis", 77 / 256),
    "poison_side1": Effect("poison", 52 / 256),
    "poison_side2": Effect("poison", 103 / 256),
    "recoil": Effect(recoil=0.25),
    "switch_and_teleport": Effect("flee"),
    "thrash_petal_dance": Effect("thrash"),
    "trapping": Effect("trap"),
    "twineedle": Effect("poison", 52 / 256, hits=_TWICE),
    "two_to_five_attacks": Effect(hits=((2, 3 / 8), (3, 3 / 8), (4, 1 / 8), (5, 1 / 8))),
    **dict.fromkeys(("jump_kick", "pay_day", "special_damage", "splash", "super_fang", "swift"), Effect()),
}
_STAT_SIDE_EFFECT = 85 / 256


@cache
def effect_of(kind: str) -> Effect:
    """For a `Move.effect`."""
    if stat := re.fullmatch(r"([a-z]+_(?:up|down))(\d|_side)", kind):
        return Effect(stat[1], _STAT_SIDE_EFFECT if stat[2] == "_side" else 1.0)
    return _EFFECTS.get(kind, Effect(kind))
