"""Runs that differ in one thing each, also in mid-run, never share a mean or a name.

The list of things is taken from the options and files that the docs offer, not from `Conditions`.
The practice cartridge has no fixed rules and no battery, so `--rules` and `--save` are not in it.
"""

import csv
import io
import random
import shutil
import sys
from pathlib import Path

import pytest

from cyoa_agent.runs import conditions as setup
from cyoa_agent.runs.external import ExternalGame
from cyoa_agent.support.version import harness_version
from tests.support.commands import play, reader, write
from tests.support.stand_in import cyoa

pytestmark = pytest.mark.usefixtures("home")

TURNS = 2
ROWS = ["2", "go:Workshop"]
PLAYER = """
from cyoa_agent import Choice, Player

class Mine(Player):
    def choose(self, turn):
        from kit import rules
        return Choice(rules.ROWS[turn.number - 1])
"""
FILES = {
    "tiers.yaml": "own: {model: sonnet}\n",
    "templates/system.md": "Play.",
    "templates/guide/tip.md": "Go north.",
    "mine.py": PLAYER,
    "kit/__init__.py": "",
    "kit/rules.py": "from .deep import ROWS\n",
    "kit/deep.py": f"ROWS = {ROWS}\n",
    "version": harness_version(),
}
MODEL, MINE = ("--model", "own"), ("--player", "mine.py:Mine")
URL = "the stand-in's"
AT_ANY_TURN = {
    "nothing": (MODEL, (), {}),
    "tier": (MODEL, ("--model", "haiku"), {}),
    "tier's model": (MODEL, (), {"tiers.yaml": "own: {model: haiku}\n"}),
    "tier's effort": (MODEL, (), {"tiers.yaml": "own: {model: sonnet, effort: max}\n"}),
    "tier's advisor": (MODEL, (), {"tiers.yaml": "own: {model: sonnet, advisor: opus}\n"}),
    "address": (MODEL, ("--base-url", URL), {}),
    "stronger tier": (MODEL, ("--escalate", "opus"), {}),
    "prompt": (MODEL, ("--templates", "default"), {"templates/system.md": "Win."}),
    "guide": (MODEL, ("--templates", "default"), {"templates/guide/tip.md": "Go south."}),
    "script": (MODEL, ("--script", "simple"), {}),
    "harness": (MODEL, (), {"version": "0.1.0+g1234567.c89abcdef"}),
    "player": (MODEL, MINE, {}),
    "player's file": (MINE, MINE, {"mine.py": PLAYER + "# Edited.\n"}),
    "player's module": (MINE, MINE, {"kit/deep.py": f"ROWS = {ROWS}  # Edited.\n"}),
}
AT_THE_START = [
    ("--assist", "navigator"),
    ("--assist", "navigator", "--no-text-advance"),
    ("--advice", "route"),
    ("--until", "starter"),
    ("--label", "second"),
    ("--scenario", "practice-starter"),
]


def put(files):
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)


@pytest.fixture(autouse=True)
def files(home, monkeypatch):
    put(FILES)
    monkeypatch.setattr(setup, "harness_version", lambda: Path("version").read_text())
    monkeypatch.setattr(sys, "path", [*sys.path])
    yield
    for name in [name for name in sys.modules if name.partition(".")[0] == "kit"]:
        del sys.modules[name]


def changed_at(name, turn, seed, before, after, edits):
    put(FILES)
    if turn > 1:
        start = Path("starts", f"{before[0].lstrip('-')}-{before[1][:3]}-{seed}-{turn}")
        if not start.exists():
            play(start.name, *before, "--seed", seed, "--max-turns", turn - 1, "--runs-dir", start.parent)
        shutil.copytree(start, f"runs/{name}")
    put(edits)
    if turn > 1:
        return cyoa("resume", name, *after, "--max-turns", turn, "--json").json
    return play(name, *(() if after == MINE else before), *after, "--seed", seed, "--max-turns", 1)


def compared():
    return cyoa("compare", "--json").json


def table():
    return {row["run"]: row for row in csv.DictReader(io.StringIO(cyoa("compare", "--table", "runs").out))}


def test_no_mean_mixes_runs_that_differ_in_one_thing(stand_in):
    luck, kinds = random.Random(21), {}
    cases = [(what, turn, 1) for what in AT_ANY_TURN for turn in (1, 2)]
    cases += [("tier", 3, 1), *((what, turn, luck.randint(2, 99)) for what, turn, _ in luck.sample(cases, 3))]
    for number, (what, turn, seed) in enumerate(cases):
        before, after, edits = AT_ANY_TURN[what]
        after = tuple(stand_in.url if word == URL else word for word in after)
        report = changed_at(f"run-{number}", turn, seed, before, after, edits)
        assert report["turns"] == turn, report["reason"]
        kinds[report["run"]] = what if what == "nothing" else (what, turn)
    put(FILES)
    for number, options in enumerate([(), *AT_THE_START]):
        kinds[play(f"start-{number}", "--player", "random", *options, "--max-turns", 1)["run"]] = options
    for turn in (1, 2):
        for parent in ("run-0", "run-1"):
            fork = cyoa("fork", parent, "--turn", turn, "--more-turns", 1, "--json").json
            kinds[fork["run"]] = ("fork", parent, turn)
        play(f"helped-{turn}", *MODEL, "--max-turns", turn - 1)
        write(f"helped-{turn}", "/notes/tip.md", "Go north.")
        kinds[cyoa("resume", f"helped-{turn}", "--max-turns", TURNS, "--json").json["run"]] = ("help", turn)

    rows, groups = table(), {group["label"]: group for group in compared()["models"]}
    assert rows.keys() == kinds.keys() and len(groups) == len(set(kinds.values())) < len(kinds)
    for name, row in rows.items():
        alike = [rows[other] for other, kind in kinds.items() if kind == kinds[name]]
        assert [other for other in rows.values() if other["group"] == row["group"]] == sorted(
            alike, key=lambda each: each["run"]
        ), kinds[name]
        mean = sum(float(each["play_seconds"]) for each in alike) / len(alike)
        assert groups[row["group"]]["play_seconds"] == pytest.approx(mean)


def test_a_run_is_named_by_who_played_and_when(stand_in):
    play("never", "--model", "haiku", "--escalate", "sonnet", "--max-turns", 2)
    changed_at("swapped", 2, 1, ("--model", "haiku"), ("--model", "sonnet"), {})
    changed_at("edited", 3, 1, ("--model", "haiku"), (), {"tiers.yaml": "haiku: {model: sonnet}\n"})
    rows = table()
    assert (rows["never"]["player"], rows["never"]["group"]) == ("haiku", "haiku (may escalate to sonnet)")
    assert rows["swapped"]["group"].startswith("haiku then sonnet from turn 2")
    assert " then anthropic:claude-sonnet-5-5 from turn 3" in rows["edited"]["player"]
    assert rows["edited"]["group"].startswith(rows["edited"]["player"])


def test_two_groups_never_have_one_name():
    play("a", "--player", "random", "--assist", "buttons", "--max-turns", 0)
    play("b", "--player", "random", "--label", "buttons", "--max-turns", 0)
    assert len({group["label"] for group in compared()["models"]}) == 2


def test_a_fork_at_turn_one_keeps_its_opening_and_is_no_new_game():
    play("new", "--max-turns", 2)
    cyoa("fork", "new", "--turn", 1, "--name", "fork")
    rows = table()
    assert rows["fork"]["play_seconds"] == rows["new"]["play_seconds"]
    assert (rows["new"]["group"], rows["fork"]["group"]) == ("walkthrough", "walkthrough (from new turn 1)")


def test_what_comes_after_the_last_turn_is_no_condition():
    for name in "ab":
        play(name, "--max-turns", 2)
    assert write("b", "/notes/after.md", "It went well.").code == 0
    cyoa("resume", "b", "--player", "random", "--script", "none")
    [group] = compared()["models"]
    assert (group["runs"], group["conditions"]["helped"]) == (2, "no")


def test_an_external_run_records_a_new_harness_and_a_new_client():
    play("a", "--player", "external")
    for client, row in zip(("one", "two"), ROWS, strict=True):
        with ExternalGame(reader("a").folder, client=client) as game:
            game.answer(row)
        put({"version": "0.1.0+c89abcdef"})
    conditions = compared()["runs"][0]["conditions"]
    assert conditions["client"] == "one then two from turn 2"
    assert conditions["version"].endswith(" then c89abcdef from turn 2")


def test_the_table_has_a_zero_for_a_miss_and_the_scenario_and_verdict():
    scenario = ("--scenario", "practice-starter")
    play("won", *scenario)
    play("cut", *scenario, "--max-turns", 1)
    play("game", "--max-turns", 1)
    rows = table()
    seen = {name: (row["scenario"], row["verdict"], row["goal_reached"]) for name, row in rows.items()}
    assert seen["won"] == ("practice-starter", "solved", "1") and seen["game"] == ("", "", "")
    assert (seen["cut"][2], rows["game"]["cairn_reached"], rows["game"]["cairn_turns"]) == ("0", "0", "")


def test_a_lost_attempt_says_so():
    play("a", "--scenario", "practice-starter", "--max-turns", 1)
    trace = reader("a").folder.trace().path
    trace.write_bytes(b'"blackouts":1'.join(trace.read_bytes().rsplit(b'"blackouts":0', 1)))
    cyoa("resume", "a", "--max-turns", 15)
    row = table()["a"]
    assert (row["status"], row["verdict"], row["goal_reached"]) == ("lost", "failed", "0")


def test_a_cost_that_is_not_known_is_never_zero():
    play("own", *MINE, "--max-turns", 1)
    play("free", "--max-turns", 1)
    assert {name: row["cost_usd"] for name, row in table().items()} == {"own": "", "free": "0.0"}
    assert [group["cost_usd"] for group in compared()["models"]] == [None, 0]
    shown = cyoa("compare", "own", "--chart", "chart.svg").out
    assert "unknown" in shown and "$" not in shown
    assert "Nothing was spent" not in Path("chart.svg").read_text()
    assert next(csv.DictReader(io.StringIO(cyoa("compare", "own", "--table", "turns").out)))["cost_usd"] == ""
