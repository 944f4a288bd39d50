from statistics import median

from cyoa_agent.devtools.bench import time_script


def test_scripted_decisions_are_timed_apart_from_the_start():
    start, *decisions = time_script(20)
    assert len(decisions) == 20
    assert 0 < median(decisions) < start
