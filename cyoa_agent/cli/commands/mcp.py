"""`cyoa mcp`: let any MCP client play a run."""

from typing import Annotated

import typer
from typer import Argument, Option

from cyoa_agent.cli.commands.play import Script, Until
from cyoa_agent.cli.options import RUNS, Rom, RunsDir
from cyoa_agent.cli.output import note
from cyoa_agent.remote.external import ExternalGame
from cyoa_agent.remote.mcp_server import serve
from cyoa_agent.runner.create import create_run
from cyoa_agent.runner.settings import RunOverrides
from cyoa_agent.store.folder import check_name, find_run
from cyoa_agent.support.errors import UserError

commands = typer.Typer()


@commands.command()
def mcp(
    run: Annotated[str | None, Argument(metavar="[RUN]", help="An external run to continue.")] = None,
    name: Annotated[
        str | None,
        Option("--name", metavar="NAME", help="Continue the run with this name, or start it. Default: mcp."),
    ] = None,
    rom: Rom = None,
    seed: Annotated[int | None, Option(help="Varies a new game's random numbers. Default: 1.")] = None,
    script: Script = None,
    until: Until = None,
    runs_dir: RunsDir = RUNS,
) -> None:
    """Serve the player's tools over MCP on standard input and output. Needs no API key.

    A client restarts its servers each time, so --seed, --script and --until apply only to a new run.
    """
    if run and any(option is not None for option in (name, seed, script, until)):
        raise UserError("--name, --seed, --script and --until start a run; give those or RUN, not both")
    name = check_name(name or "mcp")
    if run or (runs_dir.expanduser() / name).exists():
        folder = find_run(run or name, runs_dir)
    else:
        overrides = RunOverrides.parse(
            rom=rom, player="external", script=script, until=until, name=name, seed=seed
        )
        folder = create_run(runs_dir, overrides)
    with ExternalGame(folder, rom) as game:
        note(f"Serving {folder.path} over MCP")
        serve(game)
