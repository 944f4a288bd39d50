"""Swapping models, and playing several under one budget, against the stand-in."""

import os
import re
import signal
from pathlib import Path

import pytest

from tests.support.commands import POSIX, ROM, cyoa, decisions, play, reader, refusal, spawn, wait_until
from tests.support.stand_in import KEY


def test_resume_and_fork_swap_the_model_and_keep_cost_apart(stand_in, unbroken, home):
    first = cyoa("play", "--rom", ROM, "--model", "haiku", "--name", "a", "--max-turns", 6, "--json")
    assert re.search(r"Turn 6 · .* · \$[\d.]+ \(\$[\d.]+ without caching\) · \d+% cache hits", first.err)
    second = cyoa("resume", "a", "--model", "sonnet", "--max-turns", 11, "--max-cost", 1, "--json")
    haiku, sonnet = second.json["models"].values()
    assert haiku["cost_usd"] == first.json["cost_usd"] > 0
    assert haiku["cost_usd"] + sonnet["cost_usd"] == pytest.approx(second.json["cost_usd"])
    charged = sum(charge.cost_usd for record in reader("a").records() for charge in record.usage.values())
    assert charged == pytest.approx(second.json["cost_usd"])
    assert reader("a").turn(7).shown.chapter == 7
    assert "a whole game costs about" in second.err
    assert "in all: $" in cyoa("show", "a").out
    options = ("--model", "opus", "--max-turns", 6, "--max-cost", 5, "--name", "b", "--json")
    assert "/notes/route.md" in reader("a").files(6)
    assert "/notes/route.md" not in reader("a").files(5)
    assert cyoa("fork", "a", "--turn", 5, *options).json["state_hash"] == unbroken.turn(6).state_hash
    assert [reader("b").turn(turn).model for turn in (4, 5)] == ["haiku", "opus"]
    assert stand_in.service.rejected == []
    assert not any(KEY.encode() in path.read_bytes() for path in home.rglob("*") if path.is_file())


def test_the_cap_pauses_and_the_printed_command_raises_it(stand_in):
    result = cyoa("play", "--rom", ROM, "--model", "sonnet", "--name", "a", "--max-cost", "$0.01", "--json")
    assert (result.json["status"], result.json["cost_usd"]) == ("paused", 0)
    assert "cyoa resume a --max-cost 1" in result.err


def _batch(text):
    Path("b.yaml").write_text(f"rom: {ROM}\n{text}", encoding="utf-8")
    return cyoa("batch", "b.yaml", "--json")


def test_a_batch_holds_its_budget_and_is_resumed(stand_in, unbroken):
    poor = _batch("models: sonnet\nplayers: [random]\nmax_turns: 16\nbudget: 0.16\n")
    model, free = poor.json["runs"]
    assert 0 < poor.json["cost_usd"] <= 0.16
    assert "--max-cost" in model["reason"]
    assert (model["run"], free["run"], free["turns"]) == ("b-sonnet-1", "b-random-1", 16)
    assert "cyoa batch b.yaml" in poor.err
    rich = _batch("models: sonnet\nplayers: [random]\nmax_turns: 16\nbudget: 2\n")
    assert rich.json["runs"][0]["state_hash"] == unbroken.turn(16).state_hash
    assert rich.json["runs"][1] == free


@pytest.mark.skipif(not POSIX, reason="needs POSIX signals")
def test_a_batch_resumes_a_run_that_dies():
    Path("b.yaml").write_text(f"rom: {ROM}\nplayers: [random]\nmax_turns: 60\nuntil: none\n")
    with spawn("batch", "b.yaml") as batch:
        child = int(batch.stderr.readline().split()[-1])
        assert wait_until(lambda: decisions("b-random-1") > 1, batch)
        assert "already playing" in refusal(cyoa("batch", "b.yaml"))
        os.kill(child, signal.SIGKILL)
        err = batch.communicate()[1]
    assert "resuming" in err
    unbroken = play("a", "--player", "random", "--max-turns", 60, "--until", "none")
    assert reader("b-random-1").last().state_hash == unbroken["state_hash"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("seeds: [1]", "nobody to play"),
        ("players: [human]", "needs somebody"),
        ("players: [random, Random]", "twice"),
        ("players: [random]\nmodels: [sonnet]", "ANTHROPIC_API_KEY"),
        ("players: [random]\nbugdet: 5", "line 3: unknown key 'bugdet'; did you mean 'budget'?"),
        ("players: [random]\nbudget: -1", "line 3: budget"),
    ],
)
def test_a_batch_with_a_mistake_starts_nothing(text, cause):
    assert cause in refusal(_batch(text))
    assert not Path("runs").exists()
