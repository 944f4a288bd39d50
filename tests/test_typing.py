"""Mistakes that mypy must catch. Each case is one line, written rightly and wrongly."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

PREAMBLE = """\
from cyoa_agent.core import Row
from cyoa_agent.levels.menu.tasks import Context
from cyoa_agent.levels.menu.tasks import Menu
from cyoa_agent.levels.menu.tasks import MapArgs, SlotArgs, Task
from cyoa_agent.levels.menu.healing import heal
from cyoa_agent.games.gen1.state import keys

ctx: Context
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
        "menu.add(row, heal, SlotArgs(slot=1))",
    ),
    "no arguments": ("menu.add(row, heal, MapArgs(map=2))", "menu.add(row, heal)"),
    "row figure": ('Row("go", figures={"steps": 1})', 'Row("go", figures={"stpes": 1})'),
    "RAM role": ('ctx.state.byte("in_battle")', 'ctx.state.byte("in_batle")'),
    "optional RAM role": ('ctx.state.optional_byte("coins")', 'ctx.state.optional_byte("coin")'),
    "flag": ('ctx.state.flag("in_safari")', 'ctx.state.flag("in_safary")'),
    "hook role": ('ctx.profile.has_hook("menu.mart")', 'ctx.profile.has_hook("menu.mrat")'),
    "profile section": ("ctx.profile.safari", "ctx.profile.safary"),
    "unchecked optional section": ("ctx.profile.starters.map", "ctx.profile.safari.fee"),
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
