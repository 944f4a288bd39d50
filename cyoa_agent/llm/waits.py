"""How long a service asks us to wait, in whichever unit and place it says so."""

import re
import time
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

_NUMBER = r"[0-9]{1,16}(?:\.[0-9]+)?"
_UNITS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600, "d": 86_400}
_SPAN = re.compile(rf"({_NUMBER})(ms|s|m|h|d)")
_DURATION = rf"(?:{_NUMBER}(?:ms|s|m|h|d))+"
_EPOCH_SECONDS = 1e9
"""No delay is this long, and no reset this early."""
_RESET = re.compile(r"(x-|anthropic-)?rate-?limit-.*reset.*")


def retry_after(headers: Mapping[str, object]) -> float | None:
    """The wait in a `Retry-After` header. Names are in lower case."""
    milliseconds = str(headers.get("retry-after-ms"))
    if re.fullmatch(_NUMBER, milliseconds):
        return float(milliseconds) / 1000
    return seconds_until(headers.get("retry-after"))


def quota_reset(headers: Mapping[str, object], words: str) -> float | None:
    """The wait until the limits that are used up are reset. `words` is the error as JSON, in lower case."""
    used_up = [
        seconds_until(value)
        for name, value in headers.items()
        if _RESET.fullmatch(name) and str(headers.get(name.replace("reset", "remaining"), 0)) == "0"
    ]
    delays = re.findall(rf'(?:"retrydelay": "|try again in |retry in )({_DURATION})', words)
    waits = [wait for wait in (*used_up, *map(seconds_until, delays)) if wait is not None]
    return max(waits, default=None)


def seconds_until(value: object) -> float | None:
    """From a delay (`90`, `1m30s`) or a moment (epoch seconds or milliseconds, an ISO or HTTP date)."""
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
            moment = parse(text)
            return _until(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())
    return None


def _until(moment: float) -> float:
    return max(0.0, moment - time.time())
