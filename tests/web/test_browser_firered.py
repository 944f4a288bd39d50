"""The end of FireRed in a real Chromium: its wider screen, and its Hall of Fame."""

import io
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.commands import cyoa
from tests.support.firered import cartridge_of
from tests.support.viewer import looks, served_here
from tests.web.test_browser_looks import IS_CUT, RAW

pytestmark = pytest.mark.acceptance
SPECIES = ("Charmander", "Kangaskhan", "Butterfree", "Bulbasaur", "Wigglytuff")


def test_the_stage_fits_a_wide_screen_and_the_story_ends_in_the_hall_of_fame(page):
    cartridge = cartridge_of()
    lead = {"species": "Electabuzz", "level": 100, "moves": ["Thunderbolt", "IcePunch", "Psychic", "Surf"]}
    party = [lead, *({"species": each, "level": 100} for each in SPECIES)]
    facts = {"place": "PokemonLeagueChampionsRoom", "at": (6, 19), "after": "Lance", "party": party}
    Path("end.sav").write_bytes(cartridge.build_save(facts))
    options = ("--save", "end.sav", "--player", "greedy", "--script", "simple", "--name", "end")
    assert cyoa("play", "--rom", cartridge.path, *options).code == 0
    with served_here() as url:
        page.goto(f"{url}/runs/end/stage?turn=1")
        expect(page.locator("[data-part=foe] b")).to_be_visible()
        expect(page.locator("#map .map")).to_be_visible()
        for _ in looks(page):
            assert page.locator("canvas").evaluate("(each) => [each.width, each.height]") == [240, 160]
            names = page.locator(".name b, .party .who b, .caption b").all()
            assert [name.inner_text() for name in names if name.evaluate(IS_CUT)] == []
            assert not RAW.search(page.locator("#stage").inner_text())

        page.route("**/*.png*", lambda route: route.abort())
        page.goto(f"{url}/runs/end/story")
        expect(page.locator(".moment").last).to_contain_text("Entered the Hall of Fame")
        picture = page.request.get(url + page.locator(".ending img").get_attribute("src")).body()
    pixels, (red, green, blue) = max(Image.open(io.BytesIO(picture)).convert("RGB").getcolors())
    assert (
        blue > green + 30 > red + 30 > 150
    )  # The Hall's pale blue ground, where a fade or THE END is black.
    assert pixels < 240 * 160 / 2
