"""What can go wrong with a request, classified by what to do about it."""

import json
import re
import time
from collections.abc import Mapping
from typing import Literal

from cyoa_agent.llm.messages import Json, Reply, well_formed
from cyoa_agent.llm.waits import quota_reset, retry_after

Recovery = Literal["retry", "new chapter", "pause", "stop"]
"""After `stop`, as after `pause`, the run waits for the user. But no retry or other tier is tried first."""

DAY = 86_400
FREE_QUOTA = "OpenRouter gives 50 free requests a day, or 1,000 once you have bought $10 of credit"
_NO_CREDIT = re.compile(
    r"credit.balance|insufficient.(quota|credits|balance)|billing.(error|hard)|spend.limit|usage limits"
)
_DAILY = re.compile(r"per.?day|daily")
_TOO_LONG = re.compile(
    r"(prompt|input) is too (long|large)|context.(length|size|window|limit)|maximum context"
    r"|input token count.*exceeds"
)
_BAD_KEY = re.compile(r"api_key_invalid|api key not valid|valid api key")
_MODERATED = re.compile(r'moderation|flagged|invalid_prompt|content_(policy|filter)|_policy(_violation)?"')
_NO_QUOTA = re.compile(r'(limit(_value)?|quotavalue)"?(:| of)? "?0\b(?![.,]?\d)')
_LIMIT_HEADER = re.compile(r"(x-|anthropic-)?rate-?limit-(.*-)?limit(-.*)?")
_FINAL_CODE = re.compile(r"invalid|policy|image|mismatch")
"""Among OpenAI's codes for an error in a stream, those that the same request would get again."""
_STATUS_OF_CODE = {
    "invalid_request_error": 400,
    "authentication_error": 401,
    "invalid_api_key": 401,
    "permission_error": 403,
    "not_found_error": 404,
    "model_not_found": 404,
    "request_too_large": 413,
    "rate_limit_error": 429,
    "rate_limit_exceeded": 429,
    "overloaded_error": 529,
}
"""An error inside a stream has no status of its own."""
_FIXES = {
    "anthropic-workspace-id": "the key needs a workspace; set ANTHROPIC_WORKSPACE_ID to its id (wrkspc_...)",
    "must be verified": "the organisation is not verified; verify it with OpenAI, or use another model",
    "data_residency_mismatch": "the project belongs to another region; give that region's address",
    "does not support tools": "the model cannot call tools; give its tier `answers: json_schema`",
}
"""Faults of the set-up, by what the service's message holds. No retry helps."""


class ProviderError(Exception):
    """A request got no reply. `recovery` says what to do, and `maybe_billed` that it may still cost money."""

    def __init__(
        self, reason: str, recovery: Recovery, *, wait: float | None = None, maybe_billed: bool = False
    ) -> None:
        super().__init__(reason)
        self.recovery = recovery
        self.wait = wait
        """How many seconds the service asked us to wait."""
        self.maybe_billed = maybe_billed
        self.seen: Reply | None = None
        """The usage and charge that the service had reported by then."""
        self.status = 0
        """The HTTP status, if the service itself reported the error."""
        self.words = ""
        """Its error as JSON, in lower case. It may quote a key."""
        self.daily = False
        """A daily quota is used up. It may last far longer than `wait`."""


def cut_short() -> ProviderError:
    return ProviderError("the reply broke off half way", "retry", maybe_billed=True)


def timed_out() -> ProviderError:
    return ProviderError("the request timed out", "retry", maybe_billed=True)


def refused(model: str, reply: Reply) -> ProviderError:
    """A conversation that was refused once is refused again, so it has to be dropped."""
    return ProviderError(f"{model} refused to answer ({reply.refusal or 'no reason given'})", "new chapter")


def from_connection(error: BaseException) -> ProviderError:
    """No complete response came. Only a request that never connected is sure to cost nothing."""
    import httpx2

    cause = error.__cause__ if isinstance(error.__cause__, httpx2.HTTPError | ProviderError) else error
    if isinstance(cause, ProviderError):
        return cause
    unsent = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError, httpx2.LocalProtocolError)
    if isinstance(cause, unsent):
        return ProviderError("the server cannot be reached", "retry")
    return timed_out() if isinstance(cause, httpx2.TimeoutException) else cut_short()


def from_response(status: int, body: object, headers: Mapping[str, str]) -> ProviderError:
    """Classify an error response. Some services report errors in the body of a 200."""
    error = well_formed(body[0] if isinstance(body, list) and body else body)  # Gemini's is in a list.
    error = error.get("error", error) if isinstance(error, dict) else error
    details = _object(error)
    metadata = _object(details.get("metadata"))  # OpenRouter's, with the upstream's message and headers.
    if status == 200:
        status = _status_in(details)
    words = json.dumps(error).lower()
    said = [details.get("message") or error or "no details", metadata.get("raw")]
    message = " ".join(": ".join(map(str, filter(None, said))).split())
    headers = {name.lower(): value for name, value in {**headers, **_object(metadata.get("headers"))}.items()}
    wait = retry_after(headers)
    if wait is None and status == 429:
        wait = quota_reset(headers, words)
    what, recovery = _classify(status, words, wait)
    if status == 429 and _has_no_quota(headers, words):
        what, recovery = "the key has no quota for this model; turn on billing, or use another model", "pause"
    daily = recovery == "retry" and status == 429 and bool(_DAILY.search(words))
    if daily:
        what, wait = "the daily quota is used up", DAY - time.time() % DAY if wait is None else wait
        if "free-models-per-day" in words:
            what += f"; {FREE_QUOTA}"
    fault = ProviderError(
        f"{what} ({status}: {message})",
        recovery,
        wait=wait if recovery == "retry" else None,
        maybe_billed=status in (504, 524),  # A gateway gave up, and the model behind it may not have.
    )
    fault.status, fault.words, fault.daily = status, words, daily
    return fault


def _has_no_quota(headers: Mapping[str, object], words: str) -> bool:
    """A limit of 0 comes with a time to retry at, like any other, but no reset raises it."""
    limits = [str(value) for name, value in headers.items() if _LIMIT_HEADER.fullmatch(name)]
    return "0" in limits or bool(_NO_QUOTA.search(words))


def _classify(status: int, words: str, wait: float | None) -> tuple[str, Recovery]:
    if "misalignment_policy_violation" in words:  # OpenAI's docs forbid an automatic retry.
        return (
            "the service's safety monitor stopped the model; review its last turns before you resume",
            "stop",
        )
    if 400 <= status < 429 and (fix := next((_FIXES[sign] for sign in _FIXES if sign in words), None)):
        return fix, "pause"
    if status in (400, 403) and _MODERATED.search(words):
        return "the service's moderation blocked the prompt", "new chapter"
    if status in (401, 403) or (status == 400 and _BAD_KEY.search(words)):
        return "the key was refused", "pause"
    if _NO_CREDIT.search(words) or (status == 402 and wait is None):
        return "the account is out of credit", "pause"
    if status in (402, 429):
        return "rate limited", "retry"
    if status == 413 or _TOO_LONG.search(words):
        return "the prompt is too long for the model", "new chapter"
    if status in (200, 408, 409) or status >= 500:
        return "the service failed", "retry"
    if status in (400, 422):  # A new chapter drops any old message that the service objects to.
        return "the service rejected the request", "new chapter"
    return "the service has no such model or address", "pause"


def _status_in(details: Json) -> int:
    code = str(details.get("code"))
    if re.fullmatch(r"[45][0-9][0-9]", code):
        return int(code)
    named = _STATUS_OF_CODE.get(code) or _STATUS_OF_CODE.get(str(details.get("type")))
    return named or (400 if _FINAL_CODE.search(code) else 200)


def _object(value: object) -> Json:
    return value if isinstance(value, dict) else {}
