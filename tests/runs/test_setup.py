"""A run's record of what it was played with, and the options that change that."""

from pathlib import Path

import pytest

from cyoa_agent.support.version import harness_version
from tests.support.commands import ROM, course, play, reader, refusal
from tests.support.stand_in import cyoa

pytestmark = pytest.mark.usefixtures("home")


def templates(folder, text):
    Path(folder).mkdir(exist_ok=True)
    Path(folder, "system.md").write_text(text)
    return "--templates", folder


def prompts(rig, name="run"):
    return [entry["system"].split()[0] for entry in rig.entries("chapter", name)]


def test_a_run_stores_the_version_and_the_resolved_model(stand_in):
    report = stand_in.play(stand_in.tier(max_output=900, headers={"X-Team": "hush"}), turns=1).json
    [setup] = report["setups"]
    assert setup["version"] == harness_version()
    own = setup["models"]["own"]
    assert (own["model"], own["max_output"], own["api"]) == ("anthropic:claude-sonnet-5-5", 900, "messages")
    assert "hush" not in Path("runs/run/run.json").read_text()
    stand_in.tier(max_output=800)
    resumed = stand_in.resume(turns=2)
    assert "tier has changed" in resumed.err
    assert [setup["turn"] for setup in resumed.json["setups"]] == [1, 2]


def test_a_resume_a_fork_and_an_import_keep_the_prompt_until_told_otherwise(stand_in):
    templates("templates", "First prompt.")
    stand_in.play(stand_in.tier(chapter_tokens=500), turns=2)
    templates("templates", "Second prompt.")
    assert "this run keeps its own" in stand_in.resume(turns=8).err
    assert len(prompts(stand_in)) > 1 and set(prompts(stand_in)) == {"First"}
    stand_in.resume(*templates("third", "Third prompt."), turns=9)
    stand_in.resume("--templates", "default", turns=10)
    assert prompts(stand_in)[-2:] == ["Third", "Second"]
    cyoa("fork", "run", "--turn", 2, "--max-turns", 8, "--name", "fork")
    assert set(prompts(stand_in, "fork")) == {"First"}
    cyoa("export", "fork", "--out", "fork.zip")
    cyoa("import", "fork.zip", "--name", "copy")
    assert reader("copy").templates().text("system.md") == "First prompt."


def test_an_external_player_reads_the_runs_own_prompt_and_guides():
    Path("own/guide").mkdir(parents=True)
    Path("own/guide/tip.md").write_text("Go north.")
    play("a", "--player", "external", *templates("own", "Own prompt."))
    Path("own/guide/tip.md").unlink()
    assert cyoa("turn", "a", "--head").out.startswith("Own prompt.")
    assert cyoa("cat", "a", "/guide/tip.md").out.strip() == "Go north."


@pytest.mark.acceptance
def test_a_batch_takes_a_label_and_templates():
    Path("b.yaml").write_text(f"rom: {ROM}\nplayers: random\nmax_turns: 1\nlabel: Terse\ntemplates: own\n")
    templates("own", "Terse.")
    [run] = cyoa("batch", "b.yaml", "--json").json["runs"]
    assert (run["run"], run["label"]) == ("b-terse-random-1", "Terse")
    assert reader(run["run"]).templates().text("system.md") == "Terse."


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (("--templates", "nowhere"), "--templates needs a folder"),
        (("--label", " "), "--label needs one line"),
        (("--more-turns", "-1"), "--more-turns cannot be"),
        (("--more-turns", 1, "--max-turns", 5), "give one of them"),
    ],
)
def test_a_bad_option_changes_nothing(whole, words, said):
    before = Path("runs/whole/run.json").read_bytes()
    assert said in refusal(cyoa("resume", "whole", *words))
    assert Path("runs/whole/run.json").read_bytes() == before


def fork(name, turn, *options):
    words = ("--turn", turn, "--more-turns", 3, "--name", name, "--player", "greedy", "--json", *options)
    return cyoa("fork", "whole", *words).json


@pytest.mark.parametrize("turn", [1, 6])
def test_a_forks_seed_changes_the_luck_and_replays(whole, turn):
    plain, first, again, other = (
        fork(name, turn, *options)
        for name, options in {"p": (), "a": ("--seed", 7), "b": ("--seed", 7), "c": ("--seed", 900)}.items()
    )
    assert first["turns"] == turn + 2
    assert len({run["state_hash"] for run in (plain, first, other)}) == 3
    assert first["state_hash"] == again["state_hash"]
    start, parents = reader("c").before_turn(turn).totals, whole.before_turn(turn).totals
    assert start.frames >= parents.frames + 900 and start.play_seconds == parents.play_seconds
    assert cyoa("replay", "c", "--verify").code == 0
    for _, checkpoint in reader("b").folder.list_checkpoints():
        checkpoint.unlink()
    for name in "ab":
        assert cyoa("resume", name, "--more-turns", 2, "--json").json["turns"] == turn + 4
    assert course(reader("a")) == course(reader("b"))
