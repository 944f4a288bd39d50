"""The rules of the `greedy` baseline, each in a scene that needs it."""

import json
import re
from pathlib import Path

import pytest

import cyoa_agent.players.greedy as package
from cyoa_agent import Game
from cyoa_agent.core.outcome import BattleResult, Outcome
from cyoa_agent.core.turn import Step, Turn
from cyoa_agent.core.verbs import RowId
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.players.greedy.errands import Errands
from cyoa_agent.players.greedy.memory import Experience, Underway
from cyoa_agent.players.greedy.moves import understudy
from cyoa_agent.players.greedy.player import GreedyPlayer
from cyoa_agent.support.names import spaced
from tests.support import commands
from tests.support.cartridges import find_rom
from tests.support.field import FULL_BAG, bag, member, row
from tests.support.late_game import late_scene
from tests.support.scenes import STRONG, mon, move_to, play, scene, write

PLAIN_WORDS = {"Notes"}
"""Names of people and things that are also words of English, or of Python."""


def play_until(game, is_over, turns=40, memory=None):
    """Each turn gets a new player, made from the last one's state as JSON. Gives the choices."""
    state, steps, choices = memory.state() if memory else {}, (), []
    for number in range(1, turns + 1):
        player = GreedyPlayer(1, Experience.load(json.loads(json.dumps(state))))
        choice = player.choose(Turn(number, game.decision(), steps))
        outcome = game.choose(choice.action, choice.value)
        assert not outcome.failed, outcome
        state, steps = player.state(), (Step(outcome),)
        choices.append(" ".join(filter(None, [choice.action, choice.value])))
        if is_over(game.decision().view):
            return choices
    raise AssertionError(choices)


@pytest.mark.acceptance
@pytest.mark.parametrize("version", ["practice", "red", "yellow", "firered"])
def test_it_holds_no_name_of_a_place_a_person_or_a_key_item(version):
    cartridge = load_cartridge(version if version == "practice" else find_rom(version))
    with Game.open(cartridge) as game:
        atlas, tables = game.backend.ctx.atlas, game.backend.ctx.tables
    facts = atlas.facts
    people = {obj.name.split(".")[0] for name in atlas.map_ids for obj in atlas.map(name).objects}
    keys = {item.name for item in tables.items.values() if item.key}
    names = {*atlas.map_ids, *people, *facts.proper_names.values(), *facts.bosses, *facts.badges, *keys}
    names |= {species.name for species in tables.species.values()}
    source = " ".join(path.read_text("utf-8") for path in Path(package.__file__).parent.glob("*.py"))
    assert len(names) > 20 and "def choose" in source
    held = {name for name in names if re.search(rf"\b({name}|{re.escape(spaced(name))})\b", source)}
    assert held <= PLAIN_WORDS


@pytest.mark.usefixtures("home")
def test_it_finishes_the_practice_game_with_a_script_or_without():
    for name, options in (("scripted", ()), ("bare", ("--script", "none"))):
        report = commands.play(name, "--player", "greedy", "--max-turns", 150, *options)
        assert (report["status"], report["failed_actions"]) == ("finished", 0)
        assert bool(report["scripted"]) == (name == "scripted")


def test_it_drops_what_an_earlier_release_stored():
    assert Experience.load({"Willowby": {"talk:Guard": 1}}) == Experience()


def test_it_makes_room_with_junk_and_keeps_medicine(red):
    game = scene(
        red, "Route1", bag={"Potion": 1, **dict(list(FULL_BAG.items())[1:])}, party=[mon("Ditto", 9)]
    )
    play_until(game, lambda view: len(view.bag) < 20, turns=1)
    assert "Potion" in bag(game)


def test_an_hm_goes_to_another_and_a_better_attack_to_the_strongest(red):
    party = [mon("Charmeleon", 30, "Scratch", "Growl", "Ember", "Leer"), mon("Oddish", 9)]
    game = scene(red, "Route1", party=party, bag={"HM01": 1, "TM08": 1, "TM34": 1})
    play_until(game, lambda view: "Cut" in view.field_moves and len(view.bag) == 2, turns=2)
    moves = {move.name for move in member(game, "Charmeleon").moves}
    assert {"BodySlam", "Ember"} < moves and "Cut" not in moves


def test_it_fetches_from_the_pc_one_that_can_learn_an_hm(red):
    game = scene(red, "ViridianCity", party=[*STRONG, mon("Oddish", 9)], bag={"HM01": 1})
    write(game, "seen", *[0xFF] * 18)  # A scene's party is not in its Pokédex.
    play(game, "heal", "pc deposit Oddish")
    play_until(game, lambda view: "Cut" in view.field_moves, turns=4)


def test_it_wakes_what_sleeps_in_its_way(red):
    game = scene(red, "Route12", (10, 60), bag={"PokeFlute": 1})
    assert "bag use:PokeFlute" in play_until(game, lambda view: view.battle, turns=3)


def test_it_remembers_where_a_tool_could_be_used(red):
    memory = Experience()
    for bag_, is_new in (({}, False), ({"PokeFlute": 1}, True)):
        memory.observe(Turn(1, scene(red, "Route12", (10, 60), bag=bag_).decision(), ()))
        assert ("new" in memory.at("Route12").offers) == is_new


def test_it_buys_a_drink_and_sells_none(red):
    game = late_scene(red, "CeladonMartRoof")
    assert play_until(game, lambda view: view.money < 3000, turns=1) == ["buy:FreshWater"]


@pytest.mark.parametrize("stacks", [19, 20])
def test_it_makes_room_for_one_drink(red, stacks):
    game = late_scene(red, "CeladonMartRoof", bag=dict(list(FULL_BAG.items())[:stacks]))
    play_until(game, lambda view: "FreshWater" in bag(game) and len(view.bag) < 20, turns=3)


def test_it_restores_pp_rather_than_struggle(red):
    game = scene(red, "PewterGym", party=[mon("Nidorino", 60, "Tackle", pp=0)], bag={"Elixer": 1})
    play(game, "talk:Brock")
    assert play_until(game, lambda view: view.badges, turns=1) == ["use:Elixer Nidorino"]


def test_its_second_pokemon_is_the_one_that_can_hurt_what_the_first_cannot(red):
    others = [mon("Raichu", 40, "Thundershock"), mon("Magikarp", 30, "Splash"), mon("Squirtle", 11, "Surf")]
    party = [mon("Pikachu", 80, "Thunderbolt"), *others]
    assert understudy(scene(red, "Route1", party=party).decision().view).species == "Squirtle"
    assert understudy(scene(red, "Route1", party=party[:3]).decision().view) is None


def test_it_goes_back_to_a_shop_for_potions(red):
    game = scene(red, "PewterMart", money=0, bag={"PokeBall": 6})
    player = GreedyPlayer(1, Experience())
    play(game, "shop:Clerk", "leave")
    player.memory.observe(Turn(1, game.decision(), ()))
    play(game, "go:PewterCity")

    def trips():
        return [
            str(errand.choice.value) for errand in Errands(game.decision(), player.memory).cheapest_first()
        ]

    assert "PewterMart" not in trips()
    write(game, "money", 0x01, 0, 0)
    play(game, "go:PewterPokecenter")
    assert "PewterMart" in trips()


def test_a_drink_bought_again_is_no_reason_to_ask_everyone_again(red):
    game, memory = late_scene(red, "CeladonMartRoof"), Experience()
    for number, answer in enumerate(["buy:FreshWater", "bag toss FreshWater", "buy:FreshWater"], 1):
        play(game, answer)
        memory.observe(Turn(number, game.decision(), ()))
    assert (memory.means_turn, memory.news_turn) == (1, 3)


def test_it_pushes_a_boulder_again_that_has_gone_back(red):
    game = late_scene(red, "VictoryRoad3F", (23, 7), party=[mon("Mew", 100, "Strength")])
    play(game, "push:Switch")
    move_to(game, "Route23")
    move_to(game, "VictoryRoad3F", (23, 7))
    errands = Errands(game.decision(), Experience()).cheapest_first()
    assert not row(game, "push:Switch").figures["new"]
    assert next(each.row for each in errands if each.choice.summary != "It is new.") == "push:Switch"


def test_a_vain_hunt_forgets_what_was_met_there_only_once(red):
    game, memory = scene(red, "PowerPlant"), Experience()
    for number, (action, species) in enumerate([("talk:Zapdos", "Zapdos"), ("hunt", "Voltorb")], 1):
        memory.attempt = Underway("PowerPlant", action, True, "PowerPlant")
        outcome = Outcome(
            RowId.parse(action), "done", battles=(BattleResult(number, "wild", species, False, "won"),)
        )
        memory.observe(Turn(number, game.decision(), (Step(outcome),)))
        assert memory.at("PowerPlant").wild == [species]


def test_where_it_is_shut_in_it_goes_on_and_does_not_try_every_trip_to_train(red):
    game, memory = late_scene(red, "Route1", party=[mon("Mew", 60, "Psychic")]), Experience(level=100)
    for number in (2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 21, 22, 24, 25):
        move_to(game, f"Route{number}")
        memory.at(game.decision().view.place).offers = ["train"]
    move_to(game, "BrunosRoom", (5, 3))
    memory.at("BrunosRoom").defeats["go:AgathasRoom"] = 1
    choices = play_until(game, lambda view: view.place != "BrunosRoom", turns=18, memory=memory)
    assert choices[-1] == "go:AgathasRoom" and any(each.startswith("travel Route") for each in choices)


def test_a_trip_to_a_thing_is_followed_by_using_it(red):
    game, memory = late_scene(red, "CinnabarGym", party=[mon("Mew", 100, "Psychic")]), Experience()
    play(game, "use:Quiz", "yes", "go:CinnabarIsland")
    memory.at("CinnabarGym").defeats["use:Quiz"] = 1
    memory.attempt = Underway("CinnabarGym", "use:Quiz", True, "CinnabarIsland", is_trip=True)
    arrival = game.choose("travel", "CinnabarGym/Quiz")
    memory.observe(Turn(1, game.decision(), (Step(arrival),)))
    errands = Errands(game.decision(), memory).cheapest_first()
    assert next(each for each in errands if each.row == "use:Quiz").choice.summary == "It is new."


def test_it_asks_again_where_something_has_happened_before_it_asks_nearer_people(red):
    game, memory = late_scene(red, "PewterNidoranHouse"), Experience(turn=9, news_turn=8)
    play(game, "go:PewterCity", "go:PewterSpeechHouse")
    for place, person in (("PewterNidoranHouse", "talk:Man"), ("PewterSpeechHouse", "talk:Youngster")):
        memory.at(place).asked[person], memory.at(place).tries[person] = False, [5, 3]

    def first_asked():
        errands = Errands(game.decision(), memory).cheapest_first()
        return next(each.place for each in errands if each.choice.summary.startswith("Nothing new"))

    assert first_asked() == "PewterSpeechHouse"
    memory.at("PewterNidoranHouse").news_turn = 8
    assert first_asked() == "PewterNidoranHouse"
