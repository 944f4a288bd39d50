"""Run folders as releases wrote them. Never make these anew: add a folder for a new format.

`format-1` is thirteen turns of the practice game, with the stand-in as the model, less its checkpoints.
`format-1-checkpoints` holds four golden runs that were stopped on the way, with their checkpoints.
"""

import shutil
from pathlib import Path

import pytest

from tests.golden.digest import read_trace
from tests.golden.resuming import WAYS, copy_for, resume_differences
from tests.support.commands import ROM, reader
from tests.support.stand_in import cyoa

pytestmark = pytest.mark.usefixtures("home")

RELEASED = Path(__file__).parent / "released"
STOPPED = {"walk": "walkthrough", "battle": "walkthrough", "shop": "random", "chapter": "model"}
"""By the place where a run was stopped: its player."""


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


def test_it_goes_on_in_one_fresh_chapter_since_the_tools_have_changed(old, rig_for):
    stand_in = rig_for(reader(_fork_to_the_end(old, "walkthrough").name), ROM)
    stand_in.assert_as_recorded(stand_in.resume())
    assert [reader("run").turn(number).shown.chapter for number in (13, 14, 15)] == [1, 14, 14]


def test_it_is_forked(old):
    fork = cyoa("fork", "run", "--turn", 12, "--player", "greedy", "--max-turns", 15, "--json").json
    assert (fork["turns"], fork["failed_actions"], fork["stalls"]) == (15, 0, 0)


def _fork_to_the_end(released, player):
    """A new run would differ, since the release gave another starter than the one chosen."""
    stopped = shutil.copytree(released, Path("runs", "stopped"))
    turn = read_trace(stopped)[-1]["turn"] + 1
    options = ("--turn", turn, "--player", player, "--max-turns", 60, "--json")
    return Path(cyoa("fork", "stopped", *options).json["path"])


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("place", STOPPED)
def test_a_stopped_run_resumes_to_the_end_of_an_unbroken_one(place, way, workspace, tmp_path):
    released, by_model = RELEASED / "format-1-checkpoints" / place, STOPPED[place] == "model"
    unbroken = _fork_to_the_end(released, "walkthrough" if by_model else STOPPED[place])
    folder = copy_for(way, released, tmp_path / place)
    answers_from = unbroken if by_model else None
    found = resume_differences(
        workspace, folder, unbroken, "--max-turns", 60, answers_from=answers_from, same_prompt=not by_model
    )
    assert not found, "\n".join(found)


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
