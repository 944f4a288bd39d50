"""The faults that the stand-in can inject."""

import time
from dataclasses import replace

from cyoa_agent.devtools.mock_llm.exchange import Answer, Rejected
from cyoa_agent.devtools.mock_llm.responder import FAULTY
from cyoa_agent.prompt.tools import CHOOSE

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
ALL = (*TRANSIENT, "daily-quota", "no-credit", "bad-key")
QUOTA_SECONDS = 5


def rejection(fault: str | None, key: str, api: str) -> Rejected | None:
    """The error response for this fault, if it has one."""
    match fault:
        case "rate-limit":
            return Rejected(
                "Rate limited.", 429, "rate_limit_error", "rate_limit_exceeded", {"retry-after": "1"}
            )
        case "overload":
            return Rejected("Overloaded.", 529 if api == "messages" else 503, "overloaded_error")
        case "server-error":
            return Rejected("Internal server error.", 500, "api_error", "server_error")
        case "context-overflow":
            return Rejected("The prompt is too long.", code="context_length_exceeded")
        case "daily-quota":
            reset = {"x-ratelimit-reset": str(int((time.time() + QUOTA_SECONDS) * 1000))}
            return Rejected("Rate limit exceeded: free-models-per-day.", 429, "rate_limit_error", None, reset)
        case "no-credit":
            status = {"messages": 400, "responses": 429, "chat": 402}[api]
            return Rejected("Your credit balance is too low.", status, code="insufficient_quota")
        case "bad-key":
            return Rejected(f"Incorrect API key: {key}", 401, "authentication_error", "invalid_api_key")
    return None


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
        case "several-calls" if answer.calls:
            again = wrong.calls if answer.calls[-1][0] == CHOOSE else ()
            return replace(answer, calls=(("read_file", {"path": "/"}), *answer.calls, *again))
    return answer
