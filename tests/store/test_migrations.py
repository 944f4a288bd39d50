import pytest

from cyoa_agent.store.migrations import upgrade_manifest
from cyoa_agent.store.stop import StopReason

CAP = "the next request could pass --max-cost $1,200.00: $1,199.90 is spent, and it may cost up to $0.25"


@pytest.mark.parametrize(
    ("status", "sentence", "reason"),
    [
        ("paused", "not started", StopReason.NOT_STARTED),
        ("finished", "reached hall-of-fame", StopReason.FINISHED),
        ("reached", "reached boulder", StopReason.REACHED),
        ("paused", "--max-turns 13 was reached", StopReason.MAX_TURNS),
        ("paused", CAP, StopReason.MAX_COST),
        ("waiting", "turn 7 needs an answer", StopReason.WAITING),
        ("stuck", "no progress in 300 turns; fork from turn 42", StopReason.STUCK),
        ("paused", "interrupted", StopReason.INTERRUPTED),
        ("paused", "interrupted in the middle of an action", StopReason.ACTION_INTERRUPTED),
        ("paused", "you quit", StopReason.PLAYER),
        ("failed", "interrupted", StopReason.CRASH),
    ],
)
def test_a_released_sentence_becomes_a_stop_that_says_the_same(status, sentence, reason):
    stop = upgrade_manifest({"settings": {}, "status": status, "reason": sentence})["stop"]
    assert (stop.reason, stop.status, stop.sentence) == (reason, status, sentence)


def test_a_released_external_run_that_was_playing():
    upgraded = upgrade_manifest({"settings": {"player": "external"}, "status": "running", "reason": ""})
    assert (upgraded["stop"], upgraded["external"]) == (None, True)
