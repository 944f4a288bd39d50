"""`cyoa bench` and `cyoa soak`."""

import os
from typing import Annotated

import typer
from typer import Option

from cyoa_agent.cli.options import RUNS, AsJson, Rom, RunsDir
from cyoa_agent.cli.output import note, say, say_json, say_table
from cyoa_agent.support.errors import UserError

commands = typer.Typer()
Seed = Annotated[int, Option(help="The walkthrough's seed.")]


@commands.command()
def bench(
    rom: Rom = None,
    seed: Seed = 1,
    until: Annotated[str | None, Option(metavar="MILESTONE", help="Default: the whole game.")] = None,
    pairs: Annotated[int, Option(min=1, help="Runs and replays, in turn; the median is reported.")] = 3,
    runs_dir: Annotated[str, Option(hidden=True)] = "",  # Every command takes it; this one keeps no run.
    as_json: AsJson = False,
) -> None:
    """Time the walkthrough beside a bare replay of its buttons."""
    from cyoa_agent.devtools.bench import bench as measure

    report = measure(rom, seed, until, pairs, note)
    if as_json:
        say_json(report)
    else:
        say_table(["figure", "value"], report.items())


@commands.command()
def soak(
    run: Annotated[str | None, Option("--run", metavar="RUN", help="Default: a new walkthrough.")] = None,
    rom: Rom = None,
    seed: Seed = 1,
    decisions: Annotated[int, Option(min=1, help="In all, not counting a script's.")] = 50_000,
    states: Annotated[int | None, Option(min=1, help="Default: one for each map.")] = None,
    jobs: Annotated[int | None, Option(min=1, help="Processes. Default: one for each core.")] = None,
    runs_dir: RunsDir = RUNS,
    as_json: AsJson = False,
) -> None:
    """Look for faults: play `random` and `greedy` from states along a run. Exits 1 if it finds one."""
    from cyoa_agent.devtools import soak as soaking
    from cyoa_agent.store.folder import find_run

    if run is None:
        note("Playing the walkthrough, for states to start from.")
    parent = find_run(run, runs_dir) if run else soaking.walk_through(runs_dir, rom, seed)
    starts = soaking.states_of(parent, states)
    if not starts:
        raise UserError(f"{parent.name} has no overworld turn to start from; give a longer run")
    report = soaking.soak(parent, starts, decisions, jobs or os.cpu_count() or 1, rom, note)
    if as_json:
        say_json(report)
    else:
        say_table(
            ["verb", "chosen", "failed"], ([verb, *row.values()] for verb, row in report["verbs"].items())
        )
        say(
            f"{report['decisions']:,} decisions from {len(starts)} states, "
            f"{report['kinds'].get('overworld', 0):,} in the overworld: {report['failed_actions']} failed, "
            f"{report['stalls']} stalls, {report['crashes']} crashes."
        )
    if report["faults"]:
        note("The runs that met a fault are kept; `cyoa fork RUN --turn N` returns to one.")
        raise typer.Exit(1)
