"""What the pages show of a run and of one decision. The cost does not grow with the run's length."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, takewhile
from pathlib import Path

from cyoa_agent.cartridge.identify import known_edition
from cyoa_agent.decision import Speech
from cyoa_agent.decision.render import changes_text
from cyoa_agent.llm.messages import Json
from cyoa_agent.llm.usage import Charge
from cyoa_agent.store.files import FILE_LOG, files_at
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import Manifest, Record, Shown, Snapshot, screenshot_name
from cyoa_agent.store.stop import RunStatus
from cyoa_agent.vfs import PLAN

MESSAGES = "messages"
MAX_SCRIPTED_LISTED = 60


@dataclass(frozen=True, slots=True)
class RunView:
    """A run's current status."""

    name: str
    manifest: Manifest
    last: Record
    status: RunStatus
    reason: str
    spent: Charge
    badges: list[str]
    """Every badge in the game, earned or not."""

    @classmethod
    def of(cls, reader: RunReader) -> "RunView":
        manifest, last = reader.manifest(), reader.last()
        edition = known_edition(manifest.cartridge.sha1)
        badges = edition.badges if edition else last.after.badges
        status, reason = manifest.status, manifest.reason
        return cls(reader.folder.name, manifest, last, status, reason, reader.spending().total, list(badges))

    @property
    def player(self) -> str:
        return self.manifest.settings.model or self.manifest.settings.player

    @property
    def waiting(self) -> Shown | None:
        waiting = self.manifest.waiting
        return waiting if waiting and waiting.turn == self.last.turn + 1 else None

    @property
    def turns(self) -> int:
        """The last turn that there is a page for."""
        return self.last.turn + bool(self.waiting)


@dataclass(frozen=True, slots=True)
class Scene:
    """One decision and the state before it. `record` is None for the decision that is not made yet."""

    run: RunView
    previous: Record
    record: Record | None
    answer: Record | None
    """This decision if the player made it, or else the player's last one before it."""
    plan: str
    spent: Charge

    @classmethod
    def of(cls, reader: RunReader, run: RunView, decision: int) -> "Scene":
        previous = reader.record(min(decision - 1, run.last.decision))
        record = reader.record(decision) if decision <= run.last.decision else None
        latest = record or previous
        answer = latest if latest.shown else reader.turn(latest.turn) if latest.turn else None
        files = files_at(reader.folder.log(FILE_LOG), record.logs.get(FILE_LOG) if record else None)
        spent = reader.spending(record).total
        return cls(run, previous, record, answer, files.get(PLAN, ""), spent)

    @property
    def state(self) -> Snapshot:
        return self.previous.after

    @property
    def turn(self) -> int:
        return max(self.record.turn if self.record else self.run.turns, 1)

    @property
    def shown(self) -> Shown | None:
        if self.record is None and self.run.waiting:
            return self.run.waiting
        return self.answer.shown if self.answer else None

    @property
    def chosen(self) -> Record | None:
        """The answer to `shown`, if it has one."""
        return None if self.record is None and self.run.waiting else self.answer

    @property
    def heard(self) -> list[Speech]:
        return list(self.record.outcome.all_heard) if self.record else []

    @property
    def changes(self) -> list[str]:
        return changes_text(self.record.outcome.all_changes) if self.record else []


def picture_of(reader: RunReader, turn: int) -> Path | None:
    """The turn's screenshot. The path is built from the number, since a trace is untrusted input."""
    path = reader.folder.path / screenshot_name(turn)
    return path if path.is_file() and not path.is_symlink() else None


def scripted_after(reader: RunReader, answer: Record) -> list[Record]:
    """The first of the battle script's decisions between this turn and the next."""
    following = takewhile(lambda record: record.scripted, reader.records(answer.decision + 1))
    return list(islice(following, MAX_SCRIPTED_LISTED))


def messages_of(reader: RunReader, turn: int) -> Iterator[Json]:
    """The messages between the harness and the model in that turn, without images."""
    offset, end = (r.logs.get(MESSAGES, 0) for r in (reader.before_turn(turn), reader.turn(turn)))
    log = reader.folder.log(MESSAGES)
    for line, entry in zip(log.lines(offset), log.read(offset), strict=False):
        if (offset := offset + len(line)) > end:
            return
        yield {key: value for key, value in entry.items() if key != "image"}


def chapter_of(reader: RunReader, shown: Shown) -> Json | None:
    """The system prompt and the chapter head that a model had in front of this turn."""
    entries = messages_of(reader, shown.chapter)
    return next(reversed([entry for entry in entries if entry.get("type") == "chapter"]), None)
