"""The navigator's grid, against where the game itself lets the player walk."""

import io
from random import Random

import pytest
from PIL import Image

from cyoa_agent.core.vocabulary import InvalidChoice
from cyoa_agent.emulator.inputs import BUTTONS
from cyoa_agent.games.game import Game
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.levels import navigator
from cyoa_agent.levels.picture import CELL, COLOURS, corner
from cyoa_agent.levels.world.maps import DIRECTIONS
from cyoa_agent.players.baselines import random_answer
from tests.support.manual_play import by_hand, restored
from tests.support.scenes import ALL_FIELD_MOVES, mon, play, text

MAPS = [
    ("RedsHouse2F", (3, 6)),
    ("PalletTown", (10, 12)),
    ("Route1", (10, 6)),
    ("ViridianForest", (17, 44)),
    ("PewterGym", (4, 10)),
    ("MtMoonB2F", (24, 9)),
    ("Route4", (70, 6)),
    ("CeruleanMart", (3, 6)),
    ("SSAnneCaptainsRoom", (2, 5)),
    ("PokemonTower2F", (4, 9)),
    ("Route12", (9, 8)),
]


def visited(game):
    return game.level.visited_squares(game.backend.grid())


def really_reachable(game, squares):
    """Flood by pressing each direction on each square, with no use of the harness's map."""
    console, reader, emulator = game.backend.console, game.backend.ctx.state, game.backend.console.emulator
    home, start, waits = reader.byte("map"), reader.square(), console.to_data()
    found, waiting = {start}, [(start, emulator.save_state())]
    while waiting:
        square, state = waiting.pop()
        for direction in DIRECTIONS:
            if direction.of(square) in found or direction.of(square) not in squares:
                continue
            emulator.load_state(state)
            console.restore(waits)
            console.step(BUTTONS[direction.name.lower()])
            stepped = "step" in console._movement
            console.proceed()
            is_home = reader.byte("map") == home
            end = reader.square() if is_home else direction.of(square)
            if end in squares and end not in found and (is_home or stepped):
                found.add(end)
                if is_home and console.wait.kind == "overworld":
                    emulator.hold(0, 1)
                    waiting.append((end, emulator.save_state()))
    return found


@pytest.mark.parametrize(("place", "at"), MAPS)
def test_green_tiles_are_just_those_that_the_game_lets_the_player_reach(red, place, at):
    game = by_hand(red, place, at, assist="navigator", repel=True, flags=[(0xD755, 0xFF), (0xD7F3, 0xFF)])
    grid, picture = game.backend.grid(), Image.open(io.BytesIO(game.decision().image)).convert("RGB")
    width, height = game.backend.ctx.state.map().width, game.backend.ctx.state.map().height
    squares = {(x, y) for x, y in grid.squares if 0 <= x < width and 0 <= y < height}
    walkers = [at for thing, at in game.backend.ctx.state.objects().items() if thing.walks]
    still = {s for s in squares if all(abs(s[0] - x) + abs(s[1] - y) > 2 for x, y in walkers)}

    def colour(square):
        left, top = corner(grid, square)
        pixel = picture.getpixel((left + CELL - 1, top + CELL // 4))
        return min(
            COLOURS, key=lambda kind: sum(abs(a - b) for a, b in zip(COLOURS[kind], pixel, strict=True))
        )

    green = {square for square in still if colour(square) in ("walkable", "you")}
    assert len(green) > 5
    assert green == really_reachable(game, squares) & still


def test_walks_labels_and_checkpoints_are_kept(red):
    game = by_hand(red, "RedsHouse2F", (3, 6), assist="navigator")
    play(game, "checkpoint Woke up", "walk 5 4", "label (7, 1) stairs down")
    game = restored(game)
    assert "Location: 5,4" in text(game)
    assert "Labels: 7,1 stairs down" in text(game)
    assert "Last checkpoints: Woke up" in text(game)
    assert visited(game)[3, 6] == "recent"
    with pytest.raises(InvalidChoice, match="3,5 is not possible here; nearest: "):
        game.choose("walk", "3,5")
    with pytest.raises(InvalidChoice, match="give a tile as X,Y"):
        game.choose("walk", "the stairs")
    play(game, "label 7,1")
    assert "Labels" not in text(game)
    play(game, "walk 7,1")
    assert game.decision().view.place == "RedsHouse1F"


def test_all_visited_tiles_are_shown_once_progress_stops(red, monkeypatch):
    monkeypatch.setattr(navigator, "RECENT_STEPS", 3)
    monkeypatch.setattr(navigator, "FULL_TRAIL_AFTER", 4)
    game = by_hand(red, "RedsHouse2F", (3, 6), assist="navigator")
    play(game, "press:B", "walk 5,2")
    assert (3, 6) not in visited(game)
    play(game, "press:B", "press:B")
    assert visited(game)[3, 6] == "earlier"
    play(game, "checkpoint Looked round")
    assert (3, 6) not in visited(game)


PLACES = ["Route1", "ViridianMart", "CeladonPokecenter", "GameCorner", "Route17", "SafariZoneGate", "Route24"]


@pytest.mark.parametrize("presses", [40, pytest.param(1200, marks=pytest.mark.soak)])
@pytest.mark.parametrize("place", PLACES)
def test_random_presses_never_stall(red, place, presses, monkeypatch):
    for drawing in (
        "buttons.enlarged",
        "navigator.draw_overlay",
        "buttons.ButtonsBackend.screen",
    ):
        monkeypatch.setattr(f"cyoa_agent.levels.{drawing}", lambda *_: None)
    number, dice = PLACES.index(place), Random(place)
    game = by_hand(
        red,
        place,
        {"Route1": (10, 7), "Route17": (4, 30), "Route24": (10, 33)}.get(place),
        assist=("navigator", "buttons")[number % 2],
        text_advance=number % 3 > 0,
        advice=["route", "level-cap", "catch", "shiny"],
        party=[mon("Caterpie", 6, nearly=True), *ALL_FIELD_MOVES],
        bag={"TownMap": 1, "RareCandy": 9, "PokeBall": 9, "Bicycle": 1, "TM24": 1, "CoinCase": 1},
        badges=5,
    )
    for _ in range(presses):
        answer = random_answer(game.decision().rows, dice) if dice.random() < 0.75 else ("press:A", None)
        outcome = game.choose(*answer)
        assert not outcome.failed, (outcome, text(game))


def test_a_walk_to_a_spinner_says_where_it_ended(red):
    cartridge = load_cartridge(red)
    facts = {"place": "ViridianGym", "at": (14, 16), "party": [{"species": "Mew", "level": 5}]}
    with Game.open(cartridge, save=cartridge.build_save(facts), assist="navigator") as game:
        outcome = game.choose("walk", "13,16")
        x, y = game.decision().view.position
    assert (x, y) != (13, 16)
    assert (outcome.status, outcome.detail) == ("interrupted", f"you were carried on to {x},{y}")
