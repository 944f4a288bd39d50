"""A run folder opened by its one writer: the lock, the commit of a record, and recovery after a crash."""

import logging
import time
from contextlib import ExitStack
from dataclasses import asdict

from cyoa_agent.store.activity import Activity
from cyoa_agent.store.append_log import json_line
from cyoa_agent.store.charges import CHARGES, RunMeter
from cyoa_agent.store.files import FILE_LOG, RunFiles, Write, posted
from cyoa_agent.store.folder import BACKUP, MANIFEST, RunFolder, RunLogs, read_manifest
from cyoa_agent.store.issues import ISSUES, Filing, copy_out
from cyoa_agent.store.reader import RunReader, RunTotals
from cyoa_agent.store.stop import Stop
from cyoa_agent.store.trace import Record, Shown, ToolCall
from cyoa_agent.store.vfs.filesystem import Filesystem, issue_title
from cyoa_agent.support.atomic import remove_drafts
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.version import harness_version

logger = logging.getLogger(__name__)

MESSAGES = "messages"
MAX_REFUSED = 5
SYNC_SECONDS = 1.0
"""Decisions that cost nothing to make again wait for the disk at most this often. All others always do."""


def record_line(record: Record) -> bytes:
    return json_line(record.model_dump(exclude_defaults=True, by_alias=True))


class RunWriter:
    """Opening a run makes its other files agree with the trace, and takes in what people have written."""

    def __init__(self, folder: RunFolder) -> None:
        self.folder = folder
        self.reader = RunReader(folder)
        self.shown: Shown | None = None
        """The turn that has been put to the player and is not yet committed."""
        self._new_issues: set[str] = set()
        self._synced_at = time.monotonic()
        with ExitStack() as opened:
            opened.callback(folder.lock().release)
            self.manifest = folder.manifest()
            self.last = self.reader.last()
            self.reader.spending()  # Refuses a damaged log of charges.
            self._trace = folder.trace(writable=True)
            self._inputs = folder.inputs(writable=True)
            self.logs = RunLogs(folder, writable=True)
            for each in (self._trace, self._inputs, self.logs):
                opened.callback(each.close)
            self.files = RunFiles(self.logs.open(FILE_LOG), self.last, folder, self._file_if_issue)
            self.meter = RunMeter(self.logs.open(CHARGES), self.last.logs.get(CHARGES, 0))
            self.meter.on_outage = lambda outage: self._note(outage=outage)
            self._activity = Activity.read(folder, self.last.decision)
            self._note(outage=None)  # That of a process which died.
            self._issues = self.logs.open(ISSUES)
            self._recover()
            self._resources = opened.pop_all()

    def close(self) -> None:
        self._resources.close()

    def show(self, shown: Shown) -> None:
        self.shown = shown
        self._note(queue_stop=shown.queue_stop)

    @property
    def refused(self) -> tuple[ToolCall, ...]:
        return self._activity.refused

    def note_refused(self, call: ToolCall) -> None:
        """Keep it for the record of the waiting turn, which another process may make."""
        self._note(refused=(*self.refused, call)[-MAX_REFUSED:])

    def _note(self, **news: object) -> None:
        if any(getattr(self._activity, name) != value for name, value in news.items()):
            self._activity = self._activity.model_copy(update={**news, "decision": self.last.decision})
            self._activity.write(self.folder)

    def commit(self, record: Record) -> None:
        """Until the record's last byte is in the trace, its decision has not happened."""
        is_costly = record.model or record.usage or (self.manifest.external and not record.scripted)
        must_sync = is_costly or time.monotonic() - self._synced_at >= SYNC_SECONDS
        if must_sync:
            self.logs.sync()  # First, since the record gives their sizes.
        self._trace.append_line(record_line(record))
        self.last = record
        self.shown = None
        self._note(queue_stop=None, refused=())
        self._inputs.append_line(record.inputs.encode())
        self.files.commit(record.turn + 1)
        if must_sync:
            self._sync()
        while self._new_issues:  # Copy them again, now that the trace has the answer to their turn.
            copy_out(self.reader, self._new_issues.pop())

    def write_running(self) -> None:
        self.manifest.stop = None
        self._write_manifest()

    def write_stopped(self, stop: Stop) -> None:
        self.manifest.stop = stop
        self.manifest.waiting = self.shown if stop.status == "waiting" else None
        self._repair_inputs()
        self.take_inbox()
        self._sync()
        self._write_manifest()

    def write_file(self, write: Write) -> None:
        """Write one of the player's files, within the limits that the player's own writes have."""
        self.files.author, self.files.outside = write.by, True
        try:
            Filesystem(self.files).write(write.path, write.content)
        finally:
            self.files.author, self.files.outside = "player", False

    def take_inbox(self) -> None:
        """Apply people's edits of the plain copies, and the writes that other processes have left."""
        for name, content in self.files.edits(self.folder).items():
            self._write_or_warn(Write(name, content, self.manifest.outside_author))
            self.files.unseen.add(name)
        for path, write in posted(self.folder, set_aside=True):
            self._write_or_warn(write)
            path.unlink(missing_ok=True)

    def file_issue(self, filing: Filing) -> None:
        if self.shown and self.shown.turn == filing.turn:
            filing.shown = self.shown.text
        filing.time, filing.version = round(time.time(), 3), "" if filing.path else harness_version()
        self._issues.append(asdict(filing))
        copy_out(self.reader, filing.title)
        self._new_issues.add(filing.title)

    def _sync(self) -> None:
        self.logs.sync()
        self._trace.sync()
        self._synced_at = time.monotonic()

    def _write_manifest(self) -> None:
        self.manifest.totals = RunTotals.of(self.last, self.meter.spending).model_dump()
        self.folder.write_manifest(self.manifest)

    def _recover(self) -> None:
        self._repair_manifest()
        self._check_conversation()
        self._repair_inputs()
        for decision, path in self.folder.list_checkpoints():
            if decision > self.last.decision:
                path.unlink()
        for path in (self.folder.path, self.folder.checkpoints):
            remove_drafts(path)
        self.files.restore_copies(self.folder)
        self.take_inbox()

    def _repair_manifest(self) -> None:
        path = self.folder.path / MANIFEST
        if read_manifest(path):
            return
        logger.warning("%s was missing or damaged, and is restored from %s", path, BACKUP)
        if path.exists():
            path.replace(path.with_suffix(".damaged"))
        self._write_manifest()

    def _check_conversation(self) -> None:
        """A model plays on without a conversation that was lost, as it does at the end of any chapter."""
        log, committed = self.folder.log(MESSAGES), self.last.logs.get(MESSAGES, 0)
        if not self.manifest.asks_a_model or not committed:
            return
        if log.size < committed:
            logger.warning("%s is missing or cut short; starting a new chapter", log.path)
            self.manifest.fresh_chapter = self.last.turn + 1
        elif not next(log.backwards(committed)).endswith(b"}\n"):
            raise UserError(f"{log.path} is damaged; restore it from a copy, or delete it to play on without")

    def _repair_inputs(self) -> None:
        """Give `inputs.log` exactly one line for each record."""
        path = self._inputs.path
        data = path.read_bytes() if path.exists() else b""
        lines = data.count(b"\n") if data.isascii() and b"\r" not in data else 0
        end = next(self._inputs.backwards(), b"").removesuffix(b"\n")
        if (lines, end) != (self.last.decision + 1, self.last.inputs.encode()):
            self._inputs.replace(record.inputs.encode() for record in self.reader.records())

    def _write_or_warn(self, write: Write) -> None:
        try:
            self.write_file(write)
        except UserError as error:
            logger.warning("%s was not taken in: %s", write.path, error)

    def _file_if_issue(self, write: Write) -> None:
        if write.path.startswith("/issues/"):
            title = issue_title(write.path, write.content)
            self.file_issue(Filing(self.last.turn + 1, title, write.content, write.by, write.path))
