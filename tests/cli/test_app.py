"""The list of commands, whose modules are loaded on demand."""

import pkgutil
import subprocess
import sys

import pytest
import typer

from cyoa_agent.cli import commands
from cyoa_agent.cli.app import COMMANDS, build_app, run


def test_every_module_of_commands_is_listed():
    modules = {module.name for module in pkgutil.iter_modules(commands.__path__)}
    assert modules == {target.partition(":")[0] for target, _ in COMMANDS.values()}


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_its_help(command, capsys):
    assert run([command, "--help"]) == 0
    assert capsys.readouterr().out.startswith(f"Usage: cyoa {command} ")


def test_a_misspelt_command_gets_a_suggestion(capsys):
    assert run(["resum"]) == 2
    assert "'resume'" in capsys.readouterr().err


EVERY_RUN = (
    "rom model escalate player player-option script until goal max-turns "
    "max-cost patience base-url templates label pace no-pace"
)


@pytest.mark.parametrize(
    ("command", "flags"),
    [
        (
            "play",
            f"{EVERY_RUN} seed save scenario assist rules challenge shuffle shuffle-only advice "
            "text-advance no-text-advance name",
        ),
        ("resume", f"{EVERY_RUN} more-turns"),
        ("fork", f"{EVERY_RUN} more-turns seed name turn"),
        ("mcp", "rom seed scenario script until goal max-turns assist challenge shuffle shuffle-only name"),
    ],
)
def test_a_command_has_its_own_options_of_a_run_and_no_others(command, flags):
    parameters = typer.main.get_group(build_app(command)).commands[command].params
    found = {flag[2:] for each in parameters for flag in each.opts + each.secondary_opts if "--" in flag}
    assert found - {"serve", "runs-dir", "json"} == set(flags.split())


def test_the_walkthrough_loads_nothing_that_only_models_clients_or_reports_need(home):
    code = "import sys; from cyoa_agent.cli.app import run; run(sys.argv[1:]); print(*sys.modules)"
    words = [sys.executable, "-c", code, "play", "--rom", "practice", "--max-turns", "1"]
    loaded = set(subprocess.check_output(words, encoding="utf-8").splitlines()[-1].split())
    assert "pyboy" in loaded
    assert not {"mcp", "anthropic", "openai", "httpx2", "starlette", "matplotlib", "scipy"} & loaded
