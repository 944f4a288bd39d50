"""The `cyoa` command. Each module in `GROUPS` has a `commands` Typer, and imports what is heavy late."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

import typer

from cyoa_agent.cli.output import note
from cyoa_agent.support.errors import UserError

GROUPS: tuple[str, ...] = (
    # One module of `commands` a line, in the order of `cyoa --help`.
    "play",
    "inspect",
    "files",
    "serve",
    "compare",
    "archive",
    "script",
    "doctor",
    "batch",
    "tiers",
    "bench",
    "stand_in",
    "mcp",
)


def build_app() -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

    @app.callback(invoke_without_command=True)
    def cyoa(
        context: typer.Context, version: bool = typer.Option(False, "--version", help="Print the version.")
    ) -> None:
        """A language model plays Pokémon Red as a Choose Your Own Adventure. Start with `cyoa play`."""
        if version:
            print(f"cyoa-agent {import_module('importlib.metadata').version('cyoa-agent')}")
            raise typer.Exit
        if not context.invoked_subcommand:
            print(context.get_help())

    for group in GROUPS:
        app.add_typer(import_module(f"cyoa_agent.cli.commands.{group}").commands)
    return app


def run(arguments: Sequence[str]) -> int:
    """Carry out a command line, and return its exit code."""
    try:
        code = build_app()(list(arguments), prog_name="cyoa", standalone_mode=False)
    except UserError as error:
        note(f"cyoa: {error}")
        return 2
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
    return code if isinstance(code, int) else 0


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # No command opens a window or multiplies matrices. Without SDL and threads, PyBoy loads in half the time.
    sys.modules.setdefault("sdl2", None)  # type: ignore[arg-type]
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    sys.exit(run(sys.argv[1:]))
