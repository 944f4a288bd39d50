"""Getting one reply from a model: within the cost cap, through faults, and with its cost booked."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from functools import partial

from cyoa_agent.llm.adapters import connect
from cyoa_agent.llm.errors import FREE_QUOTA, NO_TOOLS, ProviderError, delay_after, recovery_after, refused
from cyoa_agent.llm.local_servers import ask_server, how_to_set_context
from cyoa_agent.llm.messages import Json, Prompt, Reply, Tool, Transcript
from cyoa_agent.llm.model import LOCAL_CONTEXT, Model
from cyoa_agent.llm.prompt_checks import PADDING, PADDING_MARGIN, describe, explain_miss, is_too_low
from cyoa_agent.llm.providers import is_free, shortest_cached
from cyoa_agent.llm.tiers import MIN_CONTEXT
from cyoa_agent.llm.usage import FREE, Charge, Meter, Outage, Overrun, Pricing
from cyoa_agent.support.liveness import harness_activity
from cyoa_agent.support.secrets import hide_secrets

logger = logging.getLogger(__name__)

RENEW_AT = 0.8
"""The share of its lifetime after which a cache entry is renewed, while no request is being made."""
MAX_RENEWALS = 10
"""More reads than this would cost more than writing the entry again."""


@dataclass(eq=False)
class CapReached(Exception):
    """A request was not sent, because its worst case would pass the cap."""

    cap_usd: float
    spent_usd: float
    request_usd: float


class RequestFailed(Exception):
    """Retrying did not help, or cannot. The message is for the user."""


class MustStop(RequestFailed):
    """The user has to see this, so no other tier may play on."""


class NoTools(RequestFailed):
    """The server refuses to give this model tools."""


class Billing:
    """What to book for a request: its worst case before it is sent, and its cost afterwards.

    A service may bill more than its price list or our output limit allow. The worst case learns that.
    """

    def __init__(self, model: Model, meter: Meter) -> None:
        self._model = model
        self._meter = meter
        self._pricing = model.pricing or Pricing(lambda _: FREE)
        self._unpriced = int(model.pricing is None)
        self._overruns = meter.spending.overruns
        # A markup is relative to a price, so a tier whose `prices` are corrected starts afresh.
        self._key = f"{model.name} at {model.tier.prices}" if model.tier.prices else model.name

    @property
    def _seen(self) -> Overrun:
        return self._overruns.get(self._key, Overrun())

    def worst(self, prompt: int, output: int, first_tokens: int = 0) -> Charge:
        """For a prompt of at most this length, in a chapter whose first prompt had `first_tokens`."""
        hour_writes = 0
        if self._model.api == "messages":
            hour_writes = prompt if self._model.tier.cache_ttl == "1h" else first_tokens or prompt
        listed = self._pricing.worst(prompt, output and max(output, self._seen.longest_output), hour_writes)
        usd = listed * max(self._seen.markup, 1.0) or 2 * self._seen.dearest_usd
        return Charge(
            cost_usd=usd, uncached_usd=usd, requests=1, lost=1, lost_usd=usd, unpriced=self._unpriced
        )

    def pay_for(self, request: Callable[[], Reply], worst: Charge) -> Reply:
        """Make the request, and book it whether or not it fails."""
        self._meter.reserve(self._model.name, worst)
        try:
            reply = request()
        except ProviderError as error:
            self._meter.settle(self._of_failure(error, worst))
            raise
        self._meter.settle(self._of_reply(reply, worst))
        return reply

    def _of_reply(self, reply: Reply, worst: Charge) -> Charge:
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

    def _of_failure(self, error: ProviderError, worst: Charge) -> Charge:
        """The usage that was seen, and the worst case of whatever may have been billed unseen."""
        if not (error.seen and (error.seen.usage or error.seen.billed_usd)):
            return worst if error.maybe_billed else Charge()
        charge = self._of_reply(error.seen, worst)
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
            self._overruns[self._key] = seen


class LLMClient:
    def __init__(self, model: Model, meter: Meter, max_cost: float | None) -> None:
        self.model = model
        self._meter = meter
        self._max_cost = max_cost
        self._adapter = connect(model)
        self._billing = Billing(model, meter)
        self._knows_server = not (model.asks_for_context or model.asks_for_size)
        self._fits = 0
        """The tokens of a prompt that the server was tested with, and did not cut."""
        self._warned: set[str] = set()
        self._renewal: tuple[Prompt, Charge] | None = None
        self._renewals = 0
        self._sent_at = 0.0
        if model.address.source:
            logger.info("%s is at %s, from %s", model.name, model.base_url, model.address.source)
        if model.provider == "openrouter" and is_free(model.provider, model.id):
            logger.info("%s; the run waits when they are used up", FREE_QUOTA)

    @property
    def has_answered(self) -> bool:
        """Whether this model has ever answered in the run, also before a resume."""
        charge = self._meter.spending.of(self.model.name)
        return charge.requests > charge.lost

    @harness_activity()
    def learn_from_server(self) -> None:
        """Take a local server's word for what the tier leaves open. One that is not up is asked later."""
        if self._knows_server:
            return
        try:
            served = ask_server(self.model, self._adapter.fetch)
        except ProviderError:
            return
        tokens = served.context if self.model.asks_for_context else None
        if tokens and tokens < MIN_CONTEXT:
            fix = how_to_set_context(self.model, LOCAL_CONTEXT)
            raise MustStop(
                f"{self.model.name}: the server's context of {tokens:,} tokens is too short; {fix}"
            )
        if tokens:
            self.model.take_context(tokens)
            logger.info("%s has a context of %s tokens, by its server's word", self.model.name, f"{tokens:,}")
        self.model.take_size(served.parameters)
        self._knows_server = True

    @harness_activity()
    def ask(self, transcript: Transcript, schema: Json | None, tools: tuple[Tool, ...]) -> tuple[Reply, Json]:
        """The reply and its request, described. Raises `ProviderError` if the messages are at fault."""
        self.learn_from_server()
        messages = [copy(each) for each in transcript.messages]  # A renewal sends them as they are now.
        prompt = Prompt(transcript.system, messages, schema, tools)
        worst = partial(self._billing.worst, transcript.most_tokens, first_tokens=transcript.first_tokens)
        reply = self._send_with_retries(prompt, worst(self.model.max_output), has_history=len(messages) > 1)
        if reply.usage:
            self._check_not_cut(prompt, transcript, reply.usage.prompt)
        if reply.stop == "refused":
            raise refused(self.model.name, reply)
        body = self._adapter.body(prompt)
        self._check_usage(transcript, body, reply)
        renews = self._adapter.renews and not schema
        self._renewal = (replace(prompt, renewal=True), worst(0)) if renews else None
        self._renewals = 0
        return reply, describe(body, self._sent_at, reply.usage)

    def reply_of(self, text: str) -> Reply:
        """An earlier answer of which only the text was kept."""
        content = {"type": "text", "text": text} if self.model.api == "messages" else None
        return Reply([content or {"role": "assistant", "content": text}], text=text)

    def keep_warm(self) -> None:
        """Renew the last request's cache entry if it is about to expire."""
        lifetime, idle = self._adapter.cache_seconds or 0, time.time() - self._sent_at
        if self._renewal and self._renewals < MAX_RENEWALS and lifetime * RENEW_AT < idle < lifetime:
            self._renewals += 1
            with suppress(ProviderError, CapReached):
                self._send(*self._renewal)

    def close(self) -> None:
        self._adapter.close()

    def _send_with_retries(self, prompt: Prompt, worst: Charge, has_history: bool) -> Reply:
        try:
            return self._keep_trying(prompt, worst, has_history)
        finally:
            self._meter.on_outage(None)

    def _keep_trying(self, prompt: Prompt, worst: Charge, has_history: bool) -> Reply:
        statuses = []
        while True:
            try:
                return self._send(prompt, worst)
            except ProviderError as error:
                statuses.append(error.status)
                attempt = len(statuses)
                reason = hide_secrets(f"{self.model.name}: {error}", key=self.model.key)[:400]
                recovery = recovery_after(error, statuses, self.has_answered, has_history)
                if recovery == "new chapter":
                    raise ProviderError(reason, recovery, status=error.status) from None
                if recovery == "stop":
                    raise MustStop(reason) from None
                if NO_TOOLS in error.body:
                    raise NoTools(reason) from None
                if recovery == "pause":
                    tries = f"; gave up after {attempt} tries at {self.model.base_url}"
                    raise RequestFailed(reason + tries if attempt > 1 else reason) from None
                delay = delay_after(error, attempt)
                if delay >= 4:
                    logger.warning("%s; trying again in %s", reason, _duration(delay))
                self._meter.on_outage(Outage(reason, time.time() + delay))
                time.sleep(delay)

    def _send(self, prompt: Prompt, worst: Charge) -> Reply:
        spent, cap = self._meter.spending.total.cost_usd, self._max_cost
        if cap is not None and worst.cost_usd and spent + worst.cost_usd > cap:
            raise CapReached(cap, spent, worst.cost_usd)
        self._sent_at = time.time()
        return self._billing.pay_for(partial(self._adapter.send, prompt), worst)

    def _check_not_cut(self, prompt: Prompt, transcript: Transcript, count: int) -> None:
        model = self.model
        if transcript.tokens <= self._fits or not is_too_low(count, model, prompt):
            return
        padding = max(transcript.tokens - count, 0) + PADDING_MARGIN
        longer = replace(prompt, system=PADDING * padding + prompt.system)  # First, so that no cache has it.
        worst = self._billing.worst(transcript.most_tokens + len(longer.system), model.max_output)
        try:
            usage = self._send_with_retries(longer, worst, has_history=False).usage
        except ProviderError:  # A server that refuses a long prompt does not cut one.
            usage = None
        if usage and usage.prompt < count + padding - PADDING_MARGIN // 2:
            raise MustStop(
                f"{model.name}: the server cut the prompt to {count:,} tokens; give it a context of "
                f"{model.context:,} ({how_to_set_context(model, model.context)}), "
                "or set the tier's `context` to the server's"
            )
        self._fits = usage.prompt if usage else model.context

    def _check_usage(self, transcript: Transcript, body: Json, reply: Reply) -> None:
        before, lifetime = transcript.last_request, self._adapter.cache_seconds
        if reply.stop == "truncated" and reply.reasoning and not (reply.text or reply.calls):
            self._warn_once(
                f"it spent all {self.model.max_output:,} tokens of its answer on thinking; "
                "give its tier a lower `effort` or a higher `max_output`"
            )
        if not (reply.usage and before and lifetime) or self.model.local:
            return
        if before["tokens"] >= shortest_cached(self.model.id):
            self._warn_once(explain_miss(before, body, self._sent_at, reply.usage, lifetime))

    def _warn_once(self, warning: str | None) -> None:
        kind = "".join(filter(str.isalpha, warning or ""))
        if warning and kind not in self._warned:
            self._warned.add(kind)
            logger.warning("%s: %s", self.model.name, warning)


def _duration(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:.1f} h"
