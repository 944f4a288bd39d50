"""Tasks are stored as the first release stored them."""

from dataclasses import dataclass, fields

import pytest

from cyoa_agent.core.decision import Row
from cyoa_agent.levels.menu import level  # noqa: F401  It imports every routine.
from cyoa_agent.levels.menu.tasks import ROUTINES, Menu, TaskNotes, load_task
from cyoa_agent.levels.menu.wild import CastArgs, cast

WALK = {"exit": [1, "Route2"], "passes": [[0, "Route1"]], "stopped": [1, 4, 5], "waits": 2}
NOTES = {"hurt": ["Pidgey fainted"], "walk": WALK, "safari": True, "confirmed": True}
PC = {"map": 41, "thing": "PC"}
TRIP = {"map": 12, "center": 41, "healed": False}
PACING = {**TRIP, "habitat": "grass", "spots": 1, "quiet": [[3, 4]]}
ASKED = {"action": "pc", "value": "Mew", "routine": "deposit", "args": PC, "given": "deposit Mew"}
RELEASED_ARGS = [
    ("cast", {"map": 0, "rod": "OldRod"}),
    ("change_box", {**PC, "saved": True}),
    ("confirmed", {"task": ASKED}),
    ("deposit", PC),
    ("fish", {**TRIP, "met": ["Magikarp"]}),
    ("flute", {"item": "PokeFlute", "map": 23, "thing": "Snorlax"}),
    ("go", {"map": 0, "exit": "Route1"}),
    ("heal", {"map": 41}),
    ("hunt", {**PACING, "met": []}),
    ("medicine", {"item": "RareCandy", "default": "Mew", "doses": [[0, None]], "had": 3}),
    ("pc_items", {**PC, "errand": "store"}),
    ("push", {"map": 108, "name": "Switch"}),
    ("push", {"map": 108, "name": "Boulder", "opens": [[1, 2]]}),
    ("rate", PC),
    ("release", PC),
    ("search", {"map": 51, "stands": "f0", "left": "0"}),
    ("search_bins", {"map": 92, "empty": ["Bin"], "firsts": []}),
    ("shop", {"map": 42, "thing": "Clerk"}),
    ("starter", {"thing": "Ball"}),
    ("swap", {**PC, "slot": 0, "saved": True}),
    ("train", {**PACING, "goals": [[0, 9]], "order": [0], "battles": 0, "fruitless": 0, "experience": 135}),
    ("travel", {"map": 1, "exit": "Route2"}),
    ("travel", {"square": [5, 6], "part": False}),
    ("use", {"map": 0, "thing": "Girl"}),
    ("use_each", {"map": 51, "things": ["Potion", "Antidote"]}),
    ("withdraw", PC),
]


@pytest.mark.parametrize("notes", [{"hurt": []}, NOTES])
@pytest.mark.parametrize(("routine", "args"), RELEASED_ARGS)
def test_a_released_task_loads_and_is_stored_unchanged(routine, args, notes):
    data = {"action": "row", "value": None, "routine": routine, "args": args | notes, "given": None}
    task = load_task(data)
    assert ROUTINES[routine].resumes
    assert task.notes == TaskNotes(**notes)
    assert task.to_data() == data


def test_no_argument_has_the_name_of_a_note():
    """They are stored in one mapping."""
    notes = {note.name for note in fields(TaskNotes)}
    for routine in ROUTINES.values():
        assert not notes & {argument.name for argument in fields(routine.args_type)}, routine.name


def test_arguments_that_could_not_be_loaded_again_are_refused():
    @dataclass(kw_only=True)
    class MoreArgs(CastArgs):
        more: int

    with pytest.raises(TypeError, match="cast takes CastArgs, not MoreArgs"):
        Menu("menu").add(Row("use"), cast, MoreArgs(map=0, rod="OldRod", more=1))
