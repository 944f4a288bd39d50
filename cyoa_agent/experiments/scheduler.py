"""Playing a plan: a job for each run, again and again until the run is over or the budget is spent."""

import logging
import time
import uuid
from bisect import insort
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing, suppress
from typing import NamedTuple

from filelock import FileLock, Timeout
from pydantic import TypeAdapter, ValidationError

from cyoa_agent.experiments.job import REFUSED, Ending, play_job
from cyoa_agent.experiments.plan import BatchPlan, PlannedRun, Unstarted
from cyoa_agent.experiments.workers import MAX_LOSSES, POLL_SECONDS, WorkerLost, Workers, open_workers
from cyoa_agent.runs.faults import Interrupts
from cyoa_agent.store.charges import ROUNDING_USD
from cyoa_agent.store.folder import RunBusy, RunFolder
from cyoa_agent.store.reader import RunReport
from cyoa_agent.store.stop import Stop, StopReason
from cyoa_agent.store.writer import RunWriter
from cyoa_agent.support.atomic import replace_file
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import dollars, spent

logger = logging.getLogger(__name__)

MIN_JOBS = 4
"""A model's run mostly waits, so even a small machine plays this many at once."""
REPORT_SECONDS = 30
REMOTE_USD = 0.25
"""A job on another machine spends about this much before it sends its run back, so that little is lost."""
_LEDGER = TypeAdapter(dict[str, float])
_UNEXPLAINED = (StopReason.PROCESS_DIED, StopReason.NOT_STARTED)


class Played(NamedTuple):
    lost_usd: float
    """The most that lost workers can have spent. It counts against the budget, and is in no run."""
    faults: dict[str, str]
    """Why each of these runs could not be played. The run may not exist, or tell of an earlier stop."""


def total_spent(reports: Sequence[RunReport | Unstarted]) -> str:
    return spent(sum(each.cost_usd for each in reports), not all(each.is_cost_known for each in reports))


def play_plan(plan: BatchPlan, cluster: str | None = None) -> Played:
    """Play each run as far as it goes. Playing the plan again resumes it."""
    plan.runs_dir.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(plan.runs_dir / f".{plan.name}.lock").acquire(timeout=0)
    except Timeout:
        raise UserError(f"{plan.name} is already playing; stop that process first") from None
    with (
        lock,
        open_workers(plan.runs_dir, plan.batch.jobs, cluster, MIN_JOBS) as workers,
        Interrupts() as interrupts,
    ):
        for run in plan.runs:  # Runs outlive a scheduler that is killed, and hold shares of the budget.
            if run.stop() is None:
                logger.info(f"Waiting for {run.folder.name}, which another process is playing")
            while run.stop() is None and not interrupts.received:
                time.sleep(POLL_SECONDS * 5)
        return _Scheduler(plan, workers).play(interrupts)


class _Budget:
    """One budget for many runs. Each job gets a `max_cost`, and those never sum to more than the budget.

    So it holds even if the scheduler dies. What a job on another machine may spend is written down first, and
    counts as spent unless the run comes back.
    """

    def __init__(self, plan: BatchPlan, unfinished: list[PlannedRun], is_remote: bool) -> None:
        self._plan = plan
        self._is_remote = is_remote
        self._path = plan.runs_dir / f".{plan.name}.unreturned.json"
        try:
            self._lost = _LEDGER.validate_json(self._path.read_bytes()) if self._path.exists() else {}
        except ValidationError:
            raise UserError(f"{self._path} is damaged; delete it to forget what lost workers spent") from None
        self._costs = {run.folder: run.report().cost_usd for run in plan.runs}
        self._sharing = {run.folder: self._costs[run.folder] for run in unfinished if run.settings.may_spend}
        """The runs that may want more, each with its cost when the shares began."""
        self._requests = dict.fromkeys(self._costs, 0.0)
        """The most that each run's next request may cost, once a cap has stopped it."""
        self._granted: dict[RunFolder, float] = {}
        """What each job that is under way may add to its run's cost."""

    @property
    def lost_usd(self) -> float:
        """The most that jobs which never came back can have spent."""
        return sum(self._lost.values())

    def grant(self, run: PlannedRun, rivals: int) -> float | None:
        """The run's `max_cost`, or None if too little is free. `rivals` paid runs, with it, could start."""
        cost, request = self._costs[run.folder], self._requests[run.folder]
        left = self._plan.batch.budget - self.lost_usd - sum(self._costs.values())
        free = max(0.0, left - sum(self._granted.values()))
        if self._plan.in_order:
            usd = max(free / rivals, 2 * request)
        else:
            used = {folder: self._costs[folder] - before for folder, before in self._sharing.items()}
            usd = max(0.0, (left + sum(used.values())) / len(used) - used[run.folder])
        usd = min(usd, free, request + REMOTE_USD) if self._is_remote else min(usd, free)
        if run.spec.max_cost is not None:
            usd = min(usd, max(0.0, run.spec.max_cost - cost))
        if request and usd <= request:
            return None
        self._granted[run.folder] = usd
        self._write_ledger()
        return cost + usd

    def settle(self, run: PlannedRun) -> float:
        """Its job has ended, and the run is here. Gives what is left of its grant."""
        cap = self._costs[run.folder] + self._granted.pop(run.folder, 0.0)
        self._costs[run.folder] = run.report().cost_usd
        self._write_ledger()
        return cap - self._costs[run.folder]

    def fell_short(self, run: PlannedRun, usd: float) -> None:
        """Its cap stopped the run. It gets no further grant unless that is more than this."""
        self._requests[run.folder] = usd + ROUNDING_USD

    def is_capped(self, run: PlannedRun) -> bool:
        """Whether its own `max_cost` leaves no room for its next request, whatever the budget has."""
        cap = run.spec.max_cost
        return cap is not None and cap - self._costs[run.folder] <= self._requests[run.folder]

    def lose(self, run: PlannedRun) -> float:
        """Its worker is lost. Gives the most that it can have spent."""
        if usd := self._granted.pop(run.folder, 0.0):
            self._lost[uuid.uuid4().hex] = usd
        return usd

    def release(self, run: PlannedRun) -> None:
        """The run wants no more, so the others share what it left."""
        self._sharing.pop(run.folder, None)

    def _write_ledger(self) -> None:
        if self._is_remote:
            under_way = {uuid.uuid4().hex: usd for usd in self._granted.values()}
            replace_file(self._path, _LEDGER.dump_json(self._lost | under_way))


class _Scheduler:
    def __init__(self, plan: BatchPlan, workers: Workers) -> None:
        self._plan = plan
        self._workers = workers
        self._waiting = [run for run in plan.runs if not plan.is_over(run)]
        self._playing: dict[Future[Ending], PlannedRun] = {}
        self._budget = _Budget(plan, self._waiting, workers.is_remote)
        self._deaths: Counter[tuple[str, int]] = Counter()
        """By run and decision."""
        self._refusal: UserError | None = None
        self._faults: dict[str, str] = {}

    def play(self, interrupts: Interrupts) -> Played:
        reported = time.monotonic()
        while not (interrupts.received or self._refusal):
            self._start_more()
            if not self._playing:
                break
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
        return Played(self._budget.lost_usd, self._faults)

    def _start_more(self) -> None:
        is_short = False
        for run in list(self._waiting):
            room, cap = self._workers.slots - len(self._playing), None
            if room <= 0:
                return
            if run.settings.may_spend:
                paid = sum(bool(each.settings.may_spend) for each in self._waiting)
                if is_short or (cap := self._budget.grant(run, rivals=min(room, paid))) is None:
                    is_short = self._plan.in_order
                    continue
            self._waiting.remove(run)
            self._playing[self._workers.submit(play_job(run, cap, self._workers.is_remote))] = run

    def _collect(self) -> None:
        for future in wait(self._playing, POLL_SECONDS, FIRST_COMPLETED).done:
            run = self._playing.pop(future)
            if self._goes_on(run, future):
                insort(self._waiting, run, key=self._plan.runs.index)
            else:
                self._budget.release(run)

    def _goes_on(self, run: PlannedRun, future: Future[Ending]) -> bool:
        name = run.folder.name
        try:
            ending = future.result()
        except WorkerLost:
            doubt = f", with up to {dollars(usd)} spent" if (usd := self._budget.lose(run)) else ""
            return self._died(run, f"its worker was lost{doubt}")
        except UserError as error:  # The worker lacks something, so nothing was played.
            self._budget.settle(run)
            self._refusal = error
            return False
        unspent = self._budget.settle(run)
        if self._workers.is_remote and run.folder.path.exists():  # It names that machine's cartridge.
            manifest = run.folder.manifest()
            manifest.cartridge.path = run.cartridge.path
            run.folder.write_manifest(manifest)
        if ending.goes_on:
            return True
        reason = stop.reason if (stop := run.stop()) else None
        if (fault := ending.fault) and run.folder.path.exists():
            if ending.code < 0 and not fault.bad_play and self._died(run, ending.cause):
                return True  # The signal may have come from outside.
            self._faults.pop(name, None)
            _store_stop(run, fault)
        elif fault or ending.code == REFUSED:
            where = "on its worker, " if self._workers.is_remote else ""
            self._faults[name] = where + (fault.sentence if fault else ending.cause)
        elif reason in _UNEXPLAINED or ending.code < 0:
            return self._died(run, ending.cause)
        elif stop and reason is StopReason.MAX_COST:
            self._budget.fell_short(run, max(stop.request_usd, unspent))
            report = run.report()
            logger.info(f"{name}: turn {report.turns}, {dollars(report.cost_usd)} spent")
            return not self._budget.is_capped(run)
        logger.info(f"{name}: {self._faults.get(name) or self._plan.verdict(run)}")
        return False

    def _died(self, run: PlannedRun, how: str) -> bool:
        """A run that keeps dying at the same decision is left alone."""
        report = run.report()
        where = report.run, report.turns + report.queued + report.scripted
        self._deaths[where] += 1
        again = self._deaths[where] < MAX_LOSSES
        logger.info(f"{report.run}: {how}, after turn {report.turns}{'; resuming' * again}")
        if not again:
            self._faults[report.run] = how
            _store_stop(run, Stop(reason=StopReason.PROCESS_DIED, detail=how))
        return again


def _store_stop(run: PlannedRun, stop: Stop) -> None:
    """For a run whose own process could not."""
    if run.folder.path.exists():
        with suppress(RunBusy), closing(RunWriter(run.folder)) as writer:
            writer.write_stopped(stop)
