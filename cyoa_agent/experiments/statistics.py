"""How sure a rate of success is, and whether two rates differ. SciPy is slow to import, so that waits."""

from collections import Counter
from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import NamedTuple

CONFIDENCE = 0.95


class Interval(NamedTuple):
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.low:.0%}–{self.high:.0%}"


class PairedTest(NamedTuple):
    """Of two contestants on the same trials. Only the trials that just one of them won tell them apart."""

    only_first: int
    only_second: int
    p_value: float

    @property
    def differ(self) -> bool:
        return self.p_value < 1 - CONFIDENCE


@lru_cache(maxsize=4096)
def success_interval(successes: float, trials: int) -> Interval:
    """The exact (Clopper-Pearson) interval, which covers the true rate at least as often as it says.

    Repeats that may go the same way are one trial, whose success is the share of them that succeeded.
    """
    from scipy.stats import beta

    tail, failures = (1 - CONFIDENCE) / 2, trials - successes
    return Interval(
        float(beta.ppf(tail, successes, failures + 1)) if successes else 0.0,
        float(beta.isf(tail, successes + 1, failures)) if failures else 1.0,
    )


def compare_paired(
    first: Sequence[bool], second: Sequence[bool], clusters: Sequence[Hashable] | None = None
) -> PairedTest:
    """Each sequence says, trial by trial, whether that contestant succeeded.

    The test is the exact permutation test that swaps the two within whole clusters. By default each trial is
    its own cluster, which makes it McNemar's.
    """
    pairs = list(zip(first, second, strict=True))
    leads: Counter[Hashable] = Counter()
    for cluster, (ours, theirs) in zip(clusters or range(len(pairs)), pairs, strict=True):
        leads[cluster] += ours - theirs
    chances = [1.0]  # Of each total of the leads that fall to the first.
    for lead in filter(None, map(abs, leads.values())):
        gap = [0.0] * lead
        chances = [(a + b) / 2 for a, b in zip(chances + gap, gap + chances, strict=True)]
    smaller = (len(chances) - 1 - abs(leads.total())) // 2
    p_value = min(1.0, 2 * sum(chances[: smaller + 1]))
    return PairedTest(pairs.count((True, False)), pairs.count((False, True)), p_value)
