"""`cyoa batch`."""

from pathlib import Path
from typing import Annotated

import typer

from cyoa_agent.batch.scheduler import play_plan
from cyoa_agent.batch.spec import read_batch
from cyoa_agent.cli.commands.play import Escalate
from cyoa_agent.cli.options import RUNS, AsJson, RunsDir
from cyoa_agent.cli.output import note, say, say_json, say_table
from cyoa_agent.store.stop import StopReason
from cyoa_agent.support.formatting import dollars, price
from cyoa_agent.support.terminal import command_line

commands = typer.Typer()


@commands.command()
def batch(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="YAML with models, seeds and a budget.")],
    escalate: Escalate = None,
    runs_dir: RunsDir = RUNS,
    as_json: AsJson = False,
) -> None:
    """Play models and seeds in parallel under one budget. Run it again to resume."""
    planned = read_batch(file, runs_dir.expanduser(), escalate)
    played = play_plan(planned)
    reports, cost = played.reports, played.cost_usd
    if as_json:
        say_json({"batch": planned.name, "budget": planned.budget, "cost_usd": cost, "runs": reports})
    else:
        unpriced = sum(report.get("unpriced", 0) for report in reports)
        keys = ("run", "status", "turns", "badges")
        rows = ([*map(r.get, keys), price(r["cost_usd"], r.get("unpriced", 0)), r["reason"]] for r in reports)
        say_table([*keys, "cost", "reason"], rows)
        say(f"{price(cost, unpriced)} of {dollars(planned.budget)} spent.")
    if any(report["status"] == "paused" for report in reports):
        elsewhere = () if runs_dir == RUNS else ("--runs-dir", runs_dir)
        again = command_line(
            "cyoa", "batch", file, *(("--escalate", escalate) if escalate else ()), *elsewhere
        )
        note(f"To continue, raise any limit in the file that was reached, then run: {again}")
    failures = (StopReason.STUCK, StopReason.CRASH, StopReason.NOT_STARTED)
    if any(run.stop_reason() in failures for run in planned.runs):
        raise typer.Exit(1)
