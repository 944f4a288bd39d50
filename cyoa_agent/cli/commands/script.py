"""`cyoa script`: testing and comparing battle scripts."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from battle_sandbox import host
from battle_sandbox.host import EXAMPLES, Sandbox
from cyoa_agent.cli.commands.serve import serving
from cyoa_agent.cli.options import RUNS, AsJson, Cluster, Rom, RunsDir
from cyoa_agent.cli.output import note, say, say_json
from cyoa_agent.players.scripting.check import check, first_error, read_script
from cyoa_agent.store.folder import find_run
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import find

commands = typer.Typer()
script = typer.Typer(help="Test and compare battle scripts.", rich_markup_mode=None)
commands.add_typer(script, name="script")

_FILE = "A script, or an example's name: simple, champion, catcher or elite-four."


@script.command()
def test(file: Annotated[str, typer.Argument(metavar="FILE", help=_FILE)], as_json: AsJson = False) -> None:
    """Test a script on synthetic battles. Exits 0 if a run would arm (use) it, and 1 if not."""
    source = read_script(file)
    with Sandbox() as sandbox:
        report = check(source, sandbox)
    if as_json:
        say_json(report.to_json())
    else:
        say(report.text(printed=True))
        say("The script would be armed." if report.passed else "The script would not be armed.")
    if not report.passed:
        raise typer.Exit(1)


@script.command()
def example(
    name: Annotated[str, typer.Argument(help="simple, champion, catcher or elite-four.")] = "simple",
) -> None:
    """Print an example script, to start your own from."""
    known = find(name, EXAMPLES)
    if known is None:
        raise UserError(f"there is no example {name!r}; use one of {', '.join(EXAMPLES)}")
    say(host.example(known).rstrip())


@script.command(short_help="Rank scripts in the gauntlet, or in a run's trainer battles.")
def bench(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help=_FILE)],
    battle: Annotated[
        list[str] | None, Option(metavar="NAME", help="Only this battle, such as Lance. Repeatable.")
    ] = None,
    party: Annotated[
        list[str] | None, Option(metavar="NAME", help="Only this party, such as fire. Repeatable.")
    ] = None,
    seeds: Annotated[
        int | None,
        Option(min=1, max=1000, help="Times to fight each. Default: 1 in the whole gauntlet, otherwise 3."),
    ] = None,
    first_seed: Annotated[int, Option(min=1, max=1000, help="To check a tuned script on fresh luck.")] = 1,
    run: Annotated[
        str | None, Option("--run", metavar="RUN", help="Fight this run's battles instead.")
    ] = None,
    last: Annotated[int | None, Option(min=1, help="With --run: only this many of the latest.")] = None,
    bosses: Annotated[bool, Option("--bosses", help="With --run: only those against bosses.")] = False,
    losses: Annotated[
        Path | None, Option(metavar="DIR", help="Where losses are kept. Default: losses, beside the runs.")
    ] = None,
    jobs: Annotated[int | None, Option(min=1, help="Processes. Default: one for each processor.")] = None,
    cluster: Cluster = None,
    rom: Rom = None,
    runs_dir: RunsDir = RUNS,
    as_json: AsJson = False,
) -> None:
    """Fight every boss of the game with each script and several parties, and rank the scripts."""
    from cyoa_agent.cli import script_bench
    from cyoa_agent.experiments.workers import open_workers

    scripts = {file: _for_bench(file) for file in files}
    if run is not None and party:
        raise UserError("a run's battles have its own party; leave out --party or --run")
    if run is None and last:
        raise UserError("--last picks from a run's battles; give --run too, or pick with --battle")
    with open_workers(runs_dir.expanduser(), jobs, cluster) as workers:
        if run is None:
            course = script_bench.gauntlet_course(rom, battle or [], party or [], workers)
        else:
            course = script_bench.run_course(find_run(run, runs_dir), rom, battle or [], bosses, last)
        count = seeds or (1 if run is None and not battle and len(course.starts) > 20 else 3)
        folder = losses.expanduser() if losses else runs_dir.expanduser().parent / "losses"
        script_bench.bench(course, scripts, range(first_seed, first_seed + count), folder, workers, as_json)


@script.command(short_help="Watch a fight that the bench lost.")
def replay(
    report: Annotated[Path, typer.Argument(metavar="REPORT", help="A loss that `script bench` kept.")],
    serve: Annotated[bool, Option(help="Show it in the viewer, until Ctrl-C.")] = True,
    rom: Rom = None,
) -> None:
    """Fight a kept loss again, blow for blow, as a run beside its report."""
    from cyoa_agent.experiments.fights import replay_loss

    folder = replay_loss(report, rom)
    say(f"The fight went as it did before, and is now the run {folder.path}")
    if serve:
        with serving(folder, rom):
            pass


def _for_bench(file: str) -> str:
    """Read a script. One that fails its test still competes, unless it always raises or hits a limit."""
    source = read_script(file)
    with Sandbox() as sandbox:
        report = check(source, sandbox)
    if report.verdict == "stopped" or all(played.error for played in report.played):
        raise UserError(f"{file} cannot fight ({first_error(report)}); find out why with `cyoa script test`")
    if not report.passed:
        note(f"{file} would not be armed in a run: {first_error(report)}")
    return source
