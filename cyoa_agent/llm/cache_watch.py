"""Detecting a prompt cache miss, and explaining its cause."""

import hashlib
import json

from cyoa_agent.llm.messages import Json
from cyoa_agent.llm.usage import Usage

_SETTINGS = ("thinking", "output_config", "reasoning", "reasoning_effort", "tool_choice", "text")


def digest(value: object) -> str:
    return hashlib.blake2b(json.dumps(value).encode(), digest_size=6).hexdigest()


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
