"""What `cyoa doctor --model` finds out about a model by asking it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from cyoa_agent.cli.output import note
from cyoa_agent.llm.addresses import GivenAddress, check_base_url
from cyoa_agent.llm.errors import ProviderError
from cyoa_agent.llm.model import Model
from cyoa_agent.llm.probe import TOOL, Probe
from cyoa_agent.llm.tiers import find_tier
from cyoa_agent.players.model.json_answers import find_object
from cyoa_agent.support.environment import tiers_path
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import dollars, price
from cyoa_agent.support.secrets import hide_secrets


@dataclass(frozen=True, slots=True)
class Finding:
    check: str
    status: Literal["ok", "note", "problem"]
    """A `note` is something that only some runs need."""
    detail: str


def model_named(name: str, base_url: str | None) -> Model:
    tier = find_tier(name.strip())
    return Model.of(tier, GivenAddress(check_base_url(base_url), tier.account) if base_url else None)


def check_model(model: Model) -> Iterator[Finding]:
    try:
        model.check(capped=False)
    except UserError as error:
        yield Finding("key", "problem", str(error))
        return
    probe = Probe(model)
    most = f"at most {dollars(probe.most_usd)}" if probe.most_usd else "nothing"
    cost = f"They cost {most}." if model.pricing else "Their price is unknown."
    note(f"Making two small requests to {model.name} at {model.base_url}. {cost}")
    fault = ""
    try:
        probe.run()
    except ProviderError as error:
        fault = hide_secrets(str(error), key=model.key)[:400]
    if not probe.replies:
        yield Finding("key", "problem", f"{model.name} at {model.base_url}: {fault}")
    else:
        yield Finding(
            "key", "ok", f"{model.name} answers" + (", and takes the key" if model.key else " without one")
        )
        yield Finding("tool call", "problem", fault) if fault else _answers(probe)
    if not fault:
        yield _cache(probe)
    yield _price(model, probe)


def _answers(probe: Probe) -> Finding:
    replies = [reply for reply in probe.replies if reply.kept]
    if probe.by_json and any(find_object(reply.text, *TOOL.required) for reply in replies):
        return Finding("tool call", "ok", "it answers in JSON, as its tier asks")
    if any(call.name == TOOL.name and call.arguments for reply in replies for call in reply.calls):
        return Finding("tool call", "ok", "it calls a tool, and the conversation goes on after that")
    if any(reply.stop == "truncated" for reply in probe.replies):
        return Finding("tool call", "problem", "its answer was cut off; give its tier a lower `effort`")
    if probe.by_json:
        return Finding("tool call", "problem", "its answers ignore the JSON schema; try `answers: tools`")
    return Finding("tool call", "problem", "it called no tool; give its tier `answers: json_schema`")


def _cache(probe: Probe) -> Finding:
    usage = probe.replies[-1].usage
    if usage and usage.cache_read:
        return Finding("cache", "ok", f"{usage.cache_read:,} of {usage.prompt:,} tokens came from the cache")
    if usage and probe.expects_cache:
        detail = "the second request read nothing from it, so a game would cost several times more"
        return Finding("cache", "problem", f"{detail}; check any proxy before the service")
    return Finding("cache", "note", "no hit was reported; this service does not promise one")


def _price(model: Model, probe: Probe) -> Finding:
    spent = f"this check cost {price(probe.spent.cost_usd, probe.spent.unpriced)}"
    if model.pricing is None:
        fix = f"give its tier `prices` in {tiers_path()}, or play with --max-cost none"
        stated = f"; {spent}" if probe.spent.cost_usd else ""
        return Finding("price", "note", f"unknown; {fix}{stated}")
    if any(not reply.usage and reply.billed_usd is None for reply in probe.replies) and probe.most_usd:
        return Finding(
            "price", "problem", "the service reports no usage, so each request counts at its worst"
        )
    prices = model.pricing.at(0)
    rates = f"${prices.input:g} in, ${prices.read:g} cached and ${prices.output:g} out, per million tokens"
    return Finding("price", "ok", f"{rates}; {spent}")
