"""`cyoa stand-in`: a mock of the model providers' APIs that answers from a recorded run."""

import math
import signal
import time
from contextlib import ExitStack, suppress
from typing import Annotated

import typer
from typer import Option

from cyoa_agent.cli.options import RUNS, Run, RunsDir
from cyoa_agent.cli.output import note, say
from cyoa_agent.devtools.mock_llm import faults
from cyoa_agent.devtools.mock_llm.responder import ReplayResponder
from cyoa_agent.devtools.mock_llm.rules import ACCOUNTS
from cyoa_agent.devtools.mock_llm.server import serving
from cyoa_agent.devtools.mock_llm.service import Service
from cyoa_agent.store.folder import find_run
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import dollars

commands = typer.Typer()


@commands.command("stand-in")
def stand_in(
    run: Run,
    port: Annotated[int, Option(min=0, max=65535, help="The port on 127.0.0.1; 0 picks a free one.")] = 8765,
    fault_every: Annotated[
        int, Option(min=0, metavar="N", help="Inject a fault into every Nth request.")
    ] = 0,
    fault: Annotated[
        list[str] | None, Option(metavar="NAME", help="Inject only this fault. May be repeated.")
    ] = None,
    file_calls: Annotated[bool, Option(help="Write a plan, and call a file tool every five turns.")] = True,
    delay: Annotated[
        float, Option(min=0, max=86_400, metavar="SECONDS", help="Take this long over each answer.")
    ] = 0,
    account: Annotated[
        list[str] | None,
        Option(
            metavar="KIND", help=f"Act as for this kind of account: {', '.join(ACCOUNTS)}. May be repeated."
        ),
    ] = None,
    context: Annotated[
        int, Option(min=0, metavar="TOKENS", help="Cut a longer prompt in silence, as Ollama does.")
    ] = 0,
    runs_dir: RunsDir = RUNS,
) -> None:
    """Serve a mock LLM API on loopback that answers each turn as RUN did. Prints its base URL."""
    if math.isnan(delay):
        raise UserError("--delay cannot be nan; give a number of seconds")
    if unknown := set(fault or ()) - set(faults.ALL):
        raise UserError(f"there is no fault {min(unknown)!r}; use one of {', '.join(faults.ALL)}")
    if unknown := set(account or ()) - set(ACCOUNTS):
        raise UserError(f"there is no kind of account {min(unknown)!r}; use one of {', '.join(ACCOUNTS)}")
    folder = find_run(run, runs_dir)
    responder = ReplayResponder.of_run(folder)
    responder.file_calls = file_calls
    service = Service(responder, fault_every or (5 if fault else 0), fault or faults.TRANSIENT, delay=delay)
    service.account, service.context = account or (), context
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        # In the background it is stopped by `kill`, which should print the bill as Ctrl-C does.
        previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
        stack.callback(signal.signal, signal.SIGTERM, previous)
        try:
            url = stack.enter_context(serving(service, port))
        except OSError as error:
            raise UserError(f"cannot listen on port {port}: {error.strerror}; give another --port") from None
        say(url)
        seed = folder.manifest().settings.seed
        note(f"Answering {len(responder.choices)} turns of {folder.name}. With any text as the key, play")
        note(f"its cartridge with: --seed {seed} --model sonnet --base-url {url}")
        while True:
            time.sleep(3600)
    note(f"It would have billed {dollars(service.billed_usd)} for {len(service.served)} requests.")
