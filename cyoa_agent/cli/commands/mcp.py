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
from cyoa_agent.players.scripting.install import read_script
from cyoa_agent.runs import mcp_server
from cyoa_agent.runs.checkpoints import find_cartridge
from cyoa_agent.runs.create import create_run
from cyoa_agent.runs.external import check_external, expect_client
from cyoa_agent.runs.mcp_tools import ToolHandler
from cyoa_agent.runs.settings import NONE, RunOverrides
from cyoa_agent.store.folder import RunFolder, check_name, find_run
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.vfs.paths import SCRIPT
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
    assist: Annotated[
        str | None, Option(metavar="LEVEL", help="menu (the default), navigator or buttons.")
    ] = None,
    script: Script = None,
    until: Until = None,
    max_turns: MaxTurns = None,
    serve: Annotated[bool, Option("--serve", help="Serve the viewer too.")] = False,
    runs_dir: RunsDir = RUNS,
) -> None:
    """Serve the player's tools over MCP on standard input and output. Needs no API key.

    A client restarts its servers, so the options may be given again for a run that exists.

    --until and --max-turns then change it, and the others must be the ones that it has.
    """
    if run and name is not None:
        raise UserError("RUN and --name both name the run; give one of them")
    limits = {"until": until, "max_turns": max_turns}
    start = {"seed": seed, "assist": assist, "script": script}
    if run:
        folder = find_run(run, runs_dir)
    else:
        folder = _named_run(check_name(name or "mcp"), runs_dir, {"rom": rom, **start, **limits})
    check_external(folder)
    find_cartridge(folder.manifest().cartridge, rom)
    _check_options(folder, RunOverrides.parse(**start, **limits))
    changes = RunOverrides.parse(**limits)
    expect_client(folder)
    with serving(folder, rom, linger=False) if serve else nullcontext() as url:
        note(f"Serving {folder.path} over MCP")
        mcp_server.serve(ToolHandler(folder, rom, changes if changes.model_fields_set else None), url)


def _named_run(name: str, runs_dir: Path, options: Mapping[str, object]) -> RunFolder:
    path = runs_dir.expanduser() / name
    if not path.exists():
        try:
            return create_run(runs_dir, RunOverrides.parse(player="external", name=name, **options))
        except UserError:
            if not path.exists():  # Otherwise a second server has just made it.
                raise
    return find_run(name, runs_dir)


def _check_options(folder: RunFolder, given: RunOverrides) -> None:
    """Raise `UserError` if the run was started with other options."""
    manifest = folder.manifest()
    wanted = given.apply(manifest.settings, manifest.cartridge)
    for option in ("seed", "assist"):
        if (has := getattr(manifest.settings, option)) != getattr(wanted, option):
            raise UserError(
                f"the run {folder.name} has --{option} {has}; give that, or start another run with --name"
            )
    if given.script is None:
        return
    # The player may have rewritten the script since, and a restart of the server must not undo that.
    writes = RunReader(folder).file_writes()
    scripts = ["", *(each["content"] for each in writes if (each["path"], each["by"]) == (SCRIPT, "option"))]
    if scripts[-1] != ("" if given.script.strip().lower() == NONE else read_script(given.script)):
        command = folder.command("resume", "--script", given.script)
        raise UserError(
            f"the run {folder.name} was not given this --script; give it with `{command}`, "
            "or start another run with --name"
        )
