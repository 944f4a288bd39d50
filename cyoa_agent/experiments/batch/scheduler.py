"""Playing a plan: a job for each run, again and again until the run is over or the budget is spent."""

import logging
import time
from concurrent.futures import FIRST_COMPLETED, Future, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, suppress
from dataclasses import dataclass

from filelock import FileLock, Timeout

from cyoa_agent.experiments.batch.budget import Budget, Grant
from cyoa_agent.experiments.batch.child import Ending, brief_job, bring_home, play_job
from cyoa_agent.experiments.batch.plan import BatchPlan, PlannedRun
from cyoa_agent.experiments.jobs.factory import open_workers
from cyoa_agent.experiments.jobs.workers import MAX_LOSSES, POLL_SECONDS, WorkerLost, Workers
from cyoa_agent.llm.messages import Json
from cyoa_agent.runs.signals import Interrupts
from cyoa_agent.store.folder import RunBusy
from cyoa_agent.store.stop import Stop, StopReason
from cyoa_agent.store.writer import RunWriter
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import dollars, spent

logger = logging.getLogger(__name__)

MIN_JOBS = 4
"""A model's run mostly waits, so even a small machine plays this many at once."""
REPORT_SECONDS = 30
_UNEXPLAINED = (StopReason.PROCESS_DIED, StopReason.NOT_STARTED)


@dataclass(frozen=True, slots=True)
class Played:
    reports: list[Json]
    """One for each run of the plan, also those that never started."""
    lost_usd: float
    """The most that lost workers can have spent. It counts against the budget, and is in no run."""
    faults: dict[str, str]
    """Why each of these runs could not be played. The run may not exist, or tell of an earlier stop."""

    @property
    def cost_usd(self) -> float:
        return float(sum(report["cost_usd"] for report in self.reports))


def is_cost_known(report: Json) -> bool:
    return not (report.get("unpriced") or report.get("unmetered"))


def total_spent(reports: list[Json]) -> str:
    return spent(sum(report["cost_usd"] for report in reports), not all(map(is_cost_known, reports)))


@dataclass(slots=True, eq=False)
class _Entry:
    number: int
    run: PlannedRun
    deaths: int = 0
    decisions: int = -1


def play_plan(plan: BatchPlan, cluster: str | None = None) -> Played:
    """Play each run as far as it goes. Playing the plan again resumes it."""
    plan.runs_dir.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(plan.runs_dir / f".{plan.name}.lock").acquire(timeout=0)
    except Timeout:
        raise UserError(f"{plan.name} is already playing; stop that process first") from None
    with (
        lock,
        open_workers(plan.runs_dir, plan.jobs, cluster, MIN_JOBS) as workers,
        Interrupts() as interrupts,
    ):
        _await_orphans(plan, interrupts)
        scheduler = _Scheduler(plan, workers)
        scheduler.play(interrupts)
    reports = [run.report() for run in plan.runs]
    for report in reports:
        report["reason"] = scheduler.faults.get(report["run"], report["reason"])
    return Played(reports, scheduler.budget.lost_usd, scheduler.faults)


def _await_orphans(plan: BatchPlan, interrupts: Interrupts) -> None:
    """Runs outlive a scheduler that is killed. They hold shares of the budget until they stop."""
    for run in plan.runs:
        if run.stop() is None:
            logger.info(f"Waiting for {run.folder.name}, which another process is playing")
        while run.stop() is None and not interrupts.received:
            time.sleep(POLL_SECONDS * 5)


class _Scheduler:
    def __init__(self, plan: BatchPlan, workers: Workers) -> None:
        self._plan = plan
        self._workers = workers
        unfinished = [run for run in plan.runs if not plan.is_over(run)]
        self.budget = Budget(plan, unfinished, workers.is_remote)
        self._waiting = [_Entry(number, run) for number, run in enumerate(unfinished)]
        self._playing: dict[Future[Ending], tuple[_Entry, Grant]] = {}
        self._refusal: UserError | None = None
        self.faults: dict[str, str] = {}

    def play(self, interrupts: Interrupts) -> None:
        reported = time.monotonic()
        while not (interrupts.received or self._refusal):
            self._start_more()
            if not self._playing:
                return
            self._collect()
            if time.monotonic() - reported > REPORT_SECONDS:
                reported = time.monotonic()
                so_far = total_spent([run.report() for run in self._plan.runs])
                logger.info(f"{len(self._playing)} playing · {len(self._waiting)} to come · {so_far}")
        self._workers.stop()
        while self._playing:
            self._collect()
        if self._refusal:
            raise self._refusal

    def _start_more(self) -> None:
        is_short = False
        for entry in sorted(self._waiting, key=lambda entry: entry.number):
            if (room := self._workers.slots - len(self._playing)) <= 0:
                return
            if is_short and entry.run.settings.model:
                continue
            paid = sum(bool(each.run.settings.model) for each in self._waiting)
            if grant := self.budget.grant(entry.run, rivals=min(room, paid)):
                self._waiting.remove(entry)
                is_brief = entry.run.is_brief and not self._workers.is_remote
                job = brief_job(entry.run) if is_brief else play_job(entry.run, grant.cap)
                self._playing[self._workers.submit(job)] = entry, grant
            else:
                is_short = self._plan.in_order

    def _collect(self) -> None:
        for future in wait(self._playing, POLL_SECONDS, FIRST_COMPLETED).done:
            entry, grant = self._playing.pop(future)
            try:
                ending = future.result()
            except (WorkerLost, BrokenProcessPool):
                self.budget.lose(grant)
                doubt = f", with up to {dollars(grant.usd)} spent" if grant.usd else ""
                again = self._died(entry, f"its worker was lost{doubt}")
            except UserError as error:  # The worker lacks something, so nothing was played.
                self.budget.settle(entry.run, grant)
                self._refusal, again = error, False
            else:
                if self._workers.is_remote:
                    bring_home(entry.run)
                self.budget.settle(entry.run, grant)
                again = self._goes_on(entry, grant, ending)
            if again:
                self._waiting.append(entry)
            else:
                self.budget.release(entry.run)

    def _goes_on(self, entry: _Entry, grant: Grant, ending: Ending) -> bool:
        report, reason = entry.run.report(), entry.run.stop_reason()
        if ending.goes_on:
            return True
        if (fault := ending.fault) and entry.run.folder.path.exists():
            if ending.code < 0 and not fault.bad_play and self._died(entry, ending.cause):
                return True  # The signal may have come from outside.
            self.faults.pop(report["run"], None)
            _store_stop(entry.run, fault)
            report, reason = entry.run.report(), fault.reason
        elif fault or ending.code == 2:
            where = "on its worker, " if self._workers.is_remote else ""
            self.faults[report["run"]] = cause = where + (fault.sentence if fault else ending.cause)
            logger.info(f"{report['run']}: {cause}")
            return False
        elif not ending.frozen and (reason in _UNEXPLAINED or ending.code < 0):
            return self._died(entry, ending.cause)
        if (stop := entry.run.stop()) and reason is StopReason.MAX_COST:
            self.budget.fell_short(entry.run, grant, stop.request_usd)
            logger.info(f"{report['run']}: turn {report['turns']}, {dollars(report['cost_usd'])} spent")
            return True
        verdict = self._plan.verdict(entry.run) or f"{report['status']}, {report['reason']}"
        logger.info(f"{report['run']}: {verdict}")
        return False

    def _died(self, entry: _Entry, how: str) -> bool:
        """A run that keeps dying at the same decision is left alone."""
        report = entry.run.report()
        decisions = report["turns"] + report["queued"] + report["scripted"]
        entry.deaths = entry.deaths + 1 if decisions == entry.decisions else 1
        entry.decisions = decisions
        again = entry.deaths < MAX_LOSSES
        logger.info(f"{report['run']}: {how}, after turn {report['turns']}{'; resuming' * again}")
        if not again:
            self.faults[report["run"]] = how
            _store_stop(entry.run, Stop(reason=StopReason.PROCESS_DIED, detail=how))
        return again


def _store_stop(run: PlannedRun, stop: Stop) -> None:
    """For a run whose own process could not."""
    if run.folder.path.exists():
        with suppress(RunBusy), closing(RunWriter(run.folder)) as writer:
            writer.write_stopped(stop)
