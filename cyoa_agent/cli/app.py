"""The `cyoa` command. It imports only the module of the command that is run, so `--help` is instant."""

import io
import os
import sys
from collections.abc import Sequence
from pkgutil import resolve_name

import typer

from cyoa_agent.cli.output import note, printing_logs
from cyoa_agent.support.errors import UserError

COMMANDS = {
    "play": ("play:play", "Start a new run."),
    "resume": ("play:resume", "Continue a run."),
    "fork": ("play:fork", "Start a new run from a turn of another."),
    "turn": ("play:turn", "Show or answer the turn that an external run waits at."),
    "runs": ("inspect:runs", "List the runs."),
    "show": ("inspect:show", "Show a run's status, or one of its turns."),
    "issues": ("issues:issues", "List, retry and close the issues that players and the harness filed."),
    "replay": ("archive:replay_run", "Replay a run's buttons, and check the state they give."),
    "ls": ("inspect:ls", "List a folder of a run's filesystem."),
    "cat": ("inspect:cat", "Print a file of a run's filesystem."),
    "write": ("inspect:write", "Write a file of a run's filesystem."),
    "serve": ("serve:serve", "Watch, search and compare runs in a browser."),
    "story": ("reports:story", "Write a run's highlights as one HTML page."),
    "clip": ("reports:clip", "Write some turns, or the highlights, as a GIF or an MP4."),
    "compare": ("reports:compare_runs", "Compare runs, and the players that played them."),
    "export": ("archive:export", "Write a run as an archive, a battery save or a scenario."),
    "import": ("archive:import_archive", "Add an exported run to your own."),
    "script": ("script:script", "Test and compare battle scripts."),
    "doctor": ("doctor:doctor", "Check the cartridge, API keys, tiers and sandbox."),
    "batch": ("experiments:batch", "Play many models and seeds under one budget."),
    "scenarios": ("lists:scenarios", "List the short tasks that players are measured on."),
    "eval": ("experiments:evaluate", "Measure players on the scenarios, with error bars."),
    "tiers": ("lists:tiers", "List the models that --model can name, with their prices."),
    "bench": ("devtools:bench_harness", "Measure the time that the harness adds to the emulator's."),
    "soak": ("devtools:soak_harness", "Look for bugs in the harness by random play."),
    "stand-in": ("devtools:stand_in", "Serve a mock LLM API that answers from a recorded run."),
    "mcp": ("play:mcp", "Let an MCP client play a run."),
}
"""Each command's function, or Typer of subcommands, in `cli.commands`, and its line in `cyoa --help`."""


def build_app(command: str | None) -> typer.Typer:
    """The app that runs `command`. For anything else, such as `--help`, it only lists the commands."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

    @app.callback(invoke_without_command=True)
    def cyoa(
        context: typer.Context, version: bool = typer.Option(False, "--version", help="Print the version.")
    ) -> None:
        """A language model plays Pokémon Red as a Choose Your Own Adventure. Start with `cyoa play`."""
        if version:
            print(f"cyoa-agent {resolve_name('cyoa_agent.support.version:harness_version')()}")
            raise typer.Exit
        if not context.invoked_subcommand:
            print(context.get_help())

    if command not in COMMANDS:
        for name, (_, summary) in COMMANDS.items():
            app.command(name, short_help=summary)(lambda: None)
        return app
    from cyoa_agent.cli.options import as_command

    target = resolve_name(f"cyoa_agent.cli.commands.{COMMANDS[command][0]}")
    if isinstance(target, typer.Typer):
        app.add_typer(target, name=command)
    else:
        settings = {"allow_extra_args": "context" in target.__annotations__}  # It reads them from there.
        app.command(command, context_settings=settings)(as_command(target, command))
    return app


def run(arguments: Sequence[str]) -> int:
    """Run a command line, and return its exit code."""
    first_word = next((word for word in arguments if word != "--"), None)
    try:
        with printing_logs():
            code = build_app(first_word)(list(arguments), prog_name="cyoa", standalone_mode=False)
    except UserError as error:
        note(f"cyoa: {error}")
        return 2
    except KeyboardInterrupt:  # While the command's module loads. After that, Typer gives the same code.
        return 130
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        note(f"cyoa: {error}; check the path, its permissions and the disk's free space")
        return 2
    except Exception as error:
        if not hasattr(error, "format_message"):  # Typer does not export the class of its usage errors.
            raise
        command = getattr(getattr(error, "ctx", None), "command_path", "cyoa")
        note(f"cyoa: {' '.join(error.format_message().split())} (see `{command} --help`)")
        return 2
    return code or 0


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # No command opens a window or multiplies matrices. Without SDL and threads, PyBoy loads in half the time.
    sys.modules.setdefault("sdl2", None)  # type: ignore[arg-type]
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ["PYTHONSAFEPATH"] = "1"  # No child process may import from the working folder.
    sys.exit(run(sys.argv[1:]))
