"""The viewer in a real Chromium."""

from pathlib import Path

from playwright.sync_api import expect

from tests.support.commands import answers, reader, spawn, write
from tests.support.stand_in import cyoa
from tests.support.viewer import HOSTILE, NICKNAME, hostile_run, served, served_here

SCREEN = "() => document.querySelector('canvas').toDataURL()"


def test_a_live_run_is_followed_as_it_is_played(page, unbroken):
    cyoa("play", "--rom", "practice", "--player", "external", "--name", "live")
    with served() as (url, _):
        page.goto(url)
        page.get_by_role("link", name="live").first.click()
        expect(page.locator("[data-part=narration]")).to_contain_text("Waiting for an answer")
        page.get_by_text("16×").click()
        screens = {page.evaluate(SCREEN)}
        for number, words in enumerate(answers(unbroken)[:8], 1):
            cyoa("turn", "live", *words, "--summary", f"Step {number}.")
            expect(page.locator("#watch")).to_have_attribute("data-turn", str(number + 1))
            screens.add(page.evaluate(SCREEN))
        expect(page.locator("[data-part=party]")).to_contain_text("PIP")
        expect(page.locator("#map")).to_contain_text("Where it has been")
    assert len(screens) > 4
    assert reader("live").last().state_hash == unbroken.turn(8).state_hash


def test_scrubbing_shows_a_turn_with_its_chosen_row_and_leads_to_its_page(page, whole):
    record = whole.turn(9)
    with served_here() as url:
        page.goto(f"{url}/runs/whole")
        page.get_by_label("Pause").click()
        page.locator("#scrub").fill("9")
        expect(page.locator("[data-part=menu] .chosen code")).to_have_text(record.outcome.action)
        page.locator("[data-part=narration]").get_by_role("link", name="Turn 9").click()
        assert page.locator("#shown").text_content() == record.shown.text
        expect(page.locator(".command code")).to_have_text(
            ["cyoa clip whole --turns 9", "cyoa fork whole --turn 9 --player human"]
        )
        expect(page.get_by_alt_text("The game's screen at this turn")).to_have_js_property(
            "naturalWidth", 160
        )
        page.goto(f"{url}/runs/whole/timeline")
        page.get_by_label("Search this run").fill("beat marla")
        page.get_by_role("button", name="Search").click()
        expect(page.locator(".hits mark").first).to_have_text("Beat Marla")


def test_notes_issues_nicknames_and_summaries_are_shown_as_text(page, unbroken):
    hostile_run(unbroken)

    def assert_inert():
        assert "hacked" not in page.title()
        assert page.locator("body script, img[src=x], [onerror], .prose a, .prose img").count() == 0

    with served_here() as url:
        page.goto(f"{url}/runs/hostile/files")
        page.get_by_role("link", name="/notes/evil.md").click()
        expect(page.locator("#file .prose")).to_contain_text(HOSTILE)
        assert_inert()
        page.goto(f"{url}/issues")
        expect(page.locator(".report summary")).to_contain_text("Broken <b>door</b>")
        expect(page.locator(".report .prose")).to_contain_text(HOSTILE)
        assert_inert()
        page.get_by_role("link", name="Turn 10").click()
        expect(page).to_have_url(f"{url}/runs/hostile/turns/10")
        page.route("**/*.png?*", lambda route: route.abort())  # A picture brings the game's own nickname.
        for path in ("/turns/9", "?turn=9&paused=1", "/stage?turn=9"):
            page.goto(f"{url}/runs/hostile{path}")
            expect(page.locator(".words")).to_contain_text(HOSTILE)
            expect(page.locator(".party .who b").first).to_have_text(NICKNAME)
            assert_inert()
    assert cyoa("story", "hostile").code == 0
    page.goto(Path("hostile-story.html").absolute().as_uri())
    expect(page.locator("body")).to_contain_text(HOSTILE)
    assert page.locator("script, [onerror]").count() == 0
    assert page.evaluate("[...document.images].every(i => i.src.startsWith('data:') && i.naturalWidth)")


def test_no_page_is_wider_than_a_phone(page, whole):
    page.set_viewport_size({"width": 375, "height": 740})
    write(
        "whole", "/plan.md", "\n".join("|" + f" {cell} |" * 12 for cell in ("Heading", "---", "Some words"))
    )
    with served_here() as url:
        pages = ("", "/turns/9", "/timeline", "/files", "/battles", "/battles/1", "/issues", "/story")
        for path in ("/", "/compare", "/issues", *(f"/runs/whole{each}" for each in pages)):
            assert page.goto(url + path).ok, path
            assert page.evaluate("document.documentElement.scrollWidth") <= 375, path


def test_play_serves_its_own_run(page, monkeypatch):
    monkeypatch.setenv("CYOA_PORT", "0")
    with spawn("play", "--rom", "practice", "--name", "a", "--serve") as process:
        try:
            url = next(line for line in process.stderr if line.startswith("Still serving")).split()[2]
            page.goto(url.removesuffix("."))
            expect(page.locator("[data-part=status]")).to_have_text("finished")
        finally:
            process.terminate()
