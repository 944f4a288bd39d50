"""Run folders as releases wrote them. Never make these anew: add a folder for a new format.

`format-1` is thirteen turns of the practice game, with the stand-in as the model, less its checkpoints.
`format-1-checkpoints` holds four runs that were stopped on the way, with their checkpoints.
Those are of the first release. `second-release` holds a model's run, one played with `--no-shortcuts`, and
one stopped in a battle that its script fights, with rows still queued. `archives` has each release's export.
"""

import json
import shutil
from pathlib import Path

import pytest

from cyoa_agent.devtools.mock_llm.responder import ReplayResponder
from tests.golden.transcript import read_trace
from tests.golden.workspace import TIERS
from tests.support.commands import play, reader, write
from tests.support.stand_in import cyoa

pytestmark = pytest.mark.usefixtures("home")

RELEASED = Path(__file__).parent / "released"
STOPPED = ("walk", "battle", "shop", "chapter")
STORED = [
    "format-1",
    *(f"format-1-checkpoints/{place}" for place in STOPPED),
    *(f"second-release/{name}" for name in ("model", "no-shortcuts", "queue")),
    *(f"archives/{name}-release.zip" for name in ("first", "second")),
]


def assert_a_model_finishes(stand_in):
    """It answers as the walkthrough does from there, since today's whole game has other turns."""
    rest = ("--turn", reader("run").last().turn + 1, "--player", "walkthrough", "--max-turns", "none")
    cyoa("fork", "run", *rest, "--name", "rest")
    recorded = ReplayResponder.of_run(reader("rest").folder)
    stand_in.actor.choices, stand_in.actor.queues = recorded.choices, recorded.queues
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


def opened(stored):
    """As the run `run`, with its script armed."""
    if stored.endswith(".zip"):
        assert cyoa("replay", RELEASED / stored, "--verify").code == 0
        assert cyoa("import", RELEASED / stored, "--name", "run").code == 0
        write("run", "/battle-script.py", reader("run").files()["/battle-script.py"])
    else:
        shutil.copytree(RELEASED / stored, "runs/run")
    return reader("run")


@pytest.mark.parametrize("stored", STORED)
def test_it_opens_verifies_forks_and_is_played_to_the_end(stored):
    before = list(opened(stored).records())
    assert cyoa("replay", "run", "--verify").code == 0
    [run] = cyoa("compare", "--json").json["runs"]
    assert 0 < run["turns"] <= before[-1].turn  # A fork counts only its own.
    fork = cyoa("fork", "run", "--turn", 5, "--player", "greedy", "--more-turns", 2, "--json").json
    assert (fork["turns"], fork["stalls"]) == (6, 0)
    report = cyoa("resume", "run", "--player", "walkthrough", "--max-turns", 300, "--json").json
    assert (report["status"], report["stalls"]) == ("finished", 0)
    assert list(reader("run").records())[: len(before)] == before
    assert cyoa("export", "run").code == cyoa("replay", "run.zip", "--verify").code == 0


@pytest.mark.parametrize("stored", ["second-release/queue", "archives/second-release.zip"])
def test_a_stored_script_and_queue_go_on(stored):
    run = opened(stored)
    stopped = run.last().decision
    arm = ["--script", "runs/run/files/battle-script.py"] * stored.endswith(".zip")
    assert cyoa("resume", "run", "--max-turns", "none", *arm, "--json").json["status"] == "waiting"
    later = list(run.records(stopped + 1))
    assert later[0].scripted
    assert [record.outcome.action for record in later if record.queued] == ["heal", "travel", "go:Highcairn"]


def test_a_model_finishes_its_run_of_the_second_release(stand_in):
    opened("second-release/model")
    assert_a_model_finishes(stand_in)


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


def test_the_first_releases_clocks_leave_out_the_seed_as_todays_do():
    """Its records are today's, with the idle frames counted as play."""
    play("new", "--seed", 9000, "--until", "starter")
    trace = shutil.copytree("runs/new", Path("runs/old")) / "trace.jsonl"
    records = [json.loads(line) for line in trace.read_bytes().splitlines()]
    for totals in (record["totals"] for record in records):
        seconds = totals.pop("idle_frames") * 70224 / 4194304
        for clock in (totals, *totals["milestones"].values()):
            clock["play_seconds"] += seconds
    trace.write_text("".join(f"{json.dumps(record)}\n" for record in records))

    def clocks(name):
        totals = [record.totals for record in reader(name).records()]
        shown = cyoa("show", name, "--json").json
        compared = cyoa("compare", name, "--json").json["runs"][0]["play_seconds"]
        ends = [shown["play_seconds"], shown["milestones"]["starter"]["play_seconds"], compared]
        return [*ends, *(each.play_seconds for each in totals), *(each.idle_frames for each in totals)]

    assert clocks("old") == pytest.approx(clocks("new"), abs=0.05)
    for name in ("old", "new"):
        cyoa("fork", name, "--turn", 3, "--seed", 50, "--name", f"{name}-fork")
        cyoa("resume", name, "--until", "none", "--more-turns", 1)
    assert clocks("old") == pytest.approx(clocks("new"), abs=0.05)
    assert clocks("old-fork") == pytest.approx(clocks("new-fork"), abs=0.05)


def test_a_forks_seed_is_not_taken_off_the_clocks_that_it_inherits():
    play("a", "--seed", 0, "--max-turns", 2)
    cyoa("fork", "a", "--turn", 3, "--seed", 90, "--name", "b")
    assert reader("b").turn(1).totals == reader("a").turn(1).totals
