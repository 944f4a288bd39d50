"""What a scripted decision costs, for the benchmark."""

import statistics
import time

from battle_sandbox.host.process import Sandbox
from battle_sandbox.host.test_battles import made_up
from battle_sandbox.shipped import example


def measure(decisions: int = 1000) -> dict[str, float]:
    """Milliseconds for the simple example to decide, there and back, and for a child to start."""
    source = example("simple")
    situations = [now for trial in made_up() for now in trial.decisions]
    times = []
    with Sandbox() as sandbox:
        for number in range(decisions + 1):
            began = time.perf_counter()
            result = sandbox.decide(source, situations[number % len(situations)])
            times.append((time.perf_counter() - began) * 1000)
            if result.error:
                raise RuntimeError(result.error)
    return {
        "decisions": decisions,
        "median_ms": round(statistics.median(times[1:]), 3),
        "mean_ms": round(statistics.fmean(times[1:]), 3),
        "start_ms": round(times[0], 1),
    }
