"""A run opened for writing: its lock, its game, and the commit of each decision."""

import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import asdict
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Self

from cyoa_agent.decision import Outcome
from cyoa_agent.decision.render import spoken_whole, turn_text
from cyoa_agent.decision.turn import Turn
from cyoa_agent.players.base import SCRIPT_PATH, Choice, Json, Write
from cyoa_agent.runner import checkpoints
from cyoa_agent.runner.recorder import make_record, record_line, state_changes
from cyoa_agent.runner.seat import Seated, Stores
from cyoa_agent.store.files import posted
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.issues import ISSUES, Filing, copy_out
from cyoa_agent.store.reader import RunReader, totals_json
from cyoa_agent.store.schema import SCRIPT, Record, Shown, Status, screenshot_name
from cyoa_agent.support.atomic import remove_drafts, replace_file
from cyoa_agent.support.errors import UserError
from cyoa_agent.vfs import Filesystem, issue_title

if TYPE_CHECKING:
    from cyoa_agent.cartridge.base import AnyCartridge
    from cyoa_agent.game import Game

LONGEST_QUOTED = 400
"""A file that a person wrote is quoted in the next turn if it is no longer than this."""


class Session:
    def __init__(
        self,
        folder: RunFolder,
        rom: str | Path | None = None,
        warn: Callable[[str], None] = lambda text: None,
    ) -> None:
        self.folder, self.reader, self.warn, self._rom = folder, RunReader(folder), warn, rom
        self._filed: set[str] = set()
        self._game: Game | None = None
        self._turn: Turn | None = None
        with ExitStack() as opened:
            opened.callback(folder.lock().release)
            self.manifest = folder.manifest()
            self.last = self.reader.last()
            self.ledger = checkpoints.ledger_at(self.reader, self.last)
            self._trace, self._inputs = folder.trace(writable=True), folder.inputs(writable=True)
            self.stores = Stores(self.reader, self.last, writable=True)
            self.stores.files.on_write = self._file_if_issue
            self._issues = self.stores.log(ISSUES)
            for store in (self._trace, self._inputs, self.stores):
                opened.callback(store.close)
            opened.callback(self.rewind)
            self._mend()
            self._resources = opened.pop_all()
        self._clock = time.monotonic()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._resources.close()

    @cached_property
    def cartridge(self) -> "AnyCartridge":
        return checkpoints.find_cartridge(self.manifest.cartridge, self._rom)

    @property
    def game(self) -> "Game":
        if self._game is None:
            self._game = checkpoints.game_at(self.reader, self.last, self.cartridge)
            self.manifest.cartridge.path = str(self.cartridge.path)
            checkpoints.adopt_emulator(self.folder, self.manifest, self.cartridge)
        return self._game

    def rewind(self) -> None:
        """Give up what the game has done since the last commit."""
        if self._game:
            self._game.close()
        self._game = None

    @property
    def filesystem(self) -> Filesystem:
        return self.stores.filesystem

    def seat(self) -> Seated:
        """The run's player as it was at the last commit. Close it after use."""
        seat = self.stores.seat(self.manifest, self.warn)
        self._clock = time.monotonic()
        return Seated(seat, self.ledger.states, self.manifest.settings.player)

    def next_turn(self) -> Turn:
        decision, ledger = self.game.decision(), self.ledger
        self.filesystem.view = decision.view
        self._take_inbox()
        number = self.last.turn + 1
        chapter = max(ledger.chapter_of(number, self.manifest.settings), self.manifest.fresh_chapter)
        helped = [path for path in dict.fromkeys([*ledger.helped, *self._helped()]) if path != SCRIPT_PATH]
        notices = (*map(self._help_notice, helped), *ledger.repeats.notices(self.last.turn, decision.view))
        if decision.image:
            replace_file(self.folder.path / screenshot_name(number), decision.image)
        self._turn = Turn(number, decision, tuple(ledger.steps), notices, chapter, ledger.spoken)
        return self._turn

    def commit(self, turn: Turn, choice: Choice, outcome: Outcome, states: dict[str, Json]) -> Record:
        """Write the decision's record. Until its last byte is in the trace, the decision has not happened."""
        previous, settings = self.last, self.manifest.settings
        shown = choice.shown or turn
        own = {} if choice.scripted else {"shown": Shown.of(shown), "spoken": spoken_whole(shown)}
        started, self._clock = self._clock, time.monotonic()
        record = make_record(
            self.game,
            previous,
            SCRIPT if choice.scripted else settings.player,
            outcome,
            self._clock - started,
            model=None if choice.scripted else settings.model,
            kind=turn.decision.kind,
            summary=choice.summary,
            reasoning=choice.reasoning,
            tool_calls=choice.tool_calls,
            usage=self.stores.meter.take_uncommitted(),
            helped=self._helped(),
            before=None if choice.scripted else previous.after,
            logs=previous.logs | self.stores.sizes(),
            **own,
            **state_changes(self.ledger.states, states),
        )
        self._trace.append_line(record_line(record))
        self._committed(previous, record)
        return record

    def set_status(self, status: Status, reason: str = "") -> None:
        self.manifest.status, self.manifest.reason = status, reason
        self.manifest.totals = totals_json(self.last, self.stores.meter.spending)
        self.folder.write_manifest(self.manifest)

    def end(self, status: Status, reason: str) -> None:
        if status != "waiting":
            self.manifest.waiting = None
        self._mend_inputs()
        self._take_inbox()
        self.set_status(status, reason)

    def checkpoint(self, keep: bool) -> None:
        checkpoints.store(self.folder, self.last.decision, self.ledger, self.game, keep)

    def write(self, write: Write) -> str:
        """Write a file by the rules that a model's write follows, and give the answer that it would get."""
        self.stores.files.author = write.by
        try:
            return self.filesystem.write(write.path, write.content)
        finally:
            self.stores.files.author = "player"

    def file_issue(self, filing: Filing) -> None:
        if self._turn and self._turn.number == filing.turn:
            filing.shown = turn_text(self._turn)
        self._issues.append(asdict(filing))
        copy_out(self.reader, filing.title)
        self._filed.add(filing.title)

    def _committed(self, previous: Record, record: Record) -> None:
        self.last, self._turn = record, None
        self._inputs.append_line(record.inputs.encode())
        self.ledger.apply(record)
        self.stores.files.commit(record.turn + 1)
        while self._filed:  # Again, now that the trace has the turn as it was shown.
            copy_out(self.reader, self._filed.pop())
        if checkpoints.is_due(previous, record, self.manifest.settings):
            self.checkpoint(keep=True)
            self.set_status("running")

    def _mend(self) -> None:
        """Make the folder's other files agree with the trace, and take in what a person has edited."""
        self._mend_inputs()
        for decision, file in checkpoints.listed(self.folder):
            if decision > self.last.decision:
                file.unlink()
        for folder in (self.folder.path, self.folder.checkpoints):
            remove_drafts(folder)
        for path, content in self.stores.files.reconcile(self.folder, self.warn).items():
            self._write_or_warn(Write(path, content, self.manifest.settings.outside_author))
        self._take_inbox()

    def _mend_inputs(self) -> None:
        log = self._inputs.path
        lines = log.read_bytes().count(b"\n") if log.exists() else 0
        if lines > self.last.decision + 1:  # The trace lost its end.
            replace_file(log, b"".join(islice(self._inputs.lines(), self.last.decision + 1)))
        for record in self.reader.records(lines):
            self._inputs.append_line(record.inputs.encode())

    def _take_inbox(self) -> None:
        for path, write in posted(self.folder):
            self._write_or_warn(write)
            with suppress(FileNotFoundError):
                path.unlink()

    def _write_or_warn(self, write: Write) -> None:
        try:
            self.write(write)
        except UserError as error:
            self.warn(f"{write.path} was not taken in: {error}")

    def _helped(self) -> list[str]:
        return [write.path for write in self.stores.files.pending() if write.by == "person"]

    def _help_notice(self, path: str) -> str:
        content = self.stores.files.get(path)
        if content is None:
            return f"A person deleted {path}."
        short = len(content) <= LONGEST_QUOTED
        return f"A person wrote {path}" + (f": {' '.join(content.split())}" if short else "; read it.")

    def _file_if_issue(self, write: Write) -> None:
        if write.path.startswith("/issues/"):
            title = issue_title(write.path, write.content)
            self.file_issue(Filing(self.last.turn + 1, title, write.content, write.by, write.path))
