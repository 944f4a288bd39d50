"""Shuffled runs, through each way of starting one."""

import shutil
from pathlib import Path

import pytest

from cyoa_agent import Game
from cyoa_agent.games.scenarios.suite import VERSION, find_scenario, spelled_out
from cyoa_agent.gym import AdventureEnv
from cyoa_agent.runs.external import rules_of
from tests.games.scenarios.test_suite import digest, pinned
from tests.support.commands import course, reader
from tests.support.scenes import fight, play
from tests.support.shuffles import shuffled
from tests.support.stand_in import cyoa

pytestmark = pytest.mark.usefixtures("home")
SUITE_DIGESTS = {1: "9e33142bb2c0"}


@pytest.mark.acceptance
def test_a_run_keeps_its_shuffle_through_every_command(red):
    options = ("--rom", red, "--shuffle", 7, "--rules", "fixed", "--script", "none", "--player", "random")
    whole = cyoa("play", "--name", "whole", "--max-turns", 14, *options, "--json").json
    parts, sha1 = ["doors", "items", "pokemon"], shuffled("red", 7).shuffle.digest
    assert whole["shuffle"] == {"seed": 7, "parts": parts, "digest": sha1}

    cyoa("fork", "whole", "--turn", 4, "--name", "fork", "--max-turns", 5)
    assert cyoa("export", "fork", "--out", "fork.zip").code == 0
    shutil.rmtree("runs/fork")
    assert cyoa("import", "fork.zip").code == 0
    assert "needs Pokémon Red, shuffle 7 with fixed rules" in cyoa("resume", "fork").err
    assert cyoa("resume", "fork", "--rom", red, "--max-turns", 14, "--json").json["shuffle"]["digest"] == sha1
    assert course(reader("fork")) == course(reader("whole"))
    assert cyoa("replay", "fork", "--rom", red).code == 0

    assert cyoa("export", "whole", "--turn", 3, "--scenario", "mine.yaml").code == 0
    again = cyoa("play", "--scenario", "mine.yaml", "--rom", red, "--max-turns", 1, "--json").json
    assert again["shuffle"] == whole["shuffle"]


def test_a_stored_run_is_played_in_its_shuffled_world(red):
    cyoa("play", "--rom", red, "--shuffle", 7, "--name", "run", "--max-turns", 5)
    cyoa("resume", "run", "--rom", red, "--max-turns", 6)
    text = reader("run").turn(6).shown.text
    assert "go:PalletHouseDoor" in text and "BluesHouse" not in text


@pytest.mark.parametrize(("seed", "inside"), [(1, "BikeShop"), (2, "ViridianGym")])
def test_no_shuffled_door_is_entered_before_the_starter(red, seed, inside):
    """The game breaks if a trainer meets an empty party. The reason must not tell what is inside."""
    with Game.open(shuffled("red", seed)) as game:
        play(game, "name:RED", "name:BLUE", "go:RedsHouse1F", "go:PalletTown")
        denied = {each.id: each.reason for each in game.decision().unavailable}
        assert denied["go:PalletHouseDoor"] == "not safe without a Pokémon"
        assert game.choose("travel", "PalletHouseDoor").detail.startswith("no open way")
        game.choose("go:Route1")
        play(game, next(row.id for row in game.decision().rows if row.verb == "starter"), "keep")
        game.choose("go:PalletTown")
        fight(game)
        play(game, "travel PalletHouseDoor")
        assert game.decision().view.place == inside


def test_the_prompt_tells_of_the_parts_that_are_shuffled(red):
    cyoa("play", "--rom", red, "--shuffle", 0, "--shuffle-only", "Items", "--name", "run", "--max-turns", 0)
    prompt = rules_of(reader("run"))
    assert "What people and signs say of places" in prompt
    assert ("Items: any ball" in prompt, "Doors:" in prompt) == (True, False)
    assert reader("run").report()["player"] == "greedy"


@pytest.mark.acceptance
def test_compare_keeps_shuffles_apart(red):
    lines = f"rom: {red}\nplayers: [random]\nmax_turns: 1\njobs: 1\nshuffle-only: [doors]\n"
    Path("b.yaml").write_text(f"{lines}shuffle: 3\n")
    cyoa("batch", "b.yaml")
    Path("b.yaml").write_text(f"{lines}shuffle: 4\n")
    assert "another shuffle" in cyoa("batch", "b.yaml").err
    cyoa("play", "--rom", red, "--player", "random", "--max-turns", 1, "--name", "plain")
    groups = cyoa("compare", "plain", "b-random-1", "--json").json["models"]
    assert sorted(group["conditions"]["shuffle"] for group in groups) == ["", "3 (doors only)"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--rom practice --shuffle 1", "cannot be shuffled; give an original Red, Blue or Yellow"),
        ("--rom practice --shuffle -1", "a whole number from 0 to 4294967295"),
        ("--rom practice --shuffle many", "a whole number from 0"),
        ("--rom practice --shuffle-only doors", "give --shuffle SEED too"),
        ("--rom practice --shuffle 1 --shuffle-only moves", "use one of doors, items, pokemon"),
        ("--rom practice --shuffle 1 --shuffle-only none", "needs any of doors, items, pokemon"),
        ("--scenario practice-marla --shuffle 1", "a scenario has its own world"),
        ("--rom practice --shuffle 1 --save game.sav", "only from a new game"),
        ("--scenario shuffled", "give one of shuffled-brock"),
    ],
)
def test_a_shuffle_that_cannot_be_had_leaves_no_run(options, words):
    result = cyoa("play", *options.split())
    assert result.code
    assert words in result.err
    assert not list(Path().glob("runs/*"))


def test_the_walkthrough_is_refused(red):
    assert "has no walkthrough" in cyoa("play", "--rom", red, "--shuffle", 1, "--player", "walkthrough").err


def test_the_suite_changes_only_with_its_version():
    tasks = list(map(find_scenario, spelled_out(["shuffled"])))
    assert digest(pinned(each) + b"%d" % each.first_shuffle for each in tasks) == SUITE_DIGESTS[VERSION]


@pytest.mark.acceptance
@pytest.mark.parametrize("name", ["red", "yellow"])
def test_an_evals_seed_picks_the_world_and_every_player_gets_it(request, name):
    command = ["eval", "--rom", request.getfixturevalue(name), "--scenarios", "shuffled-brock", "--jobs", 1]
    command += ["--max-turns", 1, "--player", "random", "--json"]
    cyoa(*command, "--repeats", 1)
    runs = cyoa(*command, "--repeats", 2, "--player", "greedy").json["runs"]
    worlds = {(each["player"], each["seed"]): reader(each["run"]).report()["shuffle"] for each in runs}
    assert [worlds["random", seed]["seed"] for seed in (1, 2)] == [1000001, 1000002]
    assert all(worlds["greedy", seed] == worlds["random", seed] for seed in (1, 2))
    groups = cyoa("compare", *(each["run"] for each in runs), "--json").json["models"]
    assert [group["conditions"]["shuffle"] for group in groups] == ["by seed", "by seed"]


@pytest.mark.acceptance
def test_the_environment_takes_a_shuffle_or_a_task_that_has_one_for_each_seed(red):
    def behind_the_door(env, seed):
        env.reset(seed=seed)
        return env.step("go:PalletHouseDoor")[0].split(" · ")[2]

    with AdventureEnv(str(red), scenario="shuffled-brock") as env:
        seen = [behind_the_door(env, seed) for seed in (1, 2, 1)]
    assert seen[0] == seen[2] != seen[1]
    with AdventureEnv(str(red), shuffle=7, shuffle_only=["pokemon"]) as env:
        env.reset(seed=1)
        assert env._session.game.cartridge.data == shuffled("red", 7, "pokemon").data
