"""`cyoa replay`."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from cyoa_agent.cli.options import RUNS, AsJson, Rom, Run, RunsDir
from cyoa_agent.cli.output import say, say_json
from cyoa_agent.reports.replay import replay
from cyoa_agent.store import archive
from cyoa_agent.store.folder import RunFolder, find_run

commands = typer.Typer()


@commands.command("replay")
def replay_command(
    run: Run,
    verify: Annotated[bool, Option("--verify", help="Exit 1 if the state differs from the record.")] = False,
    rom: Rom = None,
    runs_dir: RunsDir = RUNS,
    as_json: AsJson = False,
) -> None:
    """Replay the buttons of a run, or of an exported archive, from power-on in a bare emulator."""
    with _run_or_archive(run, runs_dir) as folder:
        result = replay(folder, rom)
    if as_json:
        say_json({"run": folder.name, "verified": not result.problem, **asdict(result)})
    elif result.problem:
        say(f"{folder.name} does not replay: {result.problem}")
    else:
        say(f"{folder.name} replays: {result.frames:,} frames give the recorded state {result.state_hash}")
    if verify and result.problem:
        raise typer.Exit(1)


@contextmanager
def _run_or_archive(word: str, runs_dir: Path) -> Iterator[RunFolder]:
    if archive.is_archive(word) and not (runs_dir / word).is_dir():
        with archive.unpacked(Path(word).expanduser()) as folder:
            yield folder
    else:
        yield find_run(word, runs_dir)
