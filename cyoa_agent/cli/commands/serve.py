"""`cyoa serve`, and `--serve`, which runs the viewer in a child process while a run plays."""

import logging
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Annotated
from urllib.parse import quote

from typer import Option

from cyoa_agent.cli.options import RUNS, Rom, RunsDir
from cyoa_agent.cli.output import note, say
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.stop import StopReason
from cyoa_agent.support.errors import UserError

HOST = "127.0.0.1"
PORT = 8151


def serve(
    host: Annotated[str, Option(envvar="CYOA_HOST", help="0.0.0.0 serves other machines too.")] = HOST,
    port: Annotated[int, Option(envvar="CYOA_PORT", min=0, max=65535, help="0 picks a free one.")] = PORT,
    rom: Rom = None,
    runs_dir: RunsDir = RUNS,
) -> None:
    """Watch, search and compare runs in a browser. Prints the address."""
    from cyoa_agent.web.app import ViewerServer, lower_priority  # `--serve` does without it.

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


@contextmanager
def serving(folder: RunFolder, rom: str | None, linger: bool = True, page: str = "") -> Iterator[str]:
    """Serve the viewer during the block, and to `linger`, after it until Ctrl-C. Gives the run's address."""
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
            raise UserError(f"the viewer did not start ({line}); continue with `{folder.command('resume')}`")
        url = f"{line}/runs/{quote(folder.name)}{page}"
        note(f"Watch at {url}")
        yield url
        stop = folder.manifest().stop
        # A run plays much faster than real time, so it ends before anyone has finished watching.
        if linger and (not stop or stop.reason is not StopReason.INTERRUPTED):
            with suppress(KeyboardInterrupt):
                note(f"Still serving {url}. Ctrl-C stops.")
                while child.poll() is None:
                    time.sleep(0.2)
