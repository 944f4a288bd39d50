"""At FireRed's menu level too, resume, fork and replay all find the game that an unbroken run had."""

import pytest

from tests.support.commands import course, decisions, reader, spawn, wait_until
from tests.support.firered import BLASTOISE, cartridge_of
from tests.support.gen3 import rom_of
from tests.support.stand_in import cyoa

TURNS = 12


@pytest.mark.acceptance
def test_a_run_is_killed_and_resumed_then_forked_in_a_battle_and_replayed(home):
    facts = {"place": "Route3", "at": (9, 9), "party": [BLASTOISE], "after": "Boulder"}
    (home / "game.sav").write_bytes(cartridge_of().build_save(facts))
    options = ("--rom", rom_of("firered"), "--save", home / "game.sav", "--max-turns", TURNS)
    options += ("--player", "greedy", "--script", "none", "--until", "none")
    cyoa("play", "--name", "whole", *options)
    whole = reader("whole")
    assert (whole.report()["turns"], whole.report()["failed_actions"]) == (TURNS, 0)
    in_battle = next(record.turn for record in whole.records() if record.kind == "battle")

    with spawn("play", "--name", "killed", *options) as process:
        assert wait_until(lambda: decisions("killed") >= in_battle, process)
        process.kill()
    assert reader("killed").last().turn < TURNS
    assert cyoa("resume", "killed").code == 0
    assert course(reader("killed")) == course(whole)

    cyoa("fork", "whole", "--turn", in_battle, "--name", "fork", "--max-turns", TURNS)
    assert course(reader("fork")) == course(whole)
    assert cyoa("replay", "killed", "--verify").code == 0
