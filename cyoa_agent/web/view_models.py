"""What the pages show of a run, a decision, a turn's result, a file's history and the map."""

import difflib
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise, takewhile
from pathlib import Path

from cyoa_agent.core.outcome import Outcome
from cyoa_agent.core.render import changes_text
from cyoa_agent.core.turn import QueueStop
from cyoa_agent.games.cartridge import AnyCartridge, Area, Geography
from cyoa_agent.games.identify import known_edition
from cyoa_agent.llm.messages import Json
from cyoa_agent.players.scripting.reports import Reports
from cyoa_agent.reports.events import EventIndex
from cyoa_agent.reports.wording import written
from cyoa_agent.store.files import FILE_LOG, Write, files_at
from cyoa_agent.store.issues import fork_cost, read_issues
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import Record, Shown, screenshot_name
from cyoa_agent.store.stop import StopReason
from cyoa_agent.store.vfs.paths import PLAN
from cyoa_agent.store.writer import MESSAGES
from cyoa_agent.support.grouping import grouped
from cyoa_agent.web.caches import ArmedScript, trace_index

EARLIER_TURNS = 3
SCRIPT_MOVES = 4
MAX_REVISIONS = 30
Square = tuple[int, int]
MIN_SIDE = 60
"""The minimum width and height shown, in squares."""


class RunView:
    """A run's current status, and what its logs hold of a turn."""

    def __init__(self, reader: RunReader) -> None:
        self.reader, self.name = reader, reader.folder.name
        self.manifest, self.last = reader.manifest(), reader.last()
        self.status, self.reason = self.manifest.status, self.manifest.reason
        self.spent = reader.spending().total
        self.index = trace_index(reader)
        self.index.update(reader)
        edition = known_edition(self.manifest.cartridge.profile_sha1)
        self.badges = list(edition.badges if edition else self.last.after.badges)
        """Every badge in the game, earned or not."""
        settings, stop, waiting = self.manifest.settings, self.manifest.stop, self.manifest.waiting
        self.is_playing = self.status in ("running", "waiting")
        self.has_started = not (stop and stop.reason is StopReason.NOT_STARTED)
        self.waiting = waiting if waiting and waiting.turn == self.last.turn + 1 else None
        self.turns = self.last.turn + bool(self.waiting)
        """The turns answered, and the one that waits for an external player."""
        self.next_player = settings.model or settings.player
        present = [self.next_player] if self.is_playing or not self.index.players else []
        self.players = list(dict.fromkeys([*self.index.players, *present]))
        """All who have played it, and the one who is playing."""
        self.fork_cost = fork_cost(settings)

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
        return [*(words for words, holds in found.items() if holds), *self.manifest.settings.challenge]

    @cached_property
    def reports(self) -> Reports:
        return Reports(self.reader.folder.log("battles"))

    @cached_property
    def reported(self) -> dict[int, str]:
        """The name of each battle's report, by its number."""
        return {int(name.partition("-")[0]): name for name in self.reports}

    def picture(self, turn: int) -> Path | None:
        """The turn's screenshot. The path is built from the number, since a trace is untrusted input."""
        path = self.reader.folder.path / screenshot_name(turn)
        return path if path.is_file() and not path.is_symlink() else None

    def unanswered_text(self) -> str:
        """The text of the turn after the last, wherever it was kept. Empty if it was not, or never shown."""
        if self.waiting:
            return self.waiting.text
        turn = self.last.turn + 1
        texts = [issue.shown for issue in read_issues(self.reader) if issue.turn == turn]
        texts += [entry["text"] for entry in self.messages(turn) if entry.get("type") == "turn"]
        return next(filter(None, reversed(texts)), "")

    def messages(self, turn: int) -> Iterator[Json]:
        """The messages between the harness and the model in that turn, without images."""
        log, offset = self.reader.folder.log(MESSAGES), self.reader.before_turn(turn).logs.get(MESSAGES, 0)
        end = self.reader.turn(turn).logs.get(MESSAGES, 0) if turn <= self.reader.last().turn else log.size
        for line, entry in zip(log.lines(offset), log.read(offset), strict=False):
            if (offset := offset + len(line)) > end:
                return
            yield {key: value for key, value in entry.items() if key != "image"}

    def chapter(self, shown: Shown) -> Json | None:
        """The system prompt and the chapter head that a model had in front of this turn."""
        heads = [entry for entry in self.messages(shown.chapter) if entry.get("type") == "chapter"]
        return heads[-1] if heads else None

    def armed_script(self, script: "FileHistory", turn: int | None) -> ArmedScript:
        """What fought while the script's file had that version. A write counts once its turn is answered."""
        if turn is None or turn > self.last.turn:
            return self.index.script_after(self.last.decision)
        return self.index.script_after(self.reader.turn(turn).decision - (script.next_turn == turn))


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
        self.state = self.previous.after
        self.turn = max(record.turn if record else run.turns, 1)
        waiting = None if record else run.waiting
        self.chosen = None if waiting else self.answer
        """The answer to `shown`, if it has one."""
        self.shown = self.chosen.shown if self.chosen else waiting


def _script_moves(reader: RunReader, record: Record) -> list[Record]:
    first = max(record.decision - SCRIPT_MOVES + 1, 0)
    before = list(islice(reader.records(first), record.decision - first))
    same_battle = takewhile(lambda each: each.scripted and not each.outcome.all_battles, reversed(before))
    return [*reversed(list(same_battle)), record]


class TurnResult:
    """All that came of an answer, whose record is the first. `finished` says that it won the game."""

    def __init__(self, records: list[Record], queue_stop: QueueStop | None, finished: bool) -> None:
        self.records, self.queue_stop, self._finished = records, queue_stop, finished
        self._outcomes = [outcome for record in records for outcome in record.outcome.chain()]
        self.changes = changes_text(change for outcome in self._outcomes for change in outcome.changes)
        self.choices = _endings(records)
        """How each of the player's rows ended, however often a battle or a prompt interrupted it."""

    @classmethod
    def of(cls, run: RunView, answer: Record) -> "TurnResult":
        reader = run.reader
        records = list(takewhile(lambda each: each.turn == answer.turn, reader.records(answer.decision)))
        following = reader.turn(answer.turn + 1).shown if answer.turn < run.last.turn else run.waiting
        finished = run.status == "finished" and answer.turn == run.last.turn
        return cls(records, following.queue_stop if following else None, finished)

    @property
    def verdict(self) -> str:
        """The worst that happened, in a word or two."""
        if self._finished:
            return "finished"
        if any(change.kind == "blackout" for outcome in self._outcomes for change in outcome.changes):
            return "blacked out"
        if any(outcome.stalled for outcome in self._outcomes):
            return "stalled"
        if any(outcome.status == "failed" for outcome in self.choices):
            return "failed"
        if any(battle.result == "lost" for outcome in self._outcomes for battle in outcome.battles):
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
    turn: int
    by: str
    lines: list[str]
    """A unified diff, without its heading."""

    def count(self, sign: str) -> int:
        return sum(line.startswith(sign) for line in self.lines)


class FileHistory:
    """A file's changes up to that version, or else before that turn was shown, or else all of them."""

    def __init__(self, reader: RunReader, path: str, turn: int | None, version: int | None) -> None:
        log = reader.folder.log(FILE_LOG)
        limit = log.size if version or turn is None else reader.file_log_size(turn)
        writes, paths = deque([Write(path, "", "option")], maxlen=MAX_REVISIONS + 1), set()
        self.version = 0
        """0 before the file's first write."""
        self.next_turn: int | None = None
        """The turn of the next change, if there is one."""
        for write, size in log.entries(Write):
            if size <= limit:
                paths.add(write.path)
            if write.path == path:
                if size > limit:
                    self.next_turn = write.turn
                    break
                writes.append(write)
                self.version += 1
                limit = size if self.version == version else limit
        self.contents = files_at(log, limit)
        """Every file as it was then."""
        self.paths = sorted(paths)
        """Every file that had been written by then, including deleted ones."""
        latest_first = pairwise(reversed(writes))
        self.revisions = [Revision(new.turn, new.by, _diff(old, new)) for new, old in latest_first]
        self.earlier = self.version - len(self.revisions)
        """How many older revisions are left out."""


def _diff(old: Write, new: Write) -> list[str]:
    lines = difflib.unified_diff(old.content.splitlines(), new.content.splitlines(), lineterm="", n=2)
    return ["⋯" if line.startswith("@@") else line for line in islice(lines, 3, None)]


class WorldMap:
    """Where a run has been: the outdoor maps joined edge to edge, and a dot at each door taken."""

    def __init__(self, cartridge: AnyCartridge | None, index: EventIndex, last: Record, place: str) -> None:
        """As it was after the `last` record, or a little later if the player has moved on to `place`."""
        world = cartridge.geography() if cartridge else Geography()
        turn, place = last.turn + 1, place or last.after.place
        visited = {name: first for name, first in index.arrivals.items() if first < turn or name == place}
        self.visited = len(visited)
        outdoors = filter(world.areas.__contains__, visited)
        self.areas = [(name, world.areas[name], max(visited[name], 1)) for name in outdoors]
        """Each with the turn that first led there."""
        self.doors = grouped(filter(world.doors.__contains__, visited), lambda name: world.doors[name])
        here = square_of(world, place, last.after.position)
        self.here = here and (here[0] + 0.5, here[1] + 0.5)
        if here and not self.areas:  # The game starts indoors: show what is around the house.
            self.areas = [(name, each, 1) for name, each in world.areas.items() if _covers(each, here)]
        corners = [at for _, a, _ in self.areas for at in ((a.x, a.y), (a.x + a.width, a.y + a.height))]
        self.box = _box([*corners, *self.doors])
        stays = [stay for stay in index.stays if stay[0] <= turn]
        spent: Counter[str] = Counter()
        for (start, name), (end, _) in pairwise([*stays, (turn + 1, "")]):
            spent[name] += end - start
        self.longest = [each for each in spent.most_common(4) if each[0]][:3]
        """The places where most turns were spent, with how many."""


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
