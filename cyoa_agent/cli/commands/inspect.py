"""`cyoa runs`, `show`, `issues` and `replay`. They only read, so they work while a run plays."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from cyoa_agent.cli.options import RUNS, AsJson, Rom, Run, RunsDir
from cyoa_agent.cli.output import note, say, say_json, say_table
from cyoa_agent.support.errors import UserError

if TYPE_CHECKING:
    from cyoa_agent.store.reader import RunReader

commands = typer.Typer()


@commands.command()
def runs(runs_dir: RunsDir = RUNS, as_json: AsJson = False) -> None:
    """List the runs, the one last played at the end."""
    from cyoa_agent.cli.wording import dollars
    from cyoa_agent.store.folder import list_runs
    from cyoa_agent.store.reader import RunReader

    reports = []
    for folder in list_runs(runs_dir):
        try:
            reports.append(RunReader(folder).report())
        except UserError as error:
            note(f"Left out: {error}")
    if as_json:
        say_json(reports)
    elif not reports:
        say(f"There is no run in {runs_dir}. Start one with `cyoa play`.")
    else:
        keys = ("run", "status", "turns", "badges", "place")
        rows = ([*map(r.get, keys), r["model"] or r["player"], dollars(r["cost_usd"])] for r in reports)
        say_table([*keys, "player", "cost"], rows)


@commands.command()
def show(
    run: Run,
    turn: Annotated[int | None, Option(metavar="N", help="Show this turn, and the answer to it.")] = None,
    runs_dir: RunsDir = RUNS,
    as_json: AsJson = False,
) -> None:
    """Show how a run stands, or one of its turns."""
    from cyoa_agent.cli.wording import run_lines
    from cyoa_agent.store.folder import find_run
    from cyoa_agent.store.reader import RunReader

    reader = RunReader(find_run(run, runs_dir))
    if turn is not None:
        _show_turn(reader, turn, as_json)
    elif as_json:
        say_json(reader.report())
    else:
        say("\n".join(run_lines(reader, reader.report())))


def _show_turn(reader: "RunReader", number: int, as_json: bool) -> None:
    from cyoa_agent.decision.render import outcome_text

    waiting = reader.folder.manifest().waiting
    if waiting and waiting.turn == number > reader.last().turn:
        return say_json(reader.shown_json(waiting)) if as_json else say(waiting.text)
    record = reader.turn(number)
    assert record.shown
    fork = reader.folder.command("fork", "--turn", number)
    if as_json:
        rest = record.model_dump(exclude={"shown", "spoken", "memory", "states", "dropped", "logs"})
        answer = {"action": record.outcome.action, "value": record.outcome.value, "fork": fork}
        return say_json(reader.shown_json(record.shown) | answer | rest)
    calls = (f"{call.name} {call.arguments.get('path', '')}".strip() for call in record.tool_calls)
    facts = {
        "Player": record.model or record.by,
        "Helped by a person": ", ".join(record.helped),
        "Calls": ", ".join(calls),
        "Reasoning": record.reasoning,
        "Summary": record.summary,
        "Chose": outcome_text(record.outcome),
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
    from cyoa_agent.store.folder import find_run
    from cyoa_agent.store.issues import all_issues, read_issues
    from cyoa_agent.store.reader import RunReader

    found = read_issues(RunReader(find_run(run, runs_dir))) if run else all_issues(runs_dir, note)
    if as_json:
        say_json([asdict(issue) for issue in found])
    else:
        say("\n".join(issue.markdown() for issue in found).strip() or "No issue has been filed.")


@commands.command()
def replay(
    run: Run,
    verify: Annotated[bool, Option("--verify", help="Exit 1 if the state differs from the record.")] = False,
    rom: Rom = None,
    runs_dir: RunsDir = RUNS,
    as_json: AsJson = False,
) -> None:
    """Replay the buttons of a run, or of an exported archive, from power-on in a bare emulator."""
    from cyoa_agent.analysis import replay as replaying
    from cyoa_agent.cli.commands.archive import run_or_archive

    with run_or_archive(run, runs_dir) as folder:
        result = replaying.replay(folder, rom)
    if as_json:
        say_json({"run": folder.name, "verified": not result.problem, **asdict(result)})
    elif result.problem:
        say(f"{folder.name} does not replay: {result.problem}")
    else:
        say(f"{folder.name} replays: {result.frames:,} frames give the recorded state {result.state_hash}")
    if verify and result.problem:
        raise typer.Exit(1)
