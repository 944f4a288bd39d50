"""Runs are as they were recorded: every turn's text, button, state, stored value and request."""

import json
import shutil

import pytest

from tests.golden import digest
from tests.golden.cases import CASES, play

NAMES = [
    pytest.param(name, marks=[pytest.mark.acceptance] if case.acceptance else [])
    for name, case in CASES.items()
]


@pytest.mark.parametrize("name", NAMES)
def test_the_run_is_as_recorded(name, workspace, request):
    folder = play(name, workspace, request.getfixturevalue(CASES[name].cartridge))
    if found := digest.differences(digest.load(name), digest.contents(folder)):
        advice = f"The run is in {folder}. If the change is meant, record it: make golden ARGS={name}"
        pytest.fail("\n".join([*found, advice]), pytrace=False)


@pytest.mark.parametrize("api", ["messages", "responses", "chat", "json"])
def test_a_stand_in_run_crosses_a_chapter_boundary(api, workspace, practice):
    trace = digest.read_trace(play(f"practice-{api}", workspace, practice))
    assert len({record["shown"]["chapter"] for record in trace if "shown" in record}) > 1


def test_a_difference_is_named_by_its_turn_and_column(workspace, practice, tmp_path):
    original = play("practice-walkthrough", workspace, practice)
    changed = shutil.copytree(original, tmp_path / "changed")
    trace = digest.read_trace(changed)
    trace[4]["shown"]["text"] += "!"
    trace[6]["inputs"] = "A1"
    kept = [record for record in trace if record["turn"] <= 15]
    (changed / "trace.jsonl").write_text("\n".join(map(json.dumps, kept)), encoding="utf-8")
    text, buttons, end = digest.differences(
        digest.digest(digest.contents(original)), digest.contents(changed)
    )
    assert text.startswith('turn 4: `text` differs (1 in all), and is now ["Turn 4 · ')
    assert buttons == "turn 6: `buttons` differs (1 in all)"
    assert end.startswith("turn 16 is missing")


def test_every_digest_belongs_to_a_case():
    assert {path.stem for path in digest.DIGESTS.iterdir()} == set(CASES)
