"""What a scripted decision costs, for the benchmark."""

import statistics
import time

from battle_sandbox.host.process import Sandbox
from battle_sandbox.shipped import example
from cyoa_agent.players.scripting.convert import script_input
from cyoa_agent.players.scripting.mock_battles import standard_battles


def measure(decisions: int = 1000) -> dict[str, float]:
    """Milliseconds for a round trip to the sandbox with the `simple` example, and for the child to start."""
    source = example("simple")
    inputs = [script_input(decision) for battle in standard_battles() for decision in battle.decisions]
    times = []
    with Sandbox() as sandbox:
        for number in range(decisions + 1):
            began = time.perf_counter()
            result = sandbox.decide(source, inputs[number % len(inputs)])
            times.append((time.perf_counter() - began) * 1000)
            if result.error:
                raise RuntimeError(result.error)
    return {
        "decisions": decisions,
        "median_ms": round(statistics.median(times[1:]), 3),
        "mean_ms": round(statistics.fmean(times[1:]), 3),
        "start_ms": round(times[0], 1),
    }
