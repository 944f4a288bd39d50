"""The faults that the stand-in can inject."""

from dataclasses import replace

from cyoa_agent.devtools.mock_llm.exchange import Answer
from cyoa_agent.devtools.mock_llm.responder import FAULTY
from cyoa_agent.devtools.mock_llm.rules import Rejected, gemini_quota
from cyoa_agent.store.trace import CHOOSE

TRANSIENT = (
    "rate-limit",
    "cut-stream",
    "invalid-json",
    "overload",
    "truncated",
    "several-calls",
    "error-in-200",
    "refused",
    "server-error",
    "context-overflow",
    "no-call",
    "timeout",
)
"""The faults that a run recovers from by itself, without a long wait."""
IN_STREAM = {
    "error-in-200": Rejected("Overloaded.", 502, "overloaded_error", "server_error"),
    "late-rate-limit": Rejected("Please try again in 2.5s.", 429, "rate_limit_error", "rate_limit_exceeded"),
    "invalid-prompt": Rejected("Invalid prompt.", 400, "invalid_request_error", "invalid_prompt"),
    "policy": Rejected("The request was stopped.", code="bio_policy"),
    "upstream-error": Rejected(
        "Provider returned error", 400, details={"metadata": {"raw": "The upstream's own words."}}
    ),
}
"""The errors that come after the status 200, and before any output."""
QUOTAS = ("daily-quota", "quota-in-seconds", "quota-as-delay")
_RARE = (
    "keep-alive",
    "half-emoji",
    "nan",
    "rambling",
    "moderation",
    "misalignment",
    "no-credit",
    "bad-key",
    "invented-quotation",
)
ALL = tuple(dict.fromkeys((*TRANSIENT, *IN_STREAM, *QUOTAS, *_RARE)))
QUOTA_SECONDS = 5
RAMBLING_TOKENS = 60_000
INVENTED = "I never doubted that the moon is made of cheese"


def rejection(fault: str | None, key: str, api: str, model: str, now: float) -> Rejected | None:
    """The error response for this fault, if it has one."""
    if fault == "daily-quota" and model.startswith("gemini-"):
        return gemini_quota("You exceeded your current quota.", QUOTA_SECONDS)
    if fault in QUOTAS:
        resets = ((now + QUOTA_SECONDS) * 1000, now + QUOTA_SECONDS, QUOTA_SECONDS)
        reset = {"x-ratelimit-reset": str(int(resets[QUOTAS.index(fault)]))}
        return Rejected("Rate limit exceeded: free-models-per-day.", 429, "rate_limit_error", None, reset)
    flagged = {"metadata": {"reasons": ["violence"], "flagged_input": "..."}}
    no_credit = {"messages": 400, "responses": 429, "chat": 402}[api]
    errors = {
        "rate-limit": Rejected(
            "Rate limited.", 429, "rate_limit_error", "rate_limit_exceeded", {"retry-after": "1"}
        ),
        "overload": Rejected("Overloaded.", 529 if api == "messages" else 503, "overloaded_error"),
        "server-error": Rejected("Internal server error.", 500, "api_error", "server_error"),
        "context-overflow": Rejected("The prompt is too long.", code="context_length_exceeded"),
        "moderation": Rejected("This model requires moderation.", 403, "permission_error", details=flagged),
        "misalignment": Rejected("The request was stopped.", 403, code="misalignment_policy_violation"),
        "no-credit": Rejected("Your credit balance is too low.", no_credit, code="insufficient_quota"),
        "bad-key": Rejected(f"Incorrect API key: {key}", 401, "authentication_error", "invalid_api_key"),
    }
    return errors.get(fault or "")


def inject_fault(fault: str | None, answer: Answer) -> Answer:
    """Corrupt the answer. A corrupt one chooses row 1, so that a client that accepts it goes wrong."""
    wrong = replace(
        answer, calls=((CHOOSE, {"action": "1", "summary": "Spoiled."}),), tag=answer.tag + FAULTY
    )
    match fault:
        case "truncated" | "refused":
            return replace(wrong, stop="truncated" if fault == "truncated" else "refused")
        case "invalid-json" if answer.calls:
            return replace(wrong, calls=((CHOOSE, '{"action": "1", "summary": "Spoi'),))
        case "invalid-json" | "no-call":
            return replace(wrong, calls=(), text=f"This {FAULTY} reply chooses nothing.")
        case "half-emoji":
            return replace(answer, text=f"{answer.text} \ud83d")
        case "invented-quotation":  # At the start of a story's first passage.
            return replace(answer, text=answer.text.replace('"text":"', f'"text":"It said “{INVENTED}”. ', 1))
        case "nan" if answer.calls:
            return replace(answer, calls=(("read_file", '{"path": "/", "page": NaN}'), *answer.calls))
        case "several-calls" if answer.calls:
            again = wrong.calls if answer.calls[-1][0] == CHOOSE else ()
            return replace(answer, calls=(("read_file", {"path": "/"}), *answer.calls, *again))
    return answer
