"""Failed requests: what went wrong, how long the service asks us to wait, and whether to try again."""

import json
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Literal

from cyoa_agent.llm.messages import Json, Reply, as_object, well_formed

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
NO_TOOLS = "does not support tools"
"""Ollama's words, for a model whose template has none."""
_FIXES = {
    "anthropic-workspace-id": "the key needs a workspace; set ANTHROPIC_WORKSPACE_ID to its id (wrkspc_...)",
    "must be verified": "the organisation is not verified; verify it with OpenAI, or use another model",
    "data_residency_mismatch": "the project belongs to another region; give that region's address",
    "'temperature'": "the model does not take this `temperature`; remove it from its tier",
    NO_TOOLS: "the model cannot call tools; give its tier `answers: json_schema`",
}
"""Faults of the set-up, by what the service's message holds. No retry helps."""
FIRST_DELAY = 0.25
MAX_DELAY = 60
MAX_QUOTA_DELAY = 2 * 3600
"""A daily quota may come with a wait of seconds. At this pace the attempts outlast a day."""
FIRST_ATTEMPTS = 6
"""Until a model has answered once, a fault is likely a wrong address, and is reported in seconds."""
LATER_ATTEMPTS = 36
"""After that it is likely an outage, and is waited out for half an hour."""
CHAPTER_ATTEMPTS = 13
"""Five minutes. The cache has expired by then, and a server may be failing on one of the old messages."""
DENIED_ATTEMPTS = 8
"""Half a minute, for a key or an address that is denied although it has worked."""
_NUMBER = r"[0-9]{1,16}(?:\.[0-9]+)?"
_UNITS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600, "d": DAY}
_SPAN = re.compile(rf"({_NUMBER})(ms|s|m|h|d)")
_DURATION = rf"(?:{_NUMBER}(?:ms|s|m|h|d))+"
_EPOCH_SECONDS = 1e9
"""No delay is this long, and no reset this early."""
_RESET = re.compile(r"(x-|anthropic-)?rate-?limit-.*reset.*")


@dataclass(eq=False)
class ProviderError(Exception):
    """A request got no reply. `recovery` says what to do, and `maybe_billed` that it may still cost money."""

    reason: str
    recovery: Recovery
    wait: float | None = None
    """How many seconds the service asked us to wait."""
    maybe_billed: bool = False
    seen: Reply | None = None
    """The usage and charge that the service had reported by then."""
    status: int = 0
    """The HTTP status, if the service itself reported the error."""
    body: str = field(default="", repr=False)
    """Its error as JSON, in lower case. It may quote a key."""
    daily: bool = False
    """A daily quota is used up. It may last far longer than `wait`."""

    def __str__(self) -> str:
        return self.reason


def cut_short() -> ProviderError:
    return ProviderError("the reply broke off half way", "retry", maybe_billed=True)


def refused(model: str, reply: Reply) -> ProviderError:
    """A conversation that was refused once is refused again, so it has to be dropped."""
    return ProviderError(f"{model} refused to answer ({reply.refusal or 'no reason given'})", "new chapter")


def from_response(status: int, body: object, headers: Mapping[str, str]) -> ProviderError:
    """Classify an error response. Some services report errors in the body of a 200."""
    error = well_formed(body[0] if isinstance(body, list) and body else body)  # Gemini's is in a list.
    error = error.get("error", error) if isinstance(error, dict) else error
    details = as_object(error)
    metadata = as_object(details.get("metadata"))  # OpenRouter's, with the upstream's message and headers.
    if status == 200:
        status = _status_in(details)
    error_text = json.dumps(error).lower()
    said = [details.get("message") or error or "no details", metadata.get("raw")]
    message = " ".join(": ".join(map(str, filter(None, said))).split())
    headers = {**headers, **as_object(metadata.get("headers"))}
    headers = {name.lower(): value for name, value in headers.items()}
    wait = _wait(status, headers, error_text)
    what, recovery = _classify(status, error_text, wait)
    if status == 429 and _has_no_quota(headers, error_text):
        what, recovery = "the key has no quota for this model; turn on billing, or use another model", "pause"
    daily = recovery == "retry" and status == 429 and bool(_DAILY.search(error_text))
    if daily:
        what, wait = "the daily quota is used up", DAY - time.time() % DAY if wait is None else wait
        if "free-models-per-day" in error_text:
            what += f"; {FREE_QUOTA}"
    return ProviderError(
        f"{what} ({status}: {message})",
        recovery,
        wait=wait if recovery == "retry" else None,
        maybe_billed=status in (504, 524),  # A gateway gave up, and the model behind it may not have.
        status=status,
        body=error_text,
        daily=daily,
    )


def _has_no_quota(headers: Mapping[str, object], error_text: str) -> bool:
    """A limit of 0 comes with a time to retry at, like any other, but no reset raises it."""
    limits = [str(value) for name, value in headers.items() if _LIMIT_HEADER.fullmatch(name)]
    return "0" in limits or bool(_NO_QUOTA.search(error_text))


def _classify(status: int, error_text: str, wait: float | None) -> tuple[str, Recovery]:
    if "misalignment_policy_violation" in error_text:  # OpenAI's docs forbid an automatic retry.
        return (
            "the service's safety monitor stopped the model; review its last turns before you resume",
            "stop",
        )
    if 400 <= status < 429 and (fix := next((_FIXES[sign] for sign in _FIXES if sign in error_text), None)):
        return fix, "pause"
    if status in (400, 403) and _MODERATED.search(error_text):
        return "the service's moderation blocked the prompt", "new chapter"
    if status in (401, 403) or (status == 400 and _BAD_KEY.search(error_text)):
        return "the key was refused", "pause"
    if _NO_CREDIT.search(error_text) or (status == 402 and wait is None):
        return "the account is out of credit", "pause"
    if status in (402, 429):
        return "rate limited", "retry"
    if status == 413 or _TOO_LONG.search(error_text):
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


def recovery_after(
    error: ProviderError, statuses: list[int], has_answered: bool, has_history: bool
) -> Recovery:
    """What to do after attempts that failed with these statuses. `has_history`: the chapter has old turns."""
    attempts, alike = len(statuses), statuses.count(error.status)
    if error.recovery == "pause" and error.status in (401, 403, 404) and has_answered:
        if alike < DENIED_ATTEMPTS:
            return "retry"
        return "new chapter" if error.status == 403 and has_history else "pause"  # It may be moderation.
    if error.recovery != "retry":
        return error.recovery
    if error.wait is not None:
        return "retry" if attempts < LATER_ATTEMPTS and error.wait <= DAY + 3600 else "pause"
    if error.status == 500 and has_history and alike >= CHAPTER_ATTEMPTS:
        return "new chapter"
    return "retry" if attempts < (LATER_ATTEMPTS if has_answered else FIRST_ATTEMPTS) else "pause"


def delay_after(error: ProviderError, attempts: int) -> float:
    longest = MAX_QUOTA_DELAY if error.daily else MAX_DELAY
    return max(error.wait or 0, min(FIRST_DELAY * 2.0 ** (attempts - 1), longest))


def _wait(status: int, headers: Mapping[str, object], error_text: str) -> float | None:
    """What `Retry-After` asks for, or else the wait until the limits that are used up are reset."""
    milliseconds = str(headers.get("retry-after-ms"))
    if re.fullmatch(_NUMBER, milliseconds):
        return float(milliseconds) / 1000
    asked = _seconds_until(headers.get("retry-after"))
    if asked is not None or status != 429:
        return asked
    used_up = [
        _seconds_until(value)
        for name, value in headers.items()
        if _RESET.fullmatch(name) and str(headers.get(name.replace("reset", "remaining"), 0)) == "0"
    ]
    delays = re.findall(rf'(?:"retrydelay": "|try again in |retry in )({_DURATION})', error_text)
    waits = [wait for wait in (*used_up, *map(_seconds_until, delays)) if wait is not None]
    return max(waits, default=None)


def _seconds_until(value: object) -> float | None:
    """From a delay (`90`, `1m30s`) or a time (epoch seconds or milliseconds, an ISO or HTTP date)."""
    text = str(value).strip()
    if re.fullmatch(_DURATION, text):
        return sum(float(number) * _UNITS[unit] for number, unit in _SPAN.findall(text))
    if re.fullmatch(_NUMBER, text):
        number = float(text)
        if number < _EPOCH_SECONDS:
            return number
        return _until(number / 1000 if number >= _EPOCH_SECONDS * 1000 else number)
    for parse in (datetime.fromisoformat, parsedate_to_datetime):
        with suppress(ValueError, OverflowError):
            date = parse(text)
            return _until(date.replace(tzinfo=date.tzinfo or UTC).timestamp())
    return None


def _until(timestamp: float) -> float:
    return max(0.0, timestamp - time.time())
