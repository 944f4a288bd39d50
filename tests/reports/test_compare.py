"""Comparing runs."""

import csv
import io
import json
import re
from contextlib import closing
from itertools import combinations
from pathlib import Path
from statistics import fmean

import pytest

from cyoa_agent.llm.usage import Charge
from cyoa_agent.reports.charts import draw
from cyoa_agent.reports.compare import Group, RunLine, compare
from cyoa_agent.store.writer import RunWriter
from tests.support.commands import play, refusal
from tests.support.stand_in import cyoa

pytestmark = pytest.mark.usefixtures("home")


def recomputed(name):
    """From the trace's own decisions, using none of its totals and none of the product's readers."""
    lines = Path("runs", name, "trace.jsonl").read_text(encoding="utf-8").splitlines()
    figures, at_badge = dict.fromkeys(("turns", "blackouts", "bosses_lost", "cost_usd", "frames"), 0), None
    seed = json.loads(Path("runs", name, "run.json").read_bytes())["settings"]["seed"]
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
    figures["play_seconds"] = (figures.pop("frames") - seed) * 70224 / 4194304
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
    assert [float(row["turns"]) for row in table("runs")] == [line["turns"] for line in report["runs"]]
    assert "sonnet" in cyoa("compare", "--chart", "chart.png").out
    assert Path("chart.png").read_bytes().startswith(b"\x89PNG")


def test_a_formula_stays_text_in_the_csv(whole):
    trace = whole.folder.trace().path
    trace.write_bytes(trace.read_bytes().replace(b'"by":"walkthrough"', b'"by":"=1+1"'))
    assert table("runs")[0]["player"] == "'=1+1"


def groups(*runs):
    return {group["label"]: group for group in cyoa("compare", *runs, "--json").json["models"]}


def table(name, *options):
    return list(csv.DictReader(io.StringIO(cyoa("compare", "--table", name, *options).out)))


def test_a_finished_and_a_short_run_are_not_averaged(whole):
    play("short", "--max-turns", 5)
    [group], turns = groups().values(), whole.last().turn
    assert (group["runs"], group["finished"], group["of_finished"]["turns"]) == (2, 1, turns)
    assert group["spread"]["turns"] == pytest.approx({"min": 5, "max": turns, "sd": (turns - 5) / 2**0.5})
    [line] = [line for line in cyoa("compare").out.splitlines() if line.startswith("walkthrough ")]
    assert "1 of 2" in line and f" 5 to {turns} " in line and "(" not in line


def test_advice_tells_groups_apart(red):
    for name, options in {"a": (), "b": ("--advice", "route")}.items():
        cyoa("play", "--rom", red, "--name", name, "--max-turns", 0, *options)
    assert [*groups()] == ["walkthrough (advice none)", "walkthrough (advice route)"]


def test_two_prompts_of_the_first_release_are_two_players(stand_in):
    for name in ("one", "two"):
        Path("templates/system.md").write_text(f"Prompt {name}.")
        stand_in.play(turns=1, name=name)
        folder = stand_in.reader(name).folder
        folder.write_manifest(folder.manifest().model_copy(update={"setups": []}))
    assert len(groups()) == 2


def test_a_fork_counts_only_its_own_play(whole):
    last = whole.last()
    cyoa("resume", "whole", "--until", "none", "--max-turns", last.turn)
    cyoa("fork", "whole", "--turn", last.turn + 1, "--player", "random", "--more-turns", 1, "--name", "fork")
    [run] = cyoa("compare", "fork", "--json").json["runs"]
    assert (run["player"], run["turns"], run["badges"], run["milestones"]) == ("random", 1, 0, {})
    assert not run["finished"] and run["play_seconds"] < last.totals.play_seconds / 4
    assert [row["turn"] for row in table("turns", "fork")] == [str(last.turn + 1)]


def test_play_time_leaves_out_the_seed():
    early, late = (play(f"seed-{seed}", "--seed", seed, "--max-turns", 1) for seed in (1, 6000))
    assert late["frames"] - early["frames"] == pytest.approx(5999, abs=60)
    assert late["play_seconds"] == pytest.approx(early["play_seconds"], abs=1)
    assert groups()["walkthrough"]["spread"]["play_seconds"]["max"] < early["play_seconds"] + 1


def test_the_cost_is_that_of_show_even_for_a_turn_that_was_never_answered(stand_in):
    stand_in.play(turns=2)
    with closing(RunWriter(stand_in.reader().folder)) as writer:
        writer.meter.reserve("anthropic:claude-sonnet-5-5", Charge(cost_usd=0.5, lost=1, lost_usd=0.5))
    shown, [run] = cyoa("show", "run", "--json").json, cyoa("compare", "--json").json["runs"]
    assert run["cost_usd"] == pytest.approx(shown["cost_usd"]) and run["lost_usd"] == 0.5
    settled = re.search(r"\$[\d.]+", cyoa("show", "run").out.partition("Cost")[2])[0]
    assert f"{settled} + up to $0.50" in cyoa("compare").out


def test_the_tidy_tables_add_up_and_keep_text_as_text(stand_in):
    stand_in.play("sonnet", "--label", "=1+1", turns=6)
    play("free", "--max-turns", 3)
    runs, turns = table("runs"), table("turns")
    assert [(row["run"], row["label"]) for row in runs] == [("run", "'=1+1"), ("free", "")]
    for run in runs:
        own = [row for row in turns if row["run"] == run["run"]]
        assert len(own) == int(run["turns"])
        for column in ("cost_usd", "output", "scripted"):
            assert sum(float(row[column]) for row in own) == pytest.approx(float(run[column]))
    assert cyoa("compare", "--table", "turns", "--out", "turns.csv").code == 0
    assert list(csv.DictReader(io.StringIO(Path("turns.csv").read_text("utf-8-sig")))) == turns
    assert "not a .gb file" in refusal(cyoa("compare", "--table", "runs", "--out", "red.gb"))


@pytest.mark.filterwarnings("error:constrained_layout")
def test_a_player_with_no_milestone_is_named_so_and_leaves_the_chart_laid_out(whole):
    both = compare([whole.folder])
    lost = RunLine(whole)
    lost.milestones = {}
    both.models = [Group([lost], "lost"), Group(both.runs, "found")]
    page = draw(both, ["practice"], ["play_seconds", "turns", "cost_usd"])
    page.draw_without_rendering()
    [legend] = page.subfigs[0].legends
    assert [text.get_text() for text in legend.get_texts()] == ["lost: no milestone", "found"]
    ticks = [label.get_window_extent() for axes in page.axes for label in axes.get_xticklabels()]
    assert not any(tick.overlaps(legend.get_window_extent()) for tick in ticks)


@pytest.mark.parametrize("milestones", [1, 2])
def test_no_label_of_a_chart_with_twelve_players_is_hidden(whole, milestones):
    many = compare([whole.folder])
    [run] = many.runs
    run.milestones = dict(list(run.milestones.items())[:milestones])
    labels = [f"a model with a long name (prompt {number:06}, script none)" for number in range(12)]
    many.models = [Group([run], label) for label in labels]
    page = draw(many, ["practice"], ["turns"])
    page.draw_without_rendering()
    [axes] = page.axes
    texts = axes.get_yticklabels() if milestones == 1 else page.subfigs[0].legends[0].get_texts()
    assert [" ".join(text.get_text().split()) for text in texts] == labels
    boxes = [text.get_window_extent() for text in texts]
    assert all(page.bbox.contains(*box.min) and page.bbox.contains(*box.max) for box in boxes)
    assert not any(first.overlaps(second) for first, second in combinations([*boxes, axes.bbox], 2))
    assert len({line.get_color() for line in axes.lines}) == 12


def test_a_run_and_its_imported_copy_count_once():
    def compared():
        return sorted(run["run"] for run in cyoa("compare", "--json").json["runs"])

    play("a", "--max-turns", "2")
    play("same-seed", "--max-turns", "2")
    cyoa("export", "a", "--out", "a.zip")
    for name in ("copy", "again"):
        assert cyoa("import", "a.zip", "--name", name).code == 0
    assert compared() == ["a", "same-seed"]
    assert "copy is an imported copy of a" in cyoa("compare", "copy", "a").err
    assert len(cyoa("compare", "copy", "again", "--json").json["runs"]) == 1
    cyoa("resume", "a", "--max-turns", "3")
    assert compared() == ["a", "same-seed"]
    cyoa("resume", "copy", "--max-turns", "3")
    assert compared() == ["a", "copy", "same-seed"], "it has play of its own now"
