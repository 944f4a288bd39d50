import json
import shutil
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from cyoa_agent.games.scenarios.suite import find_scenario
from tests.support.cluster import dask_cluster
from tests.support.commands import reader, refusal, spawn, wait_until
from tests.support.evals import PRACTICE, answer_as, evaluate
from tests.support.stand_in import cyoa
from tests.support.viewer import HOSTILE, links_of, served_here, text_of

BASELINES = ("--player", "walkthrough", "--player", "random", *PRACTICE)
STARTER = ("--scenarios", "practice-starter", "--repeats", 1, *PRACTICE)


def traces():
    return {path: path.read_bytes() for path in Path("runs").glob("*/trace.jsonl")}


def test_an_eval_plays_reports_resumes_and_is_shown(home):
    result = evaluate(*BASELINES, "--repeats", 2, "--label", HOSTILE[:30], "--chart", "chart.png")
    data, played = result.json, traces()
    assert (result.code, len(played)) == (0, 8)
    assert "4 of 4 attempts to play" in result.err
    assert "It can cost at most $0.00." in result.err
    assert Path("chart.png").read_bytes().startswith(b"\x89PNG")
    for line in data["results"]:
        runs = [run for run in data["runs"] if (run["player"], run["scenario"]) == tuple(line.values())[:2]]
        reports = [reader(run["run"]).report() for run in runs]
        assert [report["seed"] for report in reports] == [1, 2]
        assert line["solved"] == sum("goal" in report["milestones"] for report in reports)
        turns = [report["turns"] for report in reports if "goal" in report["milestones"]]
        assert line["turns"] == (sum(turns) / len(turns) if turns else None)
        assert line["low"] <= line["solved"] / line["attempts"] <= line["high"]
    assert data["overall"][0]["solved"] == 4

    assert evaluate(*BASELINES, "--repeats", 2, "--label", HOSTILE[:30]).json == evaluate().json == data
    assert traces() == played
    assert "too little to tell" in cyoa("eval").out

    with served_here() as url:
        page = urlopen(f"{url.rstrip('/')}/eval").read().decode()
        assert HOSTILE[:30] not in page
        assert f"walkthrough ({HOSTILE[:30]}) 4/4 100% 40%–100%" in text_of(page.replace("<td", " <td"))
        links = [link for link in links_of(page) if link.startswith(("/eval.", "/runs/"))]
        assert len(links) == 10
        assert {urlopen(url.rstrip("/") + link).status for link in links[:3]} == {200}
        with pytest.raises(HTTPError, match="404"):
            urlopen(f"{url.rstrip('/')}/eval?name=../x")


def test_an_attempt_is_announced_by_its_verdict_and_not_as_a_paused_run(home):
    command = ("--player", "walkthrough", "--player", "random", "--scenarios", "practice-marla")
    result = evaluate(*command, "--repeats", 1)
    solved = result.json["runs"][0]
    assert f"{solved['run']}: solved after {solved['turns']} turns\n" in result.err
    assert "eval-practice-marla-random-1: failed after 15 turns: ran out of turns\n" in result.err
    assert "paused" not in result.err
    assert "random: 0 of 1 attempt to play\n" in evaluate(*command, "--repeats", 1).err


@pytest.mark.acceptance
def test_what_the_budget_cut_short_is_no_loss_and_goes_on(stand_in):
    recorded = answer_as(stand_in, "walkthrough", *STARTER[:2], *PRACTICE)["results"][0]
    cut = evaluate("--model", "sonnet", *STARTER, "--budget", "$0.01")
    [line] = cut.json["results"]
    assert (cut.code, line["attempts"], line["unfinished"], line["low"], line["high"]) == (0, 0, 1, 0, 1)
    assert "at most $0.0100" in cut.err
    assert "the budget ran out" in cut.err
    assert "with a higher --budget" in cut.err
    [line] = evaluate("--model", "sonnet", *STARTER, "--budget", 1).json["results"]
    assert (line["attempts"], line["solved"], line["turns"]) == (1, 1, recorded["turns"])
    assert line["cost_usd"] == pytest.approx(reader("eval-practice-starter-sonnet-1").report()["cost_usd"])
    assert line["cost_usd"] > 0

    Path("templates/system.md").write_text("Play well.")
    assert "another prompt" in refusal(evaluate("--model", "sonnet", *STARTER))


def test_play_past_the_limit_is_still_a_failure(home):
    [run] = evaluate("--player", "random", "--scenarios", "practice-marla", "--repeats", 1).json["runs"]
    limit = find_scenario("practice-marla").turns
    assert (run["verdict"], run["turns"]) == ("failed", limit)
    resumed = cyoa("resume", run["run"], "--player", "walkthrough", "--max-turns", 99, "--json").json
    assert resumed["reason"] == "reached goal"
    assert evaluate().json["runs"] == [run]


def test_a_dry_run_shows_the_cost_and_writes_nothing(stand_in):
    plan = evaluate("--model", "haiku,sonnet", *PRACTICE, "--budget", 2, "--dry-run").json
    haiku, sonnet = plan["plan"]
    assert (plan["max_cost_usd"], sonnet["attempts"], sonnet["most_turns"]) == (2, 6, 90)
    assert 0 < haiku["at_limits_usd"] < sonnet["at_limits_usd"]
    assert not Path("runs").exists()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ([], "name somebody"),
        (["--player", "greedy", "--player", "Greedy"], "named twice"),
        (["--player", "human"], "needs somebody there"),
        (["--player", "greedy", "--scenarios", "mt-moon"], "needs Red or Blue or Yellow"),
        (["--player", "greedy", "--scenarios", "marla"], "nearest: practice-marla"),
        (["--player", "greedy", "--scenarios", " ,"], "is empty"),
        (["--player", "greedy", "--budget", "nan"], "--budget cannot be"),
        (["--player", "greedy", "--repeats", 0], "--repeats"),
        (["--player", "greedy", "--chart", "chart.txt"], "--chart cannot"),
        (["--player", "greedy", "--name", "../x"], "cannot name"),
        (["--model", "sonnet"], "ANTHROPIC_API_KEY"),
    ],
)
def test_mistakes_are_found_before_anything_is_played(home, options, words):
    assert words in refusal(evaluate(*PRACTICE, *options))
    assert not Path("runs").exists()


@pytest.mark.acceptance
def test_killed_and_resumed_it_gives_the_same_table(home):
    options = (*BASELINES, "--repeats", 5)
    unbroken = evaluate(*options).json
    shutil.rmtree("runs")
    for runs in (3, 11):
        with spawn("eval", *options) as process:
            assert wait_until(lambda runs=runs: len(traces()) >= runs, process)
            process.kill()
    assert evaluate(*options).json == unbroken


@pytest.mark.acceptance
def test_a_cluster_that_loses_a_worker_gives_what_one_machine_gives(home):
    options = ("--player", "walkthrough,random", "--rom", "practice", "--repeats", 2)
    expected = evaluate(*options, "--jobs", 1, "--runs-dir", "here").json
    with (
        dask_cluster(home) as cluster,
        spawn("eval", "--json", *options, "--cluster", cluster.address) as own,
    ):

        def busy():
            pairs = zip(cluster.processes, cluster.folders, strict=True)
            return [process for process, folder in pairs if any(folder.glob("cyoa-job-*/runs/eval-*-2"))]

        assert wait_until(busy, own), own.stderr.read()
        busy()[0].kill()
        out, err = own.communicate(timeout=400)
    assert "its worker was lost" in err
    assert json.loads(out) == expected


@pytest.mark.acceptance
def test_a_pass_on_sonnet_costs_at_most_two_dollars(red, stand_in):
    recorded = answer_as(stand_in, "walkthrough", "--rom", red, "--jobs", 1)
    cost = 0
    for run in recorded["runs"]:  # In this process, which takes a third of the time.
        report = cyoa("play", "--scenario", run["scenario"], "--model", "sonnet", "--rom", red, "--json").json
        assert (report["reason"], report["turns"]) == ("reached goal", run["turns"])
        cost += report["cost_usd"]
    assert 0 < cost <= 2
