"""The list of commands, whose modules are loaded on demand."""

import pkgutil
from importlib import import_module

import pytest
import typer

from cyoa_agent.cli import commands
from cyoa_agent.cli.app import COMMANDS, run


def test_every_command_is_listed_with_its_module():
    defined = {}
    for module in pkgutil.iter_modules(commands.__path__):
        group = typer.main.get_group(import_module(f"{commands.__name__}.{module.name}").commands)
        defined |= dict.fromkeys(group.commands, module.name)
    assert defined == {name: module for name, (module, _) in COMMANDS.items()}


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_its_help(command, capsys):
    assert run([command, "--help"]) == 0
    assert capsys.readouterr().out.startswith(f"Usage: cyoa {command} ")


def test_a_misspelt_command_gets_a_suggestion(capsys):
    assert run(["resum"]) == 2
    assert "'resume'" in capsys.readouterr().err
