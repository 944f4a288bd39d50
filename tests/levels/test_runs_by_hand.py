"""Whole runs at the navigator and buttons levels."""

import io
import json
from pathlib import Path

import pytest
from PIL import Image
from starlette.testclient import TestClient

from cyoa_agent.games.game import Game
from cyoa_agent.web.app import create_app
from tests.support.cartridges import find_rom
from tests.support.commands import course, play, reader, refusal
from tests.support.manual_play import record_by_hand
from tests.support.stand_in import MODELS, Rig, cyoa

pytestmark = pytest.mark.usefixtures("home")
LEVELS = ["navigator", "buttons"]
ROMS = ["practice", pytest.param("red", marks=pytest.mark.acceptance)]


@pytest.fixture
def rig_of(home, monkeypatch):
    rigs = []

    def make(rom, *options):
        rigs.append(Rig(home, record_by_hand(rom, *options), rom))
        for name, value in rigs[-1].environment.items():
            monkeypatch.setenv(name, value)
        return rigs[-1]

    yield make
    for rig in rigs:
        rig.close()


def pictures(body):
    return json.dumps(body).count("iVBOR")


@pytest.mark.parametrize("rom", ROMS)
@pytest.mark.parametrize("level", LEVELS)
def test_a_model_gets_a_starter_on_every_api_and_the_run_is_resumed_replayed_and_viewed(rig_of, rom, level):
    rig = rig_of(rom if rom == "practice" else find_rom(rom), "--assist", level)
    for record in rig.recorded.records():
        assert not (record.shown and "Repeating: press:A" in record.shown.text), "each press led on"
    for api, model in MODELS.items():
        first = len(rig.service.served)
        rig.play(model, "--assist", level, turns=4, name=api)
        assert pictures(rig.service.last_body) == 4, "old pictures stay until the chapter ends"
        result = rig.resume(name=api)
        rig.assert_as_recorded(result)
        assert (result.json["status"], result.json["assist"]) == ("reached", level)
        assert all(served.bill.read for served in rig.service.served[first + 1 : first + 7])
        assert cyoa("replay", api, "--verify").code == 0
    with TestClient(create_app(Path("runs")), base_url="http://localhost") as client:
        page = client.get("/runs/messages/turns/3").text
        assert "press:A" in page
        assert "/runs/messages/turns/3/picture.png" in page
        assert client.get("/runs/messages/turns/3/picture.png").content.startswith(b"\x89PNG")
        assert client.get("/runs/messages/scene?turn=3").json()["turn"] == 3
        assert f"({level})" in client.get("/compare").text


@pytest.mark.parametrize("rom", ROMS)
def test_without_text_advance_every_press_is_the_players(rom):
    rom = rom if rom == "practice" else find_rom(rom)
    plain = record_by_hand(rom, "--assist", "buttons", name="plain").last()
    bare = record_by_hand(rom, "--assist", "buttons", "--no-text-advance", name="bare")
    totals = bare.last().totals
    assert (totals.harness_presses, totals.player_presses) == (0, totals.turns)
    assert f"{totals.turns:,} by the player, 0 by the harness" in cyoa("show", "bare").out
    assert plain.totals.harness_presses > 0
    assert plain.totals.player_presses == plain.turn < totals.turns

    def heard(name):
        return [speech.text for record in reader(name).records() for speech in record.outcome.heard]

    assert heard("bare")[:5] == heard("plain")[:5], "a message read press by press is still logged whole"


@pytest.mark.parametrize(
    "options", [["navigator"], ["buttons", "--no-text-advance", "--advice", "route,catch"]]
)
def test_a_resume_at_every_turn_changes_nothing(options):
    play("whole", "--player", "random", "--assist", *options, "--max-turns", 30)
    play("pieces", "--player", "random", "--assist", *options, "--max-turns", 0)
    for turns in range(2, 31, 2):
        cyoa("resume", "pieces", "--max-turns", turns)
    assert course(reader("pieces")) == course(reader("whole"))
    last = [
        (reader(name).folder.path / "screens" / "000030.png").read_bytes() for name in ("whole", "pieces")
    ]
    assert last[0] == last[1]


@pytest.mark.parametrize(("level", "size"), [("navigator", (640, 576)), ("buttons", (480, 432))])
def test_an_external_player_is_given_the_picture_and_its_levels_prompt(level, size):
    record_by_hand("practice", "--assist", level)
    turn = next(record.turn for record in reader("recorded").records() if record.kind == "overworld")
    cyoa("fork", "recorded", "--turn", turn, "--name", "a")
    shown = cyoa("turn", "a", "--head", "--json").json
    assert Image.open(io.BytesIO(Path(shown["screenshot"]).read_bytes())).size == size
    assert "press:A" in shown["system"]
    assert "battle-script.py fights" not in shown["system"]
    assert ("`walk`" in shown["system"]) == (level == "navigator")


def test_an_advisor_leaves_a_hint_in_each_later_head_and_is_paid_for(stand_in):
    result = stand_in.play(stand_in.tier(chapter_tokens=3000, advisor="haiku"))
    stand_in.assert_as_recorded(result)
    heads = [chapter["head"] for chapter in stand_in.entries("chapter")]
    assert ["The stand-in's hint." in head for head in heads] == [False] + [True] * (len(heads) - 1)
    assert result.json["models"]["anthropic:claude-haiku-5-5"]["requests"] == len(heads) - 1 > 0
    asked = [entry for entry in stand_in.reader().folder.log("aides").read() if entry["type"] == "turn"]
    assert "Turn 1 · " in asked[0]["text"]
    assert "Player: choose_action" in asked[0]["text"]


def test_a_vision_model_sees_for_a_model_that_cannot(rig_of):
    rig = rig_of("practice", "--assist", "buttons")
    tier = rig.tier("ollama:decider", vision="ollama:eyes", turn_in="user_message")
    result = rig.play(tier, "--assist", "buttons", "--base-url", rig.url, turns=3)
    rig.assert_as_recorded(result, 3)
    assert (rig.service.last_body["model"], pictures(rig.service.last_body)) == ("decider", 0)
    assert "Seen: screen: The stand-in's screen.; text:" in rig.reader().turn(3).shown.text
    assert result.json["models"]["ollama:eyes"]["requests"] == 3


def test_an_aide_with_no_key_is_named_before_the_game_boots(stand_in, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY")
    assert "OPENAI_API_KEY" in refusal(stand_in.play(stand_in.tier(advisor=MODELS["responses"])))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--assist", "buttons"], "the walkthrough needs the menu"),
        (["--no-text-advance"], "--assist buttons"),
        (["--advice", "cheats"], "use one of route, level-cap"),
        (["--advice", "level-cap"], "lists no leaders"),
        (["--assist", "navigator", "--player", "random", "--script", "simple"], "leave out --script"),
    ],
)
def test_help_that_cannot_be_given_is_refused(options, cause):
    assert cause in refusal(cyoa("play", "--rom", "practice", *options))
    assert not list(Path("runs").glob("*"))


def test_advice_on_hidden_facts_is_recorded(red):
    options = ("--assist", "buttons", "--player", "random", "--max-turns", 1, "--advice", "Shiny, route")
    report = cyoa("play", "--rom", red, "--name", "a", "--json", *options).json
    assert (report["advice"], report["hidden_facts"]) == (["route", "shiny"], ["shiny"])
    assert "advice on shiny (hidden facts)" in cyoa("show", "a").out


@pytest.mark.parametrize("rom", ROMS)
def test_a_press_that_a_menu_ignores_is_over_soon(rom):
    with Game.open("practice" if rom == "practice" else find_rom(rom), assist="buttons") as game:
        for button in ("Left", "Right", "Select", "Start", "Down", "A") * 3:
            before = game.frames
            outcome = game.choose(f"press:{button}")
            assert (outcome.status, outcome.stalled) == ("done", False), button
            assert button == "A" or game.frames - before < 1000
