"""A queue and an evolution, played for real, on each page that shows them; and the offer of a clip."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cyoa_agent.reports import clip
from cyoa_agent.reports.events import EventIndex
from tests.support.commands import answers, cyoa, paste, play, reader
from tests.support.viewer import links_of, served_here, text_of


def begin(unbroken, until):
    """An external run that has answered as the walkthrough did, up to its first row with that verb."""
    Path("script.py").write_text(unbroken.files()["/battle-script.py"], encoding="utf-8")
    play("a", "--player", "external", "--script", "script.py")
    for answer in answers(unbroken):
        if answer[0] == until:
            return reader("a")
        assert cyoa("turn", "a", *answer).code == 0
    raise AssertionError(f"the walkthrough has no {until}")


@pytest.fixture
def queued(unbroken, home):
    """Its last turn queued two rows that ran, one that could not, and one more."""
    run = begin(unbroken, "read")
    rows = ["go:Willowby", "go:Workshop", "talk:Nobody", "heal"]
    cyoa("turn", "a", "read", "--summary", "There and back.", *(f"--then={row}" for row in rows))
    assert [record.outcome.action for record in run.records() if record.queued] == rows[:2]
    return run


def test_a_turns_page_shows_its_queue_and_search_leads_to_a_queued_row(client, queued):
    last = queued.last()
    markup = client.get(f"/runs/a/turns/{last.turn}").text
    text = text_of(markup)
    assert re.search("then ?go:Willowby ?then ?go:Workshop ?then ?talk:Nobody ?then ?heal", text)
    assert re.search("queue go:Willowby.* queue go:Workshop", text)
    assert re.search("The queue stopped: .*Not run: talk:Nobody; heal", text)
    hits = links_of(client.get("/runs/a/timeline?q=go:workshop").text)
    assert f"/runs/a/turns/{last.turn}?q=go%3AWorkshop#decision-{last.decision}" in hits
    assert f'id="decision-{last.decision}"' in markup


def test_the_stage_moves_along_a_queue(client, queued):
    def rows(decision):
        choice = client.get(f"/runs/a/scene?decision={decision}").json()["parts"]["choice"]
        return re.findall(r'<li class="(\w+)">(.*?)</li>', choice)

    last = queued.last().decision
    assert rows(last - 2) == [
        ("present", "Read the signs"),
        ("next", "Go to Willowby"),
        ("next", "Go to Workshop"),
        ("next", "2 more"),
    ]
    assert rows(last) == [
        ("past", "Go to Willowby"),
        ("present", "Go to Workshop"),
        ("next", "Talk to Nobody"),
        ("next", "Heal the party"),
    ]


def test_watch_lists_the_whole_queue_beside_a_queued_row(client, queued):
    menu = client.get(f"/runs/a/scene?decision={queued.last().decision - 1}").json()["parts"]["menu"]
    assert re.findall("<code>(.*?)</code>", menu) == [
        "read",
        "go:Willowby",
        "go:Workshop",
        "talk:Nobody",
        "heal",
    ]
    assert re.search('aria-current="true"><span><code>go:Willowby', menu)


def test_a_clips_caption_and_place_follow_a_queue(queued, monkeypatch):
    drawn, draw = [], clip.Camera._panel

    def spy(camera, segment, width):
        drawn.append(segment)
        return draw(camera, segment, width)

    monkeypatch.setattr(clip.Camera, "_panel", spy)
    assert cyoa("clip", "a", "--turns", str(queued.last().turn), "--speed", "1").code == 0
    rows = ["Read the signs", "Go to Willowby", "Go to Workshop"]
    assert list(dict.fromkeys(segment.caption for segment in drawn)) == [
        f"There and back.\n▸ {row}" for row in rows
    ]
    assert list(dict.fromkeys(segment.place for segment in drawn)) == ["Meadow", "Willowby", "Workshop"]


@pytest.fixture
def at_once(unbroken, home):
    """The walkthrough's game, with all after the hero's name queued behind it."""
    Path("script.py").write_text(unbroken.files()["/battle-script.py"], encoding="utf-8")
    play("a", "--player", "external", "--script", "script.py")
    first, *rest = (r.outcome for r in unbroken.records() if r.shown)
    rows = [f"--then={each.action} {each.value or ''}".strip() for each in rest[:9]]
    assert cyoa("turn", "a", first.action, "--summary", "All at once.", *rows).code == 0
    return reader("a")


def test_moments_of_a_queue_include_names_and_quote_their_own_turn(at_once):
    index = EventIndex()
    index.update(at_once)
    assert [(event.title, event.turn, event.words) for event in index.events[:3]] == [
        (title, 1, "All at once.")
        for title in ("Named the hero “ROBIN”", "Chose Cindle", "Named Cindle “PIP”")
    ]


def test_the_turn_that_won_the_game_says_so(client, whole):
    markup = client.get(f"/runs/whole/turns/{whole.last().turn}").text
    assert re.search("What came of it ?finished", text_of(markup))


def test_a_run_with_less_help_says_so(client):
    play("a", "--player", "random", "--assist", "buttons", "--max-turns", "1")
    for page in ("/", "/runs/a", "/runs/a/story"):
        assert "assist: buttons" in text_of(client.get(page).text)


def test_the_command_that_a_page_offers_films_its_turn(client, whole):
    offered = text_of(client.get("/runs/whole/scene?turn=4").json()["parts"]["clip"])
    assert offered in text_of(client.get("/runs/whole/turns/4").text)
    assert paste(offered).out.startswith("Wrote whole-4-4.gif")


@pytest.mark.acceptance
def test_the_offer_of_a_clip_follows_the_picture(page, whole):
    with served_here() as url:
        page.goto(f"{url}/runs/whole?paused=1")
        expect(page.locator("#loading")).to_be_hidden()
        page.locator("#scrub").fill("9")
        expect(page.locator("#clip code")).to_have_text("cyoa clip whole --turns 9")


@pytest.mark.acceptance
def test_the_stage_marks_an_evolution(page, unbroken):
    run = begin(unbroken, "read")
    evolutions = []
    for _ in range(12):  # Nibbit is the one species that evolves.
        rows = [row.id for row in run.manifest().waiting.rows]
        has_one = any(member.species == "Nibbit" for member in run.last().after.party)
        errand = ["train", "--value", "Nibbit 6"] if has_one else ["hunt", "--value", "Nibbit"]
        answer = errand if errand[0] in rows else ["keep" if "keep" in rows else rows[0]]
        result = cyoa("turn", "a", *answer)
        assert result.code == 0, result.err
        evolutions = [(r, c) for r in run.records() for c in r.outcome.all_changes if c.kind == "evolution"]
        if evolutions:
            break
    [(record, change)] = evolutions
    with served_here() as url:
        start = run.record(record.decision - 1).totals.frames
        page.goto(f"{url}/runs/a/stage?turn={record.turn}&frame={start + 1}&speed=4")
        expect(page.locator("#moment.evolution .title")).to_have_text(change.text)
        expect(page.locator("#moment")).to_be_visible()
        assert page.locator("#moment [data-kind=evolution]").is_visible()
        page.goto(f"{url}/runs/a/story")
        expect(page.locator(".moment", has_text=change.text).locator("img")).to_have_count(1)
