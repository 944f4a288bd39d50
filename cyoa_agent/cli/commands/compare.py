"""`cyoa compare`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from cyoa_agent.analysis.compare import (
    AT_MILESTONE,
    HEADS,
    Comparison,
    cells,
    compare,
    compare_readable,
    milestone_cell,
)
from cyoa_agent.cli.options import RUNS, AsJson, RunsDir
from cyoa_agent.cli.output import note, say, say_json, say_table
from cyoa_agent.cli.output_file import write_output
from cyoa_agent.store.folder import find_run, list_runs
from cyoa_agent.support.errors import UserError

CHART_SUFFIXES = (".png", ".svg", ".pdf")
commands = typer.Typer()


@commands.command("compare")
def compare_command(
    runs: Annotated[list[str] | None, Argument(metavar="[RUN]...", help="Default: every run.")] = None,
    as_csv: Annotated[bool, Option("--csv", help="Print CSV on standard output.")] = False,
    chart: Annotated[Path | None, Option(metavar="FILE", help="Draw a chart: .png, .svg or .pdf.")] = None,
    runs_dir: RunsDir = RUNS,
    as_json: AsJson = False,
) -> None:
    """Compare runs, and show the means of each model or baseline that played them."""
    if as_csv and as_json:
        raise UserError("--csv and --json both print to standard output; give one of them")
    if runs:
        folders = {folder.path.resolve(): folder for folder in (find_run(run, runs_dir) for run in runs)}
        comparison = compare(folders.values())
    else:
        comparison = compare_readable(list_runs(runs_dir))
    if not comparison.runs:
        raise UserError(f"there is no run in {runs_dir}; start one with `cyoa play`, or give --runs-dir")
    if chart:
        _write_chart(comparison, chart)
        note(f"Drew {chart}")
    if as_json:
        say_json(comparison.to_json())
    elif as_csv:
        say(comparison.to_csv().removesuffix("\n"))
    else:
        say_comparison(comparison)


def _write_chart(comparison: Comparison, path: Path) -> None:
    suffix = path.suffix.lower()
    if suffix not in CHART_SUFFIXES:
        raise UserError(f"--chart cannot write {path.name!r}; end its name in .png, .svg or .pdf")
    from cyoa_agent.analysis.charts import chart  # Matplotlib is slow to import.

    picture = chart(comparison, list(comparison.milestones), list(AT_MILESTONE), suffix[1:])
    write_output(path, CHART_SUFFIXES, lambda draft: draft.write_bytes(picture))


def say_comparison(comparison: Comparison) -> None:
    heads = [head.lower() for head in HEADS]
    for number, (cartridge, milestones) in enumerate(comparison.milestones.items()):
        runs = [run for run in comparison.runs if run.cartridge == cartridge]
        models = [model for model in comparison.models if model.cartridge == cartridge]
        if number:
            say("")
        say(f"{comparison.titles[cartridge]}\n")
        say_table(
            ["run", "player", "status", *heads],
            ([r.run, r.player, r.status, *cells(r.figures)] for r in runs),
        )
        say("")
        say_table(["mean of", "runs", *heads], ([m.label, m.runs, *cells(m.figures)] for m in models))
        if reached := [name for name in milestones if any(name in model.milestones for model in models)]:
            say("")
            rows = ([name, *(milestone_cell(model, name) for model in models)] for name in reached)
            say_table(["mean to", *(model.label for model in models)], rows)
