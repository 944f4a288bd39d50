"""Run folders as releases wrote them. Never make these anew: add a folder for a new format.

`format-1` is thirteen turns of the practice game, with the stand-in as the model, less its checkpoints.
`format-1-checkpoints` holds four runs that were stopped on the way, with their checkpoints.
"""

import shutil
from pathlib import Path

import pytest

from tests.golden.digest import read_trace
from tests.golden.workspace import TIERS
from tests.support.commands import reader
from tests.support.stand_in import cyoa

pytestmark = pytest.mark.usefixtures("home")

RELEASED = Path(__file__).parent / "released"
STOPPED = ("walk", "battle", "shop", "chapter")


def assert_a_model_finishes(stand_in):
    report = stand_in.resume().json
    assert (report["status"], stand_in.service.rejected) == ("finished", [])
    assert cyoa("replay", "run", "--verify").code == 0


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
    assert_a_model_finishes(stand_in)
    assert [reader("run").turn(number).shown.chapter for number in (13, 14, 15)] == [1, 14, 14]


def test_it_is_forked(old):
    fork = cyoa("fork", "run", "--turn", 12, "--player", "greedy", "--max-turns", 15, "--json").json
    assert (fork["turns"], fork["failed_actions"], fork["stalls"]) == (15, 0, 0)


@pytest.mark.parametrize("place", STOPPED)
def test_a_stopped_run_verifies_is_compared_and_is_forked(place, home):
    shutil.copytree(RELEASED / "format-1-checkpoints" / place, home / "runs" / place)
    assert cyoa("replay", place, "--verify").code == 0
    [run] = cyoa("compare", "--json").json["runs"]
    assert 0 < run["turns"] <= reader(place).last().turn  # A fork counts only its own.
    fork = cyoa("fork", place, "--turn", 5, "--player", "greedy", "--more-turns", 2, "--json").json
    assert (fork["turns"], fork["stalls"]) == (6, 0)


def test_a_run_stopped_in_a_chapter_is_finished(home, stand_in, monkeypatch):
    monkeypatch.setenv("CYOA_TIERS", str(TIERS))
    shutil.copytree(RELEASED / "format-1-checkpoints" / "chapter", home / "runs" / "run")
    assert_a_model_finishes(stand_in)


@pytest.mark.parametrize("place", ["walk", "battle"])
def test_the_walkthrough_finishes_a_stopped_run(place, home):
    shutil.copytree(RELEASED / "format-1-checkpoints" / place, home / "runs" / place)
    report = cyoa("resume", place, "--max-turns", "none", "--json").json
    assert (report["status"], report["failed_actions"], report["stalls"]) == ("finished", 0, 0)


def test_each_run_was_stopped_where_its_name_says():
    traces = {place: read_trace(RELEASED / "format-1-checkpoints" / place) for place in STOPPED}
    assert traces["walk"][-1]["memory"]["intent"]["routine"] == "go"
    assert [record["kind"] for record in traces["battle"][-2:]] == ["battle", "learn-move"]
    assert traces["shop"][-1]["kind"] == "mart"
    shown = traces["chapter"][-1]["shown"]
    assert 1 < shown["chapter"] < shown["turn"]
