"""`cyoa compare`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from cyoa_agent.cli.options import RUNS, AsJson, RunsDir
from cyoa_agent.cli.output import note, say, say_json, say_table
from cyoa_agent.cli.output_file import write_output
from cyoa_agent.experiments.csv_tables import TABLES
from cyoa_agent.reports.compare import AT_MILESTONE, HEADS, Comparison, cells, compare, compare_readable
from cyoa_agent.store.folder import find_run, list_runs
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import find

CHART_SUFFIXES = (".png", ".svg", ".pdf")
commands = typer.Typer()


@commands.command("compare")
def compare_command(
    runs: Annotated[list[str] | None, Argument(metavar="[RUN]...", help="Default: every run.")] = None,
    table: Annotated[
        str | None, Option(metavar="runs|turns", help="Print a tidy CSV table, with a row for each of these.")
    ] = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="Write the CSV to this file instead.")] = None,
    chart: Annotated[Path | None, Option(metavar="FILE", help="Draw a chart: .png, .svg or .pdf.")] = None,
    runs_dir: RunsDir = RUNS,
    as_json: AsJson = False,
) -> None:
    """Compare runs, and summarize each group of runs that were played alike."""
    if table and as_json and not out:
        raise UserError("--table and --json both print to standard output; give one of them")
    if table is not None and not (table := find(table, TABLES)):
        raise UserError(f"--table needs one of {', '.join(TABLES)}")
    if out and not table:
        raise UserError("--out is where a table goes; give --table runs or --table turns too")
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
    text = TABLES[table](comparison) if table else ""
    if out:
        write_output(out, [".csv"], lambda draft: draft.write_text(text, "utf-8-sig"))
        note(f"Wrote {out}")
    if as_json:
        say_json(comparison.to_json())
    elif table and not out:
        say(text.removesuffix("\n"))
    else:
        say_comparison(comparison)


def _write_chart(comparison: Comparison, path: Path) -> None:
    suffix = path.suffix.lower()
    if suffix not in CHART_SUFFIXES:
        raise UserError(f"--chart cannot write {path.name!r}; end its name in .png, .svg or .pdf")
    from cyoa_agent.reports.charts import chart  # Matplotlib is slow to import.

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
            ([r.run, comparison.name_of(r), r.status, *cells(r.figures)] for r in runs),
        )
        say("")
        say_table(
            ["mean (range) of", "finished", *heads],
            ([m.label, f"{m.finished} of {m.runs}", *comparison.cells(m)] for m in models),
        )
        if reached := [name for name in milestones if any(name in model.milestones for model in models)]:
            say("")
            rows = ([name, *(comparison.milestone_cell(model, name) for model in models)] for name in reached)
            say_table(["mean to", *(model.label for model in models)], rows)
