"""Run folders as releases wrote them. Never make these anew: add a folder for a new format.

`format-1` is thirteen turns of the practice game, with the stand-in as the model, less its checkpoints.
`format-1-checkpoints` holds four runs that were stopped on the way, with their checkpoints.
`unbroken.json` has each turn of the same runs when the release played on: its row, value and `state_hash`.
"""

import json
import shutil
from pathlib import Path

import pytest

from cyoa_agent.remote.external import ExternalGame
from cyoa_agent.store.folder import RunFolder
from tests.golden.digest import read_trace
from tests.golden.workspace import TIERS
from tests.support.commands import reader
from tests.support.stand_in import cyoa

pytestmark = pytest.mark.usefixtures("home")

RELEASED = Path(__file__).parent / "released"
WAYS = ("with-checkpoints", "without-checkpoints", "from-checkpoints-alone")
UNBROKEN = json.loads((RELEASED / "unbroken.json").read_bytes())
STOPPED = {"walk": "walkthrough", "battle": "walkthrough", "shop": "random", "chapter": "walkthrough"}
"""By the place where a run was stopped: the unbroken run that it was on its way to be."""


def copy_for(way, stopped, folder):
    """`from-checkpoints-alone` empties the records, so a resume that skips the checkpoint cannot succeed."""
    shutil.copytree(stopped, folder)
    if way == "without-checkpoints":
        shutil.rmtree(folder / "checkpoints")
    if way == "from-checkpoints-alone":
        trace = folder / "trace.jsonl"
        records = [json.loads(line) for line in trace.read_bytes().splitlines()]
        for record in records:
            memory = {key: value for key, value in record.get("memory", {}).items() if key == "console"}
            record.update(inputs="", memory=memory, states={}, dropped={})
        trace.write_bytes(b"".join(json.dumps(record).encode() + b"\n" for record in records))
    return folder


def assert_a_model_ends_as_the_release_did(stand_in):
    turns = UNBROKEN["walkthrough"]
    stand_in.actor.choices = {number: (action, value) for number, (action, value, _) in enumerate(turns, 1)}
    report = stand_in.resume().json
    assert (report["status"], report["turns"], stand_in.service.rejected) == ("finished", len(turns), [])
    assert report["state_hash"].startswith(turns[-1][2])


@pytest.fixture(params=["format-1"])
def old(request, home):
    return shutil.copytree(RELEASED / request.param, home / "runs" / "run")


def test_it_is_read_whole(old):
    report = cyoa("show", "run", "--json").json
    assert (report["status"], report["turns"], report["tokens"]["cache_read"]) == ("paused", 13, 92_791)
    assert "Turn 10 · " in cyoa("show", "run", "--turn", 10).out
    assert cyoa("cat", "run", "/notes/route.md").out.startswith("Noted at turn 5.")
    assert "A report from the stand-in" in cyoa("issues", "run").out
    assert cyoa("replay", "run", "--verify").code == 0


def test_it_goes_on_in_one_fresh_chapter_since_the_tools_have_changed(old, stand_in):
    assert_a_model_ends_as_the_release_did(stand_in)
    assert [reader("run").turn(number).shown.chapter for number in (13, 14, 15)] == [1, 14, 14]


def test_it_is_forked(old):
    fork = cyoa("fork", "run", "--turn", 12, "--player", "greedy", "--max-turns", 15, "--json").json
    assert (fork["turns"], fork["failed_actions"], fork["stalls"]) == (15, 0, 0)


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("place", ["walk", "battle", "shop"])
def test_a_stopped_run_answered_as_the_release_was_goes_through_the_same_states(place, way, home):
    folder = copy_for(way, RELEASED / "format-1-checkpoints" / place, home / "runs" / place)
    played = cyoa("resume", place, "--player", "external", "--max-turns", "none", "--json").json["turns"]
    (_, _, resumed_hash), *rest = UNBROKEN[STOPPED[place]][played - 1 :]
    assert reader(place).last().state_hash.startswith(resumed_hash)  # The script has finished any battle.
    with ExternalGame(RunFolder(folder)) as game:
        for action, value, state_hash in rest:
            game.answer(action, value)
            assert reader(place).last().state_hash.startswith(state_hash), action


@pytest.mark.parametrize("way", WAYS)
def test_a_run_stopped_in_a_chapter_ends_as_the_release_did(way, home, stand_in, monkeypatch):
    monkeypatch.setenv("CYOA_TIERS", str(TIERS))
    copy_for(way, RELEASED / "format-1-checkpoints" / "chapter", home / "runs" / "run")
    assert_a_model_ends_as_the_release_did(stand_in)


@pytest.mark.parametrize("place", ["walk", "battle"])
def test_the_walkthrough_finishes_a_stopped_run(place, home):
    shutil.copytree(RELEASED / "format-1-checkpoints" / place, home / "runs" / place)
    report = cyoa("resume", place, "--max-turns", "none", "--json").json
    assert (report["status"], report["failed_actions"], report["stalls"]) == ("finished", 0, 0)


def test_with_neither_buttons_nor_checkpoints_a_run_cannot_resume(home):
    """So a run that resumes `from-checkpoints-alone` did load one."""
    folder = copy_for("from-checkpoints-alone", RELEASED / "format-1-checkpoints" / "walk", home / "walk")
    shutil.rmtree(folder / "checkpoints")
    assert "does not replay" in cyoa("resume", folder, "--max-turns", "none").err


def test_each_run_was_stopped_where_its_name_says():
    traces = {place: read_trace(RELEASED / "format-1-checkpoints" / place) for place in STOPPED}
    assert traces["walk"][-1]["memory"]["intent"]["routine"] == "go"
    assert [record["kind"] for record in traces["battle"][-2:]] == ["battle", "learn-move"]
    assert traces["shop"][-1]["kind"] == "mart"
    shown = traces["chapter"][-1]["shown"]
    assert 1 < shown["chapter"] < shown["turn"]
