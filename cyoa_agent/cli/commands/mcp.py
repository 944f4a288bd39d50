"""`cyoa mcp`: let any MCP client play a run."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from cyoa_agent.cli.options import RUNS, RunsDir, run_options
from cyoa_agent.cli.output import note
from cyoa_agent.cli.viewer_process import serving
from cyoa_agent.players.scripting.install import read_script
from cyoa_agent.runs import mcp_server
from cyoa_agent.runs.checkpoints import find_cartridge
from cyoa_agent.runs.create import create_run
from cyoa_agent.runs.external import check_external, expect_client
from cyoa_agent.runs.mcp_tools import ToolHandler
from cyoa_agent.runs.spec import NONE, RunSpec
from cyoa_agent.store.folder import RunFolder, check_name, find_run
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.vfs.paths import SCRIPT
from cyoa_agent.support.errors import UserError

commands = typer.Typer()


@commands.command()
@run_options("mcp")
def mcp(
    run: Annotated[str | None, Argument(metavar="[RUN]", help="An external run to continue.")] = None,
    *,
    spec: RunSpec,
    serve: Annotated[bool, Option("--serve", help="Serve the viewer too.")] = False,
    runs_dir: RunsDir = RUNS,
) -> None:
    """Serve the player's tools over MCP on standard input and output. Needs no API key.

    A client restarts its servers, so the options may be given again for a run that exists.

    --until and --max-turns then change it, and the others must be the ones that it has.
    """
    if run and spec.name is not None:
        raise UserError("RUN and --name both name the run; give one of them")
    folder = find_run(run, runs_dir) if run else _named_run(check_name(spec.name or "mcp"), runs_dir, spec)
    check_external(folder)
    find_cartridge(folder.manifest().cartridge, spec.rom)
    _check_options(folder, spec)
    changes = spec.only("until", "max_turns")
    expect_client(folder)
    with serving(folder, spec.rom, linger=False) if serve else nullcontext() as url:
        note(f"Serving {folder.path} over MCP")
        mcp_server.serve(ToolHandler(folder, spec.rom, changes if changes.model_fields_set else None), url)


def _named_run(name: str, runs_dir: Path, spec: RunSpec) -> RunFolder:
    path = runs_dir.expanduser() / name
    if not path.exists():
        try:
            return create_run(runs_dir, spec | RunSpec.parse(player="external", name=name))
        except UserError:
            if not path.exists():  # Otherwise a second server has just made it.
                raise
    return find_run(name, runs_dir)


def _check_options(folder: RunFolder, given: RunSpec) -> None:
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
