"""Whether a run of 10,000 turns opens as fast as one of 1,000, and what twenty viewers cost the server.

Usage: python benchmarks/long_runs.py ROM. Prints JSON. The server's memory is read from Linux's /proc.
"""

import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any
from urllib.request import urlopen

SHORT, LONG, VIEWERS, REPEATS = 1_000, 10_000, 20, 7
CYOA = (sys.executable, "-m", "cyoa_agent")


class Bench:
    def __init__(self, rom: str, runs: Path) -> None:
        self.runs = runs
        self.new = ("play", "--rom", rom, "--player", "random", "--until", "none")

    def command(self, *words: object) -> list[str]:
        return [*CYOA, *map(str, words), "--runs-dir", str(self.runs)]

    def cyoa(self, *words: object) -> Any:
        return json.loads(
            subprocess.run(self.command(*words, "--json"), capture_output=True, check=True).stdout
        )

    @contextmanager
    def served(self) -> Iterator[tuple[str, int]]:
        with subprocess.Popen(
            self.command("serve", "--port", 0), stdout=subprocess.PIPE, text=True
        ) as server:
            assert server.stdout
            try:
                yield server.stdout.readline().strip().rstrip("/"), server.pid
            finally:
                server.terminate()


def ratio(work: Callable[[int, int], object]) -> float:
    """The long run's median time over the short one's, taken in turn. `work` gets the length and a count."""
    seconds: dict[int, list[float]] = {SHORT: [], LONG: []}
    for count in range(REPEATS):
        for turns, times in seconds.items():
            began = time.perf_counter()
            work(turns, count)
            times.append(time.perf_counter() - began)
    return round(median(seconds[LONG]) / median(seconds[SHORT]), 2)


def open_turn(url: str, run: str, turn: int) -> None:
    """The page and the screen on it."""
    with urlopen(f"{url}/runs/{run}/turns/{turn}") as page:
        [screen, *_] = re.findall(r'src="([^"]*screen\.png[^"]*)"', page.read().decode())
    urlopen(url + screen.replace("&amp;", "&")).read()


def peak_mb(pid: int) -> int:
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) // 1024


def crowd(bench: Bench, url: str, pid: int) -> dict[str, Any]:
    """Viewers open turns all over the long run, and the latest of a run that is playing."""

    def view(number: int) -> None:
        open_turn(url, str(LONG), 1 + number * 7919 % LONG)
        urlopen(f"{url}/runs/watched").read()
        urlopen(f"{url}/runs/watched/scene").read()

    peaks = [peak_mb(pid)]
    bench.cyoa(*bench.new, "--name", "watched", "--max-turns", 1)
    with ThreadPoolExecutor(VIEWERS + 1) as pool:
        watched = pool.submit(bench.cyoa, "resume", "watched", "--max-turns", SHORT)
        for start in range(0, 300, 100):
            list(pool.map(view, range(start, start + 100)))
            peaks.append(peak_mb(pid))
    same = watched.result()["state_hash"] == bench.cyoa("show", SHORT)["state_hash"]
    return {"server_peak_mb_by_100_views": peaks, "watched_run_is_the_same": same}


def measure(bench: Bench) -> dict[str, Any]:
    for turns in (SHORT, LONG):
        assert bench.cyoa(*bench.new, "--name", turns, "--max-turns", turns)["turns"] == turns
    size = sum(path.stat().st_size for path in (bench.runs / str(LONG)).rglob("*"))
    figures: dict[str, Any] = {"folder_mb": round(size / 1e6, 1)}
    with bench.served() as (url, pid):
        figures["page"] = ratio(lambda turns, n: open_turn(url, str(turns), turns - turns * n // REPEATS))
        figures |= crowd(bench, url, pid)
    figures["show"] = ratio(lambda turns, _: bench.cyoa("show", turns))
    figures["resume"] = ratio(lambda turns, n: bench.cyoa("resume", turns, "--max-turns", turns + n + 1))
    for turns in (SHORT, LONG):
        bench.cyoa("resume", turns, "--player", "external", "--max-turns", "none")
    figures["turn"] = ratio(lambda turns, _: bench.cyoa("turn", turns, answerable(bench, turns)))
    return figures


def answerable(bench: Bench, turns: int) -> str:
    """A row of the waiting turn that needs no value."""
    return str(next(row["id"] for row in bench.cyoa("turn", turns)["rows"] if "value" not in row["label"]))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        print(json.dumps(measure(Bench(sys.argv[1], Path(scratch) / "runs")), indent=2))
