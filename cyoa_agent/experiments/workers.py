"""Jobs, and the workers that do them on this machine."""

import os
import signal
import threading
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, ThreadPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context, parent_process
from pathlib import Path
from typing import Generic, Self, TypeVar

from cyoa_agent.games.cartridge import AnyCartridge
from cyoa_agent.runs.checkpoints import find_cartridge
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.schema import CartridgeInfo
from cyoa_agent.support.errors import UserError, require_extra

T = TypeVar("T")

MAX_LOSSES = 3
"""A job that is lost this often without getting any further is given up."""
POLL_SECONDS = 0.1
WorkerLost = BrokenProcessPool
"""The job's worker died. Any part of the job may have been done, and nothing of it came back."""


@dataclass(frozen=True, slots=True)
class Host:
    """The machine on which a job finds itself."""

    runs_dir: Path
    """Runs that the job leaves here end up in the user's runs folder."""
    is_remote: bool = False
    source: Path | None = None
    """On another machine, its copy of the job's `source`."""
    is_stopping: Callable[[], bool] = bool
    """Whether the user has interrupted the command. Only a job that `waits` is told."""

    def cartridge(self, wanted: CartridgeInfo) -> AnyCartridge:
        """This machine's own copy. A cartridge is never sent anywhere."""
        return find_cartridge(wanted.model_copy(update={"path": ""}) if self.is_remote else wanted)


@dataclass(frozen=True, slots=True)
class Job(Generic[T]):
    work: Callable[[Host], T]
    """It and its result must be fit to pickle."""
    source: Path | None = None
    """A file or folder that it reads."""
    run: RunFolder | None = None
    """A run that it continues, if that exists. It is in `Host.runs_dir` under the same name."""
    waits: bool = False
    """It only watches a process that it starts, so it needs none of its own."""

    @classmethod
    def of(cls, work: Callable[..., T], *arguments: object) -> Self:
        """A plain call, which needs nothing of its host."""
        return cls(partial(_call, partial(work, *arguments)))


def _call(work: Callable[[], T], host: Host) -> T:
    return work()


class Workers(AbstractContextManager["Workers"]):
    """Threads and processes of this machine. Leaving it as a context waits for the jobs that have started."""

    is_remote = False
    """What a job does on another machine is lost with its worker."""

    def __init__(self, runs_dir: Path, slots: int) -> None:
        self._runs_dir = runs_dir
        self._slots = slots
        self._stopping = threading.Event()
        self._threads = ThreadPoolExecutor(slots)
        self._processes: ProcessPoolExecutor | None = None

    def __exit__(self, *error: object) -> None:
        self.stop()
        self._threads.shutdown()
        if self._processes:
            self._processes.shutdown()

    @property
    def slots(self) -> int:
        """How many jobs to submit at once."""
        return self._slots

    def submit(self, job: Job[T]) -> Future[T]:
        """When the future is done, the job's runs are in the runs folder. It may raise `WorkerLost`."""
        if job.waits:
            return self._threads.submit(job.work, Host(self._runs_dir, is_stopping=self._stopping.is_set))
        self._processes = self._processes or ProcessPoolExecutor(
            self._slots, get_context("spawn"), _follow_parent
        )
        try:
            return self._processes.submit(job.work, Host(self._runs_dir))
        except BrokenProcessPool:  # One process that dies takes its whole pool along.
            self._processes.shutdown()
            self._processes = None
            return self.submit(job)

    def stop(self) -> None:
        """Ask the jobs that wait to end early."""
        self._stopping.set()

    def map(self, jobs: Iterable[Job[T]]) -> Iterator[T]:
        """The results in the jobs' order. A job that loses its worker is done again, so it must be free."""
        listed = list(jobs)
        if self._slots == 1 and not self.is_remote:  # One job at a time needs no other process.
            yield from (job.work(Host(self._runs_dir)) for job in listed)
            return
        waiting = deque(range(len(listed)))
        running: dict[Future[T], int] = {}
        results: dict[int, T] = {}
        losses: Counter[int] = Counter()
        for wanted in range(len(listed)):
            while wanted not in results:
                while waiting and len(running) < self.slots:
                    number = waiting.popleft()
                    running[self.submit(listed[number])] = number
                for future in wait(running, POLL_SECONDS, FIRST_COMPLETED).done:
                    number = running.pop(future)
                    try:
                        results[number] = future.result()
                    except WorkerLost:
                        losses[number] += 1
                        if losses[number] == MAX_LOSSES:
                            raise UserError("workers keep dying at one job; give fewer --jobs") from None
                        waiting.appendleft(number)
            yield results.pop(wanted)


def open_workers(runs_dir: Path, jobs: int | None, cluster: str | None = None, at_least: int = 1) -> Workers:
    """Without `jobs` there is one for each core, and `at_least` that many, or one for each cluster thread."""
    if cluster is not None:
        require_extra("cluster", "distributed", "--cluster")
        from cyoa_agent.experiments.cluster import ClusterWorkers

        return ClusterWorkers(runs_dir, jobs, cluster.strip())
    return Workers(runs_dir, jobs or max(os.cpu_count() or 1, at_least))


def _follow_parent() -> None:
    """Only the parent reports Ctrl-C. If it is killed, a pool's process would wait for work for ever."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
