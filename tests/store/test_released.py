"""Run folders as releases wrote them. Never make these anew: add a folder for a new format.

Each is thirteen turns of the practice game, with the stand-in as the model, less its checkpoints.
"""

import shutil
from pathlib import Path

import pytest

from tests.support.commands import reader
from tests.support.stand_in import cyoa

pytestmark = pytest.mark.usefixtures("home")

RELEASED = sorted((Path(__file__).parent / "released").iterdir())


@pytest.fixture(params=RELEASED, ids=lambda folder: folder.name)
def old(request, home):
    return shutil.copytree(request.param, home / "runs" / "run")


def test_it_is_read_whole(old):
    report = cyoa("show", "run", "--json").json
    assert (report["status"], report["turns"], report["tokens"]["cache_read"]) == ("paused", 13, 92_791)
    assert "Turn 10 · " in cyoa("show", "run", "--turn", 10).out
    assert cyoa("cat", "run", "/notes/route.md").out.startswith("Noted at turn 5.")
    assert "A report from the stand-in" in cyoa("issues", "run").out
    assert cyoa("replay", "run", "--verify").code == 0


def test_it_goes_on_in_the_same_chapter(old, stand_in):
    stand_in.assert_as_recorded(stand_in.resume())
    assert reader("run").turn(14).shown.chapter == 1


def test_it_is_forked(old):
    fork = cyoa("fork", "run", "--turn", 12, "--player", "greedy", "--max-turns", 15, "--json").json
    assert (fork["turns"], fork["failed_actions"], fork["stalls"]) == (15, 0, 0)
