from random import Random

import pytest

from cyoa_agent.evaluation.attempts import Attempt, AttemptResult
from cyoa_agent.evaluation.report import Report


def results(player, verdicts, scenario="maze"):
    """`+` is solved, `-` failed and `?` unfinished. Each costs a cent, and its seed's number of turns."""
    words = {"+": "solved", "-": "failed", "?": "unfinished"}
    return [
        AttemptResult(
            Attempt(run="", player=player, scenario=scenario, seed=seed), words[mark], "why", seed, 0.01
        )
        for seed, mark in enumerate(verdicts, 1)
    ]


def simulated(player, rates, dice):
    """Eval after eval, with an attempt at each of these chances."""
    outcomes = list(zip(rates, *(results(player, mark * len(rates)) for mark in "+-"), strict=True))
    while True:
        yield [solved if dice.random() < rate else failed for rate, solved, failed in outcomes]


def test_an_unfinished_attempt_counts_only_in_the_money_spent():
    [score] = Report.of("", results("a", "+-+?")).scores
    assert (score.attempts, score.solved, score.unfinished, score.turns) == (3, 2, 1, 2)
    assert (score.cost_usd, score.mean_cost_usd) == (0.04, 0.01)
    assert score.high == pytest.approx(0.975 ** (1 / 3))


def test_nothing_finished_says_nothing():
    report = Report.of("", results("a", "??") + results("b", "++"))
    assert (report.scores[0].low, report.scores[0].high, report.scores[0].turns) == (0, 1, None)
    assert "too little to tell" in report.pairings[0].sentence


@pytest.mark.parametrize(
    ("first", "second", "starts", "better"),
    [
        ("+++++", "-----", 5, None),
        ("------", "++++++", 6, "b"),
        ("++++++", "-----?", 5, None),
        ("+++++++-", "+-------", 8, "a"),
    ],
)
def test_players_are_compared_on_the_starts_that_both_finished(first, second, starts, better):
    [pairing] = Report.of("", results("a", first) + results("b", second)).pairings
    assert (pairing.starts, pairing.better) == (starts, better)


def test_more_players_need_more_evidence():
    report = Report.of("", results("a", "+" * 6) + results("b", "-" * 6) + results("c", "-" * 6))
    assert (report.pairings[0].p_value, report.pairings[0].better) == (pytest.approx(3 * 2 / 2**6), None)


@pytest.mark.parametrize(
    ("rates", "repeats"),
    [([0.5], 5), ([0.9], 10), ([0.3] * 12, 3), ([0.02, 0.1, 0.4, 0.7, 0.95, 1.0] * 2, 5)],
)
def test_simulated_evals_cover_the_true_rate_and_seldom_part_equal_players(rates, repeats):
    """The second player has the same overall rate, and is good at other scenarios."""
    dice, truth, evals = Random(1), sum(rates) / len(rates), 2000
    covered = parted = 0
    first, second = simulated("a", rates * repeats, dice), simulated("b", rates[::-1] * repeats, dice)
    for _ in range(evals):
        report = Report.of("", next(first) + next(second))
        covered += sum(score.low <= truth <= score.high for score in report.overall)
        parted += report.pairings[0].better is not None
    print(f"covered {covered / (2 * evals):.1%}, parted {parted / evals:.1%}")
    assert covered >= 0.95 * 2 * evals
    assert parted <= 0.05 * evals
