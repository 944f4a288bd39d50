"""The challenges, as docs/challenges.md describes them."""

import json
import re
import zipfile
from pathlib import Path
from random import Random

import pytest

from cyoa_agent import Game
from cyoa_agent.core.levels import CHALLENGES
from cyoa_agent.core.values import Trip
from cyoa_agent.core.vocabulary import InvalidChoice
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.players.baselines import random_answer
from cyoa_agent.players.scripting.convert import script_input
from cyoa_agent.players.scripting.player import ScriptBattleState, run_script
from cyoa_agent.runs.conditions import Conditions
from cyoa_agent.runs.external import rules_of
from tests.support import commands
from tests.support.commands import reader, refusal
from tests.support.firered import cartridge_of
from tests.support.referee import refereed
from tests.support.scenes import fight, ids, play, reasons, refresh, write
from tests.support.stand_in import cyoa

ACE = {"species": "Wartortle", "level": 14, "moves": ["Bubblebeam", "Tackle"]}
DYING = {"species": "Pidgey", "level": 5, "hp": 1, "status": "poison"}
VIRIDIAN = {"place": "ViridianCity", "at": [23, 30], "towns": ["PalletTown", "ViridianCity"]}


def saved(rom, **facts):
    return load_cartridge(rom).build_save(facts)


def meet(game):
    """Walk in the grass until a battle begins."""
    for _ in range(10):
        if game.decision().kind == "battle":
            return
        play(game, "train Wartortle 40" if "hunt" in reasons(game) else "hunt")
    raise AssertionError


def test_only_the_first_encounter_of_a_cave_can_be_caught_and_no_item_used(red):
    bag = {"PokeBall": 5, "XSpeed": 1}
    save = saved(red, place="MtMoon1F", at=[5, 6], party=[ACE], bag=bag, beaten=["MtMoon1F"])
    with Game.open(red, save=save, challenge=["nuzlocke", "no-items"]) as game:
        meet(game)
        assert "throw:PokeBall" in ids(game) and reasons(game)["use:XSpeed"] == "no-items: none in battle"
        seen = script_input(game.decision())
        assert [item["name"] for item in seen["bag"]] == ["PokeBall"] and seen["foe"]["is_wanted"]
        assert ids(game)[-1] == "script"
        fight(game)
        play(game, "go:MtMoonB1F", fighting=True)
        assert reasons(game)["hunt"] == "nuzlocke: you have had your encounter in MtMoon"
        meet(game)
        with pytest.raises(InvalidChoice, match="nuzlocke"):
            game.choose("throw:PokeBall")
        assert script_input(game.decision())["bag"] == [] and "script" not in ids(game)


@pytest.mark.parametrize(("challenge", "best"), [("nuzlocke", "None"), ("no-items", "Explosion")])
def test_a_best_move_never_loses_the_pokemon_for_good(red, sandbox, challenge, best):
    party = [ACE | {"moves": ["Explosion", "Growl"]}]
    save = saved(red, place="MtMoon1F", at=[5, 6], party=party, beaten=["MtMoon1F"])
    with Game.open(red, save=save, challenge=[challenge]) as game:
        meet(game)
        script = "print(battle.best_move, battle.me.what_if(hp=1).best_move)\nbattle.ask()"
        assert run_script(sandbox, script, game.decision(), ScriptBattleState()).printed.split() == [best] * 2
        assert "fight:Explosion" in ids(game)


def test_heal_leaves_one_that_faints_on_the_way_in_the_pc(red):
    with Game.open(red, save=saved(red, **VIRIDIAN, party=[DYING, ACE]), challenge=["nuzlocke"]) as game:
        assert play(game, "heal").detail == "left Pidgey in the PC"


def test_a_trip_that_heals_first_does_so_too(red):
    with Game.open(
        red, save=saved(red, **VIRIDIAN, party=[DYING, ACE | {"hp": 9}]), challenge=["nuzlocke"]
    ) as game:
        play(game, "go:ViridianPokecenter")
        assert play(game, f"travel {Trip('ViridianCity', heal_first=True)}").status == "done"
        view = game.decision().view
        assert (view.place, [each.species for each in view.party]) == ("ViridianCity", ["Wartortle"])


def test_a_hunt_ends_once_the_encounter_is_spent(red):
    save = saved(red, place="MtMoon1F", at=[5, 6], party=[ACE], bag={"PokeBall": 5}, beaten=["MtMoon1F"])
    with Game.open(red, save=save, challenge=["nuzlocke"]) as game:
        play(game, "hunt Mew")
        assert "you have had your encounter" in fight(game)[-1].resumed.detail


def test_no_nurse_and_no_item_brings_back_one_that_has_fainted(red):
    save = saved(red, **VIRIDIAN, party=[DYING, ACE | {"hp": 9}], bag={"Revive": 1})
    with Game.open(red, save=save, challenge=["nuzlocke"]) as game:
        outcome = play(game, "go:ViridianPokecenter")
        assert [c.text for c in outcome.all_changes if c.kind == "loss"] == ["Lost Pidgey L5 for good"]
        play(game, "travel Route1")
        assert "must not be healed" in game.choose("train", "Wartortle 15").detail
        for action, value in [("bag", "use:Revive"), ("party", "order Pidgey")]:
            with pytest.raises(InvalidChoice):
                game.choose(action, value)
        game.choose("mend")
        view = game.decision().view
        assert ([item.name for item in view.bag], view.party[0].hp) == (["Revive"], 0)
        assert play(game, "heal").detail == "left Pidgey in the PC"
        [ace] = game.decision().view.party
        assert ace.hp == ace.max_hp
        with pytest.raises(InvalidChoice, match="gone for good"):
            game.choose("pc", "withdraw Pidgey")


def test_one_that_the_game_has_healed_cannot_fight(red):
    party = [DYING | {"hp": 0, "status": None}, ACE]
    save = saved(red, place="MtMoon1F", at=[5, 6], party=party, beaten=["MtMoon1F"])
    with Game.open(red, save=save, challenge=["nuzlocke"]) as game:
        write(game, "party_data", 0, 15, offset=1)
        refresh(game)
        meet(game)
        assert ids(game) == ["switch:Wartortle", "run"] and game.decision().view.battle.must_switch
        play(game, "switch:Wartortle")
        assert reasons(game)["switch:Pidgey"] == "nuzlocke: gone for good"


@pytest.mark.parametrize("level", [14, 15])
def test_a_leader_is_not_challenged_above_the_cap_by_any_row(red, level):
    save = saved(red, place="PewterGym", at=[4, 3], party=[ACE | {"level": level}], beaten=["PewterGym"])
    with Game.open(red, save=save, challenge=["level-cap"]) as game:
        assert ("talk:Brock" in ids(game)) == (level == 14)
        play(game, "go:PewterCity")
        outcome = game.choose("travel", str(Trip("PewterGym", "Brock")))
        assert (game.decision().kind == "battle") == (level == 14), outcome


@pytest.mark.parametrize("version", ["red", "yellow"])
def test_every_leader_is_known_to_the_cap(request, version):
    cartridge = load_cartridge(request.getfixturevalue(version))
    gyms = [cartridge.map(name) for name in cartridge.map_ids if name.endswith("Gym")]
    assert set(cartridge.edition.leaders) <= {obj.name for gym in gyms for obj in gym.objects}


@pytest.mark.acceptance
def test_the_same_rules_hold_on_firered():
    cartridge = cartridge_of()

    def opened(place, at, party, **facts):
        save = cartridge.build_save({"place": place, "at": at, "party": party, **facts})
        return Game.open(cartridge, save=save, challenge=CHALLENGES)

    ace = {"species": "Wartortle", "level": 13}
    with opened("PewterCityGym", [6, 6], [ace | {"level": 15}]) as game:
        assert reasons(game)["talk:Brock"] == "level-cap: first leave Wartortle, above L14, in the PC"
        atlas = game.backend.ctx.atlas
        gyms = [atlas.map(name) for name in atlas.map_ids if name.endswith("Gym")]
        leaders = list(atlas.facts.bosses)[:8]
        assert leaders == list(cartridge.edition.leaders)
        assert set(leaders) <= {obj.name for gym in gyms for obj in gym.objects}
    with opened("ViridianCityPokemonCenter1F", [7, 6], [DYING | {"hp": 0, "status": None}, ace]) as game:
        assert play(game, "heal").detail == "left Pidgey in the PC"
    with opened("MtMoon1F", [18, 35], [ace], bag={"PokeBall": 2, "XSpeed": 1}) as game:
        meet(game)
        assert "throw:PokeBall" in ids(game) and reasons(game)["use:XSpeed"] == "no-items: none in battle"
        fight(game)
        assert reasons(game)["hunt"] == "nuzlocke: you have had your encounter in MtMoon"


def test_a_lost_nuzlocke_is_over_and_its_losses_are_told(red, home):
    start = {"facts": VIRIDIAN | {"party": [DYING]}}
    keys = {"test": "reached Brock", "turns": 9, "challenge": "Nuzlocke", "start": start}
    Path("doomed.yaml").write_text(json.dumps(keys))
    options = ("--scenario", "doomed.yaml", "--until", "none", "--player", "external", "--name", "run")
    cyoa("play", "--rom", red, *options)
    cyoa("turn", "run", "go:Route1")
    resumed = cyoa("resume", "run", "--player", "greedy", "--json")
    report = resumed.json
    assert report["status"] == "lost" and re.search(r"Party +Pidgey L5 0/", cyoa("show", "run").out)
    assert commands.paste(resumed.err.partition("last turn again: ")[2] + " --max-turns 0").code == 0
    assert (report["turns"], report["reason"]) == (1, "the party was wiped out, which ends a Nuzlocke")
    assert [(loss["turn"], loss["species"]) for loss in report["losses"]] == [(1, "Pidgey")]
    folder = reader("run").folder
    referee = refereed(red, folder.read_save(), folder.inputs().path.read_text())
    assert (len(referee.dead), referee.blackouts, referee.broken) == (1, 1, set())
    assert "Lost Pidgey L5 for good (turn 1, Viridian City)" in cyoa("show", "run").out
    assert cyoa("story", "run", "--out", "story.html").code == 0
    assert "Lost Pidgey L5 for good" in Path("story.html").read_text(encoding="utf-8")


def test_a_challenge_is_told_only_when_on_and_cannot_be_claimed_by_an_archive(home):
    commands.play("plain", "--max-turns", 1)
    commands.play("hard", "--max-turns", 1, "--challenge", "No Items, nuzlocke")
    assert "Challenge" not in rules_of(reader("plain"))
    assert rules_of(reader("hard")).count("# Challenge") == 2
    for name in ("plain", "hard"):
        cyoa("export", name)
    cyoa("import", "hard.zip", "--name", "copy")
    assert Conditions.of_run(reader("copy")).differences(Conditions.of_run(reader("plain"))) == ["challenge"]
    for claim in (["nuzlocke"], ["easy"]):
        with zipfile.ZipFile("plain.zip") as source, zipfile.ZipFile("forged.zip", "w") as forged:
            manifest = json.loads(source.read("plain/run.json"))
            manifest["settings"]["challenge"] = claim
            for name in source.namelist():
                forged.writestr(name, json.dumps(manifest) if name == "plain/run.json" else source.read(name))
        assert "its `challenge`" in refusal(cyoa("import", "forged.zip", "--name", "forged"))
    options = ("play", "--rom", "practice", "--player", "greedy", "--challenge")
    assert "only the menu" in refusal(cyoa(*options, "nuzlocke", "--assist", "buttons"))
    assert "no leaders" in refusal(cyoa(*options, "level-cap"))


WISHES = (
    "throw",
    "use",
    "fight",
    "talk:Brock",
    "go:PewterGym",
    "hunt",
    "train",
    "heal",
    "pc",
    "mend",
    "travel",
)


def cheat(game, seed, decisions):
    """Play at random, with a liking for whatever might break a rule, until the Nuzlocke is lost."""
    dice = Random(seed)
    for _ in range(decisions):
        rows = game.decision().rows
        liked = [row for row in rows if row.id in WISHES or row.verb in WISHES]
        outcome = game.choose(*random_answer(liked if liked and dice.random() < 0.8 else rows, dice))
        assert not outcome.failed, outcome
        if any(change.kind == "wipeout" for change in outcome.all_changes):
            return


def judged(red, challenge, seed, decisions=120):
    weak = [{"species": name, "level": 3, "hp": 2} for name in ("Caterpie", "Weedle", "Magikarp")]
    save = saved(
        red,
        place="Route2",
        at=[5, 4],
        party=[*weak, ACE | {"level": 14 + seed % 2}],
        bag={"UltraBall": 30, "Revive": 5, "Potion": 5, "RareCandy": 3},
        towns=["ViridianCity", "PewterCity"],
    )
    with Game.open(red, save=save, seed=seed, challenge=challenge) as game:
        cheat(game, seed, decisions)
        referee = refereed(red, save, game.commit().inputs)
        assert referee.map == game.backend.state.map_id()
    return referee


@pytest.mark.parametrize(
    "seeds",
    [pytest.param([1], marks=pytest.mark.acceptance), pytest.param(range(20), marks=pytest.mark.soak)],
)
def test_memory_shows_no_rule_broken_by_a_player_that_tries(red, seeds):
    referees = [judged(red, CHALLENGES, seed) for seed in seeds]
    assert not set().union(*(each.broken for each in referees))
    assert any(each.catches for each in referees) and any(each.dead for each in referees)


@pytest.mark.acceptance
def test_the_referee_sees_the_same_player_break_the_rules_when_they_are_off(red):
    broken = judged(red, (), 1).broken
    save = saved(red, place="PewterGym", at=[4, 3], party=[ACE | {"level": 15}], beaten=["PewterGym"])
    with Game.open(red, save=save) as game:
        play(game, "talk:Brock")
        broken |= refereed(red, save, game.commit().inputs).broken
    assert broken >= {
        "a later encounter was caught",
        "an item was used in battle",
        "a dead Pokémon used a move",
        "a leader was fought above the cap",
    }


def test_a_lost_scenario_says_how_to_play_on(red, home):
    keys = {"test": "reached Brock", "turns": 9, "start": {"facts": VIRIDIAN | {"party": [DYING]}}}
    Path("doomed.yaml").write_text(json.dumps(keys))
    cyoa("play", "--rom", red, "--scenario", "doomed.yaml", "--player", "external", "--name", "run")
    assert cyoa("turn", "run", "go:Route1", "--json").json["status"] == "lost"
    assert commands.paste(cyoa("resume", "run").err.partition("without it: ")[2]).code == 0
    assert reader("run").manifest().status == "waiting"
