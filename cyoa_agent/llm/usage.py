"""Tokens and dollars: of one request, of one model, and of a whole run."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

READ_WEIGHT = 0.1
WRITE_WEIGHT = 1.25
FORECAST_AFTER = 5
TURNS_PER_GAME = 1500
"""What a forecast assumes that a model needs for a whole game, unless the profile gives `usual_turns`."""


@dataclass(frozen=True, slots=True)
class Usage:
    """Token counts. They are disjoint: `input` excludes the tokens read from or written to the cache."""

    input: int = 0
    cache_read: int = 0
    cache_write: int = 0
    output: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.input + other.input,
            self.cache_read + other.cache_read,
            self.cache_write + other.cache_write,
            self.output + other.output,
        )

    @property
    def prompt(self) -> int:
        return self.input + self.cache_read + self.cache_write

    @property
    def weighted(self) -> float:
        """The prompt in full-price tokens, at fixed weights so that systems can be compared."""
        return self.input + READ_WEIGHT * self.cache_read + WRITE_WEIGHT * self.cache_write

    @property
    def hit_rate(self) -> float:
        return self.cache_read / self.prompt if self.prompt else 0.0


@dataclass(frozen=True, slots=True)
class Charge:
    """What some requests cost. `lost` of them had no answer, and are counted at the most they could cost."""

    usage: Usage = Usage()
    cost_usd: float = 0.0
    uncached_usd: float = 0.0
    requests: int = 0
    lost: int = 0
    lost_usd: float = 0.0
    """The part of `cost_usd` that is the worst case of the lost requests."""
    unpriced: int = 0
    """The requests whose price is not known. They are not in `cost_usd`."""

    @property
    def settled_usd(self) -> float:
        """What the service is known to have billed."""
        return max(0.0, self.cost_usd - self.lost_usd)

    def __add__(self, other: "Charge") -> "Charge":
        return Charge(
            self.usage + other.usage,
            self.cost_usd + other.cost_usd,
            self.uncached_usd + other.uncached_usd,
            self.requests + other.requests,
            self.lost + other.lost,
            self.lost_usd + other.lost_usd,
            self.unpriced + other.unpriced,
        )

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Charge":
        return cls(**{**data, "usage": Usage(**data["usage"])})


@dataclass(frozen=True, slots=True)
class Overrun:
    """How far a service has been seen to exceed a model's listed price and our output limit."""

    markup: float = 1.0
    """The highest ratio of a stated charge to the listed price."""
    dearest_usd: float = 0.0
    """The highest stated charge, where the listed price was nothing."""
    longest_output: int = 0
    """The tokens of the longest answer that was over the limit."""

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Overrun":
        return cls(max(float(data["markup"]), 1.0), float(data["dearest_usd"]), int(data["longest_output"]))


@dataclass(slots=True)
class Spending:
    """A run's charges, by model."""

    models: dict[str, Charge] = field(default_factory=dict)
    in_flight_usd: float = 0.0
    """The worst case of a request that is being answered now. It is not in `models`."""
    overruns: dict[str, Overrun] = field(default_factory=dict)
    """By `Billing.key`. They are kept with the charges, so that the cap holds after a resume."""

    def add(self, model: str, charge: Charge) -> None:
        self.models[model] = self.models.get(model, Charge()) + charge

    @property
    def total(self) -> Charge:
        return sum(self.models.values(), Charge())

    def to_json(self) -> dict[str, Any]:
        return {model: charge.to_json() for model, charge in self.models.items()}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Spending":
        return cls({model: Charge.from_json(charge) for model, charge in data.items()})


def forecast(
    spent_usd: float,
    turn_costs: Sequence[float],
    turns: int,
    share_done: float,
    usual_turns: int | None = None,
) -> float | None:
    """What the whole game will cost, or None while there are too few turns to say.

    `turn_costs` are those of the present model's latest turns, since another model's say nothing of what
    is to come. `share_done` is the share of the milestones reached.
    """
    if len(turn_costs) < FORECAST_AFTER:
        return None
    turns_left = (1 - share_done) * max(usual_turns or TURNS_PER_GAME, turns)
    return spent_usd + turns_left * sum(turn_costs) / len(turn_costs)
