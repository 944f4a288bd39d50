"""Whole runs on FireRed and Emerald."""

import json
import os
import re
from pathlib import Path

import pytest
from starlette.testclient import TestClient

from cyoa_agent.games.game import Game
from cyoa_agent.games.gen3.cartridge import IDLE_WORK
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.support.errors import UserError
from cyoa_agent.web.app import create_app
from tests.support.commands import course, decisions, reader, refusal, spawn, wait_until
from tests.support.gen3 import GAMES, TO_THE_FIRST_BATTLE, new_game, play, rom_of
from tests.support.stand_in import cyoa

pytestmark = [pytest.mark.usefixtures("home"), pytest.mark.parametrize("name", GAMES)]


def test_the_menu_level_is_refused_in_one_line(name):
    if "menu" in load_cartridge(rom_of(name)).edition.levels:
        pytest.skip("it has the menu level")
    line = refusal(cyoa("play", "--rom", rom_of(name)))
    assert re.search("Pokémon Emerald .*--assist navigator or --assist buttons", line)


def test_a_save_in_the_home_of_no_user_is_refused(name):
    with pytest.raises(UserError, match=r"cannot read .*; check the path"):
        load_cartridge(rom_of(name)).read_save("~no-such-user/game.sav")


def test_the_code_that_is_replaced_for_speed_is_found_once(name):
    rom = rom_of(name).read_bytes()
    counts = {
        (rom.count(bytes.fromhex(old)), rom.count(bytes.fromhex(new))) for old, new in IDLE_WORK.items()
    }
    assert counts == {(1, 0)}


@pytest.mark.acceptance
def test_a_run_that_was_begun_with_the_idle_loop_keeps_it(name, monkeypatch):
    options = ("--rom", rom_of(name), "--assist", "buttons", "--player", "external")
    with monkeypatch.context() as earlier:
        earlier.setattr(
            "cyoa_agent.runs.create.load_cartridge", lambda rom: load_cartridge(rom).with_idle_loop()
        )
        cyoa("play", "--name", "old", *options)
    manifest = json.loads(Path("runs/old/run.json").read_bytes())
    assert not manifest["cartridge"].pop("idle_loop_removed")
    Path("runs/old/run.json").write_text(json.dumps(manifest), encoding="utf-8")
    assert load_cartridge(rom_of(name)).with_idle_loop().data == rom_of(name).read_bytes()
    cyoa("turn", "old", "press:A")
    assert "replays" in cyoa("replay", "old", "--verify").out


@pytest.mark.acceptance
def test_the_audit_counts_text_that_is_read_through_as_the_harness_s_presses(name):
    cyoa("play", "--name", "a", "--rom", rom_of(name), "--assist", "buttons", "--player", "external")
    assert "name" in cyoa("turn", "a", "press:A").out
    totals = reader("a").last().totals
    assert totals.player_presses == 1 <= totals.harness_presses


@pytest.mark.soak
def test_a_new_game_is_played_through_its_first_battle_and_restored_anywhere(name):
    with new_game(name) as game:
        game.commit()
        start, commits = game.checkpoint(), []
        for word in [*TO_THE_FIRST_BATTLE[name].split(), *["A"] * 30]:
            before = game.checkpoint()
            [outcome] = play(game, word)
            commits.append(game.commit())
            with Game.restore(game.cartridge, before, commits[-1:]) as restored:
                assert (restored.state_hash(), restored.decision()) == (game.state_hash(), game.decision())
            if outcome.battles:
                break
        assert outcome.battles[0].number == len(game.decision().view.party) == 1
        with Game.restore(game.cartridge, start, commits) as restored:
            assert restored.state_hash() == game.state_hash()


@pytest.mark.soak
def test_a_killed_run_resumes_and_replays_under_another_clock(name):
    """A time zone a day away changes the date that mGBA's clock would tell."""
    options = ("--rom", rom_of(name), "--assist", "navigator", "--player", "random", "--max-turns", 40)
    cyoa("play", "--name", "whole", *options)
    with spawn("play", "--name", "killed", *options, env=os.environ | {"TZ": "EAST-14"}) as process:
        assert wait_until(lambda: decisions("killed") >= 10, process)
        process.kill()
    assert reader("killed").last().turn < 40
    for words in (("resume", "killed"), ("replay", "killed", "--verify")):
        with spawn(*words, env=os.environ | {"TZ": "WEST+12"}) as process:
            process.communicate()
    assert process.returncode == 0
    assert course(reader("killed")) == course(reader("whole"))
    with TestClient(create_app(Path("runs")), base_url="http://localhost") as client:
        for page in ("", "/turns/3", "/map?decision=3", "/timeline", "/story", "/stage", "/screen.png"):
            assert client.get(f"/runs/whole{page}").status_code == 200, page
