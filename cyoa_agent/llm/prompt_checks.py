"""What a service's token counts reveal: that it missed its prompt cache, or silently cut the prompt.

Ollama cuts a prompt to fit its context, and the only sign is its count of the prompt's tokens, which is taken
after the cut (ollama/ollama#3839). But a count is also low if it leaves out cached tokens, or if the chat
template drops old thinking. So after a low count the prompt is sent again with padding, and only a server
that cuts fails to count that.
"""

import re

from cyoa_agent.llm.messages import Json, Prompt, Reply, digest
from cyoa_agent.llm.model import Model
from cyoa_agent.llm.providers import claude_version, provider_of
from cyoa_agent.llm.usage import Usage

_SETTINGS = ("thinking", "output_config", "reasoning", "reasoning_effort", "tool_choice", "text")
LEAST_KEPT = 256
"""No server has so small a context. A lower count leaves out the cache, or is made up."""
PADDING = "because "
"""One token, and long enough to be at least one where a server estimates tokens from characters."""
PADDING_MARGIN = 128
"""How far the padding goes past the prompt's estimated length."""
_WORD = re.compile(r"[A-Za-z]+|[0-9]+")
"""Each is at least one token."""


def describe(body: Json, sent_at: float, usage: Usage | None) -> Json:
    """A fingerprint to compare the next request with. It omits the last message, which may still grow."""
    count = len(_messages(body)) - 1
    return {"at": sent_at, "tokens": usage.prompt if usage else 0, "count": count, **_parts(body, count)}


def explain_miss(before: Json, body: Json, sent_at: float, usage: Usage, lifetime: float) -> str | None:
    """A warning, if under half of the previous request's prompt was read from the cache."""
    if usage.cache_read * 2 >= before["tokens"]:
        return None
    changed = [name for name, now in _parts(body, before["count"]).items() if before[name] != now]
    idle = sent_at - before["at"]
    if changed:
        cause = f"the {' and the '.join(changed)} changed"
    elif idle > lifetime:
        cause = f"the prefix is unchanged, but the cache expired in the {idle / 60:.0f} minutes since its use"
    else:
        cause = "the prefix is unchanged, so the service, or a proxy before it, did not keep it"
    return (
        f"only {usage.cache_read:,} of an expected {before['tokens']:,} tokens came from the cache: {cause}"
    )


def _messages(body: Json) -> list[Json]:
    return list(body.get("messages") or body["input"])


def _parts(body: Json, count: int) -> dict[str, str]:
    return {
        "tools": digest(body.get("tools")),
        "system prompt": digest(body.get("system")),
        "effort or thinking settings": digest([body.get(name) for name in _SETTINGS]),
        "earlier messages": digest(_messages(body)[:count]),
    }


def is_too_low(count: int, model: Model, prompt: Prompt) -> bool:
    """Whether it is less than the prompt's words, or than the last count plus the words added since."""
    is_vendors = provider_of(model.id) not in (None, "openrouter") or claude_version(model.id)
    if is_vendors and not model.local:
        return False  # A vendor's own API refuses a prompt that is too long.
    tools = (
        [] if prompt.schema else [f"{tool.name} {tool.description} {tool.schema}" for tool in prompt.tools]
    )
    least = len(_WORD.findall(" ".join([prompt.system, *tools])))
    for message in prompt.messages:
        if isinstance(message, Reply):
            if message.usage and model.provider != "openrouter":  # Each of its hosts counts in its own way.
                least = max(least, message.usage.prompt)
            texts = [str(call.arguments) for call in message.calls] or [message.text]
        else:
            texts = [part.text for part in message]
        least += len(_WORD.findall(" ".join(texts)))
    return LEAST_KEPT <= count < least
