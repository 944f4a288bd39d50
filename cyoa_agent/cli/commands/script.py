"""`cyoa script`: testing and comparing battle scripts."""

from dataclasses import asdict
from typing import Annotated

import typer

from battle_sandbox import shipped
from battle_sandbox.host.process import Sandbox
from cyoa_agent.analysis import script_bench
from cyoa_agent.cli.options import RUNS, AsJson, Rom, RunsDir
from cyoa_agent.cli.output import note, say, say_json, say_table
from cyoa_agent.players.scripting.check import check
from cyoa_agent.players.scripting.install import first_error, read_script
from cyoa_agent.runner.checkpoints import find_cartridge
from cyoa_agent.store.folder import find_run
from cyoa_agent.store.reader import RunReader
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import find

commands = typer.Typer()
script = typer.Typer(help="Test and compare battle scripts.", rich_markup_mode=None)
commands.add_typer(script, name="script")

_FILE = "A script, or an example's name: simple, catcher or elite-four."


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
def example(name: Annotated[str, typer.Argument(help="simple, catcher or elite-four.")] = "simple") -> None:
    """Print an example script, to start your own from."""
    known = find(name, shipped.EXAMPLES)
    if known is None:
        raise UserError(f"there is no example {name!r}; use one of {', '.join(shipped.EXAMPLES)}")
    say(shipped.example(known).rstrip())


@script.command(short_help="Rank scripts on a run's trainer battles.")
def bench(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help=_FILE)],
    run: Annotated[str, typer.Option("--run", metavar="RUN", help="The run whose battles to fight again.")],
    seeds: Annotated[int, typer.Option(min=1, max=1000, help="How many times to fight each battle.")] = 3,
    last: Annotated[int | None, typer.Option(min=1, help="Use only this many of the latest battles.")] = None,
    bosses: Annotated[bool, typer.Option("--bosses", help="Only the battles against bosses.")] = False,
    rom: Rom = None,
    runs_dir: RunsDir = RUNS,
    as_json: AsJson = False,
) -> None:
    """Fight a run's trainer battles again with each script, and rank the scripts."""
    scripts = {file: _for_bench(file) for file in files}
    reader = RunReader(find_run(run, runs_dir))
    battles = [
        recorded for recorded in script_bench.trainer_battles(reader) if recorded.battle.boss or not bosses
    ]
    battles = battles[-last:] if last else battles
    if not battles:
        kind = "boss" if bosses else "trainer"
        raise UserError(
            f"{reader.folder.name} has finished no {kind} battle; play further or give another run"
        )

    def announce(recorded: script_bench.RecordedBattle) -> None:
        note(f"Battle {battles.index(recorded) + 1} of {len(battles)}: {recorded.battle.opponent}")

    cartridge = find_cartridge(reader.folder.manifest().cartridge, rom)
    scores = script_bench.bench(reader, cartridge, battles, scripts, seeds, announce)
    if as_json:
        ranked = [{"rank": rank, **asdict(score)} for rank, score in enumerate(scores, 1)]
        say_json({"run": reader.folder.name, "battles": len(battles), "seeds": seeds, "scripts": ranked})
        return
    say_table(
        ("script", "wins", "faints", "items used", "asks", "errors", "decisions"),
        [
            (s.script, f"{s.wins}/{s.battles}", s.faints, s.items_used, s.asks, s.errors, s.decisions)
            for s in scores
        ],
    )
    for score in scores:
        if score.first_error:
            say(f"{score.script}: {score.first_error}")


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
