"""`cyoa serve` and `cyoa story`."""

import logging
import time
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from cyoa_agent.cartridge import load_cartridge
from cyoa_agent.cli.options import RUNS, AsJson, Rom, Run, RunsDir
from cyoa_agent.cli.output import note, say, say_json
from cyoa_agent.cli.output_file import write_output
from cyoa_agent.cli.viewer_process import HOST, PORT
from cyoa_agent.runner.checkpoints import find_cartridge
from cyoa_agent.store.folder import find_run
from cyoa_agent.store.reader import RunReader
from cyoa_agent.support.errors import UserError
from cyoa_agent.web.server import ViewerServer, lower_priority
from cyoa_agent.web.story import story_page

SECONDS_BETWEEN_LINES = 5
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


@commands.command()
def story(
    run: Run,
    out: Annotated[Path | None, Option(metavar="FILE", help="Default: RUN-story.html.")] = None,
    rom: Rom = None,
    runs_dir: RunsDir = RUNS,
    as_json: AsJson = False,
) -> None:
    """Write a run's highlights as one HTML page, with screenshots and the player's own words."""
    folder = find_run(run, runs_dir)
    try:
        cartridge = find_cartridge(folder.manifest().cartridge, rom)
    except UserError as error:
        if rom:
            raise
        cartridge = None
        note(f"The story has no pictures: {error}")
    printed = time.monotonic()

    def progress(done: int, count: int) -> None:
        nonlocal printed
        if time.monotonic() - printed > SECONDS_BETWEEN_LINES:
            printed = time.monotonic()
            note(f"Picture {done} of {count}")

    def write(draft: Path) -> None:
        draft.write_bytes(story_page(RunReader(folder), cartridge, progress).encode("utf-8", "replace"))

    default = Path(f"{folder.name}-story.html")
    path = write_output(out or default, (".html", ".htm"), write, may_replace=bool(out) or _is_story)
    if as_json:
        say_json({"run": folder.name, "path": str(path.absolute())})
    else:
        say(f"Wrote {path}")


def _is_story(path: Path) -> bool:
    """Whether the page has the head that every release has given a story."""
    with path.open("rb") as file:
        head = file.read(2000)
    return b"<title>The story of " in head and b"default-src 'none'" in head
