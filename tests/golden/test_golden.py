"""Runs are as they were recorded in `expected/`."""

import json
import re
import shutil

import pytest

from tests.golden.cases import CASES, play
from tests.golden.transcript import EXPECTED, difference, path_of, read_trace, request_lines, transcript

NAMES = [
    pytest.param(name, marks=[pytest.mark.acceptance] if case.acceptance else [])
    for name, case in CASES.items()
]


@pytest.mark.parametrize("name", NAMES)
def test_the_run_is_as_recorded(name, workspace, request):
    folder = play(name, workspace, request.getfixturevalue(CASES[name].cartridge))
    actual = transcript(folder, with_text=CASES[name].with_text)
    if found := difference(path_of(name).read_text(encoding="utf-8"), actual):
        advice = f"The run is in {folder}. If the change is meant, record it: make golden ARGS={name}"
        pytest.fail(f"{found}\n{advice}", pytrace=False)


@pytest.mark.parametrize("api", ["messages", "responses", "chat", "json"])
def test_a_stand_in_run_crosses_a_chapter_boundary(api, workspace, practice):
    trace = read_trace(play(f"practice-{api}", workspace, practice))
    assert len({record["shown"]["chapter"] for record in trace if "shown" in record}) > 1


def edit_text(trace):
    trace[4]["shown"]["text"] += "!"


def edit_buttons(trace):
    trace[6]["inputs"] = "A1"


def edit_state(trace):
    trace[5]["state_hash"] = "0" * 64


def end_early(trace):
    trace[:] = [record for record in trace if record["turn"] <= 15]


@pytest.mark.parametrize(
    ("edit", "with_text", "turn", "line"),
    [
        (edit_text, True, 4, r"\+\| .*!"),
        (edit_buttons, True, 6, r"\+  buttons: A1"),
        (edit_buttons, False, 6, r"\+turn 6: \w+ A1"),
        (edit_state, True, 5, r"\+  state_hash: 0+"),
        (edit_state, False, 5, r"\+turn 5: 0+ .*"),
        (end_early, False, 16, r"-turn 16: .*"),
    ],
)
def test_a_difference_is_shown_with_its_turn(workspace, practice, tmp_path, edit, with_text, turn, line):
    original = play("practice-walkthrough", workspace, practice)
    changed = shutil.copytree(original, tmp_path / "changed")
    trace = read_trace(changed)
    edit(trace)
    (changed / "trace.jsonl").write_text("\n".join(map(json.dumps, trace)), encoding="utf-8")
    found = difference(transcript(original, with_text=with_text), transcript(changed, with_text=with_text))
    assert found.startswith(f"It first differs at turn {turn}.")
    assert re.search(f"^{line}$", found, re.MULTILINE)


def test_a_request_shows_only_what_changed_but_all_of_that():
    bodies = [
        {"system": "Play.", "effort": "low", "messages": ["Turn 1 · naming", {"a": 1, "b": 2}]},
        {"system": "Play.", "messages": ["Turn 1 · naming", {"b": 2, "a": 1}, "Go on."]},
    ]
    text = "\n".join(request_lines([f"/v1 {json.dumps(body)}" for body in bodies], {1: "Turn 1 · naming"}))
    first, second = text.split("## request 2\n")
    assert "system: Play." in first and "- <the text of turn 1>" in first
    assert second == "effort: <removed>\nmessages:\n- <the first 1 as before>\n- b: 2\n  a: 1\n- Go on.\n"


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if case.cartridge != "practice"])
def test_no_text_of_nintendos_is_kept(name):
    for line in path_of(name).read_text(encoding="utf-8").splitlines():
        assert re.fullmatch(r"turn \d+: [0-9a-f]+ (none|[ABESRLUD0-9()x /])+", line)


def test_every_expected_run_belongs_to_a_case():
    assert {path.stem for path in EXPECTED.iterdir()} == set(CASES)
