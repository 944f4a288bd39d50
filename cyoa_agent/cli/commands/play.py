"""`cyoa play`, `resume`, `fork` and `turn`."""

from typing import Annotated

import typer
from typer import Argument, Option

from cyoa_agent.cli.options import RUNS, AsJson, Rom, Run, RunsDir, Serve, run_options
from cyoa_agent.cli.output import say, say_json
from cyoa_agent.cli.progress import play_and_report
from cyoa_agent.runs.create import create_run, fork_run
from cyoa_agent.runs.external import ExternalGame, waiting_turn
from cyoa_agent.runs.spec import RunSpec
from cyoa_agent.store.folder import find_run
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import command_line

commands = typer.Typer()


@commands.command()
@run_options("play")
def play(spec: RunSpec, serve: Serve = False, runs_dir: RunsDir = RUNS, as_json: AsJson = False) -> None:
    """Start a new run. Without --model nothing is spent."""
    play_and_report(create_run(runs_dir, spec), spec.rom, as_json, serve)


@commands.command()
@run_options("resume")
def resume(
    run: Run, spec: RunSpec, serve: Serve = False, runs_dir: RunsDir = RUNS, as_json: AsJson = False
) -> None:
    """Continue a run. Options that are not given stay as they were."""
    play_and_report(find_run(run, runs_dir), spec.rom, as_json, serve, spec)


@commands.command()
@run_options("fork")
def fork(
    run: Run,
    turn: Annotated[int, Option(metavar="N", help="The new run's first turn.")],
    spec: RunSpec,
    serve: Serve = False,
    runs_dir: RunsDir = RUNS,
    as_json: AsJson = False,
) -> None:
    """Start a new run from a turn of another, with its files as they were at that turn."""
    play_and_report(fork_run(find_run(run, runs_dir), turn, runs_dir, spec), spec.rom, as_json, serve)


@commands.command(context_settings={"allow_extra_args": True})
def turn(
    context: typer.Context,
    run: Run,
    action: Annotated[str | None, Argument(metavar="[ACTION]", help="A row's number or id.")] = None,
    value: Annotated[str | None, Option(help="The value that the row takes.")] = None,
    then: Annotated[
        list[str] | None,
        Option(metavar="'ID VALUE'", help="A row to take next, without being asked. Repeat it for more."),
    ] = None,
    summary: Annotated[str, Option(help="Why you chose it, in one line. --head shows the last few.")] = "",
    number: Annotated[
        int | None, Option("--turn", metavar="N", help="Refuse the answer unless this turn is waiting.")
    ] = None,
    head: Annotated[
        bool, Option("--head", help="Start a chapter: also show the system prompt and a summary of the run.")
    ] = False,
    rom: Rom = None,
    runs_dir: RunsDir = RUNS,
    as_json: AsJson = False,
) -> None:
    """Show an external run's turn, or answer it and show the next."""
    if action is None and (value is not None or summary or then):
        raise UserError("--value, --then and --summary belong to an answer; give an ACTION too")
    if action is None and number is not None:
        raise UserError(
            "--turn belongs to an answer; give an ACTION too, or see a past turn with `cyoa show`"
        )
    if context.args:  # They may belong to ACTION or to a --then, and their place is lost.
        words = " ".join(context.args)
        advice = "quote each --then whole, and " if then else ""
        raise UserError(f"ACTION is one word; {advice}give its value as {command_line('--value', words)}")
    folder = find_run(run, runs_dir)
    if head or action is not None or not (shown := waiting_turn(folder)):
        with ExternalGame(folder, rom) as game:
            shown = game.turn() if action is None else game.answer(action, value, summary, number, then or ())
            if head:
                shown = game.head()
    if as_json:
        say_json(shown)
    else:
        say("\n\n".join(shown[part] for part in ("system", "head", "text") if part in shown))
        if "screenshot" in shown:
            say(f"Screenshot: {shown['screenshot']}")
    if shown["status"] in ("stuck", "failed"):
        raise typer.Exit(1)
