"""The runs that the viewer may read, with caches of their cartridges and events."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cachetools import LRUCache

from cyoa_agent.games.cartridge import AnyCartridge
from cyoa_agent.reports.events import EventIndex
from cyoa_agent.runs.checkpoints import find_cartridge
from cyoa_agent.store.folder import RunFolder, is_run, list_runs
from cyoa_agent.store.reader import RunReader
from cyoa_agent.support.errors import UserError

MAX_EVENT_INDEXES = 16


class NotFound(UserError):
    pass


class RunIndex:
    def __init__(self, runs_dir: Path, rom: str | None = None) -> None:
        self.runs_dir = runs_dir.expanduser()
        self._rom = rom
        self._cartridges: dict[str, AnyCartridge] = {}
        self._event_indexes: LRUCache[str, tuple[threading.Lock, EventIndex]] = LRUCache(MAX_EVENT_INDEXES)
        self._lock = threading.Lock()

    def folders(self) -> list[RunFolder]:
        """The most recently played run comes first."""
        return [folder for folder in reversed(list_runs(self.runs_dir)) if _is_contained(folder)]

    def reader(self, name: str) -> RunReader:
        """The name comes from a request, so it is matched against the folder's entries and never joined."""
        for path in self.runs_dir.glob("[!.]*"):
            if path.name == name and is_run(path) and _is_contained(RunFolder(path)):
                return RunReader(RunFolder(path))
        raise NotFound(f"There is no run called {name[:90]}.")

    def cartridge(self, reader: RunReader) -> AnyCartridge:
        wanted = reader.folder.manifest().cartridge
        if wanted.identity not in self._cartridges:
            try:
                self._cartridges[wanted.identity] = find_cartridge(wanted, self._rom)
            except UserError:  # --rom may be meant for other runs.
                self._cartridges[wanted.identity] = find_cartridge(wanted)
        return self._cartridges[wanted.identity]

    def cartridge_if_any(self, reader: RunReader) -> AnyCartridge | None:
        try:
            return self.cartridge(reader)
        except UserError:
            return None

    @contextmanager
    def event_index(self, reader: RunReader) -> Iterator[EventIndex]:
        """The run's events, brought up to date and locked for the block."""
        key = reader.identity()
        with self._lock:
            lock, event_index = self._event_indexes.setdefault(key, (threading.Lock(), EventIndex()))
        with lock:
            event_index.update(reader)
            yield event_index


def _is_contained(folder: RunFolder) -> bool:
    """Whether no symlink could lead out of the runs folder. Checkpoints are verified by hash instead."""
    path = folder.path
    return not any(each.is_symlink() for each in (path, *path.glob("*"), *path.glob("logs/*")))
