"""What can go wrong with a request, classified by what to do about it."""

import json
import re
import time
from collections.abc import Mapping
from email.utils import parsedate_to_datetime
from typing import Literal

Recovery = Literal["retry", "new chapter", "pause"]

DAY = 86_400
_NO_CREDIT = re.compile(
    r"credit.balance|insufficient.(quota|credits)|billing.(error|hard)|spend.limit|usage limits"
)
_DAILY = re.compile(r"per.day|daily")
_TOO_LONG = re.compile(
    r"(prompt|input) is too (long|large)|context.(length|size|window|limit)|maximum context"
)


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


def cut_short() -> ProviderError:
    return ProviderError("the reply broke off half way", "retry", maybe_billed=True)


def from_connection(error: BaseException) -> ProviderError:
    """No complete response came. Only a request that never connected is sure to cost nothing."""
    import httpx2

    cause = error.__cause__ if isinstance(error.__cause__, httpx2.HTTPError) else error
    if isinstance(cause, httpx2.ConnectError | httpx2.ConnectTimeout):
        return ProviderError("the server cannot be reached", "retry")
    if isinstance(cause, httpx2.TimeoutException):
        return ProviderError("the request timed out", "retry", maybe_billed=True)
    return cut_short()


def from_response(status: int, body: object, headers: Mapping[str, str]) -> ProviderError:
    """Classify an error response. Some services report errors in the body of a 200."""
    error = body.get("error", body) if isinstance(body, dict) else body
    details = error if isinstance(error, dict) else {}
    started = status == 200
    if started and isinstance(details.get("code"), int):
        status = details["code"]
    words = json.dumps(error).lower()
    message = " ".join(str(details.get("message") or error or "no details").split())
    wait = _retry_after(headers)

    def classified(
        what: str, recovery: Recovery, seconds: float | None = None, maybe_billed: bool = False
    ) -> ProviderError:
        return ProviderError(
            f"{what} ({status}: {message})", recovery, wait=seconds, maybe_billed=maybe_billed
        )

    if status in (401, 403):
        return classified("the key was refused", "pause")
    if _NO_CREDIT.search(words) or (status == 402 and wait is None):
        return classified("the account is out of credit", "pause")
    if status == 429 and _DAILY.search(words):
        return classified("the daily quota is used up", "retry", _until_reset(details, headers, wait))
    if status in (402, 429):
        return classified("rate limited", "retry", wait)
    if status == 413 or _TOO_LONG.search(words):
        return classified("the prompt is too long for the model", "new chapter")
    if status in (200, 408, 409) or status >= 500:
        return classified("the service failed", "retry", wait, maybe_billed=started or status == 504)
    if status in (400, 422):  # A new chapter drops any old message that the service objects to.
        return classified("the service rejected the request", "new chapter")
    return classified("the service has no such model or address", "pause")


def _retry_after(headers: Mapping[str, str]) -> float | None:
    if (milliseconds := _number(headers.get("retry-after-ms"))) is not None:
        return milliseconds / 1000
    text = headers.get("retry-after", "")
    if (seconds := _number(text)) is not None:
        return seconds
    try:
        return max(0.0, parsedate_to_datetime(text).timestamp() - time.time())
    except ValueError:
        return None


def _until_reset(details: Mapping[str, object], headers: Mapping[str, str], wait: float | None) -> float:
    """OpenRouter gives the reset in milliseconds since the epoch. The default is midnight UTC."""
    found = re.search(r"x-ratelimit-reset\W+(\d{13})", json.dumps([details, dict(headers)]).lower())
    if found:
        return max(0.0, int(found[1]) / 1000 - time.time())
    return DAY - time.time() % DAY if wait is None else wait


def _number(text: str | None) -> float | None:
    return float(text) if text and re.fullmatch(r"[0-9]{1,12}(\.[0-9]+)?", text) else None
