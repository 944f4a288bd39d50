"""The providers, and what a model's id says about its features."""

import re
from dataclasses import dataclass
from typing import Literal

Api = Literal["messages", "responses", "chat"]


@dataclass(frozen=True, slots=True)
class Provider:
    api: Api
    base_url: str
    url_variables: tuple[str, ...]
    key_variables: tuple[str, ...] = ()
    """Empty for a server on the user's own machine, which needs no key and charges nothing."""

    @property
    def local(self) -> bool:
        return not self.key_variables


PROVIDERS = {
    "anthropic": Provider(
        "messages",
        "https://api.anthropic.com",
        ("ANTHROPIC_BASE_URL",),
        ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"),
    ),
    "openai": Provider("responses", "https://api.openai.com/v1", ("OPENAI_BASE_URL",), ("OPENAI_API_KEY",)),
    "openrouter": Provider(
        "chat", "https://openrouter.ai/api/v1", ("OPENAI_BASE_URL",), ("OPENROUTER_API_KEY",)
    ),
    "ollama": Provider("chat", "http://127.0.0.1:11434/v1", ("OPENAI_BASE_URL",)),
    "llamacpp": Provider("chat", "http://127.0.0.1:8080/v1", ("OPENAI_BASE_URL",)),
}


def claude_version(model: str) -> tuple[int, int] | None:
    found = re.search(r"claude-(?:[a-z]+-)?(\d)(?:[-.](\d)(?!\d))?", model)
    return (int(found[1]), int(found[2] or 0)) if found else None


def gpt_version(model: str) -> tuple[int, int] | None:
    found = re.search(r"gpt-(\d+)(?:\.(\d+))?", model)
    return (int(found[1]), int(found[2] or 0)) if found else None


def takes_effort(model: str) -> bool:
    """Whether the model reasons at an effort that the request sets. Older ones refuse the setting."""
    if claude := claude_version(model):
        return claude >= (4, 6)
    if gpt := gpt_version(model):
        return gpt >= (5, 0)
    return bool(re.match(r"o\d", model))


def caches_at_breakpoints(model: str) -> bool:
    """Whether an OpenAI model caches only at breakpoints, for a price. Older ones cache for free."""
    return (gpt_version(model) or (0, 0)) >= (5, 6)


def shortest_cached(model: str) -> int:
    """The fewest tokens that the model's service will cache. Where unsure, the higher figure."""
    claude = claude_version(model)
    if claude and claude >= (5, 5):
        return 512
    return 4096 if claude and claude < (4, 8) and "sonnet" not in model else 1024
