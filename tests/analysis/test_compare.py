"""Comparing runs."""

import csv
import io
import json
from pathlib import Path
from statistics import fmean

import pytest

from tests.support.commands import play
from tests.support.stand_in import cyoa

pytestmark = pytest.mark.usefixtures("home")


def recomputed(name):
    """From the trace's own decisions, using none of its totals and none of the product's readers."""
    lines = Path("runs", name, "trace.jsonl").read_text(encoding="utf-8").splitlines()
    figures, at_badge = dict.fromkeys(("turns", "blackouts", "bosses_lost", "cost_usd", "frames"), 0), None
    tokens = dict.fromkeys(("input", "cache_read", "cache_write", "output"), 0)
    for record in map(json.loads, lines):
        figures["turns"] += "shown" in record
        figures["frames"] += sum(int(span.lstrip("ABSTUDLRE.-_")) for span in record["inputs"].split())
        outcome = record["outcome"]
        figures["blackouts"] += sum(change["kind"] == "blackout" for change in outcome.get("changes", ()))
        figures["bosses_lost"] += sum(b["boss"] and b["result"] == "lost" for b in outcome.get("battles", ()))
        for charge in record.get("usage", {}).values():
            figures["cost_usd"] += charge["cost_usd"]
            tokens = {kind: count + charge["usage"].get(kind, 0) for kind, count in tokens.items()}
        if record["after"]["badges"] and not at_badge:
            at_badge = {key: figures[key] for key in ("turns", "cost_usd")}
    figures["play_seconds"] = figures.pop("frames") * 70224 / 4194304
    return (
        figures | {"owned": record["after"]["owned"], "badges": len(record["after"]["badges"])},
        tokens,
        at_badge,
    )


def test_compare_gives_the_figures_of_the_traces(stand_in):
    stand_in.play("sonnet", name="model")
    seeds, blackouts = [], 0
    while len(seeds) < 2 or (not blackouts and len(seeds) < 20):  # Until there is a blackout to count.
        seeds.append(seed := len(seeds) + 1)
        blackouts += play(f"random-{seed}", "--player", "random", "--seed", seed, "--max-turns", 250)[
            "blackouts"
        ]
    report = cyoa("compare", "--json").json
    assert len(report["runs"]) == 1 + len(seeds)
    for run in report["runs"]:
        figures, tokens, at_badge = recomputed(run["run"])
        assert {key: run[key] for key in figures} == pytest.approx(figures, abs=1e-6, rel=1e-3)
        assert run["tokens"] == tokens
        if at_badge:
            assert {key: run["milestones"]["cairn"][key] for key in at_badge} == pytest.approx(at_badge)
    assert sum(run["blackouts"] for run in report["runs"]) > 0
    model, baseline = report["models"]
    assert (model["baseline"], baseline["baseline"], baseline["runs"]) == (False, True, len(seeds))
    assert model["cost_usd"] > 0
    for key in ("turns", "blackouts", "owned"):
        assert baseline[key] == fmean(recomputed(f"random-{seed}")[0][key] for seed in seeds)
    rows = list(csv.DictReader(io.StringIO(cyoa("compare", "--csv").out)))
    assert [float(row["turns"]) for row in rows] == [
        line["turns"] for line in report["runs"] + report["models"]
    ]
    assert "sonnet" in cyoa("compare", "--chart", "chart.png").out
    assert Path("chart.png").read_bytes().startswith(b"\x89PNG")


def test_a_formula_stays_text_in_the_csv(whole):
    trace = whole.folder.trace().path
    trace.write_bytes(trace.read_bytes().replace(b'"by":"walkthrough"', b'"by":"=1+1"'))
    assert next(csv.DictReader(io.StringIO(cyoa("compare", "--csv").out)))["player"] == "'=1+1"
