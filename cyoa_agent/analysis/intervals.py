"""How sure a rate of success is, and whether two rates differ. SciPy is slow to import, so that waits."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

CONFIDENCE = 0.95


class Interval(NamedTuple):
    low: float
    high: float


class PairedTest(NamedTuple):
    """Of two contestants on the same trials. Only the trials that just one of them won tell them apart."""

    only_first: int
    only_second: int
    p_value: float

    @property
    def differ(self) -> bool:
        return self.p_value < 1 - CONFIDENCE


@lru_cache(maxsize=4096)
def success_interval(successes: int, trials: int) -> Interval:
    """The exact (Clopper-Pearson) interval, which covers the true rate at least as often as it says."""
    if not trials:
        return Interval(0.0, 1.0)
    from scipy.stats import binomtest

    interval = binomtest(successes, trials).proportion_ci(CONFIDENCE, method="exact")
    return Interval(float(interval.low), float(interval.high))


def compare_paired(first: Sequence[bool], second: Sequence[bool]) -> PairedTest:
    """The exact McNemar test. Each sequence says, trial by trial, whether that contestant succeeded."""
    pairs = list(zip(first, second, strict=True))
    only_first, only_second = pairs.count((True, False)), pairs.count((False, True))
    if not only_first + only_second:
        return PairedTest(0, 0, 1.0)
    from scipy.stats import binomtest

    return PairedTest(only_first, only_second, float(binomtest(only_first, only_first + only_second).pvalue))
