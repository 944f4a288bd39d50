import shutil
from pathlib import Path

import pytest

from cyoa_agent.games.identify import rom_folder
from cyoa_agent.games.scenarios.suite import all_scenarios, find_scenario
from cyoa_agent.runs.create import cartridge_for
from cyoa_agent.runs.spec import RunSpec
from cyoa_agent.store.vfs.paths import SCRIPT
from cyoa_agent.support.errors import UserError
from tests.support.commands import course, reader, refusal
from tests.support.gen3 import rom_of
from tests.support.stand_in import cyoa

MARLA = "practice-marla"


def play(scenario, *options, name="run"):
    return cyoa("play", "--scenario", scenario, "--name", name, "--json", *options).json


@pytest.mark.parametrize("scenario", ["practice-starter", MARLA])
def test_a_scenario_is_an_ordinary_run_that_ends_at_its_goal(home, scenario):
    report = play(scenario)
    assert (report["status"], report["reason"], report["scenario"]) == ("reached", "reached goal", scenario)
    assert 0 < 3 * report["milestones"]["goal"]["turn"] <= find_scenario(scenario).turns
    assert reader("run").files()[SCRIPT] == find_scenario(scenario).script_source
    assert cyoa("replay", "run", "--verify").code == 0
    assert cyoa("export", "run", "--out", "run.zip").code == 0
    assert cyoa("import", "run.zip", "--runs-dir", "other").code == 0
    assert cyoa("compare").code == 0


def test_every_turn_tells_the_goal_and_the_turns_left(home):
    assert play(MARLA, "--player", "random", "--max-turns", 2)["reason"] == "--max-turns 2 was reached"
    first, second = (reader("run").turn(number).shown.text for number in (1, 2))
    assert "Goal: Find Marla and beat her. This replaces finishing the game" in first
    assert "Goal: Find Marla and beat her. 1 turn left." in second


def test_a_start_from_buttons_resumes_without_its_checkpoints(home):
    play(MARLA, name="unbroken")
    play(MARLA, "--max-turns", 1)
    for checkpoint in Path("runs/run/checkpoints").iterdir():
        checkpoint.unlink()
    assert cyoa("resume", "run", "--max-turns", 15, "--json").json["reason"] == "reached goal"
    assert [step[2:] for step in course(reader("run"))] == [step[2:] for step in course(reader("unbroken"))]


def test_seeds_give_different_luck(red, home):
    for seed in (1, 2, 3):
        play("brock", "--rom", red, "--seed", seed, "--max-turns", 0, name=str(seed))
    assert len({reader(name).last().state_hash for name in "123"}) == 3


def test_a_blackout_loses_although_it_heals_the_party(red, home):
    play("poisoned", "--rom", red, "--player", "external")
    cyoa("turn", "run", "go:ViridianForestNorthGate")
    report = cyoa("show", "run", "--json").json
    assert (report["reason"], report["blackouts"]) == ("blacked out, which loses the scenario", 1)
    assert "goal" not in report["milestones"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["mt-mon"], "nearest: mt-moon"),
        (["mt-moon", "--rom", "practice"], "needs Red or Blue"),
        ([MARLA, "--save", "mine.sav"], "its own start"),
        ([MARLA, "--assist", "buttons", "--player", "random"], "the menu alone"),
    ],
)
def test_mistakes_leave_no_run(home, options, words):
    assert words in refusal(cyoa("play", "--scenario", *options))
    assert not list(Path("runs").glob("*"))


@pytest.fixture(scope="module")
def firered():
    return rom_of("firered")


def test_the_other_generations_scenario_is_refused_with_its_counterpart(red, firered, home):
    line = refusal(cyoa("play", "--scenario", "firered-brock", "--rom", red))
    assert "needs FireRed or LeafGreen, not" in line and line.endswith("or play brock")
    assert refusal(cyoa("play", "--scenario", "brock", "--rom", firered)).endswith("or play firered-brock")
    assert refusal(cyoa("play", "--scenario", "misty", "--rom", firered)).endswith("see `cyoa scenarios`")


def test_a_scenario_finds_its_cartridge_in_the_rom_folder(red, firered, home):
    def chosen(name):
        return cartridge_for(RunSpec(), all_scenarios()[name]).edition.name

    rom_folder().mkdir(parents=True)
    shutil.copy(red, rom_folder())
    with pytest.raises(UserError, match="needs FireRed"):
        chosen("firered-brock")
    shutil.copy(firered, rom_folder())
    assert [chosen("firered-brock"), chosen("brock")] == ["firered", "red"]
