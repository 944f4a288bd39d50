"""What to book for a request: its worst case before it is sent, and its cost afterwards."""

from collections.abc import MutableMapping
from dataclasses import replace

from cyoa_agent.llm.errors import ProviderError
from cyoa_agent.llm.messages import Reply
from cyoa_agent.llm.model import Model
from cyoa_agent.llm.pricing import FREE, Pricing
from cyoa_agent.llm.usage import Charge, Overrun


class Billing:
    """A service may bill more than its price list or our output limit allow. The worst case learns that."""

    def __init__(self, model: Model, overruns: MutableMapping[str, Overrun] | None = None) -> None:
        """It reads what is known from `overruns`, and writes what it learns there."""
        self._model = model
        self._pricing = model.pricing or Pricing(lambda _: FREE)
        self._unpriced = int(model.pricing is None)
        self._overruns = {} if overruns is None else overruns

    @property
    def key(self) -> str:
        """A markup is relative to a price, so a tier whose `prices` are corrected starts afresh."""
        prices = self._model.tier.prices
        return f"{self._model.name} at {prices}" if prices else self._model.name

    @property
    def _seen(self) -> Overrun:
        return self._overruns.get(self.key, Overrun())

    def worst(self, prompt: int, output: int, first_tokens: int = 0) -> Charge:
        """For a prompt of at most this length, in a chapter whose first prompt had `first_tokens`."""
        hour_writes = 0
        if self._model.api == "messages":
            hour_writes = prompt if self._model.tier.cache_ttl == "1h" else first_tokens or prompt
        listed = self._pricing.worst(prompt, output and max(output, self._seen.longest_output), hour_writes)
        usd = listed.cost_usd * self._seen.markup or 2 * self._seen.dearest_usd
        return replace(listed, cost_usd=usd, uncached_usd=usd, lost_usd=usd, unpriced=self._unpriced)

    def of_reply(self, reply: Reply, worst: Charge) -> Charge:
        """The charge that the service states, or else its usage at our prices, or else the worst case."""
        if not reply.usage and reply.billed_usd is None:
            return replace(worst, lost=0)
        charge = self._pricing.charge(reply.usage, reply.hour_writes) if reply.usage else Charge(requests=1)
        self._learn(charge, reply.billed_usd or 0.0)
        if reply.billed_usd is None:
            return replace(charge, unpriced=self._unpriced)
        scale = reply.billed_usd / charge.cost_usd if charge.cost_usd else 0
        uncached = charge.uncached_usd * scale or reply.billed_usd
        return replace(charge, cost_usd=reply.billed_usd, uncached_usd=uncached)

    def of_failure(self, error: ProviderError, worst: Charge) -> Charge | None:
        """The usage that was seen, and the worst case of whatever may have been billed unseen."""
        if not (error.seen and (error.seen.usage or error.seen.billed_usd)):
            return worst if error.maybe_billed else None
        charge = self.of_reply(error.seen, worst)
        if not error.maybe_billed:
            return charge
        unseen = max(0, self._model.max_output - charge.usage.output)
        usd = unseen * self._pricing.at(charge.usage.prompt).output / 1e6
        return charge + Charge(cost_usd=usd, uncached_usd=usd, lost=1, lost_usd=usd)

    def _learn(self, listed: Charge, billed_usd: float) -> None:
        seen, listed_usd = self._seen, max(listed.cost_usd, listed.uncached_usd)
        if listed_usd:
            seen = replace(seen, markup=max(seen.markup, billed_usd / listed_usd))
        else:
            seen = replace(seen, dearest_usd=max(seen.dearest_usd, billed_usd))
        if listed.usage.output > max(self._model.max_output, seen.longest_output):
            seen = replace(seen, longest_output=listed.usage.output)
        if seen != self._seen:
            self._overruns[self.key] = seen
