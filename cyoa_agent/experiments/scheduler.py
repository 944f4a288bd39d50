"""One budget for many runs. Each job gets a `--max-cost`, and those never sum to more than the budget.

So it holds even if the scheduler dies. What a job on another machine may spend is written down first, and
counts as spent unless the run comes back.

Playing a plan: a job for each run, again and again until the run is over or the budget is spent.
"""

import logging
import time
import uuid
from concurrent.futures import FIRST_COMPLETED, Future, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, suppress
from dataclasses import dataclass

from filelock import FileLock, Timeout
from pydantic import TypeAdapter, ValidationError

from cyoa_agent.experiments.job import Ending, brief_job, bring_home, play_job
from cyoa_agent.experiments.plan import BatchPlan, PlannedRun
from cyoa_agent.experiments.workers import MAX_LOSSES, POLL_SECONDS, WorkerLost, Workers, open_workers
from cyoa_agent.llm.messages import Json
from cyoa_agent.runs.signals import Interrupts
from cyoa_agent.store.charges import ROUNDING_USD
from cyoa_agent.store.folder import RunBusy
from cyoa_agent.store.stop import Stop, StopReason
from cyoa_agent.store.writer import RunWriter
from cyoa_agent.support.atomic import replace_file
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import dollars, spent

REMOTE_USD = 0.25
"""A job on another machine spends about this much before it sends its run back, so that little is lost."""
_LEDGER = TypeAdapter(dict[str, float])


@dataclass(frozen=True, slots=True)
class Grant:
    """What one job may add to its run's cost."""

    key: str
    usd: float
    cap: float


class Budget:
    def __init__(self, plan: BatchPlan, unfinished: list[PlannedRun], is_remote: bool) -> None:
        self._plan = plan
        self._is_remote = is_remote
        self._path = plan.runs_dir / f".{plan.name}.unreturned.json"
        self._unreturned = self._read_ledger()
        self._costs = {run.folder: float(run.report()["cost_usd"]) for run in plan.runs}
        self._sharing = {run.folder: self._costs[run.folder] for run in unfinished if run.settings.model}
        """The runs that may want more, each with its cost when the shares began."""
        self._requests = dict.fromkeys(self._costs, 0.0)
        """The most that each run's next request may cost, once a cap has stopped it."""
        self._open: dict[str, float] = {}

    @property
    def lost_usd(self) -> float:
        """The most that jobs which never came back can have spent."""
        return sum(usd for key, usd in self._unreturned.items() if key not in self._open)

    def grant(self, run: PlannedRun, rivals: int) -> Grant | None:
        """None if too little is free now. `rivals` is how many paid runs, with this one, could start now."""
        cost, request = self._costs[run.folder], self._requests[run.folder]
        if not run.settings.model:
            return Grant("", 0.0, cost)
        left = self._plan.budget - self.lost_usd - sum(self._costs.values())
        free = max(0.0, left - sum(self._open.values()))
        if self._plan.in_order:
            usd = max(free / rivals, 2 * request)
        else:
            used = {folder: self._costs[folder] - before for folder, before in self._sharing.items()}
            usd = max(0.0, (left + sum(used.values())) / len(used) - used[run.folder])
        usd = min(usd, free, request + REMOTE_USD) if self._is_remote else min(usd, free)
        if request and usd <= request:
            return None
        grant = Grant(uuid.uuid4().hex, usd, cost + usd)
        self._open[grant.key] = usd
        if self._is_remote:
            self._unreturned[grant.key] = usd
            self._write_ledger()
        return grant

    def settle(self, run: PlannedRun, grant: Grant) -> None:
        """The job has ended, and its run is here."""
        self._costs[run.folder] = run.report()["cost_usd"]
        self._open.pop(grant.key, None)
        if self._unreturned.pop(grant.key, None) is not None:
            self._write_ledger()

    def fell_short(self, run: PlannedRun, grant: Grant, request_usd: float) -> None:
        """Its cap stopped the run. It gets no further grant unless that covers more than this one left."""
        self._requests[run.folder] = max(request_usd, grant.cap - self._costs[run.folder]) + ROUNDING_USD

    def lose(self, grant: Grant) -> None:
        self._open.pop(grant.key, None)

    def release(self, run: PlannedRun) -> None:
        """The run wants no more, so the others share what it left."""
        self._sharing.pop(run.folder, None)

    def _read_ledger(self) -> dict[str, float]:
        try:
            return _LEDGER.validate_json(self._path.read_bytes()) if self._path.exists() else {}
        except ValidationError:
            raise UserError(f"{self._path} is damaged; delete it to forget what lost workers spent") from None

    def _write_ledger(self) -> None:
        replace_file(self._path, _LEDGER.dump_json(self._unreturned))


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
