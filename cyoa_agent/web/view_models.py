"""What the pages show of a run, a decision, a turn's result and a file's history."""

import difflib
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise, takewhile
from pathlib import Path

from cyoa_agent.core.outcome import Outcome
from cyoa_agent.core.render import changes_text
from cyoa_agent.core.turn import QueueStop
from cyoa_agent.experiments.evals import Attempt, judge
from cyoa_agent.games.identify import known_edition
from cyoa_agent.llm.messages import Json
from cyoa_agent.players.registry import is_interactive
from cyoa_agent.players.scripting.reports import Reports
from cyoa_agent.reports.events import HALL_OF_FAME
from cyoa_agent.reports.wording import milestone_words, planned, short_name, written
from cyoa_agent.store.activity import Activity
from cyoa_agent.store.files import FILE_LOG, Write, files_at
from cyoa_agent.store.issues import fork_command, fork_cost, read_issues
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import GOAL, RunSettings
from cyoa_agent.store.stop import StopReason
from cyoa_agent.store.trace import Record, Shown, screenshot_name
from cyoa_agent.store.vfs.paths import PLAN
from cyoa_agent.store.writer import MESSAGES
from cyoa_agent.web.caches import ArmedScript, attempt_of, trace_index
from cyoa_agent.web.standing import queue_stop_on_air, standing_of

EARLIER_TURNS = 3
SCRIPT_MOVES = 4
MAX_REVISIONS = 30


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
        if script := self.manifest.fought_by:
            self.players = [f"the script {script}"]
        self.fork_cost = fork_cost(settings)
        attempt = attempt_of(reader.folder, settings.scenario)
        self.attempt = judge(attempt, reader.folder) if attempt else None
        self.goal = _goal(settings, attempt) if attempt else ""
        self.turn_limit = attempt and (attempt.turns or (settings.scenario and settings.scenario.turns))
        activity = Activity.read(reader.folder, self.last.decision)
        self.queue_stop = self.waiting.queue_stop if self.waiting else activity.queue_stop
        """Why the last answer's queue stopped, if it has."""
        self.now = standing_of(self.manifest, activity.outage, self.attempt, self.badges)
        self.is_over = self.now.is_over

    @cached_property
    def queue_left(self) -> list[str]:
        """The rows that a pause has cut off, and that run when it is resumed."""
        if self.is_playing or self.is_over or self.queue_stop or not self.last.turn:
            return []
        queued = self.index.queued.get(self.last.turn)
        return planned((self.reader.record(queued[-1]) if queued else self.reader.turn(self.last.turn)).then)

    def speaker(self, answer: Record | None) -> str:
        """Who gave that answer, or else who gives the next."""
        if self.manifest.fought_by:
            return "the bench, for the script" if answer else self.players[0]
        return short_name((answer.model or answer.by) if answer else self.next_player)

    def choose_differently(self, turn: int) -> str:
        """A player that is neither a model nor a person would only choose the same again."""
        settings = self.manifest.settings
        repeats = not (settings.model or is_interactive(settings.player))
        return fork_command(self.reader, turn, *(("--player", "human") if repeats else ()))

    @property
    def is_champion(self) -> bool:
        return HALL_OF_FAME in self.last.totals.milestones

    @property
    def progress(self) -> str:
        """How far it has come. The credits send a champion home, so the place would not say."""
        return "Champion" if self.is_champion else written(self.last.after.place) or "A new game"

    @property
    def conditions(self) -> list[str]:
        """What sets it apart from a run with the menu and the game's own rules."""
        assist, rules = self.manifest.settings.assist, self.manifest.cartridge.rules
        found = {f"assist: {assist}": assist != "menu", f"{rules} rules": rules != "original"}
        found[str(self.manifest.cartridge.shuffle)] = bool(self.manifest.cartridge.shuffle)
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


def _goal(settings: RunSettings, attempt: Attempt) -> str:
    if settings.scenario and attempt.until == GOAL:
        return settings.scenario.goal
    return settings.own_goal or f"Reach {milestone_words(attempt.until)}."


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
        self.queue_stop = (record.shown and record.shown.queue_stop) if record else run.queue_stop
        """Why the player was asked here, if its queue had more rows."""
        self.queue_stop_on_air = queue_stop_on_air(self.queue_stop, bool(record)) if self.queue_stop else ""


def _script_moves(reader: RunReader, record: Record) -> list[Record]:
    first = max(record.decision - SCRIPT_MOVES + 1, 0)
    before = list(islice(reader.records(first), record.decision - first))
    same_battle = takewhile(lambda each: each.scripted and not each.outcome.all_battles, reversed(before))
    return [*reversed(list(same_battle)), record]


class TurnResult:
    """All that came of an answer, whose record is the first. `finished` says that it won the game."""

    def __init__(
        self, records: list[Record], queue_stop: QueueStop | None, finished: bool, left: Sequence[str] = ()
    ) -> None:
        self.records, self.queue_stop, self._finished = records, queue_stop, finished
        self.left = left
        """The rows of its queue that run when the run is resumed."""
        self._outcomes = [outcome for record in records for outcome in record.outcome.chain()]
        self.changes = changes_text(change for outcome in self._outcomes for change in outcome.changes)
        self.choices = _endings(records)
        """How each of the player's rows ended, however often a battle or a prompt interrupted it."""

    @classmethod
    def of(cls, run: RunView, answer: Record) -> "TurnResult":
        reader = run.reader
        records = list(takewhile(lambda each: each.turn == answer.turn, reader.records(answer.decision)))
        if answer.turn == run.last.turn:
            return cls(records, run.queue_stop, run.status == "finished", run.queue_left)
        following = reader.turn(answer.turn + 1).shown
        return cls(records, following.queue_stop if following else None, finished=False)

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
        if self.left:
            return "paused"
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
        limit = log.size if version or turn is None else reader.file_log_size(turn, as_shown=True)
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
