"""One budget for many runs. Each job gets a `--max-cost`, and those never sum to more than the budget.

So it holds even if the scheduler dies. What a job on another machine may spend is written down first, and
counts as spent unless the run comes back.
"""

import uuid
from dataclasses import dataclass

from pydantic import TypeAdapter, ValidationError

from cyoa_agent.experiments.batch.plan import BatchPlan, PlannedRun
from cyoa_agent.store.checks import ROUNDING_USD
from cyoa_agent.support.atomic import replace_file
from cyoa_agent.support.errors import UserError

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
