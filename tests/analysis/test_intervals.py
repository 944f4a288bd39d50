from math import comb

import pytest

from cyoa_agent.analysis.intervals import compare_paired, success_interval


@pytest.mark.parametrize("trials", [1, 6, 40])
def test_an_interval_covers_the_true_rate_at_least_95_times_in_100(trials):
    intervals = [success_interval(wins, trials) for wins in range(trials + 1)]
    for rate in (0.02, 0.3, 0.5, 0.9):
        chances = [
            comb(trials, wins) * rate**wins * (1 - rate) ** (trials - wins) for wins in range(trials + 1)
        ]
        assert (
            sum(p for p, (low, high) in zip(chances, intervals, strict=True) if low <= rate <= high) >= 0.95
        )


def test_known_intervals():
    assert success_interval(0, 0) == (0, 1)
    assert success_interval(10, 10) == pytest.approx((0.025**0.1, 1))


@pytest.mark.parametrize(("only_first", "differ"), [(0, False), (5, False), (6, True)])
def test_only_the_trials_that_one_side_won_count(only_first, differ):
    shared = [True] * 50 + [False] * 50
    comparison = compare_paired(shared + [True] * only_first, shared + [False] * only_first)
    assert comparison == (only_first, 0, pytest.approx(min(1, 2 * 0.5**only_first)))
    assert comparison.differ is differ
