"""Looking into runs, also while they play: `runs`, `show`, `issues`, `ls`, `cat` and `write`."""

import sys
from dataclasses import asdict
from itertools import takewhile
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from cyoa_agent.cli.options import RUNS, AsJson, Rom, Run, RunsDir
from cyoa_agent.cli.output import note, say, say_json, say_result, say_table
from cyoa_agent.cli.progress import run_lines
from cyoa_agent.core.render import outcome_text
from cyoa_agent.llm.messages import Json
from cyoa_agent.runs.external import visit, write_file
from cyoa_agent.store.folder import find_run, list_runs
from cyoa_agent.store.issues import all_issues, read_issues
from cyoa_agent.store.reader import RunReader
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import price
from cyoa_agent.support.userfiles import MAX_BYTES, decode, read_text

commands = typer.Typer()
Inner = Annotated[str, Argument(metavar="PATH", help="A path in the run's filesystem, such as /plan.md.")]


@commands.command()
def runs(runs_dir: RunsDir = RUNS, as_json: AsJson = False) -> None:
    """List the runs, with the most recently played one last."""
    reports = []
    for folder in list_runs(runs_dir):
        try:
            reader = RunReader(folder)
            reports.append(_full_report(reader) if as_json else reader.report())
        except (UserError, OSError) as error:
            note(f"Left out: {error}")
    if as_json:
        say_json(reports)
    elif not reports:
        say(f"There is no run in {runs_dir}. Start one with `cyoa play`.")
    else:
        keys = ("run", "status", "turns", "badges", "place")
        rows = (
            [*map(r.get, keys), r["model"] or r["player"], price(r["cost_usd"], r["unpriced"])]
            for r in reports
        )
        say_table([*keys, "player", "cost"], rows)


@commands.command()
def show(
    run: Run,
    turn: Annotated[int | None, Option(metavar="N", help="Show this turn, and the player's answer.")] = None,
    runs_dir: RunsDir = RUNS,
    as_json: AsJson = False,
) -> None:
    """Show a run's status, or one of its turns."""
    reader = RunReader(find_run(run, runs_dir))
    if turn is not None:
        _show_turn(reader, turn, as_json)
    elif as_json:
        say_json(_full_report(reader))
    else:
        say("\n".join(run_lines(reader, reader.run_report())))


def _full_report(reader: RunReader) -> Json:
    return reader.report() | {"turns_by_model": reader.turns_by_model()}


def _show_turn(reader: RunReader, number: int, as_json: bool) -> None:
    waiting = reader.folder.manifest().waiting
    if waiting and waiting.turn == number > reader.last().turn:
        return say_json(reader.shown_json(waiting)) if as_json else say(waiting.text)
    record = reader.turn(number)
    assert record.shown
    fork = reader.folder.command("fork", "--turn", number)
    following = takewhile(lambda each: not each.shown, reader.records(record.decision + 1))
    queued = [each for each in following if each.queued]
    if as_json:
        rest = record.model_dump(exclude={"shown", "spoken", "memory", "states", "dropped", "logs"})
        answer = {"action": record.outcome.action, "value": record.outcome.value, "fork": fork}
        rest["queued"] = [asdict(each.outcome) for each in queued]
        return say_json(reader.shown_json(record.shown) | answer | rest)
    calls = (f"{call.name} {call.arguments.get('path', '')}".strip() for call in record.tool_calls)
    facts = {
        "Player": record.model or record.by,
        "Helped by a person": ", ".join(record.helped),
        "Calls": ", ".join(calls),
        "Reasoning": record.reasoning,
        "Summary": record.summary,
        "Chose": outcome_text(record.outcome),
        "Queued": "; ".join(record.then),
        "Then": "; ".join(outcome_text(each.outcome) for each in queued),
        "Fork": fork,
    }
    say("\n".join([record.shown.text, "", *(f"{key}: {text}" for key, text in facts.items() if text)]))


@commands.command()
def issues(
    run: Annotated[str | None, Argument(metavar="[RUN]", help="Only this run's issues.")] = None,
    runs_dir: RunsDir = RUNS,
    as_json: AsJson = False,
) -> None:
    """Show the issues that players and the harness have filed."""
    found = read_issues(RunReader(find_run(run, runs_dir))) if run else all_issues(runs_dir)
    say_result(
        as_json,
        [asdict(issue) for issue in found],
        "\n".join(issue.markdown() for issue in found).strip() or "No issue has been filed.",
    )


@commands.command()
def ls(
    run: Run, path: Inner = "/", rom: Rom = None, runs_dir: RunsDir = RUNS, as_json: AsJson = False
) -> None:
    """List a folder of a run's filesystem."""
    with visit(find_run(run, runs_dir), path, rom) as filesystem:
        entries = filesystem.ls(path)
    say_result(as_json, [asdict(entry) for entry in entries], "\n".join(entry.path for entry in entries))


@commands.command()
def cat(run: Run, path: Inner, rom: Rom = None, runs_dir: RunsDir = RUNS, as_json: AsJson = False) -> None:
    """Print a file of a run's filesystem."""
    with visit(find_run(run, runs_dir), path, rom) as filesystem:
        content = filesystem.read(path) if "?" in path else filesystem.text(path)
    say_result(as_json, {"path": path, "content": content}, content.removesuffix("\n"))


@commands.command()
def write(
    run: Run,
    path: Inner,
    source: Annotated[
        Path | None, Option("--from", metavar="FILE", help="Read this file instead of standard input.")
    ] = None,
    rom: Rom = None,
    runs_dir: RunsDir = RUNS,
    as_json: AsJson = False,
) -> None:
    """Write a file of a run's filesystem. A run that is playing gets it at its next turn."""
    folder = find_run(run, runs_dir)
    folder.manifest()  # A run that cannot be opened is refused before the text is typed.
    result = write_file(folder, path, read_text(source) if source else _standard_input(), rom)
    say_result(as_json, {"path": path, "result": result}, result)


def _standard_input() -> str:
    if sys.stdin.isatty():
        note("Type the text, then Ctrl-D (on Windows, Ctrl-Z and Enter).")
    data = sys.stdin.buffer.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise UserError(f"standard input is longer than {MAX_BYTES:,} bytes; write a shorter file")
    return decode(data, "standard input")
