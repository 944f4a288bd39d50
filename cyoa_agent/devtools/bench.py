"""Timing a walkthrough beside a bare replay of its buttons, which is as fast as this emulator can go.

Each is played in a fresh process, and their times are CPU time.
"""

import logging
import os
import re
import statistics
import sys
import tempfile
import time
from bisect import bisect_left
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from itertools import pairwise
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

from battle_sandbox.host import Sandbox, example
from cyoa_agent.emulator import EMULATORS
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.llm.messages import Json
from cyoa_agent.players.scripting.convert import script_input
from cyoa_agent.players.scripting.mock_battles import standard_battles
from cyoa_agent.runs.create import create_run
from cyoa_agent.runs.runner import Runner
from cyoa_agent.runs.spec import RunSpec
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.trace import Record
from cyoa_agent.support.errors import UserError

logger = logging.getLogger(__name__)


class Timing(NamedTuple):
    seconds: float
    """From before the cartridge is read, with the sandbox's process."""
    clocks: list[float]
    """This process's clock after each decision."""
    state_hash: str
    menus: tuple[float, ...] = ()
    peak_mb: float | None = None


def _cpu() -> float:
    return sum(os.times()[:4])


def _peak_mb(*pids: int | None) -> float | None:
    """The sum of these processes' peaks. Only Linux says.

    A child's `ru_maxrss` would not do, since it starts at the size of the parent that it was forked from.
    """
    if sys.platform != "linux":
        return None
    status = "".join(Path(f"/proc/{pid}/status").read_text(encoding="utf-8") for pid in pids if pid)
    return round(sum(map(int, re.findall(r"VmHWM:\s*(\d+) kB", status))) / 1024, 1)


def _play(runs_dir: Path, overrides: RunSpec) -> Timing:
    began, menus = _cpu(), []
    with Runner(create_run(runs_dir, overrides)) as runner:
        clocks = [time.process_time()]

        def watch(_: Record) -> None:
            clocks.append(time.process_time())
            if runner.game.decision().kind == "overworld":
                menus.append(runner.game.menu_seconds)

        stop = runner.run(watch)
        peak_mb = _peak_mb(os.getpid(), runner.script.sandbox.pid)
    if stop.status not in ("finished", "reached"):
        raise UserError(f"the walkthrough did not reach its milestone ({stop.sentence}); try another --seed")
    return Timing(_cpu() - began, clocks, runner.last.state_hash, tuple(menus), peak_mb)


def _replay(folder: Path, rom: str | Path | None) -> Timing:
    lines, began, clocks = list(RunFolder(folder).inputs().lines()), _cpu(), []
    cartridge = load_cartridge(rom)
    with closing(EMULATORS[cartridge.platform](cartridge.data)) as emulator:
        emulator.stop_drawing()
        for line in lines:
            emulator.play(line.decode())
            clocks.append(time.process_time())
        return Timing(_cpu() - began, clocks, emulator.state_hash())


def _in_new_process(function: Callable[..., Timing], *arguments: Any) -> Timing:
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def _by_quarter(run: Timing, bare: Timing) -> list[float]:
    """The ratio in each quarter of the game, which shows whether turns get slower as a run grows."""
    first, last = bare.clocks[0], bare.clocks[-1]
    ends = [bisect_left(bare.clocks, first + (last - first) * part / 4) for part in range(4)]
    spans = [(a, b) for a, b in pairwise([*ends, len(bare.clocks) - 1]) if bare.clocks[b] > bare.clocks[a]]
    return [round((run.clocks[b] - run.clocks[a]) / (bare.clocks[b] - bare.clocks[a]), 3) for a, b in spans]


def time_script(decisions: int = 1000) -> list[float]:
    """Milliseconds for each round trip to the sandbox, after a first one that also starts its process."""
    source = example("simple")
    inputs = [script_input(decision) for battle in standard_battles().values() for decision in battle]
    times = []
    with Sandbox() as sandbox:
        for number in range(decisions + 1):
            began = time.perf_counter()
            result = sandbox.decide(source, inputs[number % len(inputs)])
            times.append((time.perf_counter() - began) * 1000)
            if result.error:
                raise RuntimeError(result.error)
    return times


def bench(rom: str | None, seed: int, until: str | None, pairs: int) -> Json:
    timings = []
    with tempfile.TemporaryDirectory() as scratch:
        for number in range(1, pairs + 1):
            folder = Path(scratch) / "runs" / f"bench-{number}"
            run = _in_new_process(
                _play, folder.parent, RunSpec.parse(rom=rom, seed=seed, until=until, name=folder.name)
            )
            bare = _in_new_process(_replay, folder, rom)
            if run.state_hash != bare.state_hash:
                raise UserError(
                    "the bare replay ended in another state; check that PyBoy is the pinned version"
                )
            logger.info(
                "Pair %d of %d: run %.1f s, bare replay %.1f s", number, pairs, run.seconds, bare.seconds
            )
            timings.append((run, bare))
        report = RunReader(RunFolder(folder)).report()
    run, bare = sorted(timings, key=lambda pair: pair[0].seconds / pair[1].seconds)[pairs // 2]
    return {
        "ratio": round(run.seconds / bare.seconds, 3),
        "peak_mb": max((each.peak_mb for each, _ in timings if each.peak_mb), default=None),
        "menu_p99_ms": round(1000 * sorted(run.menus)[len(run.menus) * 99 // 100], 2) if run.menus else None,
        "menu_median_ms": round(1000 * statistics.median(run.menus), 2) if run.menus else None,
        "script_ms": round(statistics.median(time_script()[1:]), 3),
        "ratio_by_quarter": _by_quarter(run, bare),
        "run_seconds": round(run.seconds, 2),
        "bare_seconds": round(bare.seconds, 2),
        **{key: report[key] for key in ("cartridge", "seed", "turns", "scripted", "frames")},
    }
