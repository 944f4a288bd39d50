"""Mistakes that mypy must catch. Each case is one line, written rightly and wrongly."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

PREAMBLE = """\
from cyoa_agent.core.decision import Row
from cyoa_agent.games.gen1.profile.schema import Profile
from cyoa_agent.games.gen1.state.ram import RamReader
from cyoa_agent.levels import keys
from cyoa_agent.levels.backend import Screen
from cyoa_agent.levels.menu.tasks import Context, MapArgs, Menu, Args, Task
from cyoa_agent.levels.menu.healing import heal
from cyoa_agent.levels.menu.prompts import pick

ctx: Context
ram: RamReader
profile: Profile
menu: Menu
row: Row
task: Task[MapArgs]
"""

CASES = {
    "state key": ("ctx.harness_state.get(keys.VISITED)", "ctx.harness_state.get(keys.VISTED)"),
    "state key as a string": ("ctx.harness_state.get(keys.SEED)", 'ctx.harness_state.get("sede")'),
    "state value": ("ctx.harness_state.set(keys.SEED, 1)", 'ctx.harness_state.set(keys.SEED, "1")'),
    "task argument given": ("menu.add(row, heal, MapArgs(map=1))", "menu.add(row, heal, MapArgs(mpa=1))"),
    "task argument read": ("task.args.map", "task.args.mpa"),
    "another routine's arguments": (
        "menu.add(row, heal, task.args)",
        "menu.add(row, heal, Args())",
    ),
    "a plain function's arguments": ("menu.add(row, pick, 1)", 'menu.add(row, pick, "1")'),
    "no arguments": ("menu.add(row, heal, MapArgs(map=2))", "menu.add(row, heal)"),
    "row figure": ('Row("go", figures={"steps": 1})', 'Row("go", figures={"stpes": 1})'),
    "a level reading RAM": ("ctx.state.in_battle()", 'ctx.state.byte("in_battle")'),
    "a screen as a string": ("ctx.at(Screen.OVERWORLD)", 'ctx.at("overworld")'),
    "RAM role": ('ram.byte("in_battle")', 'ram.byte("in_batle")'),
    "optional RAM role": ('ram.optional_byte("coins")', 'ram.optional_byte("coin")'),
    "flag": ('ram.flag("in_safari")', 'ram.flag("in_safary")'),
    "hook role": ('profile.has_hook("menu.mart")', 'profile.has_hook("menu.mrat")'),
    "profile section": ("ctx.facts.safari", "ctx.facts.safary"),
    "unchecked optional section": ("ctx.facts.starters.map", "ctx.facts.safari.fee"),
}


@pytest.fixture(scope="module")
def rejected(tmp_path_factory):
    """The lines that mypy rejects. It runs once, with the project's settings and cache."""
    lines = [*PREAMBLE.splitlines(), *(line for pair in CASES.values() for line in pair)]
    path = tmp_path_factory.mktemp("typing") / "snippets.py"
    path.write_text("\n".join(lines), encoding="utf-8")
    command = [sys.executable, "-m", "mypy", str(path)]
    result = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    assert result.returncode == 1, result.stdout + result.stderr
    return {lines[int(number) - 1] for number in re.findall(r"snippets\.py:(\d+): error", result.stdout)}


@pytest.mark.parametrize(("right", "wrong"), CASES.values(), ids=CASES)
def test_mypy_rejects_only_the_mistake(rejected, right, wrong):
    assert wrong in rejected
    assert right not in rejected
