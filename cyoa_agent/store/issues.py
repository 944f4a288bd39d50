"""Issues that a player or the harness filed: merged by title, and copied out for people to read."""

import logging
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from cyoa_agent.store.folder import list_runs
from cyoa_agent.store.reader import RunReader
from cyoa_agent.support.atomic import replace_file
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.terminal import printable

logger = logging.getLogger(__name__)

ISSUES = "issues"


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


_FILING = TypeAdapter(Filing)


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


def read_issues(reader: RunReader, title: str | None = None) -> list[Issue]:
    """The run's issues in the order filed, or the one with that title."""
    log = reader.folder.log(ISSUES)
    by_title: dict[str, list[Filing]] = {}
    try:
        for filing in map(_FILING.validate_json, log.lines()):
            by_title.setdefault(_slug(filing.title), []).append(filing)
    except ValidationError:
        raise log.damaged() from None
    return [_merge(each, reader) for slug, each in by_title.items() if title is None or slug == _slug(title)]


def all_issues(runs_dir: Path) -> list[Issue]:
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
            logger.info("Left out: %s", error)
    return found


def copy_out(reader: RunReader, title: str) -> None:
    """Write the issue to the issues folder. The run keeps it even if that folder cannot be written."""
    for issue in read_issues(reader, title):
        with suppress(OSError):
            replace_file(reader.folder.issues / _file_name(issue), printable(issue.markdown()))


def _merge(filings: list[Filing], reader: RunReader) -> Issue:
    """A file that is written twice in one turn counts once, since a resume may repeat a model's write."""
    first, folder = filings[0], reader.folder
    latest = {filing.path: filing.body for filing in filings}
    body = first.body if first.by == "harness" else "\n\n".join(dict.fromkeys(latest.values()))
    issue = Issue(folder.name, first.title, body, first.by, first.path, first.turn)
    issue.turns = list(dict.fromkeys(filing.turn for filing in filings))
    issue.count = len({(filing.turn, filing.path) for filing in filings})
    issue.file = str(folder.issues / _file_name(issue))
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


def _file_name(issue: Issue) -> str:
    start = _slug(issue.title).encode()[:60].decode(errors="ignore")
    return f"{issue.run}-turn-{issue.turn}-{start}.md"
