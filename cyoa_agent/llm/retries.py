"""How long a failed request is tried again, and what comes after that."""

from cyoa_agent.llm.errors import DAY, ProviderError, Recovery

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
_DENIED = (401, 403, 404)
_MODERATED = 403
_SERVER_FAILED = 500


def recovery_after(
    error: ProviderError, statuses: list[int], has_answered: bool, has_history: bool
) -> Recovery:
    """What to do after attempts that failed with these statuses. `has_history`: the chapter has old turns."""
    attempts, alike = len(statuses), statuses.count(error.status)
    if error.recovery == "pause" and error.status in _DENIED and has_answered:
        if alike < DENIED_ATTEMPTS:
            return "retry"
        return "new chapter" if error.status == _MODERATED and has_history else "pause"
    if error.recovery != "retry":
        return error.recovery
    if error.wait is not None:
        return "retry" if attempts < LATER_ATTEMPTS and error.wait <= DAY + 3600 else "pause"
    if error.status == _SERVER_FAILED and has_history and alike >= CHAPTER_ATTEMPTS:
        return "new chapter"
    return "retry" if attempts < (LATER_ATTEMPTS if has_answered else FIRST_ATTEMPTS) else "pause"


def delay_after(error: ProviderError, attempts: int) -> float:
    longest = MAX_QUOTA_DELAY if error.daily else MAX_DELAY
    return max(error.wait or 0, min(FIRST_DELAY * 2.0 ** (attempts - 1), longest))
