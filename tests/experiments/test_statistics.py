from itertools import product
from math import comb
from random import Random
from types import SimpleNamespace

import pytest

from cyoa_agent.experiments.fights import comparisons, scores
from cyoa_agent.experiments.statistics import compare_paired, success_interval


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


@pytest.mark.parametrize("leads", [(3, 1, -2, 2, 0, 3), (2, 2, 2), (1, -1), (-3, -1, -2, -2, -1, -3, 1)])
def test_the_test_of_clusters_agrees_with_trying_every_swap(leads):
    trials = [(lead > 0, lead < 0, start) for start, lead in enumerate(leads) for _ in range(abs(lead))]
    totals = [abs(sum(swapped)) for swapped in product(*((lead, -lead) for lead in leads))]
    expected = sum(total >= abs(sum(leads)) for total in totals) / len(totals)
    assert compare_paired(*zip(*trials, strict=True)).p_value == pytest.approx(expected)


def simulated_fights(script, starts, seeds, shape, dice):
    """Each start has a chance of its own, from a beta distribution."""
    for party in range(starts):
        fight = SimpleNamespace(script=script, start=SimpleNamespace(battle="Brock", party=party))
        chance = dice.betavariate(*shape)
        for _ in range(seeds):
            won = dice.random() < chance
            counts = dict.fromkeys(("battles_won", "faints", "items_used", "asks", "decisions"), 0)
            result = SimpleNamespace(won=won, errors=(), **counts)
            yield SimpleNamespace(fight=fight, result=result)


@pytest.mark.parametrize(
    ("starts", "seeds", "shape"),
    [(6, 10, (0.2, 0.2)), (22, 5, (0.1, 0.1)), (22, 3, (0.8, 0.2)), (12, 5, (5, 5))],
)
def test_simulated_gauntlets_cover_the_true_rate_and_seldom_part_equal_scripts(starts, seeds, shape):
    dice, truth, benches = Random(1), shape[0] / sum(shape), 1000
    covered = parted = 0
    for _ in range(benches):
        fought = [each for script in "ab" for each in simulated_fights(script, starts, seeds, shape, dice)]
        covered += sum(score.low <= truth <= score.high for score in scores(fought))
        parted += next(comparisons(fought))[2].differ
    print(f"covered {covered / (2 * benches):.1%}, parted {parted / benches:.1%}")
    assert covered >= 0.95 * 2 * benches
    assert parted <= 0.05 * benches
