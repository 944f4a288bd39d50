"""What the two APIs that go through the openai SDK share."""

from functools import partial

import openai

from cyoa_agent.llm.adapters.sdk import SdkAdapter
from cyoa_agent.llm.messages import Json, Reply, amount
from cyoa_agent.llm.model import Model
from cyoa_agent.llm.usage import Usage


class OpenAIAdapter(SdkAdapter[openai.OpenAI]):
    sdk = openai

    def __init__(self, model: Model) -> None:
        # The SDK removes these two headers unless it has them as arguments.
        organization, project = map(model.headers.get, ("Openai-Organization", "Openai-Project"))
        super().__init__(model, partial(openai.OpenAI, organization=organization, project=project))

    def _read_bill(self, response: Json, prompt: str, output: str) -> Reply | None:
        """An empty reply with the response's usage and charge, if it has either."""
        usage = response.get("usage")
        if not isinstance(usage, dict):
            return None
        tokens, usd = _tokens(usage, prompt, output), _charge(usage)
        if usage.get("is_byok") and tokens and self._model.pricing and not _upstream_charge(usage):
            usd = (amount(usage.get("cost")) or 0) + self._model.pricing.charge(tokens).cost_usd
        return Reply([], usage=tokens, billed_usd=usd) if tokens or usd is not None else None


def _tokens(usage: Json, prompt: str, output: str) -> Usage | None:
    """These APIs count cached tokens within the prompt; `Usage` counts them apart."""
    details = usage.get(f"{prompt}_details")
    counts = {**usage, **(details if isinstance(details, dict) else {})}

    def count(name: str) -> int:
        return int(amount(counts.get(name)) or 0)

    if not count(prompt):
        return None
    read = count("cached_tokens") or count("prompt_cache_hit_tokens")  # The second is DeepSeek's.
    written = count("cache_write_tokens")
    generated = max(count(output), count("total_tokens") - count(prompt))  # Gemini's thinking is only there.
    return Usage(max(0, count(prompt) - read - written), read, written, generated)


def _charge(usage: Json) -> float | None:
    """With the user's own upstream key, OpenRouter's `cost` is only its fee."""
    cost = amount(usage.get("cost"))
    if not usage.get("is_byok"):
        return cost
    upstream = _upstream_charge(usage)
    return (cost or 0) + upstream if upstream else None


def _upstream_charge(usage: Json) -> float | None:
    details = usage.get("cost_details")
    return amount(details.get("upstream_inference_cost")) if isinstance(details, dict) else None
