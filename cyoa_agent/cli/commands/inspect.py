"""Looking into runs, also while they play: `runs`, `show`, `ls`, `cat` and `write`."""

import sys
from dataclasses import asdict
from itertools import takewhile
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cyoa_agent.cli.options import RUNS, AsJson, Rom, RunsDir
from cyoa_agent.cli.output import Output, note, table
from cyoa_agent.cli.progress import run_output
from cyoa_agent.core.render import outcome_text
from cyoa_agent.players.scripting.check import ARMED
from cyoa_agent.runs.external import visit, write_file
from cyoa_agent.store.folder import RunFolder, list_runs
from cyoa_agent.store.reader import RunReader, RunReport, readable
from cyoa_agent.store.vfs.paths import SCRIPT, writable_path
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import price
from cyoa_agent.support.userfiles import MAX_BYTES, decode, read_text

Inner = Annotated[str, Argument(metavar="PATH", help="A path in the run's filesystem, such as /plan.md.")]


def runs(runs_dir: RunsDir = RUNS, as_json: AsJson = False) -> Output:
    """List the runs, with the most recently played one last."""

    def read(reader: RunReader) -> tuple[RunReport, dict[str, int]]:
        return reader.run_report(), reader.turns_by_model() if as_json else {}  # That reads the whole trace.

    data, rows = [], []
    for run, turns_by_model in readable(list_runs(runs_dir), read):
        data.append(run.to_json() | {"turns_by_model": turns_by_model})
        player, cost = run.model or run.player, price(run.cost_usd, run.unpriced)
        rows.append([run.run, run.status, run.turns, run.badges, run.place, player, cost])
    text = table(["run", "status", "turns", "badges", "place", "player", "cost"], rows)
    return Output(data, text if rows else f"There is no run in {runs_dir}. Start one with `cyoa play`.")


def show(
    folder: RunFolder,
    turn: Annotated[int | None, Option(metavar="N", help="Show this turn, and the player's answer.")] = None,
) -> Output:
    """Show a run's status, or one of its turns."""
    reader = RunReader(folder)
    return run_output(reader, reader.run_report()) if turn is None else _turn_output(reader, turn)


def _turn_output(reader: RunReader, number: int) -> Output:
    waiting = reader.folder.manifest().waiting
    if waiting and waiting.turn == number > reader.last().turn:
        return Output(reader.shown_json(waiting), waiting.text)
    record = reader.turn(number)
    assert record.shown
    fork = reader.folder.command("fork", "--turn", number)
    following = takewhile(lambda each: not each.shown, reader.records(record.decision + 1))
    queued = [each for each in following if each.queued]
    rest = record.model_dump(exclude={"shown", "spoken", "memory", "states", "dropped", "logs"})
    answer = {"action": record.outcome.action, "value": record.outcome.value, "fork": fork}
    rest["queued"] = [asdict(each.outcome) for each in queued]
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
    lines = [record.shown.text, "", *(f"{key}: {text}" for key, text in facts.items() if text)]
    return Output(reader.shown_json(record.shown) | answer | rest, "\n".join(lines))


def ls(folder: RunFolder, path: Inner = "/", rom: Rom = None) -> Output:
    """List a folder of a run's filesystem."""
    with visit(folder, path, rom) as filesystem:
        entries = filesystem.ls(path)
    return Output([asdict(entry) for entry in entries], "\n".join(entry.path for entry in entries))


def cat(folder: RunFolder, path: Inner, rom: Rom = None) -> Output:
    """Print a file of a run's filesystem."""
    with visit(folder, path, rom) as filesystem:
        content = filesystem.read(path) if "?" in path else filesystem.text(path)
    return Output({"path": path, "content": content}, content.removesuffix("\n"))


def write(
    folder: RunFolder,
    path: Inner,
    source: Annotated[
        Path | None, Option("--from", metavar="FILE", help="Read this file instead of standard input.")
    ] = None,
    rom: Rom = None,
) -> Output:
    """Write a file of a run's filesystem. A run that is playing gets it at its next turn."""
    folder.manifest()  # A run that cannot be opened is refused before the text is typed.
    content = read_text(source) if source else _standard_input()
    result = write_file(folder, path, content, rom)
    is_script = writable_path(path) == SCRIPT and bool(content.strip())  # An empty one is meant to disarm.
    return Output({"path": path, "result": result}, result, failed=is_script and not result.startswith(ARMED))


def _standard_input() -> str:
    if sys.stdin.isatty():
        note("Type the text, then Ctrl-D (on Windows, Ctrl-Z and Enter).")
    data = sys.stdin.buffer.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise UserError(f"standard input is longer than {MAX_BYTES:,} bytes; write a shorter file")
    return decode(data, "standard input")
