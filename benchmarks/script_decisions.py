"""How long a script's decision takes in real fights, beside one of `simple`'s.

Usage: python benchmarks/script_decisions.py CARTRIDGE [SCRIPT ...], with the names of examples. Prints JSON.
"""

import json
import sys
import time
from pathlib import Path
from statistics import fmean, median
from typing import Any
from unittest.mock import patch

from battle_sandbox.host import example
from cyoa_agent.experiments.fights import Fight, play_fight
from cyoa_agent.experiments.gauntlet import make_starts, starts_jobs
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.llm.messages import Json
from cyoa_agent.players.scripting import player
from cyoa_agent.players.scripting.player import ScriptResult, run_script
from cyoa_agent.runs.create import describe_cartridge

PARTIES = ("psychic", "ground", "electric")
SEED = 40


def _decision_times(fight: Fight) -> list[float]:
    """Milliseconds from each decision's rows to the script's answer, unless the script had stalled."""
    times = []

    def timed(*args: Any) -> ScriptResult:
        began = time.perf_counter()
        result = run_script(*args)
        if not result.state.given_up:
            times.append(1000 * (time.perf_counter() - began))
        return result

    with patch.object(player, "run_script", timed):
        play_fight(fight)
    return times


def measure(rom: Path, scripts: list[str]) -> Json:
    """The scripts take turns at each start, so a change in the machine's speed touches all alike."""
    cartridge = describe_cartridge(load_cartridge(rom))
    times: dict[str, list[float]] = {name: [] for name in ["simple", *scripts]}
    for job in starts_jobs(cartridge, [], PARTIES):
        for start in make_starts(job):
            for name, own in times.items():
                fight = Fight(cartridge=cartridge, start=start, script=name, source=example(name), seed=SEED)
                own += _decision_times(fight)
    for own in times.values():
        del own[0]  # It compiled the script.
    return {
        name: {
            "decisions": len(own),
            "mean_ms": round(fmean(own), 2),
            "median_ms": round(median(own), 2),
            "ratio": round(fmean(own) / fmean(times["simple"]), 2),
        }
        for name, own in times.items()
    }


if __name__ == "__main__":
    print(json.dumps(measure(Path(sys.argv[1]), sys.argv[2:] or ["champion"]), indent=2))
