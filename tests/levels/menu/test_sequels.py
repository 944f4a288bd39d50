"""A battle that begins as another ends, before the player can move."""

from tests.support.battles import battle
from tests.support.scenes import STRONG, play, write

BEAT_CHANNELER = (0xD765, 0x02)


def test_running_into_a_trainers_sight_is_still_an_escape(red):
    setting = {"at": (11, 3), "flags": [BEAT_CHANNELER], "party": STRONG * 2, "bag": {"SilphScope": 1}}
    game = battle(red, "Gastly", 5, place="PokemonTower3F", **setting)
    write(game, BEAT_CHANNELER[0], 0)
    outcome = play(game, "run")
    assert (outcome.status, outcome.detail) == ("done", "")
    assert game.decision().view.battle.kind == "trainer"
