"""Many cases in one Chromium, each at desktop and phone width, light and dark."""

import io
import re
import shutil
import signal
import time
from contextlib import closing
from pathlib import Path

import pytest
from PIL import Image, ImageStat
from playwright.sync_api import expect

from cyoa_agent.llm.usage import Outage
from cyoa_agent.store.writer import RunWriter
from tests.experiments.test_script_bench import HARMLESS
from tests.support.commands import POSIX, answers, cyoa, paste, play, reader, write
from tests.support.viewer import looks, served, served_here
from tests.web.test_browser_states import RECORD, playing

pytestmark = pytest.mark.acceptance
RAW = re.compile(r"--[a-z]|\b[a-z]+:[A-Z]|[a-z]-of-[a-z]")
"""An option, a row's id or a milestone's."""
IS_CUT = "(each) => each.scrollWidth > each.clientWidth"


def test_an_eval_its_attempts_and_an_issue(page):
    scenarios = cyoa("scenarios", "--json").json["scenarios"]
    scenario = next(each for each in scenarios if "practice" in each["cartridges"])
    options = ("--rom", "practice", "--scenarios", scenario["name"], "--repeats", 1, "--jobs", 1, "--json")
    report = cyoa("eval", "--player", "walkthrough", "--player", "random", *options).json
    write(report["runs"][0]["run"], "/issues/door.md", "# The door sticks\nIt **really** does.")
    cyoa("issues", "--close", "door", "--note", "Oiled.")
    with served_here() as url:
        for theme in looks(page):
            page.goto(f"{url}/eval")
            expect(page.get_by_text(re.compile(r"solved \d that \w+ did not, and"))).to_be_visible()
            chart = page.locator(".charts img")
            assert chart.evaluate("(each) => each.width / each.naturalWidth") > 0.8
            brightness = ImageStat.Stat(Image.open(io.BytesIO(chart.screenshot())).convert("L")).mean[0]
            assert (brightness > 128) == (theme == "light")

            page.goto(f"{url}/issues")
            expect(page.locator(".report")).to_have_count(0)
            page.get_by_role("link", name="Closed 1").click()
            expect(page.locator(".report")).to_contain_text(re.compile("Oiled.*seed 1.*--retry", re.S))

            for attempt in report["runs"]:
                page.goto(f"{url}/runs/{attempt['run']}/timeline")
                notice = page.locator("[data-part=notice]")
                expect(notice).to_contain_text(scenario["goal"])
                expect(notice).to_contain_text(f"{attempt['verdict'].capitalize()} after")
                assert not RAW.search(notice.inner_text())


def test_a_hit_stays_in_view(page, whole):
    long_turn = max(range(1, whole.last().turn + 1), key=lambda n: sum(r.turn == n for r in whole.records()))
    last = [record for record in whole.records() if record.turn == long_turn][-1]
    far_down = last.outcome.all_heard[-1].text
    with served_here() as url:
        for _ in looks(page):
            for words, anchor in [(far_down, f"decision-{last.decision}"), (whole.turn(9).summary, "said")]:
                page.goto(f"{url}/runs/whole/timeline")
                page.get_by_label("Search this run").fill(words)
                page.get_by_role("button", name="Search").click()
                page.locator(f".hits a[href$='#{anchor}']").first.click()
                expect(page.locator(f"#{anchor} mark")).to_be_in_viewport()
                page.reload()
                expect(page.locator(f"#{anchor} mark")).to_be_in_viewport()


def test_the_stage_waits_for_its_run_and_airs_no_id_or_option(page):
    with served_here() as url:
        assert page.goto(f"{url}/runs/soon/stage?speed=16").ok
        expect(page.get_by_text("Starting soon")).to_be_visible()
        play("soon", "--max-turns", 9)
        expect(page.locator("[data-part=choice]")).to_contain_text("all the turns that it was given")
        assert not RAW.search(page.locator("#stage").inner_text())

        # As for a game with a wide screen, with a map and without.
        page.evaluate("""() => {
          document.body.style.setProperty("--screen-ratio", 1.5);
          const stage = document.querySelector("#stage"), copy = stage.cloneNode(true);
          stage.replaceWith(copy);
          copy.classList.add("in-battle");
          copy.querySelector("[data-part=opponent]").textContent = "Wild battle";
          for (const side of copy.querySelectorAll(".fighter")) {
            side.innerHTML = "<p class=name><b>Kangaskhan</b><span>L100</span></p>";
          }
        }""")
        for _ in range(2):
            for _ in looks(page):
                assert [name.evaluate(IS_CUT) for name in page.locator(".name b").all()] == [False, False]
            page.evaluate("document.querySelector('.map')?.remove()")
        assert (
            page.locator(".world").bounding_box()["width"]
            < page.locator(".lower").bounding_box()["width"] / 6
        )


def test_a_lost_fight_plays_from_its_first_round_and_beside_a_win(page):
    Path("timid.py").write_text(HARMLESS)
    options = ("--rom", "practice", "--party", "walkthrough1", "--seeds", 1, "--jobs", 1, "--json")
    losses = cyoa("script", "bench", "timid.py", "simple", *options).json["losses"]
    loss = next(each for each in losses if each["won_by"] == "simple")
    assert cyoa("script", "replay", loss["report"], "--no-serve").code == 0
    runs, name = Path(loss["report"]).parent / "runs", Path(loss["report"]).stem
    assert cyoa("clip", runs / name, "--speed", 64).code == 0
    with served_here(runs) as url:
        for _ in looks(page):
            page.goto(f"{url}/runs/{name}?paused=1")
            expect(page.locator("[data-part=opponent]")).to_contain_text("Battle with")
            expect(page.locator("[data-part=foe]")).to_contain_text("100%")
            expect(page.locator(".run-head")).to_contain_text("the script timid.py")
            assert "greedy" not in page.locator("body").inner_text()
        page.goto(f"{url}/runs/{name}/stage?speed=16")
        expect(page.locator("#moment .title")).to_contain_text("Blacked out")
        assert page.locator("footer .party li:not(.fainted, .vacant)").count() == 0

        page.goto(f"{url}/runs/{name}?paused=1")
        page.get_by_role("link", name="Beside").click()
        page.goto(f"{page.url}?paused=1")
        lost, won = page.locator(".side-of").all()
        expect(page.locator(".side-of > h2")).to_have_text(["timid.py loses", "simple wins"])
        for _ in looks(page):
            expect(page.locator("[data-part=foe]")).to_contain_text(["100%", "100%"])
            assert len({each.evaluate("(c) => c.toDataURL()") for each in page.locator("canvas").all()}) == 1
            assert lost.bounding_box()["y"] == won.bounding_box()["y"]
        page.get_by_text("16×").click()
        page.get_by_label("Play", exact=True).click()
        expect(page.locator(".beside .chosen")).to_have_count(2)
        expect(won.locator(".chosen")).to_have_count(0)  # Its fight is over.
        page.get_by_label("Pause").click()
        page.get_by_role("button", name="Where they first differ").click()
        expect(page.locator(".parting.chosen")).to_have_count(2)
        assert len(set(page.locator(".parting.chosen button").all_inner_texts())) == 2

        Path("meek.py").write_text(f"{HARMLESS}# Another script.")
        replayed = cyoa("script", "replay", loss["report"], "--no-serve", "--beside", "meek.py")
        assert "meek.py loses too" in replayed.out
        page.reload()
        expect(page.locator(".side-of > h2")).to_have_text(["timid.py loses", "meek.py loses"])


def test_a_stopped_queue_an_outage_and_the_pages_of_a_fork(page, unbroken, whole):
    cyoa("fork", "whole", "--turn", 3, "--player", "external", "--name", "a")
    write("a", "/plan.md", "Written in turn 3.")
    write("a", "/issues/door.md", "# Door\nIt is **stuck**.")
    cyoa("turn", "a", *answers(unbroken)[2], "--then", "go:Nowhere")
    with served_here() as url, closing(RunWriter(reader("a").folder)) as writer:
        writer.write_running()
        writer.meter.on_outage(Outage("sonnet: connection refused", time.time() + 1800))
        for _ in looks(page):
            page.goto(f"{url}/runs/a?turn=4")
            expect(page.locator("[data-part=status]")).to_have_text("waiting for the service")
            expect(page.locator(".narration")).to_contain_text(
                re.compile("Not run: go:Nowhere.*refused", re.S)
            )
            for path, selector, words in [
                ("/compare", "form.card", "a counts only what it added from turn 3 on"),
                ("/runs/a/story", ".moment strong", "stuck"),
                ("/runs/a/files?turn=3", "#changes", "given with the run"),
                ("/runs/whole/timeline?kind=boss", ".events", "Won the Cairn Badge"),
                ("/runs/whole/turns/9", ".stack:not(.side)", "cyoa fork whole --turn 9 --player human"),
            ]:
                page.goto(url + path, wait_until="domcontentloaded")
                expect(page.locator(selector)).to_contain_text(words)
                assert "Written in turn 3" not in page.content()
        page.goto(f"{url}/runs/a/stage?turn=4")
        expect(page.locator("#air b")).to_have_text("waiting for the service")
        expect(page.locator("[data-part=choice]")).to_contain_text(re.compile("queue stopped.*minutes", re.S))
        assert not RAW.search(page.locator("#stage").inner_text())


def test_a_queue_that_a_pause_cut_and_choosing_differently(page, unbroken, monkeypatch):
    play("a", "--player", "external", "--max-turns", 3)
    first, second, third = answers(unbroken)[:3]
    for answer in (first, second, [*third, "--then", "go:Workshop"]):
        cyoa("turn", "a", *answer)
    play("baseline", "--max-turns", 1)
    with served_here() as url:
        for _ in looks(page):
            page.goto(f"{url}/runs/a?turn=4")
            expect(page.locator(".narration")).to_contain_text("The queue goes on when the run does.")
            expect(page.locator(".narration .queue .next")).to_have_text("Go to Workshop")
            page.goto(f"{url}/runs/a/turns/3")
            expect(page.locator("#result .status").first).to_have_text("paused")
        page.goto(f"{url}/runs/baseline/turns/2")
        command = page.locator(".command code", has_text="cyoa fork").inner_text()
    typed = iter(["1", "quit"])
    monkeypatch.setattr("builtins.input", lambda prompt: next(typed))
    paste(command)
    assert reader("baseline-from-2").turn(2).by == "human"


def test_issues_are_told_apart_counted_once_and_formatted(page, unbroken):
    play("parent", "--player", "external")
    texts = ["# The dor sticks\nI pushed.", "# The door sticks\nI pulled. Why? It is **stuck**!"]
    for text, answer in zip(texts, answers(unbroken), strict=False):
        write("parent", "/issues/door.md", text)
        cyoa("turn", "parent", *answer, "--summary", "Onward!")
    for name in "ab":
        cyoa("fork", "parent", "--turn", 3, "--name", name)
    shutil.rmtree("runs/parent")
    write("a", "/issues/door.md", "# The door sticks\nThe fork's own words.")
    write("b", "/issues/one.md", "# ???\nOne thing.")
    write("b", "/issues/two.md", "# !!!\nAnother.")
    with served_here() as url:
        for _ in looks(page):
            page.goto(f"{url}/issues")
            assert sorted(page.locator(".report summary b").all_inner_texts()) == [
                "!!!",
                "???",
                "The door sticks",
            ]
            door = page.locator(".report", has_text="The door sticks")
            assert not re.search("filed [2-9] times", door.locator("summary").inner_text())
            door.locator("summary b").click()
            expect(door.get_by_text("The fork's own words.")).to_be_visible()
            for path in ("story", "timeline"):
                page.goto(f"{url}/runs/b/{path}", wait_until="domcontentloaded")
                expect(page.locator("main strong")).to_have_text("stuck")
                assert not re.search(r"#|\*\*|[.!?]\.", page.locator("main").inner_text())


@pytest.mark.skipif(not POSIX, reason="sends SIGINT")
def test_ctrl_c_while_a_page_plays_prints_no_traceback(page, whole):
    with served() as (url, process):
        with page.expect_request("**/clip.png?*"):
            page.goto(f"{url}/runs/whole?speed=16")
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate()[1]
        for _ in looks(page):
            expect(page.locator("[data-part=status]")).to_have_text("offline")


def test_the_stage_shows_every_turn_of_a_paced_run_without_hurrying(page, monkeypatch):
    monkeypatch.setenv("CYOA_PORT", "0")
    with playing("play", "--rom", "practice", "--pace", "--max-turns", 11) as (url, _):
        page.goto(f"{url}/stage")
        page.evaluate(RECORD, ["#air b", ".tally dd"])
        expect(page.locator("#air b")).to_have_text("paused", timeout=300_000)
        air, turns = zip(*page.evaluate("seen"), strict=True)
    assert "LIVE" in air
    assert "CATCHING UP" not in air
    assert list(dict.fromkeys(map(int, turns))) == list(range(int(turns[0]), 12))
