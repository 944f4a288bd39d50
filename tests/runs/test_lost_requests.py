"""Answers that once cost a request for nothing, each in a scene like the one where that happened."""

from contextlib import closing
from dataclasses import replace
from itertools import combinations

import pytest

from cyoa_agent.core.decision import Decision, Row, Value
from cyoa_agent.core.outcome import Outcome, Speech
from cyoa_agent.core.render import turn_text
from cyoa_agent.core.turn import Step, Turn
from cyoa_agent.core.verbs import RowId
from cyoa_agent.core.view import View
from cyoa_agent.core.vocabulary import Ambiguous, InvalidChoice
from cyoa_agent.games.gen1.atlas import atlas_of
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.levels.world.maps import bearing
from cyoa_agent.players.scripting.player import MAX_IDLE_DECISIONS, BattleScript
from tests.support.battles import FROZEN, battle
from tests.support.commands import play as start
from tests.support.late_game import late_scene, place
from tests.support.queues import answer, hardest_hit
from tests.support.scenes import mon, play, reasons, scene
from tests.support.stand_in import cyoa


def scripted(game, script, limit=200):
    """What the script chooses, up to the first decision that it leaves to the player."""
    taken = []
    while len(taken) < limit and (choice := script.choose(game.decision())):
        script.on_outcome(game.choose(choice.action, choice.value))
        taken.append(choice.action)
    return taken


def by_hand(game, script, action):
    script.choose(game.decision())
    script.on_outcome(game.choose(action))


def armed(source):
    return closing(BattleScript({"source": source}))


def test_rounds_with_no_move_to_choose_do_not_take_the_battle_from_the_script(red):
    frozen = [mon("Metapod", 9, "Tackle", status=FROZEN)]
    with (
        battle(red, "Magikarp", 5, "Splash", party=frozen) as game,
        armed("battle.fight('Tackle')") as script,
    ):
        assert scripted(game, script, MAX_IDLE_DECISIONS + 2) == ["fight"] * (MAX_IDLE_DECISIONS + 2)


def test_a_row_or_the_next_foe_gives_a_stalled_script_the_battle_again(red, monkeypatch):
    monkeypatch.setattr("cyoa_agent.players.scripting.player.MAX_IDLE_DECISIONS", 2)
    party = [mon("Mewtwo", 100, "Splash", "Swift")]
    with battle(red, "Youngster", 1, party=party) as game, armed("battle.fight('Splash')") as script:
        assert len(scripted(game, script)) == 2
        assert "`script` hands it back" in script.result.reason
        frames = game.frames
        by_hand(game, script, "script")
        assert (game.frames, len(scripted(game, script))) == (frames, 2)
        by_hand(game, script, "fight:Swift")
        assert len(scripted(game, script)) == 2


def test_the_player_can_hand_a_one_time_pokemon_to_the_script_and_a_queue_cannot(red):
    with battle(red, "Snorlax", 30, place="Route12") as game, armed("battle.fight('Psychic')") as script:
        assert scripted(game, script) == []
        by_hand(game, script, "script")
        assert scripted(game, script)[0] == "fight:Psychic"
    game = scene(red, "Route12", (10, 61), bag={"PokeFlute": 1, "PokeBall": 1}, repel=True)
    assert answer(game, "bag use:PokeFlute", "script").stop.reason == "battle"


def test_handing_back_says_so_if_there_is_no_script(red):
    with battle(red, "Rattata", 3) as game, armed("") as script:
        by_hand(game, script, "script")
        assert scripted(game, script) == []
        assert script.notices([])[0].startswith("No script is armed")


def test_a_move_that_was_never_used_is_not_called_done(red):
    party = [mon("Slowpoke", 5, "Tackle", hp=1), mon("Mewtwo", 100, "Swift")]
    with battle(red, "Rattata", 30, "Swift", party=party) as game:
        outcome = play(game, "fight:Tackle")
        assert (outcome.status, outcome.detail) == ("interrupted", "the move was not used")
        assert play(game, "switch:Mewtwo", "fight:Swift").status == "done"


def test_night_shade_counts_as_an_attack_though_the_cartridge_gives_it_no_power(red):
    [gastly] = (
        scene(red, "ViridianCity", party=[mon("Gastly", 9, "NightShade", "ConfuseRay")]).decision().view.party
    )
    assert [bool(move.power) for move in gastly.moves] == [True, False]
    with battle(red, "Gastly", 20, "NightShade", party=[mon("Squirtle", 20, "Bubble")]) as game:
        assert game.decision().view.battle.matchups[0].max_threat >= 20


def test_a_new_queue_outlives_an_earlier_walk_that_cannot_go_on(red):
    game = scene(red, "PokemonTower6F", (11, 16), bag={"PokeDoll": 1}, repel=True)
    play(game, "go:PokemonTower7F")
    assert game.decision().kind == "battle", "with a doll, the ghost is a choice"
    assert answer(game, "run", "read?", "mend") == (["mend"], None)


def test_the_ghost_on_the_stairs_costs_no_turn(red):
    game = scene(red, "PokemonTower6F", (11, 16), bag={"SuperPotion": 1, "XAccuracy": 1}, repel=True)
    outcome = play(game, "go:PokemonTower7F")
    assert (outcome.automatic, game.decision().kind) == (("run",), "overworld")
    assert "Intruders" in " ".join(speech.text for speech in outcome.heard).title()


def test_of_two_exits_to_one_place_a_queue_takes_the_only_new_one(red):
    game = scene(red, "Route16", (25, 4), repel=True)
    assert answer(game, "go:Route16Gate1F.4", "go:Route16?") == (["go:Route16.3"], None)


def test_two_new_exits_are_a_fork_that_no_queue_decides():
    rows = [Row("go", f"Cave.{n}", figures={"new": n > 2}) for n in (2, 3, 4)]
    with pytest.raises(Ambiguous):
        Decision("overworld", View(), tuple(rows)).select("go:Cave", unseen=True)


def test_a_name_means_the_twin_within_reach(red):
    game = scene(red, "RocketHideoutB4F", (19, 9))
    assert "talk:Rocket" in reasons(game)
    assert answer(game, "mend", "talk:Rocket", script=hardest_hit) == (["talk:Rocket.3"], None)


@pytest.mark.parametrize("row", ["go:Room", "onward"])
def test_the_only_way_out_of_a_room_needs_no_whole_name(red, row):
    game = late_scene(red, "BrunosRoom", (4, 2), undone=[])
    assert answer(game, "mend", row).stop is None
    assert place(game) == "AgathasRoom"


def test_a_bare_onward_at_a_fork_names_the_ways_and_is_skipped_in_a_queue(red):
    game = scene(red, "CeladonMart1F")
    with pytest.raises(InvalidChoice, match=r"CeladonMart2F or CeladonMartElevator$"):
        game.choose("onward")
    assert answer(game, "mend", "onward", "talk:Receptionist") == (["talk:Receptionist"], None)


@pytest.mark.parametrize(
    ("where", "at", "blocked", "way"),
    [
        ("SilphCo5F", (9, 12), "take:ItemBall.3", "SilphCo9F"),
        ("SafariZoneCenter", (15, 24), "go:SafariZoneWest", "SafariZoneEast"),
    ],
)
def test_an_untried_exit_is_said_to_be_a_possible_way_round(red, where, at, blocked, way):
    assert reasons(scene(red, where, at))[blocked].endswith(f"; go:{way} may lead round")


def test_the_last_turn_tells_of_the_whole_queue_and_its_battles():
    start("a", "--player", "external", "--script", "simple", "--until", "level 7")
    rows = ["talk:Guard", "go:Workshop", "talk:Keeper", "starter:Budkin", "name PIP", "go:Willowby"]
    rows += ["skip?", "go:Meadow", "train PIP 9"]
    text = cyoa("turn", "a", "name:ROBIN", *(word for row in rows for word in ("--then", row))).out
    assert "The run has stopped" in text
    assert "talk:Guard done. go:Workshop done." in text and "Script: beat" in text


def test_no_two_exits_to_one_place_are_described_alike(red):
    atlas = atlas_of(load_cartridge(red))
    for exits in (atlas.exits(atlas.map(name)) for name in atlas.map_ids):
        for one, other in combinations(exits, 2):
            if one.landing.map == other.landing.map and one.squares[0] != other.squares[0]:
                assert bearing(one, exits) != bearing(other, exits), (one.name, other.name)


def test_namesakes_on_two_maps_are_quoted_apart():
    hello = Speech("Guard", "Hello.", place="NorthGate")
    heard = hello, replace(hello, text="Mind the step."), replace(hello, text="Halt!", place="SouthGate")
    steps = (Step(Outcome(RowId("onward"), "done", heard=heard)),)
    text = turn_text(Turn(1, Decision("overworld", View(), ()), steps))
    assert 'Guard: "Hello. Mind the step." Guard: "Halt!"' in text


@pytest.mark.parametrize(
    ("words", "meant"),
    [("two Potions", "Potion 2"), ("Potion twelve, Seven", "Potion 12, Seven"), ("Seven six", "Seven 6")],
)
def test_a_count_may_be_a_word(words, meant):
    row = Row("buy", value=Value("list", options=("Potion", "Seven")))
    assert Decision("mart", View(), (row,)).select("buy", words).text == meant
