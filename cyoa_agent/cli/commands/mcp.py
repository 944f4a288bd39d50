"""`cyoa mcp`: let any MCP client play a run."""

from collections.abc import Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from cyoa_agent.cli.commands.play import MaxTurns, Script, Until
from cyoa_agent.cli.options import RUNS, Rom, RunsDir
from cyoa_agent.cli.output import note
from cyoa_agent.cli.viewer_process import serving
from cyoa_agent.remote import mcp_server
from cyoa_agent.remote.external import check_external, expect_client
from cyoa_agent.remote.mcp_tools import ToolHandler
from cyoa_agent.runner.checkpoints import find_cartridge
from cyoa_agent.runner.create import create_run
from cyoa_agent.runner.settings import RunOverrides
from cyoa_agent.store.folder import RunFolder, check_name, find_run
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
    max_turns: MaxTurns = None,
    serve: Annotated[bool, Option("--serve", help="Serve the viewer too.")] = False,
    runs_dir: RunsDir = RUNS,
) -> None:
    """Serve the player's tools over MCP on standard input and output. Needs no API key.

    A client restarts its servers each time, so --seed, --script and --until apply only to a new run.
    """
    if run and any(option is not None for option in (name, seed, script, until)):
        raise UserError("--name, --seed, --script and --until start a run; give those or RUN, not both")
    changes = RunOverrides.parse(max_turns=max_turns)
    if run:
        folder = find_run(run, runs_dir)
    else:
        new = {"rom": rom, "script": script, "until": until, "seed": seed, "max_turns": max_turns}
        folder = _named_run(check_name(name or "mcp"), runs_dir, new)
    check_external(folder)
    find_cartridge(folder.manifest().cartridge, rom)
    expect_client(folder)
    with serving(folder, rom, linger=False) if serve else nullcontext() as url:
        note(f"Serving {folder.path} over MCP")
        mcp_server.serve(ToolHandler(folder, rom, None if max_turns is None else changes), url)


def _named_run(name: str, runs_dir: Path, options: Mapping[str, object]) -> RunFolder:
    path = runs_dir.expanduser() / name
    if not path.exists():
        try:
            return create_run(runs_dir, RunOverrides.parse(player="external", name=name, **options))
        except UserError:
            if not path.exists():  # Otherwise a second server has just made it.
                raise
    return find_run(name, runs_dir)
