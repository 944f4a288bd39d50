"""A run's spending. Each entry of its log holds the totals so far, and is written before the request."""

import math
from collections.abc import Callable
from dataclasses import asdict, fields

from cyoa_agent.llm.usage import Charge, Overrun, Spending, Usage
from cyoa_agent.store.append_log import AppendLog
from cyoa_agent.support.errors import UserError

CHARGES = "charges"
ROUNDING_USD = 1e-6


def spending_at(
    log: AppendLog, end: int | None = None, *, playing: Callable[[], bool] = lambda: False
) -> Spending:
    """An open reservation is in flight while the run is `playing`, and otherwise its request is lost."""
    end = log.size if end is None else end
    entry = log.last(end)
    if entry and "reserved_usd" in entry and playing():
        before = spending_at(log, log.previous(end))
        return Spending(before.models, entry["reserved_usd"], before.overruns)
    if not entry:
        return Spending()
    overruns = {key: Overrun.from_json(data) for key, data in entry.get("overruns", {}).items()}
    return Spending(Spending.from_json(entry["totals"]).models, overruns=overruns)


def checked_spending(
    log: AppendLog, committed: int, end: int | None = None, playing: Callable[[], bool] = lambda: False
) -> Spending:
    """The spending at `end`. The trace gives the log's `committed` size, so a lost one is not $0."""
    if log.size < committed:
        raise UserError(
            f"{log.path} is missing or cut short, so what the run has spent is unknown; "
            "restore it from a copy"
        )
    try:
        spending = spending_at(log, end, playing=playing)
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError, RecursionError):
        raise log.damaged() from None
    check_spending(spending, log)
    return spending


def check_spending(spending: Spending, log: AppendLog) -> None:
    overruns = map(asdict, spending.overruns.values())
    try:
        is_possible = are_amounts([spending.to_json(), spending.total.to_json(), *overruns])
    except TypeError:  # Something is not a number.
        is_possible = False
    if not is_possible or not isinstance(spending.total.unpriced, int):
        raise UserError(f"{log.path} holds an impossible cost or count; restore it from a copy")


def are_amounts(value: object) -> bool:
    """Whether every number in it, at any depth, is finite and not below zero."""
    if isinstance(value, dict | list):
        return all(map(are_amounts, value.values() if isinstance(value, dict) else value))
    return not isinstance(value, int | float) or 0 <= value < math.inf


def _entry(spending: Spending) -> dict[str, object]:
    overruns = {key: asdict(overrun) for key, overrun in spending.overruns.items()}
    return {"totals": spending.to_json(), **({"overruns": overruns} if overruns else {})}


class RunMeter:
    """The `Meter` of a run. `committed` is the size that its log had at the last commit."""

    def __init__(self, log: AppendLog, committed: int) -> None:
        self._log = log
        self._committed = spending_at(log, committed)
        self.spending = spending_at(log)
        self._reserved: tuple[str, Spending] | None = None
        if "reserved_usd" in (log.last() or {}):  # That request died with its process, and is not in flight.
            log.append(_entry(self.spending))

    @property
    def answered(self) -> Spending:
        """`spending` without the request in flight."""
        reserved = self._reserved
        return reserved[1] if reserved else self.spending

    def reserve(self, model: str, worst: Charge) -> None:
        self._reserved = (model, self.spending)
        self._add(self.spending, model, worst, reserved_usd=worst.cost_usd)

    def settle(self, charge: Charge | None) -> None:
        if self._reserved is None:
            raise RuntimeError("settle needs a reservation")
        model, before = self._reserved
        self._add(before, model, charge or Charge())
        self._reserved = None

    def take_uncommitted(self) -> dict[str, Charge]:
        """What was charged since the last decision, by model."""
        before, self._committed = self._committed.models, self.spending
        return {
            model: _difference(charge, before.get(model, Charge()))
            for model, charge in self.spending.models.items()
            if charge != before.get(model, Charge())
        }

    def _add(self, before: Spending, model: str, charge: Charge, **more: float) -> None:
        after = Spending(dict(before.models), overruns=before.overruns)
        after.add(model, charge)
        self._log.append({**_entry(after), **more})
        self.spending = after


def _difference(after: Charge, before: Charge) -> Charge:
    tokens = {f.name: getattr(after.usage, f.name) - getattr(before.usage, f.name) for f in fields(Usage)}
    rest = {f.name: getattr(after, f.name) - getattr(before, f.name) for f in fields(Charge)[1:]}
    return Charge(Usage(**tokens), **rest)
