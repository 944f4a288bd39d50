"""`cyoa bench`, `soak` and `stand-in`: measuring and testing the harness itself."""

import math
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

from typer import Option

from cyoa_agent.cli.options import RUNS, Cluster, Rom, RunsDir
from cyoa_agent.cli.output import Output, note, say, table
from cyoa_agent.devtools import soak
from cyoa_agent.devtools.bench import bench
from cyoa_agent.devtools.mock_llm import faults
from cyoa_agent.devtools.mock_llm.responder import ReplayResponder
from cyoa_agent.devtools.mock_llm.rules import ACCOUNTS
from cyoa_agent.devtools.mock_llm.service import Service, serving
from cyoa_agent.experiments.workers import open_workers
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.runs.faults import Interrupts
from cyoa_agent.store.folder import RunFolder, find_run
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import dollars

Seed = Annotated[int, Option(help="The walkthrough's seed.")]
_KINDS = ", ".join(soak.KINDS)


def bench_harness(
    rom: Rom = None,
    seed: Seed = 1,
    until: Annotated[
        str | None, Option(metavar="MILESTONE", help="Stop here. Default: the whole game.")
    ] = None,
    pairs: Annotated[int, Option(min=1, help="How many times to measure; the median is reported.")] = 3,
    runs_dir: Annotated[str, Option(hidden=True)] = "",  # Every command takes it; this one keeps no run.
) -> Output:
    """Time the walkthrough, and compare that with replaying its buttons in a bare emulator."""
    report = bench(rom, seed, until, pairs)
    return Output(report, table(["figure", "value"], report.items()))


def soak_harness(
    run: Annotated[
        str | None, Option("--run", metavar="RUN", help="The run to start from. Default: a new walkthrough.")
    ] = None,
    save: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="A battery save to start from, alone or beside --run. Repeatable."),
    ] = None,
    rom: Rom = None,
    seed: Seed = 1,
    decisions: Annotated[
        int, Option(min=1, help="How many turns to play in total; scripted decisions do not count.")
    ] = 50_000,
    states: Annotated[
        int | None, Option(min=1, help="How many states to start from. Default: one per map.")
    ] = None,
    player: Annotated[
        list[str] | None,
        Option(metavar="KIND", help=f"Who plays from each state in turn: {_KINDS}. Repeatable."),
    ] = None,
    jobs: Annotated[int | None, Option(min=1, help="Parallel processes. Default: one per core.")] = None,
    cluster: Cluster = None,
    runs_dir: RunsDir = RUNS,
) -> Output:
    """Look for bugs by playing aimlessly from states along a run, or from saves. Exits 1 if it finds one."""
    players = player or soak.PLAYERS
    if unknown := [kind for kind in players if kind not in soak.KINDS]:
        raise UserError(f"the soak has no player {unknown[0]!r}; give any of {_KINDS}")
    for file in save or ():
        load_cartridge(rom).read_save(file)  # Refused now, and not after the run's states have been played.
    parent = find_run(run, runs_dir) if run else None
    with open_workers(runs_dir.expanduser(), jobs, cluster) as workers:
        if not (run or save):
            note("Playing the walkthrough, for states to start from.")
            parent = soak.walk_through(runs_dir, rom, seed)
        starts = soak.states_of(parent, states) if parent else []
        if parent and not starts:
            raise UserError(f"{parent.name} has no overworld turn to start from; give a longer run")
        starts = soak.with_saves(starts, save or [], players)
        report = soak.soak(parent, starts, workers, decisions, rom, players=players)
    rows = ([verb, *row.values()] for verb, row in report["verbs"].items())
    verbs = table(["verb", "chosen", "failed"], rows)
    totals = (
        f"{report['decisions']:,} decisions from {len(starts)} states, "
        f"{report['kinds'].get('overworld', 0):,} in the overworld: {report['failed_actions']} failed, "
        f"{report['stalls']} stalls, {report['crashes']} crashes, {len(report['faults'])} faults in all."
    )
    kept = ["The runs that hit a bug are kept; `cyoa fork RUN --turn N` returns to one."]
    return Output(report, f"{verbs}\n{totals}", kept if report["faults"] else [], bool(report["faults"]))


def stand_in(
    folder: RunFolder,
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
) -> None:
    """Serve a mock LLM API on loopback that answers each turn as RUN did. Prints its base URL."""
    if math.isnan(delay):
        raise UserError("--delay cannot be nan; give a number of seconds")
    if unknown := set(fault or ()) - set(faults.ALL):
        raise UserError(f"there is no fault {min(unknown)!r}; use one of {', '.join(faults.ALL)}")
    if unknown := set(account or ()) - set(ACCOUNTS):
        raise UserError(f"there is no kind of account {min(unknown)!r}; use one of {', '.join(ACCOUNTS)}")
    responder = ReplayResponder.of_run(folder)
    responder.file_calls = file_calls
    service = Service(responder, fault_every or (5 if fault else 0), fault or faults.TRANSIENT, delay=delay)
    service.account, service.context = account or (), context
    # In the background it is stopped by `kill`, which should print the bill as Ctrl-C does.
    with ExitStack() as stack, Interrupts() as interrupts:
        try:
            url = stack.enter_context(serving(service, port))
        except OSError as error:
            raise UserError(f"cannot listen on port {port}: {error.strerror}; give another --port") from None
        say(url)
        seed = folder.manifest().settings.seed
        note(f"Answering {len(responder.choices)} turns of {folder.name}. With any text as the key, play")
        note(f"its cartridge with: --seed {seed} --model sonnet --base-url {url}")
        while not interrupts.received:
            time.sleep(0.1)
    note(f"It would have billed {dollars(service.billed_usd)} for {len(service.served)} requests.")
