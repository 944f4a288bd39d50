"""`cyoa ls`, `cat` and `write`: the filesystem that a run's player has."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from cyoa_agent.cli.options import RUNS, AsJson, Rom, Run, RunsDir
from cyoa_agent.cli.output import note, say, say_json
from cyoa_agent.runs.file_access import visit, write_file
from cyoa_agent.store.folder import find_run
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.userfiles import MAX_BYTES, decode, read_text

commands = typer.Typer()

Inner = Annotated[str, Argument(metavar="PATH", help="A path in the run's filesystem, such as /plan.md.")]


@commands.command()
def ls(
    run: Run, path: Inner = "/", rom: Rom = None, runs_dir: RunsDir = RUNS, as_json: AsJson = False
) -> None:
    """List a folder of a run's filesystem."""
    with visit(find_run(run, runs_dir), path, rom) as filesystem:
        entries = filesystem.ls(path)
    if as_json:
        say_json([asdict(entry) for entry in entries])
    elif entries:
        say("\n".join(entry.path for entry in entries))


@commands.command()
def cat(run: Run, path: Inner, rom: Rom = None, runs_dir: RunsDir = RUNS, as_json: AsJson = False) -> None:
    """Print a file of a run's filesystem."""
    with visit(find_run(run, runs_dir), path, rom) as filesystem:
        content = filesystem.read(path) if "?" in path else filesystem.text(path)
    if as_json:
        say_json({"path": path, "content": content})
    else:
        say(content.removesuffix("\n"))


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
    if as_json:
        say_json({"path": path, "result": result})
    else:
        say(result)


def _standard_input() -> str:
    if sys.stdin.isatty():
        note("Type the text, then Ctrl-D (on Windows, Ctrl-Z and Enter).")
    data = sys.stdin.buffer.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise UserError(f"standard input is longer than {MAX_BYTES:,} bytes; write a shorter file")
    return decode(data, "standard input")
