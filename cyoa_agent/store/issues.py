"""Issues that a player or the harness filed: merged by title, and copied out for people to read."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from cyoa_agent.store.folder import list_runs
from cyoa_agent.store.reader import RunReader, readable
from cyoa_agent.store.schema import RunSettings
from cyoa_agent.support.atomic import replace_file
from cyoa_agent.support.formatting import dollars, printable
from cyoa_agent.support.grouping import grouped

ISSUES = "issues"
MAX_LISTED = 20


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


@dataclass(slots=True)
class Occurrence:
    """One time that an issue was filed. Writing its file again is an edit, which replaces `body`."""

    turn: int
    body: str
    by: str
    path: str
    edited: int | None = None
    """The turn of the last edit, if that came later."""


@dataclass(slots=True)
class Issue:
    """Every filing of one title in one run. `by`, `path`, `turn` and the commands are those of the first."""

    run: str
    title: str
    body: str
    """The first filing's words. A player's later words follow, each under its turn."""
    by: str
    """`player`, `person` or `harness`."""
    path: str
    """Its place in the run's filesystem. Empty for the harness's own."""
    turn: int
    shown: str = ""
    fork: str = ""
    reproduce: list[str] = field(default_factory=list)
    file: str = ""
    turns: list[int] = field(default_factory=list)
    count: int = 0
    """How often this run filed it."""
    inherited: int = 0
    """How often it was filed before this run was forked. If `count` is 0, the rest describes those."""
    occurrences: list[Occurrence] = field(default_factory=list)
    fork_cost: str = ""
    """A warning, if `fork` has a model play."""

    def markdown(self) -> str:
        turns = ", ".join(map(str, self.turns[:MAX_LISTED])) + (", …" if self.turns[MAX_LISTED:] else "")
        times = len(self.occurrences)
        filed = f"Filed {times} times, at turns {turns}" if times > 1 else f"Filed at turn {turns}"
        whose = f"run {self.run}" if self.count else f"the run that {self.run} was forked from"
        parts = [f"# {self.title}", f"{filed} of {whose}, by the {self.by}.", _indented(self.body)]
        if self.shown:
            parts += [f"Turn {self.turn}, as shown:", _indented(self.shown)]
        if self.reproduce:
            parts += ["To reproduce it:", _indented("\n".join(self.reproduce))]
        else:
            parts += ["To return to that turn:", _indented(self.fork), self.fork_cost]
        return "\n\n".join(filter(None, parts)) + "\n"


def fork_cost(settings: RunSettings) -> str:
    """What to say beside a `cyoa fork` command that keeps these settings. Empty if no model would play."""
    if not settings.model:
        return ""
    cap = "with no cap" if settings.max_cost is None else f"up to the cap of {dollars(settings.max_cost)}"
    return (
        f"This spends money unless the model is free: {settings.model} plays on at once, {cap}. "
        "Add --player human to choose for yourself, at no cost."
    )


def _indented(text: str) -> str:
    """As a Markdown code block, which nothing in the text can end."""
    return "\n".join(f"    {line}" for line in text.strip().splitlines())


def read_issues(reader: RunReader, title: str | None = None) -> list[Issue]:
    """The run's issues in the order filed, or the one with that title."""
    log = reader.folder.log(ISSUES)
    filed: dict[str, tuple[list[Filing], list[Filing]]] = {}
    parent = reader.folder.manifest().parent if log.size else None
    copied = reader.before_turn(parent.turn).logs.get(ISSUES, 0) if parent else 0
    for filing, end in log.entries(Filing):
        if filing.body or not filing.path:  # Deleting an issue's file files nothing.
            inherited, own = filed.setdefault(_slug(filing.title), ([], []))
            is_edit = filing.path and any(each.path == filing.path for each in inherited)
            (inherited if end <= copied or is_edit else own).append(filing)
    return [_merge(*each, reader) for slug, each in filed.items() if title is None or slug == _slug(title)]


def all_issues(runs_dir: Path) -> list[Issue]:
    """The issues of every run, less those that a fork only inherited from a run that is still there."""
    folders = list_runs(runs_dir)
    names = {folder.name for folder in folders}

    def issues_of(reader: RunReader) -> list[Issue]:
        parent = reader.folder.manifest().parent
        has_parent = parent and parent.run in names
        return [issue for issue in read_issues(reader) if issue.count or not has_parent]

    return [issue for issues in readable(folders, issues_of) for issue in issues]


def by_title(issues: Iterable[Issue]) -> list[list[Issue]]:
    """The issues of several runs, with those of the same title together."""
    return list(grouped(issues, lambda issue: _slug(issue.title)).values())


def copy_out(reader: RunReader, title: str) -> None:
    """Write the issue to the issues folder. The run keeps it even if that folder cannot be written."""
    for issue in read_issues(reader, title):
        with suppress(OSError):
            replace_file(Path(issue.file), printable(issue.markdown()))


def _occurrences(filings: list[Filing]) -> list[Occurrence]:
    """One for each file, and one for each turn of the harness's own, since a resume may repeat a filing."""
    found: dict[str | int, Occurrence] = {}
    for filing in filings:
        new = Occurrence(filing.turn, filing.body, filing.by, filing.path)
        known = found.setdefault(filing.path or filing.turn, new)
        if filing.path and filing.body != known.body:
            known.body, known.edited = filing.body, filing.turn if filing.turn != known.turn else None
    return list(found.values())


def _body(occurrences: list[Occurrence]) -> str:
    first, *later = occurrences
    parts = [first.body, f"(As edited at turn {first.edited}.)" if first.edited else ""]
    for each in later:
        if each.path and each.body != first.body:
            parts += [f"Again at turn {each.turn}:", each.body]
    return "\n\n".join(filter(None, parts))


def _merge(inherited: list[Filing], own: list[Filing], reader: RunReader) -> Issue:
    first, folder, occurrences = (own or inherited)[0], reader.folder, _occurrences(own or inherited)
    issue = Issue(folder.name, first.title, _body(occurrences), first.by, first.path, first.turn)
    issue.occurrences = occurrences
    issue.turns = list(dict.fromkeys(each.turn for each in occurrences))
    issue.count, issue.inherited = len(occurrences) if own else 0, len(_occurrences(inherited))
    issue.fork_cost = fork_cost(folder.manifest().settings)
    short_title = _slug(issue.title).encode()[:60].decode(errors="ignore")
    issue.file = str(folder.issues / f"{issue.run}-turn-{issue.turn}-{short_title}.md")
    issue.fork = folder.command("fork", "--turn", issue.turn)
    issue.shown, action, value = _turn_of(first, reader)
    if issue.by == "harness" and action:
        name = f"{folder.name[:60]}-turn-{issue.turn}"
        options = ("--turn", issue.turn, "--player", "external", "--max-turns", "none", "--name", name)
        answer = (action, "--value", value) if value else (action,)
        issue.reproduce = [folder.command("fork", *options), folder.command("turn", *answer, name=name)]
    return issue


def _turn_of(filing: Filing, reader: RunReader) -> tuple[str, str, str | None]:
    """The text of the filing's turn, and the action and value that answered it."""
    if filing.turn > reader.last().turn:
        waiting = reader.folder.manifest().waiting
        text = waiting.text if waiting and waiting.turn == filing.turn else filing.shown
        return text, filing.action, filing.value
    record = reader.turn(filing.turn)
    answer = filing if filing.action else record.outcome
    return record.shown.text if record.shown else "", answer.action, answer.value


def _slug(title: str) -> str:
    return "-".join(re.findall(r"\w+", title.casefold())) or "issue"
