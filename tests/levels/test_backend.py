"""What every backend promises, checked against the running game on each cartridge that is present.

A cartridge with the menu level is taken to its first Pokémon by its walkthrough. One without needs the
presses that lead to its overworld, in `TO_THE_OVERWORLD`.
"""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

import cyoa_agent
from cyoa_agent.emulator import EMULATORS
from cyoa_agent.games.game import Game
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.games.snapshot import Checkpoint, Commit
from cyoa_agent.levels.backend import Screen, UnexpectedScreen
from cyoa_agent.levels.world.maps import DIRECTIONS
from cyoa_agent.players.baselines import random_answer
from tests.support.cartridges import find_rom, present
from tests.support.gen3 import TO_THE_OVERWORLD, new_game

pytestmark = pytest.mark.usefixtures("home")
LEVELS_OF = {"practice": load_cartridge("practice").edition.levels} | present()


def cartridges(level):
    slow = pytest.mark.acceptance
    names = [name for name, levels in LEVELS_OF.items() if level in levels]
    return [pytest.param(name, marks=() if name in ("practice", "red") else slow) for name in names]


at_the_navigator = pytest.mark.parametrize("name", cartridges("navigator"))
at_the_menu = pytest.mark.parametrize("name", cartridges("menu"))


@cache
def _start(name):
    if "menu" not in LEVELS_OF[name]:
        assert name in TO_THE_OVERWORLD, "list the presses that lead to its overworld"
        game = new_game(name)
    else:
        rom = name if name == "practice" else str(find_rom(name))
        run = cyoa_agent.play("walkthrough", rom=rom, until="starter", name=name)
        game = Game.restore(rom, None, [Commit(each.inputs, each.memory) for each in run.records()])
    with game:
        first = game.decision().view.place
        while (
            "menu" in LEVELS_OF[name] and game.decision().view.place == first
        ):  # Past the rival's challenge.
            rows = [row for row in game.decision().rows if not row.value]
            game.choose(next((row for row in rows if row.verb == "go"), rows[0]).id)
        return game.cartridge, game.checkpoint()


def opened(name, level):
    """Free to walk, at that level of help."""
    cartridge, start = _start(name)
    advice = ["route", "catch", "shiny"]
    memory = start.memory | {"assist": level, "started": True, "advice": advice}
    return Game.restore(cartridge, replace(start, memory=memory), ())


def position(game):
    return game.frames, game.state_hash(), game.decision()


def each_level():
    levels = ("buttons", "navigator", "menu")
    return [
        pytest.param(*each.values, level, marks=each.marks) for level in levels for each in cartridges(level)
    ]


@pytest.mark.parametrize(("name", "level"), each_level())
def test_a_bare_replay_and_a_restore_give_the_same_game(name, level):
    dice, commits = Random(1), []
    with opened(name, level) as game:
        start = Checkpoint.from_bytes(game.checkpoint().to_bytes())
        for _ in range(5):
            assert not game.choose(*random_answer(game.decision().rows, dice)).failed
            commits.append(game.commit())
        bare = EMULATORS[game.cartridge.platform](game.cartridge.data)
        bare.load_state(start.state)
        for commit in commits:
            bare.play(commit.inputs)
        assert bare.state_hash() == game.state_hash()
        bare.close()
        with Game.restore(game.cartridge, start, commits) as restored:
            assert position(restored) == position(game)
            answer = random_answer(game.decision().rows, dice)
            assert restored.choose(*answer) == game.choose(*answer)
            assert position(restored) == position(game)


@pytest.mark.parametrize(("name", "level"), each_level())
def test_asking_presses_nothing_and_stores_nothing(name, level):
    with opened(name, level) as game:
        game.commit()
        before = game.frames, game.state_hash()
        assert game.decision().kind == "overworld"
        assert game.level.decision().rows == game.decision().rows
        assert game.backend.screen().getcolors(1) is None, "the picture is blank"
        assert (game.frames, game.state_hash(), game.commit()) == (*before, Commit("", {}))


@at_the_navigator
def test_a_step_ends_where_the_grid_says(name):
    """Each direction is held until the player is stopped, so walls are tried too."""
    moved = set()
    with opened(name, "buttons") as game:
        start, cartridge = game.checkpoint(), game.cartridge
    for direction in DIRECTIONS:
        with Game.restore(cartridge, start, ()) as game:
            backend = game.backend
            for _ in range(8):
                grid, before = backend.grid(), backend.location()
                step = grid.step(grid.player, grid.elevation, direction)
                if step and (step.warp or step.stops):
                    break
                expected = grid.location(step.end) if step else before
                backend.begin()
                if not backend.step(direction):
                    break
                assert (backend.location(), backend.state.facing()) == (expected, direction)
                moved.add(bool(step))
                if not step:
                    break
    assert moved == {True, False}


@at_the_navigator
def test_a_route_leads_off_the_map(name):
    with opened(name, "buttons") as game:
        backend, home = game.backend, game.decision().view.place
        way, presses = min(backend.routes(), key=lambda route: len(route[1]))
        for button in presses:
            assert game.decision().kind == "overworld"
            game.choose(f"press:{button}")
        place = game.decision().view.place
        assert place != home
        assert way.startswith((place, "Exit")), "only a door with no fixed far side has no name"


@at_the_navigator
def test_the_start_button_opens_a_menu_and_b_closes_it(name):
    with opened(name, "buttons") as game:
        before = vars(game.backend.holdings()), game.backend.location()
        game.choose("press:Start")
        assert (game.backend.is_free(), game.decision().kind) == (False, "menu")
        assert not game.choose("press:B").changes
        assert game.backend.is_free()
        assert (vars(game.backend.holdings()), game.backend.location()) == before


@at_the_menu
def test_exits_lead_where_the_atlas_says(name):
    checked = 0
    with opened(name, "menu") as game:
        ctx, dice = game.backend.ctx, Random(1)
        for _ in range(30):
            rows = game.decision().rows
            ways = {way.row_id: way for way in ctx.atlas.exits(ctx.state.map())}
            if offered := [row.id for row in rows if row.id in ways]:
                way = ways[dice.choice(offered)]
                outcome = game.choose(way.row_id)
                if outcome.status == "done" and not outcome.heard:
                    assert ctx.state.map_id() == way.landing.map
                    (x, y), squares = ctx.state.square(), way.lanes or [way.landing.square]
                    assert min(abs(x - a) + abs(y - b) for a, b in squares) <= 1, "a door is left by a step"
                    checked += 1
            else:
                game.choose(next(row.id for row in rows if not row.value))
            if checked == 4:
                break
    assert checked == 4


@at_the_menu
def test_controls_have_their_effect_and_refuse_another_screen(name):
    with opened(name, "menu") as game:
        ctx = game.backend.ctx
        controls, state = ctx.controls, ctx.state
        game.backend.begin()
        with pytest.raises(UnexpectedScreen):
            controls.fight(0)
        controls.press(ctx.console.emulator.buttons["start"])
        assert controls.at(Screen.START)
        assert len(controls.entries()) > 1
        controls.back_out()
        assert controls.at(Screen.OVERWORLD)
        game.run_on()

        dice = Random(1)
        for _ in range(60):
            if controls.at(Screen.BATTLE):
                break
            rows = [row for row in game.decision().rows if not (row.value and row.value.required)]
            wanted = [row for row in rows if row.verb == "train"] or [row for row in rows if row.verb == "go"]
            game.choose(dice.choice(wanted or rows).id)
        assert state.in_battle() and controls.at(Screen.BATTLE)
        battle, before = game.decision().view.battle, state.party()[0].moves[0].pp
        assert battle.foe.species == ctx.battle_model.foe()[0].name
        game.backend.begin()
        controls.fight(0)
        assert state.party()[0].moves[0].pp == before - 1
