"""The worked example of docs/adding-a-capability.md."""

import re
from pathlib import Path

from cyoa_agent.games.gen1.actions import load_capabilities, overworld_menu
from cyoa_agent.games.gen1.actions.core.registry import ROUTINES

PAGE = Path(__file__).parents[4] / "docs/adding-a-capability.md"


def test_the_example_passes_its_own_test(practice, monkeypatch):
    module, test = re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    load_capabilities()
    monkeypatch.setitem(ROUTINES, "greet", None)  # So that the table is restored afterwards.
    del ROUTINES["greet"]
    example = {"__name__": __name__}
    exec(module + test, example)
    others = [section for section in overworld_menu.SECTIONS if section.__name__ != "greet_rows"]
    monkeypatch.setattr(overworld_menu, "SECTIONS", (*others, example["greet_rows"]))
    example["test_a_greeting_is_answered"](practice)
