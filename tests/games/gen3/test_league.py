"""The last chapters of FireRed's walkthrough, from built saves."""

from dataclasses import replace

import pytest

from cyoa_agent.players.walkthrough import player
from cyoa_agent.players.walkthrough.plan import load_plan
from tests.support.firered import cartridge_of, scene
from tests.support.stand_in import cyoa

MEWTWO = {"species": "Mewtwo", "level": 100, "moves": ["Psychic", "Thunderbolt", "IceBeam", "Swift"]}
PARTY = [
    {
        "species": "Blastoise",
        "level": 56,
        "moves": ["Surf", "Earthquake", "BrickBreak", "Bite"],
        "evs": 80,
        "friendship": 255,
    },
    {"species": "Farfetchd", "level": 6, "moves": ["Cut", "Fly"]},
    {"species": "Lapras", "level": 25, "moves": ["Surf", "Strength", "Blizzard"]},
    {"species": "Zapdos", "level": 50, "moves": ["ShockWave", "DrillPeck"]},
]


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


@pytest.mark.soak
def test_the_walkthrough_goes_from_the_last_badge_to_the_hall_of_fame(tmp_path, monkeypatch):
    plan = load_plan("firered")
    first = [goal.title for goal in plan.goals].index("Reach Victory Road")
    monkeypatch.setattr(player, "load_plan", lambda _: replace(plan, goals=plan.goals[first:]))
    bag = {"Elixir": 2, "HyperPotion": 4, "PokeFlute": 1}
    facts = {"after": "Earth", "starter": "Squirtle", "party": PARTY, "bag": bag, "money": 60_000}
    save = tmp_path / "earth.sav"
    save.write_bytes(
        cartridge_of().build_save({"place": "ViridianCityPokemonCenter1F", "at": (7, 5), **facts})
    )
    report = cyoa("play", "--rom", "firered", "--save", save, "--max-turns", "100", "--json").json
    assert (report["status"], report["stalls"], report["failed_actions"]) == ("finished", 0, 0), report[
        "reason"
    ]
