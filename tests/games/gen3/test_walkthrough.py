"""FireRed's walkthrough: in chapters from built saves, and whole from power-on."""

from dataclasses import replace
from pathlib import Path

import pytest

from cyoa_agent.players.walkthrough import player
from cyoa_agent.players.walkthrough.plan import load_plan
from tests.support.commands import reader
from tests.support.firered import cartridge_of, scene
from tests.support.gen3 import rom_of
from tests.support.stand_in import cyoa

pytestmark = pytest.mark.usefixtures("home")

MEWTWO = {"species": "Mewtwo", "level": 100, "moves": ["Psychic", "Thunderbolt", "IceBeam", "Swift"]}
ACE = {"species": "Wartortle", "level": 100, "moves": ["WaterGun", "IceBeam", "Bite", "BodySlam"]}
SPEAROW = {"species": "Spearow", "level": 6}
FARFETCHD = {"species": "Farfetchd", "level": 6, "moves": ["Cut", "Fly", "Peck", "SandAttack"]}
LAPRAS = {"species": "Lapras", "level": 25, "moves": ["Surf", "Strength"]}
CHAPTERS = {
    "Catch a Spearow on the way to Mt. Moon": {
        "after": "Boulder",
        "place": "PewterCityPokemonCenter1F",
        "party": [ACE],
        "beaten": ["Route3", "MtMoon1F", "MtMoonB2F", "CeruleanCityGym", "Route24", "Route25"],
    },
    "Reach Vermilion City": {
        "after": "Cascade",
        "place": "CeruleanCityPokemonCenter1F",
        "party": [ACE, SPEAROW],
        "bag": {"SSTicket": 1},
        "beaten": ["Route6", "Route9", "Route10", "RockTunnel1F", "RockTunnelB1F"],
    },
    "Reach Celadon City": {
        "after": "ss_anne",
        "towns": ["Route10", "LavenderTown"],
        "place": "LavenderTownPokemonCenter1F",
        "party": [ACE, FARFETCHD | {"moves": ["Cut", "Leer", "Peck", "SandAttack"]}],
        "beaten": [
            "Route8",
            "VermilionCityGym",
            "CeladonCityGym",
            *(f"PokemonTower{n}F" for n in range(3, 7)),
        ],
    },
    "Find the Card Key": {
        "after": "fuji",
        "towns": ["SaffronCity"],
        "place": "SaffronCityPokemonCenter1F",
        "party": [ACE, FARFETCHD],
        "bag": {"PokeFlute": 1, "Bicycle": 1, "TM34": 1},
        "flags": [0x271],  # The gate of Cycling Road asks whether the Bicycle was received.
        "beaten": ["SilphCo3F", "SilphCo5F", "Route16", "Route17", "Route18", "FuchsiaCityGym"],
    },
    "Beat Sabrina": {
        "after": "silph",
        "place": "SaffronCityPokemonCenter1F",
        "party": [ACE, FARFETCHD, LAPRAS],
        "beaten": ["SaffronCityGym", "Route21North", "Route21South", "PokemonMansionB1F", "ViridianCityGym"],
    },
    "Reach Victory Road": {
        "after": "Earth",
        "place": "ViridianCityPokemonCenter1F",
        "party": [MEWTWO, FARFETCHD, LAPRAS],
        "bag": {"Elixir": 2},
        "beaten": ["VictoryRoad1F", "VictoryRoad2F", "VictoryRoad3F"],
    },
}
"""By its first goal, the save from which a chapter starts. Its fights are made short."""


def assert_clean(report, status):
    assert (report["status"], report["stalls"], report["failed_actions"]) == (status, 0, 0), report["reason"]


@pytest.mark.soak
@pytest.mark.parametrize("first", CHAPTERS)
def test_a_chapter(first, monkeypatch):
    plan = load_plan("firered")
    titles = [goal.title for goal in plan.goals]
    start = titles.index(first)
    end = min((index for index in map(titles.index, CHAPTERS) if index > start), default=None)
    monkeypatch.setattr(player, "load_plan", lambda _: replace(plan, goals=plan.goals[start:end]))
    facts = {"at": (7, 5), "money": 90_000, **CHAPTERS[first]}
    facts["bag"] = {"MaxRepel": 9, **facts.get("bag", {})}
    Path("start.sav").write_bytes(cartridge_of().build_save(facts))
    cyoa("play", "--rom", rom_of("firered"), "--save", "start.sav", "--player", "external", "--name", "start")
    cyoa("turn", "start", "bag", "--value", "allow repels")
    report = cyoa("fork", "start", "--turn", 2, "--player", "walkthrough", "--max-turns", 100, "--json").json
    assert_clean(report, "paused" if end else "finished")
    assert not end or "the walkthrough ends here" in report["reason"]


@pytest.mark.soak
@pytest.mark.parametrize(
    ("rom", "seed", "starter"),
    [
        ("firered", 1, "Squirtle"),
        ("firered", 2, "Charmander"),
        ("firered", 3, "Bulbasaur"),
        ("leafgreen", 4, "Squirtle"),
    ],
)
def test_the_hall_of_fame(rom, seed, starter):
    options = ("--rom", rom_of(rom), "--seed", seed, "--max-turns", 350, "--name", "whole")
    report = cyoa("play", *options, "--json").json
    print(rom, seed, report["turns"], report["scripted"], report["play_seconds"], report["blackouts"])
    assert_clean(report, "finished")
    assert report["badges"] == 8
    assert next(r.after.party[0].species for r in reader("whole").records() if r.after.party) == starter


@pytest.mark.acceptance
def test_the_game_goes_on_after_the_credits():
    with scene("PokemonLeagueLancesRoom", (6, 6), after="Lance", party=[MEWTWO]) as game:
        outcome = game.choose("go:PokemonLeagueChampionsRoom")
        while game.decision().view.battle:
            outcome = game.choose(
                max(game.decision().rows, key=lambda row: row.figures.get("max_damage", 0)).id
            )
        assert not any(each.failed or each.stalled for each in outcome.chain()), outcome
        assert [(each.opponent, each.boss, each.result) for each in outcome.battles] == [
            ("Rival", True, "won")
        ]
        view = game.decision().view
        assert (view.place, view.milestones[-1], game.decision().kind) == (
            "PalletTown",
            "hall-of-fame",
            "overworld",
        )
        assert game.choose("go:PalletTownPlayersHouse1F").status == "done"
