"""An eval or a batch plays from the files as they were when it started, and refuses to go on with others."""

import shutil
import sys
from pathlib import Path
from types import ModuleType

import pytest

from cyoa_agent.experiments import plan as frozen
from cyoa_agent.experiments.evals import plan_eval
from cyoa_agent.experiments.plan import Batch, read_batch
from cyoa_agent.experiments.scheduler import play_plan
from cyoa_agent.players.own_code import PlayerCode
from cyoa_agent.runs import conditions as setup
from cyoa_agent.runs.spec import RunSpec
from cyoa_agent.support.errors import UserError
from tests.support.commands import ROM, play, reader, refusal
from tests.support.stand_in import cyoa

PLAYER = """
from pathlib import Path
from cyoa_agent import Choice, Player

class Mine(Player):
    def choose(self, turn):
        from words.inner import WORD
        data = Path(__file__).with_name("data.txt").read_text()
        return Choice("2", summary=f"{WORD} {data}")
"""
FILES = {
    "tiers.yaml": "own: {model: haiku}\n",
    "templates/system.md": "First.",
    "fight.py": "battle.ask('First.')\n",
    "mine/player.py": PLAYER,
    "mine/words/inner.py": "WORD = 'first'\n",
    "mine/data.txt": "data",
}
EDITS = {
    "tier": {"tiers.yaml": "own: {model: sonnet}\n"},
    "prompt": {"templates/system.md": "Second."},
    "script": {"fight.py": "battle.ask('Second.')\n"},
    "code": {"mine/words/inner.py": "WORD = 'second'\n"},
}
BATCH = "models: own\nplayers: mine/player.py:Mine\nscript: fight.py\nmax_turns: 1\n"


def put(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


@pytest.fixture(autouse=True)
def files(home, monkeypatch):
    put(FILES)
    monkeypatch.setattr(sys, "path", [*sys.path])


def batch(text, file="b.yaml", **options):
    Path(file).write_text(f"rom: {ROM}\n{text}")
    return read_batch(Path(file), Path("runs"), RunSpec.parse(**options))


def test_an_edit_while_a_batch_runs_changes_nothing_and_is_then_refused(stand_in):
    plan = batch(BATCH)
    for edit in EDITS.values():
        put(edit)
    Path("mine/player.py").unlink()
    play_plan(plan)
    model, own = (run.report() for run in plan.runs)
    assert model.model_id.startswith("anthropic:claude-haiku")
    assert stand_in.entries("chapter", model.run)[0]["system"].startswith("First.")
    assert "battle.ask('First.')\n" in reader(model.run).files(1).values()
    assert reader(own.run).turn(1).summary == "first data"
    for condition, edit in EDITS.items():
        put(FILES | edit)
        with pytest.raises(UserError, match=f"another {condition} than"):
            batch(BATCH)
    put(FILES | {"mine/unused.py": "x = 1"})
    assert len(batch(BATCH).runs) == 2


def test_an_edit_while_an_eval_runs_changes_nothing_and_other_scenarios_are_refused(stand_in):
    plan = plan_eval(
        "e", Batch(models=["own"], scenarios=["practice-starter"]), RunSpec.parse(rom=ROM), Path("runs")
    )
    put(EDITS["prompt"] | EDITS["tier"])
    play_plan(plan)
    [report] = (run.report() for run in plan.runs)
    assert stand_in.entries("chapter", report.run)[0]["system"].startswith("First.")
    put(FILES)
    words = ("eval", "--rom", ROM, "--name", "e", "--model", "own", "--repeats", 1, "--scenarios")
    assert cyoa(*words, "practice-starter").code == 0
    put(EDITS["prompt"])
    assert "another prompt" in refusal(cyoa(*words, "practice-marla"))


def test_another_harness_shows_a_batch_that_is_over_and_plays_no_more(monkeypatch):
    play("b-greedy-1", "--player", "greedy", "--max-turns", 1)
    monkeypatch.setattr(setup, "harness_version", lambda: "0.1.0+c89abcdef")
    plan = batch("players: greedy\nmax_turns: 1")
    assert plan.is_over(plan.runs[0])
    with pytest.raises(UserError, match="another version"):
        batch("players: greedy\nmax_turns: 2")


def test_an_edit_to_the_harness_stops_a_batch(monkeypatch):
    plan = batch("players: greedy\nmax_turns: 1")
    monkeypatch.setattr(frozen, "code_digest", lambda: "c89abcdef")
    with pytest.raises(UserError, match="has changed since"):
        play_plan(plan)
    assert not plan.runs[0].folder.path.exists()


@pytest.mark.parametrize("stem", ["experiment-2026-10", "experiment" * 7])
def test_no_two_batches_or_labels_share_a_run(stem):
    plans = [
        batch("players: greedy", f"{stem}-{day}.yaml", label=f"a long and wordy label {number}")
        for day in ("01", "02")
        for number in (1, 2)
    ]
    assert len({plan.runs[0].folder.name for plan in plans}) == 4


def test_a_released_batch_finds_its_runs_under_their_cut_names():
    name = "experiment-2026-10-01-with-a-l-walkthrough-1"
    shutil.copytree(Path(__file__).parents[1] / "store/released/format-1-checkpoints/walk", f"runs/{name}")
    with pytest.raises(UserError, match=f"{name} was started with another"):
        batch("players: walkthrough", "experiment-2026-10-01-with-a-long-name.yaml")


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("import json, yaml, cyoa_agent, absent", ""),
        ("def later():\n    import a", "a b"),
        ("from kit import one", "kit kit.one kit.two"),
        ("import kit.two as two", "kit kit.two"),
        ("import loose.part", "loose loose.part"),
        ("import importlib; importlib.import_module('b')", "b"),
        ("from importlib import import_module; import_module(f'kit.{x}')", "kit kit.one kit.two kit.three"),
    ],
)
def test_a_players_code_is_what_it_imports(line, found):
    empty = dict.fromkeys(["b.py", "kit/__init__.py", "kit/two.py", "kit/three.py", "loose/part.py"], "")
    put({"p.py": line, "a.py": "import b, a", "kit/one.py": "from . import two", **empty})
    module = ModuleType("player")
    module.__file__ = str(Path("p.py").absolute())
    assert PlayerCode.of(module).modules.keys() == {"", *found.split()}
