"""Tokens, their prices, and what they come to: for one request, one model and a whole run."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from pydantic import ConfigDict

from cyoa_agent.support.userfiles import Dollars, UserSettings

WRITE_WEIGHT = 1.25
FORECAST_AFTER = 5
TURNS_PER_GAME = 1500
"""What a forecast assumes that a model needs for a whole game, unless the profile gives `usual_turns`."""
HOUR_WRITE_WEIGHT = 2.0
"""A cache entry kept for an hour costs this many times the input price."""


@dataclass(frozen=True, slots=True)
class Usage:
    """Token counts. They are disjoint: `input` excludes the tokens read from or written to the cache."""

    input: int = 0
    cache_read: int = 0
    cache_write: int = 0
    output: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(*(getattr(self, name) + getattr(other, name) for name in self.__match_args__))

    def __sub__(self, other: "Usage") -> "Usage":
        return Usage(*(getattr(self, name) - getattr(other, name) for name in self.__match_args__))

    @property
    def prompt(self) -> int:
        return self.input + self.cache_read + self.cache_write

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
        return Charge(*(getattr(self, name) + getattr(other, name) for name in self.__match_args__))

    def __sub__(self, other: "Charge") -> "Charge":
        return Charge(*(getattr(self, name) - getattr(other, name) for name in self.__match_args__))


@dataclass(frozen=True, slots=True)
class Overrun:
    """How far a service has been seen to exceed a model's listed price and our output limit."""

    markup: float = 1.0
    """The highest ratio of a stated charge to the listed price."""
    dearest_usd: float = 0.0
    """The highest stated charge, where the listed price was nothing."""
    longest_output: int = 0
    """The tokens of the longest answer that was over the limit."""


@dataclass(frozen=True, slots=True)
class Spending:
    """A run's charges, by model."""

    models: dict[str, Charge] = field(default_factory=dict)
    in_flight_usd: float = 0.0
    """The worst case of a request that is being answered now. It is not in `models`."""
    overruns: dict[str, Overrun] = field(default_factory=dict)
    """By model and price. They are kept with the charges, so that the cap holds after a resume."""

    @property
    def total(self) -> Charge:
        return sum(self.models.values(), Charge())

    def of(self, model: str) -> Charge:
        return self.models.get(model, Charge())

    def plus(self, model: str, charge: Charge) -> "Spending":
        return replace(self, models={**self.models, model: self.of(model) + charge})


@dataclass(frozen=True, slots=True)
class Outage:
    """A request has failed, and will be sent again."""

    reason: str
    retry_at: float
    """In Unix time."""


class Meter:
    """Books requests one at a time, in memory. Its `spending.overruns` is always the same dictionary."""

    def __init__(self) -> None:
        self.spending = Spending()
        self.answered = self.spending
        """`spending` without the request in flight."""
        self._model = ""
        self.on_outage: Callable[[Outage | None], None] = lambda outage: None
        """Is told of each failed try, and with None when the trying ends."""

    def reserve(self, model: str, worst: Charge) -> None:
        """Call before a request. Unless `settle` follows, the request counts as lost, at this price."""
        self._model, self.answered = model, self.spending
        self._keep(self.answered.plus(model, worst), reserved_usd=worst.cost_usd)

    def settle(self, charge: Charge) -> None:
        """Replace the last reservation by what was really charged."""
        self._keep(self.answered.plus(self._model, charge))
        self.answered = self.spending

    def _keep(self, spending: Spending, **marks: float) -> None:
        """`marks` are for a meter that has a log."""
        self.spending = spending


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


class Prices(UserSettings):
    """Dollars per million tokens. A cache price that is not given is assumed to be the highest usual one."""

    model_config = ConfigDict(frozen=True)

    input: Dollars
    output: Dollars
    cache_read: Dollars | None = None
    cache_write: Dollars | None = None

    @property
    def read(self) -> float:
        return self.input if self.cache_read is None else self.cache_read

    @property
    def write(self) -> float:
        return self.input * WRITE_WEIGHT if self.cache_write is None else self.cache_write


FREE = Prices(input=0, output=0)


@dataclass(frozen=True, slots=True)
class Pricing:
    """A model's prices, which may rise with the length of the prompt."""

    at: Callable[[int], Prices]

    def charge(self, usage: Usage, hour_writes: int = 0) -> Charge:
        """One request's charge. `hour_writes` is the part of its cache writes that is kept for an hour."""
        prices = self.at(usage.prompt)
        output = usage.output * prices.output
        prompt = (
            usage.input * prices.input
            + usage.cache_read * prices.read
            + (usage.cache_write - hour_writes) * prices.write
            + hour_writes * prices.input * HOUR_WRITE_WEIGHT
        )
        return Charge(usage, (prompt + output) / 1e6, (usage.prompt * prices.input + output) / 1e6, 1)

    def worst(self, prompt: int, output: int, hour_writes: int) -> float:
        """The most that a request can cost: nothing is found in the cache, and the answer is the longest."""
        prices = self.at(prompt)
        highest = max(prices.input, prices.read, prices.write)
        surcharge = max(0.0, prices.input * HOUR_WRITE_WEIGHT - highest)
        return (prompt * highest + min(hour_writes, prompt) * surcharge + output * prices.output) / 1e6


def listed(provider: str, model: str) -> tuple[Pricing | None, int | None]:
    """The published prices and context size of a model, if genai-prices knows it."""
    import genai_prices

    try:
        found = genai_prices.calc_price(genai_prices.Usage(input_tokens=0), model, provider_id=provider)
    except LookupError:
        return None, None
    if found.model_price.input_mtok is None or found.model_price.output_mtok is None:
        return None, None

    def at(prompt: int) -> Prices:
        """The rates that it charges now for a prompt of this length. DeepSeek's change with the hour."""
        tokens = max(prompt, 1)

        def charged(**parts: int) -> genai_prices.types.PriceCalculation:
            usage = genai_prices.Usage(input_tokens=tokens, **parts)
            return genai_prices.calc_price(usage, model, provider_id=provider)

        fresh = charged(output_tokens=tokens)
        write = charged(cache_write_tokens=tokens).input_price
        # With no price of its own, a write is charged as input. That is true only of these three.
        is_known = write != fresh.input_price or provider in ("openai", "google", "deepseek")
        usd = {
            "input": fresh.input_price,
            "output": fresh.output_price,
            "cache_read": charged(cache_read_tokens=tokens).input_price,
            **({"cache_write": write} if is_known else {}),
        }
        return Prices.model_validate({name: float(cost * 10**6 / tokens) for name, cost in usd.items()})

    return Pricing(at), found.model.context_window
