"""A wait is read in any unit, and from any of the places where services put it."""

import pytest

from cyoa_agent.llm.errors import from_response

NOW = 1_800_000_000  # 2027-01-15 08:00 UTC


@pytest.mark.parametrize(
    ("headers", "error"),
    [
        ({"X-RateLimit-Reset": "1800000090000"}, {}),
        ({"x-ratelimit-reset": "1800000090"}, {}),
        ({"ratelimit-reset": "90"}, {}),
        ({"retry-after": "1800000090"}, {}),
        ({"retry-after": "Fri, 15 Jan 2027 08:01:30 GMT"}, {}),
        ({"anthropic-ratelimit-tokens-reset": "2027-01-15T08:01:30Z"}, {}),
        (
            {
                "x-ratelimit-reset-tokens": "1m30s",
                "x-ratelimit-reset-requests": "9h",
                "x-ratelimit-remaining-requests": "12",
            },
            {},
        ),
        ({}, {"metadata": {"headers": {"X-RateLimit-Reset": 1800000090000}}}),
        ({}, {"details": [{"retryDelay": "90s"}]}),
        ({}, {"message": "Please try again in 90000ms."}),
    ],
)
def test_each_spelling_of_ninety_seconds(clock, headers, error):
    clock.now = NOW
    assert from_response(429, [{"error": error}], headers).wait == pytest.approx(90)
