"""The issues of many runs, merged by title: finding one, and closing it."""

import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

from pydantic import BaseModel, ValidationError

from cyoa_agent.llm.messages import Json
from cyoa_agent.store.folder import RunFolder, command_in
from cyoa_agent.store.issues import History, Issue, Occurrence, histories, issue_id, merged, read_issues
from cyoa_agent.store.reader import RunReader, readable
from cyoa_agent.support.atomic import replace_file
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.grouping import grouped
from cyoa_agent.support.names import find, fold, nearest
from cyoa_agent.support.version import harness_of, harness_version

CLOSED = ".closed-issues"
"""In the runs folder, with a file for each. It is in no run, so that removing a run reopens nothing."""
STATUSES = ("open", "closed", "all")
AUTHORS = ("player", "person", "harness")


class Closure(BaseModel):
    title: str
    note: str
    time: float
    version: str
    """The one that closed it."""
    filed_by: list[str]
    """The versions that had filed it by then."""

    @property
    def sentence(self) -> str:
        when = time.strftime("%Y-%m-%d", time.localtime(self.time))
        return f"Closed on {when}, at version {self.version}" + (f": {self.note}" if self.note else ".")


@dataclass(frozen=True)
class MergedIssue:
    """One title, with its `Issue` in each run that filed it."""

    issues: list[Issue]
    times: int
    """How often it was filed. An edit is no filing."""
    runs_dir: Path

    @property
    def first(self) -> Issue:
        return self.issues[0]

    @property
    def occurrences(self) -> list[Occurrence]:
        return [each for issue in self.issues for each in issue.occurrences]

    @property
    def runs(self) -> list[str]:
        return list(dict.fromkeys(issue.run for issue in self.issues))

    @property
    def versions(self) -> list[str]:
        versions = [each.version for each in self.issues] + [each.version for each in self.occurrences]
        return list(dict.fromkeys(versions))

    @cached_property
    def closure(self) -> Closure | None:
        try:
            return Closure.model_validate_json(self._path.read_text("utf-8-sig", "replace"))
        except FileNotFoundError:
            return None
        except ValidationError:
            raise UserError(f"{self._path} is damaged; delete it, and close that issue again") from None

    @property
    def reopened_by(self) -> str:
        """A version that has filed it since it was closed, and had not before."""
        if not (closure := self.closure):
            return ""
        known = set(map(harness_of, closure.filed_by))
        later = (each.version for each in self.occurrences if each.time > closure.time)
        return next((version for version in later if harness_of(version) not in known), "")

    @property
    def status(self) -> str:
        return "reopened" if self.reopened_by else "closed" if self.closure else "open"

    @property
    def history(self) -> str:
        """How it came by its status. Empty if it was never closed."""
        reopened = f"\nReopened: version {self.reopened_by} filed it again." if self.reopened_by else ""
        return self.closure.sentence + reopened if self.closure else ""

    def close(self, note: str) -> None:
        """Closing it again with no note keeps the one that it has."""
        if self.status == "closed" and not note.strip():
            return
        closure = Closure(
            title=self.first.title,
            note=note.strip(),
            time=time.time(),
            version=harness_version(),
            filed_by=self.versions,
        )
        replace_file(self._path, closure.model_dump_json(indent=2) + "\n")

    def reopen(self) -> None:
        self._path.unlink(missing_ok=True)

    def command(self, option: str, *words: str, run: str = "") -> str:
        """`cyoa issues` with an option that names this issue. It works from the present directory."""
        return command_in(self.runs_dir, "issues", *filter(None, [run]), option, self.first.id, *words)

    def to_json(self) -> list[Json]:
        """An entry for each run."""
        state = {"status": self.status, "closed": self.closure and self.closure.model_dump()}
        return [asdict(issue) | state for issue in self.issues]

    @property
    def _path(self) -> Path:
        return self.runs_dir / CLOSED / f"{self.first.id}.json"


@dataclass(frozen=True, slots=True)
class IssueFilter:
    """Empty words let everything through."""

    status: str = "open"
    by: str = ""
    words: str = ""
    """All of them must be in the title, the text, the version or the cartridge's name."""

    def __post_init__(self) -> None:
        for name, word, known in (("status", self.status, STATUSES), ("by", self.by or "player", AUTHORS)):
            if not find(word, known):
                raise UserError(f"--{name} cannot be {word[:40]!r}; use one of {', '.join(known)}")

    def __call__(self, merged: MergedIssue) -> bool:
        status = "closed" if merged.status == "closed" else "open"
        authors = {each.by for each in merged.occurrences}
        texts = [f"{issue.id} {issue.title} {issue.body} {issue.cartridge}" for issue in merged.issues]
        text = fold(" ".join([*texts, *merged.versions]))
        return bool(
            find(self.status, (status, "all"))
            and (not self.by or find(self.by, authors))
            and all(fold(word) in text for word in self.words.split())
        )


def issues_of_run(folder: RunFolder) -> list[MergedIssue]:
    """With those that it inherited."""
    issues = read_issues(RunReader(folder))
    return [MergedIssue([issue], issue.count or issue.inherited, folder.path.parent) for issue in issues]


def all_issues(folders: Sequence[RunFolder]) -> list[MergedIssue]:
    """Of the runs of one folder, in their order. A filing counts once, however many forks inherited it."""

    def read(reader: RunReader) -> list[tuple[RunReader, list[tuple[object, History]]]]:
        return [
            (reader, [(_origin(each, reader), each) for each in same]) for same in histories(reader).values()
        ]

    filed = [each for run in readable(folders, read) for each in run]
    counted = {origin for _, same in filed for origin, history in same if not history.inherited}
    issues: list[Issue] = []
    times: defaultdict[str, int] = defaultdict(int)
    for reader, same in filed:
        orphans = [history for origin, history in same if origin not in counted]
        counted.update(origin for origin, _ in same)
        times[issue_id(same[0][1].title)] += len(orphans) + sum(not each.inherited for _, each in same)
        if any(history.is_own for _, history in same):
            issues.append(merged([history for _, history in same], reader))
        if untold := [history for history in orphans if not history.is_own]:
            issues.append(merged(untold, reader))
    by_id = grouped(issues, lambda issue: issue.id)
    return [MergedIssue(same, times[key], folders[0].path.parent) for key, same in by_id.items()]


def _origin(history: History, reader: RunReader) -> object:
    """The same in every fork that holds a copy of the filing."""
    first = history.filings[0]
    return reader.before_turn(first.turn).time, first.path, first.body, first.time


def find_issue(word: str, issues: Sequence[MergedIssue]) -> MergedIssue:
    """The issue that an id, a title or a part of only one title means."""
    part = fold(word)
    matches = [each for each in issues if each.first.id in (word.strip().lower(), issue_id(word))]
    matches = matches or [each for each in issues if part and part in fold(each.first.title)]
    if len(matches) == 1:
        return matches[0]
    if not issues:
        raise UserError("no issue has been filed; check the run, or give --runs-dir")
    ids = {each.first.title: each.first.id for each in matches or issues}
    close = ", ".join(f"{ids[title]} ({title})" for title in nearest(word, ids))
    if matches:
        raise UserError(f"{word[:90]!r} is in {len(matches)} titles; give an id: {close}")
    raise UserError(f"there is no issue {word[:90]!r}; nearest: {close}")
