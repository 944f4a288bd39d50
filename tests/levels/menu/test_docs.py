"""The worked example of docs/adding-a-row.md."""

import re
from pathlib import Path

from cyoa_agent.levels.menu import level
from cyoa_agent.levels.menu.tasks import ROUTINES

PAGE = Path(__file__).parents[3] / "docs/adding-a-row.md"


def test_the_example_passes_its_own_test(practice, monkeypatch):
    module, test = re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    monkeypatch.setitem(ROUTINES, "greet", None)  # So that the table is restored afterwards.
    del ROUTINES["greet"]
    example = {"__name__": __name__}
    exec(module + test, example)
    others = [section for section in level.SECTIONS if section.__name__ != "greet_rows"]
    monkeypatch.setattr(level, "SECTIONS", (*others, example["greet_rows"]))
    example["test_a_greeting_is_answered"](practice)
