"""`cyoa stand-in`: a server that answers as the model services do, from a recorded run."""

import time
from contextlib import ExitStack, suppress
from typing import Annotated

import typer
from typer import Option

from cyoa_agent.cli.options import RUNS, Run, RunsDir
from cyoa_agent.cli.output import note, say
from cyoa_agent.support.errors import UserError

commands = typer.Typer()


@commands.command("stand-in")
def stand_in(
    run: Run,
    port: Annotated[int, Option(min=0, max=65535, help="The port on 127.0.0.1; 0 picks a free one.")] = 8765,
    fault_every: Annotated[int, Option(min=0, metavar="N", help="Spoil one request in N.")] = 0,
    fault: Annotated[
        list[str] | None, Option(metavar="NAME", help="Use only this fault; repeatable.")
    ] = None,
    file_calls: Annotated[bool, Option(help="Keep a plan, and make a file call every five turns.")] = True,
    runs_dir: RunsDir = RUNS,
) -> None:
    """Stand in for the model services on loopback, answering each turn as RUN did. Prints its base URL."""
    from cyoa_agent.devtools.mock_llm import faults
    from cyoa_agent.devtools.mock_llm.responder import ReplayResponder
    from cyoa_agent.devtools.mock_llm.server import serving
    from cyoa_agent.devtools.mock_llm.service import Service
    from cyoa_agent.store.folder import find_run

    if unknown := set(fault or ()) - set(faults.ALL):
        raise UserError(f"there is no fault {min(unknown)!r}; use one of {', '.join(faults.ALL)}")
    folder = find_run(run, runs_dir)
    actor = ReplayResponder.of_run(folder)
    actor.file_calls = file_calls
    service = Service(actor, fault_every or (5 if fault else 0), fault or faults.PASSING)
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        try:
            url = stack.enter_context(serving(service, port))
        except OSError as error:
            raise UserError(f"cannot listen on port {port}: {error.strerror}; give another --port") from None
        say(url)
        seed = folder.manifest().settings.seed
        note(f"Answering {len(actor.choices)} turns of {folder.name}. With any text as the key, play")
        note(f"its cartridge with: --seed {seed} --model sonnet --base-url {url}")
        while True:
            time.sleep(3600)
