"""The workers of an existing Dask cluster, and carrying files and runs to machines that share no disk.

Only this module imports Dask, which is an extra.
"""

import io
import logging
import socket
import tempfile
import time
import uuid
import warnings
import zipfile
from concurrent.futures import CancelledError, Future
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import Any

from cachetools.func import ttl_cache
from distributed import Client, Event, KilledWorker
from distributed.comm import CommClosedError

from cyoa_agent.experiments.workers import POLL_SECONDS, Host, Job, T, WorkerLost, Workers
from cyoa_agent.store.folder import MANIFEST, TRACE, RunFolder, list_runs
from cyoa_agent.store.issues import copy_out, read_issues
from cyoa_agent.store.reader import RunReader
from cyoa_agent.support.atomic import publish
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.version import harness_of, harness_version

logger = logging.getLogger(__name__)

CONNECT_SECONDS = 10
ASK_SECONDS = 1
"""How often the cluster's scheduler is asked anything."""
MAX_SLOTS = 512
_LOCK = "run.lock"


def _work(
    key: str, stop_key: str, job: Job[T], source: bytes | None, run: bytes | None
) -> tuple[T, list[bytes]] | None:
    """On the worker. Dask repeats a lost worker's task, which could spend money twice, so that gives None."""
    started = Event(key)
    if started.is_set():
        return None
    started.set()
    with tempfile.TemporaryDirectory(prefix="cyoa-job-") as scratch:
        runs_dir = Path(scratch, "runs")
        runs_dir.mkdir()
        if run:
            unpack(run, runs_dir)
        copy = unpack(source, Path(scratch, "source")) if source else None
        is_stopping = ttl_cache(ttl=ASK_SECONDS)(Event(stop_key).is_set)
        try:
            result = job.work(Host(runs_dir, True, copy, is_stopping))
        except UserError as error:
            raise UserError(f"the worker on {socket.gethostname()}: {error}") from None
        return result, [pack(folder.path) for folder in list_runs(runs_dir)]


class ClusterWorkers(Workers):
    is_remote = True

    def __init__(self, runs_dir: Path, slots: int | None, address: str) -> None:
        super().__init__(runs_dir, MAX_SLOTS)
        self._wanted = slots
        self._address = address
        self._stop_key = f"cyoa-stop-{uuid.uuid4().hex}"
        self._count_threads = ttl_cache(ttl=ASK_SECONDS)(self._threads_now)
        self._is_empty = False
        with ExitStack() as opened:
            try:
                if not address:  # Dask would start a cluster of its own.
                    raise ValueError
                client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
            except (OSError, ValueError):
                raise UserError(
                    f"no Dask scheduler answers at {address[:80]!r}; give its address, as tcp://HOST:PORT"
                ) from None
            self._client: Any = opened.enter_context(closing(client))
            self._check_versions()
            opened.callback(self._signal, Event.clear, self._stop_key)
            self._resources = opened.pop_all()
        warnings.filterwarnings("ignore", "Sending large graph")

    @property
    def slots(self) -> int:
        return min(self._wanted or self._count_threads() or 1, MAX_SLOTS)

    def submit(self, job: Job[T]) -> Future[T]:
        return self._threads.submit(self._send, job)

    def stop(self) -> None:
        super().stop()
        self._signal(Event.set, self._stop_key)

    def __exit__(self, *error: object) -> None:
        with self._resources:
            super().__exit__(*error)

    def _check_versions(self) -> None:
        ours = harness_version()
        for worker, theirs in self._client.run(harness_version, on_error="return").items():
            if harness_of(str(theirs)) != harness_of(ours):
                has = f"version {theirs} of" if isinstance(theirs, str) else "no or an older"
                raise UserError(
                    f"the worker {worker} has {has} cyoa-agent; "
                    f"install version {ours} there, with `pip install '.[cluster]'` in its checkout"
                )

    def _threads_now(self) -> int:
        if self._client.status != "running":
            return 0
        count = 0
        with suppress(OSError):
            count = sum(self._client.nthreads().values())
        if not count and not self._is_empty:
            logger.info("The cluster has no worker; waiting for one")
        self._is_empty = not count
        return count

    def _signal(self, change: Any, key: str) -> None:
        if self._client.status == "running":
            with suppress(OSError):
                change(Event(key, self._client))

    def _send(self, job: Job[T]) -> T:
        if self._client.status != "running":
            raise UserError(f"the cluster at {self._address} is gone; give the command again when it is back")
        with ExitStack() as held:
            run = None
            if job.run and job.run.path.exists():
                held.callback(job.run.lock().release)
                run = pack(job.run.path)
            result, runs = self._await(job, pack(job.source) if job.source else None, run)
            for data in runs:
                receive_run(data, self._runs_dir)
        return result

    def _await(self, job: Job[T], source: bytes | None, run: bytes | None) -> tuple[T, list[bytes]]:
        key = f"cyoa-{uuid.uuid4().hex}"
        task = self._client.submit(partial(_work, key, self._stop_key, job, source, run), key=key)
        try:
            while not (self._stopping.is_set() and not self._count_threads()):
                time.sleep(POLL_SECONDS / 5)
                if task.done():
                    returned: tuple[T, list[bytes]] | None = task.result()
                    if returned is None:
                        break
                    self._signal(Event.clear, key)
                    return returned
        except (KilledWorker, CancelledError, CommClosedError):
            pass
        except ImportError as error:
            raise UserError(f"a worker cannot import what it needs: {error}; install that there") from None
        finally:
            task.release()
        raise WorkerLost


def pack(path: Path) -> bytes:
    """A file, or a folder without what is hidden in it."""
    data = io.BytesIO()
    with zipfile.ZipFile(
        data, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
    ) as archive:
        for each in [path, *path.rglob("*")]:
            inside = each.relative_to(path).parts
            if each.name != _LOCK and not any(part.startswith(".") for part in inside):
                archive.write(each, Path(path.resolve().name, *inside))
    return data.getvalue()


def unpack(data: bytes, folder: Path) -> Path:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        first, *others = archive.namelist()
        archive.extractall(folder, others)
        return Path(archive.extract(first, folder))


def receive_run(data: bytes, runs_dir: Path) -> None:
    """Add a run, or bring the one of its name up to date. The caller holds that one's lock."""
    runs_dir.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".new-", dir=runs_dir) as hidden:
        draft = unpack(data, Path(hidden))
        folder = RunFolder(runs_dir / draft.name)
        if folder.path.exists():
            _update(folder, draft)
        else:
            publish(draft, folder.path)
    reader = RunReader(folder)
    for issue in read_issues(reader):
        copy_out(reader, issue.title)


def _update(folder: RunFolder, draft: Path) -> None:
    """In the order in which a writer commits, so that a crash in between leaves a run that resumes."""
    names = {path.relative_to(draft) for path in draft.rglob("*") if path.is_file()}
    for name in sorted(names, key=lambda name: (name == Path(MANIFEST), name == Path(TRACE))):
        (folder.path / name).parent.mkdir(parents=True, exist_ok=True)
        publish(draft / name, folder.path / name)
    for place in (folder.checkpoints, folder.files, folder.inbox):
        for path in place.rglob("*"):
            if path.is_file() and path.relative_to(folder.path) not in names:
                path.unlink()
