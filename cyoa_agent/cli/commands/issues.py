"""`cyoa issues`: listing the filed issues, and showing, retrying, exporting or closing one."""

import difflib
import re
from collections.abc import Iterator
from dataclasses import asdict, replace
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from cyoa_agent.cli.options import RUNS, Rom, RunsDir
from cyoa_agent.cli.output import Output, table, writing
from cyoa_agent.runs.retry import Retry, retry
from cyoa_agent.store.folder import RunFolder, command_in, find_run, list_runs
from cyoa_agent.store.issue_list import IssueFilter, MergedIssue, all_issues, find_issue, issues_of_run
from cyoa_agent.store.issues import GivenAnswer, answer_at, code_block, fork_to_answer
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.redaction import Redactor
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import counted, printable
from cyoa_agent.support.version import harness_version

_BELONGS_TO = {"note": "close", "turn": "retry", "rom": "retry", "out": "export"}


def _titled(flag: str, text: str) -> Any:
    return Option(flag, metavar="TITLE", help=text)


def issues(
    run: Annotated[str | None, Argument(metavar="[RUN]", help="Only this run's issues.")] = None,
    status: Annotated[str | None, Option(metavar="open|closed|all", help="Default: open.")] = None,
    by: Annotated[str | None, Option(metavar="player|person|harness", help="Only those it filed.")] = None,
    words: Annotated[
        str | None, Option("--find", metavar="WORDS", help="Only those with these words, version or game.")
    ] = None,
    show: Annotated[str | None, _titled("--show", "Show it in full.")] = None,
    again: Annotated[
        str | None, _titled("--retry", "Give its answer again on this version, and show what differs.")
    ] = None,
    turn: Annotated[int | None, Option(metavar="N", help="With --retry: this turn's answer instead.")] = None,
    export: Annotated[
        str | None, _titled("--export", "Print it for a tracker, with nothing private.")
    ] = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="With --export: write this .md file.")] = None,
    close: Annotated[str | None, _titled("--close", "Close it, until a later version files it.")] = None,
    note: Annotated[str | None, Option(metavar="TEXT", help="With --close: why.")] = None,
    reopen: Annotated[str | None, _titled("--reopen", "Undo --close.")] = None,
    rom: Rom = None,
    runs_dir: RunsDir = RUNS,
) -> Output:
    """List the issues that players and the harness have filed, or act on one.

    TITLE is an issue's id, its title, or a part of that.
    """
    named = {"show": show, "retry": again, "export": export, "close": close, "reopen": reopen}
    filters = {"status": status, "by": by, "find": words}
    action = _action(named, filters, {"note": note, "turn": turn, "rom": rom, "out": out})
    folder = find_run(run, runs_dir) if run else None
    runs_dir = folder.path.parent if folder else runs_dir.expanduser()
    filed = issues_of_run(folder) if folder else all_issues(list_runs(runs_dir))
    if not action:
        return _list(filed, IssueFilter(status or "open", by or "", words or ""), runs_dir)
    merged = find_issue(named[action] or "", filed)
    if action == "retry":
        return _retry(merged, turn, rom)
    if action == "export":
        return _export(merged, out)
    if action == "show":
        return _show(merged)
    if action == "close":  # In every run, so each version that has filed it is known.
        everywhere = (each for each in all_issues(list_runs(runs_dir)) if each.first.id == merged.first.id)
        next(everywhere, merged).close(note or "")
    else:
        merged.reopen()
    return Output(merged.to_json(), f"{merged.first.id} is {merged.status}: {merged.first.title}")


def _action(named: dict[str, str | None], filters: dict[str, str | None], others: dict[str, object]) -> str:
    """The one action that is asked for, or nothing for the list. No option may go unused."""
    actions = [name for name, title in named.items() if title is not None]
    given = [*actions, *(name for name, word in filters.items() if word is not None)]
    if actions and given[1:]:
        raise UserError(f"--{given[0]} and --{given[1]} do not go together; give one of them")
    for name, value in others.items():
        if value is not None and _BELONGS_TO[name] not in actions:
            raise UserError(f"--{name} belongs to --{_BELONGS_TO[name]}; add that, or leave it out")
    return "".join(actions)


def _list(filed: list[MergedIssue], wanted: IssueFilter, runs_dir: Path) -> Output:
    shown = list(filter(wanted, filed))
    data = [entry for merged in shown for entry in merged.to_json()]
    if not filed:
        elsewhere = "" if list_runs(runs_dir) else f" There is no run in {runs_dir}; check --runs-dir."
        return Output(data, f"No issue has been filed.{elsewhere}")
    heads = ["id", "status", "filed", "by", "run", "turn", "version", "title"]
    lines = [table(heads, map(_cells, shown)), ""] if shown else ["No issue matches."]
    if hidden := sum(map(replace(wanted, status="all"), filed)) - len(shown):
        lines.append(f"--status all lists {hidden:,} more.")
    if shown:
        lines.append(f"To read one: {command_in(runs_dir, 'issues', '--show', shown[-1].first.id)}")
    return Output(data, "\n".join(lines))


def _cells(merged: MergedIssue) -> list[object]:
    issue, others = merged.issues[-1], len(merged.runs) - 1
    run = f"{issue.run} +{others}" if others else issue.run
    return [
        issue.id,
        merged.status,
        merged.times,
        issue.by,
        run,
        issue.answer.turn,
        issue.version,
        issue.title,
    ]


def _show(merged: MergedIssue) -> Output:
    first = merged.first
    commands = {
        "To try it again on this version": merged.command("--retry", run=merged.issues[-1].run),
        "To write it for a tracker": merged.command("--export"),
    }
    if merged.status != "closed":
        commands["To close it"] = merged.command("--close", "--note", "Fixed.")
    parts = [f"# {first.title}", f"Issue {first.id}, {merged.status}. {merged.history}".strip()]
    parts += [issue.markdown() for issue in merged.issues]
    parts += ["\n".join(f"{purpose}: {command}" for purpose, command in commands.items())]
    return Output(merged.to_json(), "\n\n".join(parts))


def _retry(merged: MergedIssue, turn: int | None, rom: str | None) -> Output:
    """Of the run last played. It fails if the harness files an issue again."""
    issue = merged.issues[-1]
    reader = RunReader(RunFolder(merged.runs_dir / issue.run))
    answer = issue.answer if turn is None else answer_at(reader, turn)
    result = retry(reader, answer, rom)
    lines = [
        f"{issue.title} ({issue.id})",
        f"Turn {answer.turn} of {issue.run}, played on version {issue.version}, now on {harness_version()}.",
        *_retry_lines(answer, result),
    ]
    if not answer.as_typed and result.is_same_game:
        lines.append("That version stored its own reading of the first row, and not the words typed.")
        fork = fork_to_answer(reader, answer.turn)[0]
        lines.append(f"If it misread or refused them, type them again after: {fork}")
    if reader.folder.imported():
        lines.append("This run was imported, so a battle script that came with it did not fight.")
    if not result.filed and merged.status != "closed":
        lines.append(f"If the fault is gone, close it: {merged.command('--close', '--note', 'Fixed.')}")
    data = {"id": issue.id, "run": issue.run, "then": asdict(answer), "now": asdict(result)}
    return Output(data, "\n".join(lines), failed=bool(result.filed))


def _retry_lines(answer: GivenAnswer, result: Retry) -> Iterator[str]:
    yield from _difference(f"Turn {answer.turn}", answer.shown, result.shown)
    for refused, reading in zip(answer.refused, result.readings, strict=True):
        yield f"`{refused.text}` was refused, and {reading}"
    yield f"The answer: {answer.text}" if answer.action else "That turn was never answered."
    if result.refusal:
        yield f"It is now refused, and nothing is pressed: {result.refusal}"
    elif answer.action:
        yield from _difference("The turn after it", answer.following, result.following)
    if result.is_same_game is not None:
        pressed = "the same state" if result.is_same_game else "another state, so other buttons were pressed"
        yield f"The game comes to {pressed}."
    yield from (f"The harness filed an issue: {title}" for title in result.filed)


def _difference(subject: str, then: str, now: str) -> list[str]:
    if then == now:
        return [f"{subject} reads the same."]
    if not then:
        return [f"{subject} was not stored. It now reads:", code_block(now)]
    lines = islice(difflib.unified_diff(then.splitlines(), now.splitlines(), lineterm="", n=1), 3, None)
    diff = ["  …" if line.startswith("@@") else f"  {line[0]} {line[1:]}" for line in lines]
    return [f"{subject} differs (- then, + now):", *diff]


def _export(merged: MergedIssue, out: Path | None) -> Output:
    """It names no run, and has no command, since those hold the user's own names and folders."""
    issue = merged.issues[-1]
    folder = RunFolder(merged.runs_dir / issue.run)
    shared = Redactor(folder).text
    title = re.sub(r"[\\`*_\[\]<>@#!&~]", r"\\\g<0>", shared(issue.title))
    parts = [
        f"# {title}",
        f"{issue.filed}, by the {issue.by}: {issue.conditions}.",
        code_block(shared(issue.body)),
    ]
    if merged.runs[1:]:
        parts += [f"In all, it was filed {counted(merged.times, 'time')} in {len(merged.runs)} runs."]
    sections = [*issue.evidence(), *([("Status", merged.history)] if merged.history else [])]
    parts += [f"## {heading}\n\n{code_block(shared(text))}" for heading, text in sections]
    text = printable("\n\n".join(parts))
    advice = f"To let others retry it, attach the archive that `{folder.command('export')}` writes."
    if out:
        with writing(out, [".md"]) as draft:
            draft.write_text(f"{text}\n", "utf-8")
    return Output({"title": shared(issue.title), "markdown": text}, f"Wrote {out}" if out else text, [advice])
