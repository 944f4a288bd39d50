"""What can go wrong with a request, sorted by what to do about it."""

import json
import re
import time
from collections.abc import Mapping
from email.utils import parsedate_to_datetime
from typing import Literal

Cure = Literal["retry", "new chapter", "pause"]

DAY = 86_400
_NO_CREDIT = re.compile(
    r"credit.balance|insufficient.(quota|credits)|billing.(error|hard)|spend.limit|usage limits"
)
_DAILY = re.compile(r"per.day|daily")
_TOO_LONG = re.compile(
    r"(prompt|input) is too (long|large)|context.(length|size|window|limit)|maximum context"
)


class ProviderError(Exception):
    """A request gave no reply. If it is `lost`, the service may have charged for it all the same."""

    def __init__(self, reason: str, cure: Cure, *, wait: float | None = None, lost: bool = False) -> None:
        super().__init__(reason)
        self.cure = cure
        self.wait = wait
        """The seconds that the service asked for."""
        self.lost = lost


def cut_short() -> ProviderError:
    return ProviderError("the reply broke off half way", "retry", lost=True)


def from_connection(error: BaseException) -> ProviderError:
    """No complete response came. Only a request that never connected is sure to cost nothing."""
    import httpx2

    cause = error.__cause__ if isinstance(error.__cause__, httpx2.HTTPError) else error
    if isinstance(cause, httpx2.ConnectError | httpx2.ConnectTimeout):
        return ProviderError("the server cannot be reached", "retry")
    if isinstance(cause, httpx2.TimeoutException):
        return ProviderError("the request timed out", "retry", lost=True)
    return cut_short()


def from_response(status: int, body: object, headers: Mapping[str, str]) -> ProviderError:
    """Sort an error that the service sent, whether by its status or inside a 200."""
    error = body.get("error", body) if isinstance(body, dict) else body
    details = error if isinstance(error, dict) else {}
    begun = status == 200
    if begun and isinstance(details.get("code"), int):
        status = details["code"]
    words = json.dumps(error).lower()
    said = " ".join(str(details.get("message") or error or "no details").split())
    wait = _retry_after(headers)

    def fault(what: str, cure: Cure, seconds: float | None = None, lost: bool = False) -> ProviderError:
        return ProviderError(f"{what} ({status}: {said})", cure, wait=seconds, lost=lost)

    if status in (401, 403):
        return fault("the key was refused", "pause")
    if _NO_CREDIT.search(words) or (status == 402 and wait is None):
        return fault("the account is out of credit", "pause")
    if status == 429 and _DAILY.search(words):
        return fault("the daily quota is used up", "retry", _until_reset(details, headers, wait))
    if status in (402, 429):
        return fault("rate limited", "retry", wait)
    if status == 413 or _TOO_LONG.search(words):
        return fault("the prompt is too long for the model", "new chapter")
    if status in (200, 408, 409) or status >= 500:
        return fault("the service failed", "retry", wait, lost=begun or status == 504)
    if status in (400, 422):  # Whatever in the old messages it objects to, a new chapter has none.
        return fault("the service rejected the request", "new chapter")
    return fault("the service has no such model or address", "pause")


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
    """OpenRouter gives the reset in milliseconds since the epoch. Unsaid, it is midnight UTC."""
    found = re.search(r"x-ratelimit-reset\W+(\d{13})", json.dumps([details, dict(headers)]).lower())
    if found:
        return max(0.0, int(found[1]) / 1000 - time.time())
    return DAY - time.time() % DAY if wait is None else wait


def _number(text: str | None) -> float | None:
    return float(text) if text and re.fullmatch(r"[0-9]{1,12}(\.[0-9]+)?", text) else None
