"""Watch and the stage in a real Chromium: in every state of a run, and as they follow the picture."""

import re
import signal
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cyoa_agent.emulator.pyboy import PyBoyEmulator
from cyoa_agent.support.formatting import dollars
from tests.support.commands import POSIX, answers, cyoa, play, reader, spawn
from tests.support.viewer import served_here

SHADES = """() => {
  const canvas = document.querySelector("canvas");
  return new Set(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data).size > 2;
}"""
RECORD = """(selectors) => {
  window.seen = [];
  const look = () => {
    const elements = selectors.map((each) => document.querySelector(each));
    const now = elements.map((each) => (each?.checkVisibility() ? each.innerText : ""));
    if (String(now) !== String(seen.at(-1))) seen.push(now);
  };
  new MutationObserver(look).observe(document, { subtree: true, childList: true, attributes: true });
}"""
"""Keeps in `seen` each state of these elements, so that a test misses none that is brief."""


def part(page, name):
    return page.locator(f"[data-part={name}]")


def box(page, selector):
    found = page.locator(selector).first.bounding_box()
    return found["y"], found["y"] + found["height"]


@contextmanager
def playing(*command):
    """Yields the address that `--serve` prints, and the process."""
    with spawn(*command, "--serve") as process:
        try:
            yield next(line for line in process.stderr if line.startswith("Watch at")).split()[2], process
        finally:
            process.kill()


@pytest.fixture
def answer_slowly(stand_in, monkeypatch):
    """The stand-in is slow, and holds each request until the test lets one more through."""
    allowed, respond = threading.Semaphore(0), stand_in.service.respond

    def held(*request):
        allowed.acquire(timeout=180)
        return respond(*request)

    stand_in.service.delay = 0.5
    monkeypatch.setattr(stand_in.service, "respond", held)
    yield allowed.release
    allowed.release(100)


@pytest.mark.acceptance
@pytest.mark.skipif(not POSIX, reason="sends SIGINT")
def test_a_slow_model_from_before_its_first_answer_through_ctrl_c_and_a_resume(
    page, stand_in, answer_slowly, monkeypatch
):
    monkeypatch.setenv("CYOA_PORT", "0")
    stage = page.context.new_page()
    with playing("play", "--rom", "practice", "--model", "sonnet", "--name", "run") as (url, process):
        assert page.goto(f"{url}?speed=16").ok
        assert stage.goto(f"{url}/stage").ok
        expect(part(page, "narration")).to_contain_text("Deciding")
        expect(part(page, "status")).to_have_text("live")
        expect(stage.locator("#air b")).to_have_text("Live")
        expect(part(stage, "choice")).to_contain_text("Deciding")
        page.wait_for_function(SHADES)

        page.evaluate(RECORD, ["[data-cost]"])
        answer_slowly(4)
        run = stand_in.reader()
        expect(page.locator("[data-cost]")).not_to_have_text("$0.00")
        while not run.spending().in_flight_usd or stand_in.service.requests < 4:
            page.wait_for_timeout(100)
        page.wait_for_timeout(1500)
        expect(page.locator("[data-cost]")).to_have_text(dollars(run.spending().total.cost_usd))
        costs = [float(cost[1:]) for [cost] in page.evaluate("seen")]
        assert costs == sorted(costs)

        process.send_signal(signal.SIGINT)
        expect(part(page, "status")).to_have_text("offline")
        expect(page.get_by_text("Deciding")).to_be_hidden()
        expect(stage.locator("#air b")).to_have_text("Offline")
        process.wait()
    answer_slowly()  # The request that was broken off.
    monkeypatch.setenv("CYOA_PORT", re.search(r":(\d+)", url)[1])
    turns = run.last().turn + 1
    with playing("resume", "run", "--max-turns", turns):
        expect(part(page, "status")).to_have_text("live")
        expect(stage.locator("#air b")).to_have_text("Live")
        answer_slowly(10)
        expect(part(page, "narration")).to_contain_text(f"Paused: --max-turns {turns} was reached")
        expect(page.locator("#watch")).to_have_attribute("data-turn", str(turns))
        expect(stage.locator("#air b")).to_have_text("paused")


@pytest.mark.parametrize(
    ("name", "status", "words", "on_air"),
    [
        ("wrong-key", "paused", "key", "Paused: its player cannot go on for now."),
        *(
            pytest.param(*case, marks=pytest.mark.acceptance)
            for case in [
                ("paused", "paused", "Paused: --max-turns 2 was reached", "all the turns that it was given"),
                ("interrupted", "paused", "Paused: interrupted", "Paused: it was stopped."),
                ("stuck", "stuck", "Stuck: no progress", "stopped making progress"),
                ("failed", "failed", "a made-up fault", "Failed: the harness broke down."),
                ("finished", "finished", "The run ends here", "it won the Cairn Badge"),
            ]
        ),
    ],
)
def test_a_run_that_has_stopped_says_why(page, every_state, name, status, words, on_air):
    with served_here(every_state) as url:
        page.goto(f"{url}/runs/{name}")
        expect(part(page, "status")).to_have_text(status)
        if status != "finished":
            expect(part(page, "notice")).to_contain_text(words)
        page.get_by_role("button", name="Jump to end").click()
        expect(part(page, "narration")).to_contain_text(words)
        page.wait_for_function(SHADES)
        expect(page).to_have_url(re.compile("turn="))
        page.goto(page.url.replace("?", "/stage?") + "&speed=16")
        expect(part(page, "choice")).to_contain_text(on_air)
        expect(page.locator("#air b")).to_have_text(status)


def test_a_picture_that_is_refused_gives_the_reason(page, whole, monkeypatch):
    settings = PyBoyEmulator.settings() | {"pyboy": "another"}
    monkeypatch.setattr(PyBoyEmulator, "settings", classmethod(lambda _: settings))
    monkeypatch.setattr(PyBoyEmulator, "state_hash", lambda _: "another")
    with served_here() as url:
        page.goto(f"{url}/runs/whole?turn=3&paused=1")
        expect(page.locator("#loading")).to_contain_text("whole has no pictures, since it does not replay")
        expect(page.locator("#loading")).to_be_visible()


def test_a_jump_shows_that_it_is_loading_and_the_address_holds_the_place(page, whole):
    with served_here() as url:
        page.goto(f"{url}/runs/whole?paused=1")
        expect(page.locator("#loading")).to_be_hidden()
        page.evaluate(RECORD, ["#loading"])
        page.get_by_text("4×", exact=True).click()
        page.locator("#scrub").fill("9")
        expect(page).to_have_url(re.compile(r"turn=9&.*speed=4&paused=1"))
        assert ["Loading…"] in page.evaluate("seen")
        page.reload()
        expect(page.locator("#loading")).to_be_hidden()
        expect(page.locator("#watch")).to_have_attribute("data-turn", "9")
        expect(page.get_by_label("4×", exact=True)).to_be_checked()
        expect(page.get_by_label("Play", exact=True)).to_be_visible()

        assert all(box(page, each)[1] <= 800 for each in (".party", ".badges", "[data-cost]"))
        page.set_viewport_size({"width": 375, "height": 740})
        cards = page.locator(".console, main .card").all()
        first = sorted(cards, key=lambda card: card.bounding_box()["y"])[:3]
        assert [card.get_attribute("data-part") for card in first] == [None, "narration", "party"]


@pytest.mark.acceptance
def test_place_clock_and_party_follow_the_picture_within_one_action(page, whole):
    shown = (record for record in whole.records() if record.shown and record.kind == "overworld")
    hurt = next(record for record in shown if any(each.hp < each.max_hp for each in record.before.party))
    cyoa("fork", "whole", "--turn", str(hurt.turn), "--player", "external", "--name", "healed")
    cyoa("turn", "healed", "heal")
    heal = reader("healed").turn(hurt.turn)
    with served_here() as url:
        page.goto(f"{url}/runs/healed?turn={heal.turn}&paused=1")
        expect(page.locator("#loading")).to_be_hidden()
        page.evaluate(RECORD, [".narration .turn-link", ".caption b", ".caption [data-clock]", ".party"])
        page.get_by_label("Play", exact=True).click()
        expect(page.locator("#watch")).not_to_have_attribute("data-turn", str(heal.turn))
        within = [each for each in page.evaluate("seen") if each[0].lower() == f"turn {heal.turn}"]
    _, places, clocks, parties = (list(dict.fromkeys(column)) for column in zip(*within, strict=True))
    assert (places[0], places[-1]) == (heal.before.place, heal.after.place)
    assert len(clocks) > 2
    assert all(f"{member.max_hp}/{member.max_hp}" in parties[-1] for member in heal.after.party)
    assert parties[0] != parties[-1]


def test_the_stage_shows_a_battle_and_marks_the_badge_within_one_frame(page, whole):
    last = whole.last()
    [battle] = last.outcome.all_battles
    with served_here() as url:
        page.goto(f"{url}/runs/whole/stage?turn={last.turn}&speed=4")
        watched = ["[data-part=opponent]", "[data-part=own] b", "[data-part=foe] b", ".moves b"]
        page.evaluate(RECORD, [*watched, "#moment .title", ".badges .won"])
        expect(page.locator("#moment")).to_contain_text(f"Won the {last.after.badges[0]} Badge")
        expect(page.locator(".badges .won")).to_have_count(1)
        fighting = [each for each in page.evaluate("seen") if all(each[:4])]
        assert fighting[0][0].lower() == f"battle with {battle.opponent.lower()}"
        assert fighting[0][1] in [member.name for member in last.after.party]
        assert fighting[0][3].startswith("Use ")
        assert not fighting[0][4]
        for width, height in [(1920, 1080), (1280, 720), (800, 600)]:
            page.set_viewport_size({"width": width, "height": height})
            size = page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]")
            frame = page.locator("#stage").bounding_box()
            assert size == [width, height]
            assert frame["width"] / frame["height"] == pytest.approx(16 / 9, abs=0.01)
            assert all(box(page, each)[1] <= height for each in (".party", ".badges", ".map", "canvas"))


@pytest.mark.acceptance
def test_the_stage_catches_up_by_itself(page, unbroken):
    Path("script.py").write_text(unbroken.files()["/battle-script.py"], encoding="utf-8")
    play("a", "--player", "external", "--script", "script.py")
    with served_here() as url:
        page.goto(f"{url}/runs/a/stage")
        expect(page.locator("#air b")).to_have_text("Live")
        page.evaluate(RECORD, ["#air b", "#moment .title"])
        for answer in answers(unbroken)[:14]:
            assert cyoa("turn", "a", *answer, "--summary", "A summary that takes a while to read.").code == 0
        expect(page.locator("#air b")).to_have_text("Catching up")
        expect(page.locator("#air b")).to_have_text("Live")
        expect(page.locator("#stage")).to_have_attribute("data-turn", "15")
        assert any(title.startswith("Caught") for _, title in page.evaluate("seen"))
