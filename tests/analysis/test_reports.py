"""`compare`, `export` and `import`."""

import csv
import io
import json
import zipfile
from pathlib import Path
from statistics import fmean

import pytest

from tests.support.commands import course, play, reader, refusal, write
from tests.support.stand_in import KEY, cyoa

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


def test_an_archive_holds_no_state_or_key_and_is_verified_and_played_on(stand_in, unbroken):
    stand_in.play("sonnet", "--base-url", stand_in.url, turns=6)
    write("run", "/notes/key.md", KEY)
    assert cyoa("export", "run").code == 0
    with zipfile.ZipFile("run.zip") as archive:
        assert {Path(name).suffix for name in archive.namelist()} == {".json", ".jsonl", ".log"}
        contents = b"".join(map(archive.read, archive.namelist()))
    for private in (KEY, stand_in.url, str(Path.cwd())):
        assert private.encode() not in contents
    assert cyoa("replay", "run.zip", "--verify").code == 0
    assert "already a run" in refusal(cyoa("import", "run.zip"))
    assert cyoa("import", "run.zip", "--name", "theirs").code == 0
    assert course(reader("theirs")) == course(reader("run"))
    assert stand_in.resume(name="theirs").json["state_hash"] == unbroken.last().state_hash


def rewritten(change):
    with zipfile.ZipFile("whole.zip") as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile("other.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in (members | change(members)).items():
            archive.writestr(name, data)
    return "other.zip"


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"whole/../../escaped": b"x"}, "it holds"),
        ({"whole/checkpoints/00000000.checkpoint": b"x"}, "it holds"),
        ({"whole/logs/big.jsonl": b"\n" * (40 << 20)}, "far more than a run would"),
        ({"whole/run.json": b"[]"}, "not a run's archive"),
        ({"whole/trace.jsonl": b"{}\n"}, "not a run's archive"),
    ],
    ids=["escape", "state", "bomb", "manifest", "trace"],
)
def test_an_archive_is_not_trusted(whole, members, cause):
    cyoa("export", "whole")
    assert cause in refusal(cyoa("import", rewritten(lambda _: members), "--name", "new"))
    assert [path.name for path in Path("runs").iterdir()] == ["whole"]
    assert not list(Path.cwd().rglob("escaped"))


def test_an_altered_archive_fails_to_verify(whole):
    cyoa("export", "whole")
    altered = rewritten(lambda members: {name: data.replace(b"A1", b"B1") for name, data in members.items()})
    assert cyoa("replay", altered, "--verify").code == 1
    Path("cut.zip").write_bytes(Path("whole.zip").read_bytes()[:999])
    assert "not a whole zip" in refusal(cyoa("replay", "cut.zip", "--verify"))


def test_a_save_is_exported_and_played_from(red):
    cyoa("play", "--rom", red, "--until", "starter", "--name", "a")
    cyoa("resume", "a", "--until", "pokedex")
    assert cyoa("export", "a", "--save", "a.sav").code == 0
    assert "already exists" in refusal(cyoa("export", "a", "--save", "a.sav"))
    cyoa("play", "--rom", red, "--save", "a.sav", "--player", "random", "--max-turns", 3, "--name", "b")
    assert reader("b").record(0).after == reader("a").last().after
    cyoa("export", "b")
    assert cyoa("replay", "b.zip", "--verify", "--rom", red).code == 0
