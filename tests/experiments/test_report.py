from dataclasses import replace
from random import Random

import pytest

from cyoa_agent.experiments.eval_chart import chart
from cyoa_agent.experiments.eval_report import Advantage, Report
from cyoa_agent.experiments.evals import Attempt, AttemptResult
from cyoa_agent.experiments.progress import Gains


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


def test_no_rate_and_no_p_value_come_from_attempts_that_the_budget_chose():
    report = Report("", results("a", "+" * 8 + "??") + results("b", "-" * 10))
    score, [pairing] = report.overall[0], report.pairings
    assert (score.attempts, score.solved, score.unfinished, score.cost_usd) == (8, 8, 2, 0.1)
    assert score.cells == ["8/10 so far", "–", "44%–100%", "4.5", "–", "–", "2"]
    assert [each["rate"] for each in report.to_json()["overall"]] == [None, 0]
    assert (pairing.p_value, pairing.better, pairing.unfinished) == (None, None, 2)
    assert "p =" not in pairing.sentence


def test_the_chart_has_no_point_for_a_rate_that_is_not_whole(monkeypatch):
    points = []
    monkeypatch.setattr("matplotlib.axes.Axes.plot", lambda self, x, y, **style: points.append(x))
    chart(Report("", results("a", "+?") + results("b", "--")))
    assert points == [0, 0.01] * 2


def test_turns_are_those_of_solved_attempts():
    assert [each.turns for each in Report("", results("a", "--++") + results("b", "-")).scores] == [
        3.5,
        None,
    ]


def test_a_player_that_was_never_measured_changes_no_p_value():
    report = Report("", results("a", "+++") + results("b", "---") + results("dead", "???"))
    assert [each.p_value for each in report.pairings] == [0.25, None, None]


def test_nothing_finished_says_nothing():
    report = Report("", results("a", "??") + results("b", "++"))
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
    [pairing] = Report("", results("a", first) + results("b", second)).pairings
    assert (pairing.starts, pairing.better) == (starts, better)


def test_players_that_solve_the_same_are_told_apart_by_turns():
    slow = [replace(each, turns=each.turns + 1) for each in results("slow", "+" * 7 + "-")]
    [pairing] = Report("", slow + results("quick", "+" * 7 + "-")).pairings
    assert (pairing.better, pairing.progress.better) == (None, None)
    assert pairing.turns == Advantage(0, 7, pytest.approx(2 / 2**7), "quick")
    assert "Turns: quick needs fewer" in pairing.sentence


def test_players_that_both_fail_are_told_apart_by_progress():
    """A milestone outweighs any number of places, and a solved attempt outweighs both."""
    far = [replace(each, progress=Gains(milestones=1)) for each in results("far", "-" * 9)]
    wide = [replace(each, progress=Gains(places=9)) for each in results("wide", "-" * 8)]
    report = Report("", far + wide + results("wide", "+" * 9)[8:])
    assert report.pairings[0].progress == Advantage(8, 1, pytest.approx(2 * 10 / 2**9), "far")
    assert [str(score.progress) for score in report.overall] == ["1.0 milestones", "9.0 places"]


def test_more_players_need_more_evidence():
    report = Report("", results("a", "+" * 6) + results("b", "-" * 6) + results("c", "-" * 6))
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
        report = Report("", next(first) + next(second))
        covered += sum(score.low <= truth <= score.high for score in report.overall)
        parted += report.pairings[0].better is not None
    print(f"covered {covered / (2 * evals):.1%}, parted {parted / evals:.1%}")
    assert covered >= 0.95 * 2 * evals
    assert parted <= 0.05 * evals
