"""A run's spending. Each entry of its log holds the totals so far, and is written before the request."""

import json
import math
from collections.abc import Callable
from dataclasses import asdict, replace

from pydantic import BaseModel, ValidationError

from cyoa_agent.llm.messages import Json
from cyoa_agent.llm.usage import Charge, Meter, Overrun, Spending
from cyoa_agent.store.append_log import AppendLog
from cyoa_agent.support.errors import UserError

CHARGES = "charges"
ROUNDING_USD = 1e-6


class _Entry(BaseModel, extra="forbid", strict=True):
    totals: dict[str, Charge]
    overruns: dict[str, Overrun] = {}
    reserved_usd: float = 0.0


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
        stored = _Entry.model_validate_json(json.dumps(entry))  # Strict mode takes no dict as a dataclass.
    except ValidationError:
        raise log.damaged() from None
    spending = Spending(stored.totals, overruns=stored.overruns)
    if not are_amounts([_entry(spending), asdict(spending.total)]):
        raise UserError(f"{log.path} holds an impossible cost or count; restore it from a copy")
    return spending


def are_amounts(value: object) -> bool:
    """Whether every number in it, at any depth, is finite and not below zero."""
    if isinstance(value, dict | list):
        return all(map(are_amounts, value.values() if isinstance(value, dict) else value))
    return not isinstance(value, int | float) or 0 <= value < math.inf


def _entry(spending: Spending) -> Json:
    data = asdict(spending)
    return {"totals": data["models"], **({"overruns": data["overruns"]} if spending.overruns else {})}


class RunMeter(Meter):
    """Each booking goes to disk first. `committed` is the size that the log had at the last commit."""

    def __init__(self, log: AppendLog, committed: int) -> None:
        super().__init__()
        self._log = log
        self._committed = spending_at(log, committed)
        self.spending = self.answered = spending_at(log)
        if "reserved_usd" in (log.last() or {}):  # That request died with its process, and is not in flight.
            log.append(_entry(self.spending))

    def take_uncommitted(self) -> dict[str, Charge]:
        """What was charged since the last decision, by model."""
        before, self._committed = self._committed, self.spending
        charges = self.spending.models.items()
        return {model: charge - before.of(model) for model, charge in charges if charge != before.of(model)}

    def _keep(self, spending: Spending, **marks: float) -> None:
        self._log.append({**_entry(spending), **marks})
        self.spending = spending
