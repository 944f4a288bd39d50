"""Jobs on a real cluster of two worker processes."""

import json
import socket
from pathlib import Path

import pytest

from cyoa_agent.store.folder import list_runs
from tests.support.cluster import LOOPBACK, dask_cluster
from tests.support.commands import POSIX, ROM, reader, refusal, spawn, wait_until
from tests.support.stand_in import KEY, cyoa

pytestmark = pytest.mark.usefixtures("home")

LAST = """
import cyoa_agent

class Last(cyoa_agent.Player):
    def choose(self, turn):
        return cyoa_agent.Choice([row for row in turn.rows if not row.value][-1].id)
"""


def results(batch):
    return [(run["run"], run["status"], run["turns"], run["state_hash"]) for run in batch["runs"]]


@pytest.mark.acceptance
@pytest.mark.skipif(not POSIX, reason="needs POSIX signals")
def test_a_batch_that_loses_a_worker_gives_what_one_machine_gives(home, stand_in, monkeypatch):
    Path("last.py").write_text(LAST)
    Path("mine.py").write_text(cyoa("script", "example").out)
    Path("tiers.yaml").write_text("own: {model: 'anthropic:claude-sonnet-5-5'}")
    Path("templates/system.md").write_text("Play well.")
    lines = [f"rom: {ROM}", "models: own", "max_turns: 8", "budget: 2", "seeds: 1"]
    Path("b.yaml").write_text(
        "\n".join([*lines, "players: [last.py:Last, random, greedy]", "script: mine.py"])
    )
    expected = cyoa("batch", "b.yaml", "--json", "--runs-dir", "here").json
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    with (
        dask_cluster(home, ANTHROPIC_API_KEY=KEY) as cluster,
        spawn("batch", "b.yaml", "--json", "--cluster", cluster.address) as batch,
    ):

        def busy():
            pairs = zip(cluster.processes, cluster.folders, strict=True)
            return [process for process, own in pairs if any(own.glob("cyoa-job-*/runs/b-random-1"))]

        assert wait_until(busy, batch)
        busy()[0].kill()
        back = {run.name: reader(run.name).identity() for run in list_runs(Path("runs"))}
        out, err = batch.communicate(timeout=200)
    assert "b-random-1: its worker was lost" in err
    assert results(json.loads(out)) == results(expected)
    assert back and {name: reader(name).identity() for name in back} == back
    assert reader("b-own-1").templates().text("system.md") == "Play well."
    assert cyoa("replay", "b-own-1", "--verify").code == 0
    assert str(home / "last.py") in cyoa("show", "b-last-py-last-1").out


@pytest.mark.acceptance
@pytest.mark.skipif(not POSIX, reason="needs POSIX signals")
def test_the_budget_holds_although_a_worker_dies_with_what_it_spent(home, stand_in):
    Path("b.yaml").write_text(f"rom: {ROM}\nmodels: sonnet\nbudget: 0.45\n")
    with (
        dask_cluster(home) as cluster,
        spawn("batch", "b.yaml", "--json", "--cluster", cluster.address) as batch,
    ):

        def spending():
            pairs = zip(cluster.processes, cluster.folders, strict=True)
            return [each for each, own in pairs if any(own.glob("cyoa-job-*/runs/*/logs/charges.jsonl"))]

        assert wait_until(spending, batch)
        spending()[0].kill()
        report = json.loads(batch.communicate(timeout=200)[0])
    assert report["lost_usd"] == pytest.approx(0.25)
    assert 0 < report["cost_usd"] <= 0.20
    assert cyoa("batch", "b.yaml", "--json").json["cost_usd"] <= 0.20  # Also for the next command.


@pytest.mark.acceptance
def test_a_soak_and_a_script_bench_give_the_same_on_a_cluster(home, whole):
    soak = ("soak", "--run", "whole", "--states", 3, "--decisions", 30, "--json")
    bench = ("script", "bench", "simple", "--run", "whole", "--seeds", 2, "--again", "--json")
    with dask_cluster(home) as cluster:
        for command in (soak, bench):
            assert cyoa(*command, "--cluster", cluster.address).json == cyoa(*command, "--jobs", 1).json


def test_a_cluster_that_is_not_there_is_named(monkeypatch):
    monkeypatch.setattr("cyoa_agent.experiments.cluster.CONNECT_SECONDS", 0.2)
    Path("b.yaml").write_text(f"rom: {ROM}\nplayers: random\n")
    with socket.socket() as deaf:
        deaf.bind((LOOPBACK, 0))
        address = f"tcp://{LOOPBACK}:{deaf.getsockname()[1]}"
        assert f"no Dask scheduler answers at '{address}'" in refusal(
            cyoa("batch", "b.yaml", "--cluster", address)
        )
    assert "no Dask scheduler" in refusal(cyoa("batch", "b.yaml", "--cluster", " "))
    monkeypatch.setattr("cyoa_agent.support.errors.find_spec", lambda name: None)
    assert "pip install 'cyoa-agent[cluster]'" in refusal(cyoa("batch", "b.yaml", "--cluster", address))
