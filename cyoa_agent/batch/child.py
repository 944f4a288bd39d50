"""The job that plays one run: a `cyoa play` or `cyoa resume` process, watched until it ends."""

import logging
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from cyoa_agent.batch.plan import Options, PlannedRun
from cyoa_agent.jobs.workers import POLL_SECONDS, Job, Site
from cyoa_agent.runner.watchdog import Hang, HangLog
from cyoa_agent.store.folder import RunBusy, RunFolder
from cyoa_agent.store.writer import RunWriter
from cyoa_agent.support.liveness import BEAT, HANG_SECONDS, HEARTBEAT_VARIABLE, Silence, hang_seconds

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Ending:
    code: int
    last_words: str
    goes_on: bool = False
    """It was frozen, and its log of hangs allows another try."""
    frozen: bool = False


def play_job(run: PlannedRun, cap: float) -> Job[Ending]:
    """`cap` is the run's `--max-cost`, if a model plays it."""
    given = [*run.play_options.values(), *run.resume_options.values()]
    inputs = tuple({value for value in given if isinstance(value, Path)})
    return Job(partial(_play, run, cap, hang_seconds()), inputs, run.folder, waits=True)


def option_words(options: Options, locate: Callable[[Path], Path] = Path) -> list[str]:
    return [
        f"--{key.replace('_', '-')}={locate(value) if isinstance(value, Path) else value}"
        for key, value in options.items()
        if value is not None
    ]


def _play(run: PlannedRun, cap: float, allowed_silence: int, site: Site) -> Ending:
    folder = RunFolder(site.runs_dir / run.folder.name)
    if folder.path.exists():
        words, options = ["resume", str(folder.path.absolute())], run.resume_options
    else:
        words, options = ["play", f"--name={folder.name}", f"--runs-dir={site.runs_dir}"], run.play_options
    added = {"rom": site.cartridge(run.cartridge).path, "max_cost": cap if run.settings.model else None}
    words += option_words(options, site.path) + option_words(added)
    with tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "cyoa_agent", *words],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=errors,
            env={**os.environ, HEARTBEAT_VARIABLE: "1"},
        )
        logger.info(f"{folder.name}: playing as process {process.pid}")
        frozen = _watch(process, errors, allowed_silence, site) and folder.path.exists()
        errors.seek(0)
        last_words = errors.read().replace(BEAT, b"").decode("utf-8", "replace").strip().rpartition("\n")[2]
    return Ending(process.returncode, last_words, frozen and _review_hang(folder, allowed_silence), frozen)


def _watch(process: "subprocess.Popen[bytes]", errors: IO[bytes], seconds: int, site: Site) -> bool:
    """Wait for it to end. It deals with its own hangs, unless it is frozen whole: then this kills it."""
    silence, frozen, told = Silence(POLL_SECONDS), False, False
    while process.poll() is None:
        with suppress(subprocess.TimeoutExpired):
            process.wait(POLL_SECONDS)
        if not told and site.is_stopping():
            told = True
            process.terminate()
        written = os.fstat(errors.fileno()).st_size
        allowed = seconds if written else max(seconds, HANG_SECONDS)  # Python is still starting.
        if seconds and silence.tick(written) >= allowed:
            frozen = True
            process.kill()
    return frozen


def _review_hang(folder: RunFolder, seconds: int) -> bool:
    with suppress(RunBusy), closing(RunWriter(folder)) as writer:
        hangs = HangLog(writer)
        hangs.add(Hang(writer.last.decision, f"The process was frozen for {seconds} s."))
        if not (stop := hangs.review()):
            return True
        writer.write_stopped(stop)
    return False
