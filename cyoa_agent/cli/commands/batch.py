"""`cyoa batch`."""

from pathlib import Path
from typing import Annotated

import typer

from cyoa_agent.cli.options import RUNS, AsJson, Cluster, RunsDir, run_options
from cyoa_agent.cli.output import note, say, say_json, say_table
from cyoa_agent.experiments.plan import read_batch
from cyoa_agent.experiments.scheduler import is_cost_known, play_plan, total_spent
from cyoa_agent.runs.spec import RunSpec
from cyoa_agent.store.stop import StopReason
from cyoa_agent.support.formatting import command_line, dollars, price

commands = typer.Typer()


@commands.command()
@run_options("batch")
def batch(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="YAML with models, seeds and a budget.")],
    spec: RunSpec,
    cluster: Cluster = None,
    runs_dir: RunsDir = RUNS,
    as_json: AsJson = False,
) -> None:
    """Play models and seeds in parallel under one budget. Run it again to resume."""
    planned = read_batch(file, runs_dir.expanduser(), spec, cluster is not None)
    played = play_plan(planned, cluster)
    reports, budget = played.reports, planned.batch.budget
    if as_json:
        say_json(
            {
                "batch": planned.name,
                "budget": budget,
                "cost_usd": float(sum(report["cost_usd"] for report in reports)),
                "cost_known": all(map(is_cost_known, reports)),
                "lost_usd": played.lost_usd,
                "runs": reports,
            }
        )
    else:
        keys = ("run", "status", "turns", "badges")
        rows = ([*map(r.get, keys), price(r["cost_usd"], not is_cost_known(r)), r["reason"]] for r in reports)
        say_table([*keys, "cost", "reason"], rows)
        say(f"{total_spent(reports)}; the budget is {dollars(budget)}.")
    if played.lost_usd:
        note(f"Lost workers may have spent {dollars(played.lost_usd)} more, which counts against the budget.")
    if any(report["status"] == "paused" and report["run"] not in played.faults for report in reports):
        given = spec.as_typed() | {"cluster": cluster, "runs-dir": runs_dir != RUNS and str(runs_dir)}
        words = (word for name, value in given.items() if value for word in (f"--{name}", value))
        again = command_line("cyoa", "batch", file, *words)
        note(f"To continue, raise any limit in the file that was reached, then run: {again}")
    failures = (StopReason.STUCK, StopReason.CRASH, StopReason.PLAYER_ERROR, StopReason.NOT_STARTED)
    if played.faults or any((stop := run.stop()) and stop.reason in failures for run in planned.runs):
        raise typer.Exit(1)
