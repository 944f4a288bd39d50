"""`cyoa serve`."""

import logging
from typing import Annotated

import typer
from typer import Option

from cyoa_agent.cli.options import RUNS, Rom, RunsDir
from cyoa_agent.cli.output import note, say
from cyoa_agent.cli.viewer_process import HOST, PORT
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.web.app import ViewerServer, lower_priority

commands = typer.Typer()


@commands.command()
def serve(
    host: Annotated[str, Option(envvar="CYOA_HOST", help="0.0.0.0 serves other machines too.")] = HOST,
    port: Annotated[int, Option(envvar="CYOA_PORT", min=0, max=65535, help="0 picks a free one.")] = PORT,
    rom: Rom = None,
    runs_dir: RunsDir = RUNS,
) -> None:
    """Watch, search and compare runs in a browser. Prints the address."""
    if rom:
        load_cartridge(rom)
    viewer = ViewerServer(runs_dir, host, port, rom)
    lower_priority()
    say(viewer.url)
    note(f"Showing the runs in {runs_dir}. Ctrl-C stops.")
    if not viewer.is_local:
        note("Anyone who can reach this machine can read them: there is no password.")
    logging.getLogger("cyoa_agent").setLevel(logging.WARNING)  # Or each page would name each damaged run.
    viewer.run()
