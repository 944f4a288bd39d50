"""`cyoa serve`, the same viewer beside `--serve`, and `cyoa story`."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from cyoa_agent.cli.options import RUNS, AsJson, Rom, Run, RunsDir
from cyoa_agent.cli.output import note, say, say_json
from cyoa_agent.support.errors import UserError

if TYPE_CHECKING:
    from cyoa_agent.store.folder import RunFolder

HOST, PORT = "127.0.0.1", 8151
SECONDS_BETWEEN_LINES = 5
Serve = Annotated[bool, Option("--serve", help="Serve the viewer too, until Ctrl-C.")]
commands = typer.Typer()


@commands.command()
def serve(
    host: Annotated[str, Option(envvar="CYOA_HOST", help="0.0.0.0 lets other machines in.")] = HOST,
    port: Annotated[int, Option(envvar="CYOA_PORT", min=0, max=65535, help="0 picks a free one.")] = PORT,
    rom: Rom = None,
    runs_dir: RunsDir = RUNS,
) -> None:
    """Watch, search and compare runs in a browser. Prints the address."""
    from cyoa_agent.cartridge import load_cartridge
    from cyoa_agent.web.server import Viewer, yield_to_runs

    if rom:
        load_cartridge(rom)
    viewer = Viewer(runs_dir, host, port, rom)
    yield_to_runs()
    say(viewer.url)
    note(f"Showing the runs in {runs_dir}. Ctrl-C stops.")
    if not viewer.is_local:
        note("Anyone who can reach this machine can read them: there is no password.")
    viewer.run()


@contextmanager
def serving(folder: "RunFolder", rom: str | None) -> Iterator[None]:
    """Serve from another process, which shares only the run's folder and outlasts the block."""
    from urllib.parse import quote

    host, port = os.environ.get("CYOA_HOST") or HOST, os.environ.get("CYOA_PORT") or str(PORT)
    if not (port.isascii() and port.isdecimal() and int(port) <= 65535):
        raise UserError(f"CYOA_PORT cannot be {port[:20]!r}; give a number from 0 to 65535")
    command = [sys.executable, "-P", "-m", "cyoa_agent.web", str(folder.path.parent), host, port, rom or ""]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
    ) as child:
        assert child.stdout
        line = child.stdout.readline().decode(errors="replace").strip()
        if not line.startswith("http://"):
            raise UserError(f"the viewer did not start ({line}); go on with `{folder.command('resume')}`")
        url = f"{line}/runs/{quote(folder.name)}"
        note(f"Watch at {url}")
        try:
            yield
        except typer.Exit:
            _linger(url, child)
            raise
        if folder.manifest().reason != "interrupted":
            _linger(url, child)


def _linger(url: str, child: "subprocess.Popen[bytes]") -> None:
    """A run is over long before anyone has watched it."""
    with suppress(KeyboardInterrupt):
        note(f"Still serving {url}. Ctrl-C stops.")
        while child.poll() is None:
            time.sleep(0.2)


@commands.command()
def story(
    run: Run,
    out: Annotated[Path | None, Option(metavar="FILE", help="Default: RUN-story.html.")] = None,
    rom: Rom = None,
    runs_dir: RunsDir = RUNS,
    as_json: AsJson = False,
) -> None:
    """Write a run's moments as one HTML page, with screenshots and the player's own words."""
    from cyoa_agent.cli.commands.archive import output_path
    from cyoa_agent.runner.checkpoints import find_cartridge
    from cyoa_agent.store.folder import find_run
    from cyoa_agent.store.reader import RunReader
    from cyoa_agent.support.atomic import replace_file
    from cyoa_agent.web.story import story_page

    folder = find_run(run, runs_dir)
    path = output_path(out or Path(f"{folder.name}-story.html"), ".html", ".htm")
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

    replace_file(path, story_page(RunReader(folder), cartridge, progress))
    say_json({"run": folder.name, "path": str(path.absolute())}) if as_json else say(f"Wrote {path}")
