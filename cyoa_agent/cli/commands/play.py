"""The commands that play a run: `cyoa play`, `resume`, `fork`, `turn` and `mcp`."""

import sys
from contextlib import nullcontext, redirect_stdout
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from cyoa_agent.cli.commands.serve import serving
from cyoa_agent.cli.options import RUNS, AsJson, Rom, RunsDir, Serve
from cyoa_agent.cli.output import Output, note
from cyoa_agent.cli.progress import ProgressDisplay, run_output
from cyoa_agent.games.identify import notice_of
from cyoa_agent.games.scenarios.own import load_scenario
from cyoa_agent.llm.messages import Json
from cyoa_agent.players.scripting.check import read_script
from cyoa_agent.runs.checkpoints import find_cartridge
from cyoa_agent.runs.create import create_run, fork_run, reconfigure
from cyoa_agent.runs.external import ExternalGame, check_external, expect_client, waiting_turn
from cyoa_agent.runs.options import NONE
from cyoa_agent.runs.progress import next_command
from cyoa_agent.runs.runner import Runner
from cyoa_agent.runs.spec import RunSpec
from cyoa_agent.store.folder import RunFolder, check_name, find_run
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.vfs.paths import SCRIPT
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import command_line

_FAILURES = ("stuck", "failed")


def play(spec: RunSpec, serve: Serve = False, runs_dir: RunsDir = RUNS, as_json: AsJson = False) -> int:
    """Start a new run. Without --model nothing is spent."""
    return _play(create_run(runs_dir, spec), spec.rom, as_json, serve)


def resume(
    folder: RunFolder, spec: RunSpec, serve: Serve = False, runs_dir: RunsDir = RUNS, as_json: AsJson = False
) -> int:
    """Continue a run. Options that are not given stay as they were."""
    return _play(folder, spec.rom, as_json, serve, spec)


def fork(
    folder: RunFolder,
    turn: Annotated[int, Option(metavar="N", help="The new run's first turn.")],
    spec: RunSpec,
    serve: Serve = False,
    runs_dir: RunsDir = RUNS,
    as_json: AsJson = False,
) -> int:
    """Start a new run from a turn of another, with its files as they were at that turn."""
    return _play(fork_run(folder, turn, runs_dir, spec), spec.rom, as_json, serve)


def _play(
    folder: RunFolder, rom: str | None, as_json: bool, serve: bool, changes: RunSpec | None = None
) -> int:
    """The report is printed while the viewer still serves."""
    with serving(folder, rom) if serve else nullcontext():
        return _played(folder, rom, as_json, changes).show(as_json)


def _played(folder: RunFolder, rom: str | None, as_json: bool, changes: RunSpec | None) -> Output:
    with Runner(folder, rom) as runner:
        if changes:
            reconfigure(runner, changes)
        settings, before = runner.manifest.settings, runner.last
        where = f" with {settings.model_id}" if settings.model_id else ""
        note(f"Playing {runner.manifest.cartridge.title} in {folder.path}{where}")
        was_picked_for_user = not rom and not runner.last.turn
        if (was_picked_for_user or runner.cartridge.changed_from) and (notice := notice_of(runner.cartridge)):
            note(notice)
        progress = ProgressDisplay(runner)
        with redirect_stdout(sys.stderr if as_json else sys.stdout), progress.panel():
            stop = runner.run(progress.see)
    report = runner.reader.run_report().model_copy(update={"status": stop.status, "reason": stop.sentence})
    output = run_output(runner.reader, report)
    output.failed = stop.status in _FAILURES
    if as_json and (command := next_command(folder, runner.manifest, runner.last)):
        output.notes.append(f"Go on: {command}")
    if not as_json and (waiting := runner.manifest.waiting):
        output.text = _turn_text(runner.reader.shown_json(waiting))
        output.notes.append(f"Answer with: {folder.command('turn', 'ACTION')}")
    if stop.status == "finished" and runner.last is before:
        command = folder.command("resume", "--until", "none")
        output.notes.append(f"The game was already won. To play on: {command}")
    elif stop.status == "lost" and runner.last is before:
        if before.totals.wiped_out:
            command = folder.command("fork", "--turn", max(before.turn, 1))
            output.notes.append(f"A lost Nuzlocke cannot go on. To play its last turn again: {command}")
        else:
            command = folder.command("resume", "--until", "none", "--max-turns", "none")
            output.notes.append(f"The scenario was already lost. To play on without it: {command}")
    return output


def _turn_text(shown: Json) -> str:
    text = "\n\n".join(shown[part] for part in ("system", "head", "text") if part in shown)
    return f"{text}\nScreenshot: {shown['screenshot']}" if "screenshot" in shown else text


def turn(
    context: Context,
    folder: RunFolder,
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
) -> Output:
    """Show an external run's turn, or answer it and show the next."""
    if action is None and (value is not None or summary or then):
        raise UserError("--value, --then and --summary belong to an answer; give an ACTION too")
    if action is None and number is not None:
        raise UserError(
            "--turn belongs to an answer; give an ACTION too, or see a past turn with `cyoa show`"
        )
    if context.args and not (value or then or summary):
        action = " ".join([action or "", *context.args])
    elif context.args:  # They may belong to ACTION or to an option, and their place is lost.
        words = " ".join(context.args)
        advice = "quote each --then whole, and " if then else ""
        raise UserError(f"ACTION is one word; {advice}give its value as {command_line('--value', words)}")
    if head or action is not None or not (shown := waiting_turn(folder)):
        with ExternalGame(folder, rom) as game:
            shown = game.turn() if action is None else game.answer(action, value, summary, number, then or ())
            if head:
                shown = game.head()
    return Output(shown, _turn_text(shown), failed=shown["status"] in _FAILURES)


def mcp(
    run: Annotated[str | None, Argument(metavar="[RUN]", help="An external run to continue.")] = None,
    *,
    spec: RunSpec,
    serve: Annotated[bool, Option("--serve", help="Serve the viewer too.")] = False,
    runs_dir: RunsDir = RUNS,
) -> None:
    """Serve the player's tools over MCP on standard input and output. Needs no API key.

    A client restarts its servers, so the options may be given again for a run that exists.

    --until, --goal and --max-turns then change it, and the others must be the ones that it has.
    """
    from cyoa_agent.runs import mcp_server  # The MCP library takes a second to import.

    if run and spec.name is not None:
        raise UserError("RUN and --name both name the run; give one of them")
    folder = find_run(run, runs_dir) if run else _named_run(check_name(spec.name or "mcp"), runs_dir, spec)
    check_external(folder)
    find_cartridge(folder.manifest().cartridge, spec.rom)
    _check_options(folder, spec)
    changes = spec.only("until", "goal", "max_turns")
    expect_client(folder)
    with serving(folder, spec.rom, linger=False) if serve else nullcontext() as url:
        note(f"Serving {folder.path} over MCP")
        handler = mcp_server.ToolHandler(folder, spec.rom, changes if changes.model_fields_set else None)
        mcp_server.serve(handler, url)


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
    for option in ("seed", "assist", "challenge"):
        if (has := getattr(manifest.settings, option)) != getattr(wanted, option):
            has = (",".join(has) or NONE) if isinstance(has, list) else has
            raise UserError(
                f"the run {folder.name} has --{option} {has}; give that, or start another run with --name"
            )
    scenario = manifest.settings.scenario.name if manifest.settings.scenario else None
    if given.scenario is not None and load_scenario(given.scenario).name != scenario:
        plays = f"the scenario {scenario}" if scenario else "a whole game"
        raise UserError(f"the run {folder.name} plays {plays}; start another run with --name")
    if given.script is None:
        return
    # The player may have rewritten the script since, and a restart of the server must not undo that.
    writes = RunReader(folder).file_writes()
    scripts = ["", *(each.content for each in writes if (each.path, each.by) == (SCRIPT, "option"))]
    if scripts[-1] != ("" if given.script.strip().lower() == NONE else read_script(given.script)):
        command = folder.command("resume", "--script", given.script)
        raise UserError(
            f"the run {folder.name} was not given this --script; give it with `{command}`, "
            "or start another run with --name"
        )
