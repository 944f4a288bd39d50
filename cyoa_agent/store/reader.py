"""The one way to read a run, also while it plays. It starts no emulator, and finds records by bisection."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict
from functools import cached_property
from itertools import islice
from typing import Literal, TypeVar

from pydantic import BaseModel

from cyoa_agent.core.outcome import Speech
from cyoa_agent.core.shuffle import Shuffle
from cyoa_agent.llm.messages import Json
from cyoa_agent.llm.usage import Charge, Spending, Usage
from cyoa_agent.store.charges import CHARGES, spending_at
from cyoa_agent.store.files import FILE_LOG, Write, files_at
from cyoa_agent.store.folder import BACKUP, MANIFEST, RunFolder, read_manifest
from cyoa_agent.store.migrations import model_id, uncounted_idle_frames, unrecorded_setups, upgrade_totals
from cyoa_agent.store.schema import Manifest, Parent, Setup
from cyoa_agent.store.stop import RunStatus, Stop, StopReason
from cyoa_agent.store.trace import Record, RecordKey, Shown, Totals
from cyoa_agent.store.vfs.templates import Templates
from cyoa_agent.support.errors import UserError

logger = logging.getLogger(__name__)
Read = TypeVar("Read")

TEMPLATES = "templates"
_REPORTED_SETTINGS = {"player", "model", "model_id", "seed", "assist", "advice", "text_advance", "label"}


class _StoredTemplates(BaseModel):
    digest: str
    texts: dict[str, str]


class RunTotals(Totals):
    """How far a run has come, and what it has spent. `run.json` keeps a copy."""

    place: str
    badges: int
    owned: int
    tokens: Usage
    cost_usd: float
    lost_usd: float
    in_flight_usd: float
    unpriced: int
    uncached_usd: float
    models: dict[str, Charge]
    state_hash: str

    @staticmethod
    def of(last: Record, spending: Spending) -> "RunTotals":
        total = spending.total
        return RunTotals(
            **dict(last.totals),
            **asdict(total),  # Those of its fields that are declared here.
            place=last.after.place,
            badges=len(last.after.badges),
            owned=last.after.owned,
            tokens=total.usage,
            in_flight_usd=spending.in_flight_usd,
            models=spending.models,
            state_hash=last.state_hash,
        )


class RunReport(RunTotals):
    """The totals, with the run's status and what it is played with. docs/run-format.md has each field."""

    run: str
    status: RunStatus
    reason: str
    player: str
    model: str | None
    model_id: str | None
    seed: int
    assist: str
    advice: list[str]
    text_advance: bool
    challenge: list[str]
    hidden_facts: list[str]
    unmetered: bool
    scenario: str | None
    until: str | None
    goal: str | None
    label: str | None
    setups: list[Setup]
    client: str | None
    cartridge: str
    sha1: str
    changed: bool
    rules: Literal["original", "fixed"]
    shuffle: Shuffle | None
    parent: Parent | None
    path: str

    @property
    def is_cost_known(self) -> bool:
        return not (self.unpriced or self.unmetered)

    def to_json(self) -> Json:
        """The run's name and status come first, for people who read it."""
        return self.model_dump(include={"run", "status", "reason"}) | self.model_dump()


class RunReader:
    """Every call reads the folder anew, so one reader can follow a live run."""

    def __init__(self, folder: RunFolder) -> None:
        self.folder = folder
        self._trace = folder.trace()

    def records(self, first: int = 0) -> Iterator[Record]:
        """Every record from that decision on."""
        return self._records_from(lambda line: self._key(line).decision >= first)

    def record(self, decision: int) -> Record:
        if found := next(self.records(decision), None):
            return found
        raise UserError(f"{self.folder.name} has no decision {decision}")

    def last(self) -> Record:
        if line := next(self._trace.backwards(), None):
            return self._parse(line)
        raise self._trace.damaged()

    def turn(self, number: int) -> Record:
        """The record of the player's answer to that turn. Scripted and queued decisions follow it."""
        record = next(self._records_from(lambda line: self._key(line).turn >= number), None)
        if number < 1 or record is None:
            played = self.last().turn
            there = f"give one from 1 to {played}" if played else "it has played none"
            raise UserError(f"{self.folder.name} has no turn {number}; {there}")
        return record

    def before_turn(self, number: int) -> Record:
        """The last record before that turn, which may be the one to come."""
        last = self.last()
        return last if number == last.turn + 1 else self.record(self.turn(number).decision - 1)

    def first_decision(self, turn: int) -> int:
        """Where the showing of a turn begins. The first has any battle that a script fought before it."""
        return 1 if turn == 1 else self.before_turn(turn).decision + 1

    def at_frame(self, frame: int) -> Record:
        """The record whose buttons take the game on from that frame, or else the last."""
        return self._first(lambda record: record.totals.frames > frame)

    def at_milestone(self, name: str) -> Record:
        """The record that reached it, or else the last."""
        return self._first(lambda record: name in record.totals.milestones)

    def _first(self, reached: Callable[[Record], bool]) -> Record:
        return next(self._records_from(lambda line: reached(self._parse(line))), None) or self.last()

    def _records_from(self, reached: Callable[[bytes], bool]) -> Iterator[Record]:
        return map(self._parse, self._trace.lines(self._trace.bisect(reached)))

    def identity(self) -> str:
        """Tells this run from a later one in a folder of the same name."""
        opening = next(map(self._parse, self._trace.lines()), None) or self.last()
        return f"{self.folder.path.absolute()} {self.folder.manifest().created} {opening.time}"

    def turns_backwards(self) -> Iterator[Record]:
        """The records of the player's turns, last first."""
        lines = (line for line in self._trace.backwards() if self._key(line).is_turn)
        return (record for record in map(self._parse, lines) if record.shown)

    def players(self, first_turn: int = 1) -> list[tuple[str, str | None]]:
        """Each player that answered a turn, with its model, earliest first."""
        return list(dict.fromkeys((key.by, key.model) for key in self._turn_keys() if key.turn >= first_turn))

    def turns_by_model(self) -> dict[str, int]:
        """How many turns each model played, by `PROVIDER:ID`, as costs are."""
        keys = self._turn_keys() if self.spending().models else ()
        return dict(Counter(key.model_id or model_id(key.model, key.usage) for key in keys if key.model))

    def setups(self, manifest: Manifest) -> list[Setup]:
        """What played, from the first turn on."""
        if manifest.setups and manifest.setups[0].turn == 1:
            return manifest.setups
        answers = ((key.turn, key.by, key.model) for key in self._turn_keys())
        return [*unrecorded_setups(manifest, answers, self.folder.log("messages").lines()), *manifest.setups]

    def is_unmetered(self, manifest: Manifest) -> bool:
        """Whether a player took part whose cost is not known, and so is not in `spending`."""
        return manifest.external or any(each.is_unmetered for each in manifest.setups)

    def shown_json(self, shown: Shown) -> Json:
        """A turn's JSON. `screenshot` is there only when the turn has a picture."""
        data = shown.model_dump(exclude_none=True)
        if shown.screenshot:
            data["screenshot"] = str((self.folder.path / shown.screenshot).absolute())
        return data

    def files(self, turn: int | None = None) -> dict[str, str]:
        """The writable files now, or as they were when that turn was shown."""
        return files_at(self.folder.log(FILE_LOG), None if turn is None else self.file_log_size(turn))

    def templates(self, manifest: Manifest | None = None) -> Templates:
        """Those that the run plays with. For a run that has stored none, the files as they are now."""
        setups = (manifest or self.folder.manifest()).setups
        log = self.folder.log(TEMPLATES)
        for line in log.backwards():
            stored = log.parse(_StoredTemplates, line)
            if not setups or stored.digest == setups[-1].templates:
                return Templates(texts=stored.texts)
        return Templates()

    def file_log_size(self, turn: int, as_shown: bool = False) -> int:
        """Where the file log stood at a turn: after people's writes for it, before a model's in it.

        `as_shown` leaves out any player's writes in it, and not only those that a model would make again.
        """
        log = self.folder.log(FILE_LOG)
        record = None if turn == self.last().turn + 1 else self.turn(turn)
        start = self.before_turn(turn).logs.get(FILE_LOG, 0)
        end = record.logs.get(FILE_LOG, 0) if record else log.size
        is_left_out = as_shown or (record and record.model)
        while is_left_out and end > start and (log.last(end) or {}).get("by") == "player":
            end = log.previous(end)
        return end

    def file_writes(self) -> Iterator[Write]:
        return (write for write, _ in self.folder.log(FILE_LOG).entries(Write))

    def spending(self, record: Record | None = None) -> Spending:
        """What the run has spent, or had when that record was committed."""
        log, committed = self.folder.log(CHARGES), (record or self.last()).logs.get(CHARGES, 0)
        if log.size < committed:  # A lost log must not read as $0.
            raise UserError(
                f"{log.path} is missing or cut short, so what the run has spent is unknown; "
                "restore it from a copy"
            )
        return spending_at(log, committed) if record else spending_at(log, playing=self.folder.is_locked)

    def summaries(self, count: int) -> Sequence[tuple[int, str]]:
        """The player's last choices with their summaries, by turn, oldest first."""
        last = list(islice(self.turns_backwards(), count))
        return [(record.turn, choice_text(record)) for record in reversed(last)]

    def dialogue(self, count: int) -> Sequence[tuple[int, Speech]]:
        """The last speech heard outside battles, by turn, oldest first."""
        heard = (
            (record.turn + 1, speech)
            for record in map(self._parse, self._trace.backwards())
            for speech in reversed(record.outcome.all_heard)
            if not speech.in_battle
        )
        return list(islice(heard, count))[::-1]

    def manifest(self) -> Manifest:
        """`run.json`, corrected if it says that the run is playing and its process has died."""
        manifest = self.folder.manifest()
        if manifest.status == "running" and not self.folder.is_locked():
            manifest = self.folder.manifest()  # It may have stopped normally since the first read.
            if manifest.status == "running":
                manifest.stop = Stop(reason=StopReason.PROCESS_DIED)
        return manifest

    def run_report(self) -> RunReport:
        manifest = self.manifest()
        settings, cartridge = manifest.settings, manifest.cartridge
        return RunReport(
            **dict(RunTotals.of(self.last(), self.spending())),
            **settings.model_dump(include=_REPORTED_SETTINGS),
            run=self.folder.name,
            status=manifest.status,
            reason=manifest.reason,
            hidden_facts=settings.hidden_facts,
            unmetered=self.is_unmetered(manifest),
            scenario=settings.scenario.name if settings.scenario else None,
            until=settings.until,
            challenge=settings.challenge,
            goal=settings.told_goal or None,
            setups=manifest.setups,
            client=manifest.client,
            cartridge=cartridge.name,
            sha1=cartridge.sha1,
            changed=bool(cartridge.changed_from),
            rules=cartridge.rules,
            shuffle=cartridge.shuffle,
            parent=manifest.parent,
            path=str(self.folder.path.absolute()),
        )

    def report(self) -> Json:
        """The JSON of `run_report`."""
        return self.run_report().to_json()

    def _key(self, line: bytes) -> RecordKey:
        return self._trace.parse(RecordKey, line)

    def _turn_keys(self) -> Iterator[RecordKey]:
        """Those of the player's answers. This reads the whole trace."""
        return (key for key in map(self._key, self._trace.lines()) if key.is_turn)

    def _parse(self, line: bytes) -> Record:
        record = self._trace.parse(Record, line)
        if not record.totals.idle_frames and self._uncounted_idle_frames:
            upgrade_totals(record.totals, self._uncounted_idle_frames)
        return record

    @cached_property
    def _uncounted_idle_frames(self) -> int:
        """A fork that is being made has no manifest yet."""
        manifest = read_manifest(self.folder.path / MANIFEST) or read_manifest(self.folder.path / BACKUP)
        if not manifest:
            return 0
        turn = manifest.parent.turn if manifest.parent else 1
        before = self._trace.backwards(self._trace.bisect(lambda line: self._key(line).turn >= turn))
        opening, start = (
            self._trace.parse(Record, next(each, b"")).totals for each in (self._trace.lines(), before)
        )
        return uncounted_idle_frames(manifest.settings.seed, opening, start)


def readable(folders: Iterable[RunFolder], read: Callable[[RunReader], Read]) -> list[Read]:
    """What `read` gives of each run. A damaged or unreadable run is left out, with a note."""
    found = []
    for folder in folders:
        try:
            found.append(read(RunReader(folder)))
        except (UserError, OSError) as error:
            logger.info("Left out: %s", error)
    return found


def choice_text(record: Record) -> str:
    """The action with its value, and the player's summary."""
    action = " ".join(filter(None, [record.outcome.action, record.outcome.value]))
    if record.then:
        action += f" (+{len(record.then)} queued)"
    return f"{action}: {record.summary}" if record.summary else action
