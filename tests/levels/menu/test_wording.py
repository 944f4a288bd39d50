"""What a turn says on Red, where a player could be misled."""

import pytest

from cyoa_agent.core.outcome import BattleResult, Outcome
from cyoa_agent.core.render import turn_text
from cyoa_agent.core.turn import Step, Turn
from cyoa_agent.core.verbs import RowId
from cyoa_agent.core.vocabulary import NotPossible, NotUnderstood
from cyoa_agent.players.scripting.reports import summary
from cyoa_agent.store.vfs.game_files import dex_files
from tests.support.field import POISON, row
from tests.support.scenes import fight, ids, mon, play, scene, text


def test_a_trainers_last_words_are_shown_even_if_a_script_fought(red):
    game = scene(red, "PewterGym", (4, 2))
    steps = [Step(play(game, "talk:Brock"), False), *(Step(outcome, True) for outcome in fight(game))]
    shown = turn_text(Turn(2, game.decision(), tuple(steps)))
    assert "BOULDERBADGE" in shown and "fainted" not in shown


def test_the_walk_to_a_center_warns_of_poison(red):
    for hp, warned in ((2, True), (19, False)):
        game = scene(red, "ViridianCity", (20, 33), party=[mon("Pidgey", 20, hp=hp, status=POISON)])
        assert ("would faint of poison" in row(game, "heal").label) == warned


def test_a_script_names_trainers_before_the_many_wild_pokemon():
    foes = [("wild", name) for name in "AABBCCDD"] + [("trainer", "Hiker")]
    battles = tuple(BattleResult(number=1, kind=k, opponent=o, boss=False, result="won") for k, o in foes)
    steps = [Step(Outcome(RowId.parse("fight:Tackle"), "done", battles=battles), True)]
    assert summary(steps).startswith("Script: beat Hiker, A ×2, B ×2, C ×2 and 2 more")


def test_the_last_starter_is_no_item(red):
    assert [name for name in ids(scene(red, "OaksLab")) if name.startswith("take")] == []


def test_a_speaker_who_gives_a_name_is_named_once(red):
    game = scene(red, "PalletTown")
    play(game, "go:RedsHouse1F")
    assert 'Heard: "MOM: ' in text(game, play(game, "talk:Mom"))


def test_the_dex_says_what_a_move_does_in_plain_words(red):
    game = scene(red, "PalletTown", party=[mon("Mew", 50, "IceBeam", "Growl", "Pound")])
    assert dex_files(game.decision().view.dex)["moves.md"]().splitlines() == [
        "- Pound: Normal, power 40, accuracy 100%, PP 35",
        "- Growl: Normal, accuracy 100%, PP 40; foe's attack -1",
        "- IceBeam: Ice, power 95, accuracy 100%, PP 10; may freeze",
    ]


def test_what_models_write_is_read_with_the_cartridges_own_names(red):
    team = [mon("Squirtle", 9, "Tackle")]
    game = scene(red, "CeladonMart5F", party=team, bag={"TM11": 1, "TM27": 1})
    decision = game.decision()
    assert decision.select("teach BubbleBeam to squirtle").text == "teach:TM11 Squirtle"
    assert decision.select("buy 2 Guard Spec.").text == "GuardSpec 2"
    with pytest.raises(NotPossible):
        decision.select("travel Route20")
    with pytest.raises(NotUnderstood):
        decision.select("travel Rowt Twenty")
