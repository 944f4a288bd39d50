"""Whole games and long aimless play on the real cartridges."""

import os
from pathlib import Path
from statistics import median

import pytest

from cyoa_agent.devtools import soak
from cyoa_agent.experiments.workers import open_workers
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.reader import RunReader
from tests.golden.cases import play
from tests.support.cartridges import find_rom
from tests.support.gen3 import rom_of
from tests.support.granting import unkept_promises
from tests.support.marks import split
from tests.support.stand_in import cyoa

GAMES = [*(("red", seed) for seed in range(1, 6)), ("blue", 1)]
YELLOW = [("yellow", seed) for seed in (1, 2, 3)]
FIRST_BADGES = [*(("red", seed) for seed in range(1, 11)), ("blue", 1)]
TOWNS = "Pallet Viridian Pewter Cerulean Vermilion Lavender Celadon Fuchsia Saffron Cinnabar Indigo"
DUNGEONS = (
    "ViridianForest MtMoon SSAnne DiglettsCave RockTunnel RocketHideout PokemonTower SilphCo SafariZone "
    "PokemonMansion SeafoamIslands PowerPlant VictoryRoad CeruleanCave"
)
CHEAPER = ("greedy", "random", "greedy", "queue", "greedy+script")
SOAKS = {
    "red": (50_000, soak.PLAYERS, f"{TOWNS} {DUNGEONS}"),
    "yellow": (10_000, CHEAPER, TOWNS),
    "firered": (15_000, CHEAPER, TOWNS),
}
"""The decisions, who makes them, and places that the walkthrough's states must cover."""


def assert_clean(report, status):
    assert (report["status"], report["stalls"], report["failed_actions"]) == (status, 0, 0), report["reason"]


@pytest.mark.parametrize(("version", "seed"), split(FIRST_BADGES, acceptance=FIRST_BADGES[:3]))
def test_the_first_badge(version, seed, walked):
    report = walked(version, seed, "boulder").report()
    assert_clean(report, "reached")
    assert report["badges"] == 1


@pytest.mark.parametrize(
    ("version", "seed"), split([*GAMES, *YELLOW], acceptance=[("red", 1), ("blue", 1), YELLOW[0]])
)
def test_the_hall_of_fame(version, seed, walked):
    run = walked(version, seed)
    report = run.report()
    sizes = [len(record.shown.text) for record in run.records() if record.kind == "overworld"]
    print(
        version, seed, report["turns"], report["scripted"], report["play_seconds"], median(sizes), max(sizes)
    )
    assert_clean(report, "finished")
    assert report["badges"] == 8 and report["turns"] <= 400
    assert [record.turn for record in run.records() if record.outcome.detail == "nothing was used"] == []
    assert median(sizes) <= (700 if version == "yellow" else 650)
    assert median(sizes[-100:]) <= 800 and max(sizes) <= 4000


@pytest.mark.soak
def test_the_games_have_each_starter_and_take_under_five_hours(walked):
    runs = [walked(version, seed) for version, seed in GAMES]
    starters = [next(r.after.party[0].species for r in run.records() if r.after.party) for run in runs]
    assert set(starters[:5]) == {"Bulbasaur", "Charmander", "Squirtle"}
    assert median(run.report()["turns"] for run in runs[:5]) <= 300
    assert median(run.report()["play_seconds"] for run in runs) <= 5 * 3600


@pytest.mark.acceptance
def test_a_whole_game_replays(red, walked):
    assert cyoa("replay", walked("red", 1).folder.path, "--verify").code == 0


@pytest.mark.parametrize("seed", split(range(1, 6), acceptance=[1]))
def test_random_plays_two_thousand_turns(red, seed, workspace):
    if seed == 1:
        report = RunReader(RunFolder(play("red-random", workspace, red))).report()
    else:
        report = workspace.cyoa(
            "play", "--rom", red, "--player", "random", "--seed", seed, "--max-turns", 2000
        )
    assert (report["turns"], report["stalls"]) == (2000, 0), report["reason"]


@pytest.mark.soak
@pytest.mark.parametrize("version", SOAKS)
def test_the_soak(version, tmp_path):
    """SOAK_RUN may name a run to start from in place of the walkthrough, and SOAK_SAVES a folder of saves."""
    decisions, players, wanted = SOAKS[version]
    rom = str(rom_of(version) if version == "firered" else find_rom(version))
    run, saves = os.environ.get("SOAK_RUN"), os.environ.get("SOAK_SAVES")
    parent = RunFolder(Path(run)) if run else soak.walk_through(tmp_path, rom, 1)
    files = sorted(Path(saves).glob("*.sav")) if saves else []
    states = soak.with_saves(soak.states_of(parent, None), files, players)
    with open_workers(tmp_path, 2) as workers:
        report = soak.soak(parent, states, workers, decisions, rom, unkept_promises, players)
    print({key: value for key, value in report.items() if key != "states"})
    places = " ".join(report["states"])
    assert run or [name for name in wanted.split() if name not in places] == []
    assert len(report["states"]) >= 40 and report["decisions"] >= decisions
    assert report["kinds"]["overworld"] >= report["decisions"] / 2
    assert (report["crashes"], report["stalls"], report["failed_actions"]) == (0, 0, 0), report["faults"]
    assert report["faults"] == [] and report["queued"]
