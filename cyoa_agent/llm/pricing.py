"""What tokens cost, at a tier's own prices or else at those of the genai-prices package."""

from collections.abc import Callable
from dataclasses import dataclass

from pydantic import ConfigDict

from cyoa_agent.llm.usage import WRITE_WEIGHT, Charge, Usage
from cyoa_agent.support.userfiles import Dollars, UserSettings

HOUR_WRITE_WEIGHT = 2.0
"""A cache entry kept for an hour costs this many times the input price."""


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

    def worst(self, prompt: int, output: int, hour_writes: int = 0) -> Charge:
        """The most that a request can cost: nothing is found in the cache, and the answer is the longest."""
        prices = self.at(prompt)
        highest = max(prices.input, prices.read, prices.write)
        surcharge = max(0.0, prices.input * HOUR_WRITE_WEIGHT - highest)
        cost = (prompt * highest + min(hour_writes, prompt) * surcharge + output * prices.output) / 1e6
        return Charge(cost_usd=cost, uncached_usd=cost, requests=1, lost=1, lost_usd=cost)


def listed(provider: str, model: str) -> tuple[Pricing, int | None] | None:
    """The published prices and context size of a model, if genai-prices knows it."""
    import genai_prices

    try:
        found = genai_prices.calc_price(genai_prices.Usage(input_tokens=0), model, provider_id=provider)
    except LookupError:
        return None
    if found.model_price.input_mtok is None or found.model_price.output_mtok is None:
        return None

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
