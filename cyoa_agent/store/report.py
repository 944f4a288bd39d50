"""A run in brief, as `cyoa show`, `cyoa runs`, a batch and `Run.report()` give it."""

from typing import Literal

from cyoa_agent.llm.messages import Json
from cyoa_agent.llm.usage import Charge, Spending, Usage
from cyoa_agent.store.schema import Parent, Record, Setup, Totals
from cyoa_agent.store.stop import RunStatus


class RunTotals(Totals):
    """How far a run has come, and what it has spent. `run.json` keeps a copy."""

    place: str
    badges: int
    owned: int
    tokens: Usage
    cost_usd: float
    lost_usd: float
    in_flight_usd: float
    unpriced: int
    uncached_usd: float
    models: dict[str, Charge]
    state_hash: str

    @staticmethod
    def of(last: Record, spending: Spending) -> "RunTotals":
        total = spending.total
        return RunTotals(
            **dict(last.totals),
            place=last.after.place,
            badges=len(last.after.badges),
            owned=last.after.owned,
            tokens=total.usage,
            cost_usd=total.cost_usd,
            lost_usd=total.lost_usd,
            in_flight_usd=spending.in_flight_usd,
            unpriced=total.unpriced,
            uncached_usd=total.uncached_usd,
            models=spending.models,
            state_hash=last.state_hash,
        )


class RunReport(RunTotals):
    """The totals, with the run's status and what it is played with. docs/run-format.md has each field."""

    run: str
    status: RunStatus
    reason: str
    player: str
    model: str | None
    model_id: str | None
    seed: int
    assist: str
    advice: list[str]
    text_advance: bool
    hidden_facts: list[str]
    unmetered: bool
    scenario: str | None
    label: str | None
    setups: list[Setup]
    client: str | None
    cartridge: str
    sha1: str
    changed: bool
    rules: Literal["original", "fixed"]
    parent: Parent | None
    path: str

    @property
    def is_cost_known(self) -> bool:
        return not (self.unpriced or self.unmetered)

    def to_json(self) -> Json:
        """The run's name and status come first, for people who read it."""
        return self.model_dump(include={"run", "status", "reason"}) | self.model_dump()
