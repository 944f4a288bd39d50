"""The issues that a player or the harness filed in one run, each with the answer that it complains of."""

import hashlib
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from pathlib import Path

from cyoa_agent.store.activity import Activity
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import RunSettings
from cyoa_agent.store.trace import CHOOSE
from cyoa_agent.support.atomic import replace_file
from cyoa_agent.support.formatting import dollars, printable
from cyoa_agent.support.grouping import grouped
from cyoa_agent.support.names import hyphenated, is_letter
from cyoa_agent.support.version import harness_of

ISSUES = "issues"
MAX_LISTED = 20
MIN_LIKENESS = 0.6
"""A file whose title and words both change by more than this has been reused for another issue."""
MIN_FORK_TURNS = 10
_NAMED_TURN = re.compile(r"\bturns? #?(\d{1,9})\b", re.IGNORECASE)


@dataclass(slots=True)
class Filing:
    """An entry of `logs/issues.jsonl`."""

    turn: int
    title: str
    body: str
    by: str = "harness"
    path: str = ""
    shown: str = ""
    """The turn's text, for as long as the trace does not have it."""
    action: str = ""
    """Likewise the answer that went wrong."""
    value: str | None = None
    time: float = 0
    version: str = ""
    """Of the harness, for its own filings. A player's are about the version that played the answer."""


@dataclass(slots=True)
class Occurrence:
    """One time that an issue was filed. Writing its file again is an edit, which replaces `body`."""

    turn: int
    body: str
    by: str
    path: str
    edited: int | None
    """The turn of the last edit, if that came later."""
    version: str
    """This and `time` are those of the last edit. The releases stored no time, which then reads as 0."""
    time: float


@dataclass(frozen=True, slots=True)
class RefusedAnswer:
    action: str
    value: str
    error: str

    @property
    def text(self) -> str:
        return f"{self.action} {self.value}".strip()


@dataclass(frozen=True, slots=True)
class GivenAnswer:
    """What the player gave in the turn that an issue complains of."""

    turn: int
    shown: str
    action: str = ""
    """Empty if that turn was never answered."""
    value: str | None = None
    then: tuple[str, ...] = ()
    following: str = ""
    """The text of the turn after it, if that was shown."""
    as_typed: bool = True
    """Earlier releases stored the action and value only as they read them."""
    refused: tuple[RefusedAnswer, ...] = ()
    """Those that the player gave first in that turn."""

    @property
    def text(self) -> str:
        return " then ".join([f"{self.action} {self.value or ''}".strip(), *self.then])

    @property
    def arguments(self) -> list[str]:
        """As `cyoa turn` takes it."""
        value = ["--value", self.value] if self.value else []
        return [self.action, *value, *(word for row in self.then for word in ("--then", row))]


@dataclass(slots=True)
class History:
    """A filing with its edits."""

    filings: list[Filing]
    inherited: int
    """How many of them were made before the run was forked."""

    @property
    def title(self) -> str:
        return self.filings[-1].title

    @property
    def is_own(self) -> bool:
        """Whether this run filed or edited it."""
        return len(self.filings) > self.inherited


@dataclass(slots=True)
class Issue:
    """Every filing of one title in one run.

    `by`, `path`, `turn`, `answer` and the commands are those of the first filing by the newest version.
    """

    id: str
    """The same in every run."""
    run: str
    title: str
    body: str
    """The first filing's words. A player's later words follow, each under its turn."""
    by: str
    """`player`, `person` or `harness`."""
    path: str
    """Its place in the run's filesystem. Empty for the harness's own."""
    turn: int
    shown: str
    answer: GivenAnswer
    version: str
    cartridge: str
    sha1: str
    seed: int
    assist: str
    occurrences: list[Occurrence]
    turns: list[int]
    count: int
    """How often this run filed it."""
    inherited: int
    """How often it was filed before this run was forked. If `count` is 0, the rest describes those."""
    file: str
    fork: str
    fork_cost: str
    """A warning, if `fork` has a model play."""
    reproduce: list[str] = field(default_factory=list)

    @property
    def conditions(self) -> str:
        assist = "" if self.assist == "menu" else f", assist {self.assist}"
        return f"version {self.version}, {self.cartridge} (SHA-1 {self.sha1[:8]}), seed {self.seed}{assist}"

    @property
    def filed(self) -> str:
        turns = ", ".join(map(str, self.turns[:MAX_LISTED])) + (", …" if self.turns[MAX_LISTED:] else "")
        times = len(self.occurrences)
        return f"Filed {times} times, at turns {turns}" if times > 1 else f"Filed at turn {turns}"

    def evidence(self) -> list[tuple[str, str]]:
        """The turn, the answer that it complains of and the turn that followed, each under a heading."""
        answer = self.answer
        parts = [
            (f"Turn {answer.turn}, as shown", answer.shown),
            ("Refused first", "\n".join(f"{each.text}: {each.error}" for each in answer.refused)),
            ("The answer", answer.text),
            (f"Turn {answer.turn + 1}, which followed", answer.following),
        ]
        return [(heading, text) for heading, text in parts if text]

    def markdown(self) -> str:
        """What follows its title."""
        whose = f"run {self.run}" if self.count else f"the run that {self.run} was forked from"
        parts = [f"{self.filed} of {whose}, by the {self.by}: {self.conditions}.", code_block(self.body)]
        parts += [f"{heading}:\n\n{code_block(text)}" for heading, text in self.evidence()]
        if self.reproduce:
            parts += ["To give that answer yourself, and play on:", code_block("\n".join(self.reproduce))]
        parts += [f"To have its player choose again at turn {self.answer.turn}:", code_block(self.fork)]
        return "\n\n".join(filter(None, [*parts, self.fork_cost]))


def code_block(text: str) -> str:
    """In Markdown's indented form, which nothing in the text can end."""
    return "\n".join(f"    {line}" for line in text.strip().splitlines())


def issue_id(title: str) -> str:
    """Case and punctuation make no other issue, unless the title has nothing else."""
    folded = unicodedata.normalize("NFC", title).casefold()
    words = "".join(c if is_letter(c) or unicodedata.category(c) in ("Sm", "So") else " " for c in folded)
    return hashlib.sha256(" ".join(words.split() or [title]).encode(errors="replace")).hexdigest()[:6]


def fork_command(reader: RunReader, turn: int, *options: object) -> str:
    """`cyoa fork` at that turn, with each limit raised that would stop the fork at once."""
    settings, before = reader.folder.manifest().settings, reader.before_turn(turn)
    if settings.max_turns is not None and turn >= settings.max_turns:
        options += ("--more-turns", max(settings.max_turns, MIN_FORK_TURNS))
    if settings.until in before.totals.milestones:
        options += ("--until", "none")
    return reader.folder.command("fork", "--turn", turn, *options)


def fork_cost(settings: RunSettings) -> str:
    """What to say beside a `cyoa fork` command that keeps these settings. Empty if no model would play."""
    if not settings.may_spend:
        return ""
    cap = "with no cap" if settings.max_cost is None else f"up to the cap of {dollars(settings.max_cost)}"
    if not settings.model:
        return f"This spends money if {settings.player} asks a model: it plays on at once, {cap}."
    return (
        f"This spends money unless the model is free: {settings.model} plays on at once, {cap}. "
        "Add --player human to choose for yourself, at no cost."
    )


def read_issues(reader: RunReader, title: str | None = None) -> list[Issue]:
    """The run's issues in the order filed, or the one with that title."""
    found = histories(reader).items()
    return [merged(each, reader) for key, each in found if title is None or key == issue_id(title)]


def histories(reader: RunReader) -> dict[str, list[History]]:
    """By issue id: one for each file, and one for each turn of the harness's own, which a resume repeats."""
    log = reader.folder.log(ISSUES)
    parent = reader.folder.manifest().parent if log.size else None
    copied = reader.before_turn(parent.turn).logs.get(ISSUES, 0) if parent else 0
    found: list[History] = []
    latest: dict[object, History] = {}
    for filing, end in log.entries(Filing):
        if filing.path and not filing.body:  # Deleting an issue's file files nothing.
            continue
        key = filing.path or (filing.turn, filing.title, end <= copied)
        if key not in latest or not _is_edit(latest[key].filings[-1], filing):
            latest[key] = History([], 0)
            found.append(latest[key])
        latest[key].filings.append(filing)
        latest[key].inherited += end <= copied
    return grouped(found, lambda history: issue_id(history.title))


def _is_edit(old: Filing, new: Filing) -> bool:
    def likeness(first: str, second: str) -> float:
        return SequenceMatcher(None, first.casefold(), second.casefold()).ratio() if first else 0

    if old.turn == new.turn or issue_id(old.title) == issue_id(new.title):
        return True
    old_words, new_words = (each.body.partition(each.title)[2].strip()[:500] for each in (old, new))
    return max(likeness(old.title, new.title), likeness(old_words, new_words)) >= MIN_LIKENESS


def merged(filed: list[History], reader: RunReader) -> Issue:
    """The run's own filings and edits of one title, or failing any, those that it inherited."""
    folder, manifest = reader.folder, reader.folder.manifest()
    told = [each for each in filed if each.is_own] or filed
    setups = reader.setups(manifest)

    def version(filing: Filing) -> str:
        turn = _turn_complained_of(filing, reader)
        return filing.version or next((s for s in reversed(setups) if s.turn <= turn), setups[0]).version

    occurrences = []
    for history in told:
        first, last = history.filings[0], history.filings[-1]
        edited = last.turn if last.turn != first.turn and last.body != first.body else None
        occurrences.append(
            Occurrence(first.turn, last.body, first.by, first.path, edited, version(last), last.time)
        )
    title, newest = told[0].title, harness_of(occurrences[-1].version)
    first, edit = next(
        (filing, history.filings[-1])
        for history in told
        for filing in history.filings
        if harness_of(version(filing)) == newest
    )
    named = _turn_named(edit.body, before=edit.turn) if first.path else None
    answer = answer_at(reader, named or _turn_complained_of(first, reader), first)
    issue = Issue(
        id=issue_id(title),
        run=folder.name,
        title=title,
        body=_body(occurrences),
        by=first.by,
        path=first.path,
        turn=first.turn,
        shown=_text_of(reader, first.turn, first),
        answer=answer,
        version=version(first),
        cartridge=manifest.cartridge.title,
        sha1=manifest.cartridge.sha1,
        seed=manifest.settings.seed,
        assist=manifest.settings.assist,
        occurrences=occurrences,
        turns=list(dict.fromkeys(each.turn for each in occurrences)),
        count=sum(not each.inherited for each in filed),
        inherited=sum(bool(each.inherited) for each in filed),
        file=str(_copy_path(folder, occurrences[0].turn, title)),
        fork=fork_command(reader, answer.turn),
        fork_cost=fork_cost(manifest.settings),
    )
    if answer.action:
        fork, name = fork_to_answer(reader, answer.turn)
        issue.reproduce = [fork, folder.command("turn", *answer.arguments, name=name)]
    return issue


def fork_to_answer(reader: RunReader, turn: int) -> tuple[str, str]:
    """The command that makes a fork which waits for `cyoa turn` at that turn, and that fork's name."""
    name = f"{reader.folder.name[:60]}-turn-{turn}"
    options = ("--turn", turn, "--player", "external", "--max-turns", "none", "--name", name)
    return reader.folder.command("fork", *options), name


def _turn_complained_of(filing: Filing, reader: RunReader) -> int:
    """A player writes once it has seen what came of an answer. A queued row fails under the next turn."""
    before = max(filing.turn - 1, 1)
    was_queued = filing.action and not filing.shown and filing.turn > 1 and reader.turn(before).then
    return before if filing.path or was_queued else filing.turn


def _turn_named(words: str, before: int) -> int | None:
    return next((turn for turn in map(int, _NAMED_TURN.findall(words)) if 0 < turn < before), None)


def answer_at(reader: RunReader, turn: int, filing: Filing | None = None) -> GivenAnswer:
    """The filing has what the trace lacks of a turn whose answer crashed."""
    shown = _text_of(reader, turn, filing)
    record = None if turn == reader.last().turn + 1 else reader.turn(turn)
    if filing and filing.turn == turn and filing.action not in ("", record and record.outcome.action):
        return GivenAnswer(turn, filing.shown or shown, filing.action, filing.value)
    calls = record.tool_calls if record else Activity.read(reader.folder, reader.last().decision).refused
    refused = tuple(
        RefusedAnswer(str(call.arguments.get("action", "")), str(call.arguments.get("value") or ""), error)
        for call in calls
        if call.name == CHOOSE and (error := call.result.removeprefix("Error: ")) != call.result
    )
    if not record:
        return GivenAnswer(turn, shown, refused=refused)
    action, value = record.typed or (record.outcome.action, record.outcome.value)
    if action.strip()[:1].isdecimal():  # The number may be another row's by now.
        action, value = record.outcome.action, value or record.outcome.value
    following = _text_of(reader, turn + 1, filing)
    return GivenAnswer(turn, shown, action, value, record.then, following, bool(record.typed), refused)


def _text_of(reader: RunReader, turn: int, filing: Filing | None) -> str:
    shown = reader.turn(turn).shown if turn <= reader.last().turn else reader.folder.manifest().waiting
    if shown and shown.turn == turn:
        return shown.text
    return filing.shown if filing and filing.turn == turn else ""


def _body(occurrences: list[Occurrence]) -> str:
    first, *later = occurrences
    parts = [first.body, f"(As edited at turn {first.edited}.)" if first.edited else ""]
    for each in later:
        if each.path and each.body != first.body:
            parts += [f"Again at turn {each.turn}:", each.body]
    return "\n\n".join(filter(None, parts))


def copy_out(reader: RunReader, title: str) -> None:
    """Write the issue to the issues folder. The run keeps it even if that folder cannot be written."""
    filed = histories(reader)
    if not (own := filed.get(issue_id(title))):
        return
    issue = merged(own, reader)
    corrected = {
        (history.filings[0].turn, filing.title)
        for history in own
        for filing in history.filings
        if issue_id(filing.title) not in filed
    }
    with suppress(OSError):
        for turn, old_title in corrected:
            _copy_path(reader.folder, turn, old_title).unlink(missing_ok=True)
        replace_file(Path(issue.file), printable(f"# {issue.title}\n\n{issue.markdown()}\n"))


def _copy_path(folder: RunFolder, turn: int, title: str) -> Path:
    words = hyphenated(title.casefold()).encode()[:60].decode(errors="ignore")
    return folder.issues / f"{folder.name}-turn-{turn}-{words or issue_id(title)}.md"
