"""Issues that a player or the harness filed: merged by title, and copied out for people to read."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from cyoa_agent.runs.folder import list_runs
from cyoa_agent.runs.logs import AppendLog
from cyoa_agent.runs.reader import RunReader
from cyoa_agent.support.atomic import replace_file
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.terminal import printable

ISSUES = "issues"


@dataclass(slots=True)
class Issue:
    run: str
    title: str
    body: str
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

    def markdown(self) -> str:
        turns = ", ".join(map(str, self.turns[:20])) + (", …" if self.count > 20 else "")
        filed = f"Filed {self.count} times, at turns {turns}" if self.count > 1 else f"Filed at turn {turns}"
        parts = [f"# {self.title}", f"{filed} of run {self.run}, by the {self.by}.", _indented(self.body)]
        if self.shown:
            parts += [f"Turn {self.turn}, as shown:", _indented(self.shown)]
        parts += ["To reproduce it:" if self.reproduce else "To return to that turn:"]
        return "\n\n".join([*parts, _indented("\n".join(self.reproduce) or self.fork)]) + "\n"


def _indented(text: str) -> str:
    """As a Markdown code block, which nothing in the text can end."""
    return "\n".join(f"    {line}" for line in text.strip().splitlines())


def file_issue(log: AppendLog, turn: int, title: str, body: str, by: str, path: str = "") -> None:
    log.append({"turn": turn, "title": title, "body": body, "by": by, "path": path})


def read_issues(reader: RunReader, title: str | None = None) -> list[Issue]:
    """The run's issues in the order filed, or the one with that title."""
    merged: dict[str, Issue] = {}
    for entry in reader.folder.log(ISSUES).read():
        slug = _slug(entry["title"])
        if title is None or slug == _slug(title):
            issue = merged.setdefault(slug, Issue(reader.folder.name, **entry))
            if entry["path"] == issue.path and issue.by != "harness":
                issue.body = entry["body"]
            elif issue.by != "harness" and entry["body"] not in issue.body:
                issue.body += f"\n\n{entry['body']}"
            if entry["turn"] not in issue.turns:
                issue.turns.append(entry["turn"])
    for issue in merged.values():
        _complete(issue, reader)
    return list(merged.values())


def all_issues(runs_dir: Path, warn: Callable[[str], None]) -> list[Issue]:
    """The issues of every run, less those that a fork only inherited from a run that is still there."""
    folders = list_runs(runs_dir)
    names = {folder.name for folder in folders}
    found = []
    for folder in folders:
        try:
            parent = folder.manifest().parent
            first = parent.turn if parent and parent.run in names else 0
            found += [issue for issue in read_issues(RunReader(folder)) if issue.turns[-1] >= first]
        except UserError as error:
            warn(f"Left out: {error}")
    return found


def copy_out(reader: RunReader, title: str) -> None:
    """Write the issue to the issues folder. The run keeps it even if that folder cannot be written."""
    for issue in read_issues(reader, title):
        with suppress(OSError):
            replace_file(reader.folder.issues / _file_name(issue), printable(issue.markdown()))


def _complete(issue: Issue, reader: RunReader) -> None:
    folder = reader.folder
    issue.count = len(issue.turns)
    issue.file = str(folder.issues / _file_name(issue))
    issue.fork = folder.command("fork", "--turn", issue.turn)
    try:
        record = reader.turn(issue.turn)
    except UserError:  # That turn is still to be answered.
        waiting = folder.manifest().waiting
        issue.shown = waiting.text if waiting and waiting.turn == issue.turn else ""
        return
    issue.shown = record.shown.text if record.shown else ""
    if issue.by == "harness":
        name = f"{folder.name[:60]}-turn-{issue.turn}"
        value = ("--value", record.outcome.value) if record.outcome.value else ()
        options = ("--turn", issue.turn, "--player", "external", "--max-turns", "none", "--name", name)
        issue.reproduce = [
            folder.command("fork", *options),
            folder.command("turn", record.outcome.action, *value, name=name),
        ]


def _slug(title: str) -> str:
    return "-".join(re.findall(r"\w+", title.casefold())) or "issue"


def _file_name(issue: Issue) -> str:
    start = _slug(issue.title).encode()[:60].decode(errors="ignore")
    return f"{issue.run}-turn-{issue.turn}-{start}.md"
