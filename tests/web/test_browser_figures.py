"""The viewer's clocks and tables show true and whole figures, in a real Chromium."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.reports.clip import Camera
from cyoa_agent.reports.replay import FrameRenderer
from cyoa_agent.support.formatting import clock
from tests.support.commands import play, reader
from tests.support.stand_in import cyoa
from tests.support.viewer import served_here

FRAMES_A_SECOND = 4_194_304 / 70_224
"""The Game Boy's clock over the length of its frame."""
CLIPPED = """() => [...document.querySelectorAll(".table :is(th, td)")].filter((cell) => {
  const text = document.createRange(), box = cell.closest(".table").getBoundingClientRect();
  text.selectNodeContents(cell);
  return text.getBoundingClientRect().right > Math.min(box.right, innerWidth) + 1;
}).map((cell) => cell.textContent)"""


@pytest.fixture
def idle(home):
    """A run that idles at its start, and a fork of it that idles again before turn 4."""
    play("first", "--seed", 20_000, "--max-turns", 6)
    assert cyoa("fork", "first", "--turn", 4, "--seed", 9_000, "--name", "idle", "--max-turns", 8).code == 0
    run = reader("idle")
    assert run.last().totals.idle_frames > run.before_turn(1).totals.idle_frames >= 20_000
    return run


def test_no_clock_counts_idle_frames(page, idle):
    with served_here() as url:
        for turn in (2, 4, 8):
            totals = idle.before_turn(turn).totals
            played = clock((totals.frames - totals.idle_frames) / FRAMES_A_SECOND)
            page.goto(f"{url}/runs/idle?turn={turn}&paused=1")
            page.wait_for_selector(f"#watch[data-turn='{turn}']")
            assert set(page.locator("[data-clock]").all_text_contents()) == {played}
        page.goto(f"{url}/runs/idle/stage?turn=8")
        expect(page.locator("[data-clock]").first).to_have_text(played)


def test_normal_speed_is_the_game_boys(page, idle):
    """The page's own time is stepped by hand, and no picture is waited for."""
    script = """async () => {
      let repaint, time = 0;
      window.requestAnimationFrame = (callback) => (repaint = callback);
      const { Playback } = await import("/static/playback.js");
      const root = document.createElement("div");
      Object.assign(root.dataset, { run: "/runs/idle", decision: 2 });
      root.innerHTML = "<p class=loading></p>";
      document.body.append(Object.assign(document.createElement("div"), { id: "map" }));
      const playback = new Playback(root);
      while (!playback.scene || playback.frame === playback.scene.start) {
        repaint((time += 10));
        await new Promise((done) => setTimeout(done));
      }
      return (playback.frame - playback.scene.start) * 100;
    }"""
    with served_here() as url:
        page.goto(f"{url}/issues")
        assert page.evaluate(script) == pytest.approx(FRAMES_A_SECOND, rel=0.002)


def test_neither_a_scene_nor_a_clip_plays_a_forks_idle_frames(page, idle):
    end = reader("first").before_turn(4).totals.frames
    with closing(FrameRenderer(idle, load_cartridge("practice"))) as renderer:
        [segment] = Camera(renderer, speed=1).turns(range(3, 4))
    with served_here() as url:
        scene = page.request.get(f"{url}/runs/idle/scene?decision={idle.before_turn(4).decision}").json()
    assert (segment.end, scene["end"]) == (end, end)


def test_no_table_clips_a_number_at_any_width(page, whole):
    play("a-run-with-as-long-a-name-as-a-batch-gives-it-1", "--label", "a long label " * 3, "--max-turns", 2)
    with served_here() as url:
        for path in ("/compare", "/runs/whole/battles"):
            page.goto(url + path, wait_until="domcontentloaded")
            page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
            for width in (1920, 1280, 1024, 768, 390, 320):
                page.set_viewport_size({"width": width, "height": 800})
                page.evaluate("async () => { for (_ of '123') await new Promise(requestAnimationFrame) }")
                assert page.evaluate(CLIPPED) == [], (path, width)
                if width >= 1280:
                    expect(page.locator("thead").first).to_be_visible()
