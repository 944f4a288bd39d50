"""What the pages show of a run, a decision, a turn's result, a file's history and the map."""

import difflib
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise, takewhile
from pathlib import Path

from cyoa_agent.core.outcome import BattleResult, Outcome
from cyoa_agent.core.render import changes_text
from cyoa_agent.core.turn import QueueStop
from cyoa_agent.games.cartridge import AnyCartridge, Area, Geography
from cyoa_agent.games.identify import known_edition
from cyoa_agent.llm.messages import Json
from cyoa_agent.reports.events import EventIndex
from cyoa_agent.reports.wording import listed, written
from cyoa_agent.store.files import FILE_LOG, Write, files_at
from cyoa_agent.store.issues import fork_cost, read_issues
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import Record, Shown, Snapshot, screenshot_name
from cyoa_agent.store.stop import StopReason
from cyoa_agent.store.vfs.paths import PLAN
from cyoa_agent.store.writer import MESSAGES
from cyoa_agent.web.run_index import ArmedScript, trace_index

EARLIER_TURNS = 3
SCRIPT_MOVES = 4
MAX_REVISIONS = 30
Square = tuple[int, int]
MIN_SIDE = 60
"""The minimum width and height shown, in squares."""


class RunView:
    """A run's current status."""

    def __init__(self, reader: RunReader) -> None:
        self.reader, self.name = reader, reader.folder.name
        self.manifest, self.last = reader.manifest(), reader.last()
        self.status, self.reason = self.manifest.status, self.manifest.reason
        self.spent = reader.spending().total
        self.index = trace_index(reader)
        edition = known_edition(self.manifest.cartridge.profile_sha1)
        self.badges = list(edition.badges if edition else self.last.after.badges)
        """Every badge in the game, earned or not."""

    @property
    def next_player(self) -> str:
        """Who would answer the next turn."""
        return self.manifest.settings.model or self.manifest.settings.player

    @property
    def players(self) -> list[str]:
        """All who have played it, and the one who is playing."""
        present = [self.next_player] if self.is_playing or not self.index.players else []
        return list(dict.fromkeys([*self.index.players, *present]))

    @property
    def player(self) -> str:
        return listed(self.players)

    @property
    def is_champion(self) -> bool:
        return "hall-of-fame" in self.last.totals.milestones

    @property
    def standing(self) -> str:
        """How far it has come. The credits send a champion home, so the place would not say."""
        return "Champion" if self.is_champion else written(self.last.after.place) or "A new game"

    @property
    def conditions(self) -> list[str]:
        """What sets it apart from a run with the menu and the game's own rules."""
        assist, rules = self.manifest.settings.assist, self.manifest.cartridge.rules
        found = {f"assist: {assist}": assist != "menu", f"{rules} rules": rules != "original"}
        return [words for words, holds in found.items() if holds]

    @property
    def is_playing(self) -> bool:
        return self.status in ("running", "waiting")

    @property
    def has_started(self) -> bool:
        return not (self.manifest.stop and self.manifest.stop.reason is StopReason.NOT_STARTED)

    @property
    def fork_cost(self) -> str:
        return fork_cost(self.manifest.settings)

    @property
    def waiting(self) -> Shown | None:
        waiting = self.manifest.waiting
        return waiting if waiting and waiting.turn == self.last.turn + 1 else None

    @property
    def turns(self) -> int:
        """The turns answered, and the one that waits for an external player."""
        return self.last.turn + bool(self.waiting)


class Scene:
    """One decision and the state before it. `record` is None for the decision that is not made yet."""

    def __init__(self, run: RunView, decision: int) -> None:
        self.run, reader = run, run.reader
        self.previous = reader.record(min(decision - 1, run.last.decision))
        self.record = record = reader.record(decision) if decision <= run.last.decision else None
        latest = record or self.previous
        self.answer = latest if latest.shown else reader.turn(latest.turn) if latest.turn else None
        """This decision if the player made it, or else the player's last one before it."""
        queued = [reader.record(n) for n in run.index.queued.get(latest.turn, ()) if n <= latest.decision]
        self.rows = [self.answer, *queued] if self.answer else []
        """The answer, and each row of its queue that has begun."""
        self.moves = _script_moves(reader, record) if record and record.scripted else []
        """The script's latest decisions in this battle, ending with this one."""
        self.earlier = [reader.turn(n) for n in range(latest.turn - 1, 0, -1)[:EARLIER_TURNS]]
        """The answers before `answer`, the latest first."""
        files = files_at(reader.folder.log(FILE_LOG), record.logs.get(FILE_LOG) if record else None)
        self.plan = files.get(PLAN, "")
        self.spent = reader.spending(record).total
        self.clip = reader.folder.command("clip", "--turns", max(latest.turn, 1))
        """The command that films this turn, or the last that was played."""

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


def _script_moves(reader: RunReader, record: Record) -> list[Record]:
    first = max(record.decision - SCRIPT_MOVES + 1, 0)
    before = list(islice(reader.records(first), record.decision - first))
    same_battle = takewhile(lambda each: each.scripted and not each.outcome.all_battles, reversed(before))
    return [*reversed(list(same_battle)), record]


def picture_of(reader: RunReader, turn: int) -> Path | None:
    """The turn's screenshot. The path is built from the number, since a trace is untrusted input."""
    path = reader.folder.path / screenshot_name(turn)
    return path if path.is_file() and not path.is_symlink() else None


def unanswered_text(run: RunView) -> str:
    """The text of the turn after the last, wherever it was kept. Empty if it was not, or was never shown."""
    reader, turn = run.reader, run.last.turn + 1
    if run.waiting:
        return run.waiting.text
    texts = [issue.shown for issue in read_issues(reader) if issue.turn == turn]
    texts += [entry["text"] for entry in messages_of(reader, turn) if entry.get("type") == "turn"]
    return next(filter(None, reversed(texts)), "")


def messages_of(reader: RunReader, turn: int) -> Iterator[Json]:
    """The messages between the harness and the model in that turn, without images."""
    log, offset = reader.folder.log(MESSAGES), reader.before_turn(turn).logs.get(MESSAGES, 0)
    end = reader.turn(turn).logs.get(MESSAGES, 0) if turn <= reader.last().turn else log.size
    for line, entry in zip(log.lines(offset), log.read(offset), strict=False):
        if (offset := offset + len(line)) > end:
            return
        yield {key: value for key, value in entry.items() if key != "image"}


def chapter_of(reader: RunReader, shown: Shown) -> Json | None:
    """The system prompt and the chapter head that a model had in front of this turn."""
    entries = messages_of(reader, shown.chapter)
    return next(reversed([entry for entry in entries if entry.get("type") == "chapter"]), None)


@dataclass(frozen=True, slots=True)
class TurnResult:
    records: list[Record]
    """The player's own comes first."""
    queue_stop: QueueStop | None
    finished: bool
    """Whether the game was won in this turn."""

    @classmethod
    def of(cls, run: RunView, answer: Record) -> "TurnResult":
        reader = run.reader
        records = list(takewhile(lambda each: each.turn == answer.turn, reader.records(answer.decision)))
        following = reader.turn(answer.turn + 1).shown if answer.turn < run.last.turn else run.waiting
        finished = run.status == "finished" and answer.turn == run.last.turn
        return cls(records, following.queue_stop if following else None, finished)

    def _outcomes(self) -> Iterator[Outcome]:
        return (outcome for record in self.records for outcome in record.outcome.chain())

    @property
    def choices(self) -> list[Outcome]:
        """How each of the player's rows ended, however often a battle or a prompt interrupted it."""
        return _endings(self.records)

    @property
    def battles(self) -> list[BattleResult]:
        return [battle for outcome in self._outcomes() for battle in outcome.battles]

    @property
    def changes(self) -> list[str]:
        return changes_text(change for outcome in self._outcomes() for change in outcome.changes)

    @property
    def verdict(self) -> str:
        """The worst that happened, in a word or two."""
        if self.finished:
            return "finished"
        if any(change.kind == "blackout" for outcome in self._outcomes() for change in outcome.changes):
            return "blacked out"
        if any(outcome.stalled for outcome in self._outcomes()):
            return "stalled"
        if any(outcome.status == "failed" for outcome in self.choices):
            return "failed"
        if any(battle.result == "lost" for battle in self.battles):
            return "lost"
        # The queue went on after each earlier row, so only the last can have been cut short.
        last = max(index for index, record in enumerate(self.records) if not record.scripted)
        cut_short = any(outcome.status == "interrupted" for outcome in _endings(self.records[last:]))
        return "interrupted" if cut_short or self.queue_stop else "done"


def _endings(records: list[Record]) -> list[Outcome]:
    found: list[Outcome] = []
    for record in records:
        if not record.scripted:
            found.append(record.outcome)
        for resumed in list(record.outcome.chain())[1:]:
            if same := [index for index, each in enumerate(found) if each.action == resumed.action]:
                found[same[-1]] = resumed
            else:  # It belongs to an earlier turn.
                found.append(resumed)
    return found


@dataclass(frozen=True, slots=True)
class Revision:
    version: int
    """Counts the file's writes, from 1."""
    turn: int
    by: str
    lines: list[str]
    """A unified diff, without its heading."""

    def count(self, sign: str) -> int:
        return sum(line.startswith(sign) for line in self.lines)


@dataclass(frozen=True, slots=True)
class FileHistory:
    contents: dict[str, str]
    """Every file as it was then."""
    paths: list[str]
    """Every file that had been written by then, including deleted ones."""
    revisions: list[Revision]
    """The latest first."""
    version: int
    """0 before the file's first write."""
    next_turn: int | None
    """The turn of the next change, if there is one."""

    @property
    def earlier(self) -> int:
        """How many older revisions are left out."""
        return self.version - len(self.revisions)


def history(reader: RunReader, path: str, turn: int | None, version: int | None = None) -> FileHistory:
    """The file's changes up to that version, or else before that turn was shown, or else all of them."""
    write_log = reader.folder.log(FILE_LOG)
    limit = write_log.size if version or turn is None else reader.file_log_size(turn)
    writes = deque([Write(path, "", "option")], maxlen=MAX_REVISIONS + 1)
    paths, count, next_turn = set(), 0, None
    for write, size in write_log.entries(Write):
        if size <= limit:
            paths.add(write.path)
        if write.path == path:
            if size > limit:
                next_turn = write.turn
                break
            writes.append(write)
            count += 1
            limit = size if count == version else limit
    revisions = [
        Revision(number, new.turn, new.by, _diff(old.content, new.content))
        for number, (old, new) in enumerate(pairwise(writes), count - len(writes) + 2)
    ]
    return FileHistory(files_at(write_log, limit), sorted(paths), revisions[::-1], count, next_turn)


def armed_script(reader: RunReader, script: FileHistory, turn: int | None) -> ArmedScript:
    """The script that fought while its file was at that version. A write counts once its turn is answered."""
    last = reader.last()
    if turn is None or turn > last.turn:
        decision = last.decision
    else:
        decision = reader.turn(turn).decision - (script.next_turn == turn)
    return trace_index(reader).script_after(decision)


def _diff(old: str, new: str) -> list[str]:
    lines = list(difflib.unified_diff(old.splitlines(), new.splitlines(), lineterm="", n=2))[3:]
    return ["⋯" if line.startswith("@@") else line for line in lines]


@dataclass(frozen=True, slots=True)
class WorldMap:
    """Where a run has been: the outdoor maps joined edge to edge, and a dot at each door taken."""

    box: tuple[float, float, float, float]
    areas: list[tuple[str, Area, int]]
    """Each with the turn that first led there."""
    doors: list[tuple[Square, list[str]]]
    here: tuple[float, float] | None
    visited: int
    longest: list[tuple[str, int]]
    """The places where most turns were spent, with how many."""


def world_map(
    cartridge: AnyCartridge | None, event_index: EventIndex, turn: int, place: str, position: Square
) -> WorldMap:
    """As it was when that turn was shown, or just after it if the player has moved on to `place`."""
    world = cartridge.geography() if cartridge else Geography()
    visited = {name: first for name, first in event_index.arrivals.items() if first < turn or name == place}
    areas = [
        (name, world.areas[name], max(first, 1)) for name, first in visited.items() if name in world.areas
    ]
    doors: dict[Square, list[str]] = {}
    for name in filter(world.doors.__contains__, visited):
        doors.setdefault(world.doors[name], []).append(name)
    here = square_of(world, place, position)
    if here and not areas:  # The game starts indoors: show what is around the house.
        areas = [(name, each, 1) for name, each in world.areas.items() if _covers(each, here)]
    corners = [at for _, a, _ in areas for at in ((a.x, a.y), (a.x + a.width, a.y + a.height))]
    spent: Counter[str] = Counter()
    for (start, name), (end, _) in pairwise(
        [*(s for s in event_index.stays if s[0] <= turn), (turn + 1, "")]
    ):
        spent[name] += end - start
    return WorldMap(
        box=_box([*corners, *doors]),
        areas=areas,
        doors=list(doors.items()),
        here=here and (here[0] + 0.5, here[1] + 0.5),
        visited=len(visited),
        longest=[each for each in spent.most_common(4) if each[0]][:3],
    )


def square_of(world: Geography, place: str, position: Square) -> Square | None:
    """Where the player is on the world's map. Indoors, that is the door."""
    if area := world.areas.get(place):
        return area.x + position[0], area.y + position[1]
    return world.doors.get(place)


def _covers(area: Area, square: Square) -> bool:
    return 0 <= square[0] - area.x < area.width and 0 <= square[1] - area.y < area.height


def _box(points: list[Square]) -> tuple[float, float, float, float]:
    xs, ys = [x for x, _ in points] or [0], [y for _, y in points] or [0]
    side = max(max(xs) - min(xs), max(ys) - min(ys), MIN_SIDE) * 1.12
    return (min(xs) + max(xs) - side) / 2, (min(ys) + max(ys) - side) / 2, side, side
