"""A run's spending. Each entry of its log holds the totals so far, and is written before the request."""

import math
from collections.abc import Callable
from dataclasses import asdict, fields, replace

from cyoa_agent.llm.messages import Json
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
        return replace(spending_at(log, log.previous(end)), in_flight_usd=entry["reserved_usd"])
    return read_spending(entry, log) if entry else Spending()


def read_spending(entry: Json, log: AppendLog) -> Spending:
    """Raises `UserError` unless this entry of the log holds what a run could have spent."""
    try:
        overruns = {key: Overrun.from_json(data) for key, data in entry.get("overruns", {}).items()}
        spending = replace(Spending.from_json(entry["totals"]), overruns=overruns)
        total = spending.total
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
        raise log.damaged() from None
    if not are_amounts([_entry(spending), asdict(total)]) or not isinstance(total.unpriced, int):
        raise UserError(f"{log.path} holds an impossible cost or count; restore it from a copy")
    return spending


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
