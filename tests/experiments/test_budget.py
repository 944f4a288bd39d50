"""The scheduler's sharing of a budget, among runs that are only simulated."""

from concurrent.futures import Future
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from cyoa_agent.experiments import scheduler
from cyoa_agent.experiments.job import Ending
from cyoa_agent.experiments.plan import Batch, BatchPlan, Unstarted
from cyoa_agent.experiments.workers import WorkerLost, Workers
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.stop import Stop, StopReason

TURN_USD, WORST_USD = 0.01, 0.08


class Simulated:
    def __init__(self, name, length, cap):
        self.folder = RunFolder(Path("runs", name))
        self.settings = SimpleNamespace(may_spend=True)
        self.spec = SimpleNamespace(max_cost=cap)
        self.length, self.turns = length, 0

    def turns_within(self, cap):
        turns = self.turns
        while turns < self.length and turns * TURN_USD + WORST_USD <= cap:
            turns += 1
        return turns

    def report(self):
        return Unstarted(run=self.folder.name, turns=self.turns, cost_usd=self.turns * TURN_USD)

    def stop(self):
        reason = StopReason.FINISHED if self.turns == self.length else StopReason.MAX_COST
        return Stop(reason=reason, request_usd=WORST_USD)


class Flaky(Workers):
    """It keeps the true bill, with what was spent by the jobs that it loses."""

    slots = 3

    def __init__(self, losses, seed):
        super().__init__(Path("runs"), self.slots)
        self.is_remote, self.losses, self.dice, self.billed = bool(losses), losses, Random(seed), 0

    def submit(self, job):
        run, cap = job
        future, turns = Future(), run.turns_within(cap)
        self.billed += (turns - run.turns) * TURN_USD
        if self.dice.random() < self.losses:
            future.set_exception(WorkerLost())
        else:
            run.turns = turns
            future.set_result(Ending(0, ""))
        return future


@pytest.fixture
def played(home, monkeypatch):
    def play(lengths, budget, in_order=False, losses=0, seed=0, cap=None):
        runs, workers = (
            [Simulated(f"r{n}", length, cap) for n, length in enumerate(lengths)],
            Flaky(losses, seed),
        )
        monkeypatch.setattr(scheduler, "open_workers", lambda *given: workers)
        monkeypatch.setattr(scheduler, "play_job", lambda run, cap, is_remote: (run, cap))
        monkeypatch.setattr(BatchPlan, "in_order", in_order)
        monkeypatch.setattr(BatchPlan, "is_over", lambda plan, run: False)
        scheduler.play_plan(BatchPlan(f"p{seed}", Batch(budget=budget), runs, []))
        return [run.turns for run in runs], workers.billed

    return play


@pytest.mark.parametrize("in_order", [False, True])
def test_a_run_stops_at_its_own_cap_and_holds_up_no_other(played, in_order):
    """The 13th turn starts at $0.12, and is the last whose worst case fits."""
    assert played([99, 5, 99, 99, 99], 9, in_order, cap=0.205)[0] == [13, 5, 13, 13, 13]


def test_what_a_short_run_leaves_is_shared_equally(played):
    (short, *long), billed = played([5, 900, 900, 900], 3.05)
    assert short == 5
    assert min(long) >= 92 and max(long) - min(long) <= 1
    assert billed <= 3.05


def test_in_order_a_small_budget_finishes_the_first_runs(played):
    turns, billed = played([20] * 100, 1, in_order=True)
    assert turns[:3] == [20] * 3
    assert sum(0 < each < 20 for each in turns) <= Flaky.slots
    assert 1 - 2 * WORST_USD <= billed <= 1


@pytest.mark.parametrize("in_order", [False, True])
def test_lost_workers_never_take_the_bill_past_the_budget(played, in_order):
    for seed in range(6):
        turns, billed = played([10, 60, 200, 35, 90], 3, in_order, losses=0.3, seed=seed)
        assert sum(turns) > 0
        assert billed <= 3
