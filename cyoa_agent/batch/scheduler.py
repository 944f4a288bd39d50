"""Playing a batch: a process for each run, and one budget for all.

Play goes in rounds. Each round shares what is left of the budget equally among the models' unfinished runs,
as their `--max-cost`. The caps never sum to more than the budget, so it holds even if this process dies.
"""

import logging
import os
import subprocess
import sys
import tempfile
import time
from collections import deque
from contextlib import closing, suppress
from dataclasses import dataclass, field
from typing import IO

from filelock import FileLock, Timeout

from cyoa_agent.batch.spec import Batch, BatchRun
from cyoa_agent.llm.messages import Json
from cyoa_agent.runner.signals import Interrupts
from cyoa_agent.runner.watchdog import Hang, HangLog
from cyoa_agent.store.folder import RunBusy
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.stop import Stop, StopReason
from cyoa_agent.store.writer import RunWriter
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.liveness import BEAT, HANG_SECONDS, HEARTBEAT_VARIABLE, Silence, hang_seconds

logger = logging.getLogger(__name__)

MAX_DEATHS = 3
"""A run that dies this often at the same decision is left alone."""
MIN_JOBS = 4
"""A model's run mostly waits, so even a small machine plays this many at once."""
POLL_SECONDS = 0.1
REPORT_SECONDS = 30


@dataclass(slots=True)
class _Job:
    entry: BatchRun
    cap: float
    """The run's `--max-cost`, if a model plays it."""
    deaths: int = 0
    decisions: int = -1


@dataclass(slots=True, eq=False)
class _Child:
    """A run's process. It deals with its own hangs, unless it is frozen whole and its heartbeat stops."""

    job: _Job
    process: "subprocess.Popen[bytes]"
    errors: IO[bytes]
    silence: Silence = field(default_factory=lambda: Silence(POLL_SECONDS))
    frozen: bool = False

    def kill_if_frozen(self, seconds: int) -> None:
        """Call at each poll."""
        written = os.fstat(self.errors.fileno()).st_size
        allowed = seconds if written else max(seconds, HANG_SECONDS)  # Python is still starting.
        if seconds and self.silence.tick(written) >= allowed:
            self.frozen = True
            self.process.kill()

    def last_words(self) -> str:
        self.errors.seek(0)
        return self.errors.read().replace(BEAT, b"").decode("utf-8", "replace").strip().rpartition("\n")[2]


def play_batch(batch: Batch) -> list[Json]:
    """Play each run as far as it goes, and return the runs' reports. Playing it again resumes it."""
    runs_dir = batch.entries[0].folder.path.parent
    runs_dir.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(runs_dir / f".{batch.name}.lock").acquire(timeout=0)
    except Timeout:
        raise UserError(f"the batch {batch.name} is already playing; stop that process first") from None
    with lock, Interrupts() as interrupts:
        _await_orphans(batch, interrupts)
        entries = [entry for entry in batch.entries if not _is_over(entry)]
        while entries and not interrupts.received:
            paying = [entry for entry in entries if entry.settings.model]
            share = max(0.0, batch.budget - spent(batch)) / max(1, len(paying))
            jobs = [_Job(entry, cap=_report(entry)["cost_usd"] + share) for entry in entries]
            _Round(batch, jobs).play(interrupts)
            short = [entry for entry in paying if stop_reason(entry) is StopReason.MAX_COST]
            entries = short if len(short) < len(paying) else []
    return [_report(entry) for entry in batch.entries]


def spent(batch: Batch) -> float:
    return float(sum(_report(entry)["cost_usd"] for entry in batch.entries))


def stop_reason(entry: BatchRun) -> StopReason | None:
    """None while the run plays."""
    if not entry.folder.path.exists():
        return StopReason.NOT_STARTED
    stop = RunReader(entry.folder).manifest().stop
    return stop.reason if stop else None


def _report(entry: BatchRun) -> Json:
    if entry.folder.path.exists():
        return RunReader(entry.folder).report()
    totals = {"turns": 0, "queued": 0, "scripted": 0, "badges": 0, "cost_usd": 0.0, "milestones": {}}
    stop = Stop(reason=StopReason.NOT_STARTED)
    return {"run": entry.folder.name, "status": stop.status, "reason": stop.sentence, **totals}


def _is_over(entry: BatchRun) -> bool:
    report, settings = _report(entry), entry.settings
    played_out = settings.max_turns is not None and report["turns"] >= max(settings.max_turns, 1)
    is_stuck = report["status"] == "stuck" and entry.folder.manifest().settings.patience == settings.patience
    return settings.until in report["milestones"] or is_stuck or played_out


def _await_orphans(batch: Batch, interrupts: Interrupts) -> None:
    """Runs outlive a batch that is killed. They hold shares of the budget until they stop."""
    for entry in batch.entries:
        if _report(entry)["status"] == "running":
            logger.info(f"Waiting for {entry.folder.name}, which another process is playing")
        while _report(entry)["status"] == "running" and not interrupts.received:
            time.sleep(POLL_SECONDS * 5)


class _Round:
    def __init__(self, batch: Batch, jobs: list[_Job]) -> None:
        self._batch = batch
        self._queue = deque(jobs)
        self._playing: list[_Child] = []
        self._hang_seconds = hang_seconds()

    def play(self, interrupts: Interrupts) -> None:
        max_jobs = self._batch.jobs or max(os.cpu_count() or 1, MIN_JOBS)
        reported = time.monotonic()
        try:
            while (self._queue or self._playing) and not interrupts.received:
                while self._queue and len(self._playing) < max_jobs:
                    self._start(self._queue.popleft())
                for child in self._poll():
                    self._ended(child)
                if time.monotonic() - reported > REPORT_SECONDS:
                    reported = time.monotonic()
                    logger.info(f"{len(self._playing)} playing · ${spent(self._batch):,.2f} spent")
        finally:
            for child in self._playing:
                child.process.terminate()
            while self._playing:
                for child in self._poll():
                    child.errors.close()

    def _poll(self) -> list[_Child]:
        """Wait a moment, and take out the children that have ended."""
        time.sleep(POLL_SECONDS)
        for child in self._playing:
            child.kill_if_frozen(self._hang_seconds)
        ended = [child for child in self._playing if child.process.poll() is not None]
        self._playing = [child for child in self._playing if child not in ended]
        return ended

    def _start(self, job: _Job) -> None:
        entry, folder = job.entry, job.entry.folder
        if folder.path.exists():
            words = ["resume", str(folder.path.absolute()), *entry.resume_options]
        else:
            words = ["play", f"--name={folder.name}", f"--runs-dir={folder.path.parent}", *entry.play_options]
        cap = [f"--max-cost={job.cap!r}"] if entry.settings.model else []
        errors = tempfile.TemporaryFile()  # noqa: SIM115  It is closed when the process has ended.
        command = [sys.executable, "-P", "-m", "cyoa_agent", *words, *cap]
        environment = {**os.environ, HEARTBEAT_VARIABLE: "1"}
        process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=errors, env=environment
        )
        self._playing.append(_Child(job, process, errors))
        logger.info(f"{folder.name}: playing as process {process.pid}")

    def _ended(self, child: _Child) -> None:
        job, process = child.job, child.process
        with child.errors:
            last_words = child.last_words()
        if child.frozen and job.entry.folder.path.exists():
            return self._after_hang(job)
        report = _report(job.entry)
        died = (
            stop_reason(job.entry) in (StopReason.PROCESS_DIED, StopReason.NOT_STARTED)
            or process.returncode < 0
        )
        if process.returncode == 2:
            logger.info(f"{report['run']}: {last_words}")
        elif not died:
            logger.info(f"{report['run']}: {report['status']}, {report['reason']}")
        else:
            decisions = report["turns"] + report["queued"] + report["scripted"]
            job.deaths = job.deaths + 1 if decisions == job.decisions else 1
            job.decisions = decisions
            again = job.deaths < MAX_DEATHS
            logger.info(
                f"{report['run']}: died at turn {report['turns']}; {'resuming' if again else last_words}"
            )
            if again:
                self._queue.appendleft(job)

    def _after_hang(self, job: _Job) -> None:
        folder = job.entry.folder
        with suppress(RunBusy), closing(RunWriter(folder)) as writer:
            hangs = HangLog(writer)
            hangs.add(Hang(writer.last.decision, f"The process was frozen for {self._hang_seconds} s."))
            if stop := hangs.review():
                writer.write_stopped(stop)
                logger.info(f"{folder.name}: {stop.status}, {stop.sentence}")
            else:
                self._queue.appendleft(job)
