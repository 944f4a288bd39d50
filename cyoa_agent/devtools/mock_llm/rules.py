"""What each service accepts and caches, by model.

The client has its own idea of these rules, in `llm.providers`. Nothing is shared with it, so that a
mistake there makes a test fail.
"""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from cyoa_agent.devtools.mock_llm.exchange import Rejected
from cyoa_agent.llm.messages import Json


@dataclass(frozen=True, slots=True)
class ModelRules:
    is_claude: bool = False
    min_cached_tokens: int = 1024
    """A shorter prefix is never cached."""
    thinking_types: tuple[str, ...] = ()
    """What the Messages API accepts as `thinking.type`."""
    forced_calls: bool = True
    """Whether `tool_choice` may force a tool call."""
    reasoning: bool = False
    """Whether the Responses API accepts `reasoning`."""
    breakpoints: bool = False
    """Whether OpenAI caches only at breakpoints and charges for the write, or anywhere and for free."""
    chat_tools_with_reasoning: bool = True
    effort_none: bool = True
    """Whether OpenAI and OpenRouter accept the effort `none`."""


DISTRUSTED = re.compile(r"^.*\bBring \S+ up to date.*$", re.MULTILINE)
"""An instruction, which Claude does not follow if it finds it inside a tool's result."""
ACCOUNTS = {
    "personal-key": "Anthropic: the key belongs to no workspace, so each request must name one",
    "unverified": "OpenAI: the organisation may not have reasoning summaries",
    "free-key": "Gemini: the key has no billing, so its quota for a Pro model is 0",
    "byok": "OpenRouter: the upstream bills the user's own key",
}
"""The kinds of account that a service treats differently."""
_BY_BUDGET = ("enabled", "disabled")
_ANY_THINKING = ("adaptive", "enabled", "disabled")

_RULES = {
    r"claude-(fable|mythos)": ModelRules(True, 1024, ("adaptive",), effort_none=False),
    r"claude-haiku-(5[-.][5-9]|[6-9])": ModelRules(True, 512, ("adaptive", "disabled")),
    r"claude-[a-z]+-(5[-.][5-9]|[6-9])": ModelRules(
        True, 512, ("adaptive",), forced_calls=False, effort_none=False
    ),
    r"claude-[a-z]+-(4[-.][89]|5)": ModelRules(True, 1024, _ANY_THINKING),
    r"claude-sonnet-4[-.][67]": ModelRules(True, 1024, _ANY_THINKING),
    r"claude-[a-z]+-4[-.][67]": ModelRules(True, 4096, _ANY_THINKING),
    r"claude-(sonnet-4|3.*sonnet)": ModelRules(True, 1024, _BY_BUDGET),
    r"claude-([a-z]+-4|3)": ModelRules(True, 4096, _BY_BUDGET),
    r"gpt-6\.1-sol|gpt-6-astra": ModelRules(reasoning=True, breakpoints=True, effort_none=False),
    r"^(gpt-5(?!\.)|o\d)": ModelRules(reasoning=True, effort_none=False),
    r"^gpt-(5\.[6-9]|[6-9])": ModelRules(reasoning=True, breakpoints=True, chat_tools_with_reasoning=False),
    r"^gpt-5": ModelRules(reasoning=True),
}
"""By a pattern of the model's id. The first match applies."""


def check_account(account: Collection[str], api: str, body: Json, headers: Mapping[str, str]) -> None:
    if "personal-key" in account and api == "messages" and not headers.get("anthropic-workspace-id"):
        raise Rejected("anthropic-workspace-id is required when the API key is not tied to a workspace.")
    if "free-key" in account and re.match(r"gemini-.*-pro", body["model"]):  # google-gemini/gemini-cli#22486
        quota = {"quotaId": "GenerateRequestsPerDayPerProjectPerModel-FreeTier"}
        raise Rejected(
            "Quota exceeded for metric: generate_content_free_tier_requests, "
            f"limit: 0, model: {body['model']}\nPlease retry in 25.4s.",
            429,
            details={"details": [{"violations": [quota]}, {"retryDelay": "25s"}]},
        )
    if "unverified" in account and api == "responses" and "summary" in body.get("reasoning", {}):
        raise Rejected(
            "Your organization must be verified to generate reasoning summaries.",
            code="unsupported_value",
            details={"param": "reasoning.summary"},
        )


def rules_for(model: str) -> ModelRules:
    return next((rules for pattern, rules in _RULES.items() if re.search(pattern, model)), ModelRules())
