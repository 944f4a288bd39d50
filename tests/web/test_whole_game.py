"""A whole game of Red with a large seed: its pages against its trace, and the stage against the screen."""

import re

import pytest
from playwright.sync_api import expect
from starlette.testclient import TestClient

from cyoa_agent.reports.events import EventIndex
from cyoa_agent.support.names import fold
from cyoa_agent.web.app import create_app
from tests.support.stand_in import record
from tests.support.viewer import served_here, text_of

pytestmark = pytest.mark.acceptance
SEED = 31_337
FRAMES_A_SECOND = 4_194_304 / 70_224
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
def pages(game):
    with TestClient(create_app(game.folder.path.parent), base_url="http://localhost") as client:
        yield lambda path, **query: client.get(f"/runs/{game.folder.name}{path}", params=query)


def test_every_turns_place_and_clock_are_the_traces(game, pages):
    for turn in range(1, game.last().turn + 1):
        before = game.before_turn(turn)
        seconds = (before.totals.frames - SEED) / FRAMES_A_SECOND
        for markup in (
            pages(f"/turns/{turn}").text,
            pages("", turn=turn).text,
            pages("/stage", turn=turn).text,
        ):
            place, *clock = re.search(
                r'(?s)"caption".*?<b>(.*?)</b>.*?clock>(\d+):(\d+):(\d+)', markup
            ).groups()
            assert fold(text_of(place)) == fold(before.after.place or "A new game"), turn
            assert sum(int(n) * unit for n, unit in zip(clock, (3600, 60, 1), strict=True)) == pytest.approx(
                seconds, abs=0.51
            )


def test_the_story_and_search_have_the_places_of_the_game(game, pages):
    story = pages("/story").text
    for page in (story, pages("/timeline").text):
        assert re.search(r"Received the Pokédex (Turn \d+ · )?Oak's Lab", text_of(page.replace("<", " <")))
    pictures = re.findall(r'<img src="([^"]*)"', story)
    assert pictures[-1] == pictures[-2]
    assert "Entered the Hall of Fame" in story.rpartition("<figure")[2]
    for words in ("Pewter City", "Oak's Lab", "Farfetch'd"):
        assert f"<mark>{words}</mark>" in pages("/timeline", q=words).text.replace("&#39;", "'")


def test_the_stage_holds_the_storys_picture(game, page):
    events = EventIndex.of(game).events
    with served_here(game.folder.path.parent) as url:
        run = f"{url}/runs/{game.folder.name}"
        for title in ("evolved into", "Blacked out", "Caught"):
            number, event = next((n, each) for n, each in enumerate(events) if title in each.title)
            page.goto(f"{run}/stage?turn={event.turn}&frame={event.search.start}&speed=16")
            expect(page.locator("#moment .title")).to_have_text(event.title)
            standing = page.locator("footer .party li:not(.fainted, .vacant)").count()
            assert page.evaluate(SAME_PICTURE, f"{run}/moments/{number}.png"), title
            assert bool(standing) == (event.kind != "blackout")
