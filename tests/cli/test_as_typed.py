"""Options, names and templates as people give them, in the folder that they happen to be in."""

import sys
from pathlib import Path

import pytest

from cyoa_agent.experiments.plan import read_batch
from cyoa_agent.experiments.scheduler import play_plan
from cyoa_agent.games.identify import load_cartridge, rom_folder
from cyoa_agent.runs.create import describe_cartridge
from cyoa_agent.runs.spec import RunSpec
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import fold
from tests.support.commands import ROM, play, reader, refusal, spawn
from tests.support.stand_in import cyoa

pytestmark = pytest.mark.usefixtures("home")


@pytest.mark.parametrize("word", ["My Game.gb", "my game"])
def test_a_cartridge_by_its_name_in_the_rom_folder(practice, word):
    rom_folder().mkdir(parents=True)
    (rom_folder() / "My Game.gb").write_bytes(practice.read_bytes())
    assert load_cartridge(word).path.name == "My Game.gb"
    assert str(rom_folder()) in refusal(cyoa("play", "--rom", "red"))


def test_a_cartridge_by_the_name_of_its_game(red, blue):
    rom_folder().mkdir(parents=True)
    (rom_folder() / "1.gb").symlink_to(red)
    (rom_folder() / "2.gb").symlink_to(blue)
    Path("red").mkdir()
    names = [load_cartridge(word).edition.name for word in ("red", "Blue", "pokemon blue")]
    assert names == ["red", "blue", "blue"]


def test_a_milestone_is_known_by_its_leader_or_badge(red):
    named = map(load_cartridge(red).edition.milestone_named, ("Brock", "Lt. Surge", "marsh badge", "Lance"))
    assert list(named) == ["boulder", "thunder", "marsh", None]


@pytest.mark.parametrize(
    ("word", "milestone"),
    [
        ("Brock", "boulder"),
        ("Lt. Surge", "thunder"),
        ("marsh badge", "marsh"),
        ("Hall of Fame", "hall-of-fame"),
    ],
)
def test_a_milestone_by_its_leader_or_badge(red, word, milestone):
    cartridge = describe_cartridge(load_cartridge(red))
    assert RunSpec.parse(until=word).new_settings(cartridge).until == milestone


def test_any_whole_number_is_a_seed():
    seeds = (5, 5 + 100_001 * 10**15, 5 - 100_001, 6)
    reports = [play(f"s{n}", "--seed", seed, "--max-turns", 0) for n, seed in enumerate(seeds)]
    assert tuple(report["seed"] for report in reports) == seeds
    assert [report["frames"] - reports[0]["frames"] for report in reports] == [0, 0, 0, 1]


def test_patience_is_lifted_and_given_back():
    play("a", "--patience", "None", "--max-turns", 0)
    assert reader("a").folder.manifest().settings.patience == 0
    cyoa("resume", "a", "--patience", "default")
    assert reader("a").folder.manifest().settings.patience is None


@pytest.mark.parametrize("name", ["पहला", "ทดสอบที่", "cafe\u0301", "می\u200cروم"])
def test_a_name_in_any_script(whole, name):
    assert cyoa("fork", "whole", "--turn", 1, "--max-turns", 0, "--name", name, "--json").json["run"] == name


def test_names_in_other_scripts_stay_distinct():
    assert len({fold(name) for name in ("быстрый", "умный", "мой", "мои", "快", "कि", "की", "")}) == 8
    assert (fold("Быстрый"), fold("POKé BALL")) == (fold("быстрый"), "pokeball")


@pytest.mark.parametrize(
    ("name", "text", "named"),
    [
        ("sytem.md", "Play.", "did you mean system.md"),
        ("system.md.txt", "Play.", "did you mean system.md"),
        ("system.md", "Play\n{{ gaem }}.", "line 2: {{ gaem }}"),
        ("system.md", "", "is empty"),
        ("start/hint.md", "Go.", "hint.md: '/hint.md' cannot be written"),
        ("start/plan.md", "Go." * 9000, "plan.md: it is longer"),
    ],
    ids=range(6),
)
def test_a_mistake_in_a_template_is_named(name, text, named):
    Path("templates/start").mkdir()
    Path("templates", name).write_text(text)
    assert named in cyoa("play", "--rom", ROM, "--max-turns", 0).err


def test_doctor_names_a_mistake_in_a_template():
    Path("templates/System.txt").write_text("Play.")
    result = cyoa("doctor")
    assert result.code == 1 and "did you mean system.md" in result.out


def test_another_version_of_pyboy_is_refused(monkeypatch):
    Path("site/pyboy-2.7.0.dist-info").mkdir(parents=True)
    Path("site/pyboy-2.7.0.dist-info/METADATA").write_text("Name: pyboy\nVersion: 2.7.0\n")
    monkeypatch.syspath_prepend("site")
    assert "pyboy==2.8.1" in refusal(cyoa("play", "--rom", ROM))
    result = cyoa("doctor")
    assert result.code == 1 and "2.7.0 is installed" in result.out


def batch(*lines):
    Path("b.yaml").write_text("\n".join([f"rom: {ROM}", "players: greedy", *lines]))
    return read_batch(Path("b.yaml"), Path("runs"), RunSpec())


def test_an_edited_batch_file_is_applied_or_refused():
    Path("mine.py").write_text(cyoa("script", "example").out)
    play_plan(batch("max_turns: 1", "patience: 9", "until: starter", "script: mine.py"))
    play_plan(plan := batch("max_turns: 2", "script: mine.py"))
    settings = plan.runs[0].folder.manifest().settings
    assert (settings.max_turns, settings.patience, settings.until) == (2, None, "cairn")
    assert batch("script: mine.py").runs[0].resume_spec.as_typed()["max_turns"] == "none"
    Path("mine.py").write_text(f"{Path('mine.py').read_text()}\n# Edited.")
    for lines in (["script: mine.py"], ["script: none"], []):
        with pytest.raises(UserError, match="another script"):
            batch(*lines)


@pytest.mark.acceptance
def test_a_stuck_run_of_a_batch_goes_on_when_its_patience_is_edited():
    batch("max_turns: 6", "patience: 1")
    assert cyoa("batch", "b.yaml", "--json").json["runs"][0]["status"] == "stuck"
    batch("max_turns: 6", "patience: none")
    assert cyoa("batch", "b.yaml", "--json").json["runs"][0]["turns"] == 6


@pytest.mark.parametrize(
    "words",
    [
        ("batch", "b.yaml"),
        pytest.param(
            ("bench", "--rom", ROM, "--until", "starter", "--pairs", 1), marks=pytest.mark.acceptance
        ),
    ],
)
def test_nothing_in_the_working_folder_is_imported(home, words):
    batch("max_turns: 1")
    # Python needs these for `-m` itself, before any of our code runs.
    own = {"runpy", "importlib", "types", "warnings", "collections", "operator", "keyword", "reprlib"}
    own |= {"functools", "contextlib", "threading"}
    for name in {*sys.stdlib_module_names, "yaml", "typer", "battle_sandbox", "brotli"} - own:
        Path(f"{name}.py").write_text(f"open('imported', 'a').write('{name} ')")
    process = spawn(*words)
    _, errors = process.communicate(timeout=300)
    assert not Path("imported").exists(), Path("imported").read_text()
    assert process.returncode == 0, errors
