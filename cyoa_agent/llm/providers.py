"""The providers, and what a model's id says about its features."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Api = Literal["messages", "responses", "chat"]


@dataclass(frozen=True, slots=True)
class Provider:
    api: Api
    base_url: str
    url_variables: tuple[str, ...]
    key_variables: tuple[str, ...] = ()
    """Empty for a server on the user's own machine, which needs no key and charges nothing."""
    ids: str = ""
    """A pattern for the model ids that are this provider's when none is named."""
    heeds_shared_variable: bool = False
    """Whether a user may have set `OPENAI_BASE_URL` for it."""
    header_variables: Mapping[str, str] = field(default_factory=dict)
    """By header: the variable that holds its value."""
    headers_variable: str = ""
    """Holds any further headers, one a line."""

    @property
    def local(self) -> bool:
        return not self.key_variables


PROVIDERS = {
    "anthropic": Provider(
        "messages",
        "https://api.anthropic.com",
        ("ANTHROPIC_BASE_URL",),
        ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"),
        ids=r"claude-[\w.-]+",
        header_variables={"anthropic-workspace-id": "ANTHROPIC_WORKSPACE_ID"},
        headers_variable="ANTHROPIC_CUSTOM_HEADERS",
    ),
    "openai": Provider(
        "responses",
        "https://api.openai.com/v1",
        ("OPENAI_BASE_URL",),
        ("OPENAI_API_KEY",),
        ids=r"(gpt-\d|o\d)[\w.-]*",
        header_variables={"openai-organization": "OPENAI_ORG_ID", "openai-project": "OPENAI_PROJECT_ID"},
        headers_variable="OPENAI_CUSTOM_HEADERS",
    ),
    "google": Provider(
        "chat",
        "https://generativelanguage.googleapis.com/v1beta/openai",
        ("GEMINI_BASE_URL", "GOOGLE_BASE_URL"),
        ("GEMINI_API_KEY", "GOOGLE_API_KEY"),
        ids=r"gemini-[\w.-]+",
    ),
    "deepseek": Provider(
        "chat",
        "https://api.deepseek.com/v1",
        ("DEEPSEEK_BASE_URL",),
        ("DEEPSEEK_API_KEY",),
        ids=r"deepseek-[\w.-]+",
    ),
    "openrouter": Provider(
        "chat",
        "https://openrouter.ai/api/v1",
        ("OPENROUTER_BASE_URL",),
        ("OPENROUTER_API_KEY",),
        ids=r"[\w-]+/[\w.:-]+",
        heeds_shared_variable=True,
    ),
    "ollama": Provider("chat", "http://127.0.0.1:11434/v1", ("OLLAMA_BASE_URL",), heeds_shared_variable=True),
    "llamacpp": Provider(
        "chat", "http://127.0.0.1:8080/v1", ("LLAMACPP_BASE_URL",), heeds_shared_variable=True
    ),
}


def provider_of(model: str) -> str | None:
    """The provider that a bare model id belongs to."""
    return next(
        (name for name, each in PROVIDERS.items() if each.ids and re.fullmatch(each.ids, model)), None
    )


def is_free(provider: str, model: str) -> bool:
    return PROVIDERS[provider].local or model.endswith(":free") or model == "openrouter/free"


def default_effort(provider: str, model: str) -> str:
    """A local thinking model thinks unless told not to, and may use up its whole answer that way."""
    if PROVIDERS[provider].local:
        return "none"
    thinking_deepseek = "deepseek" in (provider, provider_of(model)) and model != "deepseek-chat"
    return "low" if takes_effort(model) or thinking_deepseek else "default"


def effort_to_send(provider: str, model: str, asked: str | None) -> str | None:
    """The effort nearest to a tier's that the model has. None leaves it to the service."""
    effort = asked or default_effort(provider, model)
    if (effort == "none" and always_thinks(model)) or (effort == "minimal" and claude_version(model)):
        return "low"
    return None if effort == "default" else effort


def always_thinks(model: str) -> bool:
    """Whether the model is known to refuse or ignore a request that turns thinking off."""
    if re.search(r"claude-(fable|mythos)|gemini-(2\.5-pro|[3-9])|gpt-oss|(^|/)o\d", model):
        return True
    claude = claude_version(model) or (0, 0)
    return (claude >= (5, 5) and "haiku" not in model) or gpt_version(model) == (5, 0)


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
    return always_thinks(model) or bool(re.search(r"gemini-2\.5|deepseek-(v[4-9]|flash|reasoner)", model))


def caches_at_breakpoints(model: str) -> bool:
    """Whether an OpenAI model caches only at breakpoints, for a price. Older ones cache for free."""
    return (gpt_version(model) or (0, 0)) >= (5, 6)


def shortest_cached(model: str) -> int:
    """The fewest tokens that the model's service will cache. Where unsure, the higher figure."""
    claude = claude_version(model)
    if claude and claude >= (5, 5):
        return 512
    return 4096 if claude and claude < (4, 8) and "sonnet" not in model else 1024
