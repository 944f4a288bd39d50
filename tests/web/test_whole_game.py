"""A whole game of Red with a large seed: its pages against its trace, and the stage against the screen."""

import re
from itertools import chain, pairwise

import httpx2 as httpx
import pytest
from playwright.sync_api import expect

from cyoa_agent.reports.events import EventIndex
from cyoa_agent.support.names import fold
from tests.support.stand_in import record
from tests.support.viewer import looks, served_here, text_of

pytestmark = pytest.mark.acceptance
SEED = 31_337
FRAMES_A_SECOND = 4_194_304 / 70_224
HOLD_MOMENTS = "{ const wait = setTimeout; window.setTimeout = (then, ms) => ms === 3500 || wait(then, ms) }"
SAME_PICTURE = """async (address) => {
  const shown = document.querySelector("canvas").toDataURL();
  const image = await createImageBitmap(await (await fetch(address)).blob());
  const { width, height } = image;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d").drawImage(image, 0, 0);
  return canvas.toDataURL() === shown;
}"""


@pytest.fixture(scope="module")
def game(red, tmp_path_factory):
    return record(tmp_path_factory.mktemp("whole") / "runs", red, "--seed", SEED)


@pytest.fixture(scope="module")
def run(game):
    """Its address."""
    with served_here(game.folder.path.parent) as url:
        yield f"{url}/runs/{game.folder.name}"


@pytest.fixture(scope="module")
def pages(run):
    with httpx.Client(timeout=600, trust_env=False) as client:
        yield lambda path, **query: client.get(run + path, params=query)


def assert_clock(text, record):
    hours, minutes, seconds = map(int, text.split(":"))
    played = (record.totals.frames - SEED) / FRAMES_A_SECOND
    assert 3600 * hours + 60 * minutes + seconds == pytest.approx(played, abs=0.51), record.turn


def test_every_turns_place_and_clock_are_the_traces(game, pages):
    for turn in range(1, game.last().turn + 1):
        before = game.before_turn(turn)
        for markup in (
            pages(f"/turns/{turn}").text,
            pages("", turn=turn).text,
            pages("/stage", turn=turn).text,
        ):
            place, clock = re.search(r'(?s)"caption".*?<b>(.*?)</b>.*?clock>([\d:]+)', markup).groups()
            assert fold(text_of(place)) == fold(before.after.place or "A new game"), turn
            assert_clock(clock, before)


def test_the_picture_brings_no_other_place_or_clock(game, run, page):
    """In a browser, a script writes both anew from the replay."""
    turns = range(game.last().turn, 3, -game.last().turn // 8)
    for turn, _ in zip(turns, chain(looks(page), looks(page)), strict=False):
        before = game.before_turn(turn)
        page.goto(f"{run}?turn={turn}&paused=1")
        expect(page.locator("#loading")).to_be_hidden()
        assert fold(page.locator(".caption b").inner_text()) == fold(before.after.place), turn
        [clock] = set(page.locator("[data-clock]").all_text_contents())
        assert_clock(clock, before)


def test_the_lists_have_only_places_that_their_turns_came_to(game, run, pages, page):
    """An event on the way is placed by the replay, so that may be any place between a turn's two ends."""
    ends = {}
    for previous, each in pairwise(game.records()):
        ends.setdefault(max(each.turn, 1), set()).update(map(fold, (previous.after.place, each.after.place)))
    page.route("**/*.png*", lambda route: route.abort())
    page.goto(run.partition("/runs/")[0])
    assert_clock(
        re.search(r"(?s)Champion\n.*?(\d+:\d+:\d+)", page.locator(".runs").inner_text())[1], game.last()
    )
    page.goto(f"{run}/story")
    assert_clock(page.locator(".cover div", has_text="Play time").locator("dd").inner_text(), game.last())
    told = re.findall(r"(.+)\n+Turn ([\d,]+) · (.+)", page.locator(".story").inner_text())
    assert len(told) > 30
    on_the_way = {
        title.strip(): place for title, turn, place in told if fold(place) not in ends[number(turn)]
    }
    assert on_the_way.pop("Entered the Hall of Fame") == "Hall of Fame"
    assert on_the_way == {}

    page.goto(f"{run}/timeline")
    timeline = " ".join(page.locator(".events").inner_text().split())
    for title, _, place in told:
        assert f"{title.strip()} {place}" in timeline

    page.goto(f"{run}/battles?only=boss")
    rows = [row.locator("th, td").all_inner_texts() for row in page.locator("tbody tr").all()]
    assert len(rows) >= 22
    for cells in rows:
        turn = next(cell.removeprefix("Turn ") for cell in cells if cell.startswith("Turn "))
        assert set(map(fold, cells)) & ends[number(turn)], cells


def number(text):
    return int(text.replace(",", ""))


def test_the_story_and_search_have_the_places_of_the_game(run, page):
    page.route("**/*.png*", lambda route: route.abort())
    for _ in looks(page):
        page.goto(f"{run}/story")
        expect(page.locator(".moment", has_text="Received the Pokédex")).to_contain_text("Oak's Lab")
        last = page.locator(".moment").last
        expect(last).to_contain_text("Entered the Hall of Fame")
        expect(page.locator(".ending img")).to_have_attribute("src", last.locator("img").get_attribute("src"))
        assert not re.search(r"\w[.!?]\.(?!\.)", page.locator(".story").inner_text())
        for words in ("Pewter City", "Oak's Lab", "Farfetch'd"):
            page.goto(f"{run}/timeline")
            page.get_by_label("Search this run").fill(words)
            page.get_by_role("button", name="Search").click()
            expect(page.locator(".hits").get_by_text(words, exact=True).first).to_be_visible()


def test_the_stage_holds_the_storys_picture(game, run, page):
    events = EventIndex.of(game).events
    page.add_init_script(HOLD_MOMENTS)
    for title in ("evolved into", "Blacked out", "Caught"):
        index, event = next((n, each) for n, each in enumerate(events) if title in each.title)
        page.goto(f"{run}/stage?turn={event.turn}&frame={event.search.start}&speed=16")
        expect(page.locator("#moment .title")).to_have_text(event.title)
        standing = page.locator("footer .party li:not(.fainted, .vacant)").count()
        assert bool(standing) == (event.kind != "blackout")
        for _ in looks(page):
            expect(page.locator("#moment .title")).to_be_in_viewport(ratio=1)
            assert page.evaluate(SAME_PICTURE, f"{run}/moments/{index}.png"), title
