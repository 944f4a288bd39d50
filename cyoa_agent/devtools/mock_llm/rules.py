"""What each service accepts, caches and charges, by model.

The client has its own idea of these rules and prices. Nothing is shared with it, so that a mistake there
makes a test fail.
"""

import json
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from cyoa_agent.devtools.mock_llm.exchange import Bill, Block, ParsedRequest
from cyoa_agent.llm.messages import Json

ACCOUNTS = {
    "personal-key": "Anthropic: the key belongs to no workspace, so each request must name one",
    "unverified": "OpenAI: the organisation may not have reasoning summaries",
    "free-key": "Gemini: the key has no billing, so its quota for a Pro model is 0",
    "byok": "OpenRouter: the upstream bills the user's own key",
}
"""The kinds of account that a service treats differently."""
_BY_BUDGET = ("enabled", "disabled")
_ANY_THINKING = ("adaptive", "enabled", "disabled")
HOUR = 3600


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


@dataclass(eq=False)
class Rejected(Exception):
    """The request gets an error. `kind` is the error's type in Anthropic's words, `code` in OpenAI's."""

    message: str
    status: int = 400
    kind: str = "invalid_request_error"
    code: str | None = None
    headers: dict[str, str] = field(default_factory=dict)
    details: Json = field(default_factory=dict)
    """Further fields of the error."""


def load(text: str | bytes) -> Any:
    """Strict JSON: no `NaN`, and no half of an emoji."""
    value = json.loads(text)
    json.dumps(value, ensure_ascii=False, allow_nan=False).encode()
    return value


def require(condition: object, message: str) -> None:
    if not condition:
        raise Rejected(message)


def require_name(name: str) -> None:
    require(re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", name), "a tool's name does not match the pattern")


def require_known(given: Iterable[str], known: str) -> None:
    unknown = sorted(set(given) - set(known.split()))
    require(not unknown, f"{', '.join(unknown)}: extra inputs are not permitted")


def gemini_quota(message: str, seconds: int) -> Rejected:
    violations = [{"quotaId": "GenerateRequestsPerDayPerProjectPerModel-FreeTier"}]
    details = [{"violations": violations}, {"retryDelay": f"{seconds}s"}]
    return Rejected(message, 429, details={"details": details})


def check_account(account: Collection[str], api: str, body: Json, headers: Mapping[str, str]) -> None:
    if "personal-key" in account and api == "messages" and not headers.get("anthropic-workspace-id"):
        raise Rejected("anthropic-workspace-id is required when the API key is not tied to a workspace.")
    if "free-key" in account and re.match(r"gemini-.*-pro", body["model"]):  # google-gemini/gemini-cli#22486
        metric = f"generate_content_free_tier_requests, limit: 0, model: {body['model']}"
        raise gemini_quota(f"Quota exceeded for metric: {metric}\nPlease retry in 25.4s.", 25)
    if "unverified" in account and api == "responses" and "summary" in body.get("reasoning", {}):
        raise Rejected(
            "Your organization must be verified to generate reasoning summaries.",
            code="unsupported_value",
            details={"param": "reasoning.summary"},
        )


def rules_for(model: str) -> ModelRules:
    return next((rules for pattern, rules in _RULES.items() if re.search(pattern, model)), ModelRules())


class Cache:
    """Prompt caching by the services' documented rules: exact prefixes, written only at breakpoints."""

    def __init__(self) -> None:
        self._entries: dict[str, tuple[float, float]] = {}
        """By prefix: when it was last used, and its lifetime."""

    def use(self, request: ParsedRequest, now: float) -> Bill:
        self._entries = {key: entry for key, entry in self._entries.items() if sum(entry) > now}
        shortest = rules_for(request.model).min_cached_tokens
        breakpoints = [block for block in request.blocks if block.lifetime and block.tokens >= shortest]
        found = [block for block in request.blocks if self._is_found(block, breakpoints, request.look_back)]
        read = found[-1].tokens if found else 0
        if found:
            self._entries[found[-1].digest] = (now, self._entries[found[-1].digest][1])
        for point in breakpoints:
            self._entries[point.digest] = (now, point.lifetime or 0)
        if not request.paid_writes:
            return Bill(request.tokens, read)
        cached = max((point.tokens for point in breakpoints), default=0)
        for_an_hour = max((point.tokens for point in breakpoints if point.lifetime == HOUR), default=0)
        return Bill(request.tokens, read, cached - read, max(0, for_an_hour - read))

    def _is_found(self, block: Block, breakpoints: list[Block], look_back: int | None) -> bool:
        return block.digest in self._entries and any(
            block.tokens <= point.tokens
            and (look_back is None or point.position - block.position < look_back)
            for point in breakpoints
        )


_RATES = {
    r"free$|^[^/]*:": (0, 0, 0, 0),
    r"claude-opus-5[-.]5": (4, 0.2, 5, 20),
    r"claude-sonnet-5[-.]5|gpt-6\.2-sol": (2, 0.1, 2.5, 10),
    r"claude-haiku-5[-.]5|gpt-6-luna": (0.1, 0.01, 0.125, 0.5),
    r"gemini-3\.5-flash$": (1.5, 0.15, 1.5, 9),
    r"deepseek-v3\.1-terminus": (0.27, 0.13, 0.27, 0.95),
    r"": (1, 0.1, 1.25, 5),
}
"""Dollars per million tokens, as `price` names them. The first match applies, and the last is made up."""


def price(model: str, bill: Bill, output_tokens: int) -> float:
    fresh, read, write, output = next(rates for pattern, rates in _RATES.items() if re.search(pattern, model))
    return (
        (bill.prompt - bill.read - bill.written) * fresh
        + bill.read * read
        + (bill.written - bill.hour_writes) * write
        + bill.hour_writes * fresh * 2
        + output_tokens * output
    ) / 1e6
